//! What every layer uses, and that knows nothing of war.

pub mod colour;
pub mod derived;
pub mod dice;
pub mod document;
pub mod engine;
#[cfg(test)]
pub mod generated;
pub mod grid;
pub mod words;
