//! The fight in hand, by whichever way it is being settled.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::bridge::muster::{Layout, Ranks};
use crate::systems::battle::{Battle, Field};
use crate::systems::off_table;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FightInHand {
    /// Its dice are being rolled.
    OffTable(off_table::Fight),
    /// It is held open on the player's own table.
    Table(Layout),
    /// It is being fought on the screen, or has just ended there.
    Screen(Box<ScreenBattle>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ScreenBattle {
    pub battle: Battle,
    pub field: Field,
    pub ranks: Ranks,
    /// Whether the computer fights both sides, and goes back to the map by itself.
    pub delegated: bool,
}
