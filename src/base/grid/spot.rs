//! A square as pages and scripts are given it.

use serde::Serialize;

use super::Square;

/// A square, for drawing and for naming.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spot {
    pub x: u8,
    pub y: u8,
    pub reference: String,
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self { x: square.x, y: square.y, reference: square.to_string() }
    }
}
