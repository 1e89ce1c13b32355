//! The six steps of a turn. Each phase hands on to the next when it has nothing left to ask.

use super::unit::ThisBound;
use super::{Event, Referee, Step};
use crate::base::engine::{EventSink, Side};

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn begin_bound(&mut self, side: Side) {
        let battle = &mut *self.battle;
        battle.turn += u16::from(side == battle.leads);
        battle.phasing = side;
        for unit in &mut battle.units {
            unit.bound = ThisBound::default();
            unit.was_moving &= unit.side != side;
        }
        self.emit(Event::BoundBegan { turn: self.battle.turn, side });
        self.bring_on_reinforcements();
        self.command_phase();
    }

    /// Phase 3 goes on while any unit can act.
    pub(super) fn movement_phase(&mut self) {
        self.battle.survey();
        match self.battle.ids().any(|unit| self.battle.can_act(unit, self.field)) {
            true => self.ask(Step::Move),
            false => self.end_movement(),
        }
    }

    pub(super) fn end_movement(&mut self) {
        self.tableau();
        self.fire_phase();
    }

    pub(super) fn end_bound(&mut self) {
        self.check_brigades();
        self.take_objectives();
        match self.battle.verdict(self.field) {
            Some(verdict) => self.end(verdict),
            None => {
                self.tableau();
                self.begin_bound(!self.battle.phasing);
            }
        }
    }

    pub(super) fn tableau(&mut self) {
        let battle = &*self.battle;
        self.events.emit(|| Event::Tableau(Box::new(battle.clone())));
    }
}
