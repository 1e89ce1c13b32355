//! The lab's pages. One experiment runs at a time, and the latest is kept until the next begins.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::failure::Body;
use super::games::seed_from;
use super::{App, Failure, Shared, assets, blocking};
use crate::base::words::number;
use crate::files::scenario::builtin::Maker;
use crate::lab;
use crate::lab::{Fights, Plan, Progress, Trial};
use crate::model::rules::{HouseRules, Rules};
use crate::opponent::Player;
use crate::view::lab::LabReport;

/// Each has a row in a sheet that is kept in memory.
const MOST_GAMES: u64 = 200_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Simulate(Simulation),
    /// Under the player's house rules.
    Calibrate {
        games: u32,
        check: u32,
        seed: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Simulation {
    /// As for a new game.
    subject: String,
    is_own: bool,
    games: u32,
    players: Vec<Player>,
    swap: bool,
    fights: Fights,
    seed: String,
    /// One set of house rules, or two to compare, each with its name.
    rules: Vec<(String, Map<String, Value>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabStatus {
    /// What is being tried: the id of a campaign or battle, or nothing for the tables.
    subject: Option<String>,
    games: u32,
    played: u32,
    is_running: bool,
    /// When it has ended with something to show.
    report: Option<LabReport>,
    /// The fitted tables, as changes from the printed rules.
    fitted: Option<Map<String, Value>>,
}

#[derive(Default)]
pub struct Lab(Mutex<Option<Arc<Job>>>);

struct Job {
    subject: Option<String>,
    games: u64,
    progress: Progress,
    results: OnceLock<Option<Results>>,
}

struct Results {
    report: LabReport,
    sheet: String,
    fitted: Option<Rules>,
}

type Work = Box<dyn FnOnce(&Progress) -> Option<Results> + Send>;

pub async fn start(
    State(app): Shared,
    body: Body<Experiment>,
) -> Result<Json<Option<LabStatus>>, Failure> {
    let Json(experiment) = body?;
    blocking(move || {
        let (subject, games, work) = match experiment {
            Experiment::Simulate(asked) => {
                (Some(asked.subject.clone()), asked.games.into(), simulation(&app, asked)?)
            }
            Experiment::Calibrate { games, check, seed } => {
                let plan =
                    Plan { battles: games.into(), checks: check.into(), seed: seed_from(&seed)? };
                (None, plan.battles + plan.checks, calibration(app.rules()?, plan))
            }
        };
        if !(1..=MOST_GAMES).contains(&games) {
            let most = number(MOST_GAMES);
            return Err(Failure::refused(format!(
                "Ask for from 1 to {most} games. The command line takes more."
            )));
        }
        app.lab.begin(
            Job { subject, games, progress: Progress::default(), results: OnceLock::new() },
            work,
        )?;
        app.lab.status()
    })
    .await
}

fn simulation(app: &App, asked: Simulation) -> Result<Work, Failure> {
    let Simulation { subject, is_own, games, players, swap, fights, seed, rules } = asked;
    if !(1..=2).contains(&rules.len()) {
        return Err(Failure::refused("Give one set of rules, or two to compare."));
    }
    let recipe = app.recipe(&subject, is_own)?;
    let under = |(name, changes): &(String, _)| recipe.under(&HouseRules::listing(name, changes));
    let makers: Vec<Maker> = rules.iter().map(under).collect::<Result<_, _>>()?;
    let first_seed = seed_from(&seed)?;
    let subject = makers[0].make(first_seed);
    let players = Trial::players_for(&subject, &players, swap).map_err(Failure::refused)?;
    let trial = Trial { players, swap, fights, first_seed, games: games.into() };
    Ok(Box::new(move |progress| {
        let subjects: Vec<_> = makers.iter().map(|maker| |seed| maker.make(seed)).collect();
        let mut sheet = crate::view::lab::games_heading();
        let findings = lab::simulate(&subjects, trial, progress, |game| {
            sheet += &crate::view::lab::games_rows(game)
        });
        let names: Vec<_> = rules.into_iter().map(|(name, _)| name).collect();
        Some(Results {
            report: crate::view::lab::trial_report(&subject, trial, &findings, &names),
            sheet,
            fitted: None,
        })
    }))
}

fn calibration(rules: Rules, plan: Plan) -> Work {
    Box::new(move |progress| {
        let calibration = lab::calibrate(&rules, plan, progress)?;
        Some(Results {
            report: crate::view::lab::calibration_report(&calibration),
            sheet: crate::view::lab::calibration_sheet(&calibration),
            fitted: Some(calibration.fitted),
        })
    })
}

pub async fn status(State(app): Shared) -> Result<Json<Option<LabStatus>>, Failure> {
    app.lab.status()
}

pub async fn cancel(State(app): Shared) -> Result<Json<Option<LabStatus>>, Failure> {
    app.lab.latest().inspect(|job| job.progress.cancel());
    app.lab.status()
}

pub async fn file(State(app): Shared, Path(name): Path<String>) -> Result<Response, Failure> {
    let job = app.lab.latest();
    let results = job.as_ref().and_then(|job| job.results.get()?.as_ref());
    match (name.as_str(), results) {
        ("results.csv", Some(results)) => {
            Ok(assets::spreadsheet(&results.report.title, &results.sheet))
        }
        ("tables.html", Some(Results { fitted: Some(fitted), .. })) => {
            Ok(assets::paper(crate::print::fitted::fitted_page(fitted).map_err(Failure::internal)?))
        }
        ("rules.toml", Some(Results { fitted: Some(fitted), .. })) => Ok(assets::download(
            "fitted tables",
            "toml",
            crate::print::fitted::fitted_rules(fitted, &Rules::printed()?),
        )),
        _ => Err(Failure::not_found("The lab has no such result. It keeps only its latest.")),
    }
}

impl Lab {
    fn latest(&self) -> Option<Arc<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn begin(&self, job: Job, work: Work) -> Result<(), Failure> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.as_ref().is_some_and(|job| job.results.get().is_none()) {
            return Err(Failure::stale(
                "The lab is busy with another experiment. Wait for it, or stop it.",
            ));
        }
        // Threads of its own, so that the opponent in a battle never waits behind it.
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(Failure::internal)?;
        let job = latest.insert(Arc::new(job)).clone();
        std::thread::spawn(move || {
            let run = std::panic::AssertUnwindSafe(|| threads.install(|| work(&job.progress)));
            job.results.get_or_init(|| std::panic::catch_unwind(run).ok().flatten());
        });
        Ok(())
    }

    fn status(&self) -> Result<Json<Option<LabStatus>>, Failure> {
        let Some(job) = self.latest() else { return Ok(Json(None)) };
        let ended = job.results.get();
        let results = ended.and_then(Option::as_ref);
        let fitted = results.and_then(|results| results.fitted.as_ref());
        Ok(Json(Some(LabStatus {
            subject: job.subject.clone(),
            games: job.games as u32,
            played: job.progress.played() as u32,
            is_running: ended.is_none(),
            report: results.map(|results| results.report.clone()),
            fitted: fitted
                .map(|fitted| Rules::printed().map(|it| fitted.changes_from(&it)))
                .transpose()?,
        })))
    }
}
