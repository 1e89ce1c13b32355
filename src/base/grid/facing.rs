use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the eight directions, clockwise from the top of the map.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Facing {
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// Those whose bits are set, from North at the lowest.
    #[inline]
    pub fn each(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = Self::ALL.get(bits.trailing_zeros() as usize).copied();
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }

    /// The change in column and row for one step.
    pub const fn offset(self) -> (i8, i8) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The eighths of a circle between two facings, the shorter way round.
    pub const fn angle_to(self, other: Self) -> u8 {
        let apart = (self as u8).abs_diff(other as u8);
        if apart > 4 { 8 - apart } else { apart }
    }

    /// Turned by so many eighths of a circle, clockwise.
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[((self as i8 + eighths) & 7) as usize]
    }
}
