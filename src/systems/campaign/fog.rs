//! The fog of war, in an opposed campaign.
//!
//! Each side keeps its own sightings. [`Campaign::as_known_to`] makes of them a position with
//! nothing else in it, and views, odds and computer commanders are given only that.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::locations::{Holdings, changes};
use super::{
    Area, Campaign, Column, ColumnId, Detached, Duty, Event, GeneralId, Holding, Referee, Regiment,
    Step, Theatre, Turn,
};
use crate::base::engine::{BySide, EventSink, Side};
use crate::model::army::{Condition, Force, Quality, RegimentId, Strength, Troops, Unit};
use crate::model::rules::Rounding;

/// What one side knows of the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct Intelligence {
    sightings: BTreeMap<ColumnId, Sighting>,
    locations: Holdings,
    fog_lifted: bool,
    /// The columns that have formed in play, as the side learnt of them.
    pub(super) met: Vec<ColumnId>,
    /// The men of the enemy's army that it has seen fall in its fights.
    #[serde(default)]
    pub(super) inflicted: u32,
}

/// An enemy column as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sighting {
    pub area: Area,
    pub turn: Turn,
    pub in_sight: bool,
    /// In round figures.
    pub men: u32,
    /// A regiment of the nation, arm and quality that most of its men are.
    pub typical: RegimentId,
    pub general: Option<GeneralId>,
    /// That regiment's, if it is no longer as it was listed.
    #[serde(default)]
    quality: Option<Quality>,
    /// Only what shows from outside: whether it marches, holds a town or blocks a road.
    pub duty: Duty,
    on_the_move: bool,
}

/// Rounds to the coarsest of 1, 2, 5, 10, 20, 50 and so on that is within a share of the number.
fn roughly(men: u32, Rounding(percent): Rounding) -> u32 {
    let coarsest = u64::from(men) * u64::from(percent) / 100;
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_u64.pow(power)));
    let step = steps.take_while(|&step| step <= coarsest).last().unwrap_or(1);
    ((u64::from(men) + step / 2) / step * step) as u32
}

impl Campaign {
    /// Whether anything is hidden from a side. Nothing is once the campaign is over.
    pub fn is_fogged(&self, side: Side, theatre: &Theatre) -> bool {
        theatre.scenario.opposed
            && !self.fog_is_lifted(side)
            && !matches!(self.step, Step::Ended(_))
    }

    pub fn fog_is_lifted(&self, side: Side) -> bool {
        self.intelligence[side].fog_lifted
    }

    pub fn lift_fog(&mut self, side: Side, lifted: bool, events: &mut impl EventSink<Event>) {
        self.intelligence[side].fog_lifted = lifted;
        events.emit(|| Event::FogLifted { side, lifted });
    }

    /// The enemy's columns as a side last saw them, in sight or not.
    pub fn sightings(&self, side: Side) -> impl Iterator<Item = (ColumnId, &Sighting)> {
        self.intelligence[side].sightings.iter().map(|(&id, sighting)| (id, sighting))
    }

    /// The other side sees a regiment's loss in a fight, as it was first given and as it is now.
    pub(super) fn count_the_fallen(&mut self, regiment: RegimentId, [was, is]: [u32; 2]) {
        let Regiment { side, local: false, .. } = self[regiment] else { return };
        let inflicted = &mut self.intelligence[!side].inflicted;
        *inflicted = inflicted.saturating_sub(was).saturating_add(is);
    }

    pub fn losses_inflicted(&self, side: Side) -> u32 {
        self.intelligence[side].inflicted
    }

    /// The enemies that the moving side can see. Its routes are planned round no others.
    pub(super) fn enemies_in_sight(&self, theatre: &Theatre) -> impl Iterator<Item = &Column> {
        let (side, fogged) = (self.moving, self.is_fogged(self.moving, theatre));
        let seen = self
            .columns()
            .filter(move |&(id, column)| column.side != side && (!fogged || self.sees(side, id)));
        seen.map(|(_, column)| column)
    }

    fn sees(&self, side: Side, enemy: ColumnId) -> bool {
        self.intelligence[side].sightings.get(&enemy).is_some_and(|sighting| sighting.in_sight)
    }

    /// Whether a side knows a column only by an estimate. Armies drawn up for battle can be counted.
    pub fn is_estimated(&self, column: ColumnId, side: Side, theatre: &Theatre) -> bool {
        self[column].side != side
            && self.is_fogged(side, theatre)
            && !self.is_drawn_up(column, theatre)
    }

    pub(super) fn is_drawn_up(&self, column: ColumnId, theatre: &Theatre) -> bool {
        let Step::Fight(clash) = self.step else { return false };
        self.role_in(clash, column, theatre).is_some()
    }

    /// The force that a sighting suggests: fresh, and all of one sort.
    pub fn reckon(&self, sighting: &Sighting, theatre: &Theatre) -> Force {
        let (scenario, &Sighting { typical: regiment, men, .. }) = (&theatre.scenario, sighting);
        let (side, unit) = (self[regiment].side, self.unit(regiment, theatre).clone());
        let unit = Unit { quality: sighting.quality.unwrap_or(unit.quality), ..unit };
        Force {
            side,
            profile: scenario.sides[side].profile.clone(),
            general: sighting.general.map(|id| self.general_today(id, theatre)),
            subordinates: Vec::new(),
            troops: vec![Troops {
                regiment,
                unit,
                men,
                full: men,
                condition: Condition::default(),
                leads: false,
            }],
        }
    }

    /// The position with only what a side knows in it. An enemy in sight stands there as one
    /// regiment of its estimated strength, and any other is not on the map. Names stay, so that
    /// the side's own history can be told.
    pub fn as_known_to(&self, side: Side, theatre: &Theatre) -> Cow<'_, Self> {
        if !self.is_fogged(side, theatre) {
            return Cow::Borrowed(self);
        }
        let mut known = self.clone();
        for regiment in known.regiments.iter_mut().filter(|regiment| regiment.side != side) {
            // A detachment keeps the name under which it may have been fought.
            let detached = regiment.detached.map(|it| Detached { joined: None, ..it });
            *regiment = Regiment { detached, ..Regiment::new(regiment.unit, regiment.side, 0) };
        }
        for id in (0..self.columns.len()).map(ColumnId).filter(|&id| self[id].side != side) {
            match self.is_estimated(id, side, theatre) {
                true => known.stand_in_for(id, side),
                false => known.draw_up(id, self),
            }
        }
        known.locations.clone_from(&self.intelligence[side].locations);
        known.intelligence[!side] = Intelligence::default();
        let is_ours = |event: usize| theatre.scenario.events[event].side == side;
        known.happened.retain(|&event| is_ours(event));
        known.happenings.retain(|happening| is_ours(happening.event));
        known.supports.retain(|&id| known.columns[id.0].exists());
        known.seen_to_be_outridden = (self.deciding() == side).then(|| self.is_outridden(theatre));
        if self.moving != side {
            known.just_fought.clear();
            (known.pending, known.just_found, known.arrived) = (Vec::new(), Vec::new(), false);
        }
        if self.deciding() != side && !matches!(self.step, Step::Fight(_)) {
            (known.step, known.active) = (Step::AllHalted, ColumnId(0));
        }
        Cow::Owned(known)
    }

    fn stand_in_for(&mut self, id: ColumnId, side: Side) {
        let name = std::mem::take(&mut self[id].name);
        self[id] = Column::new(name, !side, Area::NOWHERE, Duty::Marching, Vec::new());
        let Some(&seen) = self.intelligence[side].sightings.get(&id).filter(|seen| seen.in_sight)
        else {
            return;
        };
        self[seen.typical].strength = Strength::new(seen.men);
        self[seen.typical].service.quality = seen.quality;
        let marched = if seen.on_the_move { self.latest_turn_of(!side) } else { 0 };
        let column = &mut self[id];
        (column.area, column.duty, column.marched) = (seen.area, seen.duty, marched);
        (column.regiments, column.generals) =
            (vec![seen.typical], seen.general.into_iter().collect());
    }

    /// What shows of an army in line of battle: the men present, and their condition.
    fn draw_up(&mut self, id: ColumnId, truth: &Self) {
        for &regiment in &truth[id].regiments {
            let strength = Strength::new(truth[regiment].strength.present());
            self[regiment] = Regiment { strength, declined: Vec::new(), ..truth[regiment].clone() };
        }
    }

    /// At the start, who holds each town is common knowledge.
    pub(super) fn share_out_the_map(&mut self, theatre: &Theatre) {
        for side in Side::BOTH.into_iter().filter(|_| theatre.scenario.opposed) {
            self.intelligence[side].locations.clone_from(&self.locations);
        }
    }

    /// When only one column has moved, its enemy has nothing to learn unless he saw it or sees it now.
    pub(super) fn see_and_be_seen(&mut self, column: ColumnId, theatre: &Theatre) {
        let Column { side, area, .. } = self[column];
        if theatre.scenario.opposed {
            self.look_around(side, theatre);
            if self.sees(!side, column) || self.lookouts(!side, theatre).see(area) {
                self.look_around(!side, theatre);
            }
        }
    }

    /// Brings what a side knows up to date with what its columns and towns can see.
    fn look_around(&mut self, side: Side, theatre: &Theatre) {
        let mut known = std::mem::take(&mut self.intelligence[side]);
        let lookouts = self.lookouts(side, theatre);
        let sees = |area| lookouts.see(area);
        let in_view =
            self.all_columns().filter(|(_, it)| !it.is_away() || it.duty == Duty::Besieged);
        let seen: Vec<_> = in_view.filter(|(_, it)| it.side != side && sees(it.area)).collect();

        let memory = theatre.campaign_rules().sight.remembered_for.0;
        known.sightings.retain(|&id, old| {
            let is_gone = !self[id].exists() || matches!(self[id].duty, Duty::Dispersed { .. });
            let vanished = std::mem::take(&mut old.in_sight) && is_gone && sees(old.area);
            let found_again =
                seen.iter().any(|(_, column)| column.regiments.contains(&old.typical));
            let is_stale = match old.duty {
                Duty::Garrison { .. } | Duty::Besieged => sees(old.area),
                Duty::Blocking { until } => until < self.turn,
                _ => old.turn + memory < self.turn,
            };
            !(vanished || found_again || is_stale)
        });
        known
            .sightings
            .extend(seen.iter().filter_map(|&(id, _)| Some((id, self.sighting_of(id, theatre)?))));

        // The fall of an objective is news everywhere, and nobody loses a town unawares.
        let news = changes(&known.locations, &self.locations).filter(|&(&at, holding)| {
            [known.locations.get(&at), Some(holding)].contains(&Some(&Holding::Held(side)))
                || theatre.map().places.get(&at).is_some_and(|place| place.objective)
                || sees(at)
        });
        let news: Vec<_> = news.map(|(&at, &holding)| (at, holding)).collect();
        for (at, holding) in news {
            Arc::make_mut(&mut known.locations).insert(at, holding);
        }
        if known.locations == self.locations {
            known.locations = Arc::clone(&self.locations);
        }
        self.intelligence[side] = known;
        self.intelligence[side].met = self.later_columns(side, theatre);
    }

    fn sighting_of(&self, id: ColumnId, theatre: &Theatre) -> Option<Sighting> {
        let (column, sight) = (&self[id], theatre.campaign_rules().sight);
        let sort = |regiment| {
            let unit = self.unit(regiment, theatre);
            (unit.arm, self.quality(regiment, theatre), &unit.profile)
        };
        let men_like = |one| -> u32 {
            let alike = column.regiments.iter().filter(|&&other| sort(other) == sort(one));
            alike.map(|&other| self[other].strength.present()).sum()
        };
        let ranges = theatre.map().ranges_from(column.area);
        let is_near = (self.columns())
            .any(|(_, other)| other.side != column.side && ranges.is_within(other.area, 1_u8));
        let typical =
            column.regiments.iter().copied().max_by_key(|&regiment| men_like(regiment))?;
        Some(Sighting {
            area: column.area,
            turn: self.turn,
            in_sight: true,
            men: roughly(
                self.men(id),
                if is_near { sight.rounding_near } else { sight.rounding_afar },
            ),
            typical,
            quality: self[typical].service.quality,
            general: theatre.scenario.senior(column.generals.iter().copied()),
            duty: if column.marches() { Duty::Marching } else { column.duty },
            on_the_move: self.is_on_the_move(id),
        })
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn observe(&mut self) {
        if self.theatre.scenario.opposed {
            let before = self.campaign.intelligence.clone();
            Side::BOTH.into_iter().for_each(|side| self.campaign.look_around(side, self.theatre));
            self.report_news(&before);
        }
    }

    /// Tells each side what it has learnt since `before`. A column that stays in view is no news.
    pub(super) fn report_news(&mut self, before: &BySide<Intelligence>) {
        for side in Side::BOTH {
            let (was, is) = (&before[side], &self.campaign.intelligence[side]);
            for (&column, seen) in &is.sightings {
                let is_news = was.sightings.get(&column).is_none_or(|old| {
                    let is_back =
                        !old.in_sight && old.turn < seen.turn && seen.duty == Duty::Marching;
                    old.area != seen.area || is_back
                });
                if is_news {
                    self.events.emit(|| Event::Sighted {
                        column,
                        at: seen.area,
                        men: seen.men,
                        arm: self.campaign.unit(seen.typical, self.theatre).arm,
                    });
                }
            }
            for (&location, holding) in changes(&was.locations, &is.locations) {
                // A garrison that the location table brings was there all along.
                let is_found =
                    || self.campaign.stack(location, !side).any(|id| !self.campaign[id].marches());
                if *holding == Holding::Held(!side) && !is_found() {
                    self.events.emit(|| Event::TownFell { location, to: !side });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strengths_are_told_in_round_figures() {
        let told = |percent| {
            [0, 7, 430, 6_300, 14_480, 10_000_000].map(|men| roughly(men, Rounding(percent)))
        };
        assert_eq!(told(35), [0, 8, 400, 6_000, 15_000, 10_000_000]);
        assert_eq!(told(15), [0, 7, 450, 6_500, 14_000, 10_000_000]);
        assert_eq!(told(0), [0, 7, 430, 6_300, 14_480, 10_000_000]);
    }
}
