//! The built pages, which are compiled into the program, and each kind of answer that is not JSON.

use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

use super::failure::Failure;
use crate::app::{Download, Error};
use crate::base::words::slug;

#[derive(Embed)]
#[folder = "web/dist"]
struct Bundle;

/// A file of the bundle. Any other address is the one page, which reads the address itself.
pub async fn page_or_file(uri: Uri) -> Result<Response, Failure> {
    let name = uri.path().strip_prefix("/static/").unwrap_or("index.html");
    let file = Bundle::get(name).ok_or_else(|| Error::not_found("There is no such file."))?;
    Ok(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}

pub fn svg(picture: String) -> Response {
    ([(header::CONTENT_TYPE, "image/svg+xml; charset=utf-8")], picture).into_response()
}

/// A page that stands alone, to be printed or saved.
pub fn paper(page: String) -> Response {
    ([(header::CONTENT_SECURITY_POLICY, super::guard::PAPER_POLICY)], Html(page)).into_response()
}

pub fn jpeg(picture: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "image/jpeg")], picture).into_response()
}

pub fn download(Download { name, ending, bytes }: Download) -> Response {
    let disposition = format!("attachment; filename=\"{}.{ending}\"", slug(&name));
    ([(header::CONTENT_DISPOSITION, disposition)], bytes).into_response()
}
