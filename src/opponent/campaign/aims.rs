//! Where a column should go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::appraisal::{Appraisal, IN_COMPANY, THREATENS};
use super::roads::{Roads, TURN};
use crate::base::engine::{Role, Side};
use crate::model::army::Terrain;
use crate::systems::campaign::{Area, ColumnId, Distances, Place, PlaceKind};
use crate::systems::off_table::Army;

/// The chance of storming an ordinary town below which a column does not campaign alone.
const FIT_TO_ACT_ALONE: f64 = 0.45;
/// The areas within which an enemy column guards a town.
const GUARDS: u8 = 3;

/// The areas from home within which irregulars look for something to do, and on a wide front, an army.
const HOME_COUNTRY: u8 = 7;
const PROVINCE: u8 = 11;

/// The turns that any aim is reckoned to take, besides the march.
const SETTING_OUT: f64 = 2.0;

/// What each sort of aim is worth, if it can be reached at once.
mod worth {
    pub const OBJECTIVE: f64 = 10.0;
    pub const DEPOT: f64 = 5.0;
    pub const TOWN: f64 = 1.5;
    /// To irregulars, any town or road on which the enemy may depend.
    pub const RAID: f64 = 4.0;
    /// An enemy column of one's own size.
    pub const VICTORY: f64 = 13.0;
    pub const FOOD: f64 = 14.0;
    pub const QUARTERS: f64 = 9.0;
    /// Joining the main body: when an enemy is too strong for either alone, and otherwise.
    pub const RESCUE: f64 = 9.0;
    pub const COMPANY: f64 = 3.0;
    /// The share left of an aim that is beyond supply, or that a nearer friend can see to.
    pub const DOUBTFUL: f64 = 0.35;
    /// What an aim gains by lying ahead, so that a column does not turn about at every rumour.
    pub const AHEAD: f64 = 1.5;
    /// What a town gains by being a fortress, which will be hard to take back; or one of his own that is besieged.
    pub const WALLS: f64 = 1.6;
    pub const RELIEF: f64 = 2.5;
    /// What an objective gains when either side is one short of winning.
    pub const DECISIVE: f64 = 1.4;
}

type Aim = (Area, f64);

/// An aim whose worth takes some thought, and the most that it can come to.
struct Candidate<'a> {
    at: Area,
    at_most: f64,
    question: Option<Question<'a>>,
}

/// What is still to be asked about a town, the cheaper first.
enum Question<'a> {
    Worth(&'a Place),
    Supply(&'a Place),
}

impl Candidate<'_> {
    /// Says whether there was anything left to think about.
    fn think(&mut self, appraisal: &Appraisal) -> bool {
        let at = self.at;
        match self.question.take() {
            Some(Question::Worth(town)) if appraisal.campaign.is_friendly(at) => {
                self.at_most = to_keep(at, town, appraisal);
            }
            Some(Question::Worth(town)) => {
                self.at_most = to_take(at, town, true, appraisal);
                self.question = Some(Question::Supply(town));
            }
            Some(Question::Supply(town)) if !is_fed_at(at, town, appraisal) => {
                self.at_most = to_take(at, town, false, appraisal);
            }
            _ => return false,
        }
        true
    }
}

/// The aim that is worth most for the time that it takes. The most promising is always looked into
/// next, first for its worth and then for its road, until none that is left could be better.
pub fn choose(appraisal: &Appraisal, roads: &Roads) -> Option<Area> {
    let (&Appraisal { campaign, theatre, column, .. }, costs) = (appraisal, roads.costs());
    if campaign.is_only_a_train(column, theatre) {
        return appraisal.goal_of_the_train();
    } else if appraisal.nerve.is_headlong {
        return headlong(appraisal, &costs);
    } else if !theatre.scenario.opposed {
        return against_garrisons(appraisal, &costs);
    }
    let behind = campaign[column].trail.iter().rev().take(3).next_back();
    let behind = behind.map(|&behind| theatre.map().ranges_from(behind));
    let pull = |at| match &behind {
        Some(behind) if appraisal.ranges.to(at) < behind.to(at) => worth::AHEAD,
        _ => 1.0,
    };
    let score = |worth: f64, cost: u32| worth / (SETTING_OUT + f64::from(cost) / f64::from(TURN));
    let others = battles(appraisal).chain(rendezvous(appraisal));
    let aims = towns(appraisal).chain(others.map(|(at, at_most)| Candidate {
        at,
        at_most,
        question: None,
    }));
    let mut aims: Vec<_> = aims.collect();
    // Positive numbers are in the order of their bits.
    let promise = |aim: &Candidate| {
        score(aim.at_most * pull(aim.at), roads.least_cost(appraisal.ranges.to(aim.at))).to_bits()
    };
    let at_a_glance = |aim: &Candidate| {
        score(aim.at_most * worth::AHEAD, roads.least_cost(appraisal.ranges.at_least(aim.at)))
    };
    let mut waiting: BinaryHeap<_> =
        aims.iter().map(|aim| at_a_glance(aim).to_bits()).zip(0..).collect();

    let (mut best, mut goal) = ((0.0, 0), None);
    while let Some((hope, place)) = waiting.pop().filter(|it| f64::from_bits(it.0) >= best.0) {
        let aim: &mut Candidate = &mut aims[place];
        while promise(aim) >= hope && aim.think(appraisal) {}
        if promise(aim) < hope {
            waiting.push((promise(aim), place));
            continue;
        }
        let worth = aim.at_most * pull(aim.at);
        let turns = if best.0 > 0.0 { worth / best.0 - SETTING_OUT } else { f64::INFINITY };
        let cost = costs.within(aim.at, (turns * f64::from(TURN) + 1.0) as u32);
        if let Some(found) = cost.map(|cost| (score(worth, cost), place)).filter(|it| *it >= best) {
            (best, goal) = (found, Some(aim.at));
        }
    }
    goal
}

/// Where no enemy marches: the strongest column if this one is too weak to act alone, or else the
/// nearest objective.
fn against_garrisons(appraisal: &Appraisal, costs: &Distances) -> Option<Area> {
    let &Appraisal { campaign, theatre, column, .. } = appraisal;
    let can_act_alone = |id| can_storm_a_town(id, appraisal);
    let companions = campaign.own_columns().map(|(id, _)| id).filter(|&id| can_join(id, appraisal));
    let main_body = companions.max_by_key(|&id| (can_act_alone(id), campaign.men(id), Reverse(id)));
    let main_body = main_body.filter(|&main| main != column && !can_act_alone(column));
    let rendezvous =
        main_body.map(|main| campaign[main].area).filter(|&area| costs.to(area).is_some());
    let wanted = theatre.map().objectives().filter(|&at| !campaign.is_friendly(at));
    rendezvous.or_else(|| nearest(wanted, appraisal, costs))
}

/// The nearest objective that it could get into. With enough of them, the nearest that is to be kept.
fn headlong(appraisal: &Appraisal, costs: &Distances) -> Option<Area> {
    let &Appraisal { campaign, theatre, side, objectives_held, .. } = appraisal;
    let has_enough = objectives_held[side] >= theatre.scenario.objectives_to_win;
    let wanted = theatre.map().objectives().filter(|&at| campaign.is_friendly(at) == has_enough);
    nearest(wanted.filter(|&at| can_get_in(at, appraisal)), appraisal, costs)
}

fn nearest(
    areas: impl Iterator<Item = Area>,
    appraisal: &Appraisal,
    costs: &Distances,
) -> Option<Area> {
    let mut areas: Vec<_> = areas.collect();
    areas.sort_by_cached_key(|&at| appraisal.ranges.to(at));
    let nearest = areas.into_iter().fold(None, |best: Option<(u32, Area)>, at| {
        let cost = costs.within(at, best.map_or(u32::MAX, |(cost, _)| cost));
        cost.map(|cost| (cost, at)).into_iter().chain(best).min()
    });
    nearest.map(|(_, at)| at)
}

fn can_join(other: ColumnId, appraisal: &Appraisal) -> bool {
    appraisal.campaign.travel(other, appraisal.theatre) == appraisal.travel
        && appraisal.goes_well_with(other)
}

fn can_storm_a_town(column: ColumnId, appraisal: &Appraisal) -> bool {
    let &Appraisal { campaign, theatre, side, .. } = appraisal;
    let wanted = theatre
        .map()
        .places
        .iter()
        .filter(|&(&at, place)| place.objective && !campaign.is_friendly(at));
    let ranges = theatre.map().ranges_from(campaign[column].area);
    let nearest = wanted.min_by_key(|&(&at, _)| ranges.to(at));
    let (Some((_, town)), 1..) = (nearest, campaign.men(column)) else { return false };
    let fresh = Army {
        tired: false,
        forced_march: false,
        unsupplied: false,
        ..Army::of(&campaign.force(column, theatre), &theatre.rules)
    };
    let garrison = Army {
        general: 1,
        ..Army::new(theatre.scenario.sides[!side].profile.clone(), town.reference_strength)
    };
    appraisal.imagine(fresh, Role::Attacker, garrison, Terrain::Rough).wins >= FIT_TO_ACT_ALONE
}

fn towns<'a>(appraisal: &'a Appraisal) -> impl Iterator<Item = Candidate<'a>> {
    let &Appraisal { campaign, theatre, column, .. } = appraisal;
    let needs = [
        (campaign.is_cut_off(column), worth::FOOD),
        (appraisal.is_dispirited, worth::QUARTERS),
        (campaign.lives_off_the_country(column, theatre), worth::RAID),
    ];
    let need = needs.into_iter().filter(|need| need.0).map(|need| need.1).fold(0.0, f64::max);
    let reach = match campaign.melts_away(column, theatre) {
        true => Some(HOME_COUNTRY),
        false => appraisal.is_on_a_wide_front().then_some(PROVINCE),
    };
    let home = reach.map(|it| (theatre.map().ranges_from(campaign.home_of(column, theatre)), it));
    let towns = theatre.map().places.iter().filter(move |&(&at, place)| {
        place.kind == PlaceKind::Location
            && home.as_ref().is_none_or(|(home, reach)| home.is_within(at, *reach))
    });
    towns.map(move |(&at, it)| Candidate {
        at,
        at_most: prize(at, it, appraisal).max(need),
        question: Some(Question::Worth(it)),
    })
}

fn prize(
    at: Area,
    place: &Place,
    &Appraisal { campaign, theatre, side, objectives_held, .. }: &Appraisal,
) -> f64 {
    let is_one_short = |side| {
        objectives_held[side] + usize::from(place.worth) >= theatre.scenario.objectives_to_win
    };
    let objective = worth::OBJECTIVE * f64::from(place.worth).sqrt();
    let walls = match campaign.siege(at) {
        Some(siege) if siege.besieger != side => worth::RELIEF,
        _ if place.fortress > 0 && campaign.is_held_by(at, !side) => worth::WALLS,
        _ => 1.0,
    };
    walls
        * match (place.objective, place.depot) {
            (true, _) if Side::BOTH.into_iter().any(is_one_short) => objective * worth::DECISIVE,
            (true, _) => objective,
            (_, true) => worth::DEPOT,
            _ => worth::TOWN,
        }
}

/// Whether a column outside a town would have a line of supply, or could do without.
fn is_fed_at(at: Area, place: &Place, appraisal: &Appraisal) -> bool {
    let &Appraisal { theatre, side, travel, .. } = appraisal;
    let line = theatre.campaign_rules().supply.longest_line;
    // To take a depot, it will go half as far again.
    let longest = if place.depot { line + line / 2 } else { line };
    let is_fed_by_sea = place.port && theatre.scenario.sides[side].ships > 0;
    let lines = appraisal.supply.as_ref();
    is_fed_by_sea || lines.is_none_or(|lines| lines.feeds_any(&theatre.steps(at, travel), longest))
}

fn to_take(at: Area, place: &Place, is_fed: bool, appraisal: &Appraisal) -> f64 {
    let &Appraisal { campaign, theatre, column, side, .. } = appraisal;
    if campaign.is_the_reply(theatre) && campaign.contested(theatre).all(|town| town != at) {
        return 0.0;
    }
    let guard = appraisal.enemy_about(at, GUARDS);
    let can_take = |army: &dyn Fn() -> Army| {
        guard.clone().is_none_or(|guard| {
            appraisal.dares(appraisal.imagine(army(), Role::Attacker, guard, Terrain::Rough), at)
        })
    };
    if !can_get_in(at, appraisal) || !can_take(&|| appraisal.in_company.clone()) {
        return 0.0;
    }
    let (ranges, range) = (theatre.map().ranges_from(at), appraisal.ranges.to(at));
    let is_seen_to = campaign.own_columns().any(|(id, friend)| {
        let is_nearer =
            ranges.is_within(friend.area, range) && (ranges.to(friend.area), id) < (range, column);
        is_nearer
            && campaign.men(id) >= campaign.men(column) / 3
            && can_take(&|| Army::of(&campaign.force(id, theatre), &theatre.rules))
    });
    let raids = campaign.lives_off_the_country(column, theatre) && campaign.is_held_by(at, !side);
    // A hungry column wants a depot, or the town that stands on its road to one.
    let hunger =
        if campaign.is_cut_off(column) && is_fed && (place.depot || campaign.is_held_by(at, !side))
        {
            worth::FOOD
        } else {
            0.0
        };
    let doubts = i32::from(is_seen_to) + i32::from(!is_fed);
    let worth = prize(at, place, appraisal).max(if raids { worth::RAID } else { 0.0 });
    (worth * worth::DOUBTFUL.powi(doubts)).max(hunger)
}

/// Whether a town has no walls that would keep the column out. Any out of sight are supposed to be manned.
fn can_get_in(at: Area, appraisal: &Appraisal) -> bool {
    let &Appraisal { campaign, theatre, side, .. } = appraisal;
    if theatre.walls(at) == 0 || !campaign.is_held_by(at, !side) || campaign.siege(at).is_some() {
        return true;
    }
    let rules = theatre.campaign_rules().siege;
    let seen = appraisal.enemies.iter().filter(|it| it.area == at && it.is_behind_walls);
    let garrison = match seen.map(|enemy| enemy.army.men).sum() {
        0 if campaign.lookouts(side, theatre).see(at) => return true,
        0 => u32::from(theatre.walls(at)) * rules.walls.manned_by,
        men => men,
    };
    appraisal.army.men > rules.lines.to_invest.of(garrison)
        && appraisal.siege_in_prospect(at).is_some()
}

/// For food, for rest, for shelter, or to stand between it and the enemy.
fn to_keep(at: Area, place: &Place, appraisal: &Appraisal) -> f64 {
    let &Appraisal { campaign, theatre, column, .. } = appraisal;
    let (ranges, nearer) = (theatre.map().ranges_from(at), appraisal.ranges.to(at).checked_sub(1));
    let threat = appraisal.enemy_about(at, THREATENS).filter(|_| {
        campaign.own_columns().all(|(id, friend)| {
            let can_defend = campaign.men(id) >= campaign.men(column) / 2;
            !can_defend || nearer.is_none_or(|nearer| !ranges.is_within(friend.area, nearer))
        })
    });
    let defence = threat.map_or(0.0, |enemy| {
        let is_a_raid = enemy.men < appraisal.army.men / 4;
        let holds = appraisal
            .imagine(appraisal.with_friends(at, IN_COMPANY), Role::Defender, enemy, Terrain::Rough)
            .holds;
        // Walls will keep him out until there is time to come back.
        let can_wait = theatre.walls(at) > 0 && campaign.men_inside(at) > 0;
        let doubts = i32::from(is_a_raid) + i32::from(can_wait);
        prize(at, place, appraisal) * holds * worth::DOUBTFUL.powi(doubts).min(0.8)
    });
    let needs = [
        (
            campaign.is_cut_off(column)
                && appraisal.is_fed_in(at)
                && (place.depot || at != appraisal.area()),
            worth::FOOD,
        ),
        (appraisal.is_dispirited, worth::QUARTERS),
        (true, worth::TOWN * worth::DOUBTFUL),
    ];
    needs.into_iter().filter(|need| need.0).map(|need| need.1).fold(defence, f64::max)
}

/// Each enemy column that was seen lately, and could be beaten.
fn battles(appraisal: &Appraisal) -> impl Iterator<Item = Aim> {
    let own = appraisal.in_company.clone();
    let quarry = appraisal.enemies.iter().filter(|enemy| enemy.marches && enemy.age <= 2);
    quarry.filter_map(move |quarry| {
        let at = quarry.area;
        // One that is remembered near by, and not seen, has gone.
        let is_there = appraisal.campaign.column_at(at, !appraisal.side).is_some()
            || !appraisal.ranges.is_within(at, GUARDS);
        let enemy = appraisal.enemy_about(at, IN_COMPANY).filter(|_| is_there)?;
        let size = (f64::from(enemy.men) / f64::from(own.men.max(1))).min(1.0).sqrt();
        let prospects = appraisal.imagine(
            own.clone(),
            Role::Attacker,
            enemy,
            appraisal.theatre.map().terrain(at),
        );
        let on_our_road = appraisal.campaign.is_cut_off(appraisal.column)
            && appraisal.ranges.is_within(at, THREATENS);
        appraisal
            .dares(prospects, at)
            .then_some((at, if on_our_road { worth::FOOD } else { worth::VICTORY * size }))
    })
}

/// The lesser columns go to the strongest, and that to the next strongest.
fn rendezvous(appraisal: &Appraisal) -> Option<Aim> {
    let &Appraisal { campaign, column, .. } = appraisal;
    let is_wide = appraisal.is_on_a_wide_front();
    let near = campaign
        .own_columns()
        .filter(|(_, it)| !is_wide || appraisal.ranges.is_within(it.area, PROVINCE));
    let others = near.map(|(id, _)| id).filter(|&id| id != column);
    let mut others: BinaryHeap<_> = others.map(|id| (campaign.men(id), Reverse(id))).collect();
    let other = std::iter::from_fn(|| others.pop().map(|it| it.1.0))
        .find(|&id| can_join(id, appraisal) && appraisal.is_worth_joining(id))?;
    let is_lesser = campaign.men(column) < campaign.men(other);
    let value = if appraisal.is_outmatched(other) || appraisal.is_outmatched(column) {
        worth::RESCUE
    } else {
        worth::COMPANY
    };
    Some((campaign[other].area, if is_lesser { value } else { value * worth::DOUBTFUL }))
}
