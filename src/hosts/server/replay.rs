//! Looking back through a game, and starting another from any point of it.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;

use super::games::{Extent, Started, ground};
use super::{Failure, Shared, blocking};
use crate::view::replay::{Moment, PastView};

pub async fn moments(
    State(app): Shared,
    Path(id): Path<String>,
    Query(extent): Query<Extent>,
) -> Result<Json<Vec<Moment>>, Failure> {
    blocking(move || {
        let (chronicle, ids) = app.folder.game(&id)?.chronicle(extent.side, usize::MAX)?;
        Ok(Json(crate::view::replay::moments(&chronicle, &ids)))
    })
    .await
}

pub async fn glimpse(
    State(app): Shared,
    Path((id, moment)): Path<(String, u32)>,
    Query(extent): Query<Extent>,
) -> Result<Json<PastView>, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        let (now, (then, entry)) = (file.load(0)?.game, file.moment(moment.into())?);
        PastView::of(then, entry, now.viewpoint(extent.side), &now)
            .map(Json)
            .ok_or_else(|| Failure::refused("This game is damaged."))
    })
    .await
}

pub async fn map(
    State(app): Shared,
    Path((id, moment)): Path<(String, u32)>,
) -> Result<Response, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        ground(file.moment(moment.into())?.0, &file)
    })
    .await
}

pub async fn branch(
    State(app): Shared,
    Path((id, moment)): Path<(String, u32)>,
) -> Result<Json<Started>, Failure> {
    blocking(move || {
        let mut file = app.folder.game(&id)?;
        let name = format!("{} what if", file.load(0)?.game.title());
        Ok(Json(Started { id: app.folder.add_by(&name, |path| file.branch(moment.into(), path))? }))
    })
    .await
}
