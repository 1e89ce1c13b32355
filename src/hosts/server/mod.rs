//! The local web server: the pages, and the same functions that the command line calls.

mod armies;
mod assets;
mod battles;
mod belongings;
mod calculator;
mod designs;
mod diary;
mod failure;
mod games;
mod guard;
mod home;
mod house_rules;
mod lab;
mod lan;
mod replay;
mod table;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::error::Error;
use std::io::{IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, RwLock};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use failure::Failure;
use lan::Lan;

use crate::base::document::Source;
use crate::files::photograph::MOST_PICTURE_MEGABYTES;
use crate::files::scenario::builtin::builtin;
use crate::game::Subject;
use crate::model::rules::{HouseRules, Rules};
use crate::store::GamesFolder;

const USUAL_PORT: u16 = 1809;
const MOST_REQUEST_BYTES: usize = 256 << 10;
/// For the requests that carry a whole design or roster.
const MOST_DESIGN_BYTES: usize = 8 << 20;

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

/// What every request may use.
struct App {
    folder: GamesFolder,
    /// The built-in campaigns and battles by id.
    builtin: Vec<(String, Subject)>,
    /// For new games, the calculators and the manual.
    house: RwLock<HouseRules>,
    lan: Option<Lan>,
    lab: lab::Lab,
}

type Shared = axum::extract::State<Arc<App>>;

/// Serves until the program is stopped.
pub fn serve(
    options: Options,
    house: HouseRules,
    as_json: bool,
) -> Result<Infallible, Box<dyn Error>> {
    let mut app = App::new(options.games, &house)?;
    let wanted = options.port.unwrap_or(USUAL_PORT);
    let host = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listener = TcpListener::bind((host, wanted)).or_else(|error| {
        let _ =
            writeln!(std::io::stderr(), "Port {wanted} cannot be used ({error}), so another is.");
        TcpListener::bind((host, 0))
    })?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    app.lan = options.lan.then(|| Lan::open(app.folder.path(), port)).transpose()?;
    let address = match &app.lan {
        Some(lan) => lan.address(Ipv4Addr::LOCALHOST),
        None => format!("http://{host}:{port}/"),
    };
    let folder = app.folder.path().display().to_string();
    let greeting = match (as_json, &app.lan) {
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
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router(app)).await
    })?;
    Err("The server stopped.".into())
}

impl App {
    /// Without house rules from the command line, it has those last kept from the page.
    fn new(games: Option<PathBuf>, house: &HouseRules) -> Result<Self, Box<dyn Error>> {
        house.over_printed()?;
        let folder = GamesFolder::open(games)?;
        let kept = || {
            let path = Some(folder.house_rules_path()).filter(|path| path.exists())?;
            let sound = Source::open(&path)
                .and_then(|source| Rules::printed()?.amended(&source).map(|_| source));
            sound
                .map_err(|problems| {
                    writeln!(std::io::stderr(), "{problems}\nThe printed rules are used instead.")
                })
                .ok()
        };
        let house = HouseRules(house.0.clone().or_else(kept)).into();
        Ok(Self { folder, builtin: builtin()?, house, lan: None, lab: lab::Lab::default() })
    }

    fn house(&self) -> HouseRules {
        self.house.read().map(|house| house.clone()).unwrap_or_default()
    }

    fn rules(&self) -> Result<Rules, Failure> {
        Ok(self.house().over_printed()?)
    }
}

fn router(app: App) -> Router {
    let app = Arc::new(app);
    let large = Router::new()
        .route("/designs/{id}", get(designs::open).post(designs::save))
        .route("/roster", post(armies::write))
        .layer(DefaultBodyLimit::max(MOST_DESIGN_BYTES));
    let uploads = Router::new()
        .route("/imports", post(designs::import))
        .route("/games/{id}/photographs", post(diary::keep_photograph))
        .route("/army-list", post(armies::read))
        .route("/rules/file", post(house_rules::read))
        .layer(DefaultBodyLimit::max(MOST_PICTURE_MEGABYTES << 20));
    let for_the_pages = Router::new()
        .merge(large)
        .merge(uploads)
        .route("/designs", post(designs::create))
        .route("/designs/{id}/picture.jpg", get(designs::picture))
        .route("/designs/{id}/export", get(designs::export))
        .route("/rules", get(house_rules::rulebook).post(house_rules::keep))
        .route("/rules/odds", post(house_rules::weigh))
        .route("/games/{id}/rules", get(house_rules::of_game))
        .route("/games/{id}/roster.csv", get(armies::of_game))
        .route("/lab", get(lab::status).post(lab::start))
        .route("/lab/cancel", post(lab::cancel))
        .route("/lab/{file}", get(lab::file))
        .route("/home", get(home::home))
        .route("/delete", post(belongings::delete))
        .route("/put-back", post(belongings::put_back))
        .route("/manual", get(home::manual))
        .route("/builtin/{id}/map.svg", get(home::map))
        .route("/games/{id}/battles/{number}", get(battles::replay))
        .route("/games/{id}/hint", get(battles::hint))
        .route("/games/{id}/table", get(table::show))
        .route("/games/{id}/table/draft", post(table::draft))
        .route("/games/{id}/pack.html", get(table::pack))
        .route("/games/{id}/fights", get(table::fights))
        .route("/games/{id}/diary", get(diary::read).post(diary::export))
        .route("/games/{id}/notes", post(diary::note))
        .route("/games/{id}/photographs/{number}", get(diary::photograph))
        .route("/games/{id}/recap", get(diary::recap))
        .route("/games/{id}/records", get(diary::records))
        .route("/games/{id}/moments", get(replay::moments))
        .route("/games/{id}/moments/{moment}", get(replay::glimpse).post(replay::branch))
        .route("/games/{id}/moments/{moment}/map.svg", get(replay::map))
        .route("/combat", post(battles::calculate))
        .route("/games", post(games::start))
        .route("/games/{id}", get(games::show).post(games::act))
        .route("/games/{id}/map.svg", get(games::map))
        .route("/games/{id}/areas/{x}/{y}", get(games::area))
        .route("/off-table", get(calculator::profiles).post(calculator::calculate))
        .fallback(async || Failure::not_found("There is no such request."));
    // These change with the pages, which come in the same program. Nothing else should call them.
    Router::new()
        .nest("/private", for_the_pages)
        .fallback(get(assets::page_or_file))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app)
}

/// Runs work that waits for the disk, or takes a while, off the threads that answer requests.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)?
}
