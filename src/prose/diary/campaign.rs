//! A campaign from its first day to its last, passage by passage.

use super::edition::{Edition, Span};
use super::episodes::{Cuts, Episode, begins_a_month, episodes, first_turn};
use super::fight::{Scene, bill, situation};
use super::memory::Memory;
use super::passage::{Entries, Passage, dates};
use super::stretch::Stretch;
use super::writer::Writer;
use super::{bookends, working};
use crate::draw::Album;
use crate::game::{Chronicle, Entry, moment_after};
use crate::prose::annals::{fights, musters};
use crate::prose::battle::account::account;
use crate::prose::block::Block;
use crate::prose::names::Names;
use crate::prose::voice::Voice;
use crate::systems::campaign::{Step, Theatre, Turn};

/// A caption is also its picture's alternative text, so it may come only half as often as a sentence.
const MOST_CAPTIONS_ALIKE: usize = 2;

struct Book<'a> {
    edition: Edition,
    /// What the campaign began under, for its maps.
    opening: &'a Theatre,
    writer: Writer<'a>,
    captions: Voice,
    album: &'a mut Album,
    /// The marches that have yet to be drawn.
    stretch: Stretch,
    passages: Vec<Passage>,
}

fn prose(paragraphs: Vec<String>) -> Vec<Block> {
    paragraphs.into_iter().map(Block::Prose).collect()
}

pub fn tell(
    chronicle: &Chronicle,
    (edition, span): (Edition, &Span),
    names: Names,
    opening: &Theatre,
    album: &mut Album,
) -> Vec<Passage> {
    let (history, entries) = (&chronicle.history, Entries::of(chronicle));
    let (fights, rewritten) =
        (fights(history, names), entries.rewritten(chronicle).collect::<Vec<_>>());
    // A passage that has been rewritten is wanted whole or not at all.
    let is_wanted = |moment, place, turn| match rewritten
        .iter()
        .find(|([first, last], _)| (*first..=*last).contains(&moment))
    {
        Some(&([_, last], note)) => span.has(entries.place_of(last), note.anchor.turn),
        None => span.has(place, turn),
    };
    let episodes = episodes(
        history,
        &fights,
        &Cuts { ends: entries.ends(chronicle), is_wanted: &is_wanted },
        names,
    );
    let writer = Writer::new(names, Memory::at_the_start(opening, names.side));
    let (captions, stretch, passages) =
        (Voice::new(MOST_CAPTIONS_ALIKE), Stretch::default(), Vec::new());
    let mut book = Book { edition, opening, writer, captions, album, stretch, passages };
    let is_general = edition.fight.is_none();
    if span.has(0, 1) && is_general {
        book.passages.push(Passage::about(
            [1; 2],
            [0; 2],
            prose(vec![bookends::opening(names, opening)]),
        ));
    }
    let musters = musters(history, names.side, names);
    for episode in &episodes {
        let (turn, moment) = (episode.first_turn, episode.moments[0]);
        let muster = musters.get(usize::from(turn).saturating_sub(1));
        book.writer.memory.army = muster.copied().unwrap_or(book.writer.memory.army);
        if turn > book.writer.turn && begins_a_month(turn, names) {
            book.sum_up(
                turn - 1,
                moment,
                is_general && span.has(entries.place_of(moment), turn - 1),
            );
        }
        let is_the_fight = |number| episode.fight.is_some_and(|fight| fight.number == number);
        book.tell(episode, episode.is_wanted && edition.fight.is_none_or(is_the_fight));
    }
    book.illustrate();
    let (moment, today) = (moment_after(history), names.campaign.turn());
    if is_general && span.has(history.len().saturating_sub(1), today) {
        let closing = bookends::closing(chronicle, &fights, names);
        book.passages.extend(
            closing.map(|words| Passage::about([today; 2], [moment + 1; 2], prose(vec![words]))),
        );
        if let Step::Ended(_) = names.campaign.step() {
            let fates = [
                ("The generals", prose(book.writer.fates_of_the_generals())),
                ("The regiments", book.writer.fates_of_the_regiments()),
            ];
            for ((title, blocks), moment) in fates.into_iter().zip(moment + 2..) {
                book.passages.push(Passage {
                    title: title.into(),
                    ..Passage::about([today; 2], [moment; 2], blocks)
                });
            }
        }
    }
    book.passages
}

impl<'a> Book<'a> {
    fn tell(&mut self, episode: &'a Episode<'a>, is_wanted: bool) {
        let names = self.writer.names;
        self.writer.turn_to(episode.turn);
        self.captions.turn_to(episode.turn);
        let mut blocks = match episode.fight {
            Some(fight) => self.tell_a_fight(Scene { fight, episode }, is_wanted),
            None => prose(self.writer.between_fights(episode)),
        };
        self.writer.memory.note(episode, names);
        if !is_wanted {
            return;
        } else if episode.fight.is_none() {
            self.stretch.extend(episode, names);
            self.stretch.note_what_was_told(&self.writer.memory.whereabouts, names.theatre.map());
        }
        match self.edition.full {
            true => blocks.extend(working::of(episode, names)),
            false => blocks.extend(working::asides(episode, names)),
        }
        let mut passage =
            Passage::about([episode.first_turn, episode.turn], episode.moments, blocks);
        passage.is_of_the_day = true;
        if let Some(fight) = episode.fight {
            (passage.title, passage.anchor.fight) = (fight.title.clone(), Some(fight.number));
        }
        self.passages
            .extend(Some(passage).filter(|it| !it.blocks.is_empty() || self.edition.hindsight));
    }

    fn tell_a_fight(
        &mut self,
        scene @ Scene { fight, episode }: Scene,
        is_wanted: bool,
    ) -> Vec<Block> {
        let (names, mut blocks) = (self.writer.names, prose(self.writer.before_the_fight(scene)));
        self.writer.memory.note_the_field(fight);
        if is_wanted {
            self.stretch.note_what_was_told(&self.writer.memory.whereabouts, names.theatre.map());
            let approach = self.stretch.approach_to(fight.record.at, self.opening.map());
            self.illustrate();
            let (mut situation, caption) = situation(scene, names, &mut self.captions);
            situation.tracks.splice(..0, approach);
            blocks.push(Block::Map(self.album.campaign(
                self.opening,
                &situation,
                &self.writer.memory.towns,
                caption,
            )));
        }
        if let Some(field) = scene.field() {
            blocks.extend(account(
                &episode.events,
                field,
                &mut self.writer.voice,
                Some(&mut *self.album).filter(|_| is_wanted),
            ));
        }
        blocks.extend(prose(self.writer.after_the_fight(scene)));
        blocks.extend((self.edition.full || scene.working().is_none()).then(|| bill(fight, names)));
        blocks
    }

    /// Of the month that ends with a turn. It is written at the `moment` when the next begins.
    fn sum_up(&mut self, last: Turn, moment: u32, is_wanted: bool) {
        self.illustrate();
        self.writer.turn_to(last);
        let (date, paragraphs) = self.writer.sum_up_the_month();
        if is_wanted {
            self.passages.push(Passage {
                date,
                ..Passage::about([last; 2], [moment; 2], prose(paragraphs))
            });
        }
    }

    /// Puts the maps of the marches since the last fight, or the first of the month, after the last that was told.
    fn illustrate(&mut self) {
        let (stretch, Writer { names, memory, .. }) =
            (std::mem::take(&mut self.stretch), &self.writer);
        let Some(passage) = self.passages.iter_mut().rfind(|it| !it.blocks.is_empty()) else {
            return;
        };
        for (situation, caption) in stretch.sheets(*names, &mut self.captions) {
            passage.blocks.push(Block::Map(self.album.campaign(
                self.opening,
                &situation,
                &memory.towns,
                caption,
            )));
        }
    }
}

/// Some of the history, with a date and a few sentences for each march and fight.
pub fn in_brief(history: &[Entry], names: Names) -> Vec<(String, String)> {
    let (fights, cuts) =
        (fights(history, names), Cuts { ends: Default::default(), is_wanted: &|_, _, _| true });
    let mut writer = Writer::new(names, Memory::default());
    writer.memory.army = names.theatre.scenario.men_in_army(names.side);
    writer.turn_to(first_turn(history, names));
    let episodes = episodes(history, &fights, &cuts, names);
    let each = episodes.iter().map(|episode| {
        writer.turn_to(episode.turn);
        let told = match episode.fight {
            Some(fight) => writer.fight_in_brief(Scene { fight, episode }),
            None => writer.between_fights(episode).join(" "),
        };
        writer.memory.note(episode, names);
        (dates(episode.first_turn, episode.turn, names), told)
    });
    each.collect()
}
