//! How a fight came about: who met whom, what lay between them, and what told for each.

use super::Scene;
use crate::base::engine::Role;
use crate::base::words::{in_sentence, in_words, list, men, nth, number, times};
use crate::game::OffTableWorking;
use crate::model::army::Meeting;
use crate::model::rules::{Halves, Trait};
use crate::prose::annals::Fight;
use crate::prose::diary::memory::{Refrain, Topic};
use crate::prose::diary::writer::Writer;
use crate::prose::voice::{Wordings, wordings};
use crate::systems::campaign::{Event, PlaceKind, Turn};
use crate::systems::off_table::Circumstance as Row;

/// The fights that there must have been before one is called the greatest.
const ENOUGH_TO_COMPARE: usize = 3;
/// The turns for which a reader needs no reminder.
const LATELY: Turn = 2;

impl Writer<'_> {
    /// Its title has said where.
    pub(super) fn meeting(&mut self, Scene { fight, .. }: Scene) {
        match fight.record.walls {
            Some(walls) => self.storm(fight, walls.breach),
            None => self.encounter(fight),
        }
        let attempt = self.failures_before(fight) + 1;
        let (nth, whose) =
            (nth(attempt), if fight.own == Role::Attacker { "our" } else { "the enemy’s" });
        if attempt > 1 && !fight.title.to_lowercase().contains(&nth) {
            self.say(&[wordings![
                "it was {whose} {nth} attempt on the place",
                "this was {whose} {nth} attack there",
            ]]);
        }
    }

    fn encounter(&mut self, fight: &Fight) {
        let record = &fight.record;
        let is_a_sally = record.from != record.at
            && record.clash.meeting == Meeting::Ambush
            && self.names.theatre.map().is(record.from, PlaceKind::Location);
        let was_caught = fight.was_caught
            && !is_a_sally
            && record.from != record.at
            && record.engaged.defender.len() == 1;
        let met = match record.clash.meeting {
            _ if record.is_a_relief => wordings![" attacked the siege lines, held by "],
            _ if was_caught => wordings![" caught up with ", " overtook "],
            Meeting::Ambush if record.from == record.at => {
                wordings![" sprang an ambush on ", " rushed "]
            }
            Meeting::Ambush => wordings![" came out against ", " surprised "],
            Meeting::Encounter => wordings![" ran into ", " came upon "],
            Meeting::Attack => wordings![" attacked ", " advanced on ", " moved against "],
        };
        let (attacker, defender) =
            (self.force(fight, Role::Attacker), self.force(fight, Role::Defender));
        let caught = (was_caught && self.takes_up(Refrain::Overtaking))
            .then(|| wordings![", before they could get away"]);
        self.say(&[attacker, met, defender, caught.unwrap_or_default()]);
    }

    /// The attacks in a row that the same side had made on the place in vain, since it last changed hands.
    fn failures_before(&self, fight: &Fight) -> usize {
        let last_fell = self.memory.losses.get(&fight.record.at).map(|it| it.1);
        let here = self.memory.fights_at(fight.record.at).filter(|it| Some(it.turn) >= last_fell);
        here.take_while(|it| it.own == fight.own && !it.record.is_won_by(Role::Attacker)).count()
    }

    /// All who fought in a role, with their number: the attackers as a subject, and the others as an object.
    fn force(&mut self, fight: &Fight, role: Role) -> Wordings {
        let (first, all) = (self.column_of(fight, role), &fight.record.engaged[role]);
        let who = match all[..] {
            [_, second] => format!("{first} and {}", self.names.fighting(second)),
            [_, _, ..] => {
                let whose = if role == fight.own { "our" } else { "the enemy’s" };
                format!("{} of {whose} columns", in_words(all.len() as u64))
            }
            _ => first,
        };
        let strength = fight.record.troops[role].men;
        let (men, number) = (men(strength), number(strength));
        let column = fight.record.clash.columns[role];
        let is_known = self.memory.reports.get(&column) == Some(&strength)
            && !self.is_due(&Topic::Sighting(column), LATELY + 1);
        match (role, self.stranger(fight, role, &who)) {
            (Role::Attacker, Some(him)) if is_known => wordings!["{who}, led by {him},"],
            (Role::Attacker, Some(him)) => wordings!["{who}, {men} led by {him},"],
            (Role::Attacker, None) if is_known => wordings!["{who}"],
            (Role::Attacker, None) => wordings!["{who}, with {men},", "with {men}, {who}"],
            (Role::Defender, Some(him)) if is_known => wordings!["{who}, under {him}"],
            (Role::Defender, Some(him)) => wordings!["{who}, {men} under {him}"],
            (Role::Defender, None) if is_known => wordings!["{who}"],
            (Role::Defender, None) => {
                wordings!["{who}, {number} strong", "{who}, numbering {number}"]
            }
        }
    }

    /// A commander whom the reader has not met, and whose troops are not called after him.
    fn stranger(&mut self, fight: &Fight, role: Role, troops: &str) -> Option<String> {
        let general = fight.record.troops[role].general?;
        let is_new = self.memory.mention(Topic::General(general), self.turn).is_none();
        let are_unnamed = fight.record.engaged[role].len() > 2 && fight.record.walls.is_none();
        Some(self.names.general(general))
            .filter(|him| (is_new || are_unnamed) && !troops.contains(him))
    }

    fn storm(&mut self, fight: &Fight, is_breached: bool) {
        let (column, troops) = (self.column_of(fight, Role::Attacker), fight.record.troops);
        let attacker = match self.stranger(fight, Role::Attacker, &column) {
            Some(him) => format!("{column}, led by {him},"),
            None => column,
        };
        let (party, garrison) = (men(troops.attacker.men), number(troops.defender.men));
        if !is_breached && self.failures_before(fight) > 0 {
            return self.say(&[wordings![
                "{attacker} tried the ladders again, with {party}",
                "{attacker} sent another {party} against the walls",
            ]]);
        }
        // By the third, the reader knows the breach and who holds it.
        if is_breached && self.failures_before(fight) > 1 {
            return self.say(&[wordings![
                "{attacker} tried again, with {party}",
                "{attacker} came back to the breach with {party}",
                "once more {attacker} made the attempt, this time with {party}",
            ]]);
        }
        let whose = if fight.own == Role::Defender { "our" } else { "a" };
        let went = match is_breached {
            true => wordings![
                "{attacker} sent {party} up to the breach",
                "{attacker} went in at the breach with {party}",
                "{attacker} assaulted the breach with {party}",
                "{attacker} threw {party} at the breach",
            ],
            false => wordings![
                "without waiting for a breach, {attacker} sent in {party} with ladders",
                "{attacker} tried an escalade with {party}"
            ],
        };
        let governor = self.general_of(fight, Role::Defender);
        let governor = governor.filter(|_| self.failures_before(fight) == 0);
        let against = match governor {
            None if troops.attacker.men == troops.defender.men => wordings![
                ", against {whose} garrison of the same strength",
                "; the garrison had as many men"
            ],
            Some(him) => wordings![
                ", against {whose} garrison of {garrison} under {him}",
                ", against {him} and his garrison of {garrison}",
            ],
            None => wordings![
                ", against {whose} garrison of {garrison}",
                "; the defenders numbered {garrison}"
            ],
        };
        self.say(&[went, against]);
    }

    pub(super) fn latecomers(&mut self, Scene { episode, .. }: Scene) {
        let late = episode.campaign_events().filter_map(|event| match *event {
            Event::MarchedToTheGuns { column, in_time: false, .. } => Some(column),
            _ => None,
        });
        let who = list(late.map(|it| self.names.column(it)));
        if !who.is_empty() {
            self.may_say(&[wordings![
                "{who} marched to the guns, but came too late",
                "{who} heard the firing, and could not get there in time"
            ]]);
        }
    }

    /// What had gone before, at the place or with the enemy.
    pub(super) fn history(&mut self, fight: &Fight) {
        let (names, record) = (self.names, &fight.record);
        let here: Vec<_> = self.memory.fights_at(record.at).collect();
        let failures = self.failures_before(fight);
        let general = record.troops[!fight.own].general;
        let meetings = general.map(|it| self.memory.meetings_with(it, names)).unwrap_or_default();
        let is_the_greatest = self.memory.fights.len() >= ENOUGH_TO_COMPARE
            && self
                .memory
                .fights
                .iter()
                .all(|it| it.men().iter().sum::<u32>() * 3 / 2 < fight.men().iter().sum());
        let told = match (here.first(), meetings.first(), general.map(|it| names.general(it))) {
            _ if !self.memory.is_whole => Vec::new(),
            (Some(last), ..) if self.turn - last.turn <= LATELY => Vec::new(),
            (Some(last), ..) if failures > 0 && last.number + 1 < fight.number => {
                let ago = self.ago(last.turn);
                wordings!["the last attack had failed {ago}"]
            }
            _ if general.is_some_and(|it| !self.is_due(&Topic::OldEnemy(it), LATELY)) => Vec::new(),
            (_, Some(last), Some(him)) => self.old_enemy(&him, fight, last, meetings.len()),
            (Some(last), ..) if record.walls.is_none() && failures == 0 => {
                let ago = self.ago(last.turn);
                wordings![
                    "the same ground had been fought over {ago}",
                    "there had been fighting here {ago}"
                ]
            }
            _ if self.memory.fights.is_empty() => {
                wordings!["it was the first action of the campaign"]
            }
            _ => Vec::new(),
        };
        self.may_say(&[told]);
        if is_the_greatest && fight.is_a_battle && self.memory.is_whole {
            self.may_say(&[wordings![
                "it was much the largest action that the war had seen",
                "there had been nothing on this scale before"
            ]]);
        }
    }

    fn old_enemy(&self, him: &str, fight: &Fight, last: &Fight, meetings: usize) -> Wordings {
        let (place, ago, nth) = (in_sentence(&last.name), self.ago(last.turn), nth(meetings + 1));
        let often = times(meetings);
        match () {
            _ if meetings > 1 && meetings % 2 == 1 => Vec::new(),
            _ if meetings > 1 => wordings![
                "it was our {nth} meeting with {him}",
                "we were facing {him} for the {nth} time",
                "we had met {him} {often} before, most recently at {place}"
            ],
            _ if last.name == fight.name => Vec::new(),
            _ if last.is_a_victory() => wordings![
                "we had beaten {him} at {place} {ago}",
                "{him} had his defeat at {place} to avenge",
            ],
            // It will be told as avenged.
            _ if last.is_a_defeat() && fight.is_a_victory() => Vec::new(),
            _ if last.is_a_defeat() => wordings![
                "{him} had beaten us at {place} {ago}",
                "we were again facing {him}, who had won at {place}"
            ],
            _ => wordings!["we had fought {him} to a draw at {place} {ago}",],
        }
    }

    /// What told for and against each side, by Table 1.
    pub(super) fn advantages(&mut self, fight: &Fight, working: &OffTableWorking) {
        let roles = [fight.own, !fight.own];
        let [ours, theirs] = roles.map(|role| {
            let rows = working.modifiers[role].iter().filter(|row| row.value < Halves::ZERO);
            list(rows.filter_map(|row| match row.situation {
                Row::Tired => Some("tired"),
                Row::Unsupplied => Some("short of food"),
                _ => None,
            }))
        });
        let is_news = !(ours.is_empty() && theirs.is_empty()) && self.takes_up(Refrain::Hardship);
        self.may_say(&[match (ours.is_empty(), theirs.is_empty()) {
            _ if !is_news => Vec::new(),
            _ if ours == theirs => wordings!["both sides were {ours}"],
            (_, true) => wordings!["our men went into action {ours}"],
            (true, _) => wordings!["the enemy came to the fight {theirs}"],
            (false, false) => wordings!["our men were {ours}, while the enemy was {theirs}"],
        }]);
        let is_in_the_open = !self.names.theatre.map().is(fight.record.at, PlaceKind::Location);
        for role in roles {
            let whom = if role == fight.own { "us" } else { "the enemy" };
            for row in working.modifiers[role].iter().filter(|row| row.value > Halves::ZERO) {
                let told = match (row.situation, self.general_of(fight, role)) {
                    (Row::DefendingRough | Row::EncounterRough, _) if is_in_the_open => {
                        wordings!["the ground was broken, and favoured {whom}"]
                    }
                    (Row::Trait(it), Some(him))
                        if self.memory.mention(Topic::Story(him.clone()), self.turn).is_none() =>
                    {
                        reputation(it, if self.has_just_named(&him) { "he" } else { &him })
                    }
                    _ => Vec::new(),
                };
                self.may_say(&[told]);
            }
        }
    }
}

fn reputation(r#trait: Trait, him: &str) -> Wordings {
    match r#trait {
        Trait::Stubborn => {
            wordings![
                "{him} had a name for stubborn defence",
                "{him} was known to be hard to shift"
            ]
        }
        Trait::Besieger => wordings!["{him} understood sieges"],
        _ => wordings![
            "{him} was at his best in the attack",
            "it was the kind of fight that {him} liked"
        ],
    }
}
