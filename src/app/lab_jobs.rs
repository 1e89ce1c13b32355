//! The lab's page. One experiment runs at a time, and the latest is kept until the next begins.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::errand::{Errand, Job, Results};
use super::lab::SimulationPlan;
use super::{App, Download, Error};
use crate::base::words::number;
use crate::lab::{Fights, Plan};
use crate::model::rules::HouseRules;
use crate::opponent::Player;

/// Each has a row in a sheet that is kept in memory.
const MOST_GAMES: u64 = 200_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Simulate(SimulationForm),
    /// Under the player's house rules.
    Calibrate {
        games: u32,
        check: u32,
        seed: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SimulationForm {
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
    /// The revision of a design that is being tried just as it is.
    design: Option<u32>,
    games: u32,
    played: u32,
    is_running: bool,
    /// If it is still running, the games in hand are being finished.
    is_stopped: bool,
    /// When it has ended with something to show.
    #[cfg_attr(test, ts(as = "Option<crate::view::lab::LabReport>"))]
    report: Option<Value>,
    /// The fitted tables, as changes from the printed rules.
    fitted: Option<Map<String, Value>>,
}

#[derive(Default)]
pub(super) struct LatestJob(Mutex<Option<Latest>>);

#[derive(Clone)]
struct Latest {
    subject: Option<String>,
    design: Option<u32>,
    games: u64,
    job: Arc<Job>,
}

impl SimulationForm {
    fn is_a_design_as_it_is(&self) -> bool {
        self.is_own && self.players.is_empty() && self.rules.iter().all(|rules| rules.1.is_empty())
    }
}

impl App {
    pub fn begin_experiment(&self, experiment: Experiment) -> Result<Option<LabStatus>, Error> {
        let design = match &experiment {
            Experiment::Simulate(form) if form.is_a_design_as_it_is() => {
                Some(self.folder.design(&form.subject)?.revision)
            }
            _ => None,
        };
        let (subject, games, errand) = match experiment {
            Experiment::Simulate(form) => {
                (Some(form.subject.clone()), form.games.into(), self.simulation(form)?)
            }
            Experiment::Calibrate { games, check, seed } => {
                let plan = Plan {
                    battles: games.into(),
                    checks: check.into(),
                    seed: self.seed_from(&seed)?,
                };
                (None, plan.battles + plan.checks, Errand::Calibrate(self.house(), plan))
            }
        };
        if !(1..=MOST_GAMES).contains(&games) {
            let most = number(MOST_GAMES);
            return Err(Error::refused(format!(
                "Ask for from 1 to {most} games. The command line takes more."
            )));
        }
        self.begin_job(Latest { subject, design, games, job: Arc::default() }, errand)?;
        self.lab_status()
    }

    pub fn lab_status(&self) -> Result<Option<LabStatus>, Error> {
        let Some(Latest { subject, design, games, job }) = self.latest_job() else {
            return Ok(None);
        };
        let ended = job.results.get();
        let results = ended.and_then(Option::as_ref);
        let fitted = results.and_then(|results| results.fitted.as_ref());
        Ok(Some(LabStatus {
            subject,
            design,
            games: games as u32,
            played: job.progress.played() as u32,
            is_running: ended.is_none(),
            is_stopped: job.progress.is_cancelled(),
            report: results.map(|results| results.report.clone()),
            fitted: fitted.map(|tables| tables.changes.clone()),
        }))
    }

    pub fn stop_experiment(&self) -> Result<Option<LabStatus>, Error> {
        self.latest_job().inspect(|latest| latest.job.progress.cancel());
        self.lab_status()
    }

    pub fn lab_sheet(&self) -> Result<Download, Error> {
        self.with_results(|results| Some(Download::spreadsheet(&results.title, &results.sheet)))
    }

    pub fn fitted_page(&self) -> Result<String, Error> {
        self.with_results(|results| Some(results.fitted.as_ref()?.page.clone()))
    }

    pub fn fitted_rules(&self) -> Result<Download, Error> {
        let text =
            self.with_results(|results| Some(results.fitted.as_ref()?.rules_file.clone()))?;
        Ok(Download { name: "fitted tables".into(), ending: "toml", bytes: text.into() })
    }

    fn with_results<T>(&self, make: impl FnOnce(&Results) -> Option<T>) -> Result<T, Error> {
        let made = self.latest_job().and_then(|it| make(it.job.results.get()?.as_ref()?));
        made.ok_or_else(|| {
            Error::not_found("The lab has no such result. It keeps only its latest.")
        })
    }

    fn simulation(&self, form: SimulationForm) -> Result<Errand, Error> {
        let SimulationForm { subject, is_own, games, players, swap, fights, seed, rules } = form;
        let rules = rules
            .iter()
            .map(|(name, changes)| HouseRules::listing(name, changes))
            .collect::<Result<_, _>>()?;
        let (recipe, first_seed) = (self.recipe(&subject, is_own)?, self.seed_from(&seed)?);
        let plan = SimulationPlan {
            recipe,
            rules,
            players,
            swap,
            fights,
            first_seed,
            games: games.into(),
        };
        plan.clone().check()?;
        Ok(Errand::Simulate(plan))
    }

    fn latest_job(&self) -> Option<Latest> {
        self.lab.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn begin_job(&self, next: Latest, errand: Errand) -> Result<(), Error> {
        let mut latest = self.lab.0.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.as_ref().is_some_and(|it| it.job.results.get().is_none()) {
            return Err(Error::stale(
                "The lab is busy with another experiment. Wait for it, or stop it.",
            ));
        }
        self.host.send(errand, next.job.clone())?;
        *latest = Some(next);
        Ok(())
    }
}
