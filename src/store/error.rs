//! What can go wrong with a saved game, in words that say what to do.

use std::io::ErrorKind;
use std::path::Path;
use std::{fmt, io};

use rusqlite::ErrorCode;

use crate::game::Refused;

#[derive(Debug, thiserror::Error)]
pub struct Error {
    file: String,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Refused(#[from] Refused),
    #[error("The game had moved on, perhaps in another tab, so that was not played.")]
    Stale,
    #[error("There is nothing to undo: this is the start of the game.")]
    NothingToUndo,
    #[error("There is nothing to redo: only a decision that was just undone can be.")]
    NothingToRedo,
    #[error("there is no such file or folder. A game is started with \"sabretache new\"")]
    Missing,
    #[error("a file of that name is already there, and is left as it was. Choose another name")]
    Exists,
    #[error(
        "this is not a Sabretache game. A game is a file made by \"sabretache new\" or by the home page"
    )]
    NotAGame,
    #[error(
        "this game is in format {format}, from a newer Sabretache, and is left as it was. This one, version {}, reads up to format {latest}. Update the program to open it",
        env!("CARGO_PKG_VERSION")
    )]
    Newer { format: usize, latest: usize },
    #[error(
        "this game is damaged ({0}). If you have a copy, use \"Open a game\" on the home page, or put the copy beside it under a new name. Do not put it in this file's place: a \"-journal\" file left by a crash would spoil it"
    )]
    Damaged(String),
    #[error("its folder is not there")]
    NoFolder,
    #[error("that is a saved game, and is left as it was. Choose another name")]
    WouldReplaceAGame,
    #[error(
        "this command already reads or writes that file, which is left as it was. Choose another name"
    )]
    InUse,
    #[error("the disk is full, so nothing was changed. Make some room and try again")]
    DiskFull,
    #[error(
        "the file or its folder cannot be written to, so nothing was changed. Copy the game to a folder of your own"
    )]
    ReadOnly,
    #[error("another program is using the game, so nothing was changed. Try again in a moment")]
    Busy,
    #[error("the file could not be read or written, so nothing was changed: {0}")]
    Disk(String),
}

impl Error {
    pub(super) fn new(path: &Path, fault: Fault) -> Self {
        Self { file: path.display().to_string(), fault }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Fault::Refused(_) | Fault::Stale | Fault::NothingToUndo | Fault::NothingToRedo => {
                self.fault.fmt(f)
            }
            fault => write!(f, "{}: {fault}.", self.file),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::Missing,
            ErrorKind::AlreadyExists => Self::Exists,
            ErrorKind::ResourceBusy => Self::Busy,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Disk(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotAGame,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
                Self::ReadOnly
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
