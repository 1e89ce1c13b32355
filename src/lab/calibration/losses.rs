//! Fitting the rows of Table 2: what each score costs the two armies, and which scores are routs.

use std::cmp::Ordering;

use super::Evidence;
use super::descent::{Parameter, descend};
use crate::base::dice::D6;
use crate::base::engine::{ByRole, Role};
use crate::model::army::Fate;
use crate::model::rules::{Percent, Row, Rows, Rules, Verdict};
use crate::systems::off_table::{Matchup, Resolution};

/// The rows on each side of the draw.
const MARGINS: i8 = 7;
/// What counts for getting winners' and losers' losses right, beside their mean.
const TRUTH_TO_LIFE: f64 = 0.5;

/// Each difference between the two dice, with its chance and what the tables make of it.
pub(super) fn readings<'a>(
    matchup: &'a Matchup,
    rules: &'a Rules,
) -> impl Iterator<Item = (f64, Resolution)> + 'a {
    let tables = matchup.tables(rules);
    (1..2 * D6).map(move |lead| {
        let dice = ByRole { attacker: lead.min(D6), defender: (2 * D6 - lead).min(D6) };
        (f64::from(D6 - lead.abs_diff(D6)) / f64::from(D6 * D6), tables.resolve(dice))
    })
}

/// Rows with a draw at the score `turning_point`, above which the first army wins. They
/// cover all of `old`, since a house-rules file can add rows but not take them away.
pub(super) fn with_results(old: &Rows, turning_point: i8) -> Rows {
    let ends = [turning_point - MARGINS, turning_point + MARGINS];
    let scores = || old.keys().copied().chain(ends);
    let row = |score: i8| {
        let result = match score.cmp(&turning_point) {
            Ordering::Greater => Verdict::SecondDefeated,
            Ordering::Equal => Verdict::AttackerWithdraws,
            Ordering::Less => Verdict::FirstDefeated,
        };
        (score, Row { result, first: Percent::default(), second: Percent::default() })
    };
    (scores().min().unwrap_or(0)..=scores().max().unwrap_or(0)).map(row).collect()
}

/// One army in one engagement.
struct Case {
    is_first: bool,
    /// The chance of each row, and whether the army holds the field by it.
    scores: Vec<(f64, i8, bool)>,
    /// For its victories and then its defeats, their share of the battles and its mean loss.
    fought: [(f64, f64); 2],
    routed: f64,
}

/// Fills in the rows that [`with_results`] made.
pub(super) fn fit(mut rules: Rules, evidence: &[Evidence]) -> Rules {
    let mut cases: Vec<Vec<Case>> = rules.off_table.outcomes.values().map(|_| Vec::new()).collect();
    for &(matchup, fought) in evidence {
        let Some((half, first)) = matchup.tables(&rules).half() else { continue };
        cases[half].extend(Role::BOTH.map(|role| {
            Case {
                is_first: role == first,
                scores: readings(matchup, &rules)
                    .map(|(chance, it)| (chance, it.score, it.results[role].fate == Fate::Holds))
                    .collect(),
                fought: [true, false]
                    .map(|won| fought.when(role, |fate| (fate == Fate::Holds) == won)),
                routed: fought.when(role, |fate| fate == Fate::Routed).0,
            }
        }));
    }
    for (table, cases) in rules.off_table.outcomes.values_mut().zip(cases) {
        let turning_point =
            table.rows.iter().find(|(_, row)| row.result == Verdict::AttackerWithdraws);
        let turning_point = turning_point.map_or(0, |(&score, _)| score);
        for is_first in [true, false] {
            let cases: Vec<_> = cases.iter().filter(|case| case.is_first == is_first).collect();
            let army = Contender { is_first, turning_point };
            let (line, rout) = (army.line_of_losses(&cases), army.rout_margin(&cases));
            for (&score, row) in &mut table.rows {
                let loss = Percent::from(army.loss(score, &line).round());
                let (own, routed) = match is_first {
                    true => (&mut row.first, Verdict::FirstRouted),
                    false => (&mut row.second, Verdict::SecondRouted),
                };
                *own = loss;
                if army.is_routed(score, rout) {
                    row.result = routed;
                }
            }
        }
    }
    rules
}

/// One of the two armies in a half of Table 2.
#[derive(Clone, Copy)]
struct Contender {
    is_first: bool,
    turning_point: i8,
}

impl Contender {
    /// The rows by which it is ahead of a draw.
    fn lead(self, score: i8) -> i16 {
        (i16::from(score) - i16::from(self.turning_point)) * if self.is_first { 1 } else { -1 }
    }

    /// The dials are the loss in the narrowest victory, what each row beyond it saves, what the
    /// narrowest defeat costs more, and what each row beyond that costs. So losses never fall as the score worsens.
    fn loss(self, score: i8, line: &[Parameter]) -> f64 {
        let change = match self.lead(score) {
            lead @ 1.. => -line[1].value * f64::from(lead - 1),
            0 => line[2].value / 2.0,
            lead => line[2].value + line[3].value * f64::from(-lead - 1),
        };
        (line[0].value + change).clamp(1.0, 100.0)
    }

    fn line_of_losses(self, cases: &[&Case]) -> [Parameter; 4] {
        let mut line = [10.0, 1.0, 5.0, 1.0].map(|value| Parameter { value, range: 0.0..=100.0 });
        descend(&mut line, &[2.0, 0.5, 0.1], |line| {
            cases.iter().map(|case| self.error(case, line)).sum()
        });
        line
    }

    fn error(self, case: &Case, line: &[Parameter]) -> f64 {
        let (mut in_the_mean, mut in_each) = (0.0, 0.0);
        for (won, (share, loss)) in [true, false].into_iter().zip(case.fought) {
            let rows = case.scores.iter().filter(|&&(.., holds)| holds == won);
            let (chance, expected) = rows.fold((0.0, 0.0), |(all, sum), &(chance, score, _)| {
                (all + chance, sum + chance * self.loss(score, line))
            });
            in_the_mean += expected - share * loss;
            if chance > 0.0 {
                in_each += share * (expected / chance - loss).powi(2);
            }
        }
        in_the_mean.powi(2) + TRUTH_TO_LIFE * in_each
    }

    fn is_routed(self, score: i8, rout_margin: i16) -> bool {
        -self.lead(score) > rout_margin
    }

    /// The margin of defeat from which the table gives about as many routs as the battles did.
    fn rout_margin(self, cases: &[&Case]) -> i16 {
        let excess = |margin| {
            let each = cases.iter().map(|case| {
                let routs =
                    case.scores.iter().filter(|&&(_, score, _)| self.is_routed(score, margin));
                routs.map(|(chance, ..)| chance).sum::<f64>() - case.routed
            });
            each.sum::<f64>().abs()
        };
        let margins = (1..=i16::from(MARGINS)).chain([i16::MAX]);
        margins.min_by(|&one, &other| excess(one).total_cmp(&excess(other))).unwrap_or(i16::MAX)
    }
}
