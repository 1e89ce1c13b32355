use std::fmt;
use std::iter::Sum;
use std::ops::{AddAssign, Mul};

use ruint::aliases::U256;
use serde::{Serialize, Serializer};

use crate::base::dice::RollRequest;

/// A count of the ways that dice can fall.
pub(super) type Ways = U256;

pub(super) fn common_multiple(counts: impl Iterator<Item = u128>) -> Ways {
    counts.map(Ways::from).fold(Ways::ONE, |all, count| match all == count {
        true => all,
        false => all * (count / all.gcd(count)),
    })
}

/// An exact chance. It is written as a fraction in lowest terms, such as `5/36`.
///
/// Until then it is kept as ways out of all ways, which adds up without any dividing. 256 bits
/// hold 99 dice, and the rules file allows no melee of more than 92.
#[derive(Clone, Copy, Debug)]
pub struct Probability {
    ways: Ways,
    out_of: Ways,
}

impl Probability {
    pub const CERTAIN: Self = Self { ways: Ways::ONE, out_of: Ways::ONE };

    pub fn new(ways: u128, out_of: u128) -> Self {
        Self::of(Ways::from(ways), Ways::from(out_of))
    }

    pub(super) fn of(ways: Ways, out_of: Ways) -> Self {
        Self { ways, out_of }
    }

    /// The chance that a roll's reading passes a test.
    pub fn of_roll(request: RollRequest, test: impl Fn(u8) -> bool) -> Self {
        let passing = request.distribution().into_iter().filter(|&(reading, _)| test(reading));
        Self::new(passing.map(|(_, ways)| ways).sum(), request.ways())
    }

    pub fn is_possible(self) -> bool {
        !self.ways.is_zero()
    }

    /// The number of ways out of `ways`, as in "15 in 36", if it is a whole number.
    pub fn out_of(self, ways: u128) -> Option<u128> {
        let (count, remainder) = (self.ways * Ways::from(ways)).div_rem(self.out_of);
        remainder.is_zero().then(|| count.saturating_to())
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.ways) / f64::from(self.out_of)
    }
}

impl Default for Probability {
    fn default() -> Self {
        Self::new(0, 1)
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let common = self.ways.gcd(self.out_of);
        write!(f, "{}/{}", self.ways / common, self.out_of / common)
    }
}

impl Serialize for Probability {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl AddAssign for Probability {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        if !self.is_possible() {
            *self = other;
        } else if self.out_of == other.out_of {
            self.ways += other.ways;
        } else {
            let common = self.out_of.gcd(other.out_of);
            let (scale, other_scale) = (other.out_of / common, self.out_of / common);
            *self = Self {
                ways: self.ways * scale + other.ways * other_scale,
                out_of: self.out_of * scale,
            };
        }
    }
}

impl Mul for Probability {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { ways: self.ways * other.ways, out_of: self.out_of * other.out_of }
    }
}

impl Sum for Probability {
    fn sum<I: Iterator<Item = Self>>(chances: I) -> Self {
        chances.fold(Self::default(), |mut total, chance| {
            total += chance;
            total
        })
    }
}
