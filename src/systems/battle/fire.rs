//! Phase 4: who can fire at whom, both sides' fire at once, and the duels of skirmishers.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Battle, Control, Event, Field, Order, Referee, Roll, Step, Troop, Unit, UnitId, Volley,
    VolleyWorking,
};
use crate::base::engine::{Combat, EventSink, Next, Side};
use crate::base::grid::Square;

/// What a unit will fire at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    Unit(UnitId),
    /// Light infantry may engage a unit's screen instead.
    Screen(UnitId),
}

impl Battle {
    pub fn has_in_arc(&self, id: UnitId, square: Square, field: &Field) -> bool {
        self.has_no_flanks(id, field) || self[id].at.has_in_arc(self[id].facing, square)
    }

    /// Guns on a hill see over units, except those next to the target.
    pub fn can_see(&self, troop: Troop, from: Square, target: Square, field: &Field) -> bool {
        let scenario = &field.scenario;
        let overhead = troop.is_artillery() && scenario.ground_at(from).is_hill();
        from.can_see(target, |between| {
            let seen_over = overhead && between.distance(target) > 1;
            scenario.ground_at(between).blocks_sight() || !(seen_over || self.is_empty(between))
        })
    }

    /// Whether a square is in a unit's range, arc and sight.
    pub fn covers(&self, id: UnitId, square: Square, field: &Field) -> bool {
        let range = self[id].at.distance(square);
        range > 0
            && self.has_in_arc(id, square, field)
            && self.fighter(id, field).weapon(range, &field.rules).is_ok()
            && self.can_see(self[id].troop, self[id].at, square, field)
    }

    /// A unit's fire at an enemy, if it may fire at it in this bound.
    pub fn volley(&self, firer: UnitId, target: UnitId, field: &Field) -> Option<Volley> {
        let unit = &self[firer];
        let may_fire =
            unit.control == Control::InHand && !unit.bound.cannot_fire && !unit.troop.is_cavalry();
        // In contact it may fire only at its charger, and nobody else may fire at either.
        let is_clear = || match self.in_contact_with(firer) {
            Some(enemy) => enemy == target && self[enemy].bound.charged,
            None => {
                self.covers(firer, self[target].at, field) && self.in_contact_with(target).is_none()
            }
        };
        if !may_fire || !is_clear() {
            return None;
        }
        let range = unit.at.distance(self[target].at).max(1);
        Volley::new(&self.fighter(firer, field), &self.fighter(target, field), range, &field.rules)
            .ok()
    }

    /// The enemies whose screens are within reach of a unit's skirmishers.
    fn screens_in_reach(&self, id: UnitId, field: &Field) -> impl Iterator<Item = UnitId> {
        let in_reach = move |&enemy: &UnitId| {
            let at = self[enemy].at;
            self.screen_is_out(enemy, field)
                && self.has_in_arc(id, at, field)
                && self.can_see(self[id].troop, self[id].at, at, field)
        };
        let near = self.within(field.rules.screens.range.0, self[id].at, !self[id].side);
        near.map(|(enemy, _)| enemy).filter(in_reach)
    }

    /// A glance, which spares most units a proper look.
    fn may_find_a_target(&self, id: UnitId, field: &Field) -> bool {
        let Unit { troop, at, side, .. } = self[id];
        let fire = &field.rules.fire;
        let small_arms = [fire.infantry, fire.square, fire.light_infantry].map(|it| it.range.0);
        let reach = small_arms.into_iter().fold(field.rules.screens.range.0, u8::max);
        troop.is_artillery() || self.within(reach, at, !side).next().is_some()
    }

    /// All that a unit could fire at.
    pub fn aims(&self, id: UnitId, field: &Field) -> impl Iterator<Item = Aim> {
        let unit = &self[id];
        let reach =
            if unit.bound.cannot_fire { 0 } else { self.fighter(id, field).reach(&field.rules) };
        let enemies = self.within(reach, unit.at, !unit.side).map(|(enemy, _)| enemy);
        let skirmishes =
            unit.troop == Troop::LightInfantry && !unit.bound.cannot_fire && self.is_free(id);
        let screens = skirmishes.then(|| self.screens_in_reach(id, field)).into_iter().flatten();
        enemies
            .filter(move |&enemy| self.volley(id, enemy, field).is_some())
            .map(Aim::Unit)
            .chain(screens.map(Aim::Screen))
    }

    /// The screens that a unit's own could engage.
    pub fn duels(&self, id: UnitId, field: &Field) -> impl Iterator<Item = UnitId> {
        let is_out = self.screen_is_out(id, field);
        is_out.then(|| self.screens_in_reach(id, field)).into_iter().flatten()
    }

    /// Every way of changing what a unit is to fire at.
    pub(super) fn list_aims(&self, unit: UnitId, field: &Field, out: &mut Vec<Order>) {
        let planned = self[unit].bound;
        let aims = self.aims(unit, field).map(Some).chain([None]).filter(|&aim| aim != planned.aim);
        out.extend(aims.map(|aim| Order::Aim { unit, aim }));
        let duels = self
            .duels(unit, field)
            .map(Some)
            .chain([None])
            .filter(|&target| target != planned.duel);
        out.extend(duels.map(|target| Order::Duel { unit, target }));
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn fire_phase(&mut self) {
        self.propose_targets(self.battle.phasing);
    }

    /// Aims each unit of a side at its nearest target, and asks if there is any.
    fn propose_targets(&mut self, side: Side) {
        let mut any = false;
        self.battle.survey();
        for id in self.battle.ids() {
            let battle = &*self.battle;
            if battle[id].is_on_table()
                && battle[id].side == side
                && battle.may_find_a_target(id, self.field)
            {
                let range = |target: UnitId| battle[target].at.distance(battle[id].at);
                let aim = battle
                    .aims(id, self.field)
                    .min_by_key(|&(Aim::Unit(target) | Aim::Screen(target))| range(target));
                let duel = battle.duels(id, self.field).min_by_key(|&target| range(target));
                let slate = self.battle.slate(id);
                (slate.aim, slate.duel) = (aim, duel);
                any |= aim.is_some() || duel.is_some();
            }
        }
        if any { self.ask(Step::Fire(side)) } else { self.targets_named(side) }
    }

    pub(super) fn targets_named(&mut self, side: Side) {
        if side == self.battle.phasing { self.propose_targets(!side) } else { self.next_shot() }
    }

    fn next_shot(&mut self) {
        self.battle.survey();
        for id in self.battle.ids() {
            if let Some(target) = self.battle.slate(id).duel.take() {
                // Two screens that have picked each other fight once.
                self.battle.slate(target).duel.take_if(|other| *other == id);
                return self.roll_for(Roll::Duel {
                    challenger: id,
                    target,
                    whole_unit: false,
                    best: None,
                });
            }
            let Some(aim) = self.battle.slate(id).aim.take() else { continue };
            self.battle.slate(id).fired = true;
            match aim {
                Aim::Screen(target) => {
                    return self.roll_for(Roll::Duel {
                        challenger: id,
                        target,
                        whole_unit: true,
                        best: None,
                    });
                }
                Aim::Unit(target) => {
                    if let Some(volley) = self.battle.volley(id, target, self.field) {
                        return self.continue_volley(id, target, volley);
                    }
                }
            }
        }
        self.take_fire();
    }

    pub(super) fn continue_volley(&mut self, firer: UnitId, target: UnitId, volley: Volley) {
        let Next::Done(losses) = volley.next(()) else {
            return self.roll_for(Roll::Volley { firer, target, volley });
        };
        let (battle, field) = (&*self.battle, self.field);
        self.events.emit(|| {
            let (shooter, mark) = (battle.fighter(firer, field), battle.fighter(target, field));
            let to_hit = Volley::hit_modifiers(&shooter, &mark, &field.rules).collect();
            let to_save = Volley::save_modifiers(&shooter, &mark, &field.rules).collect();
            let (from, to) = (battle[firer].at, battle[target].at);
            Event::Fired(Box::new(VolleyWorking {
                firer,
                target,
                from,
                to,
                volley,
                to_hit,
                to_save,
                losses,
            }))
        });
        self.battle[firer].has_fired_volley = true;
        let pending = &mut self.battle[target].bound.hits_pending;
        *pending = pending.saturating_add(losses);
        self.next_shot();
    }

    pub(super) fn duel_fought(
        &mut self,
        challenger: UnitId,
        target: UnitId,
        whole_unit: bool,
        [own, other]: [u8; 2],
    ) {
        let driven_off = match own.cmp(&other) {
            Ordering::Greater => Some(target),
            Ordering::Less if !whole_unit => Some(challenger),
            _ => None,
        };
        if let Some(loser) = driven_off {
            self.battle.slate(loser).screen_driven_off = true;
        }
        self.emit(Event::Duelled { challenger, target, whole_unit, driven_off });
        self.next_shot();
    }

    fn take_fire(&mut self) {
        for id in self.battle.ids() {
            if self.battle[id].bound.screen_driven_off {
                self.battle[id].screen = false;
            }
            let hits = std::mem::take(&mut self.battle.slate(id).hits_pending);
            self.hurt(id, hits);
        }
        self.check_brigades();
        self.melee_phase();
    }
}
