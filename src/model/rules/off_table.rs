//! The numbers of off-table combat.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Halves, Key, Percent};

/// Off-table combat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OffTableRules {
    pub fractions: Fractions,
    /// The advantage in numbers, in percent, that earns one modifier.
    #[schemars(range(min = 1, max = 1000))]
    pub advantage_step: u32,
    /// The most times that advantage can count; 0 for no limit.
    #[schemars(range(max = 1000))]
    pub most_advantage_steps: u32,
    /// Whether a tired army on a forced march suffers for both, or only for the worse.
    pub tired_and_forced_march_add: bool,
    /// Whether an army can lose no more men than its enemy brought.
    pub cap_losses: bool,
    /// An army's percentage is taken of at most so many times its enemy's men; 0 for no limit.
    #[schemars(range(max = 100))]
    pub most_exposed: u32,
    /// For the garrison in a storm: each point of its walls that stands, and is manned.
    pub walls: Halves,
    /// The same, for each summons that it has refused and each storm that it has beaten off.
    pub defiance: Halves,
    /// The columns of Table 1.
    pub modifiers: BTreeMap<Key, Modifiers>,
    /// The halves of Table 2.
    pub outcomes: BTreeMap<Key, OutcomeTable>,
    /// The table for armies that no other table pairs. The first army has the higher score.
    pub even: Rows,
}

impl OffTableRules {
    /// The full steps by which `men` outnumber `enemy`, measured against the smaller army.
    pub fn advantage_steps(&self, men: u32, enemy: u32) -> u32 {
        let step = u64::from(enemy.max(1)) * u64::from(self.advantage_step);
        let steps = u64::from(men.saturating_sub(enemy)) * 100 / step;
        let most =
            if self.most_advantage_steps == 0 { u32::MAX } else { self.most_advantage_steps };
        steps.min(most.into()) as u32
    }

    /// What a share of an army comes to, within the limits that its enemy's numbers set.
    pub fn loss(&self, share: Percent, men: u32, enemy: u32) -> u32 {
        let most =
            if self.most_exposed == 0 { men } else { enemy.saturating_mul(self.most_exposed) };
        let loss = share.of(men.min(most));
        if self.cap_losses { loss.min(enemy) } else { loss }
    }
}

/// What becomes of half points when one score is taken from the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fractions {
    /// Subtract, then drop the half: 2½ is 2, and −2½ is −2.
    TowardsZero,
    /// Subtract, then round down: −2½ is −3.
    RoundDown,
    /// Drop each army's half before subtracting.
    DropFirst,
}

/// One column of Table 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Modifiers {
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// For each point of the senior general's rating.
    pub general: Halves,
    /// Mostly elite or veteran.
    pub veteran: Halves,
    /// Mostly inexperienced or demoralised.
    pub raw: Halves,
    pub tired: Halves,
    pub forced_march: Halves,
    /// In an encounter in rough country.
    pub encounter_rough: Halves,
    /// Or defending a town.
    pub defending_rough: Halves,
    pub defending_open: Halves,
    /// For each step of advantage in numbers.
    pub advantage: Halves,
    /// Out of supply.
    pub unsupplied: Halves,
}

/// One half of Table 2.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OutcomeTable {
    #[schemars(length(min = 1, max = 100))]
    pub name: String,
    /// The profiles whose score comes first.
    #[schemars(length(min = 1))]
    pub first: Vec<Key>,
    /// The profiles whose score is taken from it.
    #[schemars(length(min = 1))]
    pub second: Vec<Key>,
    pub rows: Rows,
}

/// Rows by the difference in scores. The ends also serve for every difference beyond them.
pub type Rows = BTreeMap<i8, Row>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Row {
    pub result: Verdict,
    /// The first army's loss.
    pub first: Percent,
    /// The second army's loss.
    pub second: Percent,
}

/// Who gives ground, and how badly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    SecondRouted,
    SecondDefeated,
    SecondWithdraws,
    AttackerWithdraws,
    FirstWithdraws,
    FirstDefeated,
    FirstRouted,
}
