//! The rule of thumb for a movement phase: whichever unit has most to gain acts next.

use arrayvec::ArrayVec;

use super::action::{UnitAction, UnitSet};
use super::appreciation::Appreciation;
use super::fingerprint::posture_key;
use super::{Doctrine, Staff};
use crate::base::grid::Square;
use crate::opponent::mix;
use crate::systems::battle::{Battle, MOST_UNITS, UnitId};

/// An action must gain this much to be taken, so that nobody shuffles on the spot.
const WORTH_DOING: f32 = 0.05;
/// Enough to settle a tie. Left to the order of the list, one flank would always be favoured.
const LEAN: f32 = 4e-6;

#[derive(Clone)]
pub(super) struct Script<'a> {
    view: Appreciation<'a>,
    staff: Staff<'a>,
    /// The units that have yet to act, each with its best action when it was last looked at.
    waiting: ArrayVec<(UnitId, Option<UnitAction>), MOST_UNITS>,
    /// Those round which something has changed since.
    stale: UnitSet,
}

impl<'a> Script<'a> {
    pub fn new(battle: &Battle, units: UnitSet, doctrine: &'a Doctrine, staff: Staff<'a>) -> Self {
        let side = battle.phasing();
        let able = battle.army(side).filter(|&(id, unit)| units.has(id) && !unit.bound.acted);
        Self {
            view: Appreciation::new(battle, side, doctrine, staff),
            staff,
            waiting: able.map(|(id, _)| (id, None)).collect(),
            stale: UnitSet::ALL,
        }
    }

    /// Leaves a unit as it is for this bound.
    pub fn hold(&mut self, id: UnitId) {
        self.waiting.retain(|(other, _)| *other != id);
    }

    /// Every action of a unit, the best first.
    pub fn options(&self, battle: &Battle, id: UnitId) -> Vec<UnitAction> {
        let mut options = Vec::new();
        if battle.can_act(id, self.staff.field) {
            self.view.weigh_actions(battle, id, f32::MIN, |weighed| {
                options.push(weighed.action(battle));
                f32::MIN
            });
        }
        options.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        options
    }

    pub fn next(&mut self, battle: &Battle) -> Option<UnitAction> {
        let gain = |best: &Option<UnitAction>| best.map_or(f32::MIN, |action| action.gain);
        if self.stale == UnitSet::ALL {
            self.look_again(battle, UnitSet::ALL);
        }
        loop {
            let &(id, best) =
                self.waiting.iter().max_by(|a, b| gain(&a.1).total_cmp(&gain(&b.1)))?;
            let is_affordable = |action: &UnitAction| match action.is_rally(battle) {
                true => battle.rally_cost(id, self.staff.field).is_ok(),
                false => battle.cost(id, action.to.at, self.staff.field).is_ok(),
            };
            match best {
                Some(action) if !self.stale.has(id) && is_affordable(&action) => return best,
                Some(_) => self.look_again(battle, UnitSet::NONE.with(id)),
                None if self.stale == UnitSet::NONE => return None,
                None => self.look_again(battle, self.stale),
            }
        }
    }

    /// Takes note of an action that has been carried out by a unit that stood in `from`.
    pub fn saw(&mut self, battle: &Battle, action: &UnitAction, from: Square) {
        self.hold(action.unit);
        self.view.refresh(battle, action.unit);
        let (field, to) = (self.staff.field, action.to.at);
        let mut near = UnitSet::NONE;
        for &(id, _) in &self.waiting {
            let (at, reach) = (battle[id].at, field.allowance(battle[id].troop));
            if at.distance(to) <= reach + 1 || at.distance(from) <= reach {
                near = near.with(id);
            }
        }
        self.stale = self.stale.union(near);
        if action.involves_the_enemy() {
            let enemies = battle.army(!battle[action.unit].side);
            for (enemy, _) in enemies.filter(|(_, enemy)| enemy.at.distance(to) <= 1) {
                self.view.refresh(battle, enemy);
            }
            // A support is wanted before the PIPs are spent elsewhere.
            self.look_again(battle, near);
        }
    }

    fn look_again(&mut self, battle: &Battle, which: UnitSet) {
        let mut stale = UnitSet::NONE;
        for (id, best) in &mut self.waiting {
            if !which.has(*id) {
                stale = if self.stale.has(*id) { stale.with(*id) } else { stale };
                continue;
            }
            let (mut most, mut chosen) = (WORTH_DOING, None);
            if battle.can_act(*id, self.staff.field) {
                self.view.weigh_actions(battle, *id, most - LEAN * 256.0, |weighed| {
                    let key =
                        mix(battle.turn().into(), u64::from(id.0) << 32 | posture_key(weighed.to));
                    let felt = weighed.gain + LEAN * f32::from(key as u8);
                    if felt > most {
                        (most, chosen) = (felt, Some(weighed.action(battle)));
                    }
                    most - LEAN * 256.0
                });
            }
            *best = chosen.map(|action| UnitAction { gain: most, ..action });
        }
        self.stale = stale;
    }
}
