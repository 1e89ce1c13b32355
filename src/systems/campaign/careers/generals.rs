//! Generals: their ratings, their wounds, and who takes over.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CareerEvent;
use crate::base::dice::{D6, RollRequest};
use crate::base::engine::{EventSink, Role, Side};
use crate::base::words::{ordinal, with_article};
use crate::model::army::{BEST_RATING, Fate, General, GeneralId, Mishap, Outcome, RegimentId};
use crate::model::rules::{CareerRules, Peril, Trait};
use crate::systems::campaign::{
    Area, Campaign, ColumnId, Duty, Event, FightRecord, Referee, Roll, Theatre, Turn,
};

/// The id of the first successor. The scenario's own list may grow, but never to this.
const FIRST_SUCCESSOR: usize = 1_000_000;
/// Those of a regiment who may be found to take a column, in turn.
const OFFICERS: [&str; 3] = ["colonel", "major", "senior captain"];
/// The die that says how long a wound lasts, when no die gave it.
const MIDDLING_WOUND: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Career {
    /// Unless it is still as it was listed.
    rating: Option<u8>,
    /// Of victories, or below none, of defeats.
    run: i8,
    wound: Option<Wound>,
    /// Whether he was taken, if he is among the fallen.
    is_captive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
struct Wound {
    until: Turn,
    /// He goes back to whichever column has it.
    post: Option<RegimentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GeneralsFate {
    Serving,
    Wounded,
    Killed,
    Captured,
}

/// The risk that a general has just run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Hazard {
    pub general: GeneralId,
    pub at: Area,
    one_in: u8,
    is_beaten: bool,
}

impl Hazard {
    /// The program draws it, so that it is no question even for a player with his own dice. The
    /// first six cards are hits, and stand for the faces of a die.
    pub fn request(self) -> RollRequest {
        RollRequest::card(self.one_in * D6)
    }
}

impl GeneralsFate {
    pub const ALL: [Self; 4] = [Self::Serving, Self::Wounded, Self::Killed, Self::Captured];
}

impl From<Mishap> for GeneralsFate {
    fn from(mishap: Mishap) -> Self {
        Self::ALL[mishap as usize]
    }
}

impl From<GeneralsFate> for Mishap {
    fn from(fate: GeneralsFate) -> Self {
        [Self::None, Self::Wounded, Self::Killed, Self::Captured][fate as usize]
    }
}

impl Campaign {
    /// As he came into the campaign.
    pub fn general<'a>(&'a self, id: GeneralId, theatre: &'a Theatre) -> &'a General {
        match id.0.checked_sub(FIRST_SUCCESSOR) {
            Some(place) => &self.careers.successors[place].1,
            None => &theatre.scenario.generals[id.0],
        }
    }

    /// As he is now.
    pub fn general_today(&self, id: GeneralId, theatre: &Theatre) -> General {
        let (rating, r#trait) = (self.rating(id, theatre), self.trait_of(id, theatre));
        General { rating, r#trait, ..self.general(id, theatre).clone() }
    }

    pub fn rating(&self, id: GeneralId, theatre: &Theatre) -> u8 {
        self.career(id).rating.unwrap_or(self.general(id, theatre).rating)
    }

    pub fn trait_of(&self, id: GeneralId, theatre: &Theatre) -> Option<Trait> {
        theatre.careers().and(self.general(id, theatre).r#trait)
    }

    pub fn commander(&self, column: ColumnId, theatre: &Theatre) -> Option<GeneralId> {
        theatre.scenario.senior(self[column].generals.iter().copied())
    }

    /// Its commander's, or 0 without one.
    pub fn rating_of(&self, column: ColumnId, theatre: &Theatre) -> u8 {
        self.commander(column, theatre).map_or(0, |id| self.rating(id, theatre))
    }

    pub fn fate_of(&self, id: GeneralId) -> GeneralsFate {
        match (self.fallen.contains(&id), self.career(id)) {
            (true, Career { is_captive: true, .. }) => GeneralsFate::Captured,
            (true, _) => GeneralsFate::Killed,
            (false, Career { wound: Some(_), .. }) => GeneralsFate::Wounded,
            (false, _) => GeneralsFate::Serving,
        }
    }

    /// The turn in which a wounded general is fit again.
    pub fn wounded_until(&self, id: GeneralId) -> Option<Turn> {
        self.career(id).wound.map(|wound| wound.until)
    }

    pub fn column_with(&self, general: GeneralId) -> Option<ColumnId> {
        self.all_columns().find(|(_, it)| it.generals.contains(&general)).map(|(id, _)| id)
    }

    /// All that a side has or may have, in the campaign's lists and found since.
    pub fn generals_of(&self, side: Side, theatre: &Theatre) -> Vec<GeneralId> {
        let scenario = &theatre.scenario;
        let formations = scenario.formations().map(|it| it.0).chain(&scenario.enemies);
        let listed = formations.filter(|it| it.side == side).flat_map(|it| it.generals.clone());
        let found =
            (FIRST_SUCCESSOR..).zip(&self.careers.successors).filter(|(_, it)| it.0 == side);
        listed.chain(found.map(|(id, _)| GeneralId(id))).collect()
    }

    /// The same, less those who have yet to come.
    pub fn generals_who_have_served(&self, side: Side, theatre: &Theatre) -> Vec<GeneralId> {
        let at_the_start = theatre.scenario.columns.iter().map(|(column, _)| &column.generals);
        let seen = at_the_start.chain(self.columns.iter().map(|it| &it.generals)).flatten();
        let seen: BTreeSet<_> =
            seen.chain(&self.fallen).chain(self.careers.generals.keys()).collect();
        self.generals_of(side, theatre).into_iter().filter(|id| seen.contains(id)).collect()
    }

    /// Those of a side's own, and then its enemy's unless there is fog.
    pub fn generals_known_to(&self, side: Side, theatre: &Theatre) -> Vec<GeneralId> {
        let sides =
            [side, !side].into_iter().filter(|&it| it == side || !self.is_fogged(side, theatre));
        sides.flat_map(|side| self.generals_who_have_served(side, theatre)).collect()
    }

    /// He leaves the campaign unharmed, and is remembered as having served.
    pub(in crate::systems::campaign) fn recall(&mut self, general: GeneralId) {
        self.career_mut(general).wound = None;
    }

    pub fn side_of(&self, general: GeneralId, theatre: &Theatre) -> Side {
        let scenario = &theatre.scenario;
        match general.0.checked_sub(FIRST_SUCCESSOR) {
            Some(place) => self.careers.successors[place].0,
            None => (scenario.formations().map(|it| it.0).chain(&scenario.enemies))
                .find(|it| it.generals.contains(&general))
                .map_or(Side::First, |it| it.side),
        }
    }

    fn career(&self, id: GeneralId) -> Career {
        self.careers.generals.get(&id).copied().unwrap_or_default()
    }

    fn career_mut(&mut self, id: GeneralId) -> &mut Career {
        self.careers.generals.entry(id).or_default()
    }

    pub(in crate::systems::campaign) fn set_rating(&mut self, id: GeneralId, rating: u8) {
        let career = self.career_mut(id);
        (career.rating, career.run) = (Some(rating), 0);
    }

    /// One who serves again goes back to his post. A wound lasts so many turns.
    pub(in crate::systems::campaign) fn set_fate(
        &mut self,
        id: GeneralId,
        fate: GeneralsFate,
        turns: Turn,
        theatre: &Theatre,
    ) {
        let post = self.career(id).wound.map_or_else(|| self.post_of(id, theatre), |it| it.post);
        let wound = Wound { until: self.turn.saturating_add(turns), post };
        for column in (0..self.columns.len()).map(ColumnId) {
            if self[column].generals.contains(&id) && fate != GeneralsFate::Serving {
                self[column].generals.retain(|&other| other != id);
            }
        }
        self.fallen.retain(|&other| other != id);
        self.fallen
            .extend(matches!(fate, GeneralsFate::Killed | GeneralsFate::Captured).then_some(id));
        let career = self.career_mut(id);
        career.is_captive = fate == GeneralsFate::Captured;
        career.wound = (fate == GeneralsFate::Wounded).then_some(wound);
        if fate == GeneralsFate::Serving && self.column_with(id).is_none() {
            let refuge = || self.strongest_column(self.side_of(id, theatre));
            if let Some(column) = post.and_then(|it| self.column_of(it)).or_else(refuge) {
                self[column].generals.push(id);
            }
        }
    }

    /// The generals who would go back to some columns when they were fit.
    pub(in crate::systems::campaign) fn wounded_with(
        &self,
        columns: &[ColumnId],
    ) -> Vec<GeneralId> {
        let is_there = |post| columns.iter().any(|&it| self[it].regiments.contains(&post));
        let each = self.careers.generals.iter();
        let wounded = each.filter(|(_, it)| it.wound.and_then(|it| it.post).is_some_and(is_there));
        wounded.map(|(id, _)| *id).collect()
    }

    /// A regiment of his own command, or else the largest of his column or of the one he began with.
    fn post_of(&self, id: GeneralId, theatre: &Theatre) -> Option<RegimentId> {
        let (scenario, command) = (&theatre.scenario, &self.general(id, theatre).commands);
        let regiments = match self.column_with(id) {
            Some(column) => self[column].regiments.clone(),
            None => {
                let mut formations = scenario.formations().map(|it| it.0).chain(&scenario.enemies);
                let first = formations.find(|it| it.generals.contains(&id))?;
                let mut all = self.regiments_of(self.all_columns().map(|(id, _)| id));
                all.retain(|&it| first.units.contains(&self[it].unit));
                all
            }
        };
        regiments.into_iter().max_by_key(|&it| {
            let is_his = command.as_ref().is_some_and(|own| own.has(self.unit(it, theatre)));
            (is_his, self[it].strength.present())
        })
    }

    /// The most senior first. A general who stands for many of his kind has no career, and
    /// one whose troops stay out of a storm stays with them.
    pub(in crate::systems::campaign) fn generals_at_risk(
        &self,
        columns: &[ColumnId],
        stormers: Option<&[(RegimentId, u32)]>,
        theatre: &Theatre,
    ) -> Vec<GeneralId> {
        let enemies = theatre.scenario.enemies.iter().filter(|it| it.is_one_of_many);
        let mut generals = self.generals_in(columns, theatre);
        let commander = generals.first().copied();
        let goes_in = |id: GeneralId, stormers: &[(RegimentId, u32)]| {
            let (column, command) = (self.column_with(id), &self.general(id, theatre).commands);
            stormers.iter().any(|&(it, _)| match command {
                Some(command) => command.has(self.unit(it, theatre)),
                None => self.column_of(it) == column,
            })
        };
        generals.retain(|&id| Some(id) == commander || stormers.is_none_or(|it| goes_in(id, it)));
        generals.retain(|id| enemies.clone().all(|it| !it.generals.contains(id)));
        generals
    }

    pub(super) fn expose_the_generals(
        &mut self,
        fight: &FightRecord,
        role: Role,
        outcome: &Outcome,
        rules: &CareerRules,
    ) {
        let (risks, is_beaten) = (rules.generals, fight.is_won_by(!role));
        let looks_on = fight.troops[role].general.filter(|_| role == Role::Attacker);
        let one_in = |general| match fight.fates[role] {
            Fate::Routed => risks.hit_in_a_rout.0,
            _ if fight.walls.is_some() && Some(general) != looks_on => risks.hit_in_a_storm.0,
            _ => risks.hit.0,
        };
        let unspoken = fight.generals[role].iter().filter(|&&id| outcome.mishap_of(id).is_none());
        let hazards = unspoken.map(|&general| Hazard {
            general,
            at: fight.at,
            one_in: one_in(general),
            is_beaten,
        });
        self.pending.extend(hazards.filter(|it| it.one_in > 0).map(Roll::Hazard));
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn judge_the_commander(
        &mut self,
        fight: &FightRecord,
        role: Role,
        rules: &CareerRules,
    ) {
        let commander = fight.troops[role].general.filter(|it| fight.generals[role].contains(it));
        let (Some(general), rules) = (commander, rules.ratings) else { return };
        let (campaign, theatre) = (&mut *self.campaign, self.theatre);
        let (listed, was) =
            (campaign.general(general, theatre).rating, campaign.rating(general, theatre));
        let run = &mut campaign.career_mut(general).run;
        *run = match (fight.is_won_by(role), fight.is_won_by(!role)) {
            (true, _) => (*run).max(0).saturating_add(1),
            (_, true) => (*run).min(0).saturating_sub(1),
            _ => 0,
        };
        let rating = match *run {
            run if run >= rules.victories as i8 && was < BEST_RATING.min(listed + rules.most) => {
                was + 1
            }
            run if run <= -(rules.defeats as i8) && was > listed.saturating_sub(rules.most) => {
                was - 1
            }
            _ => return,
        };
        campaign.set_rating(general, rating);
        let side = campaign[fight.clash.columns[role]].side;
        self.tell_of(side, CareerEvent::Rerated { general, rating, has_risen: rating > was });
    }

    pub(in crate::systems::campaign) fn hazard_rolled(&mut self, hazard: Hazard, card: u8) {
        let Hazard { general, is_beaten, .. } = hazard;
        if card <= D6 && self.campaign.fate_of(general) == GeneralsFate::Serving {
            let (fate, turns) = match self.theatre.campaign_rules().careers.generals.fate.on(card) {
                Peril::Killed => (GeneralsFate::Killed, 0),
                Peril::LeftOnTheField(_) if is_beaten => (GeneralsFate::Captured, 0),
                Peril::Wounded(turns) | Peril::LeftOnTheField(turns) => {
                    (GeneralsFate::Wounded, turns.0.max(1))
                }
            };
            self.strike(general, fate, turns);
        }
        self.carry_on();
    }

    /// What a result form says of the generals.
    pub(in crate::systems::campaign) fn take_mishaps(&mut self, outcome: &Outcome) {
        for &general in &outcome.fallen {
            let column = self.campaign.column_with(general);
            let was_senior = self.is_in_command(general);
            let fate = outcome.mishap_of(general).map_or(GeneralsFate::Killed, GeneralsFate::from);
            self.campaign.set_fate(general, fate, 0, self.theatre);
            self.emit(Event::GeneralFell { general, was_taken: fate == GeneralsFate::Captured });
            column.into_iter().filter(|_| was_senior).for_each(|column| self.take_over(column));
        }
        for &(general, _) in outcome.mishaps.iter().filter(|it| it.1 == Mishap::Wounded) {
            self.strike(general, GeneralsFate::Wounded, self.theatre.usual_wound());
        }
    }

    /// They share the fate of a column that surrenders.
    pub(in crate::systems::campaign) fn capture_the_generals(&mut self, column: ColumnId) {
        let (side, generals) = (self.campaign[column].side, self.campaign[column].generals.clone());
        for general in generals.into_iter().filter(|_| self.theatre.careers().is_some()) {
            let fate = GeneralsFate::Captured;
            self.campaign.set_fate(general, fate, 0, self.theatre);
            self.tell_of(side, CareerEvent::Hit { general, fate, turns: 0 });
        }
    }

    fn is_in_command(&self, general: GeneralId) -> bool {
        let column = self.campaign.column_with(general);
        column.is_some_and(|id| self.campaign.commander(id, self.theatre) == Some(general))
    }

    fn strike(&mut self, general: GeneralId, fate: GeneralsFate, turns: Turn) {
        let column = self.campaign.column_with(general).filter(|_| self.is_in_command(general));
        self.campaign.set_fate(general, fate, turns, self.theatre);
        let side = self.campaign.side_of(general, self.theatre);
        self.tell_of(side, CareerEvent::Hit { general, fate, turns });
        column.into_iter().for_each(|column| self.take_over(column));
    }

    /// The next in rank does, or if a column of an army has none, an officer is found.
    fn take_over(&mut self, column: ColumnId) {
        let Some(rules) = self.theatre.careers().filter(|_| self.campaign.serves(column)) else {
            return;
        };
        let (side, next) =
            (self.campaign[column].side, self.campaign.commander(column, self.theatre));
        let general = next.or_else(|| self.find_a_successor(column, rules.ratings.successor));
        if let Some(general) = general {
            self.tell_of(side, CareerEvent::TookOver { general, column, is_new: next.is_none() });
        }
    }

    /// He has the next name that the campaign keeps for his side, or else that of his regiment.
    fn find_a_successor(&mut self, column: ColumnId, rating: u8) -> Option<GeneralId> {
        let (campaign, theatre) = (&mut *self.campaign, self.theatre);
        let regiments = campaign[column].regiments.iter().copied();
        let largest = regiments.max_by_key(|&id| campaign[id].strength.present());
        let (unit, side) = (
            campaign.unit(largest.filter(|_| campaign.men(column) > 0)?, theatre),
            campaign[column].side,
        );
        let party = &theatre.scenario.sides[side];
        let listed = party.successors.iter().filter(|_| unit.profile == party.profile).cloned();
        let regiment = with_article(&unit.name);
        let officers = OFFICERS.map(|officer| format!("The {officer} of {regiment}"));
        let later = (1..).map(|number| format!("The {} subaltern of {regiment}", ordinal(number)));
        let mut names = listed.chain(officers).chain(later);
        let found = &mut campaign.careers.successors;
        let name = names.find(|name| found.iter().all(|(_, it)| it.name != *name))?;
        let id = GeneralId(FIRST_SUCCESSOR + found.len());
        found.push((side, General::new(name, rating, 0, unit.profile.clone())));
        campaign[column].generals.push(id);
        Some(id)
    }

    /// At the start of a move. Nobody gets in to a siege, or out to the ships.
    pub(in crate::systems::campaign) fn return_the_wounded_generals(&mut self) {
        let (campaign, theatre) = (&*self.campaign, self.theatre);
        let due = campaign.careers.generals.iter().filter_map(|(&id, career)| {
            let wound = career.wound.filter(|it| it.until <= campaign.turn)?;
            let (side, column) =
                (campaign.side_of(id, theatre), wound.post.and_then(|it| campaign.column_of(it)));
            let is_beyond_reach = column.is_some_and(|it| {
                campaign[it].is_at_sea()
                    || (campaign[it].duty == Duty::Besieged && campaign.serves(it))
            });
            (!is_beyond_reach && campaign.acting_sides(theatre).any(|it| it == side))
                .then_some((id, side))
        });
        for (general, side) in due.collect::<Vec<_>>() {
            self.campaign.set_fate(general, GeneralsFate::Serving, 0, theatre);
            self.tell_of(side, CareerEvent::Recovered { general });
        }
    }
}

impl Theatre {
    /// The turns that a wound lasts, when a result form or the umpire gives it.
    pub fn usual_wound(&self) -> Turn {
        match self.campaign_rules().careers.generals.fate.on(MIDDLING_WOUND) {
            Peril::Wounded(turns) | Peril::LeftOnTheField(turns) => turns.0.max(1),
            Peril::Killed => MIDDLING_WOUND.into(),
        }
    }
}
