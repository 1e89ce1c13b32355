//! What he reckons before any rehearsal: how strong the enemy is, what each army can still bear,
//! and how long each town would hold up a march.

use std::rc::Rc;

use super::chart::{Chart, Gait, Toll};
use super::exercise::Board;
use super::fortunes::{Fight, Troops};
use crate::base::engine::{ByRole, BySide, Side};
use crate::model::army::{Meeting, Terrain};
use crate::opponent::Temperament;
use crate::opponent::campaign::roads::TURN;
use crate::systems::campaign::{Area, Campaign, Holding, Theatre};

/// The percentage of his own army that he supposes the enemy to have, until he has seen more.
/// To suppose them equal has him shying at phantoms.
const SUPPOSED: u64 = 55;
/// However much the enemy has lost, he is not recalled yet, and is taken to have this share still to spare.
const LEAST_TO_SPARE: f32 = 0.2;

/// The enemy's army before it lost anyone, by the most that he has yet accounted for.
pub fn enemy_strength(before: u32, known: &Campaign, theatre: &Theatre) -> u32 {
    let side = known.deciding();
    let marching = known.sightings(side).filter(|(_, it)| it.duty.marches());
    let seen = match known.is_fogged(side, theatre) {
        true => marching.fold(0_u32, |all, (_, it)| all.saturating_add(it.men)),
        false => known.army_strength(!side).1,
    };
    let supposed = u64::from(known.army_strength(side).0) * SUPPOSED / 100;
    before.max(supposed as u32).max(seen.saturating_add(lost_by_the_enemy(known, theatre)))
}

/// For good, by the usual share of those whom he has seen fall.
fn lost_by_the_enemy(known: &Campaign, theatre: &Theatre) -> u32 {
    let fallen = known.losses_inflicted(known.deciding());
    fallen.saturating_sub(theatre.campaign_rules().wounded.of(fallen).iter().sum())
}

pub fn board(
    known: &Campaign,
    chart: &Rc<Chart>,
    temperament: Temperament,
    enemy_strength: u32,
) -> Board {
    let (side, theatre) = (known.deciding(), &chart.theatre);
    let ways = BySide::new(|side| {
        let towns = chart.towns.iter().map(|town| chart.site(town.at).area);
        let tolls: Vec<_> = towns.map(|at| toll(at, side, known, chart)).collect();
        [Gait::Marching, Gait::Shipped, Gait::Laden].map(|gait| chart.ways(gait, &tolls))
    });
    let ((full, left), fewest) = (known.army_strength(side), known.recall_strength(side, theatre));
    let own = [left, full].map(|men| men.saturating_sub(fewest).max(1) as f32);
    let lost = lost_by_the_enemy(known, theatre);
    let spare =
        (enemy_strength as f32 * (1.0 - theatre.scenario.recall_below as f32 / 100.0)).max(1.0);
    let theirs = match theatre.scenario.opposed {
        true => [(spare - lost as f32).max(spare * LEAST_TO_SPARE), spare],
        false => [f32::MAX; 2],
    };
    Board {
        chart: chart.clone(),
        side,
        ways,
        men_to_spare: BySide::new(|whose| if whose == side { own } else { theirs }),
        enemy_left: enemy_strength.saturating_sub(lost),
        care: match temperament {
            Temperament::Cautious => 2.2,
            Temperament::Steady => 1.4,
            Temperament::Rash => 0.6,
        },
        has_depots: theatre.map().depots().next().is_some(),
        worth_of_objectives: theatre.map().worth(theatre.map().objectives()).max(1) as f32,
    }
}

fn toll(at: Area, side: Side, known: &Campaign, chart: &Chart) -> Toll {
    let theatre = &chart.theatre;
    let delay = match known.holding(at) {
        _ if known.is_besieged_by(at, side) => 0,
        Some(Holding::Held(holder)) if holder == side => TURN / 2,
        Some(Holding::Held(_)) if theatre.walls(at) > 0 => 5 * TURN,
        Some(_) => {
            turns_to_storm(at, side, known, chart).map_or(TURN + TURN / 5, |turns| turns * TURN)
        }
        None => 2 * TURN,
    };
    Toll { delay: delay as u16, has_ships: theatre.is_a_port(at) && known.is_held_by(at, side) }
}

/// What it would cost a side's largest column to get past a town's garrison, if it has one.
fn turns_to_storm(at: Area, side: Side, known: &Campaign, chart: &Chart) -> Option<u32> {
    let garrison = known.stack(at, !side).find(|&id| !known[id].marches())?;
    let (army, _) = known.army(side).max_by_key(|&(id, _)| known.men(id))?;
    let [attacker, defender] =
        [army, garrison].map(|id| chart.reckoner.troops(&known.force(id, &chart.theatre)));
    let troops =
        ByRole { attacker: Troops { tired: false, forced_march: false, ..attacker }, defender };
    let fight = Fight { troops, terrain: Terrain::Rough, meeting: Meeting::Attack, walls: None };
    Some((2.0 / chart.reckoner.fortunes(&fight).beaten.defender.max(0.1)).round() as u32)
}
