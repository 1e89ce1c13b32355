//! The files that a command writes. None may replace a game, or a file that the command reads.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::disk::{GAME_SUFFIX, write_whole};
use super::{Error, Fault};

const SQLITE: &[u8; 16] = b"SQLite format 3\0";

/// The files that one command reads, and those that it has claimed to write.
pub struct Outputs(Vec<PathBuf>);

/// A file that may be written.
pub struct Output(PathBuf);

impl Outputs {
    pub fn sparing<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(inputs.into_iter().map(PathBuf::from).collect())
    }

    /// It is asked before the work begins, so that a minute's work is not lost to a slip.
    pub fn claim(&mut self, path: &Path) -> Result<Output, Error> {
        let fault = match resolved(path) {
            None => Fault::NoFolder,
            Some(_) if is_a_game(path) => Fault::WouldReplaceAGame,
            Some(_) if self.0.iter().any(|other| is_the_same(path, other)) => Fault::InUse,
            Some(_) => {
                self.0.push(path.into());
                return Ok(Output(path.into()));
            }
        };
        Err(Error::new(path, fault))
    }

    /// The same, in a folder that is made if need be.
    pub fn claim_with_folder(&mut self, path: &Path) -> Result<Output, Error> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| Error::new(folder, error.into()))?;
        }
        self.claim(path)
    }
}

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        write_whole(&self.0, bytes)
    }

    /// For what is too long to be held in memory first.
    pub fn create(&self) -> Result<File, Error> {
        File::create(&self.0).map_err(|error| self.error(error))
    }

    pub fn error(&self, error: std::io::Error) -> Error {
        Error::new(&self.0, error.into())
    }
}

/// The one spelling of a path whose file need not exist, though its folder must.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn is_the_same(one: &Path, other: &Path) -> bool {
    let are_linked = || same_file::is_same_file(one, other).is_ok_and(|is_same| is_same);
    resolved(one) == resolved(other) || (one.is_file() && other.is_file() && are_linked())
}

/// A game may have any name, and one that is damaged may have only its name to go by.
fn is_a_game(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let mut start = [0; SQLITE.len()];
    path.is_file()
        && (name.trim_end_matches("-journal").ends_with(GAME_SUFFIX)
            || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *SQLITE)
}
