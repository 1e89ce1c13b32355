//! Phase 1, and the four command systems: who may act, and at what cost.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Battle, BrigadeId, CommandSystem, Control, Event, Field, Referee, Refusal, Roll, Step, UnitId,
};
use crate::base::engine::{EventSink, Side};
use crate::base::grid::Square;
use crate::model::rules::PipDice;

/// A brigade in play, with its general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Brigade {
    pub general: Square,
    /// Whether the player has moved the general in this bound.
    pub(super) general_moved: bool,
    pub broken: bool,
    pub pips: u8,
    /// Whether its card has come up in this bound.
    pub has_card: bool,
    pub directive: Directive,
    /// A new order on its way, and where the courier has got to.
    pub courier: Option<(Square, Directive)>,
}

/// A written order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Directive {
    Attack(Square),
    Hold,
    Retire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Card {
    Brigade(BrigadeId),
    GeneralAdvance,
    Confusion,
}

impl Brigade {
    pub(super) fn new() -> Self {
        Self {
            general: Square { x: 0, y: 0 },
            general_moved: false,
            broken: false,
            pips: 0,
            has_card: false,
            directive: Directive::Hold,
            courier: None,
        }
    }
}

impl Index<BrigadeId> for Battle {
    type Output = Brigade;

    fn index(&self, id: BrigadeId) -> &Brigade {
        &self.brigades[usize::from(id.0)]
    }
}

impl IndexMut<BrigadeId> for Battle {
    fn index_mut(&mut self, id: BrigadeId) -> &mut Brigade {
        &mut self.brigades[usize::from(id.0)]
    }
}

impl Field {
    /// The brigades that have cards in a side's deck. The commander counts if he has troops.
    fn brigades_with_cards(&self, side: Side) -> impl Iterator<Item = BrigadeId> {
        self.brigades(side).filter(|&id| self.scenario.units.iter().any(|card| card.brigade == id))
    }

    /// The brigade whose PIPs a unit of `brigade` spends.
    pub fn purse(&self, brigade: BrigadeId) -> BrigadeId {
        match self.rules.command.pips {
            PipDice::PerBrigade => brigade,
            PipDice::PerArmy => self.headquarters(self.brigade(brigade).side),
        }
    }
}

impl Battle {
    pub fn has_troops(&self, brigade: BrigadeId) -> bool {
        self.on_table().any(|(_, unit)| unit.brigade == brigade)
    }

    /// The phasing side's cards that have not been turned up, each with its place in the full deck.
    pub(super) fn cards_in_deck(&self, field: &Field) -> impl Iterator<Item = (usize, Card)> {
        let copies = usize::from(field.rules.command.cards_per_brigade);
        let brigades = field
            .brigades_with_cards(self.phasing)
            .flat_map(move |id| std::iter::repeat_n(Card::Brigade(id), copies));
        let deck = [Card::GeneralAdvance, Card::Confusion].into_iter().chain(brigades).enumerate();
        deck.filter(|(place, _)| self.discards[self.phasing] & (1 << place) == 0)
    }

    /// The PIPs that a unit must spend on an action that ends in `to`, or why it is not allowed.
    pub fn cost(&self, id: UnitId, to: Square, field: &Field) -> Result<u8, Refusal> {
        let (unit, rules) = (&self[id], &field.rules.command);
        let nearer_enemy = || {
            to != unit.at
                && self.distance_to(!unit.side, to) < self.distance_to(!unit.side, unit.at)
        };
        match field.command(unit.side) {
            CommandSystem::Pips => {
                let timid = self.is_shaken(id, field) && nearer_enemy();
                self.afford(id, if timid { rules.shaken_advance.0 } else { rules.action.0 }, field)
            }
            CommandSystem::Cards if !self[unit.brigade].has_card => {
                Err(Refusal::NoCard(unit.brigade))
            }
            CommandSystem::WrittenOrders if !field.brigade(unit.brigade).is_headquarters => {
                let directive = self[unit.brigade].directive;
                let obeys = match directive {
                    Directive::Attack(objective) => {
                        to.distance(objective) <= unit.at.distance(objective)
                    }
                    // One that has been driven from its post may at least not stray farther.
                    Directive::Hold => {
                        to.distance(unit.post)
                            <= rules.hold_within.0.max(unit.at.distance(unit.post))
                    }
                    Directive::Retire => {
                        let steps_home = |from| field.steps_home(from, unit.side, unit.troop);
                        !nearer_enemy() && steps_home(to) <= steps_home(unit.at)
                    }
                };
                if obeys { Ok(0) } else { Err(Refusal::AgainstOrders(directive)) }
            }
            _ => Ok(0),
        }
    }

    /// The PIPs that a rally costs. Only PIPs put any bar in its way.
    pub fn rally_cost(&self, id: UnitId, field: &Field) -> Result<u8, Refusal> {
        let rules = &field.rules.command;
        match field.command(self[id].side) {
            CommandSystem::Pips if self[id].is_routing() => {
                self.afford(id, rules.rally_from_rout.0, field)
            }
            CommandSystem::Pips => self.afford(id, rules.rally_from_pursuit.0, field),
            _ => Ok(0),
        }
    }

    /// The score that a rally needs, under the systems that have a roll for it.
    pub fn rally_score(&self, id: UnitId, field: &Field) -> Option<u8> {
        let rules = &field.rules.command;
        let score = if self[id].control == Control::Routing {
            rules.rout_rallies_on
        } else {
            rules.pursuit_rallies_on
        };
        matches!(field.command(self[id].side), CommandSystem::Cards | CommandSystem::WrittenOrders)
            .then_some(score.0)
    }

    fn afford(&self, id: UnitId, pips: u8, field: &Field) -> Result<u8, Refusal> {
        let (unit, rules) = (&self[id], &field.rules.command);
        let out_of_reach =
            rules.range > 0 && unit.at.distance(self[unit.brigade].general) > rules.range;
        let (needed, left) = (
            pips + if out_of_reach { rules.beyond_range.0 } else { 0 },
            self[field.purse(unit.brigade)].pips,
        );
        if needed <= left { Ok(needed) } else { Err(Refusal::TooFewPips { needed, left }) }
    }

    pub(super) fn spend(&mut self, id: UnitId, pips: u8, field: &Field) {
        let purse = field.purse(self[id].brigade);
        self[purse].pips -= pips;
        self.slate(id).acted = true;
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    /// The player is asked about his generals only under the rules that give them a part.
    pub(super) fn command_phase(&mut self) {
        for brigade in &mut self.battle.brigades {
            (brigade.pips, brigade.has_card, brigade.general_moved) = (0, false, false);
        }
        match self.field.command(self.battle.phasing) {
            CommandSystem::WrittenOrders => self.ask(Step::Command),
            CommandSystem::Pips if self.field.rules.command.range > 0 => self.ask(Step::Command),
            _ => self.issue_commands(),
        }
    }

    pub(super) fn issue_commands(&mut self) {
        let side = self.battle.phasing;
        self.generals_follow();
        self.couriers_ride();
        match self.field.command(side) {
            CommandSystem::Pips => self.roll_pips(None),
            CommandSystem::Cards => {
                let brigades = self.field.brigades_with_cards(side).count() as u8;
                self.turn_cards(brigades.div_ceil(self.field.rules.command.brigades_per_draw));
            }
            CommandSystem::Free | CommandSystem::WrittenOrders => self.pursuit_phase(),
        }
    }

    fn roll_pips(&mut self, after: Option<BrigadeId>) {
        let purses =
            self.battle.army(self.battle.phasing).map(|(_, unit)| self.field.purse(unit.brigade));
        match purses.filter(|&purse| Some(purse) > after).min() {
            Some(brigade) => self.roll_for(Roll::Pips(brigade)),
            None => self.pursuit_phase(),
        }
    }

    pub(super) fn pips_rolled(&mut self, brigade: BrigadeId, pips: u8) {
        self.battle[brigade].pips = pips;
        self.emit(Event::PipsRolled { brigade, pips });
        self.roll_pips(Some(brigade));
    }

    fn turn_cards(&mut self, left: u8) {
        if left == 0 {
            return self.pursuit_phase();
        }
        if self.battle.cards_in_deck(self.field).next().is_none() {
            self.battle.discards[self.battle.phasing] = 0;
        }
        self.roll_for(Roll::Card(left));
    }

    pub(super) fn card_drawn(&mut self, left: u8, drawn: u8) {
        let side = self.battle.phasing;
        let drawn = self.battle.cards_in_deck(self.field).nth(usize::from(drawn) - 1);
        if let Some((place, card)) = drawn {
            self.battle.discards[side] |= 1 << place;
            for id in self
                .field
                .brigades(side)
                .filter(|&id| card == Card::Brigade(id) || card == Card::GeneralAdvance)
            {
                self.battle[id].has_card = true;
            }
            self.emit(Event::CardTurned { side, card });
        }
        self.turn_cards(left - 1);
    }
}
