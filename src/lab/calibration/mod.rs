//! The off-table rules set beside fought battles, and new tables fitted to those battles.

mod descent;
mod fought;
mod losses;
mod modifiers;
mod spread;

use fought::Fought;
use rayon::prelude::*;
use serde::Serialize;

use super::Progress;
use crate::base::engine::{ByRole, Role};
use crate::bridge::odds;
use crate::game::Subject;
use crate::model::army::Fate;
use crate::model::rules::Rules;
use crate::opponent::Player;
use crate::systems::off_table::Matchup;

/// One engagement in so many is kept from the fitting, to test it.
const HELD_OUT: usize = 3;
/// The fewest battles with which the check can say anything of an engagement.
const BATTLES_IN_A_CHECK: u64 = 30;

/// How much is to be fought.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    /// In all, by `script` on both sides.
    pub battles: u64,
    /// More battles, by `search` on both sides, in some of the engagements that were held out.
    pub checks: u64,
    pub seed: u64,
}

pub struct Calibration {
    pub samples: Vec<Sample>,
    /// The rules that were fought under, with the fitted tables in place of their own.
    pub fitted: Rules,
}

/// One engagement, as it was fought and as the tables have it.
pub struct Sample {
    pub matchup: Matchup,
    pub is_held_out: bool,
    /// Each with its number of battles.
    pub fought: (u64, Figures),
    pub checked: Option<(u64, Figures)>,
    pub printed: Figures,
    pub fitted: Figures,
}

/// How an engagement goes on average, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    /// The attacker's chance of holding the field.
    pub win: f64,
    pub loss: ByRole<f64>,
}

/// Mean absolute differences from fought battles, in percentage points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Errors {
    pub win_error: f64,
    /// Over both sides.
    pub loss_error: f64,
}

/// An engagement that the tables are fitted to.
type Evidence<'a> = (&'a Matchup, &'a Fought);

impl Plan {
    pub const USUAL_BATTLES: u64 = 24_000;
    pub const MOST_BATTLES: u64 = 10_000_000;

    /// More battles buy both more engagements and more battles in each.
    fn engagements(self) -> usize {
        (2 * self.battles.isqrt()).min(self.battles) as usize
    }
}

/// Most of the engagements are taken from games of `campaign`, if there is one. Nothing, if it is cancelled.
pub fn calibrate(
    rules: &Rules,
    campaign: Option<&Subject>,
    plan: Plan,
    progress: &Progress,
) -> Option<Calibration> {
    let cases = spread::cases(plan.engagements(), rules, campaign, plan.seed);
    let is_held_out = |index: usize| index.is_multiple_of(HELD_OUT);
    let fight = |chosen: &[usize], battles: u64, player| -> Option<Vec<Fought>> {
        let each = chosen.par_iter().enumerate().map(|(place, &index)| {
            let share = (battles + place as u64) / chosen.len() as u64;
            let first = plan.seed.wrapping_add((index as u64) << 32);
            let seeds = (0..share).into_par_iter().map(|battle| first.wrapping_add(battle));
            Fought::of(&cases[index], seeds, player, rules, progress)
        });
        each.collect()
    };
    let all: Vec<_> = (0..cases.len()).collect();
    let fought = fight(&all, plan.battles, Player::Script)?;
    let held_out = all.iter().copied().filter(|&index| is_held_out(index));
    let to_check: Vec<_> =
        held_out.take(plan.checks.div_ceil(BATTLES_IN_A_CHECK) as usize).collect();
    let mut checked = fight(&to_check, plan.checks, Player::Search)?.into_iter();

    let matchups: Vec<_> = cases.into_iter().map(|case| case.matchup).collect();
    let evidence = matchups.iter().zip(&fought).enumerate();
    let evidence: Vec<_> =
        evidence.filter(|&(index, _)| !is_held_out(index)).map(|(_, it)| it).collect();
    let fitted = losses::fit(modifiers::fit(rules, &evidence), &evidence);
    let samples =
        matchups.into_iter().zip(&fought).enumerate().map(|(index, (matchup, fought))| {
            let checked = is_held_out(index).then(|| checked.next()).flatten();
            Sample {
                is_held_out: is_held_out(index),
                fought: (fought.battles(), fought.figures()),
                checked: checked.map(|checked| (checked.battles(), checked.figures())),
                printed: Figures::by_the_tables(&matchup, rules),
                fitted: Figures::by_the_tables(&matchup, &fitted),
                matchup,
            }
        });
    Some(Calibration { samples: samples.collect(), fitted })
}

impl Calibration {
    /// Those of the printed tables and of the fitted, in the engagements that were held out.
    pub fn errors(&self) -> Option<[Errors; 2]> {
        self.errors_against(|sample| sample.is_held_out.then_some(sample.fought.1))
    }

    /// The same, against the battles of the check.
    pub fn errors_in_the_check(&self) -> Option<[Errors; 2]> {
        self.errors_against(|sample| sample.checked.map(|(_, figures)| figures))
    }

    fn errors_against(&self, truth: fn(&Sample) -> Option<Figures>) -> Option<[Errors; 2]> {
        let errors = |forecast: fn(&Sample) -> Figures| {
            let gaps = self.samples.iter().filter_map(|it| Some(forecast(it).gap(truth(it)?)));
            Figures::mean(gaps).map(|Figures { win, loss }| Errors {
                win_error: win,
                loss_error: f64::midpoint(loss.attacker, loss.defender),
            })
        };
        Some([errors(|sample| sample.printed)?, errors(|sample| sample.fitted)?])
    }
}

impl Figures {
    fn by_the_tables(matchup: &Matchup, rules: &Rules) -> Self {
        let odds = odds::off_table(matchup, rules);
        let holds = odds::chance_that(&odds, Role::Attacker, |own, _| own == Fate::Holds);
        let loss = |role| odds::mean_loss(&odds, role) / f64::from(matchup.armies[role].men);
        Self { win: 100.0 * holds.to_f64(), loss: ByRole::new(|role| 100.0 * loss(role)) }
    }

    fn with(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        let loss = ByRole::new(|role| combine(self.loss[role], other.loss[role]));
        Self { win: combine(self.win, other.win), loss }
    }

    fn gap(self, other: Self) -> Self {
        self.with(other, |one, other| (one - other).abs())
    }

    pub fn mean(all: impl Iterator<Item = Self>) -> Option<Self> {
        let (count, total) = all.fold((0_u32, Self::default()), |(count, total), each| {
            (count + 1, total.with(each, |total, more| total + more))
        });
        (count > 0).then(|| total.with(total, |total, _| total / f64::from(count)))
    }
}
