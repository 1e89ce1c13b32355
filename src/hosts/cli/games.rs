//! The commands that start, show and play a saved game.

use std::path::Path;

use serde_json::json;

use super::{Failure, Output, text};
use crate::files::scenario::builtin::find;
use crate::game::{Computer, Entry, Game, Refused, fresh_seed};
use crate::lab::Fights;
use crate::model::rules::{HouseRules, Rules};
use crate::store;
use crate::store::GameFile;
use crate::view::battle::Hint;
use crate::view::screen::Screen;

pub fn new(
    campaign: &Path,
    path: &Path,
    seed: Option<u64>,
    own_dice: bool,
    computer: Computer,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let seed = seed.unwrap_or_else(fresh_seed);
    let (game, opening) = Game::begin(&find(campaign, house, seed)?, seed, own_dice, computer);
    shown(&mut GameFile::create(path, &game, &opening)?, 1, None)
}

/// House rules here only show what they would change; `do` and `autoplay` adopt them.
pub fn show(path: &Path, whole_history: bool, house: &HouseRules) -> Result<Output, Failure> {
    let (mut file, rules) = open(path, house)?;
    shown(&mut file, if whole_history { usize::MAX } else { 1 }, Some(rules))
}

pub fn step(
    path: &Path,
    house: &HouseRules,
    step: impl FnOnce(&mut GameFile) -> Result<(), store::Error>,
) -> Result<Output, Failure> {
    let (mut file, _) = open(path, house)?;
    step(&mut file)?;
    show(path, false, house)
}

pub fn play(
    path: &Path,
    command: &str,
    revision: Option<u32>,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let (mut file, rules) = open(path, house)?;
    file.decide(revision, |game| {
        under(house.0.is_some().then_some(rules), game, |game| game.command(command))
    })?;
    shown(&mut file, 1, None)
}

pub fn autoplay(
    path: &Path,
    steps: Option<u64>,
    fights: Fights,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let (mut file, rules) = open(path, house)?;
    let mut rules = house.0.is_some().then_some(rules);
    let mut finished = file.load(0)?.game.is_finished();
    let mut played = 0;
    while !finished && steps.is_none_or(|steps| played < steps) {
        let game = file.decide(None, |game| {
            under(rules.take(), game, |game| {
                let battle =
                    (fights == Fights::Computer).then(|| game.command("fight computer").ok());
                battle.flatten().map_or_else(|| game.stand_in(), Ok)
            })
        })?;
        finished = game.is_finished();
        played += 1;
    }
    shown(&mut file, played.max(1) as usize, None)
}

pub fn hint(path: &Path, house: &HouseRules) -> Result<Output, Failure> {
    let Hint { command, text, .. } = Hint::of(&under_house_rules(path, house)?)?;
    Ok(Output {
        text: format!("{text}\nThe command is: {command}"),
        json: json!({ "command": command, "reason": text }),
    })
}

/// The game as it would stand under the house rules. The file is not changed.
pub fn under_house_rules(path: &Path, house: &HouseRules) -> Result<Game, Failure> {
    let (mut file, rules) = open(path, house)?;
    let mut game = file.load(0)?.game;
    game.adopt(rules);
    Ok(game)
}

/// The file, and its rules with the house rules laid over them.
pub fn open(path: &Path, house: &HouseRules) -> Result<(GameFile, Rules), Failure> {
    let mut file = GameFile::open(path)?;
    let rules = house.over(&file.load(0)?.game.setting.rules)?;
    Ok((file, rules))
}

/// Makes a decision under new rules, so that one undo takes back both.
pub fn under(
    rules: Option<Rules>,
    game: &mut Game,
    decide: impl FnOnce(&mut Game) -> Result<Entry, Refused>,
) -> Result<Entry, Refused> {
    let change = rules.and_then(|rules| game.adopt(rules));
    let mut entry = decide(game)?;
    entry.events.splice(..0, change);
    Ok(entry)
}

pub fn shown(file: &mut GameFile, entries: usize, rules: Option<Rules>) -> Result<Output, Failure> {
    let mut saved = file.load(entries)?;
    if let Some(rules) = rules {
        saved.game.adopt(rules);
    }
    let screen = Screen::of(&saved.game, None, &saved.history)?;
    let (text, state) = match &screen {
        Screen::Campaign(view) => (text::campaign(view), json!(view.state)),
        Screen::Battle(view) => (text::battle(view), json!(view.state)),
    };
    let (prompt, choices) = (screen.prompt(), screen.choices());
    let listed =
        choices.iter().map(|choice| json!({ "command": choice.command, "label": choice.label }));
    let json = json!({
        "revision": saved.revision,
        "finished": saved.game.is_finished(),
        "prompt": prompt,
        "choices": listed.collect::<Vec<_>>(),
        "state": state,
    });
    Ok(Output { text: [text, prompt, text::choices(choices)].join("\n\n").trim().to_owned(), json })
}
