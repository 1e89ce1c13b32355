//! Starting and playing games.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::failure::Body;
use super::{Failure, Shared, assets, blocking};
use crate::base::engine::{BySide, Side};
use crate::base::grid::Square;
use crate::bridge::kit::Kit;
use crate::bridge::result_form::Answers;
use crate::draw::{battlefield, campaign_map};
use crate::game::{Computer, Game, Opponent, RulingRequest, Seat, fresh_seed};
use crate::model::rules::Rules;
use crate::store::GameFile;
use crate::systems::battle::{BrigadeId, Ground};
use crate::systems::campaign::ColumnId;
use crate::view::campaign::area::AreaView;
use crate::view::screen::{RECENT, Screen};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewGame {
    /// The id of a built-in campaign or battle, or of one of the player's own designs.
    subject: String,
    #[serde(default)]
    is_own: bool,
    /// As typed; blank for any.
    seed: String,
    own_dice: bool,
    computer: BySide<bool>,
    #[serde(default)]
    opponent: Opponent,
    /// Of the people who have each side of a campaign. They may be blank.
    #[serde(default)]
    names: BySide<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Started {
    pub id: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Request {
    /// The revision that the player was looking at.
    revision: u32,
    action: Action,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Command(String),
    Undo,
    Redo,
    OwnDice(bool),
    Computer(BySide<bool>),
    Opponent(Opponent),
    /// Hands a brigade to the computer, or takes it back.
    Delegate {
        brigade: u8,
        over: bool,
    },
    Seat {
        side: Side,
        column: Option<usize>,
        seat: Seat,
    },
    LiftFog(bool),
    /// As changes from the printed rules.
    Rules(serde_json::Map<String, serde_json::Value>),
    Kit(Kit),
    Paint {
        x: u8,
        y: u8,
        ground: Ground,
    },
    Result(Answers),
    Umpire {
        stroke: RulingRequest,
        reason: String,
    },
    RollAgain {
        reason: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GamePage {
    revision: u32,
    can_undo: bool,
    can_redo: bool,
    /// Whether the log goes back to the beginning.
    whole_log: bool,
    view: Screen,
}

#[derive(Deserialize)]
pub struct Extent {
    #[serde(default)]
    whole_log: bool,
    /// The side to be shown, where people have both. Otherwise it is the one to move.
    pub side: Option<Side>,
}

/// A blank is any seed.
pub(super) fn seed_from(typed: &str) -> Result<u64, Failure> {
    match typed.trim() {
        "" => Ok(fresh_seed()),
        typed => typed.parse().map_err(|_| {
            Failure::refused(format!(
                "The seed should be a whole number such as 1809, or left blank, not \"{typed}\"."
            ))
        }),
    }
}

pub async fn start(State(app): Shared, body: Body<NewGame>) -> Result<Json<Started>, Failure> {
    let Json(NewGame { subject, is_own, seed, own_dice, computer, opponent, names }) = body?;
    let computer = Computer::new(computer, opponent);
    let seed = seed_from(&seed)?;
    blocking(move || {
        let found = app.recipe(&subject, is_own)?.under(&app.house())?.make(seed);
        let (mut game, opening) = Game::begin(&found, seed, own_dice, computer);
        for side in Side::BOTH.into_iter().filter(|&side| !names[side].trim().is_empty()) {
            game.take_seat(side, None, Seat::Person(names[side].clone()))?;
        }
        Ok(Json(Started {
            id: app.folder.add(if is_own { found.title() } else { &subject }, &game, &opening)?,
        }))
    })
    .await
}

pub async fn show(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
) -> Result<Json<GamePage>, Failure> {
    blocking(move || page(&mut app.folder.game(&id)?, &extent)).await
}

pub async fn act(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
    body: Body<Request>,
) -> Result<Json<GamePage>, Failure> {
    let Json(Request { revision, action }) = body?;
    blocking(move || {
        let (mut file, seen) = (app.folder.game(&id)?, Some(revision));
        match action {
            Action::Command(command) => drop(file.decide(seen, |game| game.command(&command))?),
            Action::OwnDice(own) => drop(file.decide(seen, |game| Ok(game.use_own_dice(own)))?),
            Action::Computer(sides) => drop(file.decide(seen, |game| Ok(game.hand_over(sides)))?),
            Action::Opponent(opponent) => drop(file.decide(seen, |game| Ok(game.face(opponent)))?),
            Action::Delegate { brigade, over } => {
                drop(file.decide(seen, |game| game.hand_over_brigade(BrigadeId(brigade), over))?)
            }
            Action::Seat { side, column, seat } => {
                drop(file.decide(seen, |game| game.seat(side, column.map(ColumnId), seat))?)
            }
            Action::LiftFog(lifted) => {
                drop(file.decide(seen, |game| game.lift_fog(game.viewpoint(extent.side), lifted))?)
            }
            Action::Rules(changes) => {
                let rules = Rules::printed()?.with_changes(&changes)?;
                file.decide(seen, |game| game.change_rules(rules))?;
            }
            Action::Kit(kit) => drop(file.decide(seen, |game| game.use_kit(kit))?),
            Action::Paint { x, y, ground } => {
                drop(file.decide(seen, |game| game.paint(&[(Square { x, y }, ground)]))?)
            }
            Action::Result(answers) => {
                drop(file.decide(seen, |game| game.report(&game.outcome_of(&answers)?))?)
            }
            Action::Umpire { stroke, reason } => {
                file.overrule(seen, extent.side, &stroke, &reason)?
            }
            Action::RollAgain { reason } => file.roll_again(seen, &reason)?,
            Action::Undo => file.undo(seen)?,
            Action::Redo => file.redo(seen)?,
        }
        page(&mut file, &extent)
    })
    .await
}

pub async fn map(State(app): Shared, Path(id): Path<String>) -> Result<Response, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        ground(file.load(0)?.game, &file)
    })
    .await
}

/// The battlefield if a battle is in hand, and otherwise the campaign map.
pub(super) fn ground(mut game: Game, file: &GameFile) -> Result<Response, Failure> {
    file.illustrate(&mut game.setting)?;
    let battle = game.play().battle().map(|(_, field)| battlefield(&field.scenario));
    Ok(assets::svg(
        battle.or_else(|| game.setting.theatre.as_ref().map(campaign_map)).unwrap_or_default(),
    ))
}

pub async fn area(
    State(app): Shared,
    Path((id, x, y)): Path<(String, u8, u8)>,
    Query(extent): Query<Extent>,
) -> Result<Json<AreaView>, Failure> {
    blocking(move || {
        let area = AreaView::of(&app.folder.game(&id)?.load(0)?.game, extent.side, Square { x, y });
        area.map(Json).ok_or_else(|| Failure::not_found("That square is off the map."))
    })
    .await
}

fn page(file: &mut GameFile, extent: &Extent) -> Result<Json<GamePage>, Failure> {
    let saved = file.load(if extent.whole_log { usize::MAX } else { RECENT })?;
    Ok(Json(GamePage {
        revision: saved.revision,
        can_undo: saved.can_undo,
        can_redo: saved.can_redo,
        whole_log: saved.whole,
        view: Screen::of(&saved.game, extent.side, &saved.history)?,
    }))
}
