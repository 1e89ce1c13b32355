//! The odds of one volley or one melee.

use std::hint::black_box;

use serde_json::json;

use super::{Failure, Output, text};
use crate::base::engine::{ByRole, Role};
use crate::bridge::odds;
use crate::model::rules::{BattleRules, HouseRules};
use crate::systems::battle::{Fighter, Melee};
use crate::view::charts::{fire_chart, melee_chart};

pub fn fire_odds(
    firer: &str,
    target: &str,
    range: u8,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let rules = house.over_printed()?.battle;
    let (firer, target) = (unit("firer", firer, &rules)?, unit("target", target, &rules)?);
    let volley = crate::files::unit_spec::volley(&firer, &target, range, &rules)?;
    let outcomes = odds::fire(volley, target.hp)
        .into_iter()
        .map(|(hp, probability)| json!({ "probability": probability, "target": { "hp": hp } }));
    Ok(Output {
        text: text::chart(&fire_chart("The target".into(), volley, target.hp)),
        json: json!({ "outcomes": outcomes.collect::<Vec<_>>() }),
    })
}

pub fn melee_odds(
    attacker: &str,
    defender: &str,
    impact: bool,
    again: u32,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let rules = house.over_printed()?.battle;
    let fighters = ByRole {
        attacker: unit("attacker", attacker, &rules)?,
        defender: unit("defender", defender, &rules)?,
    };
    let work_out = || odds::melee(black_box(Melee::new(fighters, impact)), &rules);
    let odds = (0..again).fold(work_out(), |_, _| black_box(work_out()));
    let outcomes = odds.iter().map(|(ends, probability)| json!({ "probability": probability, "attacker": ends.attacker, "defender": ends.defender }));
    let (names, hp) = (
        ByRole { attacker: "attacker", defender: "defender" },
        ByRole::new(|role| fighters[role].hp),
    );
    Ok(Output {
        text: text::chart(&melee_chart("The melee".into(), &odds, Role::Attacker, names, hp)),
        json: json!({ "outcomes": outcomes.collect::<Vec<_>>() }),
    })
}

fn unit(who: &str, words: &str, rules: &BattleRules) -> Result<Fighter, String> {
    crate::files::unit_spec::unit(words, rules)
        .map_err(|fault| format!("The {who}, \"{words}\": {fault}"))
}
