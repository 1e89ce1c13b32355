//! Finding the unit in a square, which the rules ask more often than anything else.

use super::{Battle, Control, Posture, Presence, UnitId};
use crate::base::engine::{BySide, Side};
use crate::base::grid::Square;

/// The usual table fits exactly. On a larger one some squares share a slot.
const SLOTS: usize = 16 * 8;
const NOBODY: u8 = u8::MAX;

/// An index to the units, and no part of the position. Any change to a unit puts it out of date,
/// and until the next survey the units are searched instead, so it can never be wrong.
#[derive(Clone, Debug)]
pub(super) struct Whereabouts {
    pub is_current: bool,
    slots: BySide<[u8; SLOTS]>,
}

impl Default for Whereabouts {
    fn default() -> Self {
        Self { is_current: false, slots: BySide::new(|_| [NOBODY; SLOTS]) }
    }
}

impl PartialEq for Whereabouts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Whereabouts {}

fn slot(square: Square) -> usize {
    (usize::from(square.y) * 16 + usize::from(square.x)) % SLOTS
}

impl Battle {
    /// Brings the index up to date, before many questions are asked.
    pub(super) fn survey(&mut self) {
        if !self.whereabouts.is_current {
            self.whereabouts = Whereabouts { is_current: true, ..Whereabouts::default() };
            for (id, unit) in self.units.iter().enumerate().rev().filter(|(_, it)| it.is_on_table())
            {
                self.whereabouts.slots[unit.side][slot(unit.at)] = id as u8;
            }
        }
    }

    /// The table with nobody on it but one unit, which is in hand and stands so.
    pub fn with_only(&self, id: UnitId, posture: Posture) -> Self {
        let mut alone = self.clone();
        self.ids()
            .filter(|&other| other != id)
            .for_each(|other| alone[other].presence = Presence::Lost);
        alone[id].take(posture);
        alone[id].control = Control::InHand;
        alone.survey();
        alone
    }

    /// A side's unit in a square. Neither side ever has two there.
    #[inline]
    pub fn unit_at(&self, square: Square, side: Side) -> Option<UnitId> {
        match (self.whereabouts.is_current, self.whereabouts.slots[side][slot(square)]) {
            (true, NOBODY) => None,
            (true, id) if self[UnitId(id)].at == square => Some(UnitId(id)),
            _ => self.search(square, side),
        }
    }

    fn search(&self, square: Square, side: Side) -> Option<UnitId> {
        self.army(side).find(|(_, unit)| unit.at == square).map(|(id, _)| id)
    }

    #[inline]
    pub fn is_empty(&self, square: Square) -> bool {
        Side::BOTH.into_iter().all(|side| self.unit_at(square, side).is_none())
    }
}
