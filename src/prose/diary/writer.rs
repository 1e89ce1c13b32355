//! The hand that writes a campaign's diary. Each of its chapters is in a file of its own.

use super::episodes::Episode;
use super::memory::{Memory, Refrain, Topic};
use crate::base::words::{capitalised, count};
use crate::prose::names::Names;
use crate::prose::voice::{Voice, Wordings, wordings};
use crate::systems::campaign::{Area, ColumnId, Event, SiegeEvent, Turn};

/// The times that a sentence may have one form in a year's diary.
const MOST_ALIKE: usize = 4;
/// The letters at which a paragraph is long enough, and below which it is too short to stand alone.
const PARAGRAPH: (usize, usize) = (460, 140);

/// Every verb that a column or a regiment has is in the simple past, which suits "the flotilla" and
/// "the Mamelukes" alike.
pub struct Writer<'a> {
    pub names: Names<'a>,
    pub memory: Memory<'a>,
    pub voice: Voice,
    pub turn: Turn,
    /// What has been said of the passage in hand.
    paragraphs: Vec<Vec<String>>,
    /// The column that the last sentence was about, if a pronoun would do for it.
    pub subject: Option<ColumnId>,
}

impl<'a> Writer<'a> {
    pub fn new(names: Names<'a>, memory: Memory<'a>) -> Self {
        Self {
            names,
            memory,
            voice: Voice::new(MOST_ALIKE),
            turn: 1,
            paragraphs: Vec::new(),
            subject: None,
        }
    }

    pub fn turn_to(&mut self, turn: Turn) {
        self.turn = turn;
        self.voice.turn_to(turn);
    }

    pub fn say(&mut self, parts: &[Wordings]) {
        let sentence = self.voice.say(parts);
        self.quote(&sentence);
    }

    /// For what need not be said, and is not once its wordings are worn out.
    pub fn may_say(&mut self, parts: &[Wordings]) {
        self.try_to_say(parts);
    }

    /// The same, and whether it was said.
    pub fn try_to_say(&mut self, parts: &[Wordings]) -> bool {
        self.voice.may_say(parts).map(|sentence| self.quote(&sentence)).is_some()
    }

    /// For words that are already whole sentences.
    pub fn quote(&mut self, words: &str) {
        self.subject = None;
        match self.paragraphs.last_mut() {
            Some(paragraph) => paragraph.push(capitalised(words)),
            None => self.paragraphs.push(vec![capitalised(words)]),
        }
    }

    /// A column as the subject of the next sentence.
    pub fn who(&self, column: ColumnId) -> Wordings {
        let who = self.names.column(column);
        match (self.subject == Some(column) && self.length() > 0) || self.has_just_named(&who) {
            true => wordings!["they then"],
            false => wordings!["{who}"],
        }
    }

    /// Whether the last sentence ended with somebody.
    pub fn has_just_named(&self, name: &str) -> bool {
        let last = self.paragraphs.last().and_then(|it| it.last());
        last.is_some_and(|it| it.trim_end_matches('.').ends_with(name))
    }

    fn length(&self) -> usize {
        self.paragraphs.last().map_or(0, |it| it.iter().map(String::len).sum())
    }

    /// Of the passage in hand.
    pub fn sentences(&self) -> usize {
        self.paragraphs.iter().map(Vec::len).sum()
    }

    pub fn is_silent(&self) -> bool {
        self.sentences() == 0
    }

    /// Begins a paragraph, unless the last is too short to stand alone.
    pub fn change_the_subject(&mut self) {
        if self.length() >= PARAGRAPH.1 {
            self.paragraphs.push(Vec::new());
        }
    }

    /// Begins a paragraph if the last is long.
    pub fn take_breath(&mut self) {
        if self.length() >= PARAGRAPH.0 {
            self.paragraphs.push(Vec::new());
        }
    }

    /// Takes what has been said.
    pub fn paragraphs(&mut self) -> Vec<String> {
        let said = self.paragraphs.drain(..).filter(|it| !it.is_empty());
        said.map(|sentences| sentences.join(" ")).collect()
    }

    /// `three weeks before`, or `earlier in the week`
    pub fn ago(&self, turn: Turn) -> String {
        let (scenario, unit) = (&self.names.theatre.scenario, self.names.turn());
        let days = (scenario.date(self.turn) - scenario.date(turn)).get_days();
        match (self.turn.saturating_sub(turn), days) {
            (_, 0) if scenario.days_per_turn == 1 => "earlier in the day".into(),
            (0, _) => format!("earlier in the {unit}"),
            (_, 1) => "the day before".into(),
            _ if scenario.days_per_turn < 7 => {
                format!("{} before", count(days.unsigned_abs(), "day"))
            }
            (1, _) => format!("the {unit} before"),
            (turns @ ..=8, _) => format!("{} before", count(turns, unit)),
            (_, ..300) => scenario.date(turn).strftime("in %B").to_string(),
            _ => scenario.date(turn).strftime("in %B %Y").to_string(),
        }
    }

    /// `a week`, or `three weeks`
    pub fn time(&self, turns: Turn) -> String {
        let time = self.names.turns(turns);
        time.strip_prefix("one ").map_or_else(|| time.clone(), |unit| format!("a {unit}"))
    }

    /// Whether something has gone untold for so many turns, or has never been told.
    pub fn is_due(&self, topic: &Topic, turns: Turn) -> bool {
        self.memory.since(topic, self.turn).is_none_or(|it| it >= turns)
    }

    /// Whether it can be told again. If so, it is taken as told.
    pub fn takes_up(&mut self, refrain: Refrain) -> bool {
        let is_due = self.is_due(&Topic::Refrain(refrain), refrain.rest());
        if is_due {
            self.memory.mention(Topic::Refrain(refrain), self.turn);
        }
        is_due
    }

    pub fn is_an_objective(&self, area: Area) -> bool {
        self.names.place(area).is_some_and(|place| place.objective)
    }

    /// What the calendar brought, what the columns did, the sieges, and word of the enemy.
    pub fn between_fights(&mut self, episode: &Episode) -> Vec<String> {
        let events: Vec<_> = episode.campaign_events().collect();
        let first = |test: fn(&Event) -> bool| {
            events.iter().position(|it| test(it)).unwrap_or(events.len())
        };
        let first_march = first(is_a_move);
        let first_siege = first(is_news_of_a_siege).min(first_march);
        self.tidings(&events[..first_siege]);
        // A place falls before anyone marches into it, but is reached before it is besieged.
        let (begun, older) = self.sieges_by_age(&events);
        self.sieges(&older);
        self.tidings(&events[first_siege..first_march]);
        if self.subject.is_none() {
            self.change_the_subject();
        }
        self.marches(episode);
        self.take_breath();
        self.sieges(&begun);
        self.tidings(&events[first_march..]);
        self.take_breath();
        self.word_of_the_enemy(episode);
        self.lull(episode);
        self.paragraphs()
    }
}

fn is_a_move(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Moved { .. }
            | Sailed { .. }
            | Occupied { .. }
            | Split { .. }
            | Siege { news: SiegeEvent::Begun { .. }, .. }
    )
}

fn is_news_of_a_siege(event: &Event) -> bool {
    matches!(event, Event::Siege { news, .. } if !matches!(news, SiegeEvent::Pressed(_)))
}
