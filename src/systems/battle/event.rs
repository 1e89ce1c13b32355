//! What happened, with its numbers, so that it can be told later without the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Battle, BrigadeId, Card, Directive, MeleeResult, Modifier, Posture, Reaction, UnitId, Verdict,
    Volley,
};
use crate::base::engine::{ByRole, Side};
use crate::base::grid::Square;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "BattleEvent")]
pub enum Event {
    /// The whole table, for watching the battle again.
    Tableau(Box<Battle>),
    Leads(Side),
    Deployed(Side),
    BoundBegan {
        turn: u16,
        side: Side,
    },
    Arrived {
        unit: UnitId,
        at: Square,
    },

    PipsRolled {
        brigade: BrigadeId,
        pips: u8,
    },
    CardTurned {
        side: Side,
        card: Card,
    },
    OrderSent {
        brigade: BrigadeId,
        directive: Directive,
    },
    OrderReceived {
        brigade: BrigadeId,
        directive: Directive,
    },
    CourierLost {
        brigade: BrigadeId,
    },

    Moved {
        unit: UnitId,
        from: Posture,
        to: Posture,
    },
    Rallied {
        unit: UnitId,
        needed: Option<u8>,
        succeeded: bool,
    },
    Charged {
        unit: UnitId,
        target: UnitId,
        from: Square,
        to: Square,
    },
    Reacted {
        unit: UnitId,
        reaction: Reaction,
        needed: u8,
        succeeded: bool,
    },
    Halted {
        unit: UnitId,
        at: Square,
    },

    Fired(Box<VolleyWorking>),
    Duelled {
        challenger: UnitId,
        target: UnitId,
        whole_unit: bool,
        driven_off: Option<UnitId>,
    },
    MeleePhase(Box<MeleeWorking>),
    MeleeEnded {
        units: ByRole<UnitId>,
        results: ByRole<MeleeResult>,
    },
    Withdrew {
        unit: UnitId,
        from: Square,
        to: Square,
    },
    PassedThrough {
        unit: UnitId,
        friend: UnitId,
        loss: u8,
    },

    Intercepted {
        pursuer: UnitId,
        by: UnitId,
    },
    FreeHits {
        pursuer: UnitId,
        router: UnitId,
        hits: u8,
    },
    Fled {
        unit: UnitId,
        from: Square,
        to: Square,
        pursuer: Option<UnitId>,
    },
    RanInto {
        pursuer: UnitId,
        target: UnitId,
    },
    PursuitEnded {
        unit: UnitId,
    },

    Shaken {
        unit: UnitId,
    },
    Lost {
        unit: UnitId,
        how: Fall,
    },
    BrigadeBroke {
        brigade: BrigadeId,
    },
    ObjectiveTaken {
        objective: usize,
        side: Side,
    },
    Ended(Verdict),
}

/// How a unit came to be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fall {
    Destroyed,
    FledTheField,
    Surrendered,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct VolleyWorking {
    pub firer: UnitId,
    pub target: UnitId,
    pub from: Square,
    pub to: Square,
    pub volley: Volley,
    pub to_hit: Vec<Modifier>,
    pub to_save: Vec<Modifier>,
    pub losses: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MeleeWorking {
    pub units: ByRole<UnitId>,
    /// 1 or 2.
    pub phase: u8,
    pub hits: ByRole<u8>,
    pub supports: ByRole<u8>,
    pub modifiers: ByRole<Vec<Modifier>>,
    pub losses: ByRole<u8>,
}
