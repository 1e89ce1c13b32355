//! The same seeds played on all cores, under one set of rules or two.

use rayon::prelude::*;
use serde::Deserialize;

use super::record::play;
use super::{Estimate, Progress, Record, Tally};
use crate::base::engine::Side;
use crate::game::Subject;
use crate::opponent::Player;

/// The games whose records are held at once.
const BATCH: u64 = 2048;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Fights {
    /// By the two tables
    #[default]
    OffTable,
    /// As battles of "Form Square!"
    Computer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// One for each set of rules.
    pub tallies: Vec<Tally>,
    /// The games in which the last set changed A's score by −1, −½, 0, ½ and 1.
    changes: [u64; 5],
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

impl Findings {
    /// What the second set of rules adds to A's score. Games from the same seed are compared in
    /// pairs, so the luck that they share does not widen the interval.
    pub fn difference(&self) -> Option<Estimate> {
        let changes: Vec<_> = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.changes).collect();
        (self.tallies.len() > 1).then(|| Estimate::of_values(&changes))
    }
}

/// Each of `subjects` gives what is played from a seed under one set of rules, and `keep` is shown
/// each game's records in turn. A game depends on its place in the trial alone, not on the threads.
pub fn simulate(
    subjects: &[impl Fn(u64) -> Subject + Sync],
    trial: Trial,
    progress: &Progress,
    mut keep: impl FnMut(&[Record]),
) -> Findings {
    let game = |index: u64| -> Vec<Record> {
        let (offset, a) = match trial.swap {
            true => (index / 2, Side::BOTH[(index % 2) as usize]),
            false => (index, Side::First),
        };
        let seed = trial.first_seed.wrapping_add(offset);
        subjects.iter().map(|subject| play(&subject(seed), &trial, a, seed)).collect()
    };
    let mut findings =
        Findings { tallies: vec![Tally::default(); subjects.len()], changes: [0; 5] };
    let batches = (0..trial.games).step_by(BATCH as usize);
    for start in batches.take_while(|_| !progress.is_cancelled()) {
        let batch = (start..trial.games.min(start + BATCH)).into_par_iter();
        let played: Vec<_> = batch.filter_map(|index| progress.count(|| game(index))).collect();
        for records in played {
            findings.tallies.iter_mut().zip(&records).for_each(|(tally, one)| tally.add(one));
            if let [first, second] = &records[..] {
                findings.changes[2 + second.halves() - first.halves()] += 1;
            }
            keep(&records);
        }
    }
    findings
}
