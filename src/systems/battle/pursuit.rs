//! Phase 2: interception, free hits, and the flight of routers with their pursuers.

use super::{Battle, Control, Event, Fall, Field, Posture, Referee, Roll, Step, UnitId};
use crate::base::engine::EventSink;
use crate::base::grid::{Facing, Square};
use crate::model::rules::FreeHits;

/// A router's next step.
enum Flight {
    To(Facing, Square),
    OffTheTable,
    Cornered,
}

impl Battle {
    fn pursuer_of(&self, router: UnitId) -> Option<UnitId> {
        self.in_contact_with(router).filter(|&enemy| self[enemy].control == Control::Pursuing)
    }

    /// The routers that move in this bound and have not yet done so.
    fn routers_due(&self, field: &Field) -> impl Iterator<Item = UnitId> {
        let due = self.on_table().filter(|&(id, unit)| {
            // One that routs alone never waits for its own bound, or it would pin the winner.
            let in_the_way = || self.in_contact_with(id).is_some() && self.pursuer_of(id).is_none();
            unit.is_routing()
                && !unit.bound.fled
                && (field.rules.pursuit.every_bound || unit.side == self.phasing || in_the_way())
        });
        due.map(|(id, _)| id)
    }

    /// The shortest way home: straight back, or else away from the nearest enemy. Friends do not
    /// turn it aside; enemies do, so long as it loses no ground.
    fn flight(&self, id: UnitId, from: Square, been: &[Square], field: &Field) -> Flight {
        let unit = &self[id];
        let steps_home = |square| field.steps_home(square, unit.side, unit.troop);
        if steps_home(from) == 0 {
            return Flight::OffTheTable;
        }
        let home = unit.side.forwards().opposite();
        let is_held = |square| {
            self.unit_at(square, !unit.side).is_some() && self.unit_at(square, unit.side).is_none()
        };
        let others = || self.army(!unit.side).filter(|(_, enemy)| enemy.at != from);
        let ways = Facing::ALL
            .into_iter()
            .filter_map(|way| Some((way, self.step_from(from, way, unit, field)?)));
        ways.filter(|&(_, to)| {
            steps_home(to) <= steps_home(from)
                && steps_home(to) < u16::MAX
                && !is_held(to)
                && !been.contains(&to)
        })
        .min_by_key(|&(way, to)| {
            let room = others()
                .map(|(_, enemy)| enemy.at.x.abs_diff(to.x) + enemy.at.y.abs_diff(to.y))
                .min();
            (steps_home(to), way.angle_to(home), std::cmp::Reverse(room))
        })
        .map_or(Flight::Cornered, |(way, to)| Flight::To(way, to))
    }

    /// The friends of a pursuer's quarry that point at it without standing in the quarry's way.
    pub fn interceptors(&self, pursuer: UnitId, field: &Field) -> impl Iterator<Item = UnitId> {
        let at = self[pursuer].at;
        let path = self.in_contact_with(pursuer).and_then(|router| {
            match self.flight(router, at, &[], field) {
                Flight::To(_, next) => Some(next),
                _ => None,
            }
        });
        let able = self.army(!self[pursuer].side).filter(move |&(id, unit)| {
            unit.points_at(at)
                && Some(unit.at) != path
                && !unit.troop.is_artillery()
                && self.is_free(id)
        });
        able.map(|(id, _)| id)
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    /// Every interception comes before any flight.
    pub(super) fn pursuit_phase(&mut self) {
        let (battle, field) = (&*self.battle, self.field);
        let mut pursuers = battle.routers_due(field).filter_map(|router| battle.pursuer_of(router));
        let caught = pursuers.find_map(|pursuer| {
            let mut interceptors = battle.interceptors(pursuer, field);
            Some((pursuer, interceptors.next()?, interceptors.next()))
        });
        drop(pursuers);
        match caught {
            Some((pursuer, _, Some(_))) => self.ask(Step::Intercept(pursuer)),
            Some((pursuer, only, None)) => self.intercept(pursuer, only),
            None => self.next_flight(),
        }
    }

    pub(super) fn intercept(&mut self, pursuer: UnitId, by: UnitId) {
        let facing = self.battle[by].facing.opposite();
        (self.battle[pursuer].control, self.battle[pursuer].facing) =
            (Control::Intercepted, facing);
        self.emit(Event::Intercepted { pursuer, by });
        self.pursuit_phase();
    }

    fn next_flight(&mut self) {
        let Some(router) = self.battle.routers_due(self.field).next() else {
            self.check_brigades();
            return self.movement_phase();
        };
        match (self.battle.pursuer_of(router), self.field.rules.pursuit.free_hits) {
            (Some(_), FreeHits::Dice) => self.roll_for(Roll::FreeHits { router }),
            (Some(_), FreeHits::One) => self.free_hits_scored(router, 1),
            (None, _) => self.free_hits_scored(router, 0),
        }
    }

    pub(super) fn free_hits_scored(&mut self, router: UnitId, hits: u8) {
        self.battle[router].bound.fled = true;
        if let Some(pursuer) = self.battle.pursuer_of(router) {
            self.emit(Event::FreeHits { pursuer, router, hits });
            self.hurt(router, hits);
        }
        if self.battle[router].is_on_table() {
            self.flee(router, self.field.allowance(self.battle[router].troop));
        }
        self.next_flight();
    }

    /// Moves a router so many squares, and farther if that leaves it among friends.
    pub(super) fn flee(&mut self, id: UnitId, squares: u8) {
        let (start, side) = (self.battle[id].at, self.battle[id].side);

        let mut pursuer = self.battle.pursuer_of(id);
        let mut been = vec![start];
        let mut here = start;
        let fall = loop {
            let (way, to) = match self.battle.flight(id, here, &been, self.field) {
                Flight::To(way, to) => (way, to),
                Flight::OffTheTable => break Some(Fall::FledTheField),
                Flight::Cornered => break Some(Fall::Surrendered),
            };
            self.pass_through(id, to);
            let (friend, is_free) = (self.battle.unit_at(to, side), self.battle.is_empty(to));
            if is_free {
                self.enter(id, Posture { at: to, facing: way, ..self.battle[id].posture() });
            }
            pursuer = pursuer.filter(|&pursuer| self.follow(pursuer, way, friend));
            here = to;
            if is_free && been.len() >= squares.into() {
                break None;
            }
            been.push(to);
        };
        if self.battle[id].at != start {
            self.emit(Event::Fled { unit: id, from: start, to: self.battle[id].at, pursuer });
        }
        if let Some(how) = fall {
            self.lose(id, how);
        }
    }

    /// Takes a pursuer one step after its quarry, and says whether it is still on its heels.
    fn follow(&mut self, id: UnitId, way: Facing, fresh: Option<UnitId>) -> bool {
        let unit = self.battle[id];
        let open = self.battle.step_from(unit.at, way, &unit, self.field);
        let Some(to) = open.filter(|&to| self.battle.unit_at(to, unit.side).is_none()) else {
            self.end_pursuit(id);
            return false;
        };
        let pursuer = &mut self.battle[id];
        (pursuer.facing, pursuer.was_moving, pursuer.bound.cannot_fire) = (way, true, true);
        let Some(target) = fresh else {
            self.enter(id, Posture { at: to, facing: way, ..unit.posture() });
            return true;
        };
        self.battle[id].control = Control::InHand;
        self.battle[target].bound.cannot_fire = true;
        self.emit(Event::RanInto { pursuer: id, target });
        self.make_contact(id, target, true);
        false
    }

    pub(super) fn end_pursuit(&mut self, id: UnitId) {
        self.battle[id].control = Control::InHand;
        self.emit(Event::PursuitEnded { unit: id });
    }
}
