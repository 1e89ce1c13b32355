//! Reading army lists, and writing rosters.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::failure::{Body, Upload};
use super::games::Extent;
use super::{Failure, Shared, assets, blocking};
use crate::bridge::muster::{troop_for, usual_men};
use crate::files::army_list::{ArmyList, ListedUnit, read_army_list, roster, roster_of};
use crate::model::army::{Arm, Style};
use crate::systems::battle::Troop;

#[derive(Deserialize)]
pub struct Corrected {
    /// As JSON: what the row at each place really is.
    corrections: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListPreview {
    list: ArmyList,
    /// For each arm and style, what it fights as, and its men at full strength.
    sorts: Vec<(Arm, Style, Troop, u32)>,
    men_to_a_gun: u32,
}

pub async fn read(
    State(app): Shared,
    Query(query): Query<Corrected>,
    upload: Upload,
) -> Result<Json<ListPreview>, Failure> {
    let (bytes, corrections) =
        (upload?, serde_json::from_str(&query.corrections).map_err(Failure::refused)?);
    blocking(move || {
        let rules = app.rules()?.muster;
        let styles = [Style::Line, Style::Light, Style::Lancers, Style::Heavy, Style::Horse];
        let sorts = Arm::FIGHTING.into_iter().flat_map(|arm| {
            styles.map(|style| (arm, style, troop_for(arm, style), usual_men(arm, &rules)))
        });
        let list = read_army_list("That list", &bytes, &corrections)?;
        Ok(Json(ListPreview { list, sorts: sorts.collect(), men_to_a_gun: rules.gun }))
    })
    .await
}

pub async fn write(body: Body<Vec<ListedUnit>>) -> Result<Response, Failure> {
    Ok(assets::spreadsheet("roster", &roster(&body?.0)))
}

pub async fn of_game(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
) -> Result<Response, Failure> {
    blocking(move || {
        let game = app.folder.game(&id)?.load(0)?.game;
        Ok(assets::spreadsheet(
            &format!("{id} roster"),
            &roster(&roster_of(&game, game.viewpoint(extent.side))?),
        ))
    })
    .await
}
