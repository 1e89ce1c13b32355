//! Each kind of answer that is not JSON.

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};

use crate::app::Download;
use crate::base::words::slug;

/// For a page that carries its own styles, fonts and pictures, and has no scripts.
const PAPER_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'none'";

pub fn svg(picture: String) -> Response {
    ([(header::CONTENT_TYPE, "image/svg+xml; charset=utf-8")], picture).into_response()
}

/// A page that stands alone, to be printed or saved.
pub fn paper(page: String) -> Response {
    ([(header::CONTENT_SECURITY_POLICY, PAPER_POLICY)], Html(page)).into_response()
}

pub fn jpeg(picture: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "image/jpeg")], picture).into_response()
}

pub fn download(Download { name, ending, bytes }: Download) -> Response {
    let disposition = format!("attachment; filename=\"{}.{ending}\"", slug(&name));
    ([(header::CONTENT_DISPOSITION, disposition)], bytes).into_response()
}
