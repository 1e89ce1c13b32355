//! Where each unit is trying to get to.

use super::Appreciation;
use crate::base::engine::Side;
use crate::base::grid::Square;
use crate::opponent::battle::Staff;
use crate::opponent::battle::odds_cache::Ways;
use crate::systems::battle::{Battle, Formation, Troop, Unit, UnitId};

/// A defender keeps within so many steps of what he holds.
const AT_HAND: f32 = 2.0;
/// An objective counts as so many steps nearer than it is.
const LURE: u16 = 2;

pub(super) struct Goal<'a> {
    pub ways: &'a Ways,
    /// The enemy there, unless it is an objective.
    pub enemy: Option<UnitId>,
    /// The steps inside which it is no better to be nearer.
    pub near_enough: f32,
    /// The worth of a step.
    pub pull: f32,
    /// The square to keep facing, once it is near enough.
    pub watch: Square,
}

/// Whether a side wins, or keeps the field, if nothing changes.
pub fn is_content(battle: &Battle, side: Side, staff: Staff) -> bool {
    battle.objectives_held(side) + u32::from(staff.stakes.defender == Some(side))
        > battle.objectives_held(!side)
}

impl Appreciation<'_> {
    pub(super) fn goal(&self, battle: &Battle, id: UnitId) -> Goal<'_> {
        let (doctrine, unit, field) = (self.doctrine, &battle[id], self.staff.field);
        let steps_to = |at| self.staff.odds_cache.distances(at, unit.troop);
        let from_here = steps_to(unit.at);
        let away = |at: Square| {
            let closed =
                u16::from(unit.at.distance(at)) + if unit.troop.is_artillery() { 0 } else { 8 };
            from_here.get(at).map(|way| way.0).filter(|&steps| steps < u16::MAX).unwrap_or(closed)
        };
        let quarry = battle
            .army(!self.side)
            .map(|(enemy, it)| (away(it.at) + distaste(unit.troop, it), enemy));
        let quarry = quarry.min();
        let watch = quarry.map_or(unit.at, |(_, enemy)| battle[enemy].at);
        let places = field.scenario.objectives.iter().enumerate();
        let place = places
            .filter(|&(index, _)| (battle.holder(index) == Some(self.side)) == self.content)
            .map(|(_, objective)| (away(objective.at), objective.at))
            .min();
        let pull = match unit.troop {
            _ if self.note(id).shaken && self.urgency < 2.0 => doctrine.shaken_advance,
            troop if troop.is_artillery() => doctrine.gun_advance,
            troop if troop.is_cavalry() => doctrine.horse_advance,
            _ => doctrine.foot_advance,
        };
        let range = match unit.troop {
            Troop::HorseArtillery => {
                doctrine.gun_range.min(field.rules.fire.horse_artillery.range.0.into())
            }
            troop if troop.is_artillery() => doctrine.gun_range,
            _ if self.array.reserve == Some(id) => doctrine.reserve,
            _ => 0.0,
        };
        let (at, enemy, near_enough, pull) = match (place, quarry) {
            (Some((_, at)), _) if self.content => {
                let wants_garrison = battle.unit_at(at, self.side).is_none_or(|there| there == id);
                let is_garrison = wants_garrison && unit.troop.is_infantry();
                (at, None, if is_garrison { 0.0 } else { AT_HAND }, doctrine.foot_advance)
            }
            _ if self.content => (unit.at, None, f32::from(u8::MAX), doctrine.foot_advance),
            (Some((steps, at)), _)
                if range == 0.0
                    && pull > 0.0
                    && quarry
                        .is_none_or(|(enemy, _)| steps <= enemy + LURE * self.urgency as u16) =>
            {
                (at, None, 0.0, pull * self.urgency)
            }
            _ => (watch, quarry.map(|(_, enemy)| enemy), range, pull * self.urgency),
        };
        Goal { ways: steps_to(at), enemy, near_enough, pull, watch }
    }
}

/// The steps that a unit would go out of its way to have a different enemy.
fn distaste(own: Troop, other: &Unit) -> u16 {
    match other.formation {
        _ if other.is_routing() => 6,
        Formation::Square if own.is_cavalry() => 4,
        Formation::Square => 0,
        _ if other.troop.is_cavalry() && !own.is_cavalry() => 2,
        _ if other.troop == Troop::Infantry => 1,
        _ => 0,
    }
}
