//! The home page's lists, and the manual.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::belongings::{SavedDesign, SavedGame, saved_designs, saved_games};
use super::lan::{Invitation, Lan};
use super::{App, Failure, Shared, assets, blocking, designs};
use crate::base::engine::BySide;
use crate::base::words;
use crate::files::scenario::builtin::{QUICK_BATTLES, Recipe};
use crate::game::Subject;
use crate::model::rules::HouseRules;
use crate::print::manual::Chapter;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    campaigns: Vec<Offer>,
    battles: Vec<Offer>,
    /// The id of each quick battle, and its units a side.
    quick: Vec<(&'static str, u8)>,
    games: Vec<SavedGame>,
    designs: Vec<SavedDesign>,
    deleted_games: Vec<SavedGame>,
    deleted_designs: Vec<SavedDesign>,
    folder: String,
    /// When the home network is being served.
    tablet: Option<Invitation>,
}

/// A built-in campaign or battle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    id: String,
    title: String,
    summary: String,
    facts: String,
    sides: BySide<String>,
    /// Whether it is a campaign in which both sides march.
    opposed: bool,
}

#[derive(Deserialize)]
pub struct ManualFor {
    /// The game whose rules the tables should show.
    game: Option<String>,
}

pub async fn home(State(app): Shared) -> Result<Json<Home>, Failure> {
    blocking(move || {
        let (mut campaigns, mut battles) = (Vec::new(), Vec::new());
        for (id, subject) in &app.builtin {
            let offer = |summary: &str, facts| Offer {
                id: id.clone(),
                title: subject.title().into(),
                summary: summary.into(),
                facts,
                sides: BySide::new(|side| subject.army(side).into()),
                opposed: subject.is_opposed(),
            };
            match subject {
                Subject::Campaign(theatre) => {
                    let scenario = &theatre.scenario;
                    campaigns.push((
                        scenario.start,
                        offer(&scenario.summary, crate::view::standing::facts(theatre)),
                    ));
                }
                Subject::Battle(scenario, _) => {
                    let facts = format!(
                        "{}, {}.",
                        words::count(scenario.units.len() as u64, "unit"),
                        words::count(scenario.turn_limit, "turn")
                    );
                    battles.push((
                        scenario.lessons.is_empty(),
                        offer(&scenario.summary, words::capitalised(&facts)),
                    ));
                }
            }
        }
        let folder = app.folder.path().display().to_string();
        Ok(Json(Home {
            campaigns: in_order(campaigns),
            battles: in_order(battles),
            quick: QUICK_BATTLES.into(),
            games: saved_games(&app.folder)?,
            designs: saved_designs(&app.folder),
            // There is no bin until something has been deleted.
            deleted_games: saved_games(&app.folder.bin()).unwrap_or_default(),
            deleted_designs: saved_designs(&app.folder.bin()),
            folder,
            tablet: app.lan.as_ref().and_then(Lan::invitation),
        }))
    })
    .await
}

fn in_order<K: Ord + Copy>(mut offers: Vec<(K, Offer)>) -> Vec<Offer> {
    offers.sort_by_key(|offer| offer.0);
    offers.into_iter().map(|(_, offer)| offer).collect()
}

pub async fn map(State(app): Shared, Path(id): Path<String>) -> Result<Response, Failure> {
    blocking(move || {
        Ok(assets::svg(match app.recipe(&id, false)?.under(&HouseRules(None))?.make(0) {
            Subject::Campaign(theatre) => crate::draw::campaign_map(&theatre),
            Subject::Battle(scenario, _) => crate::draw::battlefield(&scenario),
        }))
    })
    .await
}

pub async fn manual(
    State(app): Shared,
    Query(query): Query<ManualFor>,
) -> Result<Json<Vec<Chapter>>, Failure> {
    blocking(move || match query.game {
        Some(id) => Ok(Json(crate::print::manual::manual(
            &app.folder.game(&id)?.load(0)?.game.setting.rules,
        ))),
        None => Ok(Json(crate::print::manual::manual(&app.rules()?))),
    })
    .await
}

impl App {
    /// Only ids that are known are looked up, so that a request can never name a file.
    pub(super) fn recipe(&self, id: &str, is_own: bool) -> Result<Recipe, Failure> {
        let builtin = self.builtin.iter().map(|(id, _)| id.as_str());
        match builtin.chain(QUICK_BATTLES.map(|(id, _)| id)).find(|&known| known == id) {
            _ if is_own => Ok(designs::read(&self.folder, id)?.0.source().into()),
            Some(known) => Ok(Recipe::find(known.as_ref())?),
            None => Err(Failure::not_found("There is no such campaign or battle.")),
        }
    }
}
