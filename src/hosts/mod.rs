//! The ways in. Each translates for `app`, and decides nothing.

pub mod cli;
pub mod library;
pub mod server;
