//! A unit as the fire and melee tables see it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, Control, Field, Formation, Troop, UnitId};
use crate::model::army::Quality;
use crate::model::rules::{BattleRules, ByType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fighter {
    pub kind: Kind,
    pub hp: u8,
    /// Its hit points at the start of the battle.
    pub full: u8,
    /// SHAKEN whatever its hit points, as when its brigade has broken.
    pub unnerved: bool,
    pub lancers: bool,
    /// Whether it has a screen that is out in front.
    pub screen: bool,
    pub first_volley: bool,
    pub limbered: bool,
    pub shelter: Shelter,
    pub supports: u8,
    pub intercepted: bool,
    pub routing: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Line,
    Column,
    Square,
    LightInfantry,
    LightCavalry,
    Cavalry,
    Artillery,
    HeavyArtillery,
    HorseArtillery,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Shelter {
    Open,
    Cover,
    Buildings,
}

/// One line of the working of a volley or a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BattleModifier")]
pub struct Modifier {
    pub reason: Reason,
    pub value: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleReason")]
pub enum Reason {
    CombatFactor,
    FactorWithImpact,
    Shaken,
    LostFirstPhase,
    Cover,
    Buildings,
    Lancers,
    Intercepted,
    FirstVolley,
    DenseTarget,
    HeavyArtillery,
    LightInfantry,
    DeployedArtillery,
}

/// The modifiers whose condition is true.
#[inline]
pub(super) fn applying<const N: usize>(
    rows: [(bool, Reason, i8); N],
) -> impl Iterator<Item = Modifier> {
    rows.into_iter()
        .filter_map(|(applies, reason, value)| applies.then_some(Modifier { reason, value }))
}

/// The sum of those. It does not branch, because the odds ask for it at every roll.
#[inline]
pub(super) fn total<const N: usize>(rows: &[(bool, Reason, i8); N]) -> i8 {
    rows.iter().map(|&(applies, _, value)| i8::from(applies) * value).sum()
}

impl Kind {
    /// A square faces every way, and so does a unit that holds buildings.
    fn has_no_flanks(self, shelter: Shelter) -> bool {
        self == Self::Square || shelter == Shelter::Buildings
    }

    pub fn of(troop: Troop, formation: Formation) -> Self {
        match (troop, formation) {
            (Troop::Infantry, Formation::Column) => Self::Column,
            (Troop::Infantry, Formation::Square) => Self::Square,
            (Troop::Infantry, _) => Self::Line,
            (Troop::LightInfantry, _) => Self::LightInfantry,
            (Troop::LightCavalry, _) => Self::LightCavalry,
            (Troop::Cavalry, _) => Self::Cavalry,
            (Troop::Artillery, _) => Self::Artillery,
            (Troop::HeavyArtillery, _) => Self::HeavyArtillery,
            (Troop::HorseArtillery, _) => Self::HorseArtillery,
        }
    }

    pub fn troop(self) -> Troop {
        match self {
            Self::Line | Self::Column | Self::Square => Troop::Infantry,
            Self::LightInfantry => Troop::LightInfantry,
            Self::LightCavalry => Troop::LightCavalry,
            Self::Cavalry => Troop::Cavalry,
            Self::Artillery => Troop::Artillery,
            Self::HeavyArtillery => Troop::HeavyArtillery,
            Self::HorseArtillery => Troop::HorseArtillery,
        }
    }

    /// Its entry in a row or column of the table of combat factors.
    pub fn pick<T: Default>(self, table: &ByType<T>) -> &T {
        match self {
            Self::Line => &table.line,
            Self::Column => &table.column,
            Self::Square => &table.square,
            Self::LightInfantry => &table.light_infantry,
            Self::LightCavalry => &table.light_cavalry,
            Self::Cavalry => &table.cavalry,
            Self::Artillery | Self::HeavyArtillery | Self::HorseArtillery => &table.artillery,
        }
    }
}

impl Troop {
    /// Its hit points at full strength.
    pub fn hit_points(self, quality: Quality, rules: &BattleRules) -> u8 {
        let points = rules.hit_points;
        let (usual, step) = match self {
            _ if self.is_infantry() => (points.infantry, points.quality),
            _ if self.is_cavalry() => (points.cavalry, points.quality),
            _ => (points.artillery, points.artillery_quality),
        };
        usual.saturating_add_signed((quality as i8 - 1) * step as i8).max(1)
    }
}

impl Fighter {
    /// A fresh unit in the open.
    pub fn new(kind: Kind, hp: u8) -> Self {
        Self {
            kind,
            hp,
            full: hp,
            unnerved: false,
            lancers: false,
            screen: false,
            first_volley: false,
            limbered: false,
            shelter: Shelter::Open,
            supports: 0,
            intercepted: false,
            routing: false,
        }
    }

    /// A number that no other fighter has, for looking it up quickly.
    #[inline]
    pub fn key(&self) -> u64 {
        let Self {
            kind,
            hp,
            full,
            unnerved,
            lancers,
            screen,
            first_volley,
            limbered,
            shelter,
            supports,
            intercepted,
            routing,
        } = *self;
        let flags = [unnerved, lancers, screen, first_volley, limbered, intercepted, routing];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag));
        u64::from_le_bytes([(kind as u8) << 2 | shelter as u8, hp, full, supports, flags, 0, 0, 0])
    }

    /// What it counts as: a column in buildings lines the walls.
    pub fn counts_as(&self) -> Kind {
        match (self.kind, self.shelter) {
            (Kind::Column, Shelter::Buildings) => Kind::Line,
            (kind, _) => kind,
        }
    }

    #[inline]
    pub fn is_shaken(&self, rules: &BattleRules) -> bool {
        self.unnerved
            || super::morale::has_lost(self.full - self.hp, self.full, rules.morale.shaken_at)
    }

    pub fn has_no_flanks(&self) -> bool {
        self.kind.has_no_flanks(self.shelter)
    }

    pub fn is_deployed_artillery(&self) -> bool {
        self.kind.troop().is_artillery() && !self.limbered
    }
}

impl Battle {
    /// A unit as it stands now.
    pub fn fighter(&self, id: UnitId, field: &Field) -> Fighter {
        let (unit, card) = (&self[id], field.card(id));
        Fighter {
            kind: Kind::of(unit.troop, unit.formation),
            hp: unit.hp,
            full: card.hit_points,
            unnerved: self[unit.brigade].broken,
            lancers: card.lancers,
            screen: self.screen_is_out(id, field),
            first_volley: unit.troop.is_infantry() && !unit.has_fired_volley,
            limbered: unit.formation == Formation::Limbered,
            shelter: self.shelter(id, field),
            supports: unit.bound.supports,
            intercepted: unit.control == Control::Intercepted,
            routing: unit.is_routing(),
        }
    }

    /// Whether a unit has a screen, and room to keep it out in front.
    pub fn screen_is_out(&self, id: UnitId, field: &Field) -> bool {
        self[id].screen && !self.has_no_flanks(id, field) && self.in_contact_with(id).is_none()
    }

    /// Whether a unit is in square or holds buildings.
    pub fn has_no_flanks(&self, id: UnitId, field: &Field) -> bool {
        let unit = &self[id];
        Kind::of(unit.troop, unit.formation).has_no_flanks(self.shelter(id, field))
    }

    /// A charger is in the defender's square, but not behind his wall.
    fn shelter(&self, id: UnitId, field: &Field) -> Shelter {
        let unit = &self[id];
        if unit.bound.charged { Shelter::Open } else { field.scenario.ground_at(unit.at).shelter() }
    }
}
