//! Falling back from a melee.

use super::{Battle, Event, Fall, Field, Posture, Referee, Unit, UnitId};
use crate::base::engine::EventSink;
use crate::base::grid::{Facing, Square};

impl Battle {
    /// Directly away, then 45 degrees off, then 90; of each pair, the one nearer home first.
    pub(super) fn ways_back(unit: &Unit, away: Facing) -> [Facing; 5] {
        let home = unit.side.forwards().opposite();
        let first =
            if away.turned(1).angle_to(home) < away.turned(-1).angle_to(home) { 1 } else { -1 };
        [0, first, -first, 2 * first, -2 * first].map(|eighths| away.turned(eighths))
    }

    /// The first free square in a straight line, with only friends in between.
    fn first_free_square(&self, unit: &Unit, way: Facing, field: &Field) -> Option<Square> {
        let line =
            std::iter::successors(Some(unit.at), |&from| self.step_from(from, way, unit, field))
                .skip(1);
        line.take_while(|&square| self.unit_at(square, !unit.side).is_none())
            .find(|&square| self.is_empty(square))
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn withdraw(&mut self, id: UnitId, away: Facing) {
        let (battle, field, unit) = (&*self.battle, self.field, self.battle[id]);
        let ways = Battle::ways_back(&unit, away)
            .map(|way| Some((way, battle.first_free_square(&unit, way, field)?)));
        let clear = ways.iter().flatten().find(|(_, to)| to.distance(unit.at) == 1);
        if let Some(&(way, to)) = clear {
            let reach = if unit.troop.is_cavalry() { field.allowance(unit.troop) } else { 1 };
            let onward = std::iter::successors(Some(to), |&from| {
                battle.step_from(from, way, &unit, field).filter(|&to| battle.is_empty(to))
            });
            return self.give_way(id, onward.take(reach.into()).last().unwrap_or(to));
        }
        let Some(&(way, to)) = ways.iter().flatten().next() else {
            return self.lose(id, Fall::Surrendered);
        };
        let crossed = std::iter::successors(unit.at.step(way), |square| square.step(way));
        for square in crossed.take_while(|&square| square != to) {
            self.pass_through(id, square);
        }
        self.give_way(id, to);
        self.hurt(id, field.rules.pursuit.passing_through);
    }

    /// Moves a unit back, keeping its face to the enemy.
    pub(super) fn give_way(&mut self, id: UnitId, to: Square) {
        let from = self.battle[id].posture();
        self.enter(id, Posture { at: to, facing: to.facing_towards(from.at), ..from });
        self.emit(Event::Withdrew { unit: id, from: from.at, to });
    }

    /// A unit is forced through the friend in a square.
    pub(super) fn pass_through(&mut self, id: UnitId, square: Square) {
        if let Some(friend) = self.battle.unit_at(square, self.battle[id].side) {
            let loss = self.field.rules.pursuit.passing_through;
            self.emit(Event::PassedThrough { unit: id, friend, loss });
            self.hurt(friend, loss);
        }
    }
}
