//! The local web server: the built pages, and a route for each of `app`'s functions.

mod assets;
mod failure;
mod folder_routes;
mod game_routes;
mod guard;
mod lan;
mod limits;
mod requests;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::io::{IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::routing::get;
use axum::{Extension, Router, middleware};
use failure::Failure;
use lan::Lan;

use super::native::Native;
use crate::app::{App, Error};
use crate::model::rules::HouseRules;

const USUAL_PORT: u16 = 1809;

#[derive(clap::Args, Default)]
pub struct Options {
    /// The port to try first; if it is busy, another is used [default: 1809]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// The folder that games are saved in
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
    /// Serve a tablet on the home network too, and show a QR code for it
    #[arg(long)]
    lan: bool,
}

/// Serves until the program is stopped.
pub fn serve(
    options: Options,
    house: HouseRules,
    as_json: bool,
) -> Result<Infallible, Box<dyn std::error::Error>> {
    let (app, problems) = App::open(Native, options.games, house)?;
    if let Some(problems) = problems {
        let _ = writeln!(std::io::stderr(), "{problems}\nThe printed rules are used instead.");
    }
    let wanted = options.port.unwrap_or(USUAL_PORT);
    let host = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listener = TcpListener::bind((host, wanted)).or_else(|error| {
        let _ =
            writeln!(std::io::stderr(), "Port {wanted} cannot be used ({error}), so another is.");
        TcpListener::bind((host, 0))
    })?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let lan = options.lan.then(|| Lan::open(app.folder(), port)).transpose()?;
    let address = match &lan {
        Some(lan) => lan.address(Ipv4Addr::LOCALHOST),
        None => format!("http://{host}:{port}/"),
    };
    let folder = app.folder().display().to_string();
    let greeting = match (as_json, &lan) {
        (true, lan) => {
            let tablet = lan.as_ref().map(Lan::addresses).unwrap_or_default();
            serde_json::json!({ "address": address, "games": folder, "tablet": tablet }).to_string()
        }
        (false, lan) => {
            let code = lan.as_ref().map(|lan| lan.greeting(std::io::stdout().is_terminal()) + "\n");
            format!(
                "Sabretache is at {address}\nGames are saved in {folder}\n{}Press Ctrl+C to stop.",
                code.unwrap_or_default()
            )
        }
    };
    let _ = writeln!(std::io::stdout(), "{greeting}");
    if !options.no_open {
        // On its own thread, because some systems wait for the browser to close.
        std::thread::spawn(move || {
            if open::that(&address).is_err() {
                let _ = writeln!(
                    std::io::stderr(),
                    "No browser would open. Open one yourself, and go to {address}"
                );
            }
        });
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router(app, lan)).await
    })?;
    Err("The server stopped.".into())
}

fn router(app: App, lan: Option<Lan>) -> Router {
    // These change with the pages, which come in the same program. Nothing else should call them.
    let private = folder_routes::routes()
        .nest("/games/{id}", game_routes::routes())
        .fallback(async || Failure::from(Error::not_found("There is no such request.")));
    Router::new()
        .nest("/private", private)
        .fallback(get(assets::page_or_file))
        .layer(limits::USUAL.layer())
        .layer(middleware::from_fn(guard::guard))
        .layer(Extension(lan.map(Arc::new)))
        .with_state(Arc::new(app))
}
