//! What he does not know is drawn afresh for each rehearsal: where the enemy has gone, what sort of
//! man he is, and the garrisons that are out of sight.

use super::{Picture, plain_troops};
use crate::base::dice::D6;
use crate::model::rules::LocationResult;
use crate::opponent::campaign::search::chart::Spot;
use crate::opponent::campaign::search::exercise::{Counter, Exercise, Luck, Roll, State};
use crate::opponent::campaign::search::fortunes::Troops;
use crate::opponent::mix;
use crate::systems::campaign::Turn;

/// The areas that a column is taken to cover in a turn, at most, and the turns for which he follows it.
const A_MARCH: usize = 5;
const FOLLOWED_FOR: Turn = 4;

impl<'a> Picture<'a> {
    /// One way that things may stand, with the luck to come. It is the same for the same `run`.
    pub fn drawn(&self, run: u32) -> Exercise<'a> {
        let mut exercise = self.start.clone();
        exercise.luck = Luck::new(mix(self.seed, run.into()));
        exercise.enemy_is_headlong = exercise.luck.draw(0, Roll::Guess, 2) == 0;
        for &town in &self.unscouted {
            guess_the_garrison(town, &mut exercise);
        }
        for &(id, age) in &self.unseen {
            self.guess_where(id, age, &mut exercise);
        }
        exercise
    }

    /// It has gone some way towards whatever it would want, but not so as to be seen.
    fn guess_where(&self, id: usize, age: Option<Turn>, exercise: &mut Exercise) {
        let (chart, side) = (exercise.chart, exercise.counters[id].side);
        let is_hidden = |at: Spot| !self.in_sight[usize::from(at)];
        if age.is_none() {
            let own = chart
                .towns
                .iter()
                .filter(|it| exercise.is_friendly(it.at, side) && is_hidden(it.at));
            let lots = own.flat_map(|it| {
                std::iter::repeat_n(
                    it.at,
                    1 + usize::from(it.depot) + 2 * usize::from(it.worth.min(1)),
                )
            });
            let lots: Vec<_> = lots.collect();
            let Some(&at) = lots.get(exercise.luck.draw(id + 1, Roll::Guess, lots.len())) else {
                return;
            };
            exercise.counters[id] =
                Counter { state: State::InTheField, at, behind: at, ..exercise.counters[id] };
        }
        let turns = age.unwrap_or(exercise.turn - 1).clamp(u16::from(age.is_some()), FOLLOWED_FOR);
        let (mut at, task) = (exercise.counters[id].at, exercise.review_task(id));
        let ways = exercise.ways(id, exercise.goal_of(task));
        let mut path = vec![at];
        for _ in 0..exercise.luck.draw(id, Roll::Distance, A_MARCH * usize::from(turns) + 1) {
            at = ways[usize::from(at)].next;
            if !exercise.may_enter(at, side)
                || (!is_hidden(at) && path.iter().any(|&it| is_hidden(it)))
            {
                break;
            }
            path.push(at);
        }
        let nearest = || {
            let ranges = chart.ranges(exercise.counters[id].at);
            let cover = (0..chart.sites.len() as Spot)
                .filter(|&at| is_hidden(at) && exercise.may_enter(at, side));
            cover.min_by_key(|&at| ranges[usize::from(at)])
        };
        match path.into_iter().rfind(|&at| is_hidden(at)).or_else(nearest) {
            Some(at) => (exercise.counters[id].at, exercise.counters[id].behind) = (at, at),
            None => exercise.counters[id].state = State::Gone,
        }
    }
}

/// By the town's table if nobody has been there. The enemy's fortresses are manned, and half his objectives.
fn guess_the_garrison(number: usize, exercise: &mut Exercise) {
    use LocationResult::*;
    let (chart, rules, enemy) = (exercise.chart, exercise.rules, !exercise.board.side);
    let (town, holding) = (&chart.towns[number], &mut exercise.towns[number]);
    let (site, die) = (chart.site(town.at), exercise.luck.die(number, Roll::Garrison));
    let locals = site.locals[enemy].filter(|_| holding.is_unknown);
    let result = town.garrisons.as_ref().filter(|_| locals.is_some()).map(|table| table.on(die));
    let [small, large] =
        [rules.enemy.small, rules.enemy.large].map(|it| it.of(site.reference_strength));
    let men = match (result, town.walls) {
        (Some(Small | SmallMustFight), _) => small,
        (Some(Large | LargeMustFight), _) => large,
        _ if holding.is_unknown => 0,
        (_, 0) => small * u32::from(town.worth > 0 && 2 * die > D6),
        (_, walls) => u32::from(walls) * rules.siege.walls.manned_by * u32::from(die + 3) / 5,
    };
    holding.garrison = Troops { men, ..locals.unwrap_or(plain_troops(enemy, chart)) };
    holding.must_fight = matches!(result, Some(SmallMustFight | LargeMustFight));
    holding.holder = holding.holder.or((men > 0).then_some(enemy));
}
