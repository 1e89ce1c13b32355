//! Files that appear whole or not at all. The rest of `store` is the same on every machine.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub(super) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(super) use native::*;
use rusqlite::{Connection, MAIN_DB};

use super::{Error, Fault};
use crate::base::words::slug;

pub(super) const GAME_SUFFIX: &str = ".sabretache";

/// The first id made from `name` that no file has in a folder or in any of some `others`, and its path.
pub(super) fn free_name(
    folder: &Path,
    others: &[&Path],
    name: &str,
    suffix: &str,
) -> (String, PathBuf) {
    let (stem, mut number) = (slug(name), 1);
    loop {
        let id = format!("{stem}-{number}");
        let file = format!("{id}{suffix}");
        if [folder].iter().chain(others).all(|it| !is_taken(&it.join(&file))) {
            return (id, folder.join(file));
        }
        number += 1;
    }
}

/// A whole copy of a game, as a draft.
pub(super) fn copy_beside(connection: &mut Connection, path: &Path) -> Result<Draft, Fault> {
    Ok(draft_beside(path, &connection.serialize(MAIN_DB)?)?)
}

/// Replaces a file whole or not at all.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = draft_beside(path, bytes).and_then(|draft| replace(draft, path));
    written.map_err(|error| match Fault::from(error) {
        Fault::Missing => Error::new(path, Fault::NoFolder),
        fault => Error::new(path, fault),
    })
}
