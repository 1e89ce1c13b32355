//! An order of the kind that is given before any dice are rolled, as it is saved in a plan.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::systems::battle::{BrigadeId, Directive, Order, Posture, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Arrangement {
    Place(UnitId, Posture),
    Write(BrigadeId, Directive),
    Done,
}

impl From<Arrangement> for Order {
    fn from(arrangement: Arrangement) -> Self {
        match arrangement {
            Arrangement::Place(unit, to) => Self::Place { unit, to },
            Arrangement::Write(brigade, directive) => Self::Write { brigade, directive },
            Arrangement::Done => Self::Proceed,
        }
    }
}
