//! How much thought he gives. It is counted in rehearsals, never in seconds.

use super::contest::Bar;
use super::exercise::{Counter, Exercise, State};
use crate::systems::campaign::Turn;

/// How far a rehearsal goes. Farther than this, the enemy's moves are too much guesswork to help.
const TURNS: Turn = 5;
const SOLO_TURNS: Turn = 32;
/// How many more he can afford of the short ones.
const SHORT: u32 = 3;
/// In a war of more counters than this, each rehearsal is dearer, and there are fewer.
const FEW_COUNTERS: u32 = 8;
/// The men that a siege gun is as worth thinking about as.
const MEN_TO_A_GUN: f32 = 500.0;

#[derive(Clone, Copy)]
pub struct Effort {
    /// For a turn's planning.
    rehearsals: u32,
}

impl Effort {
    pub const GENERAL: Self = Self { rehearsals: 4_000 };
    pub const MARSHAL: Self = Self { rehearsals: 18_000 };

    pub(super) fn turns(exercise: &Exercise) -> Turn {
        if exercise.is_opposed() { TURNS } else { SOLO_TURNS }
    }

    /// A long rehearsal has more luck in it.
    pub(super) fn bar(margin: f32, exercise: &Exercise) -> Bar {
        Bar { margin, doubt: if exercise.is_opposed() { 1.5 } else { 2.0 } }
    }

    pub(super) fn to_plan(self, exercise: &Exercise) -> f32 {
        let counters =
            exercise.counters.iter().filter(|it| it.state != State::Inside).count() as u32;
        let crowd = counters.max(FEW_COUNTERS);
        let rehearsals = self.rehearsals * FEW_COUNTERS / crowd;
        // Where the enemy marches, each counter must also look at every other.
        (if exercise.is_opposed() { rehearsals * SHORT * FEW_COUNTERS / crowd } else { rehearsals })
            as f32
    }

    /// For each of a counter's orders, which repay thought better than the plan does.
    pub(super) fn to_decide(self, id: usize, exercise: &Exercise) -> f32 {
        1.5 * self.to_plan(exercise) * Self::share(id, exercise)
    }

    /// Of his attention. The large columns have more of it, but not in proportion.
    pub(super) fn share(id: usize, exercise: &Exercise) -> f32 {
        let claim = |it: &Counter| match it.state {
            State::Gone => 0.0,
            state => {
                (it.troops.men as f32 + MEN_TO_A_GUN * it.guns as f32).sqrt()
                    / if state == State::Inside { 10.0 } else { 1.0 }
            }
        };
        let own = exercise.counters.iter().filter(|it| it.side == exercise.board.side);
        claim(&exercise.counters[id]) / own.map(claim).sum::<f32>().max(1.0)
    }
}
