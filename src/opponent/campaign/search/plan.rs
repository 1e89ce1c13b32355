//! What he means each column to do. It is saved with the game, and he keeps to it until he finds better.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::systems::campaign::{Area, ColumnId, Member, Turn};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Strategy {
    /// When he last thought it over.
    pub(super) turn: Turn,
    pub(super) missions: BTreeMap<ColumnId, Mission>,
    pub(super) detachment: Option<Detachment>,
    /// What he takes the enemy's army to have been, before it lost anyone.
    pub(super) enemy_strength: u32,
}

/// Part of a column, which is to be split off when the column's turn comes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Detachment {
    pub from: ColumnId,
    pub members: Vec<Member>,
    pub mission: Mission,
}

/// An exercise has its own numbers for places and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mission<Place = Area, Column = ColumnId> {
    /// By a siege, if need be.
    Take(Place),
    Relieve(Place),
    Attack(Column),
    Join(Column),
    /// Behind its walls.
    Garrison(Place),
    /// These are all to go somewhere and stay a while, and differ only in why.
    Hold(Place),
    Screen(Place),
    CutSupply(Place),
    Quarter(Place),
}

impl Strategy {
    pub fn turn(&self) -> Turn {
        self.turn
    }

    pub fn missions(&self) -> impl Iterator<Item = (ColumnId, Mission)> {
        self.missions.iter().map(|(&column, &mission)| (column, mission))
    }

    /// The column that is to send off a part of itself, and what for.
    pub fn detachment(&self) -> Option<(ColumnId, Mission)> {
        self.detachment.as_ref().map(|it| (it.from, it.mission))
    }
}

impl<Place: Copy, Column: Copy> Mission<Place, Column> {
    pub(super) fn map<P, C>(
        self,
        place: impl FnOnce(Place) -> Option<P>,
        column: impl FnOnce(Column) -> Option<C>,
    ) -> Option<Mission<P, C>> {
        match self {
            Self::Take(at) => place(at).map(Mission::Take),
            Self::Relieve(at) => place(at).map(Mission::Relieve),
            Self::Attack(other) => column(other).map(Mission::Attack),
            Self::Join(other) => column(other).map(Mission::Join),
            Self::Garrison(at) => place(at).map(Mission::Garrison),
            Self::Hold(at) => place(at).map(Mission::Hold),
            Self::Screen(at) => place(at).map(Mission::Screen),
            Self::CutSupply(at) => place(at).map(Mission::CutSupply),
            Self::Quarter(at) => place(at).map(Mission::Quarter),
        }
    }

    /// Where it leads, given where the columns are.
    pub(super) fn goal(self, whereabouts: impl FnOnce(Column) -> Place) -> Place {
        match self {
            Self::Attack(other) | Self::Join(other) => whereabouts(other),
            Self::Take(at)
            | Self::Relieve(at)
            | Self::Garrison(at)
            | Self::Hold(at)
            | Self::Screen(at)
            | Self::CutSupply(at)
            | Self::Quarter(at) => at,
        }
    }
}
