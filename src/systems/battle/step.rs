//! Where play stands within a bound.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Battle, BrigadeId, Charge, Event, Field, Melee, Posture, Referee, UnitId, Verdict, Volley,
};
use crate::base::dice::RollRequest;
use crate::base::engine::{Combat, EventSink, Next, Role, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleStep")]
pub enum Step {
    Deploy(Side),
    /// Phase 1, when it matters where the generals are.
    Command,
    /// Phase 2: this pursuer must face one of several interceptors.
    Intercept(UnitId),
    /// Phase 3.
    Move,
    /// The target of this charge may form square or evade.
    React(Charge),
    /// It has done so, and the charger may halt.
    PressOn(Charge),
    /// Phase 4: this side names its targets.
    Fire(Side),
    /// Phase 5: which melee is fought next.
    ChooseMelee,
    Roll(Roll),
    Ended(Verdict),
}

/// What the dice are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleRoll")]
pub enum Roll {
    /// Which side is Side A.
    Initiative,
    Pips(BrigadeId),
    /// The number of cards still to be turned up.
    Card(u8),
    FreeHits {
        router: UnitId,
    },
    Rally {
        unit: UnitId,
        to: Posture,
    },
    React(Charge),
    Volley {
        firer: UnitId,
        target: UnitId,
        volley: Volley,
    },
    /// `best` is the challenger's highest die, once it is rolled.
    Duel {
        challenger: UnitId,
        target: UnitId,
        whole_unit: bool,
        best: Option<u8>,
    },
    Melee {
        attacker: UnitId,
        defender: UnitId,
        melee: Melee,
    },
}

impl Roll {
    pub fn request(self, battle: &Battle, field: &Field) -> RollRequest {
        let rules = &field.rules;
        let asked = |next: Option<RollRequest>| next.unwrap_or(RollRequest::ONE_D6);
        match self {
            Self::Card(_) => RollRequest::card(battle.cards_in_deck(field).count() as u8),
            Self::FreeHits { .. } => RollRequest::hits(rules.melee.dice.0, rules.melee.hit_on.0),
            Self::Volley { volley, .. } => asked(volley.next(()).request()),
            Self::Melee { melee, .. } => asked(melee.next(rules).request()),
            Self::Duel { whole_unit: true, best: None, .. } => {
                RollRequest::highest(rules.screens.light_infantry_dice.0)
            }
            Self::Duel { .. } => RollRequest::highest(rules.screens.screen_dice.0),
            Self::Initiative | Self::Pips(_) | Self::Rally { .. } | Self::React(_) => {
                RollRequest::ONE_D6
            }
        }
    }
}

impl<T> Next<T> {
    fn request(self) -> Option<RollRequest> {
        match self {
            Self::Roll(request) => Some(request),
            Self::Done(_) => None,
        }
    }
}

impl Battle {
    /// The side that must give the next order, or whose dice are awaited.
    pub fn deciding(&self) -> Side {
        match self.step {
            Step::Deploy(side) | Step::Fire(side) => side,
            Step::Intercept(pursuer) => self[pursuer].side,
            Step::React(_) | Step::Roll(Roll::React(_)) => !self.phasing,
            Step::Roll(Roll::FreeHits { router }) => !self[router].side,
            Step::Roll(Roll::Volley { firer, target, volley }) => {
                self[if volley.hits.is_none() { firer } else { target }].side
            }
            Step::Roll(Roll::Duel { challenger, target, best, .. }) => {
                self[if best.is_none() { challenger } else { target }].side
            }
            Step::Roll(Roll::Melee { attacker, defender, melee }) => {
                self[if melee.rolling() == Role::Attacker { attacker } else { defender }].side
            }
            _ => self.phasing,
        }
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn rolled(&mut self, roll: Roll, reading: u8) {
        match roll {
            Roll::Initiative => {
                self.lead_with(if reading <= 3 { Side::First } else { Side::Second })
            }
            Roll::Pips(brigade) => self.pips_rolled(brigade, reading),
            Roll::Card(left) => self.card_drawn(left, reading),
            Roll::FreeHits { router } => self.free_hits_scored(router, reading),
            Roll::Rally { unit, to } => self.rally_rolled(unit, to, reading),
            Roll::React(charge) => self.reaction_rolled(charge, reading),
            Roll::Volley { firer, target, mut volley } => {
                volley.roll((), reading);
                self.continue_volley(firer, target, volley);
            }
            Roll::Duel { challenger, target, whole_unit, best: None } => {
                self.roll_for(Roll::Duel { challenger, target, whole_unit, best: Some(reading) });
            }
            Roll::Duel { challenger, target, whole_unit, best: Some(best) } => {
                self.duel_fought(challenger, target, whole_unit, [best, reading]);
            }
            Roll::Melee { attacker, defender, melee } => {
                self.melee_rolled(attacker, defender, melee, reading)
            }
        }
    }
}
