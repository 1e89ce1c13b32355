//! Phase 5: supports, the order of melees, and putting their results on the table.

use super::{
    Battle, Control, Event, Field, Melee, MeleeFate, MeleeResult, MeleeWorking, Referee, Roll,
    Step, UnitId,
};
use crate::base::engine::{ByRole, Combat, EventSink, Next, Role};
use crate::model::rules::Stationary;

/// Melees farther apart than this cannot get in each other's way, so their order is no choice.
const WITHIN_REACH: u8 = 4;

impl Battle {
    /// The attacker and defender of each melee that is still to be fought.
    pub fn melees(&self) -> impl Iterator<Item = ByRole<UnitId>> {
        let chargers = self.on_table().filter(|(_, unit)| unit.bound.charged);
        chargers.filter_map(|(attacker, _)| {
            Some(ByRole { attacker, defender: self.in_contact_with(attacker)? })
        })
    }

    /// The friends of a unit in melee that point at its enemy's flank or rear.
    pub fn supporters(&self, id: UnitId) -> impl Iterator<Item = UnitId> {
        let enemy = self.in_contact_with(id).map(|enemy| &self[enemy]);
        let helping = self.within(1, self[id].at, self[id].side).filter(move |&(friend, unit)| {
            let on_a_flank = enemy.is_some_and(|enemy| {
                unit.points_at(enemy.at) && !enemy.at.has_in_arc(enemy.facing, unit.at)
            });
            let able = unit.may_charge() && !unit.bound.fired;
            on_a_flank && able && self.is_free(friend)
        });
        helping.map(|(friend, _)| friend)
    }

    /// Whether a unit will support a melee, so long as it holds its fire.
    pub fn is_supporting(&self, id: UnitId) -> bool {
        let ahead = self[id]
            .at
            .step(self[id].facing)
            .and_then(|square| self.unit_at(square, self[id].side));
        ahead.is_some_and(|friend| self.supporters(friend).any(|supporter| supporter == id))
    }

    /// Supports are counted once, before any melee can move anyone.
    pub fn fix_supports(&mut self) {
        self.survey();
        for id in self.ids() {
            if self[id].is_on_table() && self.in_contact_with(id).is_some() {
                self.slate(id).supports = self.supporters(id).count() as u8;
            }
        }
    }

    pub fn melee(&self, units: ByRole<UnitId>, field: &Field) -> Melee {
        let stationary = field.rules.melee.stationary == Stationary::NotPursuing
            || !self[units.defender].was_moving;
        Melee::new(
            ByRole::new(|role| self.fighter(units[role], field)),
            self[units.attacker].bound.straight && stationary,
        )
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn melee_phase(&mut self) {
        self.battle.fix_supports();
        self.next_melee();
    }

    fn next_melee(&mut self) {
        let battle = &*self.battle;
        let squares = || battle.melees().map(|units| battle[units.attacker].at);
        let crowded = squares()
            .any(|one| squares().any(|other| (1..=WITHIN_REACH).contains(&one.distance(other))));
        let first = battle.melees().next();
        match first {
            Some(_) if crowded => self.ask(Step::ChooseMelee),
            Some(units) => self.begin_melee(units.attacker),
            None => self.end_bound(),
        }
    }

    pub(super) fn begin_melee(&mut self, attacker: UnitId) {
        if let Some(defender) = self.battle.in_contact_with(attacker) {
            let melee = self.battle.melee(ByRole { attacker, defender }, self.field);
            self.roll_for(Roll::Melee { attacker, defender, melee });
        }
    }

    pub(super) fn melee_rolled(
        &mut self,
        attacker: UnitId,
        defender: UnitId,
        before: Melee,
        hits: u8,
    ) {
        let (units, rules) = (ByRole { attacker, defender }, &self.field.rules);
        let mut melee = before;
        melee.roll(rules, hits);
        if let Some(attackers_hits) = before.attackers_hits {
            let losses = ByRole::new(|role| before.fighters[role].hp - melee.fighters[role].hp);
            self.events.emit(|| {
                Event::MeleePhase(Box::new(MeleeWorking {
                    units,
                    phase: melee.fought,
                    hits: ByRole { attacker: attackers_hits, defender: hits },
                    supports: ByRole::new(|role| before.supports(role, rules)),
                    modifiers: ByRole::new(|role| before.modifiers(role, rules).collect()),
                    losses,
                }))
            });
            for role in Role::BOTH {
                self.hurt(units[role], losses[role]);
            }
        }
        match melee.next(rules) {
            Next::Roll(_) => self.roll_for(Roll::Melee { attacker, defender, melee }),
            Next::Done(results) => self.end_melee(units, results),
        }
    }

    fn end_melee(&mut self, units: ByRole<UnitId>, results: ByRole<MeleeResult>) {
        self.emit(Event::MeleeEnded { units, results });
        let axis = self.battle[units.attacker].facing;
        for role in Role::BOTH {
            let unit = &mut self.battle[units[role]];
            (unit.control, unit.bound.charged) = (Control::InHand, false);
            match results[role].fate {
                MeleeFate::Holds => {}
                MeleeFate::Pursues => unit.control = Control::Pursuing,
                MeleeFate::Routs => {
                    (unit.control, unit.screen, unit.facing) =
                        (Control::Routing, false, unit.side.forwards().opposite())
                }
                MeleeFate::Withdraws => self.withdraw(
                    units[role],
                    if role == Role::Attacker { axis.opposite() } else { axis },
                ),
                MeleeFate::Destroyed => self.hurt(units[role], u8::MAX),
            }
        }
        self.next_melee();
    }
}
