//! Every fight of a campaign as it now stands, with its name and what it did for those who were there.

use std::collections::{BTreeMap, HashMap};

use super::names::Names;
use crate::base::engine::{ByRole, Role, Side};
use crate::base::words::{in_sentence, nth};
use crate::game::{Entry, Event, past_fights};
use crate::model::army::{Arm, Fate, GeneralId, Meeting, RegimentId};
use crate::systems::campaign::{
    CareerEvent, Event as Campaign, FightRecord, GeneralsFate, PlaceKind, SiegeEvent, Turn,
};

/// A battle has so many men on its weaker side, and at least such a part of the side's whole army.
const A_BATTLE: (u32, u32) = (2000, 15);
/// At longer odds than these, it is no battle whatever the numbers.
const LOPSIDED: u32 = 6;
/// The men in all below which it is a skirmish.
const A_SKIRMISH: u32 = 1500;

pub struct Fight {
    /// From 1.
    pub number: u32,
    pub turn: Turn,
    pub title: String,
    /// The place that it is known by, as on a regiment's colours.
    pub name: String,
    pub is_a_battle: bool,
    /// Whether the defender had tried to get away.
    pub was_caught: bool,
    /// The role of the side that is reading.
    pub own: Role,
    /// With any losses that have been corrected since.
    pub record: FightRecord,
    /// The generals who did not come out of it serving, on both sides.
    pub hit: BTreeMap<GeneralId, GeneralsFate>,
    pub honoured: Vec<RegimentId>,
    /// Our men who surrendered at the end of it, besides its casualties.
    pub prisoners: u32,
}

impl Fight {
    /// A garrison wins by keeping its walls.
    fn went_to(&self, role: Role) -> bool {
        match (self.record.walls, role) {
            (Some(_), Role::Defender) => !self.record.is_won_by(Role::Attacker),
            _ => self.record.is_won_by(role),
        }
    }

    pub fn is_a_victory(&self) -> bool {
        self.went_to(self.own)
    }

    pub fn is_a_defeat(&self) -> bool {
        self.went_to(!self.own)
    }

    /// By a garrison, at a passing column.
    fn is_a_sally(&self, names: Names) -> bool {
        let FightRecord { at, from, clash, ref casualties, .. } = self.record;
        clash.meeting == Meeting::Ambush
            && from != at
            && !self.is_a_battle
            && names.theatre.map().is(from, PlaceKind::Location)
            && casualties.attacker.iter().all(|it| names.campaign[it.regiment].local)
    }

    /// `at Minya`, or `near Minya`
    pub fn site(&self, names: Names) -> String {
        let is_there = names.place(self.record.at).is_some_and(|it| it.name == self.name);
        format!("{} {}", if is_there { "at" } else { "near" }, in_sentence(&self.name))
    }

    pub fn result_for(&self, role: Role) -> &'static str {
        match [role, !role].map(|role| self.went_to(role)) {
            [true, _] => "Won",
            [_, true] => "Lost",
            _ => "Drawn",
        }
    }

    /// Our own, and the enemy's.
    pub fn losses(&self) -> [u32; 2] {
        [self.own, !self.own].map(|role| self.record.losses()[role])
    }

    pub fn men(&self) -> [u32; 2] {
        [self.own, !self.own].map(|role| self.record.troops[role].men)
    }

    /// The role in which a general was there. Old games know only who commanded.
    pub fn role_of(&self, general: GeneralId) -> Option<Role> {
        let FightRecord { generals, troops, .. } = &self.record;
        Role::BOTH
            .into_iter()
            .find(|&it| generals[it].contains(&general) || troops[it].general == Some(general))
    }
}

pub fn fights(history: &[Entry], names: Names) -> Vec<Fight> {
    let (mut fights, mut corrected) = (Vec::<Fight>::new(), past_fights(history).into_iter());
    let (mut was_caught, mut titles) = (false, HashMap::<String, usize>::new());
    let army = names.theatre.scenario.men_in_army(names.side);
    for event in history.iter().flat_map(|entry| &entry.events) {
        let Event::Campaign(event) = event else { continue };
        match (event, fights.last_mut()) {
            (&Campaign::AvoidanceTried { escaped, .. }, _) => was_caught = !escaped,
            (Campaign::Fought(_), _) => {
                let Some(past) = corrected.next() else { continue };
                let mut record = past.record;
                let ByRole { attacker, defender } = &mut record.casualties;
                attacker
                    .iter_mut()
                    .chain(defender)
                    .zip(&past.casualties)
                    .for_each(|(was, is)| *was = *is);
                let [one, other] = Role::BOTH.map(|role| record.troops[role].men);
                let is_attacking = names.campaign[record.clash.columns.attacker].side == names.side;
                let mut fight = Fight {
                    number: past.number as u32,
                    turn: past.turn,
                    title: String::new(),
                    name: names.landmark_name(record.at),
                    is_a_battle: one.min(other)
                        >= A_BATTLE.0.max(army / A_BATTLE.1).max(one.max(other) / LOPSIDED),
                    was_caught: std::mem::take(&mut was_caught),
                    own: if is_attacking { Role::Attacker } else { Role::Defender },
                    record,
                    hit: past.hit,
                    honoured: Vec::new(),
                    prisoners: 0,
                };
                if fight.is_a_sally(names) {
                    fight.name = names.landmark_name(fight.record.from);
                }
                let kind = kind(&fight, names);
                fight.title =
                    match titles.entry(kind.clone()).and_modify(|it| *it += 1).or_insert(1) {
                        1 => format!("The {kind}"),
                        &mut times => format!("The {} {kind}", nth(times)),
                    };
                fights.push(fight);
            }
            (&Campaign::Career { side, news: CareerEvent::Honoured { .. } }, Some(fight)) => {
                let role = if side == names.side { fight.own } else { !fight.own };
                let leaders = fight.record.leaders[role].iter();
                fight.honoured.extend(leaders.map(|&id| names.campaign.parent_of(id)))
            }
            (&Campaign::Siege { at, news: SiegeEvent::Captured { men, .. }, .. }, Some(fight))
                if at == fight.record.at
                    && fight.record.walls.is_some()
                    && fight.record.is_won_by(Role::Attacker) =>
            {
                fight.prisoners += if fight.own == Role::Defender { men } else { 0 };
                for &general in &fight.record.generals.defender {
                    fight.hit.entry(general).or_insert(GeneralsFate::Captured);
                }
            }
            (&Campaign::Surrendered { column, men }, Some(fight))
                if fight.record.engaged[fight.own].contains(&column) =>
            {
                fight.prisoners += men
            }
            _ => {}
        }
    }
    fights
}

/// The men that an army had at the start of each turn, by the losses as they now stand.
pub fn musters(history: &[Entry], army: Side, Names { campaign, theatre, .. }: Names) -> Vec<u32> {
    let events = history.iter().flat_map(|entry| &entry.events);
    let musters = events.filter_map(|event| match *event {
        Event::Campaign(Campaign::Mustered { side, present, .. }) if side == army => Some(present),
        _ => None,
    });
    let mut musters: Vec<_> = musters.collect();
    past_fights(history).iter().for_each(|it| it.recount(army, &mut musters, campaign, theatre));
    musters
}

/// `battle of Girga`, `repulse at Badajoz`, `ambush near Minya`
fn kind(fight: &Fight, names: Names) -> String {
    let &FightRecord { at, from, fates, troops, clash, walls, is_a_relief, .. } = &fight.record;
    let (name, is_there) = (in_sentence(&fight.name), names.place(at).is_some());
    let [at_it, of_it] =
        ["at", "of"].map(|word| format!("{} {name}", if is_there { word } else { "near" }));
    let is_local = |role: Role| {
        fight.record.casualties[role].iter().all(|it| names.campaign[it.regiment].local)
    };
    let is_a_town = |area| names.theatre.map().is(area, PlaceKind::Location);
    let is_carried = fight.record.is_won_by(Role::Attacker);
    let is_against_a_garrison =
        is_a_town(at) && clash.meeting == Meeting::Attack && is_local(Role::Defender);
    let is_a_mere_try = !is_carried && !fates.attacker.is_beaten();
    match clash.meeting {
        _ if walls.is_some() && is_carried => format!("storming of {name}"),
        _ if walls.is_some() => format!("repulse at {name}"),
        _ if is_a_relief && fates.attacker == Fate::Holds => format!("relief of {name}"),
        _ if is_a_relief && fight.is_a_battle => format!("battle before {name}"),
        _ if is_a_relief => format!("attempt to relieve {name}"),
        _ if fight.is_a_sally(names) => format!("sally from {name}"),
        Meeting::Ambush if from == at && is_local(Role::Attacker) => format!("ambush {at_it}"),
        _ if is_against_a_garrison && fight.own == Role::Attacker && fight.is_a_defeat() => {
            format!("defeat at {name}")
        }
        _ if fight.is_a_battle && !(is_against_a_garrison && is_a_mere_try) => {
            format!("battle {of_it}")
        }
        Meeting::Ambush if fight.was_caught => format!("rearguard action {at_it}"),
        Meeting::Ambush => format!("ambush {at_it}"),
        _ if from == at => format!("landing {at_it}"),
        _ if is_against_a_garrison => match (is_carried, fight.own) {
            (true, Role::Attacker) => format!("capture of {name}"),
            (true, Role::Defender) => format!("loss of {name}"),
            (false, Role::Attacker) => format!("attempt on {name}"),
            (false, Role::Defender) => format!("defence of {name}"),
        },
        _ if troops.attacker.arm == Arm::Cavalry && troops.defender.arm == Arm::Cavalry => {
            format!("cavalry action {at_it}")
        }
        _ if troops.attacker.men + troops.defender.men < A_SKIRMISH => format!("skirmish {at_it}"),
        _ if fates.attacker.max(fates.defender) == Fate::Routed => format!("rout {at_it}"),
        Meeting::Encounter => format!("encounter {at_it}"),
        Meeting::Attack if is_there => format!("combat {of_it}"),
        Meeting::Attack => format!("action {at_it}"),
    }
}
