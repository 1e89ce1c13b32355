//! The dice of an exercise. A counter's third march, or the second fight in a place, has the same
//! die in every plan that is tried on the same luck, so that plans differ only by what they do.

use crate::base::dice::D6;
use crate::opponent::mix;

#[derive(Clone)]
pub struct Luck {
    seed: u64,
    /// How often each has been thrown for. A few share a count, which does no harm.
    throws: [u8; 256],
}

/// What a die is for.
#[derive(Clone, Copy)]
pub enum Roll {
    March,
    Fatigue,
    Event,
    Size,
    Escape,
    Guns,
    Fight,
    Siege,
    Whim,
    Guess,
    Distance,
    Garrison,
}

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self { seed, throws: [0; _] }
    }

    /// A number below `sides`, for a counter or a place.
    pub fn draw(&mut self, subject: usize, roll: Roll, sides: usize) -> usize {
        let occasion = subject * 13 + roll as usize;
        let thrown = &mut self.throws[occasion % 256];
        *thrown = thrown.wrapping_add(1);
        let bits = mix(self.seed, (occasion as u64) << 8 | u64::from(*thrown));
        (((bits >> 32) * sides as u64) >> 32) as usize
    }

    pub fn die(&mut self, subject: usize, roll: Roll) -> u8 {
        self.draw(subject, roll, D6.into()) as u8 + 1
    }
}
