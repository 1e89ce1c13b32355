//! The versions of the file format, and opening a game of any of them.
//!
//! Each [`Upgrade`] is from one format's JSON to the next. `rewrite` copies an old game through
//! them into fresh tables in memory, and that copy then takes the file's place in one transaction.

mod rewrite;
#[cfg(test)]
mod tests;
mod to_2;
mod upgrade;

use std::path::Path;

use rewrite::OldGame;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, MAIN_DB};
use upgrade::Upgrade;

use super::timeline::played_at;
use super::{Fault, Timeline, disk};
use crate::game::Game;

/// "Sabr", which tells our files from other programs' databases.
const APPLICATION_ID: i32 = 0x5361_6272;
/// From format 1 to 2, and so on. One that has been released never changes.
const UPGRADES: &[Upgrade] = &[to_2::UPGRADE];
const LATEST: usize = UPGRADES.len() + 1;
const TABLES: &str = include_str!("../format-2.sql");
/// The folder, beside a game, that keeps it as it was before an upgrade.
const BACKUPS: &str = "backups";

/// Makes an empty database a game file of the latest format.
pub(super) fn lay_out(connection: &Connection) -> Result<(), Fault> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", LATEST as i32)?;
    Ok(connection.execute_batch(TABLES)?)
}

/// A game in the latest format. An old one that cannot be written to is upgraded only in memory.
pub(super) fn open(path: &Path) -> Result<disk::Database, Fault> {
    let mut connection = disk::connect(path)?;
    if format_of(&connection)? == LATEST {
        return Ok(connection);
    }
    match upgrade_in_place(path, UPGRADES) {
        Ok(()) => disk::connect(path),
        Err(Fault::ReadOnly) => {
            let transaction = connection.transaction()?;
            let copy = old_game(&transaction, UPGRADES)?.rewritten(fresh_tables()?)?;
            copy.pragma_update(None, "query_only", true)?;
            Ok(disk::in_memory(copy))
        }
        Err(fault) => Err(fault),
    }
}

/// Where a game stands, when it was last played and its name, for a list. Nothing is upgraded for that.
pub(super) fn peek(path: &Path) -> Result<(Game, i64, String), Fault> {
    let mut connection = disk::connect(path)?;
    let transaction = connection.transaction()?;
    let (name, game) = match format_of(&transaction)? {
        LATEST => Timeline::read(&transaction).and_then(|it| Ok((it.name()?, it.game)))?,
        _ => old_game(&transaction, UPGRADES)?.as_it_stands().map(|it| (it.title().into(), it))?,
    };
    Ok((game, played_at(&transaction)?, name))
}

/// A game's file, in whatever format it has.
pub(super) fn whole(path: &Path) -> Result<Vec<u8>, Fault> {
    let mut connection = disk::connect(path)?;
    format_of(&connection)?;
    Ok(connection.serialize(MAIN_DB)?.to_vec())
}

fn format_of(connection: &Connection) -> Result<usize, Fault> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
        (APPLICATION_ID, Ok(format @ 1..=LATEST)) => Ok(format),
        (APPLICATION_ID, Ok(format @ 1..)) => Err(Fault::Newer { format, latest: LATEST }),
        _ => Err(Fault::NotAGame),
    }
}

fn old_game<'a>(connection: &'a Connection, upgrades: &'a [Upgrade]) -> Result<OldGame<'a>, Fault> {
    let format = format_of(connection)?;
    Ok(OldGame { connection, format, upgrades: &upgrades[format - 1..] })
}

fn fresh_tables() -> Result<Connection, Fault> {
    let connection = Connection::open_in_memory()?;
    lay_out(&connection)?;
    Ok(connection)
}

/// Leaves the file in the latest format, or else as it was.
fn upgrade_in_place(path: &Path, upgrades: &[Upgrade]) -> Result<(), Fault> {
    let mut connection = disk::connect(path)?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(Fault::ReadOnly);
    }
    // The lock is then kept until the connection closes, so no decision can fall between the
    // reading and the writing.
    connection.execute_batch("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")?;
    let old = old_game(&connection, upgrades)?;
    if old.format == LATEST {
        return Ok(());
    }
    let (new, format) = (old.rewritten(fresh_tables()?)?, old.format);
    back_up(&mut connection, path, format)?;
    match Backup::new(&new, &mut connection)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Fault::Busy),
    }
}

fn back_up(connection: &mut Connection, path: &Path, format: usize) -> Result<(), Fault> {
    let folder = path.with_file_name(BACKUPS);
    disk::make_folder(&folder).map_err(|error| match Fault::from(error) {
        Fault::Exists => Fault::Disk(format!("\"{BACKUPS}\", beside it, is not a folder")),
        fault => fault,
    })?;
    let name =
        format!("{} format {format}", path.file_stem().unwrap_or(path.as_os_str()).display());
    let (_, backup) = disk::free_name(&folder, &[], &name, disk::GAME_SUFFIX);
    Ok(disk::publish(disk::copy_beside(connection, &backup)?, &backup)?)
}
