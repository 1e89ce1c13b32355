//! Saved games, and the folder that they are kept in.
//!
//! A game is one SQLite file, complete at rest. Its history is append-only: each entry holds a
//! decision, its events and the position after it, so opening a game runs no rules. Undo and redo
//! only move the head.

mod backup;
mod bin;
mod branch;
mod chronicle;
mod designs;
mod disk;
mod documents;
mod drafts;
mod error;
mod folder;
mod formats;
mod history;
mod name;
mod notes;
mod outputs;
mod pictures;
#[cfg(test)]
mod tests;
mod timeline;

use std::path::{Path, PathBuf};

pub use backup::Restored;
pub use bin::FolderItem;
pub use chronicle::ExportMark;
pub use designs::DesignFile;
pub use error::{Error, Fault};
pub use folder::GamesFolder;
pub use outputs::{Output, Outputs};
use rusqlite::TransactionBehavior;
pub use timeline::{Decision, Edit, Timeline};

use crate::game::{Entry, Game};

pub struct GameFile {
    path: PathBuf,
    connection: disk::Database,
}

impl GameFile {
    /// Saves a new game. The file appears whole or not at all, and never replaces another.
    pub fn create(path: &Path, game: &Game, opening: &Entry) -> Result<(), Error> {
        let create = || {
            let draft = disk::draft_beside(path, &[])?;
            let mut connection = disk::connect(&draft)?;
            let transaction = connection.transaction()?;
            formats::lay_out(&transaction)?;
            let backdrop = game
                .on_map()
                .and_then(|(_, theatre)| theatre.map().picture.as_ref()?.jpeg.as_ref());
            backdrop.map(|jpeg| pictures::keep(&transaction, jpeg)).transpose()?;
            Timeline::begin(&transaction, game, opening)?;
            transaction.commit()?;
            drop(connection);
            Ok(disk::publish(draft, path)?)
        };
        create().map_err(|fault| Error::new(path, fault))
    }

    /// A game of an older format is brought up to date first.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let connection = formats::open(path).map_err(|fault| Error::new(path, fault))?;
        Ok(Self { path: path.to_owned(), connection })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All that `read` looks at is of one moment, whoever else is playing.
    pub fn read<T>(&mut self, read: impl FnOnce(Timeline) -> Result<T, Fault>) -> Result<T, Error> {
        let transaction = self.connection.transaction().map_err(Fault::from);
        let result = transaction.and_then(|transaction| read(Timeline::read(&transaction)?));
        result.map_err(|fault| Error::new(&self.path, fault))
    }

    /// Makes the change that `choose` returns, with other writers shut out, and commits it.
    pub fn change(
        &mut self,
        choose: impl FnOnce(&Timeline) -> Result<Edit, Fault>,
    ) -> Result<(), Error> {
        let commit = || {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let timeline = Timeline::read(&transaction)?;
            let change = choose(&timeline)?;
            timeline.apply(change)?;
            Ok(transaction.commit()?)
        };
        commit().map_err(|fault| Error::new(&self.path, fault))
    }

    /// The whole file, as it stands between two decisions.
    pub fn serialize(&mut self) -> Result<Vec<u8>, Error> {
        let bytes = self.connection.serialize(rusqlite::MAIN_DB).map(|bytes| bytes.to_vec());
        bytes.map_err(|error| Error::new(&self.path, error.into()))
    }
}
