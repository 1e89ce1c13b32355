//! Why something was not done, in sentences for the player.

use std::fmt::Display;

use crate::base::document::Problems;
use crate::game::Refused;
use crate::store::{self, Fault};

#[derive(Debug, thiserror::Error)]
#[error("{in_full}")]
pub struct Error {
    pub kind: ErrorKind,
    /// For a page, which has the choices as buttons and no use for commands.
    pub in_brief: String,
    in_full: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// What was asked for cannot be done, or not by that seat.
    Refused,
    NotFound,
    /// Something else got there first.
    Stale,
    /// It was no fault of the asker's.
    Failed,
}

impl Error {
    fn new(kind: ErrorKind, why: impl Display) -> Self {
        Self { kind, in_brief: why.to_string(), in_full: why.to_string() }
    }

    pub fn refused(why: impl Display) -> Self {
        Self::new(ErrorKind::Refused, why)
    }

    pub fn not_found(why: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, why)
    }

    pub fn stale(why: impl Display) -> Self {
        Self::new(ErrorKind::Stale, why)
    }

    pub fn failed(why: impl Display) -> Self {
        Self::new(ErrorKind::Failed, why)
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match &error.fault {
            Fault::Refused(refused) => refused.clone().into(),
            Fault::Stale => Self::stale(error),
            Fault::Missing => Self {
                in_brief: "There is nothing of that name in your games folder.".into(),
                ..Self::not_found(error)
            },
            Fault::DiskFull | Fault::ReadOnly | Fault::Busy | Fault::Disk(_) => Self::failed(error),
            _ => Self::refused(error),
        }
    }
}

impl From<Refused> for Error {
    fn from(refused: Refused) -> Self {
        Self { in_brief: refused.cause.clone(), ..Self::refused(refused) }
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::refused(problems)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::failed(error)
    }
}
