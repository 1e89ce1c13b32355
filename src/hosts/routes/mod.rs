//! A route for each of `app`'s functions. The server and the browser's worker both answer by these.

mod answers;
mod failure;
mod folder;
mod game;
pub mod limits;
mod requests;
#[cfg(test)]
mod typescript;

use std::sync::Arc;

use axum::Router;
pub use failure::Failure;
pub use folder::Invitation;

use crate::app::{App, Error};

/// These change with the pages, which come in the same program. Nothing else should call them.
pub fn router(app: App, tablet: Option<Invitation>) -> Router {
    let private = folder::routes(tablet)
        .nest("/games/{id}", game::routes())
        .fallback(async || Failure::from(Error::not_found("There is no such request.")));
    Router::new().nest("/private", private).layer(limits::USUAL.layer()).with_state(Arc::new(app))
}
