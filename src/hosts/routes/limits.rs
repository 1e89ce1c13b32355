//! How large a request may be.

use axum::extract::DefaultBodyLimit;

use crate::files::photograph::MOST_PICTURE_MEGABYTES;

/// In bytes.
#[derive(Clone, Copy)]
pub struct Limit(pub usize);

pub const USUAL: Limit = Limit(256 << 10);
/// For a whole design or roster.
pub const DESIGN: Limit = Limit(8 << 20);
pub const PICTURE: Limit = Limit(MOST_PICTURE_MEGABYTES << 20);
pub const GAME: Limit = Limit(1 << 30);

impl Limit {
    pub fn layer(self) -> DefaultBodyLimit {
        DefaultBodyLimit::max(self.0)
    }
}
