//! How a second start finds the copy that is running.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Two files, since Windows lets nobody else read one that is locked.
const LOCK_FILE: &str = ".running";
const ADDRESS_FILE: &str = ".address";
/// The other may have been started a moment ago.
const TRIES: u32 = 100;
const PAUSE: Duration = Duration::from_millis(100);

/// The system lets go of it however the program ends.
pub struct Claim {
    _lock: File,
    folder: PathBuf,
}

pub enum Found {
    First(Claim),
    Other,
}

pub fn claim(folder: &Path) -> io::Result<Found> {
    let lock =
        File::options().write(true).create(true).truncate(false).open(folder.join(LOCK_FILE))?;
    match lock.try_lock() {
        Ok(()) => {
            let _ = fs::remove_file(folder.join(ADDRESS_FILE));
            Ok(Found::First(Claim { _lock: lock, folder: folder.into() }))
        }
        Err(TryLockError::WouldBlock) => Ok(Found::Other),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

pub fn address_of_the_other(folder: &Path) -> Option<String> {
    (0..TRIES).find_map(|_| {
        std::thread::sleep(PAUSE);
        fs::read_to_string(folder.join(ADDRESS_FILE)).ok().filter(|it| it.starts_with("http://"))
    })
}

impl Claim {
    /// It may have the tablet's key in it, so it is readable by its owner alone, as a temporary file is.
    pub fn announce(&self, address: &str) -> io::Result<()> {
        let draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        fs::write(&draft, address)?;
        draft.persist(self.folder.join(ADDRESS_FILE)).map(drop).map_err(|error| error.error)
    }
}
