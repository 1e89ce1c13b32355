//! What no officer would order, whatever the sums say.

use super::Appreciation;
use crate::base::grid::{Facing, Square};
use crate::systems::battle::{Battle, Formation, Manoeuvre, Troop, Unit, UnitId};

/// An enemy within so many squares is at hand.
const AT_HAND: u8 = 2;
/// An attack column does not form line until the enemy is within so many: on its baseline, and beyond.
const DEPLOYING_DISTANCE: [u8; 2] = [2, 4];

/// What one unit may not do.
#[derive(Clone, Copy, Default)]
pub(super) struct Drill {
    /// The formations that it may not take, a bit for each.
    formations: u8,
    /// The facings that would turn its back on every enemy at hand, a bit for each.
    backs: u8,
    /// The row that it may not enter.
    row: Option<u8>,
}

impl Drill {
    #[inline]
    pub fn allows(self, Manoeuvre { to, target, .. }: Manoeuvre) -> bool {
        let turns_its_back = self.backs >> to.facing as u8 & 1 == 1
            && target.is_none()
            && to.formation != Formation::Square;
        self.formations >> to.formation as u8 & 1 == 0
            && !turns_its_back
            && self.row != Some(to.at.y)
    }
}

impl Appreciation<'_> {
    /// Cavalry and light infantry come and go as they please.
    pub(super) fn drill(&self, battle: &Battle, id: UnitId) -> Drill {
        let (unit, note, bit) = (&battle[id], self.note(id), |formation| 1 << formation as u8);
        if unit.troop.is_cavalry() || unit.troop == Troop::LightInfantry {
            return Drill::default();
        }
        let scenario = &self.staff.field.scenario;
        let is_far = || {
            let distance = DEPLOYING_DISTANCE[usize::from(scenario.depth(unit.at, self.side) > 0)];
            battle.within(distance, unit.at, !self.side).next().is_none()
        };
        let formations = match unit.formation {
            Formation::Square if self.has_horse_within(1, unit.at, battle) => {
                !bit(Formation::Square)
            }
            Formation::Square | Formation::Limbered | Formation::Deployed => 0,
            Formation::Column if !self.content && is_far() => !bit(Formation::Column),
            _ if self.has_horse_within(AT_HAND, unit.at, battle) => 0,
            _ => bit(Formation::Square),
        };
        let fronts = (self.chargers_at_hand(unit.at, battle))
            .fold(0, |all, it| all | not_away_from(unit.at, it.at));
        let is_free_to_turn = fronts == 0 || note.shaken;
        // Limbered guns may turn their backs to get away, but not drive on into the enemy's lines.
        let is_fleeing = fronts != 0 && unit.formation == Formation::Limbered;
        let row = unit.at.step(self.side.forwards()).filter(|_| is_fleeing).map(|ahead| ahead.y);
        Drill { formations, backs: if is_free_to_turn || is_fleeing { 0 } else { !fronts }, row }
    }

    /// The enemies near a square who are in hand, and of a kind to charge.
    pub(super) fn chargers_at_hand<'a>(
        &'a self,
        at: Square,
        battle: &'a Battle,
    ) -> impl Iterator<Item = &'a Unit> {
        let near = battle.within(AT_HAND, at, !self.side);
        near.filter(move |&(id, it)| self.note(id).free && it.may_charge() && it.at != at)
            .map(|it| it.1)
    }

    /// Whether enemy cavalry who are in hand stand so near a square.
    pub(super) fn has_horse_within(&self, squares: u8, at: Square, battle: &Battle) -> bool {
        let mut near = battle.within(squares, at, !self.side);
        near.any(|(id, it)| it.troop.is_cavalry() && it.at != at && self.note(id).free)
    }
}

/// The facings in which a unit does not have a square behind it, a bit for each.
fn not_away_from(own: Square, other: Square) -> u8 {
    let (across, down) =
        (i16::from(other.x) - i16::from(own.x), i16::from(other.y) - i16::from(own.y));
    Facing::ALL.into_iter().fold(0, |all, facing| {
        let (x, y) = facing.offset();
        all | u8::from(i16::from(x) * across + i16::from(y) * down >= 0) << facing as u8
    })
}
