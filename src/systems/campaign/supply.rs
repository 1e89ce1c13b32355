//! Lines of supply, in a campaign that has depots.

use std::collections::{HashMap, HashSet};

use super::{Campaign, ColumnId, Event, Referee, Theatre, Travel};
use crate::base::engine::{EventSink, Side};
use crate::base::grid::Square;
use crate::model::army::RegimentId;

/// How far each area is from a side's nearest depot, by roads that the enemy has not cut.
pub struct SupplyLines<'a> {
    theatre: &'a Theatre,
    travel: Travel,
    lengths: HashMap<Square, u32>,
}

impl SupplyLines<'_> {
    pub fn length(&self, area: Square) -> Option<u32> {
        self.lengths.get(&area).copied()
    }

    pub fn reaches(&self, area: Square) -> bool {
        self.length(area)
            .is_some_and(|length| length <= self.theatre.campaign_rules().supply.longest_line)
    }

    /// From an area back to the depot, however long. It is empty if every road is cut.
    pub fn line(&self, from: Square) -> Vec<Square> {
        let back = |&here: &Square| {
            let nearer = self.length(here)?.checked_sub(1)?;
            self.theatre
                .steps(here, self.travel)
                .into_iter()
                .find(|&area| self.length(area) == Some(nearer))
        };
        std::iter::successors(self.length(from).map(|_| from), back).collect()
    }
}

impl Campaign {
    /// Troops are supplied by land, and boats by the river.
    pub fn supply_lines<'a>(
        &self,
        side: Side,
        travel: Travel,
        theatre: &'a Theatre,
    ) -> SupplyLines<'a> {
        let (map, rules) = (theatre.map(), theatre.campaign_rules());
        let is_guarded = |area| self.is_held_by(area, side) || self.column_at(area, side).is_some();
        let watched = self.army(!side).flat_map(|(_, enemy)| theatre.steps(enemy.area, travel));
        let watched = watched.filter(|&area| rules.supply.cut_next_to_enemy && !is_guarded(area));
        let occupied =
            self.columns().filter(|(_, column)| column.side != side).map(|(_, enemy)| enemy.area);
        let towns = self.locations.keys().copied().filter(|&at| self.is_held_by(at, !side));
        let cut: HashSet<_> = watched.chain(occupied).chain(towns).collect();
        let depots: Vec<_> = map.depots().filter(|&at| self.is_held_by(at, side)).collect();
        let lengths = map.distances(&depots, travel, rules.movement.corners, |area| {
            (!cut.contains(&area)).then_some(1)
        });
        SupplyLines { theatre, travel, lengths }
    }

    pub fn needs_supply(&self, column: ColumnId, theatre: &Theatre) -> bool {
        self[column].marches()
            && self[column].regiments.iter().any(|&id| self.draws_rations(id, theatre))
    }

    /// Whether a column is all irregulars, in a campaign whose regulars need depots.
    pub fn lives_off_the_country(&self, column: ColumnId, theatre: &Theatre) -> bool {
        let is_irregular = |&id: &RegimentId| self.is_irregular(id, theatre);
        theatre.map().depots().next().is_some() && self[column].regiments.iter().all(is_irregular)
    }

    pub fn is_cut_off(&self, column: ColumnId) -> bool {
        self.regiments(column).any(|regiment| regiment.cut_off)
    }

    fn is_irregular(&self, regiment: RegimentId, theatre: &Theatre) -> bool {
        let profile = theatre.rules.profiles.get(&self.unit(regiment, theatre).profile);
        profile.is_some_and(|profile| profile.irregular)
    }

    fn draws_rations(&self, regiment: RegimentId, theatre: &Theatre) -> bool {
        let has_men = self[regiment].strength.starting() > 0;
        has_men && !self.is_irregular(regiment, theatre) && theatre.map().depots().next().is_some()
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    /// At the start of a side's turn.
    pub(super) fn check_supply(&mut self) {
        let (theatre, side) = (self.theatre, self.campaign.moving);
        if theatre.map().depots().next().is_none() {
            return;
        }
        let [by_land, by_water] = [Travel::ByLand, Travel::ByWater]
            .map(|travel| self.campaign.supply_lines(side, travel, theatre));
        for column in self.campaign.own_columns().map(|(id, _)| id).collect::<Vec<_>>() {
            let (at, was_cut_off) = (self.campaign[column].area, self.campaign.is_cut_off(column));
            let lines = if self.campaign.travel(column, theatre) == Travel::ByLand {
                &by_land
            } else {
                &by_water
            };
            let mut lost = 0;
            for id in self.campaign[column].regiments.clone() {
                let cut_off = !lines.reaches(at) && self.campaign.draws_rations(id, theatre);
                let regiment = &mut self.campaign[id];
                let wastage = if cut_off { theatre.campaign_rules().supply.wastage } else { 0 };
                let wasted =
                    (u64::from(regiment.strength.present()) * u64::from(wastage) / 100) as u32;
                regiment.strength.lose(wasted);
                regiment.cut_off = cut_off;
                lost += wasted;
            }
            match (was_cut_off, self.campaign.is_cut_off(column)) {
                (still, true) => self.emit(Event::CutOff { column, at, still, lost }),
                (true, false) => self.emit(Event::Resupplied { column, at }),
                (false, false) => {}
            }
        }
    }
}
