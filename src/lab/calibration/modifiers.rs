//! Fitting Table 1, and the score in Table 2 that is a draw.
//!
//! The tables give chances in steps, on which a search would stick. So the numbers are first fitted
//! to a smooth curve, then rounded a row at a time, and then tried through the real tables.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Evidence;
use super::descent::{Parameter, descend};
use super::losses::{readings, with_results};
use crate::base::engine::Role;
use crate::model::army::Fate;
use crate::model::rules::{Halves, Modifiers, Rules};
use crate::systems::off_table::Matchup;

/// The advantages in numbers, in percent, that are easy to count with a pencil.
const ADVANTAGE_STEPS: [u32; 6] = [8, 10, 12, 15, 20, 25];
/// Of the logistic curve that is nearest to one die less another.
const SPREAD_OF_TWO_DICE: f64 = 1.45;
/// How firmly a number keeps to the rest of its row where the battles say little about it.
const KINSHIP: f64 = 0.15;

type Cell = fn(&mut Modifiers) -> &mut Halves;

/// The rows that are fitted, each with the values that make sense for it. Those come first in
/// which a half point counts for most.
const ROWS: [(Cell, RangeInclusive<f64>); 10] = [
    (|column| &mut column.advantage, 0.5..=9.0),
    (|column| &mut column.general, 0.0..=9.0),
    (|column| &mut column.defending_rough, -9.0..=9.0),
    (|column| &mut column.defending_open, -9.0..=9.0),
    (|column| &mut column.veteran, 0.0..=9.0),
    (|column| &mut column.raw, -9.0..=0.0),
    (|column| &mut column.tired, -9.0..=0.0),
    (|column| &mut column.forced_march, -9.0..=0.0),
    (|column| &mut column.unsupplied, -9.0..=0.0),
    (|column| &mut column.encounter_rough, -9.0..=9.0),
];

/// The rules with a fitted Table 1, and a Table 2 that has the right winners.
pub(super) fn fit(rules: &Rules, evidence: &[Evidence]) -> Rules {
    let each = ADVANTAGE_STEPS.par_iter().map(|&step| {
        let mut rules = rules.clone();
        rules.off_table.advantage_step = step;
        let mut parameters = smooth_fit(&rules, evidence);
        let held: Vec<_> =
            evidence.iter().map(|(_, fought)| fought.figures().win / 100.0).collect();
        let cost = descend(&mut parameters, &[0.5, 1.0, 0.5], |parameters| {
            let rules = set_by(parameters, &rules);
            let errors = evidence
                .iter()
                .zip(&held)
                .map(|(&(matchup, _), &held)| error(matchup, held, &rules));
            errors.sum::<f64>() + 2.0 * unevenness(parameters, &rules)
        });
        (cost, set_by(&parameters, &rules))
    });
    each.min_by(|one, other| one.0.total_cmp(&other.0)).map_or_else(|| rules.clone(), |best| best.1)
}

/// There is a dial for each cell of Table 1, and then one for each half of Table 2.
fn set_by(parameters: &[Parameter], rules: &Rules) -> Rules {
    let (mut rules, mut values) =
        (rules.clone(), parameters.iter().map(|parameter| parameter.value));
    for column in rules.off_table.modifiers.values_mut() {
        ROWS.iter().zip(&mut values).for_each(|((cell, _), value)| *cell(column) = value.into());
    }
    for (table, turning_point) in rules.off_table.outcomes.values_mut().zip(values) {
        table.rows = with_results(&table.rows, turning_point.round() as i8);
    }
    rules
}

fn error(matchup: &Matchup, held: f64, rules: &Rules) -> f64 {
    let holding =
        readings(matchup, rules).filter(|(_, it)| it.results.attacker.fate == Fate::Holds);
    2.0 * (holding.map(|(chance, _)| chance).sum::<f64>() - held).powi(2)
}

fn smooth_fit(rules: &Rules, evidence: &[Evidence]) -> Vec<Parameter> {
    let mut columns = rules.off_table.modifiers.clone();
    let cells = columns.values_mut().flat_map(|column| {
        ROWS.map(|(cell, range)| Parameter {
            value: f64::from(*cell(column)).clamp(*range.start(), *range.end()),
            range,
        })
    });
    let halves =
        rules.off_table.outcomes.values().map(|_| Parameter { value: 0.0, range: -20.0..=20.0 });
    let mut parameters: Vec<_> = cells.chain(halves).collect();
    let cells = rules.off_table.modifiers.len() * ROWS.len();

    // The engine says how often each dial counts for the attacker, when it alone is at 1.
    let alone: Vec<_> = (0..cells)
        .map(|only| {
            let parameter = |(index, parameter): (usize, &Parameter)| Parameter {
                value: f64::from(index == only),
                ..parameter.clone()
            };
            set_by(&parameters.iter().enumerate().map(parameter).collect::<Vec<_>>(), rules)
        })
        .collect();
    let cases: Vec<(Vec<(usize, f64)>, f64)> = evidence
        .iter()
        .map(|&(matchup, fought)| {
            let lead = |rules| {
                let total =
                    |role| matchup.modifiers(role, rules).iter().map(|it| it.value).sum::<Halves>();
                f64::from(total(Role::Attacker) - total(Role::Defender))
            };
            let half = matchup.tables(rules).half().map(|(half, first)| {
                (cells + half, if first == Role::Attacker { -1.0 } else { 1.0 })
            });
            let weights = alone.iter().map(lead).enumerate().filter(|&(_, weight)| weight != 0.0);
            (weights.chain(half).collect(), fought.figures().win / 100.0)
        })
        .collect();

    let cost = |parameters: &[Parameter]| {
        let errors = cases.iter().map(|(weights, won)| {
            let lead: f64 =
                weights.iter().map(|&(index, weight)| weight * parameters[index].value).sum();
            // A draw is no use to the attacker, so he needs the half point that takes him past it.
            (1.0 / (1.0 + ((0.5 - lead) / SPREAD_OF_TWO_DICE).exp()) - won).powi(2)
        });
        errors.sum::<f64>() + unevenness(parameters, rules)
    };
    // What is still free makes up for each rounding.
    let (all, mut rounded) = (parameters.len(), parameters.clone());
    let rows = (0..ROWS.len()).map(|row| (row..cells).step_by(ROWS.len()));
    let mut groups: Vec<_> = rows.collect();
    groups.insert(1, (cells..all).step_by(1));
    for group in groups {
        descend(&mut parameters, &[1.0, 0.5, 0.2, 0.05], cost);
        for index in group {
            let value = parameters[index].value;
            let value = if index < cells { Halves::from(value).into() } else { value.round() };
            (parameters[index], rounded[index].value) =
                (Parameter { value, range: value..=value }, value);
        }
    }
    rounded
}

/// A cost for differences between the nations, so that the luck of a few battles makes none.
fn unevenness(parameters: &[Parameter], rules: &Rules) -> f64 {
    let nations = rules.off_table.modifiers.len();
    let each = (0..ROWS.len()).map(|row| {
        let values = || (0..nations).map(|nation| parameters[nation * ROWS.len() + row].value);
        let mean = values().sum::<f64>() / nations as f64;
        values().map(|value| (value - mean).powi(2)).sum::<f64>()
    });
    KINSHIP * each.sum::<f64>()
}
