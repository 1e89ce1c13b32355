//! The ways in. Each translates for `app`, and decides nothing.

pub mod cli;
pub mod library;
mod native;
pub mod server;
