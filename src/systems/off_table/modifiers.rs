//! Table 1: what each army adds to its die.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Matchup;
use crate::base::engine::Role;
use crate::model::army::{Meeting, Quality, Terrain};
use crate::model::rules::{Halves, Rules, Trait};

/// A row of Table 1 that applies to an army. It may be worth nothing to that nation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Modifier {
    pub situation: Circumstance,
    pub value: Halves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Circumstance {
    General,
    Veteran,
    Raw,
    Tired,
    ForcedMarch,
    EncounterRough,
    DefendingRough,
    DefendingOpen,
    Ambushing,
    Advantage { percent: u32 },
    Unsupplied,
    Walls,
    Defiance,
    VeteransLead,
    RawLead,
    Trait(Trait),
}

impl Matchup {
    pub fn modifiers(&self, role: Role, rules: &Rules) -> Vec<Modifier> {
        let (army, enemy) = (&self.armies[role], &self.armies[!role]);
        let profile = rules.profiles.get(&army.profile);
        let (rules, careers) = (&rules.off_table, &rules.campaign.careers);
        let Some(column) = profile.and_then(|profile| rules.modifiers.get(&profile.modifiers))
        else {
            return Vec::new();
        };
        let (tired, forced_march) = match (army.tired, army.forced_march) {
            (true, true) if !rules.tired_and_forced_march_add => {
                (column.tired <= column.forced_march, column.forced_march < column.tired)
            }
            both => both,
        };
        let defending = self.meeting == Meeting::Attack && role == Role::Defender;
        let ambushing = self.meeting == Meeting::Ambush && role == Role::Attacker;
        let rough = self.terrain == Terrain::Rough;
        let walls = self.walls.filter(|_| defending);
        let (manned, defiance) = walls.map_or((0, 0), |walls| (walls.manned, walls.defiance));
        let steps = rules.advantage_steps(army.men, enemy.men);
        let advantage =
            Circumstance::Advantage { percent: steps.saturating_mul(rules.advantage_step) };
        [
            (army.general > 0, Circumstance::General, column.general * army.general.into()),
            (army.veteran, Circumstance::Veteran, column.veteran),
            (army.raw, Circumstance::Raw, column.raw),
            (tired, Circumstance::Tired, column.tired),
            (forced_march, Circumstance::ForcedMarch, column.forced_march),
            (
                self.meeting == Meeting::Encounter && rough,
                Circumstance::EncounterRough,
                column.encounter_rough,
            ),
            (defending && rough, Circumstance::DefendingRough, column.defending_rough),
            (defending && !rough, Circumstance::DefendingOpen, column.defending_open),
            (ambushing, Circumstance::Ambushing, column.defending_rough),
            (steps > 0, advantage, column.advantage * steps),
            (army.unsupplied, Circumstance::Unsupplied, column.unsupplied),
            (manned > 0, Circumstance::Walls, rules.walls * manned.into()),
            (defiance > 0, Circumstance::Defiance, rules.defiance * defiance.into()),
            (
                army.led_by == Some(Quality::Veteran),
                Circumstance::VeteransLead,
                careers.lead.veterans,
            ),
            (army.led_by == Some(Quality::Raw), Circumstance::RawLead, careers.lead.raw),
        ]
        .into_iter()
        .chain(army.r#trait.map(|it| {
            let shift = self.meeting.worth_of(it, role, self.walls, &careers.traits);
            (shift != 0, Circumstance::Trait(it), Halves::whole(shift.into()))
        }))
        .filter_map(|(applies, situation, value)| applies.then_some(Modifier { situation, value }))
        .collect()
    }
}
