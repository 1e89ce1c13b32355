//! Units, and finding them on the table.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aim, Battle, BrigadeId, Posture, RecordCard};
use crate::base::engine::Side;
use crate::base::grid::{Facing, Square};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[schemars(rename = "BattleUnitId")]
pub struct UnitId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Troop {
    #[default]
    Infantry,
    LightInfantry,
    LightCavalry,
    Cavalry,
    Artillery,
    HeavyArtillery,
    HorseArtillery,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleFormation")]
pub enum Formation {
    /// Also the one formation of cavalry and of light infantry.
    Line,
    Column,
    Square,
    Limbered,
    Deployed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// Not yet deployed, or not yet arrived.
    Waiting,
    OnTable,
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    #[default]
    InHand,
    Routing,
    Pursuing,
    /// A pursuer that has been made to break off, and is not yet in hand again.
    Intercepted,
}

/// A unit in play. What the rules look up at every step is copied here from its record card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BattleUnit")]
pub struct Unit {
    pub side: Side,
    pub brigade: BrigadeId,
    pub troop: Troop,
    pub presence: Presence,
    pub at: Square,
    pub facing: Facing,
    pub formation: Formation,
    pub hp: u8,
    pub control: Control,
    pub screen: bool,
    pub has_fired_volley: bool,
    /// Whether it changed squares in its own side's latest bound.
    pub was_moving: bool,
    /// Where its brigade's written order found it.
    pub post: Square,
    #[serde(default, skip_serializing_if = "ThisBound::is_blank")]
    pub bound: ThisBound,
}

/// What is wiped from a unit's slate at the start of every bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ThisBound {
    pub acted: bool,
    pub fled: bool,
    pub cannot_fire: bool,
    pub fired: bool,
    /// It is the attacker in the melee in its square.
    pub charged: bool,
    /// Its charge was straight.
    pub straight: bool,
    pub aim: Option<Aim>,
    /// The unit whose screen its own screen will engage.
    pub duel: Option<UnitId>,
    /// Fire is simultaneous, so its effects wait here until all have fired.
    pub hits_pending: u8,
    pub screen_driven_off: bool,
    pub supports: u8,
}

impl ThisBound {
    fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

impl Troop {
    pub fn is_infantry(self) -> bool {
        matches!(self, Self::Infantry | Self::LightInfantry)
    }

    pub fn is_cavalry(self) -> bool {
        matches!(self, Self::Cavalry | Self::LightCavalry)
    }

    /// Guns and squares cannot make contact, nor help in a friend's melee.
    pub fn may_charge_in(self, formation: Formation) -> bool {
        !self.is_artillery() && formation != Formation::Square
    }

    pub fn is_artillery(self) -> bool {
        !self.is_infantry() && !self.is_cavalry()
    }

    /// Troops with the same number here, from 0 to 2, can enter the same ground.
    pub fn mobility(self) -> usize {
        match self {
            Self::LightInfantry => 0,
            Self::Infantry => 1,
            _ => 2,
        }
    }

    /// The formations that it can take, the usual one first.
    pub fn formations(self) -> &'static [Formation] {
        match self {
            Self::Infantry => &[Formation::Line, Formation::Column, Formation::Square],
            _ if self.is_artillery() => &[Formation::Deployed, Formation::Limbered],
            _ => &[Formation::Line],
        }
    }
}

impl Unit {
    pub(super) fn new(card: &RecordCard) -> Self {
        Self {
            side: card.side,
            brigade: card.brigade,
            troop: card.troop,
            presence: Presence::Waiting,
            at: card.start.at,
            facing: card.start.facing,
            formation: card.start.formation,
            hp: card.hit_points,
            control: Control::InHand,
            screen: card.screen,
            has_fired_volley: false,
            was_moving: false,
            post: card.start.at,
            bound: ThisBound::default(),
        }
    }

    pub fn is_on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    pub fn is_routing(&self) -> bool {
        self.control == Control::Routing
    }

    pub fn posture(&self) -> Posture {
        Posture { at: self.at, facing: self.facing, formation: self.formation }
    }

    pub fn may_charge(&self) -> bool {
        self.troop.may_charge_in(self.formation)
    }

    pub(super) fn take(&mut self, Posture { at, facing, formation }: Posture) {
        (self.at, self.facing, self.formation) = (at, facing, formation);
    }

    /// Whether the square straight ahead of it is this one.
    pub fn points_at(&self, square: Square) -> bool {
        self.at.step(self.facing) == Some(square)
    }
}

impl Index<UnitId> for Battle {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[usize::from(id.0)]
    }
}

impl IndexMut<UnitId> for Battle {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        let unit = &mut self.units[usize::from(id.0)];
        self.whereabouts.forget(id, unit);
        unit
    }
}

impl Battle {
    /// The number of every unit, whether or not it is on the table.
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u8).map(UnitId)
    }

    pub fn on_table(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        (0..).map(UnitId).zip(&self.units).filter(|(_, unit)| unit.is_on_table())
    }

    /// A unit's slate for this bound. Nothing on it moves the unit, so the index stands.
    pub(super) fn slate(&mut self, id: UnitId) -> &mut ThisBound {
        &mut self.units[usize::from(id.0)].bound
    }

    /// The enemy that shares a unit's square, in melee or in pursuit.
    #[inline]
    pub fn in_contact_with(&self, id: UnitId) -> Option<UnitId> {
        self.unit_at(self[id].at, !self[id].side)
    }

    /// Whether a unit is under command and has its square to itself.
    pub fn is_free(&self, id: UnitId) -> bool {
        self[id].is_on_table()
            && self[id].control == Control::InHand
            && self.in_contact_with(id).is_none()
    }

    /// The distance from a square to the nearest unit of a side.
    pub fn distance_to(&self, side: Side, square: Square) -> u8 {
        self.army(side).map(|(_, unit)| unit.at.distance(square)).min().unwrap_or(u8::MAX)
    }
}
