//! The off-table rules by themselves, for a campaign kept on paper.

use serde_json::json;

use super::arguments::{Fight, Going};
use super::{Failure, Output, text};
use crate::base::engine::ByRole;
use crate::bridge::odds;
use crate::game::{OffTableWorking, off_table_dice};
use crate::model::army::{Meeting, Terrain};
use crate::model::rules::{HouseRules, Rules};
use crate::prose::fight::FightReport;
use crate::systems::off_table::Matchup;
use crate::view::odds::OddsView;

pub fn resolve(
    fight: &Fight,
    typed: Option<&str>,
    seed: Option<u64>,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let rules = house.over_printed()?;
    let matchup = matchup(fight, &rules)?;
    let dice = off_table_dice(typed, seed).map_err(|fault| {
        format!("{fault}. Give the attacker's die and the defender's, as in --dice 3,2.")
    })?;
    let working = OffTableWorking::new(&matchup, dice, &rules);
    let mut json = json!(working.resolution.results);
    if typed.is_none() {
        json["dice"] = json!([dice.attacker, dice.defender]);
    }
    let report = FightReport::on_paper(&working);
    Ok(Output { text: format!("{}\n\n{}", text::fight(&report), report.summary), json })
}

pub fn off_table_odds(fight: &Fight, house: &HouseRules) -> Result<Output, Failure> {
    let rules = house.over_printed()?;
    let matchup = matchup(fight, &rules)?;
    let odds = odds::off_table(&matchup, &rules);
    let outcomes = odds.iter().map(|(results, probability)| {
        json!({ "probability": probability, "attacker": results.attacker, "defender": results.defender })
    });
    let view = OddsView::for_attacker(&matchup, &rules);
    Ok(Output {
        text: format!("{}\n\n{}", text::odds(&view), text::outcomes(&view)),
        json: json!({ "outcomes": outcomes.collect::<Vec<_>>() }),
    })
}

fn matchup(fight: &Fight, rules: &Rules) -> Result<Matchup, Failure> {
    let army = |who, words| {
        crate::files::army_spec::army(words, rules)
            .map_err(|fault| format!("The {who}, \"{words}\": {fault}"))
    };
    Ok(Matchup {
        armies: ByRole {
            attacker: army("attacker", &fight.attacker)?,
            defender: army("defender", &fight.defender)?,
        },
        terrain: if fight.terrain == Going::Rough { Terrain::Rough } else { Terrain::Open },
        meeting: match fight {
            Fight { encounter: true, .. } => Meeting::Encounter,
            Fight { ambush: true, .. } => Meeting::Ambush,
            _ => Meeting::Attack,
        },
    })
}
