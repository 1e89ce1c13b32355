//! Losses, SHAKEN, brigades breaking, and how a battle is won.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, BrigadeId, Control, Event, Fall, Field, Presence, Referee, Step, UnitId};
use crate::base::engine::{BySide, EventSink, Side};
use crate::model::rules::Share;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BattleVerdict")]
pub struct Verdict {
    pub winner: Option<Side>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The loser gave in, or with no winner, both did.
    GaveIn,
    Conceded,
    /// The winner, if there is one, holds more of the objectives.
    TurnLimit,
}

/// The least whole number that reaches a share of `total`.
fn at_least(total: u16, share: Share) -> u16 {
    (u32::from(total) * u32::from(share.0)).div_ceil(100) as u16
}

pub(super) fn has_lost(lost: u8, total: u8, share: Share) -> bool {
    u16::from(lost) >= at_least(total.into(), share)
}

impl Field {
    /// The hit points left at which a unit is SHAKEN.
    pub fn shaken_mark(&self, id: UnitId) -> u8 {
        let full = self.card(id).hit_points;
        full - at_least(full.into(), self.rules.morale.shaken_at) as u8
    }
}

impl Battle {
    pub fn objectives_held(&self, side: Side) -> u32 {
        self.objectives[side].count_ones()
    }

    pub fn is_shaken(&self, id: UnitId, field: &Field) -> bool {
        self[self[id].brigade].broken || self[id].hp <= field.shaken_mark(id)
    }

    /// The hit points that a brigade has lost, and the loss that breaks it.
    pub fn brigade_losses(&self, brigade: BrigadeId, field: &Field) -> (u16, u16) {
        let (lost, full) = self.ids().filter(|&id| self[id].brigade == brigade).fold(
            (0, 0),
            |(lost, total), id| {
                let full = field.card(id).hit_points;
                let left = if self[id].presence == Presence::Lost { 0 } else { self[id].hp };
                (lost + u16::from(full - left), total + u16::from(full))
            },
        );
        (lost, at_least(full, field.rules.morale.brigade_breaks_at))
    }

    /// An army's units that are SHAKEN or lost, and the number at which it gives in.
    pub fn army_losses(&self, side: Side, field: &Field) -> (u16, u16) {
        let rules = &field.rules.morale;
        let units = || self.ids().filter(|&id| self[id].side == side);
        let counts = |&id: &UnitId| match self[id].presence {
            Presence::Lost => true,
            _ if rules.broken_brigades_count => self.is_shaken(id, field),
            _ => self[id].hp <= field.shaken_mark(id),
        };
        let total = units().count() as u16;
        let limit = at_least(total, rules.army_gives_in_at)
            .saturating_add_signed(field.scenario.sides[side].resolve.into());
        (units().filter(counts).count() as u16, limit.min(total).max(1))
    }

    /// How the battle stands at the end of a bound, if it is over.
    pub(super) fn verdict(&self, field: &Field) -> Option<Verdict> {
        let gives_in = BySide::new(|side| {
            let (losses, limit) = self.army_losses(side, field);
            losses >= limit
        });
        if gives_in.first || gives_in.second {
            return Some(Verdict {
                winner: Side::BOTH.into_iter().find(|&side| !gives_in[side]),
                cause: Cause::GaveIn,
            });
        }
        let held = |side| self.objectives_held(side);
        let winner = Side::BOTH.into_iter().find(|&side| held(side) > held(!side));
        (self.turn >= field.scenario.turn_limit && self.phasing != self.leads)
            .then_some(Verdict { winner, cause: Cause::TurnLimit })
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn hurt(&mut self, id: UnitId, hits: u8) {
        if hits == 0 || !self.battle[id].is_on_table() {
            return;
        }
        let was_shaken = self.battle.is_shaken(id, self.field);
        self.battle[id].hp = self.battle[id].hp.saturating_sub(hits);
        if self.battle[id].hp == 0 {
            self.lose(id, Fall::Destroyed);
        } else if !was_shaken && self.battle.is_shaken(id, self.field) {
            self.emit(Event::Shaken { unit: id });
        }
    }

    pub(super) fn lose(&mut self, id: UnitId, how: Fall) {
        let enemy = self.battle.in_contact_with(id);
        self.battle[id].presence = Presence::Lost;
        self.emit(Event::Lost { unit: id, how });
        if let Some(enemy) = enemy {
            // With nobody left to fight, it must not pass for the attacker if it is charged next.
            self.battle[enemy].bound.charged = false;
            if self.battle[enemy].control == Control::Pursuing {
                self.end_pursuit(enemy);
            }
        }
    }

    /// The commander's own troops are in no brigade, and take no such test.
    pub(super) fn check_brigades(&mut self) {
        for brigade in Side::BOTH.into_iter().flat_map(|side| self.field.brigades(side)) {
            if !self.battle[brigade].broken && !self.field.brigade(brigade).is_headquarters {
                let (lost, limit) = self.battle.brigade_losses(brigade, self.field);
                if lost >= limit {
                    self.battle[brigade].broken = true;
                    self.emit(Event::BrigadeBroke { brigade });
                }
            }
        }
    }

    /// An objective belongs to the last side that had a steady unit in it at the end of a bound.
    pub(super) fn take_objectives(&mut self) {
        for (objective, place) in self.field.scenario.objectives.iter().enumerate() {
            let taker = self
                .battle
                .on_table()
                .find(|(_, unit)| unit.at == place.at && !unit.is_routing())
                .map(|(_, unit)| unit.side);
            if let Some(side) = taker.filter(|&side| self.battle.holder(objective) != Some(side)) {
                self.battle.objectives[side] |= 1 << objective;
                self.battle.objectives[!side] &= !(1 << objective);
                self.emit(Event::ObjectiveTaken { objective, side });
            }
        }
    }

    pub(super) fn end(&mut self, verdict: Verdict) {
        self.emit(Event::Ended(verdict));
        self.ask(Step::Ended(verdict));
        self.tableau();
    }
}
