//! The `umpire` command, which knows columns and regiments by their names.

use std::path::Path;

use clap::{Subcommand, ValueEnum};
use serde_json::json;

use super::{Failure, Output, games, text};
use crate::base::document::{did_you_mean, fold};
use crate::base::words::{number, whole_number};
use crate::game::{Recruits, RulingRequest};
use crate::model::army::{Arm, Quality};
use crate::model::rules::HouseRules;
use crate::store::Saved;
use crate::systems::campaign::ColumnState;
use crate::view::umpire::{FightOnRecord, fights_on_record};

#[derive(Subcommand)]
pub enum Pen {
    /// List the fights so far, with their numbers and losses
    Fights,
    /// Correct what a regiment lost in an earlier fight
    Losses {
        fight: usize,
        regiment: String,
        /// The men that it really lost
        #[arg(value_parser = men)]
        lost: u32,
    },
    /// Say how many men a regiment has present
    Strength {
        regiment: String,
        #[arg(value_parser = men)]
        men: u32,
    },
    /// Change the state of a column
    State {
        column: String,
        state: State,
        /// For how many turns after this one it is unsupplied
        #[arg(long, value_name = "N", default_value_t = 1)]
        turns: u16,
    },
    /// Put a column of either side somewhere else
    Move { column: String, to: String },
    /// Bring on a new regiment
    Reinforce {
        name: String,
        #[arg(value_parser = |text: &str| crate::files::army_spec::men(text))]
        men: u32,
        #[arg(long, value_enum, default_value_t = Branch::Infantry)]
        arm: Branch,
        #[arg(long, value_enum, default_value_t = Grade::Trained)]
        quality: Grade,
        /// The column that it joins, of either side
        #[arg(long, value_name = "COLUMN", required_unless_present = "at")]
        join: Option<String>,
        /// Where it arrives as a column of your own
        #[arg(long, value_name = "PLACE", conflicts_with = "join")]
        at: Option<String>,
    },
    /// Play the last decision again on fresh dice
    Reroll,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum State {
    Tired,
    Rested,
    Demoralised,
    Heartened,
    Unsupplied,
    /// In supply, and with no halt to serve
    Free,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Branch {
    Infantry,
    Cavalry,
    Artillery,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Grade {
    Raw,
    Trained,
    Veteran,
}

fn men(text: &str) -> Result<u32, &'static str> {
    whole_number(text).ok_or("write a whole number of men")
}

pub fn umpire(path: &Path, pen: Pen, reason: &str, house: &HouseRules) -> Result<Output, Failure> {
    let (mut file, _) = games::open(path, house)?;
    let Saved { game, history, revision, .. } = file.load(usize::MAX)?;
    let fights = fights_on_record(&game, &history);
    let own = game.viewpoint(None);
    let on_map = || {
        game.on_map().into_iter().flat_map(|(campaign, theatre)| {
            let is_open = move |side| side == own || !campaign.is_fogged(own, theatre);
            let columns = campaign.columns().filter(move |(_, column)| is_open(column.side));
            columns.map(move |column| (campaign, theatre, column))
        })
    };
    let column = |text: &str| {
        called("column", text, on_map().map(|(_, _, (id, column))| (id.0, &*column.name)))
    };
    let serving = on_map().flat_map(|(campaign, theatre, (_, column))| {
        column.regiments.iter().map(move |&id| (id.0, &*campaign.unit(id, theatre).name))
    });
    let stroke = match pen {
        Pen::Fights => return Ok(list(&fights)),
        Pen::Reroll => None,
        Pen::Losses { fight, regiment, lost } => {
            let record = fights.iter().find(|record| record.number == fight);
            let record = record.ok_or_else(|| {
                format!(
                    "There has been no fight number {fight}. \"umpire GAME fights\" lists them."
                )
            })?;
            let present = record.regiments.iter().map(|regiment| (regiment.id, &*regiment.name));
            Some(RulingRequest::Losses {
                fight,
                regiment: called("regiment in that fight", &regiment, present)?,
                lost,
            })
        }
        Pen::Strength { regiment, men } => {
            Some(RulingRequest::Strength { regiment: called("regiment", &regiment, serving)?, men })
        }
        Pen::State { column: name, state, turns } => {
            Some(RulingRequest::State { column: column(&name)?, state: state.lasting(turns) })
        }
        Pen::Move { column: name, to } => Some(RulingRequest::Move { column: column(&name)?, to }),
        Pen::Reinforce { name, men, arm, quality, join, at } => {
            let quality = [Quality::Raw, Quality::Trained, Quality::Veteran][quality as usize];
            let with = Recruits { name, arm: Arm::FIGHTING[arm as usize], quality, men };
            Some(match join {
                Some(name) => RulingRequest::Reinforce { column: column(&name)?, with },
                None => RulingRequest::NewColumn { at: at.unwrap_or_default(), with },
            })
        }
    };
    match stroke {
        Some(stroke) => file.overrule(Some(revision), None, &stroke, reason)?,
        None => file.roll_again(Some(revision), reason)?,
    }
    games::show(path, false, house)
}

impl State {
    fn lasting(self, turns: u16) -> ColumnState {
        match self {
            Self::Tired => ColumnState::Tired,
            Self::Rested => ColumnState::Rested,
            Self::Demoralised => ColumnState::Demoralised,
            Self::Heartened => ColumnState::Heartened,
            Self::Unsupplied => ColumnState::Unsupplied(turns),
            Self::Free => ColumnState::Free,
        }
    }
}

/// The id that goes with a name. Namesakes are `Name #1`, `Name #2` and so on.
fn called<'a>(
    kind: &str,
    text: &str,
    all: impl Iterator<Item = (usize, &'a str)>,
) -> Result<usize, String> {
    let all: Vec<_> = all.collect();
    let named = |name: &str| {
        all.iter()
            .filter(|known| fold(known.1) == fold(name))
            .map(|known| known.0)
            .collect::<Vec<_>>()
    };
    let numbered = || {
        let (name, place) = text.rsplit_once('#')?;
        named(name).get(place.trim().parse::<usize>().ok()?.checked_sub(1)?).copied()
    };
    match named(text)[..] {
        [only] => Ok(only),
        [] => numbered().ok_or_else(|| {
            format!(
                "There is no {kind} called \"{text}\". {}",
                did_you_mean(text, all.iter().map(|known| known.1))
            )
        }),
        ref several => Err(format!(
            "{} have that name. Write \"{text} #1\" for the first that is listed, and so on.",
            several.len()
        )),
    }
}

fn list(fights: &[FightOnRecord]) -> Output {
    let tables = fights.iter().map(|fight| {
        let rows = fight
            .regiments
            .iter()
            .map(|entry| [entry.name.clone(), number(entry.had), number(entry.lost)]);
        format!(
            "{}. {}\n{}",
            fight.number,
            fight.title,
            text::table(["Regiment", "Had", "Lost"], rows)
        )
    });
    let text = tables.reduce(|all, table| format!("{all}\n\n{table}"));
    Output {
        text: text.unwrap_or("There has been no fight yet.".into()),
        json: json!({ "fights": fights }),
    }
}
