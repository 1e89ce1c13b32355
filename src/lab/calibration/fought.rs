//! An engagement fought many times, as `fight computer` would.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Figures, spread};
use crate::base::dice::{Generator, Stream};
use crate::base::engine::{ByRole, BySide, Engine, Input, Need, Role, Unrecorded};
use crate::bridge::kit::Kit;
use crate::bridge::muster::{muster, outcome};
use crate::lab::Progress;
use crate::model::army::{Colour, Engagement, Fate, Outcome};
use crate::model::rules::Rules;
use crate::opponent::{Brief, Intentions, Player, Stakes};
use crate::systems::battle::{Battle, Field, Order};
use crate::systems::off_table::Matchup;

/// Each army's fate in each battle, and its loss in percent.
pub(super) struct Fought(Vec<ByRole<(Fate, f64)>>);

impl Fought {
    /// Nothing, if it is cancelled.
    pub fn of(
        matchup: &Matchup,
        seeds: impl ParallelIterator<Item = u64>,
        player: Player,
        rules: &Rules,
        progress: &Progress,
    ) -> Option<Self> {
        let each = seeds.map(|seed| {
            let engagement = spread::engagement(matchup, seed);
            let outcome = progress.count(|| fight(&engagement, seed, player, rules))?;
            Some(ByRole::new(|role| {
                let force = &engagement.forces[role];
                let lost: u32 = force.troops.iter().map(|it| outcome.loss_of(it.regiment)).sum();
                (outcome.fates[role], 100.0 * f64::from(lost) / f64::from(force.men()))
            }))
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

fn fight(engagement: &Engagement, seed: u64, player: Player, rules: &Rules) -> Outcome {
    let (mut dice, mut random) =
        (Generator::new(seed, Stream::Dice), Generator::new(seed, Stream::Opponent));
    let nameless = BySide::new(|_| (String::new(), Colour::Blue));
    let (scenario, ranks) = muster(engagement, String::new(), nameless, &Kit::default(), rules);
    let field = Field::new(Arc::new(scenario), rules);
    let (mut battle, mut intentions) =
        (Battle::begin(&field, &mut Unrecorded), Intentions::default());
    loop {
        let input = match battle.need(&field) {
            Need::Roll(request) => Input::Roll(dice.reading(request)),
            Need::Order(side) => {
                // Deciding to concede takes far more thought than all the rest of a script's battle.
                let stakes = Stakes {
                    may_withdraw: player != Player::Script,
                    ..Stakes::of(engagement, side)
                };
                let brief = Brief { stakes, ..Brief::of(player) };
                let decision = brief.decide(&battle, &field, &mut intentions, &mut random);
                Input::Order(decision.map_or(Order::Proceed, |decision| decision.order))
            }
            Need::Finished(verdict) => {
                return outcome(&battle, &field, verdict, &ranks, engagement, &rules.muster);
            }
        };
        let played = battle.apply(&field, input, &mut Unrecorded);
        assert_eq!(played, Ok(()), "a computer player gave an order that was not legal: {input:?}");
    }
}
