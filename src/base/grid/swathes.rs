//! Up to 64 things on a grid, each over a block of squares, found by two look-ups and no search.

use super::Square;

/// On a larger grid than this, some things are suggested for squares that they do not cover.
const SIDE: usize = 32;

/// For each column and each row, a bit for each thing that reaches into it.
#[derive(Clone, Debug, Default)]
pub struct Swathes {
    columns: [u64; SIDE],
    rows: [u64; SIDE],
}

#[inline]
fn span(middle: u8, reach: u8) -> impl Iterator<Item = usize> {
    let (middle, reach) = (usize::from(middle), usize::from(reach));
    (middle.saturating_sub(reach)..middle + reach + 1).map(|line| line % SIDE)
}

impl Swathes {
    /// It covers all within `reach` of a square.
    #[inline]
    pub fn insert(&mut self, thing: u8, at: Square, reach: u8) {
        span(at.x, reach).for_each(|x| self.columns[x] |= 1 << thing);
        span(at.y, reach).for_each(|y| self.rows[y] |= 1 << thing);
    }

    /// One that covers only a square.
    #[inline]
    pub fn remove(&mut self, thing: u8, at: Square) {
        self.columns[usize::from(at.x) % SIDE] &= !(1 << thing);
        self.rows[usize::from(at.y) % SIDE] &= !(1 << thing);
    }

    /// A bit for each thing that covers a square.
    #[inline]
    pub fn at(&self, square: Square) -> u64 {
        self.columns[usize::from(square.x) % SIDE] & self.rows[usize::from(square.y) % SIDE]
    }

    /// The same for any square within `reach`.
    #[inline]
    pub fn near(&self, square: Square, reach: u8) -> u64 {
        let across = span(square.x, reach).fold(0, |all, x| all | self.columns[x]);
        across & span(square.y, reach).fold(0, |all, y| all | self.rows[y])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Grid;

    #[test]
    fn it_finds_just_what_covers_a_square_or_lies_near_it() {
        let things = [(0, "A1", 2), (63, "AD30", 1), (7, "F5", 0), (8, "G9", 5)]
            .map(|(thing, at, reach)| (thing, at.parse::<Square>().unwrap(), reach));
        let mut swathes = Swathes::default();
        things.iter().for_each(|&(thing, at, reach)| swathes.insert(thing, at, reach));
        for square in Grid::new(30, 30, |_| ()).squares() {
            let within = |more| {
                let found = things.iter().filter(|it| it.1.distance(square) <= it.2 + more);
                found.map(|it| 1 << it.0).sum::<u64>()
            };
            assert_eq!([swathes.at(square), swathes.near(square, 1)], [within(0), within(1)]);
        }
        swathes.remove(7, things[2].1);
        assert_eq!(swathes.at(things[2].1), 1 << 8);
    }
}
