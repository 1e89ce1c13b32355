//! Who has which side and column, as one side may know it.

use serde::Serialize;

use crate::base::engine::{BySide, Side};
use crate::game::{Game, Opponent, Seat};
use crate::prose::names::Names;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Players {
    pub sides: BySide<Seat>,
    /// The id of each of the side's own columns, and who has it.
    pub columns: Vec<(usize, Seat)>,
    /// When people have both sides, what to call each. The map is hidden between them.
    pub rivals: Option<BySide<String>>,
    /// Whether the next decision is the other side's.
    pub waiting: bool,
    pub opponent: Opponent,
}

impl Players {
    pub fn of(game: &Game, names: Names) -> Self {
        let (seats, Names { campaign, side, .. }) = (&game.position.seats, names);
        let to_move = game.to_move().filter(|_| !game.is_finished());
        // The other side's columns are hidden from this picture, but not who is playing.
        let truth = game.on_map().map_or(campaign, |(truth, _)| truth);
        let called = |side: Side| {
            let seat = to_move.filter(|&(moving, _)| moving == side).map(|(_, seat)| seat);
            match seat.or(seats.person_of(side, truth))? {
                Seat::Person(name) if !name.is_empty() => Some(name.clone()),
                Seat::Person(_) => Some(format!("the commander of {}", names.party(side))),
                Seat::Computer => None,
            }
        };
        Self {
            sides: seats.sides.clone(),
            columns: campaign
                .army(side)
                .map(|(id, _)| (id.0, seats.of(id, campaign).clone()))
                .collect(),
            rivals: called(Side::First)
                .zip(called(Side::Second))
                .map(|(first, second)| BySide { first, second }),
            waiting: to_move.is_some_and(|(moving, _)| moving != side),
            opponent: game.position.computer.opponent,
        }
    }
}
