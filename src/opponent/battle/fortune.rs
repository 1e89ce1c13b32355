//! The luck in a rehearsal: what each volley and melee did, less what its odds promised.
//!
//! It averages nothing, so taking it from the score favours no plan, and far fewer rehearsals tell two apart.

use super::odds_cache::Harm;
use super::standing::cost;
use super::{Doctrine, Staff};
use crate::base::engine::{ByRole, BySide, Combat, Next, Role, Side};
use crate::systems::battle::{Battle, Fighter, MeleeFate, Roll, UnitId};

#[derive(Default)]
pub(super) struct Fortune {
    /// The damage that each side has taken beyond its due.
    undeserved: BySide<f32>,
    /// The two in the present melee, as they began it.
    fighters: Option<ByRole<Fighter>>,
}

impl Fortune {
    pub fn of(&self, side: Side, doctrine: &Doctrine) -> f32 {
        self.undeserved[!side] - self.undeserved[side] * doctrine.care()
    }

    #[inline]
    pub fn watch(&mut self, table: &Battle, roll: Roll, reading: u8, staff: Staff) {
        let rules = &staff.field.rules;
        let mut count = |sign: f32, id: UnitId, fighter: &Fighter, harm| {
            self.undeserved[table[id].side] +=
                sign * cost(harm, id, fighter.is_shaken(rules), table);
        };
        match roll {
            Roll::Volley { target, mut volley, .. } => {
                let fighter = &table.fighter(target, staff.field);
                if volley.hits.is_none() {
                    count(-1.0, target, fighter, staff.odds_cache.volley(volley, fighter));
                }
                volley.roll((), reading);
                if let Next::Done(hits) = volley.next(()) {
                    let hp = fighter.hp.saturating_sub(hits);
                    count(1.0, target, fighter, Harm::to(fighter, hp, MeleeFate::Holds, rules));
                }
            }
            Roll::Melee { attacker, defender, mut melee } => {
                let units = ByRole { attacker, defender };
                if melee.fought == 0 && melee.rolling() == Role::Attacker {
                    let (fighters, due) = (melee.fighters, staff.odds_cache.charge(melee, None));
                    for role in Role::BOTH {
                        count(-1.0, units[role], &fighters[role], due[role]);
                    }
                    self.fighters = Some(fighters);
                }
                melee.roll(rules, reading);
                if let (Next::Done(ends), Some(fighters)) = (melee.next(rules), self.fighters) {
                    for role in Role::BOTH {
                        let harm = Harm::to(&fighters[role], ends[role].hp, ends[role].fate, rules);
                        count(1.0, units[role], &fighters[role], harm);
                    }
                }
            }
            _ => {}
        }
    }
}
