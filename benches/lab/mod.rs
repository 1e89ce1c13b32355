//! The program's own `simulate`, on seeds that tuning never used.

use std::error::Error;
use std::process::Command;

use serde::Deserialize;
use serde::de::DeserializeOwned;

const FIRST_SEED: &str = "1000000";

/// A's, a draw counting half, with its 95% interval.
#[derive(Deserialize)]
pub struct Score {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// Whatever is wanted of its JSON.
pub fn simulate<T: DeserializeOwned>(
    subject: &str,
    flags: &[&str],
    games: u32,
) -> Result<T, Box<dyn Error>> {
    let output = Command::new(env!("CARGO_BIN_EXE_sabretache"))
        .args(["simulate", subject, "--json", "--seed", FIRST_SEED, "--games", &games.to_string()])
        .args(flags)
        .output()?;
    Ok(serde_json::from_slice(&output.stdout)?)
}
