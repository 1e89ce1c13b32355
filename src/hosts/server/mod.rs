//! The local web server: the built pages, and the routes behind a guard.

mod assets;
mod guard;
mod lan;
mod running;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use lan::Lan;
use running::Found;

use super::native::Native;
use super::routes;
use crate::app::App;
use crate::model::rules::HouseRules;

const USUAL_PORT: u16 = 1809;
const TO_QUIT: &str = "Leave this window open while you play. To quit, close it or press Ctrl+C: every decision is saved.";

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

/// Serves until the program is stopped. After a `bare_start`, as by a double click, it may instead
/// open a copy that is running already, and return that one's address.
pub fn serve(
    options: Options,
    house: HouseRules,
    as_json: bool,
    bare_start: bool,
) -> Result<String, Box<dyn std::error::Error>> {
    let is_the_usual_folder = options.games.is_none();
    let (app, problems) = App::open(Native, options.games, house)?;
    // A folder that cannot be locked can still be played from.
    let found = is_the_usual_folder.then(|| running::claim(app.folder()).ok()).flatten();
    if let (Some(Found::Other), true) = (&found, bare_start)
        && let Some(address) = running::address_of_the_other(app.folder())
    {
        open_the_browser(&address);
        return Ok(address);
    }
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
    if let Some(Found::First(claim)) = &found {
        let _ = claim.announce(&address);
    }
    let folder = app.folder().display().to_string();
    let greeting = match (as_json, &lan) {
        (true, lan) => {
            let tablet = lan.as_ref().map(Lan::addresses).unwrap_or_default();
            serde_json::json!({ "address": address, "games": folder, "tablet": tablet }).to_string()
        }
        (false, lan) => {
            let code = lan.as_ref().map(|lan| lan.greeting() + "\n");
            format!(
                "Sabretache is at {address}\nGames are saved in {folder}\n{}{TO_QUIT}",
                code.unwrap_or_default()
            )
        }
    };
    // An older Windows console has to be told its colours in another way.
    let colours =
        if std::io::stdout().is_terminal() { ColorChoice::Always } else { ColorChoice::Never };
    let _ = writeln!(AutoStream::new(std::io::stdout(), colours), "{greeting}");
    if !options.no_open {
        // On its own thread, because some systems wait for the browser to close.
        std::thread::spawn(move || open_the_browser(&address));
    }
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router(app, lan)).await
    })?;
    Err("The server stopped.".into())
}

fn open_the_browser(address: &str) {
    if open::that(address).is_err() {
        let _ = writeln!(
            std::io::stderr(),
            "No browser would open. Open one yourself, and go to {address}"
        );
    }
}

fn router(app: App, lan: Option<Lan>) -> Router {
    routes::router(app, lan.as_ref().and_then(Lan::invitation))
        .fallback(get(assets::page_or_file))
        .layer(middleware::from_fn(guard::guard))
        .layer(Extension(lan.map(Arc::new)))
}
