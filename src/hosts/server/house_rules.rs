//! The house-rules page. It deals in changes from the printed rules, as a file does.

use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::{Body, Upload};
use super::{Failure, Shared, blocking};
use crate::base::document::{Source, value_to_toml};
use crate::model::rules::{HouseRules, Rules};
use crate::store::write_whole;
use crate::view::house_rules::{OddsComparison, compare_odds};

type Changes = Map<String, Value>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rulebook {
    /// JSON Schema, from which the page makes its fields.
    schema: Value,
    printed: Value,
    /// The player's own, for new games.
    house: Changes,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Weighed {
    problems: Vec<String>,
    odds: Vec<OddsComparison>,
    /// As a house-rules file.
    file: String,
}

pub async fn rulebook(State(app): Shared) -> Result<Json<Rulebook>, Failure> {
    let printed = Rules::printed()?;
    Ok(Json(Rulebook {
        schema: schemars::schema_for!(Rules).into(),
        house: app.rules()?.changes_from(&printed),
        printed: serde_json::to_value(printed).map_err(Failure::internal)?,
    }))
}

pub async fn of_game(State(app): Shared, Path(id): Path<String>) -> Result<Json<Changes>, Failure> {
    blocking(move || {
        Ok(Json(app.folder.game(&id)?.load(0)?.game.setting.rules.changes_from(&Rules::printed()?)))
    })
    .await
}

pub async fn weigh(body: Body<Changes>) -> Result<Json<Weighed>, Failure> {
    let Json(changes) = body?;
    blocking(move || {
        let printed = Rules::printed()?;
        let (odds, problems) = match printed.with_changes(&changes) {
            Ok(mine) => (compare_odds(&printed, &mine), Vec::new()),
            Err(problems) => (Vec::new(), problems.sentences()),
        };
        Ok(Json(Weighed { problems, odds, file: value_to_toml(&changes.into()) }))
    })
    .await
}

pub async fn read(upload: Upload) -> Result<Json<Changes>, Failure> {
    let (source, printed) = (Source::decode("That file", &upload?)?, Rules::printed()?);
    Ok(Json(printed.amended(&source)?.changes_from(&printed)))
}

/// Makes these the rules for new games, now and after a restart.
pub async fn keep(State(app): Shared, body: Body<Changes>) -> Result<Json<()>, Failure> {
    let Json(changes) = body?;
    blocking(move || {
        let source = Source::new("Your house rules", &value_to_toml(&changes.into()));
        Rules::printed()?.amended(&source)?;
        write_whole(&app.folder.house_rules_path(), source.text.as_bytes())?;
        *app.house.write().map_err(Failure::internal)? = HouseRules(Some(source));
        Ok(Json(()))
    })
    .await
}
