//! The rules of the battle, one test for each, with scripted dice.

mod command;
mod contact;
mod deployment;
mod fire;
mod melee;
mod morale;
mod movement;
mod pursuit;
mod results;
pub mod scene;
mod screens;
mod withdrawal;
mod written_orders;
