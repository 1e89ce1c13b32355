//! Keeps other web sites, and strangers on the network, from reading or playing the games.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::lan::Lan;
use crate::hosts::routes::Failure;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
const NO_KEY: &str = "Sabretache needs its key. Scan the QR code, or use the whole address that the program printed.";

pub async fn guard(
    Extension(lan): Extension<Option<Arc<Lan>>>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    check(request.headers(), lan.is_some())?;
    let mut cookie = None;
    match &lan {
        Some(lan) if lan.is_in_query(request.uri()) => cookie = lan.cookie().parse().ok(),
        Some(lan) if !lan.is_in_cookie(request.headers()) => {
            return match request.uri().path().starts_with("/private/") {
                true => Err(Failure::forbidden(NO_KEY)),
                false => Ok((axum::http::StatusCode::FORBIDDEN, NO_KEY).into_response()),
            };
        }
        _ => {}
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.extend(cookie.map(|cookie: HeaderValue| (header::SET_COOKIE, cookie)));
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    Ok(response)
}

fn check(headers: &HeaderMap, on_the_network: bool) -> Result<(), Failure> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    // A site can point its own name at this computer, but cannot make the browser call it by ours or by a number.
    let is_ours = |authority: Authority| {
        ["127.0.0.1", "localhost", "[::1]"].contains(&authority.host())
            || (on_the_network && authority.host().parse::<Ipv4Addr>().is_ok())
    };
    if !host.parse().is_ok_and(is_ours) {
        return Err(Failure::forbidden("Sabretache answers only at the address that it printed."));
    }
    if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Failure::forbidden("Sabretache answers only its own pages."));
    }
    Ok(())
}
