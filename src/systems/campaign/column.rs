//! Columns and their regiments. Delays and weariness are kept by regiment, so that they follow
//! the troops when columns split and join.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Area, Campaign, Delay, Detached, GeneralId, RollCall, Service, Theatre, Travel, Turn, UnitId,
};
use crate::base::engine::Side;
use crate::model::army::{Arm, Condition, RegimentId, Strength, Unit, share_out};
use crate::model::rules::Stragglers;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct ColumnId(pub usize);

/// Troops that move on one die, or an enemy force that stands in their way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Column {
    pub name: String,
    pub side: Side,
    pub area: Area,
    /// The last few areas that it came through, the latest last: its line of retreat.
    pub trail: Vec<Area>,
    pub duty: Duty,
    /// The last turn in which it marched, and the last in which it attacked.
    pub marched: Turn,
    pub attacked: Turn,
    /// Empty once the column is no more.
    pub regiments: Vec<RegimentId>,
    pub generals: Vec<GeneralId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Duty {
    Marching,
    /// Resting until it is given other orders.
    StandingFast,
    /// Bound to attack this area in its next turn.
    Attacking(Area),
    Garrison {
        must_fight: bool,
    },
    /// An enemy from an event area, which leaves when this turn is over.
    Blocking {
        until: Turn,
    },
    /// Off the map, with the port that it left for its area.
    AtSea {
        to: Area,
        lands: Turn,
    },
    /// In the lines before a fortress, until there is something to decide.
    Besieging,
    /// A garrison that is off the map, behind its walls.
    Besieged,
    /// Irregulars who are off the map, until they gather again.
    Dispersed {
        until: Turn,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Regiment {
    pub unit: UnitId,
    pub side: Side,
    pub strength: Strength,
    /// Whether it belongs to a garrison or came from the tables, and so is no part of an army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local: bool,
    /// Whether it began its side's turn with no line of supply.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut_off: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tired: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub demoralised: bool,
    /// The last turn that it has used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: Turn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced_march: Turn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub halted_until: Turn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unsupplied_until: Turn,
    /// Each enemy that it has declined to fight, and the last turn in which it may not attack him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub declined: Vec<(ColumnId, Turn)>,
    /// Whether it has been pursued, and its wounded have yet to be counted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_pursued: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub service: Service,
    /// If it is part of another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detached: Option<Detached>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Someone who can be sent from one column to another.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Member {
    General(GeneralId),
    Regiment(RegimentId),
}

impl Member {
    pub fn regiment(self) -> Option<RegimentId> {
        if let Self::Regiment(id) = self { Some(id) } else { None }
    }
}

impl Duty {
    /// Whether it is that of a column which takes turns, as garrisons and event enemies do not.
    pub fn marches(self) -> bool {
        !matches!(self, Self::Garrison { .. } | Self::Besieged | Self::Blocking { .. })
    }

    /// Whether a column that takes turns lets them pass, until it is woken.
    pub fn is_idle(self) -> bool {
        matches!(self, Self::StandingFast | Self::Besieging)
    }
}

impl Column {
    /// It has no regiments until it is raised.
    pub(super) fn new(
        name: String,
        side: Side,
        area: Area,
        duty: Duty,
        generals: Vec<GeneralId>,
    ) -> Self {
        Self {
            name,
            side,
            area,
            trail: Vec::new(),
            duty,
            marched: 0,
            attacked: 0,
            regiments: Vec::new(),
            generals,
        }
    }

    pub fn exists(&self) -> bool {
        !self.regiments.is_empty()
    }

    pub fn marches(&self) -> bool {
        self.duty.marches()
    }

    pub fn is_at_sea(&self) -> bool {
        matches!(self.duty, Duty::AtSea { .. })
    }

    /// Whether it is off the map for a time.
    pub fn is_away(&self) -> bool {
        matches!(self.duty, Duty::AtSea { .. } | Duty::Besieged | Duty::Dispersed { .. })
    }

    /// Moves one step, remembering the way back.
    pub(super) fn enter(&mut self, area: Area) {
        // As long as the longest retreat that the rules file can ask for.
        const TRAIL: usize = 6;
        if self.trail.len() == TRAIL {
            self.trail.remove(0);
        }
        self.trail.push(self.area);
        self.area = area;
    }
}

impl Regiment {
    pub(super) fn new(unit: UnitId, side: Side, men: u32) -> Self {
        Self {
            unit,
            side,
            strength: Strength::new(men),
            local: false,
            cut_off: false,
            tired: false,
            demoralised: false,
            moved: 0,
            forced_march: 0,
            halted_until: 0,
            unsupplied_until: 0,
            declined: Vec::new(),
            is_pursued: false,
            service: Service::default(),
            detached: None,
        }
    }

    /// Loses a percentage of its men for good, and returns how many that is.
    pub(super) fn waste(&mut self, percent: u32) -> u32 {
        let wasted = (u64::from(self.strength.present()) * u64::from(percent) / 100) as u32;
        self.strength.lose(wasted);
        wasted
    }

    pub(super) fn is_unsupplied(&self, turn: Turn) -> bool {
        self.cut_off || self.unsupplied_until >= turn
    }
}

impl Index<ColumnId> for Campaign {
    type Output = Column;

    fn index(&self, id: ColumnId) -> &Column {
        &self.columns[id.0]
    }
}

impl IndexMut<ColumnId> for Campaign {
    fn index_mut(&mut self, id: ColumnId) -> &mut Column {
        Arc::make_mut(&mut self.columns[id.0])
    }
}

impl Index<RegimentId> for Campaign {
    type Output = Regiment;

    fn index(&self, id: RegimentId) -> &Regiment {
        &self.regiments[id.0]
    }
}

impl IndexMut<RegimentId> for Campaign {
    fn index_mut(&mut self, id: RegimentId) -> &mut Regiment {
        &mut self.regiments[id.0]
    }
}

impl Campaign {
    /// The columns of both sides that are on the map, in their order of play.
    pub fn columns(&self) -> impl Iterator<Item = (ColumnId, &Column)> {
        self.all_columns().filter(|(_, column)| !column.is_away())
    }

    /// With those that are away.
    pub fn all_columns(&self) -> impl Iterator<Item = (ColumnId, &Column)> {
        let all = self.columns.iter().enumerate();
        all.map(|(index, column)| (ColumnId(index), &**column))
            .filter(|(_, column)| column.exists())
    }

    /// A side's columns that march.
    pub fn army(&self, side: Side) -> impl Iterator<Item = (ColumnId, &Column)> {
        self.columns().filter(move |(_, column)| column.side == side && column.marches())
    }

    /// With those that are away, or have gone behind walls.
    pub fn whole_army(&self, side: Side) -> impl Iterator<Item = (ColumnId, &Column)> {
        self.all_columns().filter(move |&(id, column)| column.side == side && self.serves(id))
    }

    /// Whether a column is part of an army, as a town's own garrison is not.
    pub fn serves(&self, column: ColumnId) -> bool {
        self[column].marches() || self.regiments(column).any(|regiment| !regiment.local)
    }

    /// The army of the side that is moving.
    pub fn own_columns(&self) -> impl Iterator<Item = (ColumnId, &Column)> {
        self.army(self.moving)
    }

    /// Every regiment that a side has had.
    pub fn ledger(&self, side: Side) -> impl Iterator<Item = (RegimentId, &Regiment)> {
        let all = self.regiments.iter().enumerate();
        all.map(|(index, regiment)| (RegimentId(index), regiment))
            .filter(move |(_, r)| r.side == side)
    }

    /// Everything that a side has in an area.
    pub fn stack(&self, area: Area, side: Side) -> impl Iterator<Item = ColumnId> {
        let there =
            self.columns().filter(move |(_, column)| (column.area, column.side) == (area, side));
        there.map(|(id, _)| id)
    }

    /// The column of `side` in an area that would lead its defence.
    pub fn column_at(&self, area: Area, side: Side) -> Option<ColumnId> {
        self.stack(area, side).min_by_key(|&id| (self.men(id) == 0, !self[id].marches()))
    }

    pub fn column_of(&self, regiment: RegimentId) -> Option<ColumnId> {
        self.all_columns()
            .find(|(_, column)| column.regiments.contains(&regiment))
            .map(|(id, _)| id)
    }

    pub fn regiments(&self, column: ColumnId) -> impl Iterator<Item = &Regiment> {
        self[column].regiments.iter().map(|&id| &self[id])
    }

    /// A forced march tells until its side's next move, whichever side moves first.
    pub(super) fn condition(&self, id: RegimentId) -> Condition {
        let regiment @ &Regiment { tired, demoralised, forced_march, side, .. } = &self[id];
        Condition {
            tired,
            demoralised,
            forced_march: forced_march > 0 && forced_march == self.latest_turn_of(side),
            unsupplied: regiment.is_unsupplied(self.turn),
        }
    }

    /// As it was listed. Its quality may since have changed.
    pub fn unit<'a>(&self, regiment: RegimentId, theatre: &'a Theatre) -> &'a Unit {
        theatre.scenario.unit(self[regiment].unit)
    }

    pub fn name_of<'a>(&'a self, member: Member, theatre: &'a Theatre) -> Cow<'a, str> {
        match member {
            Member::General(id) => self.general(id, theatre).name.as_str().into(),
            Member::Regiment(id) => self.regiment_name(id, theatre),
        }
    }

    /// Those with some columns, the most senior first.
    pub fn generals_in(&self, columns: &[ColumnId], theatre: &Theatre) -> Vec<GeneralId> {
        let mut all: Vec<_> = columns.iter().flat_map(|&id| &self[id].generals).copied().collect();
        all.sort_by_key(|&id| (Reverse(theatre.scenario.rank(id)), id));
        all
    }

    pub fn men(&self, column: ColumnId) -> u32 {
        self.regiments(column).map(|regiment| regiment.strength.present()).sum()
    }

    /// The men that a column's boats can carry.
    pub fn capacity(&self, column: ColumnId, theatre: &Theatre) -> u32 {
        self[column].regiments.iter().map(|&id| self.unit(id, theatre).capacity).sum()
    }

    /// The arm of each regiment that has anyone in it, and of each flotilla.
    pub fn arms(&self, column: ColumnId, theatre: &Theatre) -> impl Iterator<Item = Arm> {
        self.regiments(column).filter_map(|regiment| {
            let arm = theatre.scenario.unit(regiment.unit).arm;
            (arm == Arm::Boats || regiment.strength.present() > 0).then_some(arm)
        })
    }

    pub fn travel(&self, column: ColumnId, theatre: &Theatre) -> Travel {
        let on_the_river = !theatre.map().carries(self[column].area, Travel::ByLand);
        match on_the_river || self.arms(column, theatre).any(|arm| arm == Arm::Boats) {
            true => Travel::ByWater,
            false => Travel::ByLand,
        }
    }

    /// Some columns of one side, the principal first.
    pub fn roll_call(&self, columns: &[ColumnId], theatre: &Theatre) -> RollCall {
        let is_afloat =
            |&id: &ColumnId| self[id].marches() && self.travel(id, theatre) == Travel::ByWater;
        let is_all =
            |only| columns.iter().flat_map(|&id| self.arms(id, theatre)).all(|arm| arm == only);
        let only_arm = [Arm::Cavalry, Arm::Artillery].into_iter().find(|&arm| is_all(arm));
        RollCall {
            men: columns.iter().map(|&id| self.men(id)).sum(),
            arm: if columns.first().is_some_and(is_afloat) {
                Arm::Boats
            } else {
                only_arm.unwrap_or_default()
            },
            general: theatre
                .scenario
                .senior(columns.iter().flat_map(|&id| &self[id].generals).copied()),
        }
    }

    /// What holds a column up, and the last turn that it will miss.
    pub fn halt(&self, column: ColumnId) -> Option<(Delay, Turn)> {
        let longest = self.regiments(column).max_by_key(|regiment| regiment.halted_until)?;
        let until = longest.halted_until;
        let cause = if longest.unsupplied_until == until { Delay::Supply } else { Delay::Cataract };
        (until >= self.turn).then_some((cause, until))
    }

    pub fn has_moved(&self, column: ColumnId) -> bool {
        self.regiments(column).any(|regiment| regiment.moved == self.turn)
    }

    /// Whether a column could still take this turn.
    pub fn is_free(&self, column: ColumnId) -> bool {
        !self.has_moved(column) && self.halt(column).is_none()
    }

    pub(super) fn each_regiment(
        &mut self,
        column: ColumnId,
        mut change: impl FnMut(&mut Regiment),
    ) {
        for &id in &self.columns[column.0].regiments {
            change(&mut self.regiments[id.0]);
        }
    }

    pub(super) fn use_turn(&mut self, column: ColumnId) {
        let turn = self.turn;
        self.each_regiment(column, |regiment| regiment.moved = turn);
    }

    pub(super) fn tire(&mut self, column: ColumnId) {
        self.each_regiment(column, |regiment| regiment.tired |= regiment.strength.starting() > 0);
    }

    /// Returns how many men fall out.
    pub(super) fn straggle(
        &mut self,
        column: ColumnId,
        share: Stragglers,
        theatre: &Theatre,
    ) -> u32 {
        let (men, turns) = (self.men(column), theatre.campaign_rules().wounded.stragglers_after);
        let ranks: Vec<_> = self.regiments(column).map(|it| it.strength.present()).collect();
        let mut shares = share_out(share.among(men), &ranks).into_iter();
        self.each_regiment(column, |it| it.strength.straggle(shares.next().unwrap_or(0), turns.0));
        men - self.men(column)
    }

    /// Makes a column miss the next `turns`, unless it is already held up for longer.
    pub(super) fn delay(&mut self, column: ColumnId, cause: Delay, turns: Turn) {
        let until = self.turn + turns;
        self.each_regiment(column, |regiment| {
            regiment.halted_until = regiment.halted_until.max(until);
            if cause == Delay::Supply {
                regiment.unsupplied_until = regiment.unsupplied_until.max(until);
            }
        });
    }

    /// Puts a new force on the map, with so many men in each of its units.
    pub(super) fn raise(
        &mut self,
        mut column: Column,
        units: impl IntoIterator<Item = (UnitId, u32)>,
    ) -> ColumnId {
        for (unit, men) in units {
            column.regiments.push(RegimentId(self.regiments.len()));
            let regiment = Regiment::new(unit, column.side, men);
            self.regiments.push(Regiment { local: !column.marches(), ..regiment });
        }
        self.columns.push(Arc::new(column));
        ColumnId(self.columns.len() - 1)
    }
}
