//! Playing a plan out in the mind, on dice of the commander's own imagining.

use std::cell::Cell;

use super::action::{UnitAction, UnitSet};
use super::fingerprint::{fingerprint, packed};
use super::fortune::Fortune;
use super::script::Script;
use super::standing::standing;
use super::{Doctrine, Staff, Temperament, answers};
use crate::base::engine::{Engine, Input, Need, Side, Unrecorded};
use crate::opponent::mix;
use crate::systems::battle::{Battle, Order, Roll, Step};

/// Within each run of so many rehearsals, every roll falls once in each eighth of its range.
const STRATA: u64 = 8;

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

/// The plan that a rehearsal begins with. With none, the script moves in this bound too.
pub(super) type Opening<'a> = Option<&'a mut dyn Iterator<Item = UnitAction>>;

/// Whose rehearsals they are, and how far they go.
#[derive(Clone, Copy)]
pub(super) struct Rehearsal<'a> {
    pub side: Side,
    /// Counting the one in hand.
    pub bounds: u16,
    pub doctrine: &'a Doctrine,
    pub staff: Staff<'a>,
}

impl Rehearsal<'_> {
    /// How a plan turns out, less what it owed to the dice of its volleys and melees.
    pub fn score(self, battle: &Battle, plan: Opening, luck: Luck) -> f32 {
        let mut fortune = Fortune::default();
        let end = self.play(battle, plan, luck, |table, roll, reading| {
            fortune.watch(table, roll, reading, self.staff)
        });
        let Self { side, doctrine, staff, .. } = self;
        standing(&end, side, doctrine, staff.field) - fortune.of(side, doctrine)
    }

    /// Carries out `plan`, and lets scripts play on. `watch` is shown each roll before it counts.
    pub fn play(
        self,
        battle: &Battle,
        mut plan: Opening,
        luck: Luck,
        mut watch: impl FnMut(&Battle, Roll, u8),
    ) -> Battle {
        let (mut table, staff) = (battle.clone(), self.staff);
        let (mut phasing, mut left) = (battle.phasing(), self.bounds);
        let mut script: Option<Script> = None;
        let mut pending = None;
        loop {
            if table.phasing() != phasing {
                (phasing, left, plan, script, pending) = (!phasing, left - 1, None, None, None);
            }
            let doctrine =
                if table.deciding() == self.side { self.doctrine } else { &Doctrine::STEADY };
            let input = match (table.need(staff.field), *table.step(), &mut plan) {
                _ if left == 0 => return table,
                (Need::Finished(_), ..) => return table,
                (Need::Roll(request), Step::Roll(roll), _) => {
                    let reading = staff.odds_cache.reading(request, luck.quantile(&table, roll));
                    watch(&table, roll, reading);
                    Input::Roll(reading)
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
            let rehearsal =
                Rehearsal { side, bounds: u16::MAX, doctrine: &Doctrine::STEADY, staff };
            let end = rehearsal.play(battle, None, luck, |_, _, _| {});
            matches!(end.step(), Step::Ended(verdict) if verdict.winner == Some(!side))
        })
}
