//! Finding the units in a square or near it, which the rules ask more often than anything else.

use super::{Battle, Unit, UnitId};
use crate::base::engine::{BySide, Side};
use crate::base::grid::{Square, Swathes};

/// An index to the units, a bit for each, and no part of the position. A unit that is changed
/// leaves it until the next survey, and is looked at instead, so it can never be wrong.
#[derive(Clone, Debug)]
pub(super) struct Whereabouts {
    squares: Swathes,
    on_table: BySide<u64>,
    changed: u64,
}

impl Default for Whereabouts {
    fn default() -> Self {
        Self { squares: Swathes::default(), on_table: BySide::default(), changed: u64::MAX }
    }
}

impl PartialEq for Whereabouts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Whereabouts {}

impl Whereabouts {
    #[inline]
    pub fn forget(&mut self, id: UnitId, unit: &Unit) {
        self.squares.remove(id.0, unit.at);
        self.on_table[unit.side] &= !(1 << id.0);
        self.changed |= 1 << id.0;
    }
}

impl UnitId {
    /// Those whose bits are set, the lowest first.
    #[inline]
    pub fn each(mut bits: u64) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then_some(Self(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

impl Battle {
    /// Brings the index up to date, before many questions are asked.
    #[inline]
    pub(super) fn survey(&mut self) {
        for id in UnitId::each(std::mem::take(&mut self.whereabouts.changed)) {
            if let Some(unit) = self.units.get(usize::from(id.0)).filter(|it| it.is_on_table()) {
                self.whereabouts.squares.insert(id.0, unit.at, 0);
                self.whereabouts.on_table[unit.side] |= 1 << id.0;
            }
        }
    }

    /// A side's units on the table, of those that the index suggests.
    #[inline]
    fn among(&self, likely: u64, side: Side) -> impl Iterator<Item = (UnitId, &Unit)> {
        let Whereabouts { on_table, changed, .. } = &self.whereabouts;
        let known = likely & on_table[side];
        let known = if *changed == 0 { known } else { known | self.changed_of(side) };
        UnitId::each(known).map(|id| (id, &self[id]))
    }

    fn changed_of(&self, side: Side) -> u64 {
        let is_there = |id: &UnitId| {
            self.units.get(usize::from(id.0)).is_some_and(|it| it.side == side && it.is_on_table())
        };
        UnitId::each(self.whereabouts.changed).filter(is_there).fold(0, |all, id| all | 1 << id.0)
    }

    #[inline]
    pub fn army(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.among(u64::MAX, side)
    }

    /// A side's units within so many squares of one.
    #[inline]
    pub fn within(
        &self,
        reach: u8,
        square: Square,
        side: Side,
    ) -> impl Iterator<Item = (UnitId, &Unit)> {
        let likely = self.among(self.whereabouts.squares.near(square, reach), side);
        likely.filter(move |(_, unit)| unit.at.distance(square) <= reach)
    }

    /// A side's unit in a square. Neither side ever has two there.
    #[inline]
    pub fn unit_at(&self, square: Square, side: Side) -> Option<UnitId> {
        let mut likely = self.among(self.whereabouts.squares.at(square), side);
        likely.find(|(_, unit)| unit.at == square).map(|(id, _)| id)
    }

    #[inline]
    pub fn is_empty(&self, square: Square) -> bool {
        Side::BOTH.into_iter().all(|side| self.unit_at(square, side).is_none())
    }
}
