//! The player's own campaigns, battles and house rules. They are plain files beside his games.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::folder::{Listed, files, free_names};
use super::{Error, Fault, GamesFolder};

pub(super) const DESIGNS: &str = "designs";
pub(super) const SUFFIX: &str = ".toml";
const HOUSE_RULES: &str = "house-rules.toml";

/// Held from looking at a file to writing or moving it, so that two tabs cannot both do so.
pub(super) static PEN: Mutex<()> = Mutex::new(());

/// A design's text, and a number that changes with it.
pub struct Shelved {
    pub bytes: Vec<u8>,
    pub revision: u32,
}

impl GamesFolder {
    /// The last changed first.
    pub fn designs(&self) -> Vec<Listed> {
        let mut designs = files(&self.path().join(DESIGNS), SUFFIX).unwrap_or_default();
        designs.retain(|listed| listed.path.to_string_lossy().ends_with(SUFFIX));
        designs
    }

    pub fn design(&self, id: &str) -> Result<Shelved, Error> {
        let path = self.design_path(id)?;
        let bytes = crate::base::document::read_bytes(&path)
            .map_err(|error| Error::new(&path, error.into()))?;
        Ok(Shelved { revision: crc32fast::hash(&bytes), bytes })
    }

    /// Saves it under the first free name made from `name`, and returns its id.
    pub fn add_design(&self, name: &str, text: &str) -> Result<String, Error> {
        let (folder, _turn) = (self.path().join(DESIGNS), PEN.lock());
        fs::create_dir_all(&folder).map_err(|error| Error::new(&folder, error.into()))?;
        let (id, path) = free_names(&folder, name, SUFFIX).next().unwrap_or_default();
        write_whole(&path, text.as_bytes()).map(|()| id)
    }

    /// Returns the new revision. It is refused if the design is no longer at the one that was `seen`.
    pub fn save_design(&self, id: &str, seen: u32, text: &str) -> Result<u32, Error> {
        let (path, _turn) = (self.design_path(id)?, PEN.lock());
        if self.design(id)?.revision != seen {
            return Err(Error::new(&path, Fault::Stale));
        }
        write_whole(&path, text.as_bytes()).map(|()| crc32fast::hash(text.as_bytes()))
    }

    pub fn house_rules_path(&self) -> PathBuf {
        self.path().join(HOUSE_RULES)
    }

    pub(super) fn design_path(&self, id: &str) -> Result<PathBuf, Error> {
        let listed = self.designs().into_iter().find(|listed| listed.id == id);
        listed.map(|listed| listed.path).ok_or_else(|| Error::new(Path::new(id), Fault::Missing))
    }
}

/// Replaces a file whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        let folder = std::path::absolute(path)?.parent().map(PathBuf::from).unwrap_or_default();
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| match Fault::from(error) {
        Fault::Missing => Error::new(path, Fault::Disk("its folder is not there".into())),
        fault => Error::new(path, fault),
    })
}
