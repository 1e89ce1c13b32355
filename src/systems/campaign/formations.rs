//! The brigades and divisions in a column, which can be sent off whole.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Campaign, ColumnId, Duty, Member, Refusal, Step, Theatre};
use crate::model::army::{Command, Echelon, RegimentId};

/// A brigade or a division, by the first of its regiments in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Body {
    pub first: RegimentId,
    pub echelon: Echelon,
}

impl Campaign {
    /// Each division before its brigades.
    pub fn bodies(&self, column: ColumnId, theatre: &Theatre) -> Vec<Body> {
        let (mut bodies, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
        for &first in &self[column].regiments {
            for echelon in [Echelon::Division, Echelon::Brigade] {
                let command = self.unit(first, theatre).command(echelon);
                bodies.extend(
                    command.is_some_and(|it| seen.insert(it)).then_some(Body { first, echelon }),
                );
            }
        }
        bodies
    }

    pub fn command(&self, Body { first, echelon }: Body, theatre: &Theatre) -> Command {
        let unit = self.unit(first, theatre);
        unit.command(echelon).unwrap_or_else(|| unit.own_brigade())
    }

    /// Those of it in the active column: its regiments, and such of its generals as may leave.
    pub fn members_of(&self, body: Body, theatre: &Theatre) -> Vec<Member> {
        self.members_in(self.active, body, theatre)
    }

    pub fn members_in(&self, column: ColumnId, body: Body, theatre: &Theatre) -> Vec<Member> {
        let command = self.command(body, theatre);
        let members = self.detachable_from(column, theatre).filter(|&member| match member {
            Member::Regiment(id) => command.has(self.unit(id, theatre)),
            Member::General(id) => {
                self.general(id, theatre).commands.as_ref().is_some_and(|his| command.takes_in(his))
            }
        });
        members.collect()
    }

    /// Whether it could leave the active column now, and both be fit to march.
    pub fn check_splitting_off(&self, body: Body, theatre: &Theatre) -> Result<(), Refusal> {
        let is_free = self.step == Step::Orders && self[self.active].duty == Duty::Marching;
        match self.bodies(self.active, theatre).contains(&body) {
            true if is_free && self.is_a_fit_split(&self.members_of(body, theatre), theatre) => {
                Ok(())
            }
            true if is_free => Err(Refusal::UnfitSplit),
            _ => Err(Refusal::NotNow),
        }
    }

    /// The brigade or division that some regiments are all of in a column, if they are just that.
    pub(super) fn whole_command(
        &self,
        regiments: &[RegimentId],
        left_behind: &[RegimentId],
        theatre: &Theatre,
    ) -> Option<Command> {
        let first = self.unit(*regiments.first()?, theatre);
        let is_it = |command: &Command| {
            let has = |&id: &RegimentId| command.has(self.unit(id, theatre));
            regiments.iter().all(has) && !left_behind.iter().any(has)
        };
        [Echelon::Brigade, Echelon::Division]
            .into_iter()
            .filter_map(|it| first.command(it))
            .find(is_it)
    }
}
