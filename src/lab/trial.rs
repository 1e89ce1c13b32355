//! What is to be simulated: the players, the seeds and the way of fighting.

use serde::{Deserialize, Serialize};

use crate::game::{Settlement, Subject};
use crate::opponent::Player;

/// Who plays, how, and from which seeds.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// A takes the first side, and B the second. A solo campaign has only A.
    pub players: [Player; 2],
    /// Whether each seed is played twice, with the sides exchanged.
    pub swap: bool,
    pub fights: Fights,
    pub first_seed: u64,
    pub games: u64,
}

/// How the computer settles a campaign's fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Fights {
    /// By the two tables
    #[default]
    OffTable,
    /// As battles of "Form Square!"
    Computer,
}

impl From<Fights> for Settlement {
    fn from(fights: Fights) -> Self {
        match fights {
            Fights::OffTable => Self::OffTable,
            Fights::Computer => Self::Computer,
        }
    }
}

impl Trial {
    /// A and B from those that were named, or why they will not do.
    pub fn players_for(
        subject: &Subject,
        named: &[Player],
        swap: bool,
    ) -> Result<[Player; 2], &'static str> {
        match *named {
            [_, _, ..] if subject.is_solo() => {
                Err("A solo campaign has one side to play, so name one player.")
            }
            _ if swap && subject.is_solo() => Err("A solo campaign has no sides to swap."),
            [] => Ok([Player::Script; 2]),
            [both] => Ok([both; 2]),
            [a, b] => Ok([a, b]),
            _ => Err("There are two sides, so name two players."),
        }
    }
}
