//! The three sets of rules. Each asks for its dice, and none knows of another.

pub mod battle;
pub mod campaign;
pub mod off_table;
