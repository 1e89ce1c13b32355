//! The army as a whole: where its line is, and who is in reserve.

use super::Appreciation;
use crate::systems::battle::{Battle, Troop, Unit, UnitId};

/// An army with so many steady battalions can keep one back.
const SPARES_A_RESERVE: u16 = 5;

#[derive(Clone, Copy)]
pub(super) struct Array {
    /// How far its steady battalions are from their baseline, on average.
    line: f32,
    /// The rearmost of them, until the crisis.
    pub reserve: Option<UnitId>,
}

impl Array {
    pub const NONE: Self = Self { line: f32::MAX, reserve: None };

    /// For a unit so far from its baseline. The row before the line is part of it.
    pub fn rows_in_front(self, depth: u8) -> f32 {
        (f32::from(depth) - self.line - 1.0).max(0.0)
    }
}

impl Appreciation<'_> {
    pub(super) fn survey_the_array(&self, battle: &Battle) -> Array {
        let depth = |unit: &Unit| self.staff.field.scenario.depth(unit.at, self.side);
        let foot = || {
            let army = battle.army(self.side);
            army.filter(|&(id, it)| it.troop == Troop::Infantry && !self.note(id).shaken)
        };
        let Some((rearmost, _)) = foot().min_by_key(|(_, it)| (depth(it), u8::MAX - it.hp)) else {
            return Array::NONE;
        };
        let (count, rows) =
            foot().fold((0, 0), |(count, rows), (_, it)| (count + 1, rows + u16::from(depth(it))));
        let is_the_crisis = self.urgency >= 2.0 || self.notes.iter().any(|note| note.shaken);
        Array {
            line: f32::from(rows) / f32::from(count),
            reserve: (count >= SPARES_A_RESERVE && !is_the_crisis).then_some(rearmost),
        }
    }
}
