//! Drawing up the army. It starts from the usual array, and moves whoever the ground suits elsewhere.

use super::appreciation::is_content;
use super::arrangement::Arrangement;
use super::{Doctrine, Staff};
use crate::base::dice::Generator;
use crate::base::engine::Side;
use crate::base::grid::{Facing, Square};
use crate::systems::battle::{Battle, Formation, Order, Posture, Shelter, Troop, UnitId};

/// For each square from its place in the array, and each row behind the front.
const OUT_OF_PLACE: f32 = 0.35;
const HANGING_BACK: f32 = 0.5;
/// For each square of a battery's field of fire, and for a hill to fire from.
const IN_SIGHT: f32 = 0.12;
const A_HILL: f32 = 0.6;
/// For each step that the ground adds to its march on the enemy.
const A_DETOUR: f32 = 0.8;
const WORTH_DOING: f32 = 0.1;

/// The change that gains most. Each raises the worth of one unit and touches no other, so they end.
pub(super) fn next_placement(
    battle: &Battle,
    side: Side,
    doctrine: &Doctrine,
    staff: Staff,
) -> Option<Order> {
    let defending = is_content(battle, side, staff);
    let mut orders = Vec::new();
    let mut best = (WORTH_DOING, None);
    for (id, unit) in battle.army(side) {
        let worth = |to| worth(id, to, defending, doctrine, staff);
        let now = worth(unit.posture());
        battle.list_orders_for(id, staff.field, &mut orders);
        for order in orders.drain(..) {
            if let Order::Place { to, .. } = order
                && (to.at == unit.at || battle.is_empty(to.at))
                && to.facing == side.forwards()
                && worth(to) - now > best.0
            {
                best = (worth(to) - now, Some(order));
            }
        }
    }
    best.1
}

/// Something for the search to try: a wing moved over, or one unit placed or formed otherwise.
pub(super) fn change(
    table: &Battle,
    side: Side,
    random: &mut Generator,
) -> Option<Vec<Arrangement>> {
    let mut army: Vec<_> = table.army(side).collect();
    let (&(id, unit), &(_, other)) = (random.choose(&army)?, random.choose(&army)?);
    let place = |id: UnitId, at| Arrangement::Place(id, Posture { at, ..table[id].posture() });
    match random.face(6) {
        1 | 2 => {
            let way = *random.choose(&[Facing::East, Facing::West])?;
            let along = |at: Square| i16::from(at.x) * i16::from(way.offset().0);
            army.retain(|(_, it)| along(it.at) <= along(unit.at));
            // Those who lead go first, to make room.
            army.sort_by_key(|(_, it)| -along(it.at));
            army.iter().map(|&(id, it)| Some(place(id, it.at.step(way)?))).collect()
        }
        3 => Some(vec![place(id, other.at)]),
        4 | 5 => Some(vec![place(id, other.at.step(*random.choose(&Facing::ALL)?)?)]),
        _ => {
            let formation = *random.choose(unit.troop.formations())?;
            let to = Posture { formation, ..unit.posture() };
            (formation != Formation::Square).then(|| vec![Arrangement::Place(id, to)])
        }
    }
}

fn worth(id: UnitId, to: Posture, defending: bool, doctrine: &Doctrine, staff: Staff) -> f32 {
    let (field, card) = (staff.field, staff.field.card(id));
    let (scenario, side, troop) = (&field.scenario, card.side, card.troop);
    let ground = scenario.ground_at(to.at);
    let rows_behind =
        field.rules.movement.deployment_rows.saturating_sub(scenario.depth(to.at, side) + 1);
    let mut worth = -OUT_OF_PLACE * f32::from(to.at.distance(card.start.at))
        - HANGING_BACK * f32::from(rows_behind)
        - f32::from(to.facing.angle_to(side.forwards()));

    let march = field.steps_home(to.at, !side, troop).min(99);
    worth -= A_DETOUR * f32::from(march - u16::from(scenario.depth(to.at, !side)).min(march));
    if defending && troop.is_infantry() {
        let held = scenario.objectives.iter().map(|objective| objective.at.distance(to.at)).min();
        worth += held.map_or(0.0, |distance| doctrine.objective / f32::from(1 + distance));
        worth += f32::from(ground.shelter() != Shelter::Open);
    }
    if troop.is_artillery() {
        let range = field.rules.fire.artillery_long.range.0;
        let covered = scenario.ground.squares().filter(|&at| {
            at.distance(to.at) <= range
                && to.at.has_in_arc(to.facing, at)
                && to.at.can_see(at, |between| scenario.ground_at(between).blocks_sight())
        });
        worth += IN_SIGHT * covered.count() as f32 + A_HILL * f32::from(ground.is_hill());
    }
    // The defender's guns, and any that can reach the enemy's rows, begin in action.
    let gap = scenario.depth(to.at, !side).saturating_sub(field.rules.movement.deployment_rows - 1);
    let in_range = troop != Troop::HorseArtillery && gap <= field.rules.fire.artillery_long.range.0;
    worth
        + match to.formation {
            Formation::Deployed if defending || in_range => 1.0,
            Formation::Deployed | Formation::Square => -1.0,
            Formation::Column => doctrine.column * 2.0,
            _ => 0.0,
        }
}
