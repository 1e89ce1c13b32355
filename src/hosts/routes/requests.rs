//! Reading a request, and handing it to `app` off the threads that answer requests.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::failure::Failure;
use crate::app::game::{Asker, OpenGame};
use crate::app::{App, Error};
use crate::base::engine::Side;

/// A request's JSON. It is read by way of a [`Value`], to share the code that reads designs and rules from files.
pub struct Body<T>(pub T);

/// A request's file, or why it could not be read.
pub type Upload = Result<Bytes, BytesRejection>;

/// The program, for a request about the games folder.
pub struct InFolder(pub Arc<App>);

/// The game that a request's path names, and the seat that its `side` names.
pub struct InGame {
    pub app: Arc<App>,
    pub id: String,
    asker: Asker,
}

#[derive(Deserialize)]
struct GameId {
    id: String,
}

#[derive(Deserialize)]
struct Seat {
    side: Option<Side>,
}

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let Json(json) = Json::<Value>::from_request(request, app).await?;
        Ok(Self(T::deserialize(&json).map_err(Error::refused)?))
    }
}

impl FromRequestParts<Arc<App>> for InFolder {
    type Rejection = Failure;

    async fn from_request_parts(_: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        Ok(Self(app.clone()))
    }
}

impl FromRequestParts<Arc<App>> for InGame {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let Path(GameId { id }) =
            Path::from_request_parts(parts, app).await.map_err(Error::refused)?;
        let Query(Seat { side }) = Query::try_from_uri(&parts.uri).map_err(Error::refused)?;
        Ok(Self { app: app.clone(), id, asker: side.map_or(Asker::ToMove, Asker::Side) })
    }
}

impl InFolder {
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&App) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Failure> {
        let work = move || work(&self.0);
        // A browser's worker has one thread, and answers one request at a time.
        #[cfg(target_family = "wasm")]
        let done = work();
        #[cfg(not(target_family = "wasm"))]
        let done = tokio::task::spawn_blocking(work).await.map_err(Error::failed)?;
        Ok(done?)
    }

    pub async fn json<T: Send + 'static>(
        self,
        work: impl FnOnce(&App) -> Result<T, Error> + Send + 'static,
    ) -> Result<Json<T>, Failure> {
        self.run(work).await.map(Json)
    }

    /// The same, given the request's JSON.
    pub async fn answer<B: Send + 'static, T: Send + 'static>(
        self,
        Body(body): Body<B>,
        work: impl FnOnce(&App, B) -> Result<T, Error> + Send + 'static,
    ) -> Result<Json<T>, Failure> {
        self.json(|app| work(app, body)).await
    }
}

impl InGame {
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut OpenGame) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Failure> {
        InFolder(self.app).run(move |app| work(&mut app.game(&self.id, self.asker)?)).await
    }

    pub async fn json<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut OpenGame) -> Result<T, Error> + Send + 'static,
    ) -> Result<Json<T>, Failure> {
        self.run(work).await.map(Json)
    }

    /// The same, given the request's JSON.
    pub async fn answer<B: Send + 'static, T: Send + 'static>(
        self,
        Body(body): Body<B>,
        work: impl FnOnce(&mut OpenGame, B) -> Result<T, Error> + Send + 'static,
    ) -> Result<Json<T>, Failure> {
        self.json(|game| work(game, body)).await
    }
}
