//! What a side may order at each step, and why it may not order anything else.

use super::{
    Aim, Battle, BrigadeId, Cause, Control, Directive, Event, Field, Manoeuvre, Posture, Referee,
    Step, UnitId, Verdict,
};
use crate::base::engine::EventSink;
use crate::base::grid::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Finishes deploying, commanding, moving or naming targets.
    Proceed,
    Concede,
    Place {
        unit: UnitId,
        to: Posture,
    },
    MoveGeneral {
        brigade: BrigadeId,
        to: Square,
    },
    Write {
        brigade: BrigadeId,
        directive: Directive,
    },
    /// The interceptor that a pursuer turns to face.
    Face(UnitId),
    Move {
        unit: UnitId,
        to: Posture,
    },
    Rally {
        unit: UnitId,
        to: Posture,
    },
    /// Try to form square, or to evade.
    React,
    Stand,
    PressOn,
    Halt,
    /// With nothing, hold fire.
    Aim {
        unit: UnitId,
        aim: Option<Aim>,
    },
    Duel {
        unit: UnitId,
        target: Option<UnitId>,
    },
    /// Fight the melee in which this unit is the attacker.
    Melee(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotNow,
    HasActed,
    InContact,
    OutOfControl(Control),
    TooFewPips { needed: u8, left: u8 },
    NoCard(BrigadeId),
    AgainstOrders(Directive),
    ClosedGround(Square),
    Occupied(Square),
    CannotCharge,
    OutOfReach(Square),
}

impl Battle {
    pub(super) fn list_orders(&self, field: &Field, out: &mut Vec<Order>) {
        match self.step {
            Step::Deploy(side) | Step::Fire(side) => {
                out.push(Order::Proceed);
                self.army(side).for_each(|(unit, _)| self.list_orders_for(unit, field, out));
            }
            Step::Move => {
                out.push(Order::Proceed);
                self.army(self.phasing).for_each(|(unit, _)| self.list_actions(unit, field, out));
                out.extend(self.may_concede().then_some(Order::Concede));
            }
            Step::Command => self.list_command_orders(field, out),
            Step::Intercept(pursuer) => {
                out.extend(self.interceptors(pursuer, field).map(Order::Face))
            }
            Step::React(_) => out.extend([Order::React, Order::Stand]),
            Step::PressOn(_) => out.extend([Order::Halt, Order::PressOn]),
            Step::ChooseMelee => {
                out.extend(self.melees().map(|units| Order::Melee(units.attacker)))
            }
            Step::Roll(_) | Step::Ended(_) => {}
        }
    }

    /// The legal orders that concern one unit.
    pub fn list_orders_for(&self, id: UnitId, field: &Field, out: &mut Vec<Order>) {
        let ours = self
            .units
            .get(usize::from(id.0))
            .is_some_and(|unit| unit.is_on_table() && unit.side == self.deciding());
        match self.step {
            Step::Deploy(_) if ours => self.list_placements(id, field, out),
            Step::Move => self.list_actions(id, field, out),
            Step::Fire(_) if ours => self.list_aims(id, field, out),
            _ => {}
        }
    }

    /// The unit that an order is for, if it is for one.
    pub fn subject_of(&self, order: Order) -> Option<UnitId> {
        match (order, self.step) {
            (
                Order::Place { unit, .. }
                | Order::Move { unit, .. }
                | Order::Rally { unit, .. }
                | Order::Aim { unit, .. }
                | Order::Duel { unit, .. }
                | Order::Melee(unit),
                _,
            )
            | (_, Step::Intercept(unit)) => Some(unit),
            (_, Step::React(charge)) => Some(charge.target),
            (_, Step::PressOn(charge)) => Some(charge.charger),
            _ => None,
        }
    }

    /// A side concedes before it has done anything in its bound.
    fn may_concede(&self) -> bool {
        self.units.iter().all(|unit| !unit.bound.acted)
    }

    /// Accepts just the orders that are listed, without listing more of them than it must.
    pub fn check(&self, order: Order, field: &Field) -> Result<(), Refusal> {
        let mut listed = Vec::new();
        match (order, self.step) {
            (Order::Proceed, Step::Deploy(_) | Step::Command | Step::Move | Step::Fire(_)) => {
                return Ok(());
            }
            (Order::Move { unit, to }, Step::Move) => {
                return self.check_move(unit, to, field).map(drop);
            }
            (
                Order::Place { unit, .. }
                | Order::Rally { unit, .. }
                | Order::Aim { unit, .. }
                | Order::Duel { unit, .. },
                _,
            ) => {
                self.list_orders_for(unit, field, &mut listed);
            }
            _ => self.list_orders(field, &mut listed),
        }
        if listed.contains(&order) { Ok(()) } else { Err(Refusal::NotNow) }
    }

    /// The way to a posture, and its cost in PIPs.
    pub(super) fn check_move(
        &self,
        id: UnitId,
        to: Posture,
        field: &Field,
    ) -> Result<(Manoeuvre, u8), Refusal> {
        self.check_ready(id)?;
        let unit = &self[id];
        if let Some(way) = self.manoeuvre_to(id, to, field) {
            return self
                .cost(id, unit.at, field)
                .and(self.cost(id, to.at, field))
                .map(|pips| (way, pips));
        }
        let cannot_charge = !unit.may_charge();
        Err(match unit.control {
            Control::InHand if !field.suits(unit.troop, to) => Refusal::ClosedGround(to.at),
            Control::InHand if self.unit_at(to.at, unit.side).is_some_and(|other| other != id) => {
                Refusal::Occupied(to.at)
            }
            Control::InHand if cannot_charge && self.unit_at(to.at, !unit.side).is_some() => {
                Refusal::CannotCharge
            }
            Control::InHand => Refusal::OutOfReach(to.at),
            control => Refusal::OutOfControl(control),
        })
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    /// Carries out an order that is known to be legal.
    pub(super) fn obey(&mut self, order: Order) {
        match (order, self.battle.step) {
            (Order::Proceed, Step::Deploy(side)) => self.deployed(side),
            (Order::Proceed, Step::Command) => self.issue_commands(),
            (Order::Proceed, Step::Fire(side)) => self.targets_named(side),
            (Order::Proceed, _) => self.end_movement(),
            (Order::Concede, _) => {
                self.end(Verdict { winner: Some(!self.battle.phasing), cause: Cause::Conceded })
            }
            (Order::Place { unit, to }, _) => self.place(unit, to),
            (Order::MoveGeneral { brigade, to }, _) => self.move_general(brigade, to),
            (Order::Write { brigade, directive }, _) => self.write(brigade, directive),
            (Order::Face(interceptor), Step::Intercept(pursuer)) => {
                self.intercept(pursuer, interceptor)
            }
            (Order::Rally { unit, to }, _) => self.try_to_rally(unit, to),
            (Order::React, Step::React(charge)) => self.try_to_react(charge),
            (Order::Stand | Order::PressOn, Step::React(charge) | Step::PressOn(charge)) => {
                self.press_on(charge)
            }
            (Order::Halt, Step::PressOn(charge)) => self.halt(charge),
            (Order::Aim { unit, aim }, _) => self.battle.slate(unit).aim = aim,
            (Order::Duel { unit, target }, _) => self.battle.slate(unit).duel = target,
            (Order::Melee(attacker), _) => self.begin_melee(attacker),
            // `apply` makes a move itself, with the way that it found in checking it.
            (Order::Move { .. }, _) => {}
            (Order::Face(_) | Order::React | Order::Stand | Order::PressOn | Order::Halt, _) => {}
        }
    }
}
