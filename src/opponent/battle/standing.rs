//! How a table stands for a side, in hit points.
//!
//! The weights are a logistic fit of who won on the armies' state, over some 360,000 bounds between scripts.

use super::Doctrine;
use super::odds_cache::Harm;
use crate::base::engine::Side;
use crate::systems::battle::{Battle, Field, MOST_BRIGADES, Presence, Step, UnitId};

/// What winning is worth, on top of the state of the armies.
const VICTORY: f32 = 12.0;
/// What the last unit that an army can spare is worth, beyond the first.
const LAST_STRAW: f32 = 10.0;
const AN_OBJECTIVE: f32 = 12.0;

/// A unit that is lost, and one that is SHAKEN. The latter costs more for each hit point, and for a rout.
const LOST: f32 = 18.0;
const SHAKEN: f32 = 12.0;
const A_HIT_POINT: f32 = 0.45;
const A_ROUT: f32 = 4.5;
/// A steady unit, by how far it is towards being SHAKEN and by the square of that.
const WEAR: [f32; 2] = [4.4, 9.0];
/// Each steady unit of a brigade that is on the point of breaking.
const STRAIN: f32 = 5.3;
/// Guns shoot as well when they are SHAKEN, so it matters less.
const GUNS: f32 = 0.8;

pub(super) fn standing(table: &Battle, side: Side, doctrine: &Doctrine, field: &Field) -> f32 {
    let objectives = 0..field.scenario.objectives.len();
    let held = |side| objectives.clone().filter(|&index| table.holder(index) == Some(side)).count();
    let lateness = f32::from(table.turn()) / f32::from(field.scenario.turn_limit);
    let ground =
        (held(side) as f32 - held(!side) as f32).clamp(-1.0, 1.0) * AN_OBJECTIVE * lateness;
    let verdict = match *table.step() {
        Step::Ended(verdict) => {
            verdict.winner.map_or(0.0, |winner| if winner == side { VICTORY } else { -VICTORY })
        }
        _ => 0.0,
    };
    damage(table, !side, field) - damage(table, side, field) * doctrine.care() + ground + verdict
}

fn damage(table: &Battle, side: Side, field: &Field) -> f32 {
    let mut strains = [None; MOST_BRIGADES];
    let units = table.ids().filter(|&id| table[id].side == side).map(|id| {
        let (unit, full) = (&table[id], field.card(id).hit_points);
        let lost = f32::from(full - unit.hp);
        if unit.presence == Presence::Lost {
            return LOST * weight(table, id);
        } else if table.is_shaken(id, field) {
            let rout = A_ROUT * f32::from(unit.is_routing());
            return SHAKEN * weight(table, id) + A_HIT_POINT * lost + rout;
        }
        let strain = *strains[usize::from(unit.brigade.0)].get_or_insert_with(|| {
            let (lost, limit) = table.brigade_losses(unit.brigade, field);
            let share = f32::from(lost) / f32::from(limit);
            share * share * share * f32::from(!field.brigade(unit.brigade).is_headquarters)
        });
        let wear = lost / f32::from(full - field.shaken_mark(id));
        weight(table, id) * wear * (WEAR[0] + WEAR[1] * wear) + STRAIN * strain
    });
    let (out, limit) = table.army_losses(side, field);
    let spent = f32::from(out.min(limit)) / f32::from(limit);
    units.sum::<f32>() + LAST_STRAW * spent * spent
}

fn weight(table: &Battle, id: UnitId) -> f32 {
    if table[id].troop.is_artillery() { GUNS } else { 1.0 }
}

/// About what some harm adds to a unit's damage. It is linear, so that the average harm has the average cost.
pub(super) fn cost(harm: Harm, id: UnitId, was_shaken: bool, table: &Battle) -> f32 {
    let a_hit_point = if was_shaken { A_HIT_POINT } else { WEAR[0] / 2.0 };
    weight(table, id) * (harm.hp * a_hit_point + harm.shaken * SHAKEN / 2.0)
        + harm.routs * A_ROUT
        + harm.destroyed * (LOST - SHAKEN - 2.0)
}
