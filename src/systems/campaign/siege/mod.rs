//! Fortresses and sieges.
//!
//! The besiegers stand in the fortress's own area, and its garrison is off the map behind its
//! walls. So their friends march through, and a relieving army attacks them like any other enemy.

mod garrison;
mod lines;
mod progress;
mod storm;
mod summons;
mod train;

pub use garrison::Beaten;
pub use progress::{Progress, Turning};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use storm::Ranks;
pub use summons::{Reply, Resolve};

use super::{Area, Campaign, ColumnId, Duty, GeneralId, Theatre, Turn};
use crate::base::engine::Side;

/// What a fortress has been through. One that is whole, stocked and at peace has no entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fortress {
    hits: u32,
    /// The turns' food that is gone, and beyond that, the turns of hunger.
    eaten: Turn,
    defiance: u8,
    siege: Option<Siege>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Siege {
    pub besieger: Side,
    pub began: Turn,
    /// When the besieger last had a say.
    asked: Turn,
    /// Whether he has been refused or repulsed since, and so has it to think about again.
    rebuffed: bool,
    /// Why he is asked in this turn, if he is.
    pub turning: Option<Turning>,
    /// How far off the nearest relief was, when that was last reckoned.
    relief: Option<u32>,
}

/// A fortress as both sides can see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Defences {
    /// The points of wall that it has when whole, and those that stand.
    pub walls: u8,
    pub standing: u8,
    /// The turns that its food would last. Ships can keep it from running out.
    pub food: Option<Turn>,
    pub defiance: u8,
}

/// Something that happened at a siege. Both sides know of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SiegeEvent {
    Begun {
        column: ColumnId,
        guns: u32,
        governor: Option<GeneralId>,
        defences: Defences,
    },
    Pressed(Progress),
    Summoned {
        resolve: Resolve,
        reply: Reply,
        governor: Option<GeneralId>,
    },
    StarvedOut,
    /// To a town of its own side's, if there was any.
    MarchedOut {
        column: ColumnId,
        to: Option<Area>,
    },
    Captured {
        men: u32,
        governor: Option<GeneralId>,
    },
    Raised {
        turns: Turn,
        by_order: bool,
    },
}

impl Defences {
    pub fn is_breached(self) -> bool {
        2 * self.standing <= self.walls
    }

    pub fn is_hungry(self) -> bool {
        self.food == Some(0)
    }
}

impl Theatre {
    /// The points of wall that an area has when they are whole.
    pub fn walls(&self, area: Area) -> u8 {
        self.map().places.get(&area).map_or(0, |place| place.fortress)
    }

    /// The largest garrison that it can hold.
    pub fn room_in(&self, fortress: Area) -> u32 {
        u32::from(self.walls(fortress)) * self.campaign_rules().siege.walls.room
    }

    pub fn provisions(&self, fortress: Area) -> Turn {
        let written = self.map().places.get(&fortress).and_then(|place| place.provisions);
        written.unwrap_or(self.campaign_rules().siege.food.usual.0)
    }
}

impl Campaign {
    pub fn siege(&self, area: Area) -> Option<&Siege> {
        self.fortresses.get(&area)?.siege.as_ref()
    }

    pub fn sieges(&self) -> impl Iterator<Item = (Area, &Siege)> {
        self.fortresses.iter().filter_map(|(&at, it)| Some((at, it.siege.as_ref()?)))
    }

    pub fn is_besieged_by(&self, area: Area, side: Side) -> bool {
        self.siege(area).is_some_and(|siege| siege.besieger == side)
    }

    /// Whether a location is open to a side: one of its own that is not besieged, or one that it besieges.
    pub fn may_enter(&self, location: Area, side: Side) -> bool {
        self.siege(location)
            .map_or_else(|| self.is_held_by(location, side), |it| it.besieger == side)
    }

    pub fn defences(&self, at: Area, theatre: &Theatre) -> Option<Defences> {
        let walls = Some(theatre.walls(at)).filter(|&walls| walls > 0)?;
        let Fortress { hits, eaten, defiance, .. } = self.fortress(at);
        let down = hits / theatre.campaign_rules().siege.walls.hits;
        let has_ships = |side| self.is_held_by(at, side) && theatre.scenario.sides[side].ships > 0;
        let is_fed_by_sea = theatre.is_a_port(at) && Side::BOTH.into_iter().any(has_ships);
        Some(Defences {
            walls,
            standing: u32::from(walls).saturating_sub(down) as u8,
            food: (!is_fed_by_sea).then(|| theatre.provisions(at).saturating_sub(eaten)),
            defiance,
        })
    }

    /// The columns that are behind a fortress's walls.
    pub fn garrison(&self, fortress: Area) -> impl Iterator<Item = ColumnId> {
        let inside = self.all_columns().filter(move |(_, column)| {
            column.area == fortress && matches!(column.duty, Duty::Garrison { .. } | Duty::Besieged)
        });
        inside.map(|(id, _)| id)
    }

    pub fn men_inside(&self, fortress: Area) -> u32 {
        self.garrison(fortress).map(|id| self.men(id)).sum()
    }

    pub fn governor(&self, fortress: Area, theatre: &Theatre) -> Option<GeneralId> {
        theatre.scenario.senior(self.garrison(fortress).flat_map(|id| &self[id].generals).copied())
    }

    /// The columns in the lines before a fortress.
    pub fn besiegers(&self, fortress: Area) -> impl Iterator<Item = ColumnId> {
        self.siege(fortress).into_iter().flat_map(move |siege| self.stack(fortress, siege.besieger))
    }

    /// The strongest of those.
    pub fn chief_besieger(&self, fortress: Area) -> Option<ColumnId> {
        self.besiegers(fortress).max_by_key(|&id| self.men(id))
    }

    /// Those that its walls have taken, which both sides can see.
    pub fn hits_on(&self, fortress: Area) -> u32 {
        self.fortress(fortress).hits
    }

    fn fortress(&self, at: Area) -> Fortress {
        self.fortresses.get(&at).copied().unwrap_or_default()
    }

    fn fortress_mut(&mut self, at: Area) -> &mut Fortress {
        self.fortresses.entry(at).or_default()
    }

    /// For the umpire.
    pub(super) fn set_defences(&mut self, at: Area, standing: u8, food: Turn, theatre: &Theatre) {
        let down = u32::from(theatre.walls(at).saturating_sub(standing));
        let fortress = self.fortress_mut(at);
        fortress.hits = down * theatre.campaign_rules().siege.walls.hits;
        fortress.eaten = theatre.provisions(at).saturating_sub(food);
    }
}
