//! A commander's view of the table: what each thing that a unit could do is worth to him.

mod array;
mod combat;
mod drill;
mod goals;
mod stand;

use std::cell::Cell;
use std::rc::Rc;

use array::Array;
use combat::Memo;
pub(super) use goals::is_content;
use stand::Stand;

use super::action::UnitAction;
use super::worth::{Motive, Reason, Worth};
use super::{Doctrine, Staff};
use crate::base::engine::Side;
use crate::base::grid::Swathes;
use crate::systems::battle::{
    Battle, Control, Fighter, Formation, Ground, Manoeuvre, Order, Posture, Unit, UnitId,
};

/// What is looked up about a unit again and again.
#[derive(Clone, Copy)]
struct Note {
    unit: Unit,
    fighter: Fighter,
    /// Whether it is under command and has its square to itself.
    free: bool,
    /// Whether it may be fired at or charged.
    alone: bool,
    shaken: bool,
    /// Its longest range.
    range: u8,
    allowance: u8,
    /// What one of its hit points is worth.
    stake: f32,
}

/// The turns that stormers are taken to have waited already. A firefight with a wall is not to be won.
const STORMERS_HASTE: u16 = 14;

#[derive(Clone)]
pub(super) struct Appreciation<'a> {
    staff: Staff<'a>,
    doctrine: &'a Doctrine,
    side: Side,
    /// Whether he wins by keeping what he has.
    content: bool,
    urgency: f32,
    notes: Vec<Note>,
    /// The maps of the squares that each enemy might fire on, and charge into.
    fire: Swathes,
    charges: Swathes,
    /// His batteries, a bit for each.
    guns: u64,
    array: Array,
    /// Shared by the drafts of one bound.
    memo: Rc<Memo>,
}

impl<'a> Appreciation<'a> {
    pub fn new(battle: &Battle, side: Side, doctrine: &'a Doctrine, staff: Staff<'a>) -> Self {
        let field = staff.field;
        let mut stakes = [None; crate::systems::battle::MOST_BRIGADES];
        let notes = battle.ids().map(|id| {
            let brigade = battle[id].brigade;
            let stake = *stakes[usize::from(brigade.0)].get_or_insert_with(|| {
                let (lost, limit) = battle.brigade_losses(brigade, field);
                let at_risk = !field.brigade(brigade).is_headquarters && lost < limit;
                1.0 + doctrine.brittle * f32::from(at_risk) * f32::from(lost) / f32::from(limit)
            });
            let guns = if battle[id].troop.is_artillery() { doctrine.guns } else { 1.0 };
            Note::of(battle, id, stake * guns, staff)
        });
        let is_a_storm = battle.army(!side).any(|(_, enemy)| {
            matches!(field.scenario.ground_at(enemy.at), Ground::Wall | Ground::Breach)
        });
        let guns = battle.army(side).filter(|(_, unit)| unit.troop.is_artillery());
        let mut view = Self {
            staff,
            doctrine,
            side,
            content: is_content(battle, side, staff),
            urgency: doctrine.urgency(battle.turn() + if is_a_storm { STORMERS_HASTE } else { 0 }),
            notes: notes.collect(),
            fire: Swathes::default(),
            charges: Swathes::default(),
            guns: guns.fold(0, |all, (id, _)| all | 1 << id.0),
            array: Array::NONE,
            memo: Rc::default(),
        };
        if doctrine.reserve > 0.0 {
            view.array = view.survey_the_array(battle);
        }
        battle.army(!side).for_each(|(enemy, _)| view.map(enemy));
        view
    }

    /// Looks again at a unit that has acted, or been charged.
    pub fn refresh(&mut self, battle: &Battle, id: UnitId) {
        self.notes[usize::from(id.0)] = Note::of(battle, id, self.note(id).stake, self.staff);
        if battle[id].side != self.side {
            self.map(id);
        }
    }

    /// Nothing is rubbed out, so what the maps show must still be checked.
    fn map(&mut self, enemy: UnitId) {
        let Note { unit, free, range, allowance, .. } = *self.note(enemy);
        if free && range > 0 {
            self.fire.insert(enemy.0, unit.at, range);
        }
        if free && unit.may_charge() {
            self.charges.insert(enemy.0, unit.at, allowance);
        }
    }

    fn own_guns(&self, besides: UnitId) -> impl Iterator<Item = &Unit> {
        UnitId::each(self.guns & !(1 << besides.0)).map(|id| &self.note(id).unit)
    }

    #[inline]
    fn note(&self, id: UnitId) -> &Note {
        &self.notes[usize::from(id.0)]
    }

    /// Shows `consider` each legal action of a unit, with what it gains over doing nothing. It
    /// answers with the gain below which it has no more interest, and `floor` is that at first.
    #[inline]
    pub fn weigh_actions(
        &self,
        battle: &Battle,
        id: UnitId,
        floor: f32,
        mut consider: impl FnMut(Weighed) -> f32,
    ) {
        let (field, unit, goal) = (self.staff.field, &battle[id], self.goal(battle, id));
        let mut stand = Stand::new(self, battle, id, unit.posture(), &goal);
        stand.weigh_menaces();
        let staying = stand.worth(&stand.facing(unit.facing, true));
        let before = if unit.control == Control::InHand {
            staying.total()
        } else {
            staying.total().min(0.0)
        };
        let (floor, gain) =
            (Cell::new(floor), |total: f32, pips: u8| (total - before) / f32::from(pips.max(1)));
        let mut offer = |to, gain: f32, winning, worth: &dyn Fn() -> Worth| {
            if gain >= floor.get() {
                let shaken = self.note(id).shaken;
                floor.set(consider(Weighed {
                    unit: id,
                    to,
                    gain,
                    worth,
                    staying: &staying,
                    winning,
                    shaken,
                }));
            }
        };
        let drill = self.drill(battle, id);
        let (mut price, mut at_best) = ((unit.at, battle.cost(id, unit.at, field)), f32::INFINITY);
        battle.each_manoeuvre(id, field, |way| {
            if price.0 != way.to.at {
                price = (way.to.at, battle.cost(id, way.to.at, field));
            }
            let Ok(pips) = price.1 else { return };
            if !drill.allows(way) {
                return;
            }
            if !stand.is(way.to) {
                stand = Stand::new(self, battle, id, way.to, &goal);
                at_best = if way.target.is_none() { stand.at_best() } else { f32::INFINITY };
            }
            if gain(at_best, pips) < floor.get() {
                return;
            }
            stand.weigh_menaces();
            let facets = stand.facing(way.to.facing, way.may_fire);
            match way.target {
                None => {
                    offer(way.to, gain(stand.total(&facets), pips), 0.0, &|| stand.worth(&facets))
                }
                Some(target) => {
                    let (worth, winning) = self.worth_of_charge(
                        battle,
                        id,
                        way,
                        target,
                        &stand.worth(&facets),
                        &staying,
                    );
                    offer(way.to, gain(worth.total(), pips), winning, &|| worth);
                }
            }
        });
        if unit.control != Control::InHand {
            let mut orders = Vec::new();
            battle.list_orders_for(id, field, &mut orders);
            for order in orders {
                let Order::Rally { to, .. } = order else { continue };
                let mut worth = self.worth_at(battle, id, to);
                worth[Motive::Rally] = self.worth_of_rally(battle, id) + before - staying.total();
                offer(
                    to,
                    gain(worth.total(), battle.rally_cost(id, field).unwrap_or(0)),
                    0.0,
                    &|| worth,
                );
            }
        }
    }

    /// What it is worth for a unit to stand so, with its action spent.
    pub fn worth_at(&self, battle: &Battle, id: UnitId, to: Posture) -> Worth {
        let mut stand = Stand::new(self, battle, id, to, &self.goal(battle, id));
        stand.weigh_menaces();
        stand.worth(&stand.facing(to.facing, false))
    }

    /// A pursuer is left to its work while its quarry is nearly finished.
    fn worth_of_rally(&self, battle: &Battle, id: UnitId) -> f32 {
        let quarry = battle.in_contact_with(id).map(|router| f32::from(battle[router].hp));
        self.doctrine.rally * quarry.map_or(1.0, |hp| hp / (hp + 2.0))
    }

    /// `there` is the worth of the target's square, were the charger to have it to itself.
    fn worth_of_charge(
        &self,
        battle: &Battle,
        id: UnitId,
        way: Manoeuvre,
        target: UnitId,
        there: &Worth,
        staying: &Worth,
    ) -> (Worth, f32) {
        let (doctrine, mut worth) = (self.doctrine, Worth::default());
        let (value, winning) = self.charge_by(battle, id, way);
        let dash =
            if self.content { doctrine.dash } else { doctrine.dash + 0.3 * (self.urgency - 1.0) };
        worth.set(Motive::Melee, value + dash, Some(target));
        for motive in [Motive::Danger, Motive::Exposure] {
            worth[motive] = there[motive] * doctrine.aftermath;
        }
        for motive in [Motive::Objective, Motive::Shelter, Motive::Advance] {
            worth[motive] = there[motive] * winning + staying[motive] * (1.0 - winning);
        }
        worth[Motive::GoodOrder] = staying[Motive::GoodOrder];
        (worth, winning)
    }
}

/// An action with its worth. Only the one that is chosen is put into words.
pub(super) struct Weighed<'a> {
    unit: UnitId,
    pub to: Posture,
    /// For each PIP that it costs.
    pub gain: f32,
    worth: &'a dyn Fn() -> Worth,
    staying: &'a Worth,
    winning: f32,
    shaken: bool,
}

impl Weighed<'_> {
    pub fn action(&self, battle: &Battle) -> UnitAction {
        let (unit, to) = (&battle[self.unit], self.to);
        let target = battle.unit_at(to.at, !unit.side).filter(|_| to.at != unit.at);
        let is_limbering = to.formation == Formation::Limbered && unit.formation != to.formation;
        let reason = match (target, (self.worth)().chief_gain_over(self.staying)) {
            (Some(target), _) => Reason::melee(target, self.winning),
            _ if unit.control != Control::InHand => Motive::Rally.into(),
            (_, (Motive::Advance, Some(enemy)))
                if battle[enemy].at.distance(to.at) > battle[enemy].at.distance(unit.at)
                    && self.shaken =>
            {
                Motive::Retirement.into()
            }
            (_, (Motive::Advance, about))
                if to.at == unit.at && !is_limbering && about.is_some() =>
            {
                Reason { motive: Motive::Front, about, figure: 0 }
            }
            (_, (motive, about)) => {
                let from = if matches!(motive, Motive::Danger | Motive::Exposure) {
                    unit.at
                } else {
                    to.at
                };
                Reason {
                    motive,
                    about,
                    figure: about.map_or(0, |other| battle[other].at.distance(from)),
                }
            }
        };
        UnitAction { unit: self.unit, to, reason, gain: self.gain }
    }
}

impl Note {
    fn of(battle: &Battle, id: UnitId, stake: f32, staff: Staff) -> Self {
        let (fighter, rules) = (battle.fighter(id, staff.field), &staff.field.rules);
        let alone = battle[id].is_on_table() && battle.in_contact_with(id).is_none();
        Self {
            unit: battle[id],
            fighter,
            free: alone && battle[id].control == Control::InHand,
            alone,
            shaken: fighter.is_shaken(rules),
            range: fighter.reach(rules),
            allowance: staff.field.allowance(battle[id].troop),
            stake,
        }
    }
}
