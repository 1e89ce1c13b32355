//! What a desktop computer supplies to `app`.

use std::hash::{BuildHasher, RandomState};

use crate::app::{Error, Host};

pub struct Native;

impl Host for Native {
    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    /// On threads of its own, so that the opponent in a battle never waits behind it.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> Result<(), Error> {
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(Error::failed)?;
        std::thread::Builder::new().spawn(move || threads.install(work))?;
        Ok(())
    }
}
