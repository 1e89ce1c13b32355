//! Deleting, in a way that can be undone: the file is only moved to a folder beside the games.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::designs::{DESIGNS, WRITING};
use super::disk::{self, GAME_SUFFIX, free_name};
use super::{Error, Fault, GamesFolder, designs, formats};

const BIN: &str = "deleted";

/// Something of the player's, by its id.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FolderItem {
    Game(String),
    Design(String),
}

impl GamesFolder {
    /// What has been deleted. It is laid out like any other games folder.
    fn bin(&self) -> Self {
        Self(self.path().join(BIN))
    }

    /// For a new file in a folder of ours. What has been deleted keeps its id, for when it is put back.
    pub(super) fn free_name(&self, folder: &str, name: &str, suffix: &str) -> (String, PathBuf) {
        free_name(&self.path().join(folder), &[&self.bin().path().join(folder)], name, suffix)
    }

    /// There is none until something has been deleted.
    pub fn deleted(&self) -> Option<Self> {
        Some(self.bin()).filter(|bin| disk::is_a_folder(bin.path()))
    }

    /// Returns what it is called in the bin.
    pub fn delete(&self, item: &FolderItem) -> Result<FolderItem, Error> {
        self.move_to(&self.bin(), item)
    }

    /// Returns what it is called now.
    pub fn put_back(&self, item: &FolderItem) -> Result<FolderItem, Error> {
        self.bin().move_to(self, item)
    }

    /// Removes for good something that has been deleted.
    pub fn erase(&self, item: &FolderItem) -> Result<(), Error> {
        let path = match item {
            FolderItem::Game(id) => self.bin().game_path(id)?,
            FolderItem::Design(id) => self.bin().design_path(id)?,
        };
        disk::remove(&path).map_err(|error| Error::new(&path, error.into()))
    }

    /// It keeps its id, unless another file there has that.
    fn move_to(&self, other: &Self, item: &FolderItem) -> Result<FolderItem, Error> {
        let _turn = WRITING.lock();
        let (id, from, into, suffix, called): (_, _, _, _, fn(String) -> FolderItem) = match item {
            FolderItem::Game(id) => {
                let path = self.game_path(id)?;
                // Opening it also clears up after a crash, so that no journal is left behind.
                let is_a_game = formats::peek(&path).is_ok();
                if !is_a_game && !path.to_string_lossy().ends_with(GAME_SUFFIX) {
                    return Err(Error::new(&path, Fault::NotAGame));
                }
                (id, path, other.path().to_owned(), GAME_SUFFIX, FolderItem::Game)
            }
            FolderItem::Design(id) => {
                let into = other.path().join(DESIGNS);
                (id, self.design_path(id)?, into, designs::SUFFIX, FolderItem::Design)
            }
        };
        let same = Some((id.clone(), into.join(format!("{id}{suffix}"))));
        let same = same.filter(|(_, path)| !disk::is_taken(path));
        let (id, to) =
            same.unwrap_or_else(|| free_name(&into, from.parent().as_slice(), id, suffix));
        let moved = disk::make_folder(&into).and_then(|()| disk::rename(&from, &to));
        moved.map(|()| called(id)).map_err(|error| Error::new(&from, error.into()))
    }
}
