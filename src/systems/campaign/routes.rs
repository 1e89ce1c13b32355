//! Where a roll can take a column.

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Campaign, PlaceKind, Refusal, Step, Theatre, Travel};
use crate::base::engine::Side;
use crate::base::grid::Square;

/// How many different ways of reaching one area in one number of steps are followed further.
/// Road maps never come near it; on an open plain it keeps the search from exploding.
const WAYS_FOLLOWED: u8 = 48;

/// A way for a column to spend its roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The areas entered, in order. Empty if the column stays where it is.
    pub path: Vec<Square>,
    pub stop: Stop,
}

/// Why a move ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// The roll is used up, or need not be.
    MoveSpent,
    Cataract,
    FriendlyLocation,
    MeetingFriends,
    BesideEnemy,
    Outside(Square),
    DeadEnd,
}

#[derive(Clone, Debug, Default)]
pub struct Routes {
    /// By the area where they end.
    pub marches: BTreeMap<Square, Route>,
    /// By the location, and the area outside it where they end.
    pub approaches: BTreeMap<(Square, Square), Route>,
}

impl Campaign {
    /// The routes open to the active column. Before its roll, that is only to stay put.
    pub fn routes(&self, theatre: &Theatre) -> Routes {
        let allowance = match self.step {
            Step::Route { allowance, .. } => allowance.into(),
            _ => 0,
        };
        let mut search = Search {
            campaign: self,
            theatre,
            travel: self.travel(self.active, theatre),
            allowance,
            enemies: self
                .enemies_in_sight(theatre)
                .map(|enemy| (enemy.area, enemy.marches()))
                .collect(),
            track: vec![self[self.active].area],
            ways: HashMap::new(),
            routes: Routes::default(),
            coiled: BTreeMap::new(),
        };
        search.explore(self[self.active].area);
        match search.routes {
            Routes { marches, approaches } if marches.is_empty() && approaches.is_empty() => {
                Routes { marches: search.coiled, approaches }
            }
            routes => routes,
        }
    }

    /// Whether the moving side's columns may enter an area in an ordinary move, as far as it knows.
    pub fn is_open(&self, area: Square, theatre: &Theatre) -> bool {
        !self.is_closed_location(area, theatre)
            && self.enemies_in_sight(theatre).all(|enemy| enemy.area != area)
    }

    /// Whether a side's columns really can.
    pub(super) fn is_open_to(&self, side: Side, area: Square, theatre: &Theatre) -> bool {
        let is_closed = theatre.map().is(area, PlaceKind::Location) && !self.is_held_by(area, side);
        !is_closed && self.column_at(area, !side).is_none()
    }

    pub(super) fn why_not_move(&self, to: Square, allowance: u8, theatre: &Theatre) -> Refusal {
        let (map, from) = (theatre.map(), self[self.active].area);
        let travel = self.travel(self.active, theatre);
        let corners = theatre.campaign_rules().movement.corners;
        let enemies = self.enemies_in_sight(theatre);
        let barred: HashSet<_> = enemies
            .flat_map(|enemy| {
                let watched =
                    theatre.steps(enemy.area, travel).into_iter().filter(|_| enemy.marches());
                watched.chain([enemy.area])
            })
            .collect();
        let distances = map.distances(&[to], travel, corners, |area| {
            let passable = !barred.contains(&area)
                && !self.is_closed_location(area, theatre)
                && self.forced_stop(area, travel, theatre).is_none();
            (passable || area == from).then_some(1)
        });
        match distances.get(&from) {
            _ if to == from => Refusal::AlreadyThere,
            _ if map.ground.get(to).is_none() => Refusal::OffTheMap(to),
            _ if !map.carries(to, travel) => Refusal::ClosedTo(to, travel),
            _ if self.is_closed_location(to, theatre) => Refusal::IsALocation(to),
            _ if !self.is_open(to, theatre) => Refusal::EnemyThere(to),
            None => Refusal::NoWayThrough(to),
            Some(&distance) if distance > allowance.into() => {
                Refusal::TooFar { to, distance, allowance }
            }
            Some(_) => Refusal::MustUseFullRoll { to, allowance },
        }
    }

    /// The rule that ends a move on entering an area, if one does.
    fn forced_stop(&self, area: Square, travel: Travel, theatre: &Theatre) -> Option<Stop> {
        if travel == Travel::ByWater && theatre.map().is(area, PlaceKind::Cataract) {
            Some(Stop::Cataract)
        } else {
            self.is_friendly(area).then_some(Stop::FriendlyLocation)
        }
    }
}

/// Tries every way of moving that enters no area twice.
struct Search<'a> {
    campaign: &'a Campaign,
    theatre: &'a Theatre,
    travel: Travel,
    allowance: usize,
    /// The area of each enemy in sight, and whether he marches.
    enemies: HashSet<(Square, bool)>,
    /// The start, and the areas entered so far.
    track: Vec<Square>,
    ways: HashMap<(Square, usize), u8>,
    routes: Routes,
    /// Moves that end by running into their own track. That would waste pips at will, so it
    /// counts as a dead end only when there is no other way to move.
    coiled: BTreeMap<Square, Route>,
}

impl Search<'_> {
    fn explore(&mut self, here: Square) {
        let (campaign, theatre) = (self.campaign, self.theatre);
        let moved = self.track.len() - 1;
        let ways = self.ways.entry((here, moved)).or_default();
        if *ways == WAYS_FOLLOWED {
            return;
        }
        *ways += 1;

        let mut onward = theatre.steps(here, self.travel);
        let faces_a_column = onward.iter().any(|&next| self.enemies.contains(&(next, true)));
        let forced_stop = (campaign.forced_stop(here, self.travel, theatre))
            .or(faces_a_column.then_some(Stop::BesideEnemy))
            .filter(|_| moved > 0);
        let (mut outside_location, mut beside_enemy) = (false, false);
        onward.retain(|&mut next| {
            if campaign.is_closed_location(next, theatre) {
                outside_location = true;
                if forced_stop != Some(Stop::Cataract) {
                    let route = self.route(Stop::Outside(next));
                    keep_shorter(&mut self.routes.approaches, (next, here), route);
                }
                return false;
            }
            let blocked =
                [true, false].iter().any(|&marches| self.enemies.contains(&(next, marches)));
            beside_enemy |= blocked;
            !blocked
        });
        let leads_on = onward.len() > 1;
        onward.retain(|next| !self.track.contains(next));
        let stuck = onward.is_empty() && !outside_location;

        let may_stop_short = !theatre.campaign_rules().movement.full_roll;
        let stop = match forced_stop {
            Some(stop) => Some(stop),
            None if moved == 0 => stuck.then_some(Stop::DeadEnd),
            None if campaign.friends_to_meet(here, theatre).is_some() => Some(Stop::MeetingFriends),
            None if beside_enemy => Some(Stop::BesideEnemy),
            None if moved == self.allowance || may_stop_short => Some(Stop::MoveSpent),
            None => stuck.then_some(Stop::DeadEnd),
        };
        if let Some(stop) = stop {
            let route = self.route(stop);
            let coiled = stop == Stop::DeadEnd && leads_on;
            keep_shorter(
                if coiled { &mut self.coiled } else { &mut self.routes.marches },
                here,
                route,
            );
        }
        if forced_stop.is_none() && moved < self.allowance {
            for next in onward {
                self.track.push(next);
                self.explore(next);
                self.track.pop();
            }
        }
    }

    fn route(&self, stop: Stop) -> Route {
        Route { path: self.track[1..].to_vec(), stop }
    }
}

fn keep_shorter<K: Ord>(routes: &mut BTreeMap<K, Route>, key: K, route: Route) {
    if routes.get(&key).is_none_or(|known| route.path.len() < known.path.len()) {
        routes.insert(key, route);
    }
}
