//! A plan for a battle that the computer will not see: a deployment, and orders for each brigade.

use super::appreciation::is_content;
use super::{Brief, Intentions, OddsCache, Staff, Stakes, Temperament};
use crate::base::dice::{Generator, Stream};
use crate::base::engine::{Engine, Input, Need, Side, Unrecorded};
use crate::base::grid::Square;
use crate::opponent::Player;
use crate::systems::battle::{Battle, BrigadeId, Field, Troop};

pub struct SealedPlan {
    /// Both armies deployed, as the script would.
    pub battle: Battle,
    pub temperament: Temperament,
    pub is_defending: bool,
    pub orders: Vec<BrigadeOrders>,
}

pub struct BrigadeOrders {
    pub brigade: BrigadeId,
    /// The middle of its deployment.
    pub post: Square,
    pub task: Task,
    /// Added to its reaction rolls.
    pub mettle: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Hold(Square),
    Attack { on: Square, from_turn: u16 },
    Outflank { by: Square, on: Square, from_turn: u16 },
    Reserve { on: Square, until_turn: u16 },
    Bombard(Square),
}

struct Planner<'a> {
    field: &'a Field,
    side: Side,
    random: Generator,
    /// Where the battle is to be decided.
    goal: Square,
}

impl SealedPlan {
    pub fn draw_up(
        field: &Field,
        side: Side,
        temperament: Temperament,
        stakes: Stakes,
        seed: u64,
    ) -> Self {
        let mut random = Generator::new(seed, Stream::Opponent);
        let battle = deployed(
            field,
            Brief { temperament, stakes, ..Brief::of(Player::Script) },
            &mut random,
        );
        let is_defending = OddsCache::with(field, |odds_cache| {
            is_content(&battle, side, Staff { field, odds_cache, stakes })
        });
        let objectives = field.scenario.objectives.iter().enumerate();
        let at_stake: Vec<_> = objectives
            .filter(|&(index, _)| (battle.holder(index) == Some(side)) == is_defending)
            .map(|(_, objective)| objective.at)
            .collect();
        // With no place to fight for, he picks a wing or the centre.
        let width = field.scenario.ground.width();
        let sector =
            front(field, if is_defending { side } else { !side }, width * random.face(3) / 4);
        let goal = random.choose(&at_stake).copied().unwrap_or(sector);
        let mut planner = Planner { field, side, random, goal };

        let mut brigades: Vec<_> =
            field.brigades(side).filter_map(|id| Some((id, middle(&battle, id)?))).collect();
        brigades.sort_by_key(|&(_, (post, _))| post.distance(goal));
        let foot = brigades.iter().filter(|(_, (_, troop))| troop.is_infantry()).count();
        let mut place = 0;
        let orders = brigades.into_iter().map(|(brigade, (post, troop))| {
            let task = match troop {
                _ if troop.is_artillery() => planner.for_guns(post, is_defending),
                _ if troop.is_cavalry() => planner.for_horse(post, is_defending, foot == 0),
                _ => {
                    place += 1;
                    planner.for_foot(post, place, foot, is_defending, &at_stake)
                }
            };
            BrigadeOrders { brigade, post, task, mettle: mettle(task, temperament) }
        });
        let mut orders: Vec<_> = orders.collect();
        orders.sort_by_key(|orders| orders.brigade);
        Self { battle, temperament, is_defending, orders }
    }
}

fn deployed(field: &Field, brief: Brief, random: &mut Generator) -> Battle {
    let mut battle = Battle::begin(field, &mut Unrecorded);
    while battle.turn() == 0 {
        let input = match battle.need(field) {
            Need::Roll(request) => Some(Input::Roll(random.reading(request))),
            _ => brief
                .decide(&battle, field, &mut Intentions::default(), random)
                .map(|made| Input::Order(made.order)),
        };
        if input.is_none_or(|input| battle.apply(field, input, &mut Unrecorded).is_err()) {
            break;
        }
    }
    battle
}

/// The square and troops of a brigade's middle unit.
fn middle(battle: &Battle, brigade: BrigadeId) -> Option<(Square, Troop)> {
    let mut units: Vec<_> =
        battle.ids().map(|id| &battle[id]).filter(|unit| unit.brigade == brigade).collect();
    if units.iter().any(|unit| !unit.troop.is_artillery()) {
        units.retain(|unit| !unit.troop.is_artillery());
    }
    units.sort_by_key(|unit| unit.at);
    units.get(units.len() / 2).map(|unit| (unit.at, unit.troop))
}

/// The square of firm ground nearest to the front of a side's deployment, in a file of the table.
fn front(field: &Field, side: Side, x: u8) -> Square {
    firm_ground(field, side, x, field.rules.movement.deployment_rows.saturating_sub(1))
}

fn firm_ground(field: &Field, side: Side, x: u8, depth: u8) -> Square {
    let scenario = &field.scenario;
    let firm = scenario.ground.squares().filter(|&at| scenario.is_open_to(at, Troop::Cavalry));
    let off = |at: &Square| {
        u16::from(at.x.abs_diff(x)) + u16::from(scenario.depth(*at, side).abs_diff(depth))
    };
    firm.min_by_key(off).unwrap_or(Square { x, y: 0 })
}

fn mettle(task: Task, temperament: Temperament) -> i8 {
    let nature = match temperament {
        Temperament::Cautious => -1,
        Temperament::Steady => 0,
        Temperament::Rash => 1,
    };
    nature + i8::from(matches!(task, Task::Attack { from_turn: 1, .. } | Task::Outflank { .. }))
}

impl Planner<'_> {
    fn for_guns(&self, post: Square, is_defending: bool) -> Task {
        if is_defending { Task::Hold(post) } else { Task::Bombard(self.goal) }
    }

    fn for_horse(&mut self, post: Square, is_defending: bool, is_alone: bool) -> Task {
        let ground = &self.field.scenario.ground;
        let wing = if post.x < ground.width() / 2 { 0 } else { ground.width() - 1 };
        let by = firm_ground(self.field, self.side, wing, ground.height() / 2);
        let on = front(self.field, !self.side, wing.midpoint(ground.width() / 2));
        match (is_alone, is_defending, self.random.face(3)) {
            (true, false, 1) => Task::Attack { on, from_turn: 1 },
            (false, true, 2..) | (false, false, 1) => self.reserve(),
            _ => Task::Outflank {
                by,
                on,
                from_turn: u16::from(self.random.face(2)) + u16::from(is_defending),
            },
        }
    }

    /// `place` counts from 1 for the brigade nearest to the goal.
    fn for_foot(
        &mut self,
        post: Square,
        place: usize,
        of: usize,
        is_defending: bool,
        at_stake: &[Square],
    ) -> Task {
        let nearest = at_stake.iter().copied().min_by_key(|at| at.distance(post));
        match (place, is_defending) {
            (3.., _) if place == of => self.reserve(),
            (1, true) if nearest.is_some() => Task::Hold(self.goal),
            (_, true) => Task::Hold(nearest.filter(|&at| at != self.goal).unwrap_or(post)),
            (1, false) => Task::Attack { on: self.goal, from_turn: 1 },
            (2, false) => Task::Attack { on: self.goal, from_turn: self.random.face(2).into() },
            (_, false) => Task::Attack {
                on: nearest.unwrap_or(front(self.field, !self.side, post.x)),
                from_turn: 2,
            },
        }
    }

    fn reserve(&mut self) -> Task {
        Task::Reserve { on: self.goal, until_turn: 2 + u16::from(self.random.face(3)) }
    }
}
