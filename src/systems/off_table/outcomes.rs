//! Table 2: from the two scores to who gives ground and what it costs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Army, Tables};
use crate::base::engine::{ByRole, Role};
use crate::model::army::{Fate, Meeting};
use crate::model::rules::{Fractions, Halves, OutcomeTable, Percent, Row, Rows, Rules, Verdict};

/// A fight worked out, with its working.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Resolution {
    pub dice: ByRole<u8>,
    pub scores: ByRole<Halves>,
    /// The army whose score the other's is taken from.
    pub first: Role,
    pub difference: i64,
    /// The score of the row that was read, which is the nearest to the difference.
    pub score: i8,
    pub row: Row,
    pub results: ByRole<ArmyResult>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct ArmyResult {
    pub fate: Fate,
    pub losses: u32,
}

impl Resolution {
    /// An army's loss in the row that was read, before any limit.
    pub fn share(&self, role: Role) -> Percent {
        if role == self.first { self.row.first } else { self.row.second }
    }
}

pub(super) enum Table<'a> {
    Paired { place: usize, table: &'a OutcomeTable, first: Role },
    Even,
}

impl<'a> Table<'a> {
    pub(super) fn for_armies(armies: &ByRole<Army>, rules: &'a Rules) -> Self {
        let paired = rules.off_table.outcomes.values().enumerate().find_map(|(place, table)| {
            let first = Role::BOTH.into_iter().find(|&role| {
                table.first.contains(&armies[role].profile)
                    && table.second.contains(&armies[!role].profile)
            })?;
            Some(Self::Paired { place, table, first })
        });
        paired.unwrap_or(Self::Even)
    }
}

impl Tables<'_> {
    /// The name of the half of Table 2 that these armies use, unless it is the even table.
    pub fn name(&self) -> Option<&str> {
        match self.table {
            Table::Paired { table, .. } => Some(&table.name),
            Table::Even => None,
        }
    }

    /// That half's place among the others, and the army whose score comes first in it.
    pub fn half(&self) -> Option<(usize, Role)> {
        match self.table {
            Table::Paired { place, first, .. } => Some((place, first)),
            Table::Even => None,
        }
    }

    /// What level scores come to, in a half of the table that is not even.
    pub fn fates_when_level(&self) -> Option<ByRole<Fate>> {
        let Table::Paired { table, first, .. } = self.table else { return None };
        let verdict = nearest_row(&table.rows, 0).1.result;
        Some(ByRole::new(|role| fate(verdict, role, first, self.matchup.meeting)))
    }

    pub fn resolve(&self, dice: ByRole<u8>) -> Resolution {
        let rules = &self.rules.off_table;
        let scores = ByRole::new(|role| self.modifiers[role] + Halves::whole(dice[role].into()));
        let (rows, first) = match self.table {
            Table::Paired { table, first, .. } => (&table.rows, first),
            Table::Even if scores.defender > scores.attacker => (&rules.even, Role::Defender),
            Table::Even => (&rules.even, Role::Attacker),
        };
        let difference = match rules.fractions {
            Fractions::TowardsZero => (scores[first] - scores[!first]).towards_zero(),
            Fractions::RoundDown => (scores[first] - scores[!first]).rounded_down(),
            Fractions::DropFirst => scores[first].towards_zero() - scores[!first].towards_zero(),
        };
        let (score, row) = nearest_row(rows, difference);
        let results = ByRole::new(|role| ArmyResult {
            fate: fate(row.result, role, first, self.matchup.meeting),
            losses: self.losses(role, if role == first { row.first } else { row.second }),
        });
        Resolution { dice, scores, first, difference, score, row, results }
    }

    fn losses(&self, role: Role, share: Percent) -> u32 {
        let armies = &self.matchup.armies;
        self.rules.off_table.loss(share, armies[role].men, armies[!role].men)
    }
}

fn nearest_row(rows: &Rows, difference: i64) -> (i8, Row) {
    let nearest = rows.iter().min_by_key(|&(&score, _)| difference.abs_diff(score.into()));
    // Checked rules have no empty table; a bloodless draw is the harmless reading of one.
    let nothing = Percent::default();
    let draw = Row { result: Verdict::AttackerWithdraws, first: nothing, second: nothing };
    nearest.map_or((0, draw), |(&score, &row)| (score, row))
}

fn fate(verdict: Verdict, role: Role, first: Role, meeting: Meeting) -> Fate {
    let (loser, fate) = match verdict {
        // In an encounter both were advancing, so both are attackers.
        Verdict::AttackerWithdraws if meeting == Meeting::Encounter => (role, Fate::Withdraws),
        Verdict::AttackerWithdraws => (Role::Attacker, Fate::Withdraws),
        Verdict::FirstWithdraws => (first, Fate::Withdraws),
        Verdict::FirstDefeated => (first, Fate::Defeated),
        Verdict::FirstRouted => (first, Fate::Routed),
        Verdict::SecondWithdraws => (!first, Fate::Withdraws),
        Verdict::SecondDefeated => (!first, Fate::Defeated),
        Verdict::SecondRouted => (!first, Fate::Routed),
    };
    if role == loser { fate } else { Fate::Holds }
}
