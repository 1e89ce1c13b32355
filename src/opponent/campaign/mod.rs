//! The computer as a commander on the map.
//!
//! He is given the position only as his side knows it. For the column in question he makes an
//! `appraisal` of the enemy, picks one of its `aims`, and takes the quickest of the `roads` there.

mod aims;
mod appraisal;
mod roads;
#[cfg(test)]
mod tests;

use appraisal::{Appraisal, Prospects};
use roads::{Roads, TURN};

use super::Temperament;
use crate::base::grid::Square;
use crate::bridge::odds;
use crate::model::army::Terrain;
use crate::systems::campaign::{Campaign, ColumnId, Duty, Order, Step, Theatre, Travel};

/// The areas of open road that make a forced march worth while.
const CLEAR_ROAD: usize = 6;
/// The squares within which a friend is worth waiting for.
const HELP_IS_NEAR: u8 = 6;

/// One of the `legal` orders, unless there is none.
pub fn command(
    campaign: &Campaign,
    theatre: &Theatre,
    temperament: Temperament,
    legal: &[Order],
) -> Option<Order> {
    let known = campaign.as_known_to(campaign.deciding(), theatre);
    let appraisal = || Appraisal::new(&known, theatre, temperament);
    let choice = match *known.step() {
        Step::Orders => Plan::new(&appraisal()).orders(legal),
        Step::Route { .. } => Plan::new(&appraisal()).route(legal),
        Step::Contact(contact) => Plan::new(&appraisal()).contact(contact.enemy, legal),
        Step::Facing => appraisal().best_attack(legal).or(Some(Order::Stay)),
        Step::Attacked(_) => Some(appraisal().stand_or_go()),
        Step::Guns(_) => Some(appraisal().answer_the_guns()),
        Step::Splitting(_) => Some(Order::Cancel),
        _ => None,
    };
    choice.filter(|order| legal.contains(order)).or(legal.first().copied())
}

/// Where the active column is going.
struct Plan<'a> {
    appraisal: &'a Appraisal<'a>,
    roads: Roads<'a>,
}

impl<'a> Plan<'a> {
    fn new(appraisal: &'a Appraisal<'a>) -> Self {
        let mut roads = Roads::new(appraisal);
        if let Some(goal) = aims::choose(appraisal, &roads.costs_from(appraisal.area())) {
            roads.lead_to(goal);
        }
        Self { appraisal, roads }
    }

    /// Whether to fight what bars the way: at good odds, or at any when waiting would not better them.
    fn is_worth_fighting(&self, order: Order, enemy: ColumnId) -> bool {
        let appraisal @ &Appraisal { campaign, theatre, column, travel, .. } = self.appraisal;
        let Prospects { wins, .. } = appraisal.prospects(order);
        let will_leave = matches!(campaign[enemy].duty, Duty::Blocking { .. });
        let help_is_near = campaign.own_columns().any(|(id, other)| {
            let can_join = id != column && campaign.travel(id, theatre) == travel;
            can_join && other.area.distance(appraisal.area()) <= HELP_IS_NEAR
        });
        match theatre.scenario.opposed {
            true => appraisal.dares(appraisal.prospects(order), campaign[enemy].area),
            false => {
                wins >= appraisal.nerve.good_odds || (wins > 0.0 && !will_leave && !help_is_near)
            }
        }
    }

    fn orders(&self, legal: &[Order]) -> Option<Order> {
        let appraisal @ &Appraisal { campaign, theatre, column, .. } = self.appraisal;
        let listed = |test: fn(&Order) -> bool| legal.iter().copied().find(test);
        let joining = legal.iter().copied().find(|order| match *order {
            Order::Join(other) => campaign.halt(other).is_none() && appraisal.goes_well_with(other),
            _ => false,
        });
        if joining.is_some() || !legal.contains(&Order::Rest) {
            return joining;
        }
        let waking = listed(|order| matches!(order, Order::Wake(_))).filter(|_| {
            theatre.scenario.opposed || (self.roads.river_is_clear() && self.river_objective())
        });
        if let Some(order) = waking.or_else(|| appraisal.best_attack(legal)) {
            return Some(order);
        }
        let in_quarters = campaign.is_friendly(appraisal.area());
        let needs_rest = !campaign.is_cut_off(column)
            && campaign.force(column, theatre).mostly(|troops| {
                troops.condition.tired || (in_quarters && troops.condition.demoralised)
            });
        let Some(ahead) = self.roads.ahead_of(appraisal.area()).filter(|_| !needs_rest) else {
            return match (self.roads.lead_anywhere(), campaign.men(column)) {
                (false, 0) if !theatre.scenario.opposed => Some(Order::StandFast),
                (false, _) => listed(|order| matches!(order, Order::Land(_))).or(Some(Order::Rest)),
                (true, _) => Some(Order::Rest),
            };
        };
        let order = match campaign.column_at(ahead, !appraisal.side) {
            Some(enemy) if self.is_worth_fighting(Order::Attack(ahead), enemy) => {
                Order::Attack(ahead)
            }
            Some(_) => Order::Rest,
            None if legal.contains(&Order::Occupy(ahead)) => Order::Occupy(ahead),
            None if campaign.is_closed_location(ahead, theatre) => {
                Order::Approach { location: ahead, from: appraisal.area() }
            }
            None if self.should_force_march() => Order::ForcedMarch,
            None => Order::March,
        };
        Some(if legal.contains(&order) { order } else { Order::Rest })
    }

    /// Whether there is still an objective that boats could take.
    fn river_objective(&self) -> bool {
        let (campaign, map) = (self.appraisal.campaign, self.appraisal.theatre.map());
        map.objectives().any(|at| map.carries(at, Travel::ByWater) && !campaign.is_friendly(at))
    }

    /// Only when it will seldom tire the men, and no fight is likely at the end of it.
    fn should_force_march(&self) -> bool {
        let appraisal @ &Appraisal { campaign, theatre, travel, .. } = self.appraisal;
        let road = std::iter::successors(self.roads.ahead_of(appraisal.area()), |&area| {
            self.roads.ahead_of(area)
        });
        let is_clear =
            |&area: &Square| campaign.is_open(area, theatre) && appraisal.danger(area) == 0.0;
        let far_to_go = road.take(CLEAR_ROAD).filter(is_clear).count() == CLEAR_ROAD;
        let risk = odds::chance_of_tiring(campaign, Terrain::Open, theatre).to_f64();
        travel == Travel::ByLand && far_to_go && risk < appraisal.nerve.risk_of_tiring
    }

    fn route(&self, legal: &[Order]) -> Option<Order> {
        legal.iter().copied().min_by_key(|&order| {
            let (area, waste) = match order {
                // Testing a town now saves a turn.
                Order::Approach { location, from }
                    if self.roads.ahead_of(from) == Some(location) =>
                {
                    (from, 0)
                }
                // Halting outside any other may be the way to stop short of an enemy.
                Order::Approach { from, .. } if self.appraisal.theatre.scenario.opposed => {
                    (from, TURN)
                }
                Order::MoveTo(area) => (area, TURN),
                _ => return u32::MAX,
            };
            self.roads.cost_of_halting(area) + waste
        })
    }

    fn contact(&self, enemy: ColumnId, legal: &[Order]) -> Option<Order> {
        let appraisal @ &Appraisal { campaign, theatre, .. } = self.appraisal;
        let &[fight, decline] = legal else { return None };
        let area = campaign[enemy].area;
        let in_the_way =
            area == appraisal.area() || self.roads.ahead_of(appraisal.area()) == Some(area);
        // An attacker always has a way back, but one that is caught with no retreat may lose all.
        let cornered =
            campaign.prospect(decline, theatre).is_some_and(|caught| caught.engagement().cornered);
        Some(if cornered || (in_the_way && self.is_worth_fighting(fight, enemy)) {
            fight
        } else {
            decline
        })
    }
}
