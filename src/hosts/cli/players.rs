//! The `seat` command, which knows sides and columns by their names.

use std::path::Path;

use super::{Failure, Output, games};
use crate::base::document::{did_you_mean, fold};
use crate::base::engine::Side;
use crate::base::words::keyword;
use crate::game::{Refused, Seat};
use crate::model::rules::HouseRules;

pub fn seat(
    path: &Path,
    troops: &str,
    player: String,
    house: &HouseRules,
) -> Result<Output, Failure> {
    let seat = if fold(&player) == "computer" { Seat::Computer } else { Seat::Person(player) };
    games::step(path, house, |file| {
        let seated = file.decide(None, |game| {
            let own = game.viewpoint(None);
            let named = game.on_map().into_iter().flat_map(|(campaign, theatre)| {
                let sides = theatre.scenario.marching_sides().flat_map(|side| {
                    [theatre.scenario.sides[side].name.clone(), keyword(side)]
                        .map(|name| (name, side, None))
                });
                sides.chain(
                    campaign
                        .army(own)
                        .map(move |(id, column)| (column.name.clone(), own, Some(id))),
                )
            });
            let named: Vec<_> = named.collect();
            match named.iter().find(|(name, ..)| fold(name) == fold(troops)) {
                Some(&(_, side, column)) => game.seat(side, column, seat),
                None if named.is_empty() => game.seat(Side::First, None, seat),
                None => Err(Refused::because(format!(
                    "\"{troops}\" is neither a side nor a column of yours. {}",
                    did_you_mean(troops, named.iter().map(|(name, ..)| name))
                ))),
            }
        });
        seated.map(drop)
    })
}
