//! The built pages, which are compiled into the program.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::app::Error;
use crate::hosts::routes::Failure;

#[derive(Embed)]
#[folder = "web/dist"]
struct Bundle;

/// A file of the bundle. Any other address is the one page, which reads the address itself.
pub async fn page_or_file(uri: Uri) -> Result<Response, Failure> {
    let name = uri.path().strip_prefix("/static/").unwrap_or("index.html");
    let file = Bundle::get(name).ok_or_else(|| Error::not_found("There is no such file."))?;
    Ok(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}
