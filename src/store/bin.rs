//! Deleting, in a way that can be undone: the file is only moved to a folder beside the games.

use std::fs;

use serde::{Deserialize, Serialize};

use super::folder::free_names;
use super::shelf::{DESIGNS, PEN};
use super::{Error, Fault, GameFile, GamesFolder, folder, shelf};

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
    pub fn bin(&self) -> Self {
        Self(self.path().join(BIN))
    }

    /// Returns what it is called in the bin.
    pub fn delete(&self, item: &FolderItem) -> Result<FolderItem, Error> {
        self.move_to(&self.bin(), item)
    }

    /// Returns what it is called now.
    pub fn put_back(&self, item: &FolderItem) -> Result<FolderItem, Error> {
        self.bin().move_to(self, item)
    }

    /// It keeps its id, unless another file there has that.
    fn move_to(&self, other: &Self, item: &FolderItem) -> Result<FolderItem, Error> {
        let _turn = PEN.lock();
        let (id, from, into, suffix, called): (_, _, _, _, fn(String) -> FolderItem) = match item {
            FolderItem::Game(id) => {
                let path = self.game_path(id)?;
                // Opening it also clears up after a crash, so that no journal is left behind.
                let is_a_game = GameFile::open(&path).is_ok();
                if !is_a_game && !path.to_string_lossy().ends_with(folder::SUFFIX) {
                    return Err(Error::new(&path, Fault::NotAGame));
                }
                (id, path, other.path().to_owned(), folder::SUFFIX, FolderItem::Game)
            }
            FolderItem::Design(id) => {
                let into = other.path().join(DESIGNS);
                (id, self.design_path(id)?, into, shelf::SUFFIX, FolderItem::Design)
            }
        };
        let same = Some((id.clone(), into.join(format!("{id}{suffix}"))));
        let same = same.filter(|(_, path)| !path.exists());
        let (id, to) = same.or_else(|| free_names(&into, id, suffix).next()).unwrap_or_default();
        let moved = fs::create_dir_all(&into).and_then(|()| fs::rename(&from, to));
        moved.map(|()| called(id)).map_err(|error| Error::new(&from, error.into()))
    }
}
