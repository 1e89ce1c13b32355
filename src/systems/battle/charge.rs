//! Contact: turning to face, forming square, evading, and the cavalry's halt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Battle, Control, Event, Field, Formation, Manoeuvre, Posture, Referee, Roll, Step, Troop, Unit,
    UnitId,
};
use crate::base::engine::{EventSink, Unrecorded};
use crate::base::grid::Square;
use crate::model::rules::Evade;

/// A charge that has come to the square next to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Charge {
    pub charger: UnitId,
    pub target: UnitId,
    pub reaction: Reaction,
    straight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    FormSquare,
    Evade,
}

impl Battle {
    /// What `unit` may try against a charger that set out from `from` and now stands next to it.
    /// Neither need be where it is on this table, so a charge can be asked about before it is made.
    pub fn reaction(
        &self,
        charger: &Unit,
        unit: &Unit,
        from: Square,
        field: &Field,
    ) -> Option<Reaction> {
        let horse_from_afar = charger.troop.is_cavalry() && from.distance(unit.at) >= 2;
        let in_buildings = field.scenario.ground_at(unit.at).is_built();
        match unit.troop {
            _ if unit.is_routing() => None,
            Troop::Infantry
                if horse_from_afar && !in_buildings && unit.formation != Formation::Square =>
            {
                Some(Reaction::FormSquare)
            }
            Troop::LightInfantry
                if horse_from_afar || field.rules.contact.evade == Evade::AnyCharge =>
            {
                self.way_to_evade(charger, unit, field).map(|_| Reaction::Evade)
            }
            _ => None,
        }
    }

    /// The score that a unit needs to form square or to evade.
    pub fn score_to_react(&self, id: UnitId, field: &Field) -> u8 {
        let rules = &field.rules.contact;
        if self.is_shaken(id, field) { rules.form_square_shaken.0 } else { rules.form_square.0 }
    }

    /// Directly away, or else 45 degrees off.
    fn way_to_evade(&self, charger: &Unit, unit: &Unit, field: &Field) -> Option<Square> {
        let ways = Self::ways_back(unit, charger.facing).into_iter().take(3);
        ways.filter_map(|way| self.step_from(unit.at, way, unit, field))
            .find(|&to| self.is_empty(to))
    }

    /// What a charge's target could try, and the table as it would be with the charge gone home:
    /// first if the target stands or fails, and then, if it can form square, if it does.
    pub fn foresee(
        &self,
        charger: UnitId,
        way: Manoeuvre,
        field: &Field,
    ) -> Option<(Option<Reaction>, Self, Option<Self>)> {
        let target = way.target?;
        let mut closing = self.clone();
        closing[charger].take(Posture { at: way.via, ..way.to });
        let reaction =
            closing.reaction(&closing[charger], &closing[target], self[charger].at, field);
        let gone_home =
            |in_square| closing.gone_home(charger, target, way.straight, in_square, field);
        Some((
            reaction,
            gone_home(false),
            (reaction == Some(Reaction::FormSquare)).then(|| gone_home(true)),
        ))
    }

    /// The table with a charge that is under way gone home, its target as it stands or in square.
    pub fn pressed_home(&self, charge: Charge, in_square: bool, field: &Field) -> Self {
        self.gone_home(charge.charger, charge.target, charge.straight, in_square, field)
    }

    fn gone_home(
        &self,
        charger: UnitId,
        target: UnitId,
        straight: bool,
        in_square: bool,
        field: &Field,
    ) -> Self {
        let mut battle = self.clone();
        let mut referee = Referee { battle: &mut battle, field, events: &mut Unrecorded };
        if in_square {
            referee.form_square(target);
        }
        referee.make_contact(charger, target, straight);
        battle.survey();
        battle
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn charge(&mut self, charger: UnitId, target: UnitId, from: Square, straight: bool) {
        self.emit(Event::Charged { unit: charger, target, from, to: self.battle[target].at });
        let battle = &*self.battle;
        match battle.reaction(&battle[charger], &battle[target], from, self.field) {
            Some(reaction) => self.ask(Step::React(Charge { charger, target, reaction, straight })),
            None => {
                self.make_contact(charger, target, straight);
                self.movement_phase();
            }
        }
    }

    pub(super) fn try_to_react(&mut self, charge: Charge) {
        self.roll_for(Roll::React(charge));
    }

    pub(super) fn reaction_rolled(&mut self, charge: Charge, die: u8) {
        let Charge { charger, target, reaction, .. } = charge;
        let needed = self.battle.score_to_react(target, self.field);
        let succeeded = die >= needed;
        self.emit(Event::Reacted { unit: target, reaction, needed, succeeded });
        let way_out =
            self.battle.way_to_evade(&self.battle[charger], &self.battle[target], self.field);
        match (succeeded, reaction, way_out) {
            (true, Reaction::FormSquare, _) => self.form_square(target),
            (true, Reaction::Evade, Some(to)) => self.give_way(target, to),
            _ => return self.press_on(charge),
        }
        self.battle[target].bound.cannot_fire = true;
        self.ask(Step::PressOn(charge));
    }

    fn form_square(&mut self, id: UnitId) {
        (self.battle[id].formation, self.battle[id].bound.cannot_fire) = (Formation::Square, true);
    }

    /// The charger goes in, or takes the square that its target has left.
    pub(super) fn press_on(&mut self, Charge { charger, target, straight, .. }: Charge) {
        let from = self.battle[charger].posture();
        match from.at.step(from.facing) {
            Some(at) if at != self.battle[target].at => {
                self.enter(charger, Posture { at, ..from });
                self.emit(Event::Moved { unit: charger, from, to: Posture { at, ..from } });
            }
            _ => self.make_contact(charger, target, straight),
        }
        self.movement_phase();
    }

    pub(super) fn halt(&mut self, Charge { charger, .. }: Charge) {
        self.emit(Event::Halted { unit: charger, at: self.battle[charger].at });
        self.movement_phase();
    }

    /// The charger, which is next to its target and facing it, enters its square.
    pub(super) fn make_contact(&mut self, charger: UnitId, target: UnitId, straight: bool) {
        let (came_from, at) = (self.battle[charger].posture(), self.battle[target].at);
        let saw_it_coming = self.battle.has_in_arc(target, came_from.at, self.field);
        self.enter(charger, Posture { at, ..came_from });
        if self.battle[target].is_routing() {
            self.battle[charger].control = Control::Pursuing;
            return;
        }
        let attacker = &mut self.battle[charger].bound;
        (attacker.charged, attacker.straight, attacker.cannot_fire) = (true, straight, true);
        let defender = &mut self.battle[target];
        defender.facing = came_from.facing.opposite();
        defender.bound.cannot_fire |= !(saw_it_coming && self.field.rules.fire.closing_fire);
    }
}
