use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared between an experiment and whoever is waiting for it.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    is_cancelled: AtomicBool,
    watcher: Option<fn(&Self)>,
}

impl Progress {
    /// For one who cannot look from another thread: `watcher` is called after each game.
    #[cfg(target_family = "wasm")]
    pub fn watched_by(watcher: fn(&Self)) -> Self {
        Self { watcher: Some(watcher), ..Self::default() }
    }

    /// What such a watcher has said.
    #[cfg(target_family = "wasm")]
    pub fn set_played(&self, games: u64) {
        self.played.store(games, Relaxed);
    }

    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Plays a game and counts it, unless the experiment has been cancelled.
    pub(super) fn count<T>(&self, play: impl FnOnce() -> T) -> Option<T> {
        let played = (!self.is_cancelled()).then(play)?;
        self.played.fetch_add(1, Relaxed);
        self.watcher.inspect(|watcher| watcher(self));
        Some(played)
    }
}
