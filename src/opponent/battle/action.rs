//! What plans are made of: sets of units, and the action of one.

use super::worth::{Motive, Reason};
use crate::systems::battle::{Battle, Control, Order, Posture, UnitId};

/// Some of the units in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitSet(u64);

/// One unit's move, charge or rally.
#[derive(Clone, Copy, Debug)]
pub struct UnitAction {
    pub unit: UnitId,
    pub to: Posture,
    pub reason: Reason,
    /// What the script makes of it.
    pub gain: f32,
}

impl UnitSet {
    pub const ALL: Self = Self(u64::MAX);
    pub const NONE: Self = Self(0);

    pub fn has(self, id: UnitId) -> bool {
        self.0 & (1 << id.0) != 0
    }

    pub fn with(self, id: UnitId) -> Self {
        Self(self.0 | 1 << id.0)
    }

    pub(super) fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<T: IntoIterator<Item = UnitId>>(ids: T) -> Self {
        ids.into_iter().fold(Self::NONE, Self::with)
    }
}

impl UnitAction {
    pub fn is_rally(&self, battle: &Battle) -> bool {
        battle[self.unit].control != Control::InHand && battle[self.unit].at == self.to.at
    }

    pub fn involves_the_enemy(&self) -> bool {
        matches!(self.reason.motive, Motive::Melee | Motive::Rally)
    }

    pub fn order(&self, battle: &Battle) -> Order {
        let Self { unit, to, .. } = *self;
        if self.is_rally(battle) { Order::Rally { unit, to } } else { Order::Move { unit, to } }
    }
}
