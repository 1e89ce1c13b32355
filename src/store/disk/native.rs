//! A computer's own disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use rusqlite::{Connection, OpenFlags};

use crate::store::Fault;

pub type Database = Connection;
/// A file that is removed unless it is given its real name.
pub type Draft = tempfile::TempPath;

/// How long to wait for another tab or command to finish saving.
const PATIENCE: Duration = Duration::from_secs(10);

/// Opens a database that is there already.
pub fn connect(path: &Path) -> Result<Database, Fault> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(Fault::NotAGame);
    }
    // An administrator could write to it all the same, but it was marked for a reason.
    let flags = match metadata.permissions().readonly() {
        true => OpenFlags::SQLITE_OPEN_READ_ONLY,
        false => OpenFlags::SQLITE_OPEN_READ_WRITE,
    };
    // In full, so that SQLite takes no part of the name for a URI or for ":memory:".
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(PATIENCE)?;
    // A commit is the deletion of the journal, so that too must reach the disk.
    connection.pragma_update(None, "synchronous", "EXTRA")?;
    // On macOS an ordinary sync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    Ok(connection)
}

/// One that belongs to no file.
pub fn in_memory(connection: Connection) -> Database {
    connection
}

/// The place for a program's data, unless the player has no home folder.
pub fn usual_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("sabretache"))
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn is_a_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Each with when it was last changed.
pub fn files_in(folder: &Path) -> io::Result<Vec<(PathBuf, SystemTime)>> {
    let files = fs::read_dir(folder)?.filter_map(|entry| {
        let path = entry.ok()?.path();
        let changed = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some((path, changed))
    });
    Ok(files.collect())
}

pub fn open(path: &Path) -> io::Result<impl io::Read + use<>> {
    fs::File::open(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    clear_the_way(to)?;
    when_free(|| fs::rename(from, to))
}

pub fn remove(path: &Path) -> io::Result<()> {
    when_free(|| fs::remove_file(path))
}

/// Windows moves no file that is open, and a page or a virus scanner may have it for a moment.
fn when_free(act: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..30 {
        match act() {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                std::thread::sleep(Duration::from_millis(100))
            }
            done => return done,
        }
    }
    Err(io::ErrorKind::ResourceBusy.into())
}

/// Unlike most temporary files, it has the permissions of any other that the player makes.
pub fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".new")
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok(draft.into_temp_path())
}

/// Gives the draft of a game its real name, which no file may have.
pub fn publish(draft: Draft, path: &Path) -> io::Result<()> {
    flush(&draft)?;
    clear_the_way(path)?;
    draft.persist_noclobber(path).map_err(|error| error.error)
}

/// Puts a draft in the place of any file of that name.
pub fn replace(draft: Draft, path: &Path) -> io::Result<()> {
    flush(&draft)?;
    draft.persist(path).map_err(|error| error.error)
}

fn flush(draft: &Draft) -> io::Result<()> {
    fs::OpenOptions::new().write(true).open(draft)?.sync_all()
}

/// A journal can outlive its game, and SQLite would play it back into the next file of that name.
fn clear_the_way(path: &Path) -> io::Result<()> {
    let mut journal = PathBuf::from(path);
    journal.as_mut_os_string().push("-journal");
    if journal.exists() && !path.exists() { fs::remove_file(journal) } else { Ok(()) }
}
