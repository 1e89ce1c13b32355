//! All that other programs may use. It is small, because every later version must keep to it.

use std::fmt;
use std::path::Path;

use crate::files::scenario::builtin::find;
use crate::game;
use crate::game::{Computer, Opponent};
use crate::model::rules::HouseRules;
use crate::store::GameFile;
use crate::view::screen::Screen;
use crate::view::standing::standing;

/// A campaign or battle in its file, which the browser and the command line can open too.
///
/// Each change is on the disk before the call returns, and a call that fails changes nothing.
pub struct Game {
    file: GameFile,
}

/// Where a game stands, as the side to move may know it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// Grows with every change, undo included.
    pub revision: u32,
    /// Whether the game is over.
    pub finished: bool,
    /// The date or turn, and how things stand, in words for people.
    pub standing: String,
    /// The decision due, in words for people.
    pub prompt: String,
    /// Everything that can be done now. There is always something, until the game is over.
    pub choices: Vec<Choice>,
}

/// One answer to a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What to give to [`Game::play`].
    pub command: String,
    /// What to put on its button.
    pub label: String,
}

/// Why something was not done. It is displayed as sentences for the player.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

impl Error {
    fn from_cause(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }
}

impl Game {
    /// Starts a built-in campaign or battle, or the one in a file, and saves it at `path`, which
    /// must not exist. You have the first side, and the dice are rolled from the seed.
    pub fn start(
        id_or_file: impl AsRef<Path>,
        path: impl AsRef<Path>,
        seed: u64,
    ) -> Result<Self, Error> {
        let subject =
            find(id_or_file.as_ref(), &HouseRules(None), seed).map_err(Error::from_cause)?;
        let computer = Computer::new(Computer::SECOND_SIDE, Opponent::default());
        let (game, opening) = game::Game::begin(&subject, seed, false, computer);
        let file = GameFile::create(path.as_ref(), &game, &opening).map_err(Error::from_cause)?;
        Ok(Self { file })
    }

    /// Opens a saved game.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { file: GameFile::open(path.as_ref()).map_err(Error::from_cause)? })
    }

    /// Reads the game as it now stands, which another program may have changed.
    pub fn situation(&mut self) -> Result<Situation, Error> {
        let saved = self.file.load(1).map_err(Error::from_cause)?;
        let screen = Screen::of(&saved.game, None, &saved.history).map_err(Error::from_cause)?;
        let choices = screen
            .choices()
            .iter()
            .map(|choice| Choice { command: choice.command.clone(), label: choice.label.clone() });
        Ok(Situation {
            revision: saved.revision,
            finished: saved.game.is_finished(),
            standing: standing(&saved.game, None),
            prompt: screen.prompt(),
            choices: choices.collect(),
        })
    }

    /// Plays a command, and all that follows from it up to your next decision.
    pub fn play(&mut self, command: &str) -> Result<Situation, Error> {
        self.file.decide(None, |game| game.command(command)).map_err(Error::from_cause)?;
        self.situation()
    }

    /// Has the computer make one decision for you. It settles a campaign's fights off-table.
    pub fn autoplay(&mut self) -> Result<Situation, Error> {
        self.file.decide(None, game::Game::stand_in).map_err(Error::from_cause)?;
        self.situation()
    }

    /// Takes back one decision, and its dice.
    pub fn undo(&mut self) -> Result<Situation, Error> {
        self.file.undo(None).map_err(Error::from_cause)?;
        self.situation()
    }

    /// Plays again the decision last undone.
    pub fn redo(&mut self) -> Result<Situation, Error> {
        self.file.redo(None).map_err(Error::from_cause)?;
        self.situation()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.file.path()).finish()
    }
}
