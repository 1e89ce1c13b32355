//! Hints, watching a battle again, and the battle calculator.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::failure::Body;
use super::{Failure, Shared, blocking};
use crate::base::engine::{ByRole, Role};
use crate::bridge::odds;
use crate::systems::battle::Melee;
use crate::view::battle::{Frame, Hint};
use crate::view::charts::Chart;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    /// As SVG.
    ground: String,
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CombatForm {
    /// In the words of the command line.
    units: ByRole<String>,
    range: u8,
    impact: bool,
}

/// Each is a chart, or why there is none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CombatCharts {
    fire: Result<Chart, String>,
    melee: Chart,
}

pub async fn replay(
    State(app): Shared,
    Path((id, number)): Path<(String, u32)>,
) -> Result<Json<Replay>, Failure> {
    blocking(move || {
        let history = app.folder.game(&id)?.load(usize::MAX)?.history;
        let (field, frames) = crate::view::battle::replay(&history, number)
            .ok_or_else(|| Failure::not_found("This game has had no such battle."))?;
        Ok(Json(Replay { ground: crate::draw::battlefield(&field.scenario), frames }))
    })
    .await
}

pub async fn hint(State(app): Shared, Path(id): Path<String>) -> Result<Json<Hint>, Failure> {
    blocking(move || {
        Hint::of(&app.folder.game(&id)?.load(0)?.game).map(Json).map_err(Failure::refused)
    })
    .await
}

pub async fn calculate(
    State(app): Shared,
    body: Body<CombatForm>,
) -> Result<Json<CombatCharts>, Failure> {
    let Json(CombatForm { units, range, impact }) = body?;
    let rules = &app.rules()?.battle;
    let unit = |who, words| {
        crate::files::unit_spec::unit(words, rules)
            .map_err(|fault| Failure::refused(format!("The {who}: {fault}.")))
    };
    let fighters = ByRole {
        attacker: unit("attacker", &units.attacker)?,
        defender: unit("defender", &units.defender)?,
    };
    let volley =
        crate::files::unit_spec::volley(&fighters.attacker, &fighters.defender, range, rules);
    let (names, hp) = (
        ByRole { attacker: "attacker", defender: "defender" },
        ByRole::new(|role| fighters[role].hp),
    );
    Ok(Json(CombatCharts {
        fire: volley.map(|volley| {
            crate::view::charts::fire_chart("The attacker fires".into(), volley, hp.defender)
        }),
        melee: crate::view::charts::melee_chart(
            "The attacker charges".into(),
            &odds::melee(Melee::new(fighters, impact), rules),
            Role::Attacker,
            names,
            hp,
        ),
    }))
}
