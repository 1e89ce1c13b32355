//! Playing a plan out in the mind, on dice of the commander's own imagining.

use std::cell::Cell;

use super::action::{UnitAction, UnitSet};
use super::fingerprint::{fingerprint, packed};
use super::script::Script;
use super::{Doctrine, Staff, Temperament, answers};
use crate::base::engine::{Engine, Input, Need, Side, Unrecorded};
use crate::opponent::mix;
use crate::systems::battle::{Battle, Field, Order, Presence, Roll, Step};

/// Within each run of so many rehearsals, every roll falls once in each eighth of its range.
const STRATA: u64 = 8;
/// What winning is worth, in hit points, on top of the state of the armies.
const VICTORY: f32 = 12.0;
/// What the last unit that an army can spare is worth, beyond the first.
const LAST_STRAW: f32 = 10.0;
const AN_OBJECTIVE: f32 = 12.0;

/// One imagined run of luck. A given volley or melee gets the same dice whatever else is going
/// on, so two plans that are rehearsed with it differ only by what they do differently.
#[derive(Clone, Copy)]
pub(super) struct Luck {
    pub seed: u64,
    pub run: u64,
}

thread_local! {
    static STEPS: Cell<u64> = const { Cell::new(0) };
}

/// The orders and rolls that this thread has applied to imagined tables, for comparing players.
pub fn steps_in_thought() -> u64 {
    STEPS.get()
}

/// Applies an input to an imagined table, and says whether it was legal.
pub(super) fn step(battle: &mut Battle, input: Input<Order>, staff: Staff) -> bool {
    STEPS.set(STEPS.get() + 1);
    battle.apply(staff.field, input, &mut Unrecorded).is_ok()
}

impl Luck {
    fn quantile(self, battle: &Battle, roll: Roll) -> f32 {
        let purpose = match roll {
            Roll::Initiative => [0; 4],
            Roll::Pips(brigade) => [1, brigade.0, 0, 0],
            Roll::Card(left) => [2, left, 0, 0],
            Roll::FreeHits { router } => [3, router.0, 0, 0],
            Roll::Rally { unit, .. } => [4, unit.0, 0, 0],
            Roll::React(charge) => [5, charge.target.0, 0, 0],
            Roll::Volley { firer, volley, .. } => {
                [6, firer.0, volley.hits.is_some().into(), volley.saved.is_some().into()]
            }
            Roll::Duel { challenger, best, .. } => [7, challenger.0, best.is_some().into(), 0],
            Roll::Melee { defender, melee, .. } => {
                [8, defender.0, melee.fought, melee.rolling() as u8]
            }
        };
        let bound = u64::from(battle.turn()) << 1 | battle.phasing() as u64;
        let key = mix(mix(self.seed, self.run / STRATA), bound << 32 | packed(purpose));
        let stratum = (key | 1).wrapping_mul(self.run).wrapping_add(key >> 8) % STRATA;
        let within = (mix(key, self.run) >> 44) as f32 / (1 << 20) as f32;
        (stratum as f32 + within) / STRATA as f32
    }
}

/// Carries out `plan`, and lets scripts play on until `bounds` are over, counting this one.
pub(super) fn rehearse(
    battle: &Battle,
    plan: Option<&mut dyn Iterator<Item = UnitAction>>,
    bounds: u16,
    luck: Luck,
    doctrine: &Doctrine,
    staff: Staff,
) -> Battle {
    let (mut table, side, mut plan) = (battle.clone(), battle.phasing(), plan);
    let (mut phasing, mut left) = (side, bounds);
    let mut script: Option<Script> = None;
    let mut pending = None;
    loop {
        if table.phasing() != phasing {
            (phasing, left, plan, script, pending) = (!phasing, left - 1, None, None, None);
        }
        let doctrine = if table.deciding() == side { doctrine } else { &Doctrine::STEADY };
        let input = match (table.need(staff.field), *table.step(), &mut plan) {
            _ if left == 0 => return table,
            (Need::Finished(_), ..) => return table,
            (Need::Roll(request), Step::Roll(roll), _) => {
                Input::Roll(staff.odds_cache.reading(request, luck.quantile(&table, roll)))
            }
            (_, Step::Move, Some(plan)) => {
                Input::Order(plan.next().map_or(Order::Proceed, |action| action.order(&table)))
            }
            (_, Step::Move, None) => {
                let script = script
                    .get_or_insert_with(|| Script::new(&table, UnitSet::ALL, doctrine, staff));
                if let Some((action, from)) = &pending {
                    script.saw(&table, action, *from);
                }
                pending = script.next(&table).map(|action| (action, table[action.unit].at));
                Input::Order(pending.map_or(Order::Proceed, |(action, _)| action.order(&table)))
            }
            _ => Input::Order(answers::answer(&table, doctrine, staff).order),
        };
        // A planned action that the dice have made impossible is passed over.
        step(&mut table, input, staff);
    }
}

/// How a table stands for a side, in hit points.
pub(super) fn standing(table: &Battle, side: Side, doctrine: &Doctrine, field: &Field) -> f32 {
    let damage = |side: Side| {
        let units = table.ids().filter(|&id| table[id].side == side).map(|id| {
            let (unit, full) = (&table[id], field.card(id).hit_points);
            let stake = if unit.troop.is_artillery() { doctrine.guns } else { 1.0 };
            match unit.presence {
                Presence::Lost => f32::from(full) * stake + doctrine.destroyed + doctrine.rout,
                _ => {
                    f32::from(full - unit.hp) * stake + doctrine.rout * f32::from(unit.is_routing())
                }
            }
        });
        let (out, limit) = table.army_losses(side, field);
        let (out, limit) = (f32::from(out.min(limit)), f32::from(limit));
        units.sum::<f32>() + doctrine.shaken * out + LAST_STRAW * (out / limit) * (out / limit)
    };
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
    damage(!side) - damage(side) * doctrine.own_losses / Doctrine::STEADY.own_losses
        + ground
        + verdict
}

/// Whether a side that has been badly mauled loses however he imagines the rest of the day.
pub(super) fn is_hopeless(battle: &Battle, temperament: Temperament, staff: Staff) -> bool {
    let side = battle.phasing();
    let (out, limit) = battle.army_losses(side, staff.field);
    let runs = match temperament {
        Temperament::Cautious => STRATA,
        Temperament::Steady => 3 * STRATA,
        Temperament::Rash => return false,
    };
    2 * out >= limit
        && (0..runs).all(|run| {
            let luck = Luck { seed: fingerprint(battle).into(), run };
            let end = rehearse(battle, None, u16::MAX, luck, &Doctrine::STEADY, staff);
            matches!(end.step(), Step::Ended(verdict) if verdict.winner == Some(!side))
        })
}
