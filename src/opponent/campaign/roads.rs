//! How long the way to a goal is, with all that lies along it.

use std::collections::HashMap;

use super::appraisal::Appraisal;
use crate::base::dice::D6;
use crate::base::grid::Square;
use crate::model::rules::EventResult;
use crate::systems::campaign::{ColumnId, Duty, Holding, PlaceKind, Travel};

/// Costs are in tenths of a turn. A column covers three or four areas a turn.
pub const TURN: u32 = 10;
const STEP: u32 = 3;
/// The turns that he would spend to escape certain defeat, and to stay in supply.
const FEAR_OF_DEFEAT: f64 = 4.0;
const FEAR_OF_HUNGER: u32 = 1;

pub type Costs = HashMap<Square, u32>;

pub struct Roads<'a> {
    appraisal: &'a Appraisal<'a>,
    /// What it costs to get past each enemy in sight.
    obstacles: Costs,
    to_goal: Costs,
}

impl<'a> Roads<'a> {
    pub fn new(appraisal: &'a Appraisal<'a>) -> Self {
        let enemies =
            appraisal.campaign.columns().filter(|(_, enemy)| enemy.side != appraisal.side);
        let mut obstacles = Costs::new();
        for (id, enemy) in enemies {
            *obstacles.entry(enemy.area).or_default() += cost_of_passing(id, appraisal);
        }
        Self { appraisal, obstacles, to_goal: Costs::new() }
    }

    pub fn lead_to(&mut self, goal: Square) {
        self.to_goal = self.costs_from(goal);
    }

    pub fn lead_anywhere(&self) -> bool {
        !self.to_goal.is_empty()
    }

    pub fn river_is_clear(&self) -> bool {
        self.obstacles
            .keys()
            .all(|&area| !self.appraisal.theatre.map().carries(area, Travel::ByWater))
    }

    pub fn costs_from(&self, origin: Square) -> Costs {
        let &Appraisal { campaign, theatre, column, travel, side, .. } = self.appraisal;
        let (map, can_fight) = (theatre.map(), campaign.men(column) > 0);
        map.distances(&[origin], travel, theatre.campaign_rules().movement.corners, |area| {
            let delay =
                match (map.places.get(&area).map(|place| place.kind), campaign.holding(area)) {
                    (Some(PlaceKind::Location), None) => 2 * TURN,
                    (Some(PlaceKind::Location), Some(Holding::Held(holder)))
                        if holder == side || self.obstacles.contains_key(&area) =>
                    {
                        TURN / 2
                    }
                    (Some(PlaceKind::Location), _) => TURN,
                    (Some(PlaceKind::Cataract), _) if travel == Travel::ByWater => 2 * TURN,
                    (Some(PlaceKind::Event), _) => self.cost_of_event(area) * STEP / TURN,
                    _ => 0,
                };
            let obstacle = self.obstacles.get(&area);
            (can_fight || obstacle.is_none()).then(|| STEP + delay + obstacle.unwrap_or(&0))
        })
    }

    /// The next area on the quickest way to the goal.
    pub fn ahead_of(&self, from: Square) -> Option<Square> {
        let steps = self.appraisal.theatre.steps(from, self.appraisal.travel).into_iter();
        steps
            .filter(|&area| self.cost_to_goal(area) < self.cost_to_goal(from))
            .min_by_key(|&area| self.cost_to_goal(area))
    }

    /// The rest of the way from an area, and the risks of ending a move in it.
    pub fn cost_of_halting(&self, area: Square) -> u32 {
        let danger = (self.appraisal.danger(area) * FEAR_OF_DEFEAT * f64::from(TURN)) as u32;
        let hunger = if self.appraisal.is_fed_in(area) { 0 } else { FEAR_OF_HUNGER * TURN };
        self.cost_to_goal(area) + self.cost_of_event(area) + danger + hunger
    }

    fn cost_to_goal(&self, area: Square) -> u32 {
        self.to_goal.get(&area).copied().unwrap_or(u32::MAX / 2)
    }

    /// The average cost of ending a move in an event area.
    fn cost_of_event(&self, area: Square) -> u32 {
        let theatre = self.appraisal.theatre;
        let cost = |result| match result {
            EventResult::Empty => 0,
            EventResult::Supply(turns) => u32::from(turns.0) * TURN,
            EventResult::EnemyNear | EventResult::Ambush => 3 * TURN / 2,
        };
        let table = theatre.event_table(area).filter(|_| theatre.map().is(area, PlaceKind::Event));
        table.map_or(0, |table| {
            (1..=D6).map(|face| cost(table.on(face))).sum::<u32>() / u32::from(D6)
        })
    }
}

/// The turns that it would take to beat an enemy, or to wait for him to leave.
fn cost_of_passing(enemy: ColumnId, appraisal: &Appraisal) -> u32 {
    let &Appraisal { campaign, theatre, .. } = appraisal;
    let chance = appraisal.weigh(campaign.prospect_of_attack(enemy, theatre)).wins;
    let by_fighting = (2.0 * f64::from(TURN) / chance.max(0.05)) as u32;
    match campaign[enemy].duty {
        Duty::Blocking { until } => {
            by_fighting.min(u32::from((until + 1).saturating_sub(campaign.turn())) * TURN)
        }
        _ => by_fighting,
    }
}
