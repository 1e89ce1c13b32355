//! Thinking the plan over, once a turn. He changes it a column at a time, the largest first, and
//! keeps a change only if it does clearly better in rehearsal.

use std::cmp::Reverse;

use super::contest;
use super::effort::Effort;
use super::exercise::{Counter, Exercise, State, Task};
use super::picture::Picture;
use super::plan::{Detachment, Mission, Strategy};
use super::proposals::{Part, in_concert, parts_of, places_for, tasks_for};
use crate::opponent::mix;
use crate::systems::campaign::Campaign;

/// How much better a change must be: for one column that has a mission, for several, and for a split.
const CONSTANCY: f32 = 0.025;
const TO_CONCERT: f32 = 0.02;
const TO_SPLIT: f32 = 0.04;
/// Where no enemy marches the rules of thumb are hard to better, and there is nothing to screen or guard.
const CONSTANCY_SOLO: f32 = 0.2;
const TO_SPLIT_SOLO: f32 = 0.3;
/// The share of his thought that goes on acting in concert, and the same again on splitting.
const LARGER_CHANGES: f32 = 0.15;
/// The most that an opening gains by taking his fancy. Without it, he would begin every war alike.
const FANCY: f32 = 0.06;
/// The largest columns, of which one in each turn is looked at for a split.
const LARGEST: usize = 3;
/// He splits off no more when he has this many more columns than he began with.
const MOST_NEW_COLUMNS: usize = 3;

struct Planner<'a, 'b> {
    picture: &'b mut Picture<'a>,
    contests: u32,
    fancy: f32,
}

pub fn think_over(
    strategy: &mut Strategy,
    picture: &mut Picture,
    known: &Campaign,
    effort: Effort,
) {
    let (side, scenario) = (picture.start.board.side, &picture.start.chart.theatre.scenario);
    let is_to_be_planned = |&id: &usize| {
        let Counter { state, at, .. } = picture.start.counters[id];
        picture.is_his(id) && (state != State::Inside || picture.start.is_friendly(at, side))
    };
    let mut his: Vec<_> = (0..picture.start.counters.len()).filter(is_to_be_planned).collect();
    his.sort_by_key(|&id| Reverse(picture.start.counters[id].troops.men));
    let mut margins = Vec::new();
    for &id in &his {
        margins.push(match picture.start.counters[id].task {
            _ if !picture.start.is_opposed() => CONSTANCY_SOLO,
            Some(_) => CONSTANCY,
            None => 0.0,
        });
        let task = picture.start.review_task(id);
        // In a solo campaign, a column needs a mission only to depart from the rules of thumb.
        if picture.start.is_opposed() {
            picture.start.assign(id, task);
        }
    }
    let rehearsals = effort.to_plan(&picture.start);
    let fancy = if known.turn() == 1 && picture.start.is_opposed() { FANCY } else { 0.0 };
    let mut planner = Planner { picture, contests: 0, fancy };
    if let Some(&main_body) = his.first() {
        planner.concert(main_body, rehearsals * LARGER_CHANGES);
    }
    for (&id, margin) in his.iter().zip(margins) {
        let share = (1.0 - 2.0 * LARGER_CHANGES) * Effort::share(id, &planner.picture.start);
        planner.reconsider(id, margin, rehearsals * share);
    }
    let may_split = known.army(side).count() < scenario.army(side).count() + MOST_NEW_COLUMNS;
    let parent =
        his.iter().take(LARGEST).cycle().nth(usize::from(known.turn()) - 1).filter(|_| may_split);
    strategy.detachment =
        parent.and_then(|&id| planner.split(id, known, rehearsals * LARGER_CHANGES));
    let missions =
        his.iter().filter(|&&id| picture.start.counters[id].is_under_orders).filter_map(|&id| {
            Some((picture.column_of(id)?, picture.mission_of(picture.start.counters[id].task?)?))
        });
    (strategy.turn, strategy.missions) = (known.turn(), missions.collect());
}

impl Planner<'_, '_> {
    /// The best of some changes, if it is better than none by `margin`.
    fn try_out<'c, Change>(
        &mut self,
        changes: &'c [Change],
        margin: f32,
        rehearsals: f32,
        make: impl Fn(&Change, &mut Exercise),
    ) -> Option<&'c Change> {
        let change = |place: usize| changes.get(place.checked_sub(1)?);
        self.contests += 1;
        // Each has its own luck, or the last one's winner would be favoured for having been lucky.
        change(contest::best(
            changes.len() + 1,
            Effort::bar(margin, &self.picture.start),
            rehearsals,
            |place, run| {
                let mut exercise = self.picture.drawn(self.contests << 16 | run);
                change(place).inspect(|change| make(change, &mut exercise));
                let liking = mix(mix(self.picture.seed, self.contests.into()), place as u64) % 100;
                exercise.play(Effort::turns(&exercise)) + self.fancy * liking as f32 / 100.0
            },
        ))
    }

    fn adopt_the_best(&mut self, changes: &[Vec<(usize, Task)>], margin: f32, rehearsals: f32) {
        let make = |change: &Vec<_>, exercise: &mut Exercise| {
            change.iter().for_each(|&(id, task)| exercise.assign(id, task));
        };
        if let Some(change) = self.try_out(changes, margin, rehearsals, make) {
            make(change, &mut self.picture.start);
        }
    }

    fn concert(&mut self, id: usize, rehearsals: f32) {
        let tasks = tasks_for(id, self.picture).into_iter().chain([Mission::Join(id)]);
        let changes =
            tasks.map(|task| in_concert(id, task, self.picture)).filter(|all| all.len() > 1);
        self.adopt_the_best(&changes.collect::<Vec<_>>(), TO_CONCERT, rehearsals);
    }

    fn reconsider(&mut self, id: usize, margin: f32, rehearsals: f32) {
        let present = self.picture.start.counters[id].task;
        let others = tasks_for(id, self.picture).into_iter().filter(|&task| Some(task) != present);
        self.adopt_the_best(
            &others.map(|task| vec![(id, task)]).collect::<Vec<_>>(),
            margin,
            rehearsals,
        );
    }

    fn split(&mut self, id: usize, known: &Campaign, rehearsals: f32) -> Option<Detachment> {
        let (from, exercise) = (self.picture.column_of(id)?, &self.picture.start);
        let parts = parts_of(from, exercise.counters[id], known, exercise);
        let tasks = places_for(id, exercise);
        let changes = parts
            .iter()
            .flat_map(|part| tasks.iter().map(move |&task| (part, task)))
            .filter(|it| Some(it.1) != exercise.counters[id].task);
        let make = |&(part, task): &(&Part, Task), exercise: &mut Exercise| {
            exercise.counters[id] = part.staying;
            exercise.counters.push(part.going);
            exercise.assign(exercise.counters.len() - 1, task);
        };
        let margin = if exercise.is_opposed() { TO_SPLIT } else { TO_SPLIT_SOLO };
        let &(part, task) = self.try_out(&changes.collect::<Vec<_>>(), margin, rehearsals, make)?;
        Some(Detachment {
            from,
            members: part.members.clone(),
            mission: self.picture.mission_of(task)?,
        })
    }
}
