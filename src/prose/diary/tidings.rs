//! What the calendar brought: seasons, arrivals, written events, and generals who were fit again.

use super::memory::Topic;
use super::writer::Writer;
use crate::base::engine::Side;
use crate::base::words::{in_sentence, list, men, number, paragraphs, with_article};
use crate::prose::effects::told;
use crate::prose::voice::{Wordings, each_with, wordings};
use crate::systems::campaign::{CareerEvent, ColumnId, ColumnState, Consequence, Event, Turn};

/// The least part of the army whose loss or gain in an event is given in figures.
const WORTH_A_FIGURE: u32 = 50;
/// The same for troops that join a column, whom the event has introduced.
const WORTH_A_NAME: u32 = 20;

impl Writer<'_> {
    pub fn tidings(&mut self, events: &[&Event]) {
        let names = self.names;
        let are_effects = |one: &&Event, next: &&Event| matches!((one, next), (Event::Effect { side, .. }, Event::Effect { side: other, .. }) if side == other);
        // What drafts did to a regiment would part one effect from the next.
        let mut events = events.to_vec();
        events.retain(|it| !matches!(it, Event::Career { news: CareerEvent::Regraded { .. }, .. }));
        let mut story = "";
        for run in events.chunk_by(are_effects) {
            match *run[0] {
                Event::Happened { ref name, ref text, .. } => {
                    self.change_the_subject();
                    story = text;
                    match self.memory.mention(Topic::Story(name.clone()), self.turn) {
                        None => self.quote(&paragraphs(text).join(" ")),
                        Some(_) => self.say(&[wordings![
                            "it was the old story: “{name}”",
                            "“{name}” was the news again",
                            "we had heard it before: “{name}”"
                        ]]),
                    }
                }
                Event::Chose { ref text, .. }
                    if !text.is_empty()
                        && self.memory.mention(Topic::Story(text.clone()), self.turn).is_none() =>
                {
                    self.quote(&paragraphs(text).join(" "))
                }
                Event::Chose { ref label, .. } => self.say(&[wordings![
                    "the order was given: “{label}”",
                    "the word went out: “{label}”",
                    "the decision was: “{label}”",
                ]]),
                Event::Effect { side, .. } => {
                    let each = run.iter().filter_map(|it| {
                        if let Event::Effect { consequence, .. } = it {
                            Some(consequence)
                        } else {
                            None
                        }
                    });
                    let news: Vec<_> =
                        each.filter(|it| !self.goes_without_saying(story, it)).collect();
                    match news[..] {
                        [one] if !story.is_empty() => self.upshot(side, one),
                        _ => self.consequences(side, &news),
                    }
                }
                Event::SeasonBegan(ref season) if self.turn > 1 => {
                    let name = season_name(&season.name);
                    self.may_say(&[wordings!["{name} set in", "{name} began"]])
                }
                Event::ReplyGranted { ref to } => {
                    let (towns, army) =
                        (list(to.iter().map(|&at| names.area(at))), names.party(Side::First));
                    self.say(&[wordings!["{army} had time for one last effort to retake {towns}"]]);
                }
                Event::SeasonEnded { ref name } => {
                    let name = season_name(name);
                    self.may_say(&[wordings!["{name} came to an end"]])
                }
                Event::Career { side, news: CareerEvent::Recovered { general } }
                    if side == names.side
                        && (!self.memory.is_whole || self.memory.has_commanded(general)) =>
                {
                    let general = names.general(general);
                    self.say(&[wordings![
                        "{general} came back to the army, his wound healed",
                        "{general} was fit for duty again",
                        "{general} had recovered from his wound",
                    ]])
                }
                _ => {}
            }
        }
    }

    /// An event's story says how the men felt, and who was called away. Only large figures need adding.
    fn goes_without_saying(&self, story: &str, consequence: &Consequence) -> bool {
        match consequence {
            Consequence::State { .. } => !story.is_empty(),
            // With no story of ours, it is the enemy's doing, and would come from nowhere.
            Consequence::Gained { .. } if story.is_empty() => true,
            Consequence::Gained { men, .. } | Consequence::Lost { men, .. } => {
                self.memory.is_whole
                    && !story.is_empty()
                    && *men < self.memory.army / WORTH_A_FIGURE
            }
            Consequence::Arrived { men, at: None, .. } => {
                self.memory.is_whole && !story.is_empty() && *men < self.memory.army / WORTH_A_NAME
            }
            Consequence::Withdrawn { members, men: 0, .. } => {
                members.iter().all(|&it| story.contains(&self.names.member(it)))
            }
            _ => false,
        }
    }

    pub fn hold(&mut self, side: Side, until: Option<Turn>) {
        let is_ours = side == self.names.side;
        let (who, whom) = if is_ours { ("we", "us") } else { ("the enemy", "the enemy") };
        self.memory.is_holding = until.is_some();
        self.say(&[match until.map(|turn| self.time(turn.saturating_sub(self.turn).max(1))) {
            Some(time) => wordings![
                "{who} now held enough of the objectives, and had only to keep them for {time} to win",
                "with that, {who} had objectives enough, and would win by holding them for {time}",
            ],
            None => wordings![
                "that left {whom} short of objectives again",
                "the victory had slipped from {whom}, for the present"
            ],
        }]);
    }

    /// The one thing that came of a story, told as coming of it.
    fn upshot(&mut self, side: Side, consequence: &Consequence) {
        let (names, column) = (self.names, self.befell(consequence).and_then(|it| it.0));
        let who = column.map_or_else(|| names.army(side), |id| names.column(id));
        let told = match *consequence {
            Consequence::Lost { men: lost, .. } => {
                let lost = men(lost);
                wordings!["it cost {who} {lost}", "the loss to {who} was {lost}"]
            }
            Consequence::Gained { men: gained, .. } => {
                let gained = men(gained);
                wordings!["this added {gained} to {who}", "the gain to {who} was {gained}"]
            }
            Consequence::Halted { turns, .. } => {
                let time = self.time(turns);
                wordings!["{who} lost {time} by it", "it meant a halt of {time} for {who}"]
            }
            _ => return self.consequences(side, &[consequence]),
        };
        self.say(&[told]);
    }

    /// Those that befell several columns alike are told together.
    fn consequences(&mut self, side: Side, all: &[&Consequence]) {
        let names = self.names;
        let mut sentences: Vec<(Vec<String>, Vec<Wordings>)> = Vec::new();
        for consequence in all {
            let Some((column, deed)) = self.befell(consequence) else {
                self.say_what_befell(std::mem::take(&mut sentences));
                self.occurrence(side, consequence);
                if let Consequence::Arrived { men: 1.., column, at: Some(_), .. } = **consequence {
                    self.subject = Some(column);
                }
                continue;
            };
            let who = column.map_or_else(|| names.army(side), |id| names.column(id));
            match sentences.last_mut() {
                Some((whom, deeds))
                    if *whom == [who.clone()] && deeds.iter().any(|it| it[0].is_like(&deed[0])) =>
                {
                    let besides = wordings![" besides"];
                    deeds.push(each_with(&deed[..1], &besides))
                }
                Some((whom, deeds)) if *whom == [who.clone()] => deeds.push(deed),
                Some((whom, deeds)) if deeds.len() == 1 && deeds[0][0].text == deed[0].text => {
                    whom.push(who)
                }
                _ => sentences.push((vec![who], vec![deed])),
            }
        }
        self.say_what_befell(sentences);
    }

    /// Two clauses to a sentence.
    fn say_what_befell(&mut self, clauses: Vec<(Vec<String>, Vec<Wordings>)>) {
        for pair in clauses.chunks(2) {
            let mut parts = Vec::new();
            for (whom, deeds) in pair {
                let who = list(whom);
                parts.extend((!parts.is_empty()).then(|| wordings![", while "]));
                parts.push(if whom.len() > 1 {
                    wordings!["{who} each"]
                } else {
                    wordings!["{who}"]
                });
                for (place, deed) in deeds.iter().enumerate() {
                    let join = match place {
                        0 => Vec::new(),
                        _ if place + 1 == deeds.len() => wordings![" and"],
                        _ => wordings![","],
                    };
                    parts.extend([join, deed.clone()]);
                }
            }
            self.say(&parts);
        }
    }

    /// For what a column did, or with none, the whole army.
    fn befell(&self, consequence: &Consequence) -> Option<(Option<ColumnId>, Wordings)> {
        Some(match *consequence {
            Consequence::Lost { column, men: lost } => {
                let lost = men(lost);
                (column, wordings![" lost {lost}", " lost {lost} as a result",])
            }
            Consequence::Gained { column, men: gained } => {
                let gained = men(gained);
                (column, wordings![" gained {gained}", " grew by {gained}"])
            }
            Consequence::Halted { column, turns } => {
                let time = self.time(turns);
                (column, wordings![" had to halt for {time}", " could not move for {time}"])
            }
            Consequence::State { column, state } => (
                column,
                match state {
                    ColumnState::Tired => wordings![" grew weary"],
                    ColumnState::Demoralised => wordings![" lost heart"],
                    ColumnState::Heartened => wordings![" took heart"],
                    _ => wordings![" had a rest"],
                },
            ),
            Consequence::Withdrawn { ref members, column, men: gone } if members.is_empty() => {
                let gone = men(gone);
                (column, wordings![" gave up {gone}", " had to part with {gone}"])
            }
            _ => return None,
        })
    }

    fn occurrence(&mut self, side: Side, consequence: &Consequence) {
        let names = self.names;
        self.say(&[match *consequence {
            Consequence::Arrived { men: strength @ 1.., column, at: Some(at), .. } => {
                let (who, at, strength) = (names.column(column), names.about(at), number(strength));
                wordings![
                    "{who} arrived {at}, {strength} strong",
                    "{who} joined the war {at}, with {strength} men",
                ]
            }
            Consequence::Arrived { ref name, men: strength @ 1.., column, at: None } => {
                let (who, host, strength) =
                    (with_article(name), names.column(column), number(strength));
                wordings![
                    "{who}, {strength} strong, joined {host}",
                    "so {host} gained {who}, {strength} strong"
                ]
            }
            Consequence::Withdrawn { ref members, men: gone @ 1.., .. } => {
                let (who, gone) = (list(members.iter().map(|&it| names.member(it))), men(gone));
                wordings![
                    "{who} left the campaign, {gone} in all",
                    "we had to give up {who}, and were the weaker by {gone}"
                ]
            }
            _ => {
                let plainly = told(&[consequence], side, names);
                wordings!["{plainly}"]
            }
        }]);
    }
}

/// `winter`, or `the autumn rains`
fn season_name(name: &str) -> String {
    if name.contains(' ') { in_sentence(name) } else { name.to_lowercase() }
}
