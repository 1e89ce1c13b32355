//! The range between every two areas of a small network, worked out once.

use std::sync::Arc;

use super::{Area, Map};
use crate::base::derived::Derived;

/// The table grows with the square of this. On a larger network, each range is searched for.
const MOST_AREAS: usize = 500;

pub type RangeTable = Derived<Arc<[u16]>>;

/// From one area to each of the others.
#[derive(Clone, Copy)]
pub struct RangeRow<'a>(&'a [u16]);

impl RangeRow<'_> {
    /// Unless no road leads there.
    pub fn to(self, area: Area) -> Option<u32> {
        let Area::Node(number) = area else { return None };
        self.0
            .get(usize::from(number))
            .filter(|&&range| range < u16::MAX)
            .map(|&range| range.into())
    }
}

impl Map {
    pub(super) fn known_ranges(&self, from: Area) -> Option<RangeRow<'_>> {
        let (Area::Node(from), Some(network)) = (from, &self.network) else { return None };
        let size = Some(network.nodes.len()).filter(|&size| size <= MOST_AREAS)?;
        let table = network.ranges.get(|| {
            let mut table = vec![u16::MAX; size * size];
            for ((centre, _), row) in network.areas().zip(table.chunks_mut(size)) {
                for (area, steps) in self.outwards_from(centre) {
                    if let Area::Node(number) = area {
                        row[usize::from(number)] = steps as u16;
                    }
                }
            }
            table.into()
        });
        table.chunks(size).nth(from.into()).map(RangeRow)
    }
}
