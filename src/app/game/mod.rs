//! One saved game, opened for one seat. All that is done to it or shown of it passes through here.

mod access;
mod action;
mod acts;
mod biographies;
mod diary;
mod names;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod views;

use std::path::Path;

pub use access::Asker;
use access::Sight;
pub use action::{Action, Request};
pub use diary::Export;
pub use start::{Start, doubts_about};
#[cfg(test)]
pub use {
    diary::Welcome,
    start::NewGame,
    views::{BattleReplay, GamePage},
};

use super::{App, Error};
use crate::game::{Game, Refused};
use crate::model::rules::{HouseRules, Rules};
use crate::print::diary::Watcher;
use crate::store::{Fault, GameFile};

pub struct OpenGame {
    file: GameFile,
    asker: Asker,
    /// Laid over the game's own rules: in every view, and for good once an order is played.
    house: HouseRules,
    watcher: Watcher,
}

impl App {
    pub fn game(&self, id: &str, asker: Asker) -> Result<OpenGame, Error> {
        Ok(OpenGame { watcher: self.host.watcher(), ..OpenGame::of(self.folder.game(id)?, asker) })
    }
}

impl OpenGame {
    pub fn open(path: &Path, asker: Asker) -> Result<Self, Error> {
        Ok(Self::of(GameFile::open(path)?, asker))
    }

    fn of(file: GameFile, asker: Asker) -> Self {
        Self { file, asker, house: HouseRules(None), watcher: |_, _| () }
    }

    /// Rules that do not fit the game are refused now, before anything has been done.
    pub fn under(self, house: &HouseRules) -> Result<Self, Error> {
        let mut game = Self { house: house.clone(), ..self };
        if house.0.is_some() {
            game.look(|_| Ok(()))?;
        }
        Ok(game)
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// A blank gives it back its title. Returns what it is now called.
    pub fn rename(&mut self, name: &str) -> Result<String, Error> {
        self.file.rename(name)?;
        self.look(|sight| sight.name())
    }

    /// The one way of reading the game.
    fn look<T>(&mut self, look: impl FnOnce(Sight) -> Result<T, Fault>) -> Result<T, Error> {
        Ok(self.file.read(|mut timeline| {
            if let Some(rules) = amended(&timeline.game, &self.house)? {
                timeline.game.adopt(rules);
            }
            look(Sight::new(timeline, self.asker))
        })?)
    }
}

fn amended(game: &Game, house: &HouseRules) -> Result<Option<Rules>, Refused> {
    house.0.as_ref().map(|_| house.over(&game.setting.rules).map_err(Refused::because)).transpose()
}
