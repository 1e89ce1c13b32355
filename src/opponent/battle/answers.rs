//! Every decision but a unit's action: charges answered, targets chosen and orders written.

use super::appreciation::{Appreciation, is_content};
use super::worth::{Motive, Reason};
use super::{Decision, Doctrine, Staff, deployment};
use crate::base::engine::Side;
use crate::base::grid::Square;
use crate::systems::battle::{
    Aim, Battle, BrigadeId, Charge, CommandSystem, Directive, Field, Order, Posture, Reaction,
    Step, UnitId,
};

/// What driving in a screen is worth, as light infantry usually do.
const A_SCREEN: f32 = 0.25;

pub(super) fn answer(battle: &Battle, doctrine: &Doctrine, staff: Staff) -> Decision {
    let side = battle.deciding();
    let view = || Appreciation::new(battle, side, doctrine, staff);
    let order = match *battle.step() {
        Step::React(charge) => return meet(charge, battle, &view(), staff),
        Step::PressOn(charge) => return go_on_with(charge, battle, &view(), staff),
        Step::Deploy(_) => deployment::next_placement(battle, side, doctrine, staff),
        Step::Command => staff.field.brigades(side).find_map(|id| new_order(id, battle, staff)),
        Step::Fire(_) => better_aim(battle, side, view, staff),
        Step::Intercept(pursuer) => battle
            .interceptors(pursuer, staff.field)
            .min_by_key(|&id| battle[id].hp)
            .map(Order::Face),
        Step::ChooseMelee => battle.melees().next().map(|units| Order::Melee(units.attacker)),
        _ => None,
    };
    order.unwrap_or(Order::Proceed).into()
}

/// He stands only if he would gladly have the melee.
fn meet(charge: Charge, battle: &Battle, view: &Appreciation, staff: Staff) -> Decision {
    let table = battle.pressed_home(charge, false, staff.field);
    match view.worth_of_contact(&table, charge.charger) {
        Some((worth, losing)) if worth > 0.0 => Decision {
            order: Order::Stand,
            reason: Some(Reason::melee(charge.charger, 1.0 - losing)),
        },
        _ => {
            let reason = Reason { motive: Motive::Danger, about: Some(charge.charger), figure: 0 };
            Decision { order: Order::React, reason: Some(reason) }
        }
    }
}

fn go_on_with(charge: Charge, battle: &Battle, view: &Appreciation, staff: Staff) -> Decision {
    let Charge { charger, target, reaction, .. } = charge;
    if reaction == Reaction::Evade {
        let here = battle[charger].posture();
        let there = Posture { at: here.at.step(here.facing).unwrap_or(here.at), ..here };
        let is_better = view.worth_at(battle, charger, there).total()
            > view.worth_at(battle, charger, here).total();
        return if is_better { Order::PressOn } else { Order::Halt }.into();
    }
    let table = battle.pressed_home(charge, true, staff.field);
    let (worth, winning) = view.worth_of_contact(&table, charger).unwrap_or_default();
    Decision {
        order: if worth > 0.0 { Order::PressOn } else { Order::Halt },
        reason: Some(Reason::melee(target, winning)),
    }
}

/// The first unit that could do better than the target proposed for it.
fn better_aim<'a>(
    battle: &Battle,
    side: Side,
    view: impl Fn() -> Appreciation<'a>,
    staff: Staff,
) -> Option<Order> {
    let view = std::cell::LazyCell::new(view);
    let worth = |unit: UnitId, aim| match aim {
        Aim::Unit(target) => (battle.volley(unit, target, staff.field))
            .map_or(0.0, |volley| view.worth_of_volley(volley, target)),
        Aim::Screen(_) => A_SCREEN,
    };
    battle.army(side).find_map(|(unit, state)| {
        let planned = state.bound.aim?;
        // Two dice in each phase of a melee are worth more than a volley.
        if battle.is_supporting(unit) {
            return Some(Order::Aim { unit, aim: None });
        }
        let others = battle.aims(unit, staff.field).filter(|&aim| aim != planned);
        let (best, aim) = others
            .map(|aim| (worth(unit, aim), aim))
            .max_by(|one, other| one.0.total_cmp(&other.0))?;
        (best > worth(unit, planned)).then_some(Order::Aim { unit, aim: Some(aim) })
    })
}

/// Whether a brigade is under written orders, and has none on the way.
pub(super) fn takes_orders(brigade: BrigadeId, battle: &Battle, field: &Field) -> bool {
    field.command(field.brigade(brigade).side) == CommandSystem::WrittenOrders
        && !field.brigade(brigade).is_headquarters
        && battle[brigade].courier.is_none()
        && battle.has_troops(brigade)
}

/// A written order for a brigade whose present one no longer serves.
pub(super) fn new_order(brigade: BrigadeId, battle: &Battle, staff: Staff) -> Option<Order> {
    let (field, side, state) = (staff.field, battle.phasing(), &battle[brigade]);
    if !takes_orders(brigade, battle, field) {
        return None;
    }
    let content = is_content(battle, side, staff);
    let objectives = field.scenario.objectives.iter().enumerate();
    let places = objectives
        .filter(|&(index, _)| (battle.holder(index) == Some(side)) == content)
        .map(|(_, objective)| objective.at);
    let enemies = battle.army(!side).filter(|(_, enemy)| !enemy.is_routing() && !content);
    let goals: Vec<Square> = places.chain(enemies.map(|(_, enemy)| enemy.at)).collect();
    let nearest = goals.iter().copied().min_by_key(|goal| goal.distance(state.general));
    let directive = match (state.directive, nearest) {
        _ if state.broken && !content => Directive::Retire,
        (_, None) => Directive::Hold,
        (_, Some(goal)) if content && goal.distance(state.general) <= 2 => Directive::Hold,
        (Directive::Attack(at), _) if goals.iter().any(|goal| goal.distance(at) <= 1) => {
            return None;
        }
        (_, Some(goal)) => Directive::Attack(goal),
    };
    (directive != state.directive).then_some(Order::Write { brigade, directive })
}
