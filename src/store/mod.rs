//! Saved games. A game is one SQLite file, complete at rest, so that copying it is a backup.
//!
//! The history is append-only. Each entry holds a decision, its events and the position after it,
//! so opening a game runs no rules. Undo and redo only move the head.

mod bin;
mod documents;
mod drafts;
mod error;
mod folder;
mod formats;
mod history;
mod notes;
mod past;
mod pictures;
mod shelf;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use bin::FolderItem;
use documents::{read, write};
pub use error::{Error, Fault};
pub use folder::GamesFolder;
use history::history;
pub use past::Receipt;
use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior};
pub use shelf::{Shelved, write_whole};

use crate::base::engine::Side;
use crate::game::{Entry, Game, Refused, RulingRequest, Setting};
use crate::systems::campaign::Theatre;

/// How long to wait for another tab or command to finish saving.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct GameFile {
    path: PathBuf,
    connection: Connection,
}

/// A game as its file has it.
pub struct Saved {
    pub game: Game,
    /// Grows with every change, undo included.
    pub revision: u32,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The latest decisions, oldest first.
    pub history: Vec<Entry>,
    /// When the latest decision was made, in seconds since 1970.
    pub played_at: i64,
    /// Whether `history` goes back to the beginning.
    pub whole: bool,
}

/// A row of the `entry` table. Its `position` is a document.
#[derive(Clone, Copy)]
struct Head {
    id: i64,
    parent: Option<i64>,
    fixed: Fixed,
    position: i64,
    revision: u32,
}

/// The documents that seldom change, which entries share.
#[derive(Clone, Copy)]
struct Fixed {
    scenario: Option<i64>,
    rules: i64,
    field: Option<i64>,
}

impl GameFile {
    /// Saves a new game. The file appears whole or not at all, and never replaces another.
    pub fn create(path: &Path, game: &Game, opening: &Entry) -> Result<Self, Error> {
        let create = || {
            let draft = draft_beside(path)?;
            let mut connection = Connection::open(&draft)?;
            formats::lay_out(&mut connection)?;
            let transaction = connection.transaction()?;
            let fixed = Fixed {
                scenario: write_scenario(&transaction, game)?,
                rules: write(&transaction, &game.setting.rules)?,
                field: write_field(&transaction, game)?,
            };
            let backdrop = game
                .setting
                .theatre
                .as_ref()
                .and_then(|theatre| theatre.map().picture.as_ref()?.jpeg.as_ref());
            backdrop.map(|jpeg| pictures::keep(&transaction, jpeg)).transpose()?;
            let id = append(&transaction, None, fixed, game, opening)?;
            transaction.execute("INSERT INTO head (entry, revision) VALUES (?1, 0)", [id])?;
            transaction.commit()?;
            drop(connection);
            Ok(draft.persist_noclobber(path).map_err(|error| error.error)?)
        };
        create().map_err(|fault| Error::new(path, fault))?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let open = || {
            if !path.metadata()?.is_file() {
                return Err(Fault::NotAGame);
            }
            // In full, so that SQLite takes no part of the name for a URI or for ":memory:".
            let mut connection = Connection::open_with_flags(
                std::path::absolute(path)?,
                OpenFlags::SQLITE_OPEN_READ_WRITE,
            )?;
            connection.busy_timeout(PATIENCE)?;
            // A commit is the deletion of the journal, so that too must reach the disk.
            connection.pragma_update(None, "synchronous", "EXTRA")?;
            formats::bring_up_to_date(&mut connection, path, formats::FORMATS)?;
            Ok(Self { path: path.to_owned(), connection })
        };
        open().map_err(|fault| Error::new(path, fault))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The game as it stands, with up to `entries` of its history.
    pub fn load(&mut self, entries: usize) -> Result<Saved, Error> {
        let mut load = || {
            let transaction = self.connection.transaction()?;
            let head = head(&transaction)?;
            let (history, whole) = history(&transaction, head.id, entries)?;
            Ok(Saved {
                game: game_at(&transaction, head)?,
                revision: head.revision,
                can_undo: head.parent.is_some(),
                can_redo: next_to_redo(&transaction)?.is_some(),
                played_at: transaction.query_row(
                    "SELECT made_at FROM entry ORDER BY id DESC LIMIT 1",
                    [],
                    |row| row.get(0),
                )?,
                history,
                whole,
            })
        };
        load().map_err(|fault| Error::new(&self.path, fault))
    }

    /// Makes one decision and commits it before returning.
    ///
    /// With a `revision`, it is refused if the game has changed since that was seen.
    pub fn decide(
        &mut self,
        revision: Option<u32>,
        decide: impl FnOnce(&mut Game) -> Result<Entry, Refused>,
    ) -> Result<Game, Error> {
        self.record(revision, |_, _, game| Ok(decide(game)?))
    }

    pub fn overrule(
        &mut self,
        revision: Option<u32>,
        side: Option<Side>,
        stroke: &RulingRequest,
        reason: &str,
    ) -> Result<(), Error> {
        let overrule = |connection: &Connection, head: Head, game: &mut Game| {
            Ok(game.overrule(
                game.viewpoint(side),
                stroke,
                reason,
                &history(connection, head.id, usize::MAX)?.0,
            )?)
        };
        self.record(revision, overrule).map(drop)
    }

    pub fn roll_again(&mut self, revision: Option<u32>, reason: &str) -> Result<(), Error> {
        let roll_again = |connection: &Connection, head: Head, game: &mut Game| {
            let (last, parent) = history::entry(connection, head.id)?;
            let before = game_at(connection, row(connection, parent.unwrap_or(head.id))?)?;
            Ok(game.roll_again(before, &last, reason)?)
        };
        self.record(revision, roll_again).map(drop)
    }

    fn record(
        &mut self,
        revision: Option<u32>,
        decide: impl FnOnce(&Connection, Head, &mut Game) -> Result<Entry, Fault>,
    ) -> Result<Game, Error> {
        self.change(revision, |connection, head| {
            let before = game_at(connection, head)?;
            let mut game = before.clone();
            let entry = decide(connection, head, &mut game)?;
            let scenario =
                |game: &Game| game.setting.theatre.as_ref().map(|theatre| theatre.scenario.clone());
            let mut fixed = head.fixed;
            if scenario(&before) != scenario(&game) {
                fixed.scenario = write_scenario(connection, &game)?;
            }
            if before.setting.rules != game.setting.rules {
                fixed.rules = write(connection, &game.setting.rules)?;
            }
            if before.play().field != game.play().field {
                fixed.field = write_field(connection, &game)?;
            }
            connection.execute("DELETE FROM undone", [])?;
            Ok((append(connection, Some(head.id), fixed, &game, &entry)?, game))
        })
    }

    pub fn undo(&mut self, revision: Option<u32>) -> Result<(), Error> {
        self.change(revision, |connection, head| {
            let parent = head.parent.ok_or(Fault::NothingToUndo)?;
            connection.execute("INSERT INTO undone (entry) VALUES (?1)", [head.id])?;
            Ok((parent, ()))
        })
    }

    pub fn redo(&mut self, revision: Option<u32>) -> Result<(), Error> {
        self.change(revision, |connection, _| {
            let next = next_to_redo(connection)?.ok_or(Fault::NothingToRedo)?;
            connection.execute("DELETE FROM undone WHERE entry = ?1", [next])?;
            Ok((next, ()))
        })
    }

    /// Moves the head to the entry that `change` returns, in one transaction that shuts out other writers.
    fn change<T>(
        &mut self,
        revision: Option<u32>,
        change: impl FnOnce(&Connection, Head) -> Result<(i64, T), Fault>,
    ) -> Result<T, Error> {
        let commit = || {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let head = head(&transaction)?;
            if revision.is_some_and(|seen| seen != head.revision) {
                return Err(Fault::Stale);
            }
            let (entry, result) = change(&transaction, head)?;
            transaction.execute("UPDATE head SET entry = ?1, revision = revision + 1", [entry])?;
            transaction.commit()?;
            Ok(result)
        };
        commit().map_err(|fault| Error::new(&self.path, fault))
    }
}

/// An empty file that is removed unless it is given its real name.
fn draft_beside(path: &Path) -> std::io::Result<tempfile::TempPath> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let draft =
        tempfile::Builder::new().prefix(".new").tempfile_in(folder.unwrap_or(Path::new(".")))?;
    Ok(draft.into_temp_path())
}

fn head(connection: &Connection) -> Result<Head, Fault> {
    row(connection, connection.query_row("SELECT entry FROM head", [], |row| row.get(0))?)
}

fn row(connection: &Connection, id: i64) -> Result<Head, Fault> {
    let query = "SELECT id, parent, scenario, rules, field, position, revision FROM head, entry WHERE id = ?1";
    Ok(connection.query_row(query, [id], |row| {
        let (id, parent, scenario, rules, field, position, revision) = row.try_into()?;
        Ok(Head { id, parent, fixed: Fixed { scenario, rules, field }, position, revision })
    })?)
}

fn game_at(connection: &Connection, Head { fixed, position, .. }: Head) -> Result<Game, Fault> {
    let rules: Arc<_> = read(connection, fixed.rules)?;
    let scenario = fixed.scenario.map(|id| read(connection, id)).transpose()?;
    let theatre = scenario.map(|scenario| Theatre { scenario, rules: Arc::clone(&rules) });
    let mut game =
        Game { setting: Setting { rules, theatre }, position: read(connection, position)? };
    game.position.play.field = fixed.field.map(|id| read(connection, id)).transpose()?;
    Ok(game)
}

fn write_scenario(connection: &Connection, game: &Game) -> Result<Option<i64>, Fault> {
    game.setting.theatre.as_ref().map(|theatre| write(connection, &theatre.scenario)).transpose()
}

fn write_field(connection: &Connection, game: &Game) -> Result<Option<i64>, Fault> {
    game.play().field.as_ref().map(|field| write(connection, field)).transpose()
}

fn append(
    connection: &Connection,
    parent: Option<i64>,
    fixed: Fixed,
    game: &Game,
    entry: &Entry,
) -> Result<i64, Fault> {
    connection.execute(
        "INSERT INTO entry (parent, scenario, rules, field, decision, position) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        (parent, fixed.scenario, fixed.rules, fixed.field, write(connection, entry)?, write(connection, &game.position)?),
    )?;
    Ok(connection.last_insert_rowid())
}

/// A child always has a higher id than its parent, so the lowest is the one undone last.
fn next_to_redo(connection: &Connection) -> Result<Option<i64>, Fault> {
    Ok(connection
        .query_row("SELECT entry FROM undone ORDER BY entry LIMIT 1", [], |row| row.get(0))
        .optional()?)
}
