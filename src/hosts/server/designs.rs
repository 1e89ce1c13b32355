//! The editor: making, saving, reviewing and exporting a player's own campaigns and battles.

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::failure::{Body, Upload};
use super::games::Started;
use super::{App, Failure, Shared, assets, blocking};
use crate::base::document::Source;
use crate::files::editor::{Beginning, Design, Remark};
use crate::files::scenario::builtin::builtin_source;
use crate::game::fresh_seed;
use crate::store::{Fault, GamesFolder, Shelved};
use crate::view::sketch::Sketch;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NewDesign {
    Fresh(Beginning),
    /// The id of a built-in campaign or battle.
    Copy(String),
}

/// A design as the page holds it. Its picture's data stays on the server.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edition {
    revision: u32,
    design: Design,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignCheck {
    revision: u32,
    problems: Vec<Remark>,
    advice: Vec<Remark>,
    sketch: Option<Sketch>,
}

pub async fn create(State(app): Shared, body: Body<NewDesign>) -> Result<Json<Started>, Failure> {
    let Json(new) = body?;
    blocking(move || match new {
        NewDesign::Fresh(beginning) => {
            app.shelve(&Design::begin(beginning, fresh_seed()).map_err(Failure::internal)?)
        }
        NewDesign::Copy(id) => app.shelve(&Design::read(
            &builtin_source(&id)
                .ok_or_else(|| Failure::not_found("There is no such campaign or battle."))?,
        )?),
    })
    .await
}

/// A file from a friend, or a picture to make a map on.
pub async fn import(State(app): Shared, upload: Upload) -> Result<Json<Started>, Failure> {
    let bytes = upload?;
    blocking(move || {
        if image::guess_format(&bytes).is_err() {
            return app.shelve(&Design::read(&Source::decode("That file", &bytes)?)?);
        }
        app.shelve(&Design::on_picture(&bytes).map_err(Failure::refused)?)
    })
    .await
}

pub async fn open(State(app): Shared, Path(id): Path<String>) -> Result<Json<Edition>, Failure> {
    blocking(move || {
        let (mut design, revision) = read(&app.folder, &id)?;
        design.picture().into_iter().for_each(|picture| picture.data.clear());
        Ok(Json(Edition { revision, design }))
    })
    .await
}

pub async fn save(
    State(app): Shared,
    Path(id): Path<String>,
    body: Body<Edition>,
) -> Result<Json<DesignCheck>, Failure> {
    let Json(Edition { revision, mut design }) = body?;
    blocking(move || {
        let review = design.review()?;
        let (mut old, _) = read(&app.folder, &id)?;
        if let Some((picture, kept)) = design.picture().zip(old.picture()) {
            picture.data.clone_from(&kept.data);
        }
        let text = design.source().text;
        let revision = match text == old.source().text {
            true => revision,
            false => {
                app.folder.save_design(&id, revision, &text).map_err(|error| match error.fault {
                    Fault::Stale => Failure::stale(
                        "This was changed in another tab. Reload the page to carry on from there.",
                    ),
                    _ => error.into(),
                })?
            }
        };
        Ok(Json(DesignCheck {
            revision,
            problems: review.problems,
            advice: review.advice,
            sketch: review.sketch.as_ref().map(Sketch::of),
        }))
    })
    .await
}

pub async fn picture(State(app): Shared, Path(id): Path<String>) -> Result<Response, Failure> {
    blocking(move || {
        let jpeg = read(&app.folder, &id)?.0.picture().and_then(|picture| picture.bytes());
        jpeg.map(assets::jpeg).ok_or_else(|| Failure::not_found("That map has no picture."))
    })
    .await
}

pub async fn export(State(app): Shared, Path(id): Path<String>) -> Result<Response, Failure> {
    blocking(move || {
        let (design, _) = read(&app.folder, &id)?;
        Ok(assets::download(design.title(), "toml", design.source().text))
    })
    .await
}

/// A design, and its revision.
pub(super) fn read(folder: &GamesFolder, id: &str) -> Result<(Design, u32), Failure> {
    let Shelved { bytes, revision } = folder.design(id)?;
    Ok((Design::read(&Source::decode(id, &bytes)?)?, revision))
}

impl App {
    fn shelve(&self, design: &Design) -> Result<Json<Started>, Failure> {
        Ok(Json(Started { id: self.folder.add_design(design.title(), &design.source().text)? }))
    }
}
