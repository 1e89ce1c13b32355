//! Arcs and lines of sight, in whole numbers.

use super::{Facing, Square};

impl Square {
    fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// Whether `other` lies within 45 degrees of `facing`, edges included.
    #[inline]
    pub fn has_in_arc(self, facing: Facing, other: Self) -> bool {
        let ((dx, dy), (fx, fy)) = (self.offset_to(other), facing.offset());
        let (fx, fy) = (i32::from(fx), i32::from(fy));
        let ahead = dx * fx + dy * fy;
        ahead > 0 && ahead >= (dx * fy - dy * fx).abs()
    }

    /// The facings that have `other` in their arc, a bit for each.
    #[inline]
    pub fn arcs_with(self, other: Self) -> u8 {
        let towards = self.facing_towards(other);
        let near = [-1, 0, 1].map(|eighths| towards.turned(eighths));
        near.into_iter()
            .fold(0, |all, way| all | u8::from(self.has_in_arc(way, other)) << way as u8)
    }

    /// The facing that points most nearly at `other`.
    #[inline]
    pub fn facing_towards(self, other: Self) -> Facing {
        let (dx, dy) = self.offset_to(other);
        // Five twelfths is very near the tangent of half of 45 degrees.
        let along = |this: i32, that: i32| {
            if 12 * this.abs() > 5 * that.abs() { this.signum() as i8 } else { 0 }
        };
        use Facing::*;
        let rose =
            [[NorthWest, North, NorthEast], [West, North, East], [SouthWest, South, SouthEast]];
        rose[(along(dy, dx) + 1) as usize][(along(dx, dy) + 1) as usize]
    }

    /// Whether a line from centre to centre is clear. One that passes exactly through a corner is
    /// blocked only if the squares on both sides of it block.
    pub fn can_see(self, other: Self, blocks: impl Fn(Self) -> bool) -> bool {
        let (dx, dy) = self.offset_to(other);
        let at = |across: i32, down: i32| Self {
            x: (i32::from(self.x) + across * dx.signum()) as u8,
            y: (i32::from(self.y) + down * dy.signum()) as u8,
        };
        let (mut across, mut down) = (0, 0);
        while at(across, down) != other {
            match ((2 * across + 1) * dy.abs()).cmp(&((2 * down + 1) * dx.abs())) {
                std::cmp::Ordering::Less => across += 1,
                std::cmp::Ordering::Greater => down += 1,
                std::cmp::Ordering::Equal
                    if blocks(at(across + 1, down)) && blocks(at(across, down + 1)) =>
                {
                    return false;
                }
                std::cmp::Ordering::Equal => (across, down) = (across + 1, down + 1),
            }
            if at(across, down) != other && blocks(at(across, down)) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Grid;

    #[test]
    fn an_arc_has_three_squares_at_range_one_and_two_more_at_each_range_beyond() {
        let (table, centre) = (Grid::new(11, 11, |_| ()), Square { x: 5, y: 5 });
        for facing in Facing::ALL {
            let at_range = |range| {
                table
                    .squares()
                    .filter(|&s| centre.distance(s) == range && centre.has_in_arc(facing, s))
                    .count()
            };
            assert_eq!([1, 2, 3, 4, 5].map(at_range), [3, 5, 7, 9, 11]);
            assert_eq!(centre.facing_towards(centre.step(facing).unwrap()), facing);
        }
    }

    #[test]
    fn sight_is_blocked_by_a_square_crossed_but_not_by_one_corner_grazed() {
        let sees = |to: &str, blockers: &[&str]| {
            let (from, to): (Square, Square) = ("A1".parse().unwrap(), to.parse().unwrap());
            let blocks = |square: Square| blockers.contains(&square.to_string().as_str());
            assert_eq!(from.can_see(to, blocks), to.can_see(from, blocks));
            from.can_see(to, blocks)
        };
        assert!(sees("C1", &["A1", "C1", "B2"]) && !sees("C1", &["B1"]));
        assert!(sees("C3", &["B1", "C2"]) && !sees("C3", &["B1", "A2"]) && !sees("C3", &["B2"]));
        assert!(!sees("C2", &["B1"]) && !sees("C2", &["B2"]));
    }
}
