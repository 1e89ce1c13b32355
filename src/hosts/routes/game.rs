//! The addresses under `/private/games/{id}`. Each is answered for the seat that `?side=` names.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Query};
use axum::routing::{get, post};
use serde::Deserialize;

use super::answers::{download, jpeg, paper, svg};
use super::failure::Failure;
use super::limits;
use super::requests::{Body, InGame, Upload};
use crate::app::App;
use crate::app::game::{OpenGame, Request};
use crate::print::pack::Ruleset;
use crate::prose::diary::Edition;

/// The game's id, and a number within it.
type Numbered = Path<(String, u32)>;

#[derive(Clone, Copy, Deserialize)]
struct Log {
    #[serde(default)]
    whole_log: bool,
}

impl Log {
    fn decisions(self) -> Option<usize> {
        self.whole_log.then_some(usize::MAX)
    }
}

#[rustfmt::skip]
pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(|game: InGame, Query(log): Query<Log>| game.json(move |game| game.page(log.decisions()))))
        .route("/", post(|game: InGame, Query(log): Query<Log>, body: Body<Request>| {
            game.answer(body, move |game, request| game.act(request).and_then(|()| game.page(log.decisions())))
        }))
        .route("/name", post(|game: InGame, body: Body<String>| game.answer(body, |game, name| game.rename(&name))))
        .route("/seating", get(|game: InGame| game.json(OpenGame::seating)))
        .route("/map.svg", get(async |game: InGame| game.run(OpenGame::ground).await.map(svg)))
        .route("/areas/{x}/{y}", get(|game: InGame, Path((_, x, y)): Path<(String, u16, u16)>| {
            game.json(move |game| game.area(x, y))
        }))
        .route("/hint", get(|game: InGame| game.json(OpenGame::hint)))
        .route("/rehearsals", get(|game: InGame| game.json(OpenGame::rehearsals)))
        .route("/umpire", get(|game: InGame| game.json(OpenGame::umpire)))
        .route("/rules", get(|game: InGame| game.json(OpenGame::house_rules)))
        .route("/roster.csv", get(async |game: InGame| {
            let name = game.id.clone();
            game.run(move |game| game.roster(&name)).await.map(download)
        }))
        .route("/download", get(async |game: InGame| {
            let name = game.id.clone();
            game.run(move |game| game.download(&name)).await.map(download)
        }))

        .route("/table", get(|game: InGame| game.json(|game| game.table(None))))
        .route("/table/draft", post(|game: InGame, body| game.answer(body, |game, answers| game.keep_draft(&answers))))
        .route("/results/{fight}", get(|game: InGame, Path((_, fight)): Numbered| {
            game.json(move |game| game.table(Some(fight as usize)))
        }))
        .route("/results/{fight}", post(|game: InGame, Path((_, fight)): Numbered, body| {
            game.answer(body, move |game, answers| game.preview(Some(fight as usize), &answers))
        }))
        .route("/pack.html", get(async |game: InGame| game.run(|game| game.pack(Ruleset::FormSquare)).await.map(paper)))
        .route("/plain-pack.html", get(async |game: InGame| game.run(|game| game.pack(Ruleset::Other)).await.map(paper)))

        .route("/diary", get(|game: InGame, Query(edition): Query<Edition>| game.json(move |game| game.diary(edition))))
        .route("/diary", post(async |game: InGame, body| {
            game.answer(body, OpenGame::download_diary).await.map(|file| download(file.0))
        }))
        .route("/notes", post(|game: InGame, body| game.answer(body, |game, note| game.write_note(&note).map(drop))))
        .route("/photographs", post(async |game: InGame, upload: Upload| {
            let picture = upload.map_err(Failure::upload(limits::PICTURE))?;
            game.json(move |game| game.keep_photograph(&picture)).await
        }).layer(limits::PICTURE.layer()))
        .route("/photographs/{number}", get(async |game: InGame, Path((_, number)): Numbered| {
            game.run(move |game| game.photograph(number)).await.map(jpeg)
        }))
        .route("/recap", get(|game: InGame| game.json(OpenGame::welcome)))
        .route("/records", get(|game: InGame| game.json(OpenGame::records)))
        .route("/regiments/{number}", get(|game: InGame, Path((_, number)): Numbered| {
            game.json(move |game| game.regiment_page(number as usize))
        }))
        .route("/generals/{number}", get(|game: InGame, Path((_, number)): Numbered| {
            game.json(move |game| game.general_page(number as usize))
        }))

        .route("/battles/{number}", get(|game: InGame, Path((_, number)): Numbered| {
            game.json(move |game| game.battle_replay(number))
        }))
        .route("/moments", get(|game: InGame| game.json(OpenGame::moments)))
        .route("/moments/{moment}", get(|game: InGame, Path((_, moment)): Numbered| game.json(move |game| game.moment(moment))))
        .route("/moments/{moment}", post(|game: InGame, Path((_, moment)): Numbered| {
            let app = game.app.clone();
            game.json(move |game| app.branch(game, moment))
        }))
        .route("/moments/{moment}/map.svg", get(async |game: InGame, Path((_, moment)): Numbered| {
            game.run(move |game| game.ground_at(moment)).await.map(svg)
        }))
}
