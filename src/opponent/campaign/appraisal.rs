//! What a commander makes of the enemy that he knows of, by the exact odds of the off-table rules.

use super::roads::TURN;
use crate::base::engine::{ByRole, BySide, Role, Side};
use crate::bridge::odds;
use crate::model::army::{Fate, Meeting, Terrain};
use crate::opponent::Temperament;
use crate::systems::campaign::{
    Area, Campaign, ColumnId, Duty, Order, PlaceKind, Prospect, Ranges, SupplyLines, Theatre,
    Travel, Turn,
};
use crate::systems::off_table::{Army, Fight, Matchup};

/// The turns after which a sighting of a marching column says little of where it is.
const STALE: Turn = 3;
/// The areas that an enemy can be expected to cover in a turn.
const A_MARCH: u8 = 4;
/// The turns that a fortress is reckoned to cost when he cannot hope to take it.
const NO_WAY_PAST: u32 = 40;
/// The areas within which a friend can be counted on for a fight.
pub const IN_COMPANY: u8 = 2;
/// The areas within which an enemy column threatens a town or a column.
pub const THREATENS: u8 = 6;
/// With more objectives than this, one army cannot be everywhere that it is wanted.
const A_NARROW_FRONT: usize = 10;

/// What a temperament comes to on the map.
#[derive(Clone, Copy)]
pub struct Nerve {
    /// The chance of victory at which he attacks a garrison without waiting for help.
    pub good_odds: f64,
    /// By how much the chance of victory must exceed that of defeat, against an enemy who marches.
    margin: f64,
    /// How much the risk of being caught weighs in his choice of road.
    wariness: f64,
    pub risk_of_tiring: f64,
    /// Whether he thinks only of the nearest objective, and fights whatever is in the way.
    pub is_headlong: bool,
}

impl Nerve {
    /// Of the ways tried, this does best against the script: he attacks whatever bars his road, but
    /// anyone else only as a steady man would.
    pub fn headlong() -> Self {
        Self { good_odds: 0.0, wariness: 0.0, is_headlong: true, ..Temperament::Steady.into() }
    }
}

pub struct Appraisal<'a> {
    pub campaign: &'a Campaign,
    pub theatre: &'a Theatre,
    pub side: Side,
    pub column: ColumnId,
    pub travel: Travel,
    /// From the column.
    pub ranges: Ranges<'a>,
    pub objectives_held: BySide<usize>,
    pub nerve: Nerve,
    pub army: Army,
    /// With the friends that it can count on where it stands.
    pub in_company: Army,
    pub is_dispirited: bool,
    pub enemies: Vec<Enemy>,
    /// If the column needs them.
    pub supply: Option<SupplyLines<'a>>,
}

/// An enemy force as it was last seen.
pub struct Enemy {
    pub area: Area,
    pub age: Turn,
    pub marches: bool,
    pub is_behind_walls: bool,
    pub army: Army,
}

/// The chances of a fight, for one's own side.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    pub wins: f64,
    pub loses: f64,
    /// Of being left in possession of the field.
    pub holds: f64,
}

impl Prospects {
    /// `stake` is the worth of the ground, where a victory is worth 1.
    fn worth(self, stake: f64) -> f64 {
        self.wins - self.loses + stake * self.holds
    }
}

impl From<Temperament> for Nerve {
    fn from(temperament: Temperament) -> Self {
        match temperament {
            Temperament::Cautious => Self {
                good_odds: 0.55,
                margin: 0.45,
                wariness: 1.5,
                risk_of_tiring: 0.05,
                is_headlong: false,
            },
            Temperament::Steady => Self {
                good_odds: 0.4,
                margin: 0.2,
                wariness: 1.0,
                risk_of_tiring: 0.2,
                is_headlong: false,
            },
            Temperament::Rash => Self {
                good_odds: 0.25,
                margin: -0.1,
                wariness: 0.4,
                risk_of_tiring: 0.4,
                is_headlong: false,
            },
        }
    }
}

impl<'a> Appraisal<'a> {
    pub fn new(campaign: &'a Campaign, theatre: &'a Theatre, nerve: Nerve) -> Self {
        let (column, rules) = (campaign.in_question(), &theatre.rules);
        let (side, travel) = (campaign[column].side, campaign.travel(column, theatre));
        let in_sight =
            campaign.columns().filter(|(_, enemy)| enemy.side != side).map(|(id, enemy)| Enemy {
                area: enemy.area,
                age: 0,
                marches: enemy.marches(),
                is_behind_walls: campaign.is_behind_walls(id, theatre),
                army: Army::of(&campaign.force(id, theatre), rules),
            });
        let remembered = campaign
            .sightings(side)
            .filter(|&(id, _)| campaign.is_fogged(side, theatre) && !campaign[id].exists());
        let remembered = remembered.map(|(_, seen)| Enemy {
            area: seen.area,
            age: campaign.turn() - seen.turn,
            marches: seen.duty.marches(),
            is_behind_walls: !seen.duty.marches() && theatre.walls(seen.area) > 0,
            army: Army::of(&campaign.reckon(seen, theatre), rules),
        });
        let enemies =
            in_sight.chain(remembered.filter(|enemy| !enemy.marches || enemy.age <= STALE));
        let force = campaign.force(column, theatre);
        Self {
            campaign,
            theatre,
            side,
            column,
            travel,
            ranges: theatre.map().ranges_from(campaign[column].area),
            objectives_held: BySide::new(|side| campaign.objectives_held(side, theatre)),
            nerve,
            army: Army::of(&force, rules),
            in_company: with_friends(column, campaign[column].area, IN_COMPANY, campaign, theatre),
            is_dispirited: force.mostly(|troops| troops.condition.demoralised),
            enemies: enemies.filter(|enemy| enemy.army.men > 0).collect(),
            supply: campaign
                .needs_supply(column, theatre)
                .then(|| campaign.supply_lines(side, travel, theatre)),
        }
    }

    pub fn area(&self) -> Area {
        self.campaign[self.column].area
    }

    pub fn is_fed_in(&self, area: Area) -> bool {
        self.supply.as_ref().is_none_or(|lines| lines.reaches(area))
    }

    /// Irregulars are worth more on the enemy's roads than in the ranks of an army that needs wagons,
    /// and a siege train would slow it down.
    pub fn goes_well_with(&self, other: ColumnId) -> bool {
        let [ours, theirs] = [self.column, other].map(|id| {
            let (campaign, theatre) = (self.campaign, self.theatre);
            (campaign.lives_off_the_country(id, theatre), campaign.is_only_a_train(id, theatre))
        });
        ours == theirs
    }

    pub fn is_outmatched(&self, id: ColumnId) -> bool {
        let at = self.campaign[id].area;
        self.enemy_about(at, THREATENS).is_some_and(|enemy| {
            let army = Army::of(&self.campaign.force(id, self.theatre), &self.theatre.rules);
            !self.dares(self.imagine(army, Role::Attacker, enemy, Terrain::Open), at)
        })
    }

    pub fn is_on_a_wide_front(&self) -> bool {
        self.theatre.scenario.opposed
            && self.theatre.map().objectives().nth(A_NARROW_FRONT).is_some()
    }

    /// He never splits an army again, so on a wide front he makes one of two only when he must.
    pub fn is_worth_joining(&self, other: ColumnId) -> bool {
        let (campaign, column) = (self.campaign, self.column);
        let larger = if campaign.men(other) > campaign.men(column) { other } else { column };
        !self.is_on_a_wide_front()
            || (!campaign.melts_away(column, self.theatre) && self.is_in_peril(larger))
    }

    fn is_in_peril(&self, id: ColumnId) -> bool {
        self.enemy_about(self.campaign[id].area, THREATENS).is_some_and(|enemy| {
            let army = Army::of(&self.campaign.force(id, self.theatre), &self.theatre.rules);
            let attacked = self.imagine(army, Role::Defender, enemy, Terrain::Open);
            attacked.loses > attacked.wins
        })
    }

    /// As one army: whoever is in the open in an area, and the columns that could be there within so many areas.
    pub fn enemy_about(&self, area: Area, within: u8) -> Option<Army> {
        let ranges = self.theatre.map().ranges_from(area);
        let is_near = |it: &&Enemy| {
            !it.is_behind_walls && ranges.is_within(it.area, if it.marches { within } else { 0 })
        };
        let near = || self.enemies.iter().filter(is_near).map(|enemy| &enemy.army);
        let (men, general) =
            (near().map(|army| army.men).sum(), near().map(|army| army.general).max()?);
        Some(Army { men, general, ..near().max_by_key(|army| army.men)?.clone() })
    }

    /// The column as it would be with its friends who are within so many areas of an area.
    pub fn with_friends(&self, area: Area, within: u8) -> Army {
        with_friends(self.column, area, within, self.campaign, self.theatre)
    }

    pub fn prospects(&self, order: Order) -> Prospects {
        self.weigh(self.campaign.prospect(order, self.theatre))
    }

    pub fn weigh(&self, prospect: Option<Prospect>) -> Prospects {
        prospect.map(|it| it.engagement()).map_or_else(Prospects::default, |engagement| {
            self.chances(
                &Matchup::of(&engagement, &self.theatre.rules),
                engagement.role_of(self.side),
            )
        })
    }

    /// A fight that is only imagined.
    pub fn imagine(&self, own: Army, role: Role, enemy: Army, terrain: Terrain) -> Prospects {
        let (attacker, defender) = if role == Role::Attacker { (own, enemy) } else { (enemy, own) };
        self.chances(
            &Matchup {
                armies: ByRole { attacker, defender },
                terrain,
                meeting: Meeting::Attack,
                walls: None,
            },
            role,
        )
    }

    fn chances(&self, matchup: &Matchup, role: Role) -> Prospects {
        let mut prospects = Prospects::default();
        odds::each_outcome(
            Fight::default(),
            &matchup.tables(&self.theatre.rules),
            1.0,
            &mut |resolution, chance| {
                let ([own, enemy], chance) =
                    ([role, !role].map(|role| resolution.results[role].fate), f64::from(chance));
                prospects.wins += if enemy.is_beaten() { chance } else { 0.0 };
                prospects.loses += if own.is_beaten() { chance } else { 0.0 };
                prospects.holds += if own == Fate::Holds { chance } else { 0.0 };
            },
        );
        prospects
    }

    /// The turns that it would take to beat an enemy, or to wait for him to leave.
    pub fn cost_of_passing(&self, enemy: ColumnId) -> u32 {
        if self.campaign.is_behind_walls(enemy, self.theatre) {
            let turns = self.siege_in_prospect(self.campaign[enemy].area);
            return turns.unwrap_or(NO_WAY_PAST) * TURN;
        }
        let chance = self.weigh(self.campaign.prospect_of_attack(enemy, self.theatre)).wins;
        let by_fighting = (2.0 * f64::from(TURN) / chance.max(0.05)) as u32;
        match self.campaign[enemy].duty {
            Duty::Blocking { until } => {
                by_fighting.min(u32::from((until + 1).saturating_sub(self.campaign.turn())) * TURN)
            }
            _ => by_fighting,
        }
    }

    /// The worth of holding an area, where a victory is worth 1.
    pub fn stake(&self, area: Area) -> f64 {
        match self.theatre.map().places.get(&area).filter(|place| place.kind == PlaceKind::Location)
        {
            Some(place) if place.objective => 0.5,
            Some(place) if place.depot => 0.3,
            Some(_) => 0.1,
            None => 0.0,
        }
    }

    /// Whether an attack on an area is worth making. A side that is not ahead grows bolder as time runs out.
    pub fn dares(&self, prospects: Prospects, area: Area) -> bool {
        let [own, enemy] = [self.side, !self.side].map(|side| self.objectives_held[side]);
        let elapsed = f64::from(self.campaign.turn()) / f64::from(self.theatre.scenario.turn_limit);
        let haste = elapsed * if own > enemy { 0.15 } else { 0.4 };
        prospects.wins > 0.0 && prospects.worth(self.stake(area)) >= self.nerve.margin - haste
    }

    /// From 0 up: how badly it would go for the column to be caught in an area next turn.
    pub fn danger(&self, area: Area) -> f64 {
        let ranges = self.theatre.map().ranges_from(area);
        let threatens = |enemy: &Enemy| {
            enemy.marches && enemy.age <= 1 && ranges.is_within(enemy.area, A_MARCH)
        };
        let Some(enemy) =
            self.enemy_about(area, A_MARCH).filter(|_| self.enemies.iter().any(threatens))
        else {
            return 0.0;
        };
        let caught = self.imagine(
            self.with_friends(area, 1),
            Role::Defender,
            enemy,
            self.theatre.map().terrain(area),
        );
        (caught.loses - caught.wins).max(0.0) * self.nerve.wariness
    }

    /// The best of the attacks on a marching column that are on offer, if any is good enough.
    pub fn best_attack(&self, legal: &[Order]) -> Option<Order> {
        let attacks = legal.iter().filter_map(|&order| {
            let Order::Attack(area) = order else { return None };
            let enemy = self
                .campaign
                .column_at(area, !self.side)
                .filter(|&id| self.campaign[id].marches())?;
            let Some(prospect) = self.campaign.prospect(order, self.theatre) else {
                // Empty boats are there for the taking.
                return Some((order, 0.0));
            };
            // The friends of both will come to the guns.
            let mut matchup = Matchup::of(&prospect.engagement(), &self.theatre.rules);
            matchup.armies.defender = self.enemy_about(self.campaign[enemy].area, 1)?;
            matchup.armies.attacker =
                Army { forced_march: self.army.forced_march, ..self.with_friends(self.area(), 1) };
            let prospects = self.chances(&matchup, Role::Attacker);
            self.dares(prospects, area).then(|| (order, prospects.worth(self.stake(area))))
        });
        attacks.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(order, _)| order)
    }

    pub fn stand_or_go(&self, legal: &[Order]) -> Order {
        let stake = self.stake(self.area());
        let caught = 1.0 - odds::chance_of_avoiding(self.campaign, self.theatre).to_f64();
        let by_going = caught * self.prospects(Order::Avoid).worth(stake);
        let by_standing = self.prospects(Order::GiveBattle).worth(stake);
        // Giving ground also gives the enemy the road, which is worth a steady man's margin.
        let pride = 2.0 * Nerve::from(Temperament::Steady).margin - self.nerve.margin;
        match legal.contains(&Order::RetireInside) {
            true if by_standing < stake => Order::RetireInside,
            _ if by_standing + pride >= by_going => Order::GiveBattle,
            _ => Order::Avoid,
        }
    }

    /// He stays away only from a fight that his coming would not help, and that is as good as lost.
    pub fn answer_the_guns(&self) -> Order {
        let [with, without] =
            [Order::MarchToTheGuns, Order::Stay].map(|order| self.prospects(order).worth(0.0));
        if with > without || (with >= without && with > 0.0) {
            Order::MarchToTheGuns
        } else {
            Order::Stay
        }
    }
}

fn with_friends(
    column: ColumnId,
    area: Area,
    within: u8,
    campaign: &Campaign,
    theatre: &Theatre,
) -> Army {
    let (side, ranges) = (campaign[column].side, theatre.map().ranges_from(area));
    let near =
        campaign.army(side).filter(|&(id, it)| id == column || ranges.is_within(it.area, within));
    let force = campaign.force_of(side, &near.map(|(id, _)| id).collect::<Vec<_>>(), theatre);
    Army { forced_march: false, ..Army::of(&force, &theatre.rules) }
}
