//! Every use of the program, once. The hosts translate to these functions, and decide nothing.
//!
//! | For | See |
//! |---|---|
//! | One game: acts, views, the diary | [`game::OpenGame`], which is opened for the seat that asks |
//! | The games folder: lists, new games, designs, house rules, the lab's page | [`App`] |
//! | What needs neither | the functions of [`calculators`], [`armies`] and [`lab`] |
//!
//! It reaches the disk only through `store`, and chance and threads only through its [`Host`].

pub mod armies;
pub mod backup;
pub mod calculators;
pub mod designs;
pub mod errand;
mod error;
pub mod folder;
pub mod game;
pub mod home;
pub mod house_rules;
pub mod lab;
pub mod lab_jobs;

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use errand::{Errand, Job};
pub use error::{Error, ErrorKind};

use crate::base::document::Problems;
use crate::files::scenario::builtin::builtin;
use crate::game::Subject;
use crate::model::rules::{HouseRules, Rules};
pub use crate::print::diary::Watcher;
use crate::store::GamesFolder;
pub use crate::store::{FolderItem, Output, Outputs};

/// What differs from one kind of machine to another.
pub trait Host: Send + Sync {
    /// A number that nobody can foresee.
    fn entropy(&self) -> u64;

    /// Runs an errand where it cannot hold up play, and tells the job when it has ended.
    fn send(&self, errand: Errand, job: Arc<Job>) -> Result<(), Error>;

    /// For a host that draws a diary's pictures slowly enough to show how far it has got.
    fn watcher(&self) -> Watcher {
        |_, _| ()
    }

    /// A seed for a player who names none. It is short, so that he can note it down.
    fn fresh_seed(&self) -> u64 {
        self.entropy() % 1_000_000_000
    }
}

/// The program at work in one games folder.
pub struct App {
    host: Box<dyn Host>,
    folder: GamesFolder,
    /// The built-in campaigns and battles by id.
    builtin: Vec<(String, Subject)>,
    /// For new games, the calculators and the manual.
    house: RwLock<HouseRules>,
    lab: lab_jobs::LatestJob,
}

impl App {
    /// Without `house` rules it has those last kept in the folder. If those will not read, it has
    /// the printed rules, and says what was wrong.
    pub fn open(
        host: impl Host + 'static,
        games: Option<PathBuf>,
        house: HouseRules,
    ) -> Result<(Self, Option<Problems>), Error> {
        house.over_printed()?;
        let folder = GamesFolder::open(games)?;
        let kept = || {
            let kept = HouseRules(folder.house_rules()?);
            kept.over_printed().map(|_| kept)
        };
        let (house, problems) = match if house.0.is_some() { Ok(house) } else { kept() } {
            Ok(house) => (house, None),
            Err(problems) => (HouseRules(None), Some(problems)),
        };
        let (host, house, lab) = (Box::new(host), house.into(), lab_jobs::LatestJob::default());
        Ok((Self { host, folder, builtin: builtin()?, house, lab }, problems))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        Ok(self.house().over_printed()?)
    }

    fn house(&self) -> HouseRules {
        self.house.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A blank is any seed.
    fn seed_from(&self, typed: &str) -> Result<u64, Error> {
        match typed.trim() {
            "" => Ok(self.host.fresh_seed()),
            typed => typed.parse().map_err(|_| {
                Error::refused(format!("The seed should be a whole number such as 1809, or left blank, not \"{typed}\"."))
            }),
        }
    }
}

/// A file for the player to keep.
pub struct Download {
    /// In words, with no ending.
    pub name: String,
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

impl Download {
    /// With the mark by which Excel knows UTF-8.
    fn spreadsheet(name: &str, csv: &str) -> Self {
        Self { name: name.into(), ending: "csv", bytes: format!("\u{feff}{csv}").into() }
    }
}

/// The id of a game or design that has just been made.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Started {
    pub id: String,
}
