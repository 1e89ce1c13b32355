//! Errors as the page receives them: a status, and a sentence to show.

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::limits::Limit;
use crate::app::{Error, ErrorKind};
use crate::base::words::number;

pub struct Failure(StatusCode, String);

impl Failure {
    pub fn forbidden(why: &str) -> Self {
        Self(StatusCode::FORBIDDEN, why.into())
    }

    /// Why a file could not be read, on a route that has this limit.
    pub fn upload(Limit(bytes): Limit) -> impl Fn(BytesRejection) -> Self {
        move |rejection| match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Self(
                status,
                format!("That file is larger than the {} MB allowed.", number(bytes as u64 >> 20)),
            ),
            status => Self(status, rejection.body_text()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Stale => StatusCode::CONFLICT,
            ErrorKind::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, error.in_brief)
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}
