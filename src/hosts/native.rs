//! What a desktop computer supplies to `app`.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::app::errand::{Errand, Job};
use crate::app::{Error, Host};

pub struct Native;

impl Host for Native {
    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    /// On threads of its own, so that the opponent in a battle never waits behind it.
    fn send(&self, errand: Errand, job: Arc<Job>) -> Result<(), Error> {
        let threads = rayon::ThreadPoolBuilder::new().build().map_err(Error::failed)?;
        std::thread::Builder::new().spawn(move || {
            let run = AssertUnwindSafe(|| threads.install(|| errand.run(&job.progress)));
            job.results.get_or_init(|| catch_unwind(run).ok().flatten());
        })?;
        Ok(())
    }
}
