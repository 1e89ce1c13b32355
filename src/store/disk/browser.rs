//! A browser's storage, with the same functions as `native`.
//!
//! The worker holds the files in memory, and commits all that a request has changed before it
//! answers (`web/src/site/files.ts`). So nothing here can fail half way, or meet another writer.

use std::io::{self, Cursor, ErrorKind};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, MAIN_DB};

use crate::store::Fault;

mod files {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "#files")]
    extern "C" {
        pub fn paths() -> Vec<String>;
        /// In milliseconds since 1970, if there is such a file.
        pub fn changed(path: &str) -> Option<f64>;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: Vec<u8>);
        pub fn rename(from: &str, to: &str);
        pub fn remove(path: &str);
    }
}

/// A file's database, in memory. If it has changed, it is written back when it is dropped.
pub struct Database {
    connection: Connection,
    /// Its path, and its bytes when it was opened.
    file: Option<(PathBuf, Vec<u8>)>,
}

/// A file that is removed unless it is given its real name.
pub struct Draft(PathBuf);

impl Deref for Database {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl DerefMut for Database {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.connection
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((path, before)) = &self.file
            && let Ok(after) = self.connection.serialize(MAIN_DB)
            && *after != **before
        {
            files::write(&path.to_string_lossy(), after.to_vec());
        }
    }
}

impl Deref for Draft {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        files::remove(&self.0.to_string_lossy());
    }
}

pub fn connect(path: &Path) -> Result<Database, Fault> {
    let (bytes, mut connection) = (open(path)?.into_inner(), Connection::open_in_memory()?);
    if !bytes.is_empty() {
        connection.deserialize_read_exact(MAIN_DB, &*bytes, bytes.len(), false)?;
    }
    Ok(Database { connection, file: Some((path.into(), bytes)) })
}

pub fn in_memory(connection: Connection) -> Database {
    Database { connection, file: None }
}

pub fn usual_folder() -> Option<PathBuf> {
    Some(PathBuf::new())
}

/// A folder is only the start of its files' paths.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_a_folder(path: &Path) -> bool {
    files::paths().iter().any(|file| Path::new(file).starts_with(path))
}

pub fn is_taken(path: &Path) -> bool {
    files::changed(&path.to_string_lossy()).is_some()
}

pub fn files_in(folder: &Path) -> io::Result<Vec<(PathBuf, SystemTime)>> {
    let paths = files::paths().into_iter().filter(|it| Path::new(it).parent() == Some(folder));
    let files = paths.filter_map(|path| {
        let changed = Duration::from_millis(files::changed(&path)? as u64);
        Some((path.into(), SystemTime::UNIX_EPOCH + changed))
    });
    Ok(files.collect())
}

pub fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    files::read(&path.to_string_lossy()).map(Cursor::new).ok_or(ErrorKind::NotFound.into())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    files::rename(&from.to_string_lossy(), &to.to_string_lossy());
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    files::remove(&path.to_string_lossy());
    Ok(())
}

pub fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
    let draft = path.with_added_extension("new");
    files::write(&draft.to_string_lossy(), bytes.into());
    Ok(Draft(draft))
}

pub fn publish(draft: Draft, path: &Path) -> io::Result<()> {
    if is_taken(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(draft, path) }
}

pub fn replace(draft: Draft, path: &Path) -> io::Result<()> {
    rename(&draft, path)
}
