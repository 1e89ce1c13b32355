//! The addresses under `/private` that are not about one game.

use std::sync::Arc;

use axum::extract::{Path, Query};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::answers::{download, jpeg, paper, svg};
use super::failure::Failure;
use super::limits;
use super::requests::{Body, InFolder, Upload};
use crate::app::game::Asker;
use crate::app::home::Home;
use crate::app::{App, FolderItem, armies, calculators, house_rules};
use crate::files::army_list::ListedUnit;
use crate::files::scenario::campaign_file::Layout;

type Id = Path<String>;

#[derive(Deserialize)]
struct Import {
    /// For a picture.
    #[serde(default)]
    layout: Layout,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HomePage {
    #[serde(flatten)]
    home: Home,
    /// When the home network is being served.
    tablet: Option<Invitation>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    pub address: String,
    /// As SVG.
    pub code: String,
}

#[derive(Deserialize)]
struct ManualFor {
    /// The game whose rules the tables should show.
    game: Option<String>,
}

#[rustfmt::skip]
pub fn routes(tablet: Option<Invitation>) -> Router<Arc<App>> {
    Router::new()
        .route("/home", get(|app: InFolder| app.json(move |app| Ok(HomePage { home: app.home()?, tablet }))))
        .route("/builtin/{id}/map.svg", get(async |app: InFolder, Path(id): Id| {
            app.run(move |app| app.builtin_map(&id)).await.map(svg)
        }))
        .route("/manual", get(|app: InFolder, Query(ManualFor { game }): Query<ManualFor>| {
            app.json(|app| game.map_or_else(|| app.manual(), |id| app.game(&id, Asker::ToMove)?.manual()))
        }))
        .route("/games", post(|app: InFolder, body| app.answer(body, App::start)))
        .route("/copies", post(async |app: InFolder, upload: Upload| {
            let file = upload.map_err(Failure::upload(limits::GAME))?;
            app.json(move |app| app.add(&file)).await
        }).layer(limits::GAME.layer()))
        .route("/delete", post(|app: InFolder, body: Body<FolderItem>| app.answer(body, App::delete)))
        .route("/put-back", post(|app: InFolder, body: Body<FolderItem>| app.answer(body, App::put_back)))
        .route("/erase", post(|app: InFolder, body: Body<FolderItem>| app.answer(body, App::erase)))
        .route("/backup", get(async |app: InFolder| app.run(App::back_up).await.map(download)))

        .route("/designs", post(|app: InFolder, body| app.answer(body, App::new_design)))
        .route("/imports", post(async |app: InFolder, Query(Import { layout }): Query<Import>, upload: Upload| {
            let file = upload.map_err(Failure::upload(limits::PICTURE))?;
            app.json(move |app| app.import_design(&file, layout)).await
        }).layer(limits::PICTURE.layer()))
        .route("/designs/{id}", get(|app: InFolder, Path(id): Id| app.json(move |app| app.design(&id))))
        .route("/designs/{id}", post(|app: InFolder, Path(id): Id, body| {
            app.answer(body, move |app, edition| app.save_design(&id, edition))
        }).layer(limits::DESIGN.layer()))
        .route("/designs/{id}/picture.jpg", get(async |app: InFolder, Path(id): Id| {
            app.run(move |app| app.design_picture(&id)).await.map(jpeg)
        }))
        .route("/designs/{id}/export", get(async |app: InFolder, Path(id): Id| {
            app.run(move |app| app.export_design(&id)).await.map(download)
        }))
        .route("/army-list", post(|app: InFolder, body| {
            app.answer(body, |app, form| armies::preview(form, &app.rules()?))
        }).layer(limits::PICTURE.layer()))
        .route("/roster", post(async |body: Body<Vec<ListedUnit>>| {
            Ok::<_, Failure>(download(armies::spreadsheet(&body.0)?))
        }).layer(limits::DESIGN.layer()))

        .route("/rules", get(|app: InFolder| app.json(App::rulebook)))
        .route("/rules", post(|app: InFolder, body| app.answer(body, App::keep_house_rules)))
        .route("/rules/odds", post(|app: InFolder, body| app.answer(body, |_, changes| house_rules::weigh(changes))))
        .route("/rules/file", post(async |upload: Upload| {
            Ok::<_, Failure>(Json(house_rules::read(&upload.map_err(Failure::upload(limits::PICTURE))?)?))
        }).layer(limits::PICTURE.layer()))

        .route("/off-table", get(|app: InFolder| app.json(|app| Ok(calculators::nations(&app.rules()?)))))
        .route("/off-table", post(|app: InFolder, body| {
            app.answer(body, |app, form| calculators::from_form(form, &app.rules()?, app.host()))
        }))
        .route("/combat", post(|app: InFolder, body| {
            app.answer(body, |app, form| calculators::combat(form, &app.rules()?))
        }))
        .route("/siege", post(|app: InFolder, body| {
            app.answer(body, |app, spec| Ok(calculators::siege(&spec, 1, &app.rules()?)?.0))
        }))

        .route("/lab", get(|app: InFolder| app.json(App::lab_status)))
        .route("/lab", post(|app: InFolder, body| app.answer(body, App::begin_experiment)))
        .route("/lab/cancel", post(|app: InFolder| app.json(App::stop_experiment)))
        .route("/lab/results.csv", get(async |app: InFolder| app.run(App::lab_sheet).await.map(download)))
        .route("/lab/tables.html", get(async |app: InFolder| app.run(App::fitted_page).await.map(paper)))
        .route("/lab/rules.toml", get(async |app: InFolder| app.run(App::fitted_rules).await.map(download)))
}
