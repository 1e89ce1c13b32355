//! The folder of games that the home page lists.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::{Error, Fault, GameFile};
use crate::game::{Entry, Game};

pub(super) const SUFFIX: &str = ".sabretache";

#[derive(Clone, Debug)]
pub struct GamesFolder(pub(super) PathBuf);

/// A file in the folder.
pub struct Listed {
    /// Its name without our suffix, which is also its address.
    pub id: String,
    pub changed: SystemTime,
    pub(super) path: PathBuf,
}

type Opened = Result<GameFile, Error>;

impl GamesFolder {
    /// Uses `path`, or else the usual place for a program's data, and makes it if need be.
    pub fn open(path: Option<PathBuf>) -> Result<Self, Error> {
        let usual = || {
            etcetera::choose_base_strategy()
                .map(|base| base.data_dir())
                .unwrap_or_default()
                .join("sabretache")
        };
        let path = path.unwrap_or_else(usual);
        fs::create_dir_all(&path)
            .map_err(|error| Error::new(&path, Fault::Disk(error.to_string())))?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Each game, the last played first. A damaged one is listed with its fault, and hides no other.
    pub fn games(&self) -> Result<Vec<(Listed, Opened)>, Error> {
        let games = files(&self.0, SUFFIX)?.into_iter().filter_map(|listed| {
            match GameFile::open(&listed.path) {
                Err(_) if !listed.path.to_string_lossy().ends_with(SUFFIX) => None,
                opened => Some((listed, opened)),
            }
        });
        Ok(games.collect())
    }

    pub fn game(&self, id: &str) -> Result<GameFile, Error> {
        GameFile::open(&self.game_path(id)?)
    }

    /// An id is looked for among the folder's files, and is never made into a path.
    pub(super) fn game_path(&self, id: &str) -> Result<PathBuf, Error> {
        let namesakes = files(&self.0, SUFFIX)?.into_iter().filter(|listed| listed.id == id);
        let listed = namesakes.max_by_key(|listed| listed.path.as_os_str().len());
        listed.map(|listed| listed.path).ok_or_else(|| Error::new(Path::new(id), Fault::Missing))
    }

    /// Saves a new game under the first free name made from `name`, and returns its id.
    pub fn add(&self, name: &str, game: &Game, opening: &Entry) -> Result<String, Error> {
        self.add_by(name, |path| GameFile::create(path, game, opening).map(drop))
    }

    /// The same, for a game that `write` makes.
    pub fn add_by(
        &self,
        name: &str,
        mut write: impl FnMut(&Path) -> Result<(), Error>,
    ) -> Result<String, Error> {
        let mut tries =
            free_names(&self.0, name, SUFFIX).map(|(id, path)| write(&path).map(|()| id));
        let is_beaten_to_it =
            |tried: &Result<_, Error>| matches!(tried, Err(Error { fault: Fault::Exists, .. }));
        tries
            .find(|tried| !is_beaten_to_it(tried))
            .unwrap_or_else(|| Err(Error::new(&self.0, Fault::Exists)))
    }
}

/// Each id made from `name` that no file has, with its path.
pub(super) fn free_names(
    folder: &Path,
    name: &str,
    suffix: &str,
) -> impl Iterator<Item = (String, PathBuf)> {
    let stem = crate::base::words::slug(name);
    let ids = (1..).map(move |number| format!("{stem}-{number}"));
    ids.map(move |id| (id.clone(), folder.join(id + suffix))).filter(|(_, path)| !path.exists())
}

/// The last changed first.
pub(super) fn files(folder: &Path, suffix: &str) -> Result<Vec<Listed>, Error> {
    let entries = fs::read_dir(folder).map_err(|error| Error::new(folder, error.into()))?;
    let files = entries.filter_map(|entry| {
        let path = entry.ok()?.path();
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        let changed = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some(Listed { id: name.strip_suffix(suffix).unwrap_or(name).to_owned(), changed, path })
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by(|a, b| b.changed.cmp(&a.changed).then_with(|| a.id.cmp(&b.id)));
    Ok(files)
}
