//! The ways in. Each translates for `app`, and decides nothing.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod library;
#[cfg(not(target_family = "wasm"))]
mod native;
mod routes;
#[cfg(not(target_family = "wasm"))]
pub mod server;
