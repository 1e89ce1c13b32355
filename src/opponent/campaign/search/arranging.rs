//! The orders that take no time, and that the plan has settled: joining, splitting and waking.

use super::picture::Picture;
use super::plan::{Detachment, Mission, Strategy};
use crate::base::engine::{Engine, Input, Unrecorded};
use crate::systems::campaign::{Campaign, ColumnId, Duty, Order, Step, Theatre};

/// The next, if any is wanted.
pub fn arrangement(
    picture: &Picture,
    known: &Campaign,
    strategy: &mut Strategy,
    legal: &[Order],
) -> Option<Order> {
    let column = known.active();
    let mission = |id: ColumnId| strategy.missions.get(&id).copied();
    if let Some(detachment) = strategy.detachment.as_ref().filter(|it| it.from == column) {
        let order = match known.step() {
            Step::Splitting(chosen) => {
                let next = detachment.members.iter().find(|member| !chosen.contains(member));
                next.map_or(Order::FormColumn, |&member| Order::Send(member))
            }
            _ => Order::Split,
        };
        if legal.contains(&order) {
            return Some(order);
        }
        strategy.detachment = None;
        return arrangement(picture, known, strategy, legal);
    }
    let is_wanted = |order: &&Order| match **order {
        Order::Join(other) => {
            mission(column) == Some(Mission::Join(other))
                || mission(other) == Some(Mission::Join(column))
                || picture
                    .counter_of(column)
                    .zip(picture.counter_of(other))
                    .is_some_and(|(one, other)| picture.start.go_together(one, other))
        }
        Order::Wake(other) => match known[other].duty {
            Duty::Garrison { .. } => {
                mission(other).is_some_and(|it| it != Mission::Garrison(known[other].area))
            }
            duty => duty != Duty::Besieged && mission(other).is_some(),
        },
        _ => false,
    };
    legal.iter().find(is_wanted).copied()
}

impl Strategy {
    /// Missions go with the troops, when an order joins or splits them.
    pub(super) fn follow_the_troops(&mut self, order: Order, known: &Campaign, theatre: &Theatre) {
        let (column, mut after) = (known.active(), known.clone());
        if after.apply(theatre, Input::Order(order), &mut Unrecorded).is_err() {
            return;
        }
        if let Order::Join(other) = order {
            let (one, both) = (if after[other].exists() { other } else { column }, [column, other]);
            let is_done = |mission: &Mission| both.map(Mission::Join).contains(mission);
            let missions = both.map(|id| self.missions.remove(&id));
            self.missions
                .values_mut()
                .filter(|it| is_done(it))
                .for_each(|it| *it = Mission::Join(one));
            self.missions
                .extend(missions.into_iter().flatten().find(|it| !is_done(it)).map(|it| (one, it)));
        } else if let Some(Detachment { members, mission, .. }) =
            self.detachment.take_if(|it| it.from == column && order == Order::FormColumn)
        {
            let new = members.iter().find_map(|member| after.column_of(member.regiment()?));
            self.missions.extend(new.map(|new| (new, mission)));
        }
    }
}
