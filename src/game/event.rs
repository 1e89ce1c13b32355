//! Everything that can happen in a game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::minutes::Minutes;
use super::standing_orders::Answer;
use crate::base::dice::RollRequest;
use crate::base::engine::{ByRole, Side};
use crate::model::army::Outcome;
use crate::model::rules::Rules;
use crate::opponent::Reason;
use crate::systems::battle::{Field, UnitId};
use crate::systems::campaign::{Area, Campaign, ColumnId};
use crate::systems::off_table::{Matchup, Modifier, Resolution};
use crate::systems::{battle, campaign};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    /// The faces behind the next thing that happens; none if the player gave only their reading.
    Rolled {
        side: Side,
        request: RollRequest,
        reading: u8,
        faces: Vec<u8>,
    },
    Campaign(campaign::Event),
    OffTable(Box<OffTableWorking>),
    /// Battles are numbered from 1 within a game.
    BattleBegan {
        number: u32,
        field: Box<Field>,
    },
    Battle(battle::Event),
    /// Why the computer gave the order that follows, and to which unit.
    Reasoned {
        unit: Option<UnitId>,
        reason: Reason,
    },
    /// The computer has thought over its plan on the map. Nothing tells of it until the war is over.
    Planned(Box<Minutes>),
    /// Its outcome goes back to the map.
    BattleEnded {
        number: u32,
    },
    /// The result of a battle on a real table, as it was read from the form.
    Reported(Outcome),
    /// What follows is the umpire's doing.
    Overruled {
        reason: String,
    },
    RolledAgain {
        discarded: Vec<u8>,
    },
    /// A real table's result has taken the place of the one in so many decisions before this.
    Refiled {
        at: Area,
        decisions: usize,
    },
    DiceChanged {
        own: bool,
    },
    RulesChanged(Vec<RuleChange>),
    /// A side, or one of its columns, changed hands.
    Seated {
        side: Side,
        column: Option<ColumnId>,
        seat: Seat,
    },
    /// The two standing orders.
    SentOff {
        column: ColumnId,
        goal: Area,
    },
    AnswerLeft {
        column: ColumnId,
        answer: Answer,
    },
}

impl Event {
    /// Whether it comes of a result form that was reopened.
    pub fn is_a_refiling(&self) -> bool {
        matches!(
            self,
            Self::Refiled { .. } | Self::Campaign(campaign::Event::ResultCorrected { .. })
        )
    }

    /// The side that alone knows of it in an opposed campaign, unless both do.
    pub fn secret_of(&self, campaign: &Campaign) -> Option<Side> {
        match self {
            Self::Campaign(event) => event.secret_of(campaign),
            Self::Seated { side, column: Some(_), .. } => Some(*side),
            Self::Planned(minutes) => Some(minutes.side),
            Self::SentOff { column, .. } | Self::AnswerLeft { column, .. } => {
                Some(campaign[*column].side)
            }
            _ => None,
        }
    }
}

/// All that went into an off-table result, so that it reads the same when the rules have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OffTableWorking {
    pub matchup: Matchup,
    pub nations: ByRole<String>,
    pub modifiers: ByRole<Vec<Modifier>>,
    /// The half of Table 2 that was read, unless it was the even table.
    pub table: Option<String>,
    pub resolution: Resolution,
}

impl OffTableWorking {
    pub fn new(matchup: &Matchup, dice: ByRole<u8>, rules: &Rules) -> Self {
        let tables = matchup.tables(rules);
        Self {
            matchup: matchup.clone(),
            nations: ByRole::new(|role| {
                rules.profile_name(&matchup.armies[role].profile).to_owned()
            }),
            modifiers: ByRole::new(|role| matchup.modifiers(role, rules)),
            table: tables.name().map(str::to_owned),
            resolution: tables.resolve(dice),
        }
    }
}

impl From<campaign::Event> for Event {
    fn from(event: campaign::Event) -> Self {
        Self::Campaign(event)
    }
}

impl From<battle::Event> for Event {
    fn from(event: battle::Event) -> Self {
        Self::Battle(event)
    }
}

/// One setting, by its place in the rules file. A null is one that is not there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuleChange {
    pub path: Vec<String>,
    pub was: Value,
    pub now: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// Someone at this computer. One who plays alone need give no name.
    Person(String),
    Computer,
}
