//! "Form Square!", a Napoleonic battle on a grid.
//!
//! The files follow the rulebook. [`Battle`] is the position: small, cheap to copy, and with no
//! text in it. A `Referee` borrows it for as long as it takes to apply one order or roll.

mod charge;
mod command;
mod deployment;
mod event;
mod field;
mod fighter;
mod fire;
mod generals;
mod melee;
mod morale;
mod movement;
mod orders;
mod paces;
mod pursuit;
mod results;
mod sequence;
mod step;
#[cfg(test)]
pub mod tests;
mod unit;
mod volley;
mod whereabouts;
mod withdrawal;

use arrayvec::ArrayVec;
pub use charge::{Charge, Reaction};
pub use command::{Brigade, Card, Directive};
pub use event::{Event, Fall, MeleeWorking, VolleyWorking};
pub use field::{
    ArmyList, BrigadeId, BrigadeList, Field, Ground, Lesson, MOST_BRIGADES, MOST_UNITS, Objective,
    RecordCard, Scenario,
};
pub use fighter::{Fighter, Kind, Modifier, Reason, Shelter};
pub use fire::Aim;
pub use melee::{Melee, MeleeFate, MeleeResult};
pub use morale::{Cause, Verdict};
pub use movement::{Manoeuvre, Posture};
pub use orders::{Order, Refusal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use step::{Roll, Step};
pub use unit::{Control, Formation, Presence, Troop, Unit, UnitId};
pub use volley::{CannotFire, Volley};

use crate::base::engine::{BySide, Engine, EventSink, Input, Need, Side};
pub use crate::model::rules::CommandSystem;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Battle {
    /// Counted from 1. A turn is a bound for each side; in deployment it is 0.
    turn: u16,
    /// Side A, which has the first bound of every turn.
    leads: Side,
    /// The side whose bound it is.
    phasing: Side,
    step: Step,
    units: ArrayVec<Unit, MOST_UNITS>,
    brigades: ArrayVec<Brigade, MOST_BRIGADES>,
    /// The command cards that each side has already turned up, one bit for each.
    discards: BySide<u64>,
    /// The objectives that each side holds, one bit for each.
    objectives: BySide<u32>,
    #[serde(skip)]
    whereabouts: whereabouts::Whereabouts,
}

/// Applies the rules to a battle, and records what happens.
struct Referee<'a, Sink> {
    battle: &'a mut Battle,
    field: &'a Field,
    events: &'a mut Sink,
}

impl Battle {
    pub fn begin(field: &Field, events: &mut impl EventSink<Event>) -> Self {
        let scenario = &field.scenario;
        let held_by = |side| {
            let objectives = scenario.objectives.iter().enumerate();
            objectives
                .filter(|(_, objective)| objective.held_by == Some(side))
                .map(|(index, _)| 1 << index)
                .sum()
        };
        let mut battle = Self {
            turn: 0,
            leads: Side::First,
            phasing: Side::First,
            step: Step::Roll(Roll::Initiative),
            units: scenario.units.iter().map(Unit::new).collect(),
            brigades: scenario.brigades.iter().map(|_| Brigade::new()).collect(),
            discards: BySide::default(),
            objectives: BySide::new(held_by),
            whereabouts: Default::default(),
        };
        if let Some(attacker) = scenario.attacker {
            Referee { battle: &mut battle, field, events }.lead_with(attacker);
        }
        battle
    }

    pub fn turn(&self) -> u16 {
        self.turn
    }

    pub fn phasing(&self) -> Side {
        self.phasing
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The side that holds the objective with this place in the scenario's list.
    pub fn holder(&self, objective: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.objectives[side] & (1 << objective) != 0)
    }
}

impl Engine for Battle {
    type Context = Field;
    type Order = Order;
    type Event = Event;
    type Outcome = Verdict;
    type Refusal = Refusal;

    fn need(&self, field: &Field) -> Need<Verdict> {
        match self.step {
            Step::Roll(roll) => Need::Roll(roll.request(self, field)),
            Step::Ended(verdict) => Need::Finished(verdict),
            _ => Need::Order(self.deciding()),
        }
    }

    fn legal_orders(&self, field: &Field, out: &mut Vec<Order>) {
        self.list_orders(field, out);
        self.sort_moves(out, field);
    }

    fn apply(
        &mut self,
        field: &Field,
        input: Input<Order>,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        match (input, self.step) {
            (Input::Order(Order::Move { unit, to }), Step::Move) => {
                let (way, pips) = self.check_move(unit, to, field)?;
                Referee { battle: self, field, events }.act(unit, way, pips);
            }
            (Input::Order(order), _) => {
                self.check(order, field)?;
                Referee { battle: self, field, events }.obey(order);
            }
            (Input::Roll(reading), Step::Roll(roll))
                if roll.request(self, field).readings().contains(&reading) =>
            {
                Referee { battle: self, field, events }.rolled(roll, reading);
            }
            (Input::Roll(_), _) => return Err(Refusal::NotNow),
        }
        self.survey();
        Ok(())
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    fn emit(&mut self, event: Event) {
        self.events.emit(|| event);
    }

    fn ask(&mut self, step: Step) {
        self.battle.step = step;
    }

    fn roll_for(&mut self, roll: Roll) {
        self.ask(Step::Roll(roll));
    }
}
