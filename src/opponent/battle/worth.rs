//! The worth of a unit's standing somewhere, kept in parts so that a choice can be explained.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::systems::battle::UnitId;

/// The chief thing that an order is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Motive {
    /// To make a charge, or to face one, with the chance of winning it.
    Melee,
    Fire,
    /// To be ready to charge in the next bound.
    Prospect,
    /// To escape a charge, or be ready for it.
    Danger,
    /// To get out of the enemy's fire.
    Exposure,
    Support,
    Interception,
    Objective,
    Shelter,
    Advance,
    /// To keep with friends, clear their guns, or take the usual formation.
    GoodOrder,
    Rally,
    /// To get a SHAKEN unit away.
    Retirement,
    /// Nothing that shows on the table yet: it came out better in rehearsal.
    Foresight,
    Beaten,
    /// To face the enemy, without advancing.
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reason {
    pub motive: Motive,
    /// The other unit that it concerns.
    pub about: Option<UnitId>,
    /// For a melee, the chance of winning in percent. Otherwise, the squares to that unit.
    pub figure: u8,
}

/// The motives that are weighed for a posture.
const PARTS: [Motive; 12] = {
    use Motive::*;
    [
        Melee,
        Fire,
        Prospect,
        Danger,
        Exposure,
        Support,
        Interception,
        Objective,
        Shelter,
        Advance,
        GoodOrder,
        Rally,
    ]
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worth {
    values: [f32; PARTS.len()],
    about: [Option<UnitId>; PARTS.len()],
}

impl From<Motive> for Reason {
    fn from(motive: Motive) -> Self {
        Self { motive, about: None, figure: 0 }
    }
}

impl Reason {
    pub(super) fn melee(enemy: UnitId, chance_of_winning: f32) -> Self {
        let figure = (chance_of_winning * 100.0).round() as u8;
        Self { motive: Motive::Melee, about: Some(enemy), figure }
    }
}

impl Worth {
    pub fn total(&self) -> f32 {
        self.values.iter().sum()
    }

    pub fn set(&mut self, motive: Motive, value: f32, about: Option<UnitId>) {
        (self[motive], self.about[motive as usize]) = (value, about);
    }

    /// The part that improves most on `before`, and the unit that it concerns.
    pub fn chief_gain_over(&self, before: &Self) -> (Motive, Option<UnitId>) {
        let gain = |motive: &Motive| self[*motive] - before[*motive];
        let chief = PARTS.into_iter().max_by(|one, other| gain(one).total_cmp(&gain(other)));
        match chief.filter(|motive| gain(motive) > 0.0) {
            Some(fear @ (Motive::Danger | Motive::Exposure)) => (fear, before.about[fear as usize]),
            Some(motive) => (motive, self.about[motive as usize]),
            None => (Motive::Foresight, None),
        }
    }
}

impl Index<Motive> for Worth {
    type Output = f32;

    fn index(&self, motive: Motive) -> &f32 {
        &self.values[motive as usize]
    }
}

impl IndexMut<Motive> for Worth {
    fn index_mut(&mut self, motive: Motive) -> &mut f32 {
        &mut self.values[motive as usize]
    }
}
