//! The battle on a real table, and the umpire's list of fights.

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;

use super::failure::Body;
use super::{Failure, Shared, assets, blocking};
use crate::bridge::result_form::Answers;
use crate::view::table::{Preview, TableView};
use crate::view::umpire::FightOnRecord;

pub async fn show(State(app): Shared, Path(id): Path<String>) -> Result<Json<TableView>, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        let game = file.load(0)?.game;
        let draft = file.draft(&game.form()?.mark)?;
        Ok(Json(TableView::of(&game, draft)?))
    })
    .await
}

/// Keeps a form as far as it has been filled in, and says what it would do.
pub async fn draft(
    State(app): Shared,
    Path(id): Path<String>,
    body: Body<Answers>,
) -> Result<Json<Preview>, Failure> {
    let Json(answers) = body?;
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        let preview = Preview::of(&file.load(0)?.game, &answers)?;
        file.keep_draft(&answers)?;
        Ok(Json(preview))
    })
    .await
}

pub async fn pack(State(app): Shared, Path(id): Path<String>) -> Result<Response, Failure> {
    blocking(move || {
        Ok(assets::paper(crate::print::pack::pack(&app.folder.game(&id)?.load(0)?.game)?))
    })
    .await
}

pub async fn fights(
    State(app): Shared,
    Path(id): Path<String>,
) -> Result<Json<Vec<FightOnRecord>>, Failure> {
    blocking(move || {
        let saved = app.folder.game(&id)?.load(usize::MAX)?;
        Ok(Json(crate::view::umpire::fights_on_record(&saved.game, &saved.history)))
    })
    .await
}
