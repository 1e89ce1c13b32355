//! Generals and couriers. They are markers: they share squares, and never fight.

use arrayvec::ArrayVec;

use super::{
    Battle, BrigadeId, CommandSystem, Directive, Event, Field, MOST_UNITS, Order, Referee, UnitId,
};
use crate::base::engine::{EventSink, Side};
use crate::base::grid::Square;

impl Battle {
    pub(super) fn list_command_orders(&self, field: &Field, out: &mut Vec<Order>) {
        out.push(Order::Proceed);
        let side = self.phasing;
        for brigade in field.brigades(side).filter(|&id| self.has_general(id, field)) {
            let state = &self[brigade];
            if !state.general_moved {
                let reach =
                    self.within_ride(state.general, field.rules.movement.general.0, side, field);
                out.extend(reach.map(|to| Order::MoveGeneral { brigade, to }));
            }
            let takes_orders = field.command(side) == CommandSystem::WrittenOrders
                && !field.brigade(brigade).is_headquarters;
            if takes_orders && state.courier.is_none() {
                let targets = field
                    .scenario
                    .ground
                    .squares()
                    .filter(|&at| !field.scenario.ground_at(at).is_impassable());
                let directives = [Directive::Hold, Directive::Retire]
                    .into_iter()
                    .chain(targets.map(Directive::Attack));
                out.extend(
                    directives
                        .filter(|&new| new != state.directive)
                        .map(|directive| Order::Write { brigade, directive }),
                );
            }
        }
    }

    /// Whether a brigade's general is on the table. The commander always is.
    pub fn has_general(&self, brigade: BrigadeId, field: &Field) -> bool {
        let list = field.brigade(brigade);
        if list.is_headquarters {
            self.army(list.side).next().is_some()
        } else {
            self.has_troops(brigade)
        }
    }

    /// The squares within `reach` in which a rider may stop.
    fn within_ride(
        &self,
        from: Square,
        reach: u8,
        side: Side,
        field: &Field,
    ) -> impl Iterator<Item = Square> {
        let span = move |middle: u8| middle.saturating_sub(reach)..=middle.saturating_add(reach);
        let squares = span(from.y).flat_map(move |y| span(from.x).map(move |x| Square { x, y }));
        squares.filter(move |&at| {
            !field.scenario.ground_at(at).is_impassable() && self.unit_at(at, !side).is_none()
        })
    }

    fn ride_towards(
        &self,
        from: Square,
        goal: Square,
        reach: u8,
        side: Side,
        field: &Field,
    ) -> Square {
        if from.distance(goal) <= reach && self.unit_at(goal, !side).is_none() {
            return goal;
        }
        let off_line = |at: Square| at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y);
        self.within_ride(from, reach, side, field)
            .min_by_key(|&at| (at.distance(goal), off_line(at)))
            .unwrap_or(from)
    }

    /// The square of the unit in the midst of a general's troops. The commander's are the whole army.
    fn midst_of(&self, brigade: BrigadeId, field: &Field) -> Option<Square> {
        let list = field.brigade(brigade);
        let whole_army = list.is_headquarters && !self.has_troops(brigade);
        let troops = self.army(list.side).filter(|(_, unit)| whole_army || unit.brigade == brigade);
        let troops: ArrayVec<_, MOST_UNITS> = troops.map(|(_, unit)| unit.at).collect();
        let spread =
            |at: &Square| troops.iter().map(|other| u16::from(other.distance(*at))).sum::<u16>();
        troops.iter().copied().min_by_key(spread)
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn station_generals(&mut self, side: Side) {
        for brigade in self.field.brigades(side) {
            let first_unit = self
                .field
                .scenario
                .units
                .iter()
                .find(|card| card.brigade == brigade)
                .map(|card| card.start.at);
            if let Some(at) = self.battle.midst_of(brigade, self.field).or(first_unit) {
                self.battle[brigade].general = at;
            }
        }
    }

    pub(super) fn move_general(&mut self, brigade: BrigadeId, to: Square) {
        (self.battle[brigade].general, self.battle[brigade].general_moved) = (to, true);
    }

    pub(super) fn generals_follow(&mut self) {
        let (side, reach) = (self.battle.phasing, self.field.rules.movement.general.0);
        for brigade in self.field.brigades(side) {
            let state = self.battle[brigade];
            if let Some(goal) =
                self.battle.midst_of(brigade, self.field).filter(|_| !state.general_moved)
            {
                self.battle[brigade].general =
                    self.battle.ride_towards(state.general, goal, reach, side, self.field);
            }
        }
    }

    pub(super) fn write(&mut self, brigade: BrigadeId, directive: Directive) {
        // The first orders were given before the battle, face to face.
        let sender = if self.battle.turn == 1 {
            brigade
        } else {
            self.field.headquarters(self.battle.phasing)
        };
        self.battle[brigade].courier = Some((self.battle[sender].general, directive));
        self.emit(Event::OrderSent { brigade, directive });
    }

    pub(super) fn couriers_ride(&mut self) {
        let (side, reach) = (self.battle.phasing, self.field.rules.movement.courier.0);
        for brigade in self.field.brigades(side) {
            let (Some((from, directive)), general) =
                (self.battle[brigade].courier, self.battle[brigade].general)
            else {
                continue;
            };
            let at = self.battle.ride_towards(from, general, reach, side, self.field);
            self.battle[brigade].courier = (at != general).then_some((at, directive));
            if at == general {
                self.battle[brigade].directive = directive;
                self.battle
                    .units
                    .iter_mut()
                    .filter(|unit| unit.brigade == brigade)
                    .for_each(|unit| unit.post = unit.at);
                self.emit(Event::OrderReceived { brigade, directive });
            }
        }
    }

    /// A unit has entered its square: enemy couriers there are taken, and generals ride clear.
    pub(super) fn overrun(&mut self, id: UnitId) {
        let (at, side) = (self.battle[id].at, !self.battle[id].side);
        for brigade in self.field.brigades(side) {
            if self.battle[brigade].courier.take_if(|(courier, _)| *courier == at).is_some() {
                self.emit(Event::CourierLost { brigade });
            }
            if self.battle[brigade].general == at {
                let refuges = self.battle.within_ride(
                    at,
                    self.field.rules.movement.general.0,
                    side,
                    self.field,
                );
                let refuge = refuges
                    .min_by_key(|&to| (to.distance(at), self.field.scenario.depth(to, side)));
                self.battle[brigade].general = refuge.unwrap_or(at);
            }
        }
    }
}
