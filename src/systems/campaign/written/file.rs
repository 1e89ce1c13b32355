//! An event as it is written, in a campaign's file or by the umpire, before it is checked.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::engine::Side;
use crate::model::army::{Arm, BEST_RATING, Quality};
use crate::model::rules::{Key, Trait};
use crate::systems::campaign::{ColumnState, LONGEST_HALT};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Player,
    Opponent,
}

impl From<Owner> for Side {
    fn from(owner: Owner) -> Self {
        Self::BOTH[owner as usize]
    }
}

/// It has at most one of "on", "at", "taken" and "chance". With none, only an event table brings it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventFile {
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    #[schemars(length(min = 1, max = 2000))]
    pub text: String,
    /// The side that it happens to: the player's, unless it is given.
    pub side: Option<Owner>,
    /// It happens in the first turn that begins on this day or after it.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub on: Option<Date>,
    /// It happens when a column first reaches this place.
    pub at: Option<String>,
    /// It happens when the side takes this town.
    pub taken: Option<String>,
    /// It happens in one turn of so many.
    #[schemars(range(min = 1, max = 200))]
    pub chance: Option<u8>,
    /// It does not happen before this day.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub from: Option<Date>,
    /// Nor after this one.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub until: Option<Date>,
    /// Whether one that comes by chance can come more than once.
    #[serde(default)]
    pub again: bool,
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub effects: Vec<EffectFile>,
    /// Two or three courses, of which the side must take one.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub choices: Vec<CourseFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CourseFile {
    #[schemars(length(min = 1, max = 80))]
    pub label: String,
    /// How the diary tells it. Without this, it quotes the label.
    #[schemars(length(max = 2000))]
    #[cfg_attr(test, ts(optional = nullable))]
    pub text: Option<String>,
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub effects: Vec<EffectFile>,
}

/// One change. It has one of the keys from "lose" to "enemy", and any after those that go with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct EffectFile {
    /// So many men are lost for good.
    #[schemars(range(min = 1, max = 100_000))]
    pub lose: Option<u32>,
    #[schemars(range(min = 1, max = 100))]
    pub lose_percent: Option<u8>,
    /// So many men join the ranks.
    #[schemars(range(min = 1, max = 100_000))]
    pub gain: Option<u32>,
    /// The column misses so many turns.
    #[schemars(range(min = 1, max = LONGEST_HALT))]
    pub halt: Option<u16>,
    pub state: Option<Spirits>,
    /// The name of a unit that arrives. It needs "men".
    #[schemars(length(min = 1, max = 80))]
    pub troops: Option<String>,
    /// The name of a general who arrives.
    #[schemars(length(min = 1, max = 80))]
    pub general: Option<String>,
    /// A column, unit or general to be called away. With "men", only so many go.
    pub withdraw: Option<String>,
    /// A town that comes over to the side, unless an enemy army is in it.
    pub gain_town: Option<String>,
    /// A town that goes over to its enemy, unless the side has an army in it.
    pub lose_town: Option<String>,
    /// One of the campaign's enemies, who appears next to the column or "at" a place. It needs "men".
    pub enemy: Option<String>,

    /// The column, unit or general that it falls on. Otherwise that is the column that brought the
    /// event on, or the side's largest.
    pub who: Option<String>,
    /// Whether it falls on every column instead.
    pub whole_army: Option<bool>,
    /// Where troops arrive as a column of their own, or an enemy appears.
    pub at: Option<String>,
    #[schemars(range(min = 1, max = 100_000))]
    pub men: Option<u32>,
    pub arm: Option<Arm>,
    pub quality: Option<Quality>,
    /// The nation of troops or a general, if it is not their side's.
    pub profile: Option<Key>,
    #[schemars(range(max = BEST_RATING))]
    pub rating: Option<u8>,
    pub rank: Option<u8>,
    pub r#trait: Option<Trait>,
    /// Whether an enemy falls on the column at once.
    pub ambush: Option<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Spirits {
    Tired,
    Rested,
    Demoralised,
    Heartened,
}

impl From<Spirits> for ColumnState {
    fn from(spirits: Spirits) -> Self {
        match spirits {
            Spirits::Tired => Self::Tired,
            Spirits::Rested => Self::Rested,
            Spirits::Demoralised => Self::Demoralised,
            Spirits::Heartened => Self::Heartened,
        }
    }
}
