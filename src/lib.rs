//! Sabretache runs a solo wargamer's Napoleonic campaign. This library plays the same games, in
//! the same files, as its browser pages and its command line.
//!
//! # A tour
//!
//! A [`Game`] asks one question at a time. Its [`Situation`] lists the answers, and you play one by
//! its command. The rules, the dice and the enemy then go on until you are needed again.
//!
//! ```
//! use sabretache::Game;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("egypt.sabretache");
//! let mut game = Game::start("upper-egypt", &path, 1798)?;
//! let opening = game.situation()?;
//! assert!(opening.choices.iter().any(|choice| choice.command == "march"));
//!
//! // The die is rolled, and the choices are now the places that the column can reach.
//! let rolled = game.play("march")?;
//! assert_ne!(rolled.choices, opening.choices);
//!
//! // A mistake says what would be right, and changes nothing.
//! let mistake = game.play("fly to Aswan").unwrap_err();
//! assert!(mistake.to_string().contains("not a choice"));
//! assert_eq!(game.situation()?, rolled);
//!
//! // Undo puts the dice back too, so the same order gets the same roll.
//! game.undo()?;
//! assert_eq!(game.play("march")?.choices, rolled.choices);
//!
//! // There is nothing to save. Open the file again, and let the computer finish the war.
//! let mut game = Game::open(&path)?;
//! while !game.autoplay()?.finished {}
//! assert!(game.situation()?.choices.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `examples/march.rs` is a whole program, and `docs/development/architecture.md` is the map of the code.
#![warn(missing_docs)]
// What only the command line asks for is left out of the browser's build by the linker.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// The layers. Each uses only those above it, and `tests/layers.rs` holds that.
mod base;

mod model;

mod systems;

mod bridge;

mod opponent;

mod game;

mod lab;

mod files;

mod store;

mod draw;

mod prose;

mod view;

mod print;

mod app;

mod hosts;

#[cfg(not(target_family = "wasm"))]
pub use hosts::cli::run;
#[cfg(not(target_family = "wasm"))]
pub use hosts::library::{Choice, Error, Game, Situation};
