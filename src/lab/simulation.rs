//! The same seeds played on all cores, under one set of rules or two.

use rayon::prelude::*;

use super::record::play;
use super::trial::Trial;
use super::{Estimate, Progress, Record, Tally};
use crate::base::engine::Side;
use crate::game::Subject;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// One for each set of rules.
    pub tallies: Vec<Tally>,
    /// The games in which the last set changed A's score by −1, −½, 0, ½ and 1.
    changes: [u64; 5],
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
        subjects.iter().map(|subject| play(&subject(seed), &trial, a, seed, |_, _| ())).collect()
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

/// The games whose records are held at once.
const BATCH: u64 = 2048;
