//! What is kept of a fight once it is over.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Clash, ColumnId, GeneralId};
use crate::base::engine::ByRole;
use crate::model::army::{Arm, Fate, RegimentId, Walls};

/// Some troops as they were at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RollCall {
    pub men: u32,
    /// The arm that sets their pace.
    pub arm: Arm,
    pub general: Option<GeneralId>,
}

/// A fight, however it was settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FightRecord {
    pub clash: Clash,
    pub at: Area,
    /// Where the attacker came from.
    pub from: Area,
    /// The columns that took part, the principal first.
    pub engaged: ByRole<Vec<ColumnId>>,
    pub troops: ByRole<RollCall>,
    pub fates: ByRole<Fate>,
    pub casualties: ByRole<Vec<Casualties>>,
    /// If it was the storm of a fortress.
    #[serde(default)]
    pub walls: Option<Walls>,
    /// Whether it was an attack on the lines round one.
    #[serde(default)]
    pub is_a_relief: bool,
    /// With careers, the regiments of the brigade that led.
    #[serde(default)]
    pub leaders: ByRole<Vec<RegimentId>>,
    /// Whether those were chosen beforehand, and not known by their losses.
    #[serde(default)]
    pub were_chosen: bool,
    /// All who were there and have a career, the most senior first.
    #[serde(default)]
    pub generals: ByRole<Vec<GeneralId>>,
}

impl FightRecord {
    pub fn losses(&self) -> ByRole<u32> {
        ByRole::new(|role| self.casualties[role].iter().map(|regiment| regiment.lost).sum())
    }

    /// Of both sides.
    pub fn all_casualties(&self) -> Vec<Casualties> {
        [&self.casualties.attacker[..], &self.casualties.defender].concat()
    }
}

/// One regiment's share in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Casualties {
    pub regiment: RegimentId,
    pub had: u32,
    pub lost: u32,
    /// Those of the lost who have no share in the return of the wounded.
    pub for_good: u32,
    /// Whether its stragglers were ridden down.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_pursued: bool,
}
