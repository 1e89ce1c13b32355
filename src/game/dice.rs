//! Where a game's dice come from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Play;
use crate::base::dice::{Generator, RollRequest, Stream};

/// The stretch of the seed's dice that is set aside for each occasion: far more than a battle uses.
const STRETCH: u64 = 1 << 24;

/// It is part of the position, so that after an undo the same order gets the same roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Dice {
    pub seed: u64,
    /// Whether the player rolls, and types in the faces.
    pub own: bool,
    /// How far the battle in hand has used its dice.
    pub(super) rolled: u64,
    /// How far the opponent's own stream has been used.
    pub(super) opponent_rolled: u64,
    /// How often the umpire has called for fresh dice.
    #[serde(default)]
    pub(super) changed: u32,
}

impl Dice {
    /// The opponent has a stream of his own, which tells him nothing of the dice.
    pub(super) fn lend_to_the_opponent<T>(&mut self, think: impl FnOnce(&mut Generator) -> T) -> T {
        let mut random = Generator::resume(self.seed, Stream::Opponent, self.opponent_rolled);
        let thought = think(&mut random);
        self.opponent_rolled = random.position();
        thought
    }

    pub fn new(seed: u64, own: bool) -> Self {
        Self { seed, own, ..Self::default() }
    }

    /// The dice for the roll that is due. Each roll on the map has its own, and so has each battle.
    pub fn for_the_roll(&self, play: &Play) -> Generator {
        let start = play.campaign.as_ref().map_or(0, |campaign| {
            let occasion = serde_json::json!((campaign.occasion(), play.rolling(), self.changed));
            STRETCH * u64::from(crc32fast::hash(occasion.to_string().as_bytes()))
        });
        let used = if play.battle().is_some() { self.rolled } else { 0 };
        Generator::resume(self.seed, Stream::Dice, start + used)
    }

    pub(super) fn roll(&mut self, request: RollRequest, play: &Play) -> Vec<u8> {
        let mut generator = self.for_the_roll(play);
        let from = generator.position();
        let faces = generator.roll(request);
        if play.battle().is_some() {
            self.rolled += generator.position() - from;
        }
        faces
    }
}
