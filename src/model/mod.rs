//! What the rule systems have in common: the rules' numbers, and armies with their ledger.

pub mod army;
pub mod rules;
