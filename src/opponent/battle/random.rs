//! A baseline for measuring: any unit, and then any of its orders.

use arrayvec::ArrayVec;

use crate::base::dice::Generator;
use crate::base::engine::Engine;
use crate::systems::battle::{Battle, Field, MOST_UNITS, Order, Step};

/// Ending the step counts as one more unit. It never concedes, which would measure nothing.
pub(super) fn order(battle: &Battle, field: &Field, random: &mut Generator) -> Option<Order> {
    if !matches!(battle.step(), Step::Deploy(_) | Step::Move | Step::Fire(_)) {
        return random.choose(&battle.orders(field)).copied();
    }
    let mut untried: ArrayVec<_, MOST_UNITS> =
        battle.army(battle.deciding()).map(|(id, _)| id).collect();
    let mut orders = Vec::with_capacity(128);
    while orders.is_empty() {
        let pick = usize::from(random.face(untried.len() as u8 + 1)) - 1;
        let Some(unit) = untried.swap_pop(pick) else { return Some(Order::Proceed) };
        battle.list_orders_for(unit, field, &mut orders);
    }
    random.choose(&orders).copied()
}
