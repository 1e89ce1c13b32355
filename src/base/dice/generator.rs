//! Seeded chance. No rule system may use it, and a test holds them to that.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::RollRequest;

/// Separate runs of numbers from one seed, so that drawing on one never disturbs another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Dice = 0,
    Opponent = 1,
    Terrain = 2,
    Rehearsal = 3,
}

#[derive(Clone, Debug)]
pub struct Generator(ChaCha8Rng);

impl Generator {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self::resume(seed, stream, 0)
    }

    /// Carries on from a [`Self::position`].
    pub fn resume(seed: u64, stream: Stream, position: u64) -> Self {
        let mut chacha = ChaCha8Rng::seed_from_u64(seed);
        chacha.set_stream(stream as u64);
        chacha.set_word_pos(position.into());
        Self(chacha)
    }

    /// How much of the stream has been used.
    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    pub fn roll(&mut self, request: RollRequest) -> Vec<u8> {
        (0..request.dice).map(|_| self.face(request.sides)).collect()
    }

    /// The reading of a roll whose faces nobody will see.
    pub fn reading(&mut self, request: RollRequest) -> u8 {
        (0..request.dice)
            .fold(0, |so_far, _| request.reading.with(so_far, self.face(request.sides)))
    }

    pub fn face(&mut self, sides: u8) -> u8 {
        self.below(sides.into()) as u8 + 1
    }

    /// A seed for something else.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    // Written out because `rand` may change its sampling, and a saved game must roll the same.
    fn below(&mut self, count: u32) -> u32 {
        let count = count.max(1);
        let fair_limit = u32::MAX - u32::MAX % count;
        loop {
            let word = self.0.next_u32();
            if word < fair_limit {
                return word % count;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_generator_rolls_as_an_unbroken_one() {
        let mut unbroken = Generator::new(7, Stream::Dice);
        for _ in 0..200 {
            let mut resumed = Generator::resume(7, Stream::Dice, unbroken.position());
            assert_eq!(resumed.face(6), unbroken.face(6));
        }
    }

    #[test]
    fn the_die_is_fair() {
        let mut generator = Generator::new(1, Stream::Dice);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[usize::from(generator.face(6)) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
    }

    #[test]
    fn a_seed_rolls_the_same_dice_in_every_version() {
        let faces = Generator::new(1809, Stream::Dice).roll(RollRequest::total(12, 6));
        assert_eq!(faces, [3, 3, 5, 5, 4, 4, 3, 2, 3, 4, 5, 3]);
    }
}
