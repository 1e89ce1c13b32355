//! Searching what is not movement: the deployment, the written orders, and the answer to a charge.

use super::arrangement::Arrangement;
use super::plan::Intentions;
use super::race::{Effort, Race};
use super::rehearsal::{Rehearsal, step};
use super::worth::Motive;
use super::{Decision, Doctrine, Staff, answers, deployment};
use crate::base::dice::Generator;
use crate::base::engine::{Engine, Input};
use crate::systems::battle::{Battle, Directive, Order, Step};

/// The lead that another answer needs. The script's are sound, and look it.
const HABIT: f32 = 0.5;

/// An answer, and the table when it has been given.
type Answer<T> = (T, Battle);

/// One decision in the making.
#[derive(Clone, Copy)]
struct Question<'a> {
    battle: &'a Battle,
    effort: Effort,
    rehearsal: Rehearsal<'a>,
}

pub(super) fn answer(
    battle: &Battle,
    doctrine: &Doctrine,
    effort: Effort,
    staff: Staff,
    intentions: &mut Intentions,
) -> Decision {
    let (side, first) = (battle.deciding(), answers::answer(battle, doctrine, staff));
    let question = |effort: Effort| {
        let rehearsal = Rehearsal { side, bounds: effort.bounds, doctrine, staff };
        Question { battle, effort, rehearsal }
    };
    let Effort { rehearsals, each, bounds } = effort;
    let arrangements = match battle.step() {
        // The armies take some bounds to meet, and it is done only once.
        Step::Deploy(_) => {
            let effort = Effort { rehearsals, each: each * 2, bounds: bounds * 2 };
            question(effort).improve(|table, random| deployment::change(table, side, random))
        }
        // The courier takes a turn.
        Step::Command => {
            let question =
                question(Effort { rehearsals: rehearsals / 3, each, bounds: bounds + 2 });
            question.improve(|_, random| question.other_order(random).map(|it| vec![it]))
        }
        Step::React(_) | Step::PressOn(_) | Step::Intercept(_) => {
            let order = question(effort).choose(first.order);
            let second = Decision { order, reason: Some(Motive::Foresight.into()) };
            return if order == first.order { first } else { second };
        }
        _ => return first,
    };
    *intentions = Intentions::to_arrange(&arrangements, battle, staff);
    intentions.next(battle).unwrap_or(first)
}

impl Question<'_> {
    /// The best of the few orders that are allowed.
    fn choose(self, first: Order) -> Order {
        let given = |order| {
            let mut table = self.battle.clone();
            step(&mut table, Input::Order(order), self.rehearsal.staff);
            (order, table)
        };
        let mut race = Race::new(given(first), self.battle, self.effort);
        for order in self.battle.orders(self.rehearsal.staff.field) {
            self.challenge(&mut race, given(order));
        }
        race.best.0
    }

    /// The script's orders for the whole step, with whatever changes do better.
    fn improve(
        self,
        change: impl Fn(&Battle, &mut Generator) -> Option<Vec<Arrangement>>,
    ) -> Vec<Arrangement> {
        let Rehearsal { doctrine, staff, .. } = self.rehearsal;
        let mut table = self.battle.clone();
        let scripted = std::iter::from_fn(|| {
            let next = match answers::answer(&table, doctrine, staff).order {
                Order::Place { unit, to } => Arrangement::Place(unit, to),
                Order::Write { brigade, directive } => Arrangement::Write(brigade, directive),
                _ => return None,
            };
            step(&mut table, Input::Order(next.into()), staff).then_some(next)
        });
        let mut race = Race::new(self.closed(scripted.collect()), self.battle, self.effort);
        let mut seen = Vec::new();
        while race.goes_on() {
            let (mut orders, table) = self.given(race.best.0.clone());
            let Some(changes) = change(&table, &mut race.random).filter(|it| !seen.contains(it))
            else {
                continue;
            };
            orders.retain(|old| !changes.iter().any(|new| supersedes(*new, *old)));
            self.challenge(&mut race, self.closed([&orders[..], &changes].concat()));
            seen.push(changes);
        }
        race.best.0
    }

    /// Those that are illegal are left out.
    fn given(self, mut orders: Vec<Arrangement>) -> Answer<Vec<Arrangement>> {
        let mut table = self.battle.clone();
        orders.retain(|&it| step(&mut table, Input::Order(it.into()), self.rehearsal.staff));
        (orders, table)
    }

    /// With the step ended, and the enemy drawn up if he has yet to be.
    fn closed(self, orders: Vec<Arrangement>) -> Answer<Vec<Arrangement>> {
        let ((orders, mut table), staff) = (self.given(orders), self.rehearsal.staff);
        let mut order = Order::Proceed;
        while step(&mut table, Input::Order(order), staff)
            && matches!(table.step(), Step::Deploy(_))
        {
            order = answers::answer(&table, &Doctrine::STEADY, staff).order;
        }
        (orders, table)
    }

    fn challenge<T>(self, race: &mut Race<Answer<T>>, rival: Answer<T>) {
        if rival.1 != race.best.1 {
            race.challenge(rival, -HABIT, |(_, table), luck| {
                self.rehearsal.score(table, None, luck)
            });
        }
    }

    /// A brigade sent against another enemy or objective, told to hold, or left to its present order.
    fn other_order(self, random: &mut Generator) -> Option<Arrangement> {
        let (battle, side, field) = (self.battle, self.rehearsal.side, self.rehearsal.staff.field);
        let brigades = field.brigades(side).filter(|&id| answers::takes_orders(id, battle, field));
        let brigade = *random.choose(&brigades.collect::<Vec<_>>())?;
        let objectives = field.scenario.objectives.iter().map(|objective| objective.at);
        let goals = objectives.chain(battle.army(!side).map(|(_, enemy)| enemy.at));
        let others = [Directive::Hold, battle[brigade].directive].repeat(2);
        let directives: Vec<_> = goals.map(Directive::Attack).chain(others).collect();
        Some(Arrangement::Write(brigade, *random.choose(&directives)?))
    }
}

/// A brigade is written to only once.
fn supersedes(new: Arrangement, old: Arrangement) -> bool {
    matches!((new, old), (Arrangement::Write(one, _), Arrangement::Write(other, _)) if one == other)
}
