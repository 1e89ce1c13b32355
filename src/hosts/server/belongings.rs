//! The player's games and designs: listing them, deleting them and putting them back.

use std::time::{SystemTime, UNIX_EPOCH};

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use super::failure::Body;
use super::{Failure, Shared, blocking, designs};
use crate::base::words::capitalised;
use crate::files::editor::Design;
use crate::store::{FolderItem, GamesFolder};
use crate::view::standing::standing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedGame {
    id: String,
    title: String,
    /// Where it stands, or why it cannot be opened.
    standing: String,
    opens: bool,
    finished: bool,
    /// In seconds since 1970, for the browser to put in local time.
    played: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedDesign {
    id: String,
    title: String,
    /// Why it cannot be opened.
    trouble: Option<String>,
    is_battle: bool,
    /// In seconds since 1970.
    changed: f64,
}

pub(super) fn saved_games(folder: &GamesFolder) -> Result<Vec<SavedGame>, Failure> {
    let games = folder.games()?.into_iter().map(|(listed, file)| {
        let game = file.and_then(|mut file| file.load(0)).map(|saved| saved.game);
        SavedGame {
            title: game.as_ref().map_or(&*listed.id, |game| game.title()).to_owned(),
            standing: match &game {
                Ok(game) => standing(game, None),
                Err(error) => format!("{}.", capitalised(&error.fault.to_string())),
            },
            opens: game.is_ok(),
            finished: game.is_ok_and(|game| game.is_finished()),
            played: seconds(listed.changed),
            id: listed.id,
        }
    });
    Ok(games.collect())
}

pub(super) fn saved_designs(folder: &GamesFolder) -> Vec<SavedDesign> {
    let designs = folder.designs().into_iter().map(|listed| {
        let design = designs::read(folder, &listed.id).map(|(design, _)| design);
        SavedDesign {
            title: design.as_ref().map_or(&*listed.id, Design::title).to_owned(),
            is_battle: matches!(design, Ok(Design::Battle(_))),
            trouble: design.err().map(Failure::into_message),
            changed: seconds(listed.changed),
            id: listed.id,
        }
    });
    designs.collect()
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

pub async fn delete(
    State(app): Shared,
    body: Body<FolderItem>,
) -> Result<Json<FolderItem>, Failure> {
    let Json(item) = body?;
    blocking(move || Ok(Json(app.folder.delete(&item)?))).await
}

pub async fn put_back(
    State(app): Shared,
    body: Body<FolderItem>,
) -> Result<Json<FolderItem>, Failure> {
    let Json(item) = body?;
    blocking(move || Ok(Json(app.folder.put_back(&item)?))).await
}
