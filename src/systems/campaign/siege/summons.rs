//! Summoning a fortress, and what becomes of a garrison that gives in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SiegeEvent;
use crate::base::engine::EventSink;
use crate::systems::campaign::{Area, Campaign, Duty, Event, GeneralsFate, Referee, Roll, Theatre};

/// What is added to the die for a summons, and the totals that it must reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Resolve {
    pub breach: i16,
    pub hunger: i16,
    pub no_relief: i16,
    pub governor: i16,
    pub defiance: i16,
    pub marches_out: i16,
    pub captivity: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Refuses,
    MarchesOut,
    Captivity,
}

impl Resolve {
    pub fn added(self) -> i16 {
        self.breach + self.hunger + self.no_relief + self.governor + self.defiance
    }

    pub fn reply(self, die: u8) -> Reply {
        match i16::from(die) + self.added() {
            total if total >= self.captivity => Reply::Captivity,
            total if total >= self.marches_out => Reply::MarchesOut,
            _ => Reply::Refuses,
        }
    }
}

impl Campaign {
    /// Of the governor of a besieged fortress.
    pub fn resolve(&self, at: Area, theatre: &Theatre) -> Resolve {
        let Some(defences) = self.defences(at, theatre) else { return Resolve::default() };
        let rules = theatre.campaign_rules().siege.summons;
        let rating = self.governor(at, theatre).map_or(0, |id| self.rating(id, theatre));
        let is_alone = defences.food.is_some() && self.relief(at, theatre).is_none();
        let times = |count: u8, shift: i8| i16::from(count) * i16::from(shift);
        Resolve {
            breach: times(defences.is_breached().into(), rules.breach.0),
            hunger: times(defences.is_hungry().into(), rules.hunger.0),
            no_relief: times(is_alone.into(), rules.no_relief.0),
            governor: times(rating, rules.governor.0),
            defiance: times(defences.defiance, rules.defiance.0),
            marches_out: rules.marches_out.into(),
            captivity: rules.captivity.into(),
        }
    }

    /// The garrison has had the better of its enemy, who must leave it alone for this turn.
    pub(in crate::systems::campaign) fn defy(&mut self, at: Area, theatre: &Theatre) {
        let fortress = self.fortress_mut(at);
        fortress.defiance =
            (fortress.defiance + 1).min(theatre.campaign_rules().siege.most_defiance);
        fortress.siege.iter_mut().for_each(|siege| siege.rebuffed = true);
        self.just_fought.extend(self.garrison(at).collect::<Vec<_>>());
    }

    /// A fortress that changes hands keeps its breach and its larder, but not its pride.
    pub(in crate::systems::campaign) fn humble(&mut self, at: Area) {
        self.fortresses.entry(at).and_modify(|fortress| fortress.defiance = 0);
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(in crate::systems::campaign) fn summon(&mut self) {
        self.return_to_the_trenches(self.active());
        self.roll_for(Roll::Summons(self.campaign[self.active()].area));
    }

    pub(in crate::systems::campaign) fn summons_rolled(&mut self, at: Area, die: u8) {
        if self.campaign.siege(at).is_some() {
            let resolve = self.campaign.resolve(at, self.theatre);
            let (reply, governor) = (resolve.reply(die), self.campaign.governor(at, self.theatre));
            self.report(at, SiegeEvent::Summoned { resolve, reply, governor });
            match reply {
                Reply::Refuses => self.campaign.defy(at, self.theatre),
                Reply::MarchesOut => self.march_out(at),
                Reply::Captivity => self.take_prisoner(at),
            }
        }
        self.carry_on();
    }

    /// An army's troops take the field again, and others go to garrison the town that they come to.
    fn march_out(&mut self, at: Area) {
        for column in self.campaign.garrison(at).collect::<Vec<_>>() {
            let (side, serves) = (self.campaign[column].side, self.campaign.serves(column));
            let has_an_army = self.theatre.scenario.marching_sides().any(|it| it == side);
            let has_room = |town| {
                serves
                    || self.theatre.walls(town) == 0
                    || self.campaign.fits(column, town, self.theatre)
            };
            let mut towns = self.campaign.open_towns_from(at, side, self.theatre);
            let to = towns.find(|&town| has_room(town)).filter(|_| has_an_army);
            drop(towns);
            self.report(at, SiegeEvent::MarchedOut { column, to });
            let Some(to) = to else {
                self.campaign.send_home(column);
                continue;
            };
            let duty = if serves { Duty::Marching } else { Duty::Garrison { must_fight: false } };
            let marched_out = &mut self.campaign[column];
            (marched_out.area, marched_out.duty, marched_out.trail) = (to, duty, Vec::new());
        }
    }

    /// The governor shares their fate, and so does any general who lies wounded among them.
    pub(in crate::systems::campaign) fn take_prisoner(&mut self, at: Area) {
        let (men, governor) =
            (self.campaign.men_inside(at), self.campaign.governor(at, self.theatre));
        let garrison: Vec<_> = self.campaign.garrison(at).collect();
        let wounded = self.campaign.wounded_with(&garrison);
        let governor = governor.or(wounded.first().copied());
        self.report(at, SiegeEvent::Captured { men, governor });
        for general in wounded {
            self.campaign.set_fate(general, GeneralsFate::Captured, 0, self.theatre);
        }
        for column in garrison {
            self.campaign.take_the_enemy(column);
            self.campaign.each_regiment(column, |regiment| regiment.strength.lose_all());
            self.campaign[column].regiments.clear();
            for general in self.campaign[column].generals.clone() {
                self.campaign.set_fate(general, GeneralsFate::Captured, 0, self.theatre);
            }
        }
    }
}
