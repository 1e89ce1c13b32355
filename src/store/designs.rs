//! The player's own campaigns, battles and house rules. They are plain files beside his games.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::disk::{self, write_whole};
use super::folder::{Listed, files};
use super::{Error, Fault, GamesFolder};
use crate::base::document::{Problems, Source, read_bytes};

pub(super) const DESIGNS: &str = "designs";
pub(super) const SUFFIX: &str = ".toml";
pub(super) const HOUSE_RULES: &str = "house-rules.toml";

/// Held from looking at a file to writing or moving it, so that two tabs cannot both do so.
pub(super) static WRITING: Mutex<()> = Mutex::new(());

/// A design's text, and a number that changes with it.
pub struct DesignFile {
    pub bytes: Vec<u8>,
    pub revision: u32,
}

impl GamesFolder {
    /// The last changed first.
    pub fn designs(&self) -> Result<Vec<Listed>, Error> {
        let folder = self.path().join(DESIGNS);
        let mut designs =
            if disk::is_a_folder(&folder) { files(&folder, SUFFIX)? } else { Vec::new() };
        designs.retain(|listed| listed.path.to_string_lossy().ends_with(SUFFIX));
        Ok(designs)
    }

    pub fn design(&self, id: &str) -> Result<DesignFile, Error> {
        let path = self.design_path(id)?;
        let bytes = disk::open(&path)
            .and_then(read_bytes)
            .map_err(|error| Error::new(&path, error.into()))?;
        Ok(DesignFile { revision: crc32fast::hash(&bytes), bytes })
    }

    /// Saves it under the first free name made from `name`, and returns its id.
    pub fn add_design(&self, name: &str, text: &[u8]) -> Result<String, Error> {
        let (folder, _turn) = (self.path().join(DESIGNS), WRITING.lock());
        disk::make_folder(&folder).map_err(|error| Error::new(&folder, error.into()))?;
        let (id, path) = self.free_name(DESIGNS, name, SUFFIX);
        write_whole(&path, text).map(|()| id)
    }

    /// Returns the new revision. It is refused if the design is no longer at the one that was `seen`,
    /// unless it has this very text: a page that missed the answer sends it again.
    pub fn save_design(&self, id: &str, seen: u32, text: &str) -> Result<u32, Error> {
        let (path, _turn) = (self.design_path(id)?, WRITING.lock());
        let revision = crc32fast::hash(text.as_bytes());
        if ![seen, revision].contains(&self.design(id)?.revision) {
            return Err(Error::new(&path, Fault::Stale));
        }
        write_whole(&path, text.as_bytes()).map(|()| revision)
    }

    /// Those last kept from the page, if any have been.
    pub fn house_rules(&self) -> Result<Option<Source>, Problems> {
        let path = self.path().join(HOUSE_RULES);
        disk::is_taken(&path).then(|| Source::read(&path, disk::open(&path))).transpose()
    }

    pub fn keep_house_rules(&self, text: &str) -> Result<(), Error> {
        write_whole(&self.path().join(HOUSE_RULES), text.as_bytes())
    }

    pub(super) fn design_path(&self, id: &str) -> Result<PathBuf, Error> {
        let listed = self.designs()?.into_iter().find(|listed| listed.id == id);
        listed.map(|listed| listed.path).ok_or_else(|| Error::new(Path::new(id), Fault::Missing))
    }
}
