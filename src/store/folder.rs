//! The folder of games that the home page lists.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk::{self, GAME_SUFFIX};
use super::{Error, Fault, GameFile, formats};
use crate::game::{Entry, Game};

#[derive(Clone, Debug)]
pub struct GamesFolder(pub(super) PathBuf);

/// A file in the folder.
pub struct Listed {
    /// Its name without our suffix, which is also its address.
    pub id: String,
    changed: SystemTime,
    pub(super) path: PathBuf,
}

/// A game as the list has it.
pub struct ListedGame {
    pub id: String,
    pub name: String,
    /// In seconds since 1970.
    pub played_at: i64,
    pub game: Result<Game, Fault>,
}

impl Listed {
    /// In seconds since 1970.
    pub fn changed_at(&self) -> i64 {
        self.changed
            .duration_since(SystemTime::UNIX_EPOCH)
            .map_or(0, |since| since.as_secs() as i64)
    }
}

impl GamesFolder {
    /// Uses `path`, or else the usual place for a program's data, and makes it if need be.
    pub fn open(path: Option<PathBuf>) -> Result<Self, Error> {
        let path = path.or_else(disk::usual_folder).ok_or_else(|| {
            let fault = Fault::Disk("it cannot be found. Name a folder with --games".into());
            Error::new(Path::new("Your home folder"), fault)
        })?;
        disk::make_folder(&path)
            .map_err(|error| Error::new(&path, Fault::Disk(error.to_string())))?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Each game, the last changed first. A damaged one is listed with its fault, and hides no other.
    /// Each file is closed before the next is opened, since a system allows only so many at once.
    pub fn games(&self) -> Result<impl Iterator<Item = ListedGame> + use<>, Error> {
        Ok(files(&self.0, GAME_SUFFIX)?.into_iter().filter_map(|listed| {
            let (game, played_at, name) = match formats::peek(&listed.path) {
                Ok((game, played_at, name)) => (Ok(game), played_at, name),
                Err(fault) if listed.path.to_string_lossy().ends_with(GAME_SUFFIX) => {
                    (Err(fault), listed.changed_at(), listed.id.clone())
                }
                Err(_) => return None,
            };
            Some(ListedGame { id: listed.id, name, played_at, game })
        }))
    }

    pub fn game(&self, id: &str) -> Result<GameFile, Error> {
        GameFile::open(&self.game_path(id)?)
    }

    /// An id is looked for among the folder's files, and is never made into a path.
    pub(super) fn game_path(&self, id: &str) -> Result<PathBuf, Error> {
        let namesakes = files(&self.0, GAME_SUFFIX)?.into_iter().filter(|listed| listed.id == id);
        let listed = namesakes.max_by_key(|listed| listed.path.as_os_str().len());
        listed.map(|listed| listed.path).ok_or_else(|| Error::new(Path::new(id), Fault::Missing))
    }

    /// Saves a new game under the first free name made from `name`, and returns its id.
    pub fn add(&self, name: &str, game: &Game, opening: &Entry) -> Result<String, Error> {
        self.add_by(name, |path| GameFile::create(path, game, opening))
    }

    /// The same, for a copy of a game's file. It is named after its title, and replaces nothing.
    pub fn add_copy(&self, called: &str, bytes: &[u8]) -> Result<String, Error> {
        let draft = || disk::draft_beside(&self.0.join("copy"), bytes).map_err(Fault::from);
        let (game, ..) = draft()
            .and_then(|draft| formats::peek(&draft))
            .map_err(|fault| Error::new(Path::new(called), fault))?;
        self.add_by(game.title(), |path| {
            draft()
                .and_then(|draft| Ok(disk::publish(draft, path)?))
                .map_err(|fault| Error::new(path, fault))
        })
    }

    /// The same, for a game that `write` makes.
    pub fn add_by(
        &self,
        name: &str,
        mut write: impl FnMut(&Path) -> Result<(), Error>,
    ) -> Result<String, Error> {
        loop {
            let (id, path) = self.free_name("", name, GAME_SUFFIX);
            match write(&path) {
                // Another tab took the name first.
                Err(Error { fault: Fault::Exists, .. }) if disk::is_taken(&path) => {}
                written => return written.map(|()| id),
            }
        }
    }
}

/// The last changed first.
pub(super) fn files(folder: &Path, suffix: &str) -> Result<Vec<Listed>, Error> {
    let files = disk::files_in(folder).map_err(|error| Error::new(folder, error.into()))?;
    let files = files.into_iter().filter_map(|(path, changed)| {
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        Some(Listed { id: name.strip_suffix(suffix).unwrap_or(name).to_owned(), changed, path })
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by(|a, b| b.changed.cmp(&a.changed).then_with(|| a.id.cmp(&b.id)));
    Ok(files)
}
