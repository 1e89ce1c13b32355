//! The map campaign: columns dice for their marches, and tables say what they meet.
//!
//! The files follow the rulebook. [`Campaign`] is the position and answers questions about it;
//! a `Referee` borrows it for as long as it takes to apply one order or roll.

mod aftermath;
mod attacks;
mod avoiding;
mod calendar;
mod careers;
mod changes;
mod column;
mod contact;
mod corrections;
mod detachments;
mod enemy;
mod event;
mod event_areas;
mod fight_record;
mod fog;
mod formations;
mod guns;
mod irregulars;
mod locations;
mod map;
mod movement;
mod numbering;
mod opposition;
mod orders;
mod prospect;
mod reorganise;
mod routes;
mod scenario;
mod sea;
mod siege;
mod sight;
mod step;
mod supply;
#[cfg(test)]
pub mod tests;
mod turn;
mod umpire;
mod victory;
mod written;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use avoiding::Escape;
pub use calendar::{Season, Weather};
use careers::Careers;
pub use careers::{CareerEvent, GeneralsFate, Hazard, Service};
pub use column::{Column, ColumnId, Duty, Member, Regiment};
pub use contact::{Clash, Contact, Threat};
pub use corrections::PastFight;
pub use detachments::Detached;
pub use event::{Delay, Event};
pub use fight_record::{Casualties, FightRecord, RollCall};
use fog::Intelligence;
pub use formations::Body;
pub use guns::Call;
pub use locations::Holding;
use locations::Holdings;
pub use map::{
    Area, Backdrop, Distances, Frame, Gazetteer, Ground, Label, LabelStyle, Leg, Line, LineStyle,
    Map, Network, Node, Place, PlaceKind, Ranges, Road, RoadKind, Stage, Steps, Travel, spread,
};
pub use movement::Stride;
pub use orders::{Order, Refusal};
pub use prospect::{Prospect, Support};
pub use routes::{Route, Routes, Stop};
pub use scenario::{Formation, Party, Scenario, Story, Theatre, UnitId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use siege::Fortress;
pub use siege::{Beaten, Defences, Progress, Reply, Resolve, SiegeEvent, Turning};
pub use step::{Roll, Step};
pub use supply::SupplyLines;
pub use umpire::{ColumnState, LONGEST_HALT, Objection, Ruling};
pub use victory::{Cause, Ending};
pub use written::{
    Change, Consequence, Cue, Effect, EventFile, Happening, MOST_EVENTS, Owner, Whom, WrittenEvent,
};

use crate::base::engine::{BySide, Engine, EventSink, Input, Need, Role, Side};
pub use crate::model::army::GeneralId;
use crate::model::army::{Engagement, Outcome};

/// Turns are counted from 1, so 0 is "never".
pub type Turn = u16;

/// A campaign in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Campaign {
    turn: Turn,
    /// Every column that there has been. One that is no more keeps its place and its name.
    /// Copies of a position share those that they have not changed.
    columns: Vec<Arc<Column>>,
    /// The ledger of both sides, which only grows.
    regiments: Vec<Regiment>,
    /// The generals of both sides who have been killed or taken.
    fallen: Vec<GeneralId>,
    /// The locations that are known. The others have not been approached.
    locations: Holdings,
    /// What each side knows, in an opposed campaign.
    intelligence: BySide<Intelligence>,
    /// The side whose columns are taking their turn.
    moving: Side,
    /// The towns and enemies found in this turn, which nobody can occupy or attack until the next.
    just_found: Vec<Area>,
    /// The enemies that the moving side has already attacked or fought in this turn.
    #[serde(default)]
    just_fought: Vec<ColumnId>,
    /// The column whose turn it is.
    active: ColumnId,
    step: Step,
    /// Rolls that the active column must still make this turn, in order.
    pending: Vec<Roll>,
    /// Whether the active column has just ended a march, and may still fall on an enemy column.
    arrived: bool,
    /// The columns that have marched to the guns in the fight that is due.
    supports: Vec<ColumnId>,
    /// Who held each objective before the second side's last move, once that has begun.
    #[serde(default)]
    before_the_last_move: Option<BTreeMap<Area, Holding>>,
    #[serde(default)]
    fortresses: BTreeMap<Area, Fortress>,
    /// The written events that have come up, and those of them that are still to be told.
    #[serde(default)]
    happened: BTreeSet<usize>,
    #[serde(default)]
    happenings: Vec<Happening>,
    /// Since when each side has had enough objectives, where they must be held.
    #[serde(default)]
    holding_since: BySide<Option<Turn>>,
    /// Whether no column has yet been called in this move.
    #[serde(default)]
    opening: bool,
    /// Whether turns are to pass until some column can move.
    #[serde(default)]
    skipping: bool,
    #[serde(default)]
    careers: Careers,
    /// In a side's own view of the position: what it can see of the cavalry that it would avoid.
    #[serde(skip)]
    seen_to_be_outridden: Option<bool>,
}

/// Why the campaign can go no further by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A fight is due: settle its [`Campaign::engagement`] and hand back the outcome.
    Fight(Clash),
    Ended(Ending),
}

/// Applies the rules to a campaign, and records what happens.
struct Referee<'a, Sink> {
    campaign: &'a mut Campaign,
    theatre: &'a Theatre,
    events: &'a mut Sink,
}

impl Campaign {
    pub fn begin(theatre: &Theatre, events: &mut impl EventSink<Event>) -> Self {
        let mut campaign = Self {
            turn: 0,
            columns: Vec::new(),
            regiments: Vec::new(),
            fallen: Vec::new(),
            locations: Holdings::default(),
            intelligence: BySide::default(),
            moving: Side::First,
            just_found: Vec::new(),
            just_fought: Vec::new(),
            active: ColumnId(0),
            step: Step::AllHalted,
            pending: Vec::new(),
            arrived: false,
            supports: Vec::new(),
            before_the_last_move: None,
            fortresses: BTreeMap::new(),
            happened: BTreeSet::new(),
            happenings: Vec::new(),
            holding_since: BySide::default(),
            opening: false,
            skipping: false,
            careers: Careers::default(),
            seen_to_be_outridden: None,
        };
        Referee { campaign: &mut campaign, theatre, events }.begin();
        campaign
    }

    pub fn turn(&self) -> Turn {
        self.turn
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    pub fn active(&self) -> ColumnId {
        self.active
    }

    pub fn moving(&self) -> Side {
        self.moving
    }

    /// The column that the order or roll due is for. Out of its own turn, that is one which is
    /// attacked, hears the guns, counts its wounded, or has a part in a siege or an event.
    pub fn in_question(&self) -> ColumnId {
        match &self.step {
            Step::Attacked(clash)
            | Step::Roll(Roll::Evade(clash))
            | Step::Beaten(Beaten { clash, .. }) => clash.columns.defender,
            &Step::Roll(Roll::Batteries(at)) => self.chief_besieger(at).unwrap_or(self.active),
            &Step::Roll(Roll::Defence { at, .. } | Roll::Summons(at)) => {
                self.garrison(at).next().unwrap_or(self.active)
            }
            &Step::Roll(Roll::Gathering(column)) | &Step::Dilemma { column: Some(column), .. } => {
                column
            }
            Step::Guns(call) | Step::Roll(Roll::Guns(call)) => call.column,
            Step::Roll(Roll::Wounded(losses)) => {
                losses.iter().find_map(|loss| self.column_of(loss.regiment)).unwrap_or(self.active)
            }
            _ => self.active,
        }
    }

    /// The side that the order or roll due is for.
    pub fn deciding(&self) -> Side {
        match self.step {
            Step::AllHalted | Step::Ended(_) | Step::Roll(Roll::Chance { .. }) => self.moving,
            Step::Dilemma { side, .. } => side,
            _ => self[self.in_question()].side,
        }
    }

    /// The fight that is due, if one is.
    pub fn engagement(&self, theatre: &Theatre) -> Option<Engagement> {
        match self.step {
            Step::Fight(clash) => {
                let mut engagement = self.engagement_for(clash, &[], theatre);
                for role in Role::BOTH {
                    let generals = self.generals_in(&self.engaged(clash, role, theatre), theatre);
                    engagement.forces[role].subordinates = generals
                        .iter()
                        .skip(1)
                        .map(|&id| self.general_today(id, theatre))
                        .collect();
                }
                Some(engagement)
            }
            _ => None,
        }
    }

    /// Takes back the outcome of the fight that is due, whole and once.
    pub fn settle(
        &mut self,
        theatre: &Theatre,
        outcome: &Outcome,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let Step::Fight(clash) = self.step else { return Err(Refusal::NotNow) };
        Referee { campaign: self, theatre, events }.settle(clash, outcome);
        Ok(())
    }
}

impl Engine for Campaign {
    type Context = Theatre;
    type Order = Order;
    type Event = Event;
    type Outcome = Pause;
    type Refusal = Refusal;

    fn need(&self, theatre: &Theatre) -> Need<Pause> {
        match &self.step {
            Step::Roll(roll) => Need::Roll(roll.request(self, theatre)),
            Step::Fight(clash) => Need::Finished(Pause::Fight(*clash)),
            Step::Ended(ending) => Need::Finished(Pause::Ended(*ending)),
            _ => Need::Order(self.deciding()),
        }
    }

    fn legal_orders(&self, theatre: &Theatre, out: &mut Vec<Order>) {
        self.list_orders(theatre, out);
    }

    fn apply(
        &mut self,
        theatre: &Theatre,
        input: Input<Order>,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        match (input, self.step.clone()) {
            (Input::Order(order), _) if self.orders(theatre).contains(&order) => {
                Referee { campaign: self, theatre, events }.obey(order);
            }
            (Input::Order(order), _) => return Err(self.why_not(order, theatre)),
            (Input::Roll(reading), Step::Roll(roll))
                if roll.request(self, theatre).readings().contains(&reading) =>
            {
                let mut referee = Referee { campaign: self, theatre, events };
                referee.rolled(roll, reading);
                referee.skip_on();
            }
            (Input::Roll(_), _) => return Err(Refusal::NotNow),
        }
        Ok(())
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    fn emit(&mut self, event: Event) {
        self.events.emit(|| event);
    }

    fn ask(&mut self, step: Step) {
        // Nobody has stirred since the order to march was asked for.
        if !matches!(step, Step::Roll(Roll::Movement { .. }) | Step::Route { .. }) {
            self.observe();
        }
        self.campaign.step = step;
    }

    /// The column whose turn it is.
    fn active(&self) -> ColumnId {
        self.campaign.active
    }
}
