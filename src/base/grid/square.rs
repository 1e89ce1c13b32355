use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Facing;

const LETTERS: u32 = 26;

/// A place on a grid, written as a reference such as `C4`: column letters, then the row from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "String", try_from = "String")]
// So that two are compared in one instruction.
#[repr(align(2))]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not a grid reference; write the column's letter and the row's number, as in C4"
)]
pub struct NotASquare(String);

impl Square {
    /// The next square that way, which may lie beyond the right or bottom edge of a grid.
    #[inline]
    pub fn step(self, facing: Facing) -> Option<Self> {
        let (dx, dy) = facing.offset();
        Some(Self { x: self.x.checked_add_signed(dx)?, y: self.y.checked_add_signed(dy)? })
    }

    /// The two squares that a diagonal step passes between.
    #[inline]
    pub fn beside_corner(self, diagonal: Facing) -> [Option<Self>; 2] {
        [self.step(diagonal.turned(-1)), self.step(diagonal.turned(1))]
    }

    /// Steps to `other` over open ground, a diagonal counting as one.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The letters of a column: A to Z, then AA.
    pub fn column_letters(x: u8) -> String {
        let letter = |index: u8| char::from(b'A' + index);
        let (first, last) = (x / LETTERS as u8, x % LETTERS as u8);
        first.checked_sub(1).map(letter).into_iter().chain([letter(last)]).collect()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_letters(self.x), u16::from(self.y) + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        let read = || {
            let text = text.trim();
            let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
            let column = letters.chars().try_fold(0_u32, |column, letter| {
                let value = letter.to_digit(36)?.checked_sub(9)?;
                column.checked_mul(LETTERS)?.checked_add(value)
            })?;
            let from_zero = |number: u32| u8::try_from(number.checked_sub(1)?).ok();
            Some(Self { x: from_zero(column)?, y: from_zero(digits.parse().ok()?)? })
        };
        read().ok_or_else(|| NotASquare(text.to_owned()))
    }
}

impl From<Square> for String {
    fn from(square: Square) -> Self {
        square.to_string()
    }
}

impl TryFrom<String> for Square {
    type Error = NotASquare;

    fn try_from(text: String) -> Result<Self, NotASquare> {
        text.parse()
    }
}

impl JsonSchema for Square {
    fn schema_name() -> Cow<'static, str> {
        "Square".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "grid-reference" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reference_reads_back() {
        for x in 0..=u8::MAX {
            let square = Square { x, y: u8::MAX - x };
            assert_eq!(square.to_string().parse(), Ok(square));
        }
        assert_eq!("c4".parse(), Ok(Square { x: 2, y: 3 }));
        assert_eq!(Square { x: 26, y: 0 }.to_string(), "AA1");
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "C", "4", "C0", "4C", "C-4", "É4", "ZZZZZZZZZZZZ1", "A999", "C4x"] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
