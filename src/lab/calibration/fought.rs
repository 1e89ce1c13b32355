//! An engagement fought many times, as `fight computer` would.

use rayon::prelude::*;

use super::Figures;
use super::spread::Case;
use crate::base::dice::{Generator, Stream};
use crate::base::engine::{ByRole, Role};
use crate::lab::Progress;
use crate::lab::rehearsal::fight;
use crate::model::army::Fate;
use crate::model::rules::Rules;
use crate::opponent::Player;

/// Each army's fate in each battle, and its loss in percent.
pub(super) struct Fought(Vec<ByRole<(Fate, f64)>>);

impl Fought {
    /// Nothing, if it is cancelled.
    pub fn of(
        case: &Case,
        seeds: impl ParallelIterator<Item = u64>,
        player: Player,
        rules: &Rules,
        progress: &Progress,
    ) -> Option<Self> {
        let each = seeds.map(|seed| {
            let engagement = case.engagement(seed);
            let dice = Generator::new(seed, Stream::Dice);
            let ends = progress.count(|| fight(&engagement, dice, player, rules))?;
            let percent = |role: Role| {
                100.0 * f64::from(ends[role].1) / f64::from(engagement.forces[role].men())
            };
            Some(ByRole::new(|role| (ends[role].0, percent(role))))
        });
        each.collect::<Option<_>>().map(Self)
    }

    pub fn battles(&self) -> u64 {
        self.0.len() as u64
    }

    /// The share of battles, from 0 to 1, in which an army's fate passed a test, and its mean loss in those.
    pub fn when(&self, role: Role, test: impl Fn(Fate) -> bool) -> (f64, f64) {
        let losses = self.0.iter().map(|battle| battle[role]).filter(|&(fate, _)| test(fate));
        let (count, total) =
            losses.fold((0.0, 0.0), |(count, sum), (_, it)| (count + 1.0, sum + it));
        (count / self.0.len().max(1) as f64, total / f64::max(count, 1.0))
    }

    pub fn figures(&self) -> Figures {
        Figures {
            win: 100.0 * self.when(Role::Attacker, |fate| fate == Fate::Holds).0,
            loss: ByRole::new(|role| self.when(role, |_| true).1),
        }
    }
}
