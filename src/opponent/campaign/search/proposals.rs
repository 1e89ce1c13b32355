//! The changes of plan that are worth trying.

use super::chart::Spot;
use super::exercise::{Counter, Exercise, State, Task};
use super::picture::Picture;
use super::plan::Mission;
use crate::model::army::{Arm, Echelon, RegimentId};
use crate::systems::campaign::{Campaign, ColumnId, Member};

/// The steps from which columns are called to act together.
const IN_CONCERT: u8 = 12;

/// Some of a column's troops, and the counters that they and the rest would be.
pub struct Part {
    pub members: Vec<Member>,
    pub going: Counter,
    pub staying: Counter,
}

fn nearest<T>(how_many: usize, all: impl Iterator<Item = (T, u16)>) -> impl Iterator<Item = T> {
    let mut all: Vec<_> = all.filter(|it| it.1 < u16::MAX).collect();
    all.sort_by_key(|it| it.1);
    all.into_iter().take(how_many).map(|it| it.0)
}

/// The nearest few towns that pass a test of their worth, their walls, and whether they are his.
fn towns(
    id: usize,
    exercise: &Exercise,
    how_many: usize,
    test: impl Fn(Spot, u8, bool) -> bool,
) -> Vec<Spot> {
    let Counter { at, side, .. } = exercise.counters[id];
    let all = exercise.chart.towns.iter().zip(&exercise.towns);
    let passing = all.filter(|(town, it)| test(town.at, town.worth, it.holder == Some(side)));
    nearest(
        how_many,
        passing.map(|(town, _)| (town.at, exercise.ways(id, town.at)[usize::from(at)].cost)),
    )
    .collect()
}

/// The towns that a counter might take or hold.
pub fn places_for(id: usize, exercise: &Exercise) -> Vec<Task> {
    let side = exercise.counters[id].side;
    let to_take = towns(id, exercise, 5, |_, worth, is_his| worth > 0 && !is_his).into_iter();
    let to_raid = towns(id, exercise, 2, |_, worth, is_his| worth == 0 && !is_his);
    let to_hold =
        towns(id, exercise, 3, |at, worth, _| worth > 0 && exercise.is_friendly(at, side));
    to_take
        .chain(to_raid)
        .map(Mission::Take)
        .chain(to_hold.into_iter().map(Mission::Hold))
        .collect()
}

pub fn tasks_for(id: usize, picture: &Picture) -> Vec<Task> {
    let exercise = &picture.start;
    let own @ Counter { at, side, .. } = exercise.counters[id];
    let by_range = |(other, it): (usize, &Counter)| (other, exercise.chart.range(at, it.at).into());
    let mut tasks = places_for(id, exercise);
    tasks.push(Mission::Hold(at));
    let besieged = |at| exercise.town_at(at).is_some_and(|town| town.is_besieged);
    tasks.extend(
        towns(id, exercise, 2, |at, _, is_his| is_his && besieged(at))
            .into_iter()
            .map(Mission::Relieve),
    );
    let quarters = towns(id, exercise, 1, |at, _, _| exercise.is_friendly(at, side));
    tasks.extend(
        quarters.into_iter().chain(exercise.depots(at, side).take(1)).map(Mission::Quarter),
    );
    let has_room = |at| {
        let room = exercise.chart.theatre.room_in(exercise.chart.site(at).area);
        exercise.town_at(at).is_some_and(|town| town.garrison.men + own.troops.men <= room)
    };
    let fortresses =
        towns(id, exercise, 2, |at, _, _| exercise.is_friendly(at, side) && has_room(at));
    tasks.extend(fortresses.into_iter().filter(|_| exercise.is_opposed()).map(Mission::Garrison));

    let friends = exercise.afield(side).filter(|&(other, _)| other != id && picture.is_his(other));
    tasks.extend(nearest(3, friends.map(by_range)).map(Mission::Join));
    let enemies = exercise.afield(!side).filter(|&(other, _)| picture.is_located(other));
    for enemy in nearest(3, enemies.map(by_range)) {
        let is_a_match = 2 * own.troops.men >= exercise.counters[enemy].troops.men;
        tasks.extend(is_a_match.then_some(Mission::Attack(enemy)));
        tasks.extend(screen(enemy, exercise).map(Mission::Screen));
        tasks.extend(road_behind(enemy, exercise).map(Mission::CutSupply));
    }
    distinct(tasks.into_iter().filter(|&task| exercise.is_open(task, id)), exercise)
}

/// Going somewhere to stay is one task, whatever the reason. The first that is given stands.
fn distinct(tasks: impl Iterator<Item = Task>, exercise: &Exercise) -> Vec<Task> {
    let plain = |task| match task {
        Mission::Screen(_) | Mission::CutSupply(_) | Mission::Quarter(_) => {
            Mission::Hold(exercise.goal_of(task))
        }
        _ => task,
    };
    let mut kept = Vec::new();
    for task in tasks {
        if kept.iter().all(|&other| plain(other) != plain(task)) {
            kept.push(task);
        }
    }
    kept
}

/// Half way from an enemy to a goal, if there is any country between.
fn half_way(enemy: usize, goal: Spot, exercise: &Exercise) -> Option<Spot> {
    let (ways, from) = (exercise.ways(enemy, goal), exercise.counters[enemy].at);
    let steps = usize::from(exercise.chart.range(from, goal));
    let mut road = std::iter::successors(Some(from), |&at| Some(ways[usize::from(at)].next));
    road.nth(steps.div_ceil(2)).filter(|&at| at != from && at != goal)
}

/// Between an enemy and the objective that he is nearest to.
fn screen(enemy: usize, exercise: &Exercise) -> Option<Spot> {
    let wanted = towns(enemy, exercise, 1, |_, worth, is_his| worth > 0 && !is_his);
    half_way(enemy, *wanted.first()?, exercise)
}

fn road_behind(enemy: usize, exercise: &Exercise) -> Option<Spot> {
    let Counter { at, side, is_irregular, .. } = exercise.counters[enemy];
    half_way(enemy, exercise.depots(at, side).next().filter(|_| !is_irregular)?, exercise)
}

/// The same task for a counter and all the regulars near it, who would each fail by themselves.
pub fn in_concert(id: usize, task: Task, picture: &Picture) -> Vec<(usize, Task)> {
    let (exercise, own) = (&picture.start, &picture.start.counters[id]);
    let near = exercise.afield(own.side).filter(|&(other, it)| {
        picture.is_his(other)
            && it.is_irregular == own.is_irregular
            && exercise.chart.range(own.at, it.at) <= IN_CONCERT
            && exercise.is_open(task, other)
    });
    near.map(|(other, _)| (other, task)).collect()
}

/// What a column could spare: a regiment of horse, one of foot, and the formation that is nearest to a third of it.
pub fn parts_of(
    column: ColumnId,
    whole: Counter,
    known: &Campaign,
    exercise: &Exercise,
) -> Vec<Part> {
    let (theatre, regiments) = (&exercise.chart.theatre, &known[column].regiments);
    let men = |&id: &RegimentId| known[id].strength.present();
    let smallest = |arm| {
        let fit =
            regiments.iter().filter(|&&id| known.unit(id, theatre).arm == arm && men(&id) > 0);
        fit.min_by_key(|id| men(id)).map(|&id| vec![Member::Regiment(id)])
    };
    let bodies =
        known.bodies(column, theatre).into_iter().filter(|body| body.echelon == Echelon::Division);
    let mut formations: Vec<_> =
        bodies.map(|body| known.members_in(column, body, theatre)).collect();
    formations.push(regiments.iter().skip(1).step_by(3).map(|&id| Member::Regiment(id)).collect());
    let off_a_third = |members: &Vec<_>| {
        known.force_with(column, members, true, theatre).men().abs_diff(whole.troops.men / 3)
    };
    let all = [
        smallest(Arm::Cavalry),
        smallest(Arm::Infantry),
        formations.into_iter().min_by_key(off_a_third),
    ];
    let parts = all
        .into_iter()
        .flatten()
        .filter(|_| whole.state == State::InTheField && !whole.has_a_train);
    let parts = parts.map(|members| {
        let [going, staying] = [true, false].map(|is_going| {
            let force = known.force_with(column, &members, is_going, theatre);
            let has = |arm| force.troops.iter().any(|it| it.unit.arm == arm);
            let is_mounted = !has(Arm::Infantry) && !has(Arm::Artillery);
            let pace = if is_mounted {
                whole.pace.max(exercise.rules.movement.cavalry.0)
            } else {
                whole.pace
            };
            let guns = if is_going { 0 } else { whole.guns };
            Counter {
                troops: exercise.chart.reckoner.troops(&force),
                recovering: 0,
                is_mounted,
                pace,
                guns,
                ..whole
            }
        });
        Part { members, going, staying }
    });
    parts
        .filter(|part| part.going.troops.men > 0 && part.staying.troops.men > part.going.troops.men)
        .collect()
}
