//! The diary, the player's notes, and the records.

use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::failure::{Body, Upload};
use super::games::Extent;
use super::{Failure, Shared, assets, blocking};
use crate::base::words::slug;
use crate::files::photograph::prepare_photograph;
use crate::game::NewNote;
use crate::print::diary::{DiaryView, Exported, Format};
use crate::prose::diary::{Diary, Edition};
use crate::store::Receipt;
use crate::view::recap::Recap;
use crate::view::records::Records;
use crate::view::screen::RECENT;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Export {
    format: Format,
    edition: Edition,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    recap: Recap,
    /// In seconds since 1970.
    played: f64,
}

pub async fn read(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
    Query(edition): Query<Edition>,
) -> Result<Json<DiaryView>, Failure> {
    blocking(move || {
        Ok(Json(
            Diary::of(&app.folder.game(&id)?.chronicle(extent.side, usize::MAX)?.0, edition)?
                .view(),
        ))
    })
    .await
}

pub async fn export(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
    body: Body<Export>,
) -> Result<Response, Failure> {
    let Json(Export { format, edition }) = body?;
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        let (chronicle, ids) = file.chronicle(extent.side, usize::MAX)?;
        let diary = Diary::of(&chronicle, edition)?;
        let exported = diary
            .export(format, file.pictures(diary.photographs())?, "pictures")
            .map_err(Failure::internal)?;
        let response = match format {
            Format::Markdown => assets::download(
                &diary.title,
                "zip",
                zipped(&diary.title, exported).map_err(Failure::internal)?,
            ),
            Format::Html | Format::Blog => assets::download(&diary.title, "html", exported.text),
        };
        if edition.fight.is_none() {
            file.mark_exported(Receipt::of(&chronicle, &ids))?;
        }
        Ok(response)
    })
    .await
}

fn zipped(title: &str, Exported { text, pictures }: Exported) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in
        [(format!("{}.md", slug(title)), text.into_bytes())].into_iter().chain(pictures)
    {
        archive.start_file(
            name,
            zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Stored),
        )?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub async fn note(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
    body: Body<NewNote>,
) -> Result<Json<()>, Failure> {
    let Json(note) = body?;
    blocking(move || Ok(Json(app.folder.game(&id)?.write_note(extent.side, &note)?))).await
}

/// Answers with the id for a note to name it by.
pub async fn keep_photograph(
    State(app): Shared,
    Path(id): Path<String>,
    upload: Upload,
) -> Result<Json<u32>, Failure> {
    let bytes = upload?;
    blocking(move || {
        Ok(Json(
            app.folder
                .game(&id)?
                .keep_photograph(&prepare_photograph(&bytes).map_err(Failure::refused)?)?,
        ))
    })
    .await
}

pub async fn photograph(
    State(app): Shared,
    Path((id, number)): Path<(String, u32)>,
) -> Result<Response, Failure> {
    blocking(move || Ok(assets::jpeg(app.folder.game(&id)?.picture(number)?))).await
}

pub async fn recap(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
) -> Result<Json<Welcome>, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        Ok(Json(Welcome {
            recap: Recap::of(&file.chronicle(extent.side, RECENT)?.0),
            played: file.load(0)?.played_at as f64,
        }))
    })
    .await
}

pub async fn records(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
) -> Result<Json<Records>, Failure> {
    blocking(move || {
        Ok(Json(Records::of(&app.folder.game(&id)?.chronicle(extent.side, usize::MAX)?.0)))
    })
    .await
}
