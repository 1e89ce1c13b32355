//! The war diary: the history as prose, with maps and the player's own words.
//!
//! It is made from the events alone, so no change of rules can alter what it has said. The events
//! are cut into `episodes`. A `Writer` tells each in turn, with a `Memory` of the war so far and a
//! `Voice` that remembers its own sentences. It tells the whole war for every edition, so that a
//! passage reads the same in all of them.

mod bookends;
mod brushes;
mod campaign;
mod deeds;
mod edition;
mod episodes;
mod fates;
mod fight;
mod hindsight;
mod marches;
mod memory;
mod months;
mod passage;
mod roll_call;
mod routes;
mod sieges;
mod stretch;
mod tally;
#[cfg(test)]
mod tests;
mod tidings;
mod working;
mod writer;

pub use campaign::in_brief;
pub use edition::Edition;
use edition::Span;
pub use passage::Passage;
use passage::{Entries, dates};

use super::block::Block;
use super::names::{Known, Names};
use super::voice::Voice;
use crate::base::words::paragraphs;
use crate::draw::Album;
use crate::game::{About, Anchor, Chronicle, Event, Note, Refused};
use crate::systems::campaign::Event as OnTheMap;

const NO_HINDSIGHT: &str =
    "The computer’s plans are shown only when a campaign against a general or a marshal is over.";

pub struct Diary {
    pub title: String,
    pub subtitle: String,
    pub passages: Vec<Passage>,
    pub album: Album,
    /// The dates of each that has been exported.
    pub instalments: Vec<String>,
    /// Whether there is anything to be told of the other side of the hill.
    pub has_hindsight: bool,
}

impl Diary {
    pub fn of(chronicle: &Chronicle, edition: Edition) -> Result<Self, Refused> {
        let known = Known::to(chronicle.side, &chronicle.game);
        let (names, span) = (known.as_ref().map(Known::names), edition.span(chronicle)?);
        let mut diary = Self {
            title: chronicle.name.clone(),
            subtitle: String::new(),
            passages: Vec::new(),
            album: Album::default(),
            instalments: instalments(chronicle, names),
            has_hindsight: names
                .is_some_and(|it| hindsight::minutes(chronicle, it).next().is_some()),
        };
        if edition.hindsight && !diary.has_hindsight {
            return Err(Refused::because(NO_HINDSIGHT));
        }
        match names.zip(chronicle.opening.theatre.as_ref()) {
            Some((names, opening)) => {
                diary.subtitle = format!("The war diary of {}", names.party(names.side));
                diary.passages =
                    campaign::tell(chronicle, (edition, &span), names, opening, &mut diary.album);
                if edition.hindsight {
                    hindsight::add(&mut diary.passages, chronicle, names);
                }
            }
            None => diary.tell_lone_battle(chronicle, edition, &span),
        }
        if let Some(number) = edition.fight.filter(|_| diary.passages.is_empty()) {
            return Err(Refused::because(format!("There has been no fight number {number}.")));
        }
        diary.add_the_players_words(chronicle, (edition, &span), names);
        diary.passages.retain(|passage| !passage.blocks.is_empty());
        let mut before = String::new();
        for (passage, names) in diary.passages.iter_mut().zip(std::iter::from_fn(|| names)) {
            let date = dates(passage.first_turn, passage.anchor.turn, names);
            if !passage.date.is_empty() {
                before.clear();
            } else if date != before {
                passage.date.clone_from(&date);
                before = date;
            }
        }
        Ok(diary)
    }

    /// A paragraph of his that has nothing to stand for, as after an undo, stays as a note.
    fn add_the_players_words(
        &mut self,
        chronicle: &Chronicle,
        (edition, span): (Edition, &Span),
        names: Option<Names>,
    ) {
        let entries = Entries::of(chronicle);
        for passage in &mut self.passages {
            passage.entry = entries.id_at(passage.anchor.moment.unwrap_or(u32::MAX));
        }
        for note in &chronicle.notes {
            let is_a_note = match note.about {
                Some(About::Regiment(_) | About::General(_)) => false,
                Some(About::Paragraph(it)) => {
                    let is_elsewhere = note.anchor.moment.is_some_and(|last| {
                        entries.id_at(last) == it.entry
                            && !span.has(entries.place_of(last), note.anchor.turn.max(1))
                    });
                    !self.passages.iter_mut().any(|passage| passage.rewrite(note)) && !is_elsewhere
                }
                None => true,
            };
            if is_a_note && span.has_note(note) {
                self.pin(note, edition, names);
            }
        }
    }

    fn tell_lone_battle(&mut self, chronicle: &Chronicle, edition: Edition, span: &Span) {
        let Some((battle, field)) = chronicle
            .game
            .play()
            .battle()
            .filter(|_| edition.fight.is_none_or(|number| number == 1))
        else {
            return;
        };
        let events: Vec<_> = chronicle.history.iter().flat_map(|entry| &entry.events).collect();
        let mut blocks = Vec::new();
        if !span.entries.is_empty() {
            blocks = super::battle::account::account(
                &events,
                field,
                &mut Voice::new(usize::MAX),
                Some(&mut self.album),
            );
            blocks.push(Block::Bill(super::battle::account::bill(battle, field).into()));
            blocks.extend(
                edition.full.then(|| working::of_battle(&events, field)).into_iter().flatten(),
            );
        }
        self.subtitle = paragraphs(&field.scenario.summary).join(" ");
        self.passages.push(Passage {
            anchor: Anchor::LONE_BATTLE,
            ..Passage::about([0; 2], [0; 2], blocks)
        });
    }

    /// A note whose fight has been undone, or has yet to be fought, goes with its turn.
    fn pin(&mut self, note: &Note, edition: Edition, names: Option<Names>) {
        let Anchor { turn, fight, moment } = note.anchor;
        let of_its_fight = self.passages.iter().position(|Passage { anchor, .. }| {
            fight.is_some() && (anchor.turn, anchor.fight) == (turn, fight)
        });
        let of_its_turn = self.passages.iter().rposition(|passage| {
            let is_after_it = match moment.filter(|_| edition.fight.is_none()) {
                Some(moment) => passage.first_moment <= moment,
                None => passage.anchor.fight.is_none(),
            };
            is_after_it && (passage.first_turn..=passage.anchor.turn).contains(&turn)
        });
        let place = match of_its_fight.or(of_its_turn) {
            Some(place) => place,
            None if edition.fight.is_some() || names.is_none() => return,
            None => {
                let when = (turn, moment.unwrap_or(u32::MAX));
                let is_earlier = |it: &&Passage| (it.anchor.turn, it.first_moment) <= when;
                let place = self.passages.iter().take_while(is_earlier).count();
                self.passages
                    .insert(place, Passage::about([turn; 2], [moment.unwrap_or(0); 2], Vec::new()));
                place
            }
        };
        self.passages[place].blocks.push(Block::Note(note.clone()));
    }
}

fn instalments(chronicle: &Chronicle, names: Option<Names>) -> Vec<String> {
    let turns = chronicle.history.iter().scan(1, |today, entry| {
        for event in &entry.events {
            if let Event::Campaign(OnTheMap::TurnBegan { turn }) = event {
                *today = *turn;
            }
        }
        Some(*today)
    });
    let turns: Vec<_> = [1].into_iter().chain(turns).collect();
    let each = chronicle.instalments.iter().scan(1, |first, end| {
        let last = turns[end.entries];
        let first = std::mem::replace(first, last).min(last);
        Some(names.map(|names| dates(first, last, names)).unwrap_or_default())
    });
    each.collect()
}
