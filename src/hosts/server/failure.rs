//! Errors as the page receives them: a status, and a sentence to show.

use std::fmt::Display;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::base::document::Problems;
use crate::files::photograph::MOST_PICTURE_MEGABYTES;
use crate::game::Refused;
use crate::store;
use crate::store::Fault;

pub struct Failure(StatusCode, String);

impl Failure {
    pub fn refused(why: impl Display) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, why.to_string())
    }

    pub fn not_found(why: impl Display) -> Self {
        Self(StatusCode::NOT_FOUND, why.to_string())
    }

    pub fn into_message(self) -> String {
        self.1
    }

    pub fn stale(why: impl Display) -> Self {
        Self(StatusCode::CONFLICT, why.to_string())
    }

    pub fn forbidden(why: impl Display) -> Self {
        Self(StatusCode::FORBIDDEN, why.to_string())
    }

    pub fn internal(why: impl Display) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, why.to_string())
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        match &error.fault {
            // The page has the choices as buttons, so it needs only the cause.
            Fault::Refused(refused) => Self::refused(&refused.cause),
            Fault::Stale => Self::stale(error),
            Fault::Missing => {
                Self::not_found("There is nothing of that name in your games folder.")
            }
            Fault::DiskFull | Fault::ReadOnly | Fault::Busy | Fault::Disk(_) => {
                Self::internal(error)
            }
            _ => Self::refused(error),
        }
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        Self::refused(refused.cause)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::refused(problems)
    }
}

impl From<BytesRejection> for Failure {
    fn from(rejection: BytesRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Self(
                status,
                format!("That file is larger than the {MOST_PICTURE_MEGABYTES} MB allowed."),
            ),
            status => Self(status, rejection.body_text()),
        }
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

/// A request's JSON, or why it could not be read.
pub type Body<T> = Result<Json<T>, JsonRejection>;

/// The same, for a file.
pub type Upload = Result<Bytes, BytesRejection>;
