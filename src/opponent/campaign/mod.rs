//! The computer as a commander on the map.
//!
//! He is given the position only as his side knows it. For the column in question he makes an
//! `appraisal` of the enemy, picks one of its `aims`, and takes the quickest of the `roads` there.
//! That is the colonel. The general, in `search`, falls back on him for small matters.

mod aims;
mod appraisal;
mod dilemmas;
mod roads;
mod search;
mod sieges;
pub mod staff;
#[cfg(test)]
mod tests;

use appraisal::{Appraisal, Nerve, Prospects};
use roads::{Roads, TURN, Way, cost_of_event};
pub use search::{Council, Effort, Mission, Strategy};

use super::Temperament;
use crate::bridge::odds;
use crate::model::army::Terrain;
use crate::systems::campaign::{Area, Campaign, ColumnId, Duty, Order, Step, Theatre, Travel};

/// The areas within which a friend is worth waiting for.
const HELP_IS_NEAR: u8 = 6;
/// The turns that he would spend to escape certain defeat, and to stay in supply.
const FEAR_OF_DEFEAT: f64 = 4.0;
const FEAR_OF_HUNGER: u32 = 1;
/// The tenths of a turn that he would spend to save one man in a hundred from the weather.
const FEAR_OF_WEATHER: u32 = 2;

/// One of the `legal` orders, unless there is none.
pub fn command(
    campaign: &Campaign,
    theatre: &Theatre,
    temperament: Temperament,
    legal: &[Order],
) -> Option<Order> {
    by_rule_of_thumb(campaign, theatre, temperament.into(), legal)
}

/// The same, from one who makes for the nearest objective and attacks at any odds.
pub fn rush(campaign: &Campaign, theatre: &Theatre, legal: &[Order]) -> Option<Order> {
    by_rule_of_thumb(campaign, theatre, Nerve::headlong(), legal)
}

fn by_rule_of_thumb(
    campaign: &Campaign,
    theatre: &Theatre,
    nerve: Nerve,
    legal: &[Order],
) -> Option<Order> {
    let known = campaign.as_known_to(campaign.deciding(), theatre);
    if let Step::Dilemma { event, column, .. } = *known.step() {
        return dilemmas::choose(event, column, &known, theatre);
    }
    let appraisal = Appraisal::new(&known, theatre, nerve);
    let choice = match *known.step() {
        Step::Orders => Plan::new(&appraisal).orders(legal),
        Step::Route { .. } => Plan::new(&appraisal).route(legal),
        Step::Contact(contact) => Plan::new(&appraisal).contact(contact.enemy, legal),
        Step::Facing => Some(facing(&appraisal, legal)),
        Step::Attacked(_) => Some(appraisal.stand_or_go(legal)),
        Step::Beaten(_) => Some(appraisal.after_a_defeat()),
        Step::AllHalted => all_halted(&appraisal, legal),
        Step::Guns(_) => Some(appraisal.answer_the_guns()),
        Step::Splitting(_) => {
            appraisal.man_the_walls().filter(|it| legal.contains(it)).or(Some(Order::Cancel))
        }
        _ => None,
    };
    // In the lines, that is how a column rests.
    let instead = legal.contains(&Order::PressTheSiege).then_some(Order::PressTheSiege);
    choice.filter(|order| legal.contains(order)).or(instead).or(legal.first().copied())
}

fn facing(appraisal: &Appraisal, legal: &[Order]) -> Order {
    let siege = || {
        legal.iter().find(|order| matches!(order, Order::Besiege(_)))?;
        appraisal.before_the_walls(Plan::new(appraisal).ahead_of(appraisal.area())?, legal)
    };
    appraisal.best_attack(legal).or_else(siege).unwrap_or(Order::Stay)
}

fn all_halted(appraisal: &Appraisal, legal: &[Order]) -> Option<Order> {
    let wish = |order: &Order| {
        if let Order::Wake(other) = *order { appraisal.should_wake(other) } else { None }
    };
    let wanted = legal.iter().find(|order| wish(order) == Some(true));
    wanted.or_else(|| legal.iter().find(|order| wish(order).is_none())).copied()
}

/// Where he would send the active column.
#[cfg(test)]
pub fn goal(campaign: &Campaign, theatre: &Theatre) -> Option<Area> {
    let appraisal = Appraisal::new(campaign, theatre, Temperament::Steady.into());
    let roads = Roads::new(appraisal.column, campaign, theatre, |it| appraisal.cost_of_passing(it));
    aims::choose(&appraisal, &roads)
}

/// Where the active column is going.
struct Plan<'a, 'b> {
    appraisal: &'b Appraisal<'a>,
    roads: Roads<'b>,
    way: Option<Way<'b>>,
}

impl<'a, 'b> Plan<'a, 'b> {
    fn new(appraisal @ &Appraisal { campaign, theatre, column, .. }: &'b Appraisal<'a>) -> Self {
        let roads = Roads::new(column, campaign, theatre, |it| appraisal.cost_of_passing(it));
        let roads =
            if campaign.melts_away(column, theatre) { roads.without_ships() } else { roads };
        let way = aims::choose(appraisal, &roads).map(|goal| roads.to(goal));
        Self { appraisal, roads, way }
    }

    fn ahead_of(&self, area: Area) -> Option<Area> {
        self.way.as_ref()?.ahead_of(area)
    }

    /// Whether to fight what bars the way: at good odds, or at any when waiting would not better them.
    fn is_worth_fighting(&self, order: Order, enemy: ColumnId) -> bool {
        let appraisal @ &Appraisal { campaign, theatre, column, travel, .. } = self.appraisal;
        let Prospects { wins, .. } = appraisal.prospects(order);
        let will_leave = matches!(campaign[enemy].duty, Duty::Blocking { .. });
        let help_is_near = campaign.own_columns().any(|(id, other)| {
            let can_join = id != column && campaign.travel(id, theatre) == travel;
            can_join && appraisal.ranges.is_within(other.area, HELP_IS_NEAR)
        });
        match theatre.scenario.opposed {
            _ if appraisal.nerve.is_headlong => true,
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
            Order::Join(other) => {
                campaign.halt(other).is_none()
                    && appraisal.goes_well_with(other)
                    && appraisal.is_worth_joining(other)
                    && ![column, other].iter().any(|&id| appraisal.is_left_for_a_garrison(id))
            }
            _ => false,
        });
        if joining.is_some() || matches!(campaign[column].duty, Duty::Attacking(_)) {
            return joining;
        }
        let waking = legal.iter().copied().find(|order| match *order {
            Order::Wake(other) => appraisal.should_wake(other).unwrap_or_else(|| {
                theatre.scenario.opposed || (self.roads.river_is_clear() && self.river_objective())
            }),
            _ => false,
        });
        let manning = || appraisal.man_the_walls().filter(|order| legal.contains(order));
        let is_the_besieger = campaign.chief_besieger(appraisal.area()) == Some(column);
        let siege = || is_the_besieger.then(|| appraisal.in_the_lines(legal));
        if let Some(order) =
            waking.or_else(siege).or_else(|| appraisal.best_attack(legal)).or_else(manning)
        {
            return Some(order);
        }
        let in_quarters = campaign.is_friendly(appraisal.area());
        let needs_rest = !campaign.is_cut_off(column)
            && campaign.force(column, theatre).mostly(|troops| {
                troops.condition.tired || (in_quarters && troops.condition.demoralised)
            });
        let Some(ahead) = self.ahead_of(appraisal.area()).filter(|_| !needs_rest) else {
            return match (self.way.is_some(), campaign.men(column)) {
                (false, 0) if !theatre.scenario.opposed => Some(Order::StandFast),
                (false, _) => listed(|order| matches!(order, Order::Land(_))).or(Some(Order::Rest)),
                (true, _) => Some(Order::Rest),
            };
        };
        let order = match campaign.column_at(ahead, !appraisal.side) {
            _ if !theatre.steps(appraisal.area(), appraisal.travel).contains(&ahead) => {
                Order::Sail(ahead)
            }
            Some(enemy) if campaign.is_behind_walls(enemy, theatre) => {
                appraisal.before_the_walls(ahead, legal).unwrap_or(Order::Rest)
            }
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
        let is_safe = |area| appraisal.danger(area) == 0.0;
        let far_to_go =
            self.way.as_ref().is_some_and(|it| it.is_clear_from(appraisal.area(), is_safe));
        let risk = odds::chance_of_tiring(campaign, Terrain::Open, theatre).to_f64();
        travel == Travel::ByLand
            && far_to_go
            && !campaign.has_a_train(appraisal.column, theatre)
            && risk < appraisal.nerve.risk_of_tiring
    }

    fn route(&self, legal: &[Order]) -> Option<Order> {
        let &Appraisal { theatre, .. } = self.appraisal;
        let may_stop_short = theatre.campaign_rules().movement.may_stop_short();
        let ends = legal.iter().enumerate().filter_map(|(place, &order)| {
            let (area, waste) = match order {
                // Testing a town now saves a turn.
                Order::Approach { location, from } if self.ahead_of(from) == Some(location) => {
                    (from, 0)
                }
                // Halting outside any other may be the way to stop short of an enemy.
                Order::Approach { from, .. } if theatre.scenario.opposed => {
                    (from, TURN + u32::from(may_stop_short))
                }
                Order::MoveTo(area) => (area, TURN),
                _ => return None,
            };
            let rest = self.way.as_ref().map_or(0, |way| way.cost_from(area));
            Some((rest + cost_of_event(area, theatre) + waste, place, area))
        });
        // The risks take longer to weigh, so they are left out for ends that cannot be the best.
        let mut ends: Vec<_> = ends.collect();
        ends.sort();
        let mut best = (u32::MAX, 0);
        for (cost, place, area) in ends {
            if cost <= best.0 {
                best = best.min((cost + self.risks_of_halting(area), place));
            }
        }
        legal.get(best.1).copied()
    }

    fn risks_of_halting(&self, area: Area) -> u32 {
        let danger = (self.appraisal.danger(area) * FEAR_OF_DEFEAT * f64::from(TURN)) as u32;
        let (campaign, scenario) = (self.appraisal.campaign, &self.appraisal.theatre.scenario);
        let season = scenario.season(campaign.turn() + 1).filter(|_| !campaign.is_friendly(area));
        let exposure = season.map_or(0, |season| u32::from(season.wastage) * FEAR_OF_WEATHER);
        danger + exposure + if self.appraisal.is_fed_in(area) { 0 } else { FEAR_OF_HUNGER * TURN }
    }

    fn contact(&self, enemy: ColumnId, legal: &[Order]) -> Option<Order> {
        let appraisal @ &Appraisal { campaign, theatre, .. } = self.appraisal;
        let &[fight, decline] = legal else { return None };
        let area = campaign[enemy].area;
        let in_the_way = area == appraisal.area() || self.ahead_of(appraisal.area()) == Some(area);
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
