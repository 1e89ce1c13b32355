//! What does not change in a battle: the ground, the record cards and the rules.

use std::collections::VecDeque;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Posture, Shelter, Troop, UnitId};
use crate::base::colour::Colour;
use crate::base::derived::Derived;
use crate::base::engine::{BySide, Side};
use crate::base::grid::{Facing, Grid, Square};
use crate::model::rules::{BattleRules, CommandSystem, Rules};

/// On both sides together.
pub const MOST_UNITS: usize = 64;
/// On both sides together, counting each commander's own troops as one.
pub const MOST_BRIGADES: usize = 24;

/// One kind of troops for each [`Troop::mobility`].
const MOBILITIES: [Troop; 3] = [Troop::LightInfantry, Troop::Infantry, Troop::Cavalry];

/// A checked battle: every unit has a square of its own that it may stand in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BattleScenario")]
pub struct Scenario {
    pub title: String,
    pub summary: String,
    pub briefing: String,
    /// The first side's baseline is the bottom edge, and the second's the top.
    pub ground: Grid<Ground>,
    /// Whether woods and steep hills are open to all troops, and not only to light infantry.
    pub open_woods: bool,
    pub sides: BySide<ArmyList>,
    /// Side A. Without one, a die decides.
    pub attacker: Option<Side>,
    pub turn_limit: u16,
    pub objectives: Vec<Objective>,
    pub brigades: Vec<BrigadeList>,
    pub units: Vec<RecordCard>,
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleGround")]
pub enum Ground {
    Open,
    Road,
    Cover,
    Buildings,
    Woods,
    Hill,
    SteepHill,
    River,
    Crossing,
    Impassable,
    /// Of a fortress. It is held and stormed as buildings are.
    Wall,
    /// The rubble of one, which gives cover.
    Breach,
}

/// One army as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ArmyList {
    pub name: String,
    pub colour: Colour,
    pub command: CommandSystem,
    /// Added to the units that it can have SHAKEN or lost before it gives in.
    pub resolve: i8,
    /// Whether it may rearrange its units before the battle.
    pub deploys: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct BrigadeId(pub u8);

/// A brigade, or the commander with whatever troops are in none. Each side has one of those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BrigadeList {
    pub name: String,
    /// If he has a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub general: Option<String>,
    pub side: Side,
    pub is_headquarters: bool,
}

impl BrigadeList {
    /// `3rd Division (Picton)`, unless its name says whose it is.
    pub fn title(&self) -> String {
        match self.general.as_ref().filter(|general| !self.name.contains(*general)) {
            Some(general) => format!("{} ({general})", self.name),
            None => self.name.clone(),
        }
    }
}

/// A unit as it comes to the battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RecordCard {
    pub name: String,
    pub side: Side,
    pub brigade: BrigadeId,
    pub troop: Troop,
    pub hit_points: u8,
    pub lancers: bool,
    pub screen: bool,
    pub start: Posture,
    /// The turn in which a reinforcement comes on, as near to `start` as it can; otherwise 0.
    pub arrives: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Objective {
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    pub at: Square,
    /// Who holds it at the start.
    pub held_by: Option<Side>,
}

/// Advice for a new player, shown from a certain turn on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub turn: u16,
    #[schemars(length(min = 1, max = 80))]
    pub title: String,
    #[schemars(length(min = 1, max = 1000))]
    pub text: String,
    /// The commands that carry it out, in the order in which they are pointed to.
    #[serde(default)]
    pub commands: Vec<String>,
    /// Moves that the computer makes in that turn, if it can, to set the lesson up.
    #[serde(default)]
    pub enemy: Vec<String>,
}

/// A scenario under the rules in force, with the ways home worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Field {
    pub scenario: Arc<Scenario>,
    pub rules: BattleRules,
    /// Steps to each side's baseline, for light infantry, other infantry, and everyone else.
    ways_home: Arc<BySide<[Grid<u16>; 3]>>,
    /// For the same three, the facings by which each square can be left, a bit for each.
    #[serde(skip)]
    exits: Derived<Arc<Grid<[u8; 3]>>>,
}

impl Ground {
    pub const ALL: [Self; 12] = {
        use Ground::*;
        [
            Open, Road, Cover, Buildings, Woods, Hill, SteepHill, River, Crossing, Impassable,
            Wall, Breach,
        ]
    };

    pub fn shelter(self) -> Shelter {
        match self {
            Self::Cover | Self::Woods | Self::Breach => Shelter::Cover,
            Self::Buildings | Self::Wall => Shelter::Buildings,
            _ => Shelter::Open,
        }
    }

    #[inline]
    pub fn is_open_to(self, troop: Troop, open_woods: bool) -> bool {
        match self {
            Self::Buildings | Self::Wall => troop.is_infantry(),
            Self::Woods | Self::SteepHill => open_woods || troop == Troop::LightInfantry,
            ground => !ground.is_impassable(),
        }
    }

    pub fn is_impassable(self) -> bool {
        matches!(self, Self::River | Self::Impassable)
    }

    pub fn is_hill(self) -> bool {
        matches!(self, Self::Hill | Self::SteepHill)
    }

    pub fn blocks_sight(self) -> bool {
        self.is_hill() || matches!(self, Self::Woods | Self::Buildings | Self::Wall)
    }

    /// Whether there is no room on it to form square.
    pub fn is_built(self) -> bool {
        self.shelter() == Shelter::Buildings
    }
}

impl Scenario {
    /// Off the table counts as impassable.
    #[inline]
    pub fn ground_at(&self, square: Square) -> Ground {
        self.ground.get(square).copied().unwrap_or(Ground::Impassable)
    }

    #[inline]
    pub fn is_open_to(&self, square: Square, troop: Troop) -> bool {
        self.ground_at(square).is_open_to(troop, self.open_woods)
    }

    /// The next square that way, if the ground lets these troops step into it.
    #[inline]
    pub fn step(&self, from: Square, facing: Facing, troop: Troop) -> Option<Square> {
        let impassable =
            |side: Option<Square>| side.is_none_or(|side| self.ground_at(side).is_impassable());
        let leaks =
            || facing.is_diagonal() && from.beside_corner(facing).into_iter().all(impassable);
        from.step(facing).filter(|&to| self.is_open_to(to, troop) && !leaks())
    }

    /// How many rows a square is from a side's baseline, which is row 0.
    pub fn depth(&self, square: Square, side: Side) -> u8 {
        match side {
            Side::First => self.ground.last_square().y.saturating_sub(square.y),
            Side::Second => square.y,
        }
    }

    /// The steps that some troops need to reach each square from the nearest of `origins`.
    pub fn distances(&self, origins: impl IntoIterator<Item = Square>, troop: Troop) -> Grid<u16> {
        let mut steps = Grid::new(self.ground.width(), self.ground.height(), |_| u16::MAX);
        let mut frontier: VecDeque<_> = origins.into_iter().map(|origin| (origin, 0)).collect();
        frontier.iter().for_each(|&(origin, _)| steps.set(origin, 0));
        while let Some((square, distance)) = frontier.pop_front() {
            for facing in Facing::ALL {
                let is_new = |next| steps.get(next) == Some(&u16::MAX);
                if square.step(facing).is_some_and(is_new)
                    && let Some(next) = self.step(square, facing, troop)
                {
                    steps.set(next, distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        steps
    }

    pub fn baseline(&self, side: Side, troop: Troop) -> impl Iterator<Item = Square> {
        self.ground
            .squares()
            .filter(move |&square| self.depth(square, side) == 0 && self.is_open_to(square, troop))
    }
}

impl Side {
    /// The way that a side faces across the table.
    pub fn forwards(self) -> Facing {
        if self == Self::First { Facing::North } else { Facing::South }
    }
}

impl Field {
    pub fn new(scenario: Arc<Scenario>, rules: &Rules) -> Self {
        let ways_home = BySide::new(|side| {
            MOBILITIES.map(|troop| scenario.distances(scenario.baseline(side, troop), troop))
        });
        Self {
            scenario,
            rules: rules.battle,
            ways_home: Arc::new(ways_home),
            exits: Derived::default(),
        }
    }

    /// As [`Scenario::step`], but looked up.
    #[inline]
    pub fn step(&self, from: Square, facing: Facing, troop: Troop) -> Option<Square> {
        let exits = self.exits.get(|| {
            let open = |at, troop| {
                Facing::ALL
                    .into_iter()
                    .filter(move |&way| self.scenario.step(at, way, troop).is_some())
            };
            let exits = |at| {
                MOBILITIES.map(|troop| open(at, troop).fold(0, |all, way| all | 1 << way as u8))
            };
            Arc::new(Grid::new(self.scenario.ground.width(), self.scenario.ground.height(), exits))
        });
        from.step(facing).filter(|_| {
            exits.get(from).is_some_and(|it| it[troop.mobility()] >> facing as u8 & 1 == 1)
        })
    }

    pub fn card(&self, unit: UnitId) -> &RecordCard {
        &self.scenario.units[usize::from(unit.0)]
    }

    pub fn brigade(&self, brigade: BrigadeId) -> &BrigadeList {
        &self.scenario.brigades[usize::from(brigade.0)]
    }

    pub fn brigades(&self, side: Side) -> impl Iterator<Item = BrigadeId> {
        (0..self.scenario.brigades.len() as u8)
            .map(BrigadeId)
            .filter(move |&id| self.brigade(id).side == side)
    }

    pub fn headquarters(&self, side: Side) -> BrigadeId {
        self.brigades(side).find(|&id| self.brigade(id).is_headquarters).unwrap_or(BrigadeId(0))
    }

    pub fn command(&self, side: Side) -> CommandSystem {
        self.scenario.sides[side].command
    }

    /// The steps by the shortest way from a square to a side's baseline.
    pub fn steps_home(&self, square: Square, side: Side, troop: Troop) -> u16 {
        self.ways_home[side][troop.mobility()].get(square).copied().unwrap_or(u16::MAX)
    }
}
