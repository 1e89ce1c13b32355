//! Maps, battlefields and symbols as SVG. Pages and diaries put pieces over them.
//!
//! The picture's units are [`CELL`] to a square, from the top left corner of A1.

mod album;
mod battlefield;
mod campaign_map;
mod flat;
mod frame;
mod lettering;
mod network;
mod pen;
mod plan;
mod raster;
mod relief;
mod scenery;
mod situation;
mod tableau;

pub use album::{Album, Figure};
pub use battlefield::battlefield;
pub use campaign_map::campaign_map;
pub use plan::{Counter, PLAN_SYMBOLS, plan, plan_symbol};
pub use situation::{Piece, Situation, Track};
pub use tableau::Clash;
