//! The war diary: the history as prose, with maps and the player's own notes.
//!
//! It is made from the events alone, so no change of rules can alter what it has said. The events
//! are cut into `episodes`; `marches` tells those between the fights, and `action` each fight.

mod action;
mod bookends;
mod episodes;
mod marches;
mod stretch;
#[cfg(test)]
mod tests;
mod working;

use std::collections::BTreeMap;

pub use action::title as title_of;
use episodes::{Episode, episodes};
use serde::Deserialize;
use stretch::Stretch;

use super::block::Block;
use super::names::{Known, Names};
use crate::base::engine::Side;
use crate::base::grid::Square;
use crate::base::words::paragraphs;
use crate::draw::Album;
use crate::game::{Anchor, Chronicle, Entry, Note, Refused};
use crate::systems::campaign;
use crate::systems::campaign::{Theatre, Turn};

pub struct Diary {
    pub title: String,
    pub subtitle: String,
    pub passages: Vec<Passage>,
    pub album: Album,
}

pub struct Passage {
    /// Blank if it is that of the passage before.
    pub date: String,
    /// Only a fight has one.
    pub title: String,
    pub anchor: Anchor,
    /// It covers the turns from this to its anchor's.
    first_turn: Turn,
    pub blocks: Vec<Block>,
}

/// Which diary is wanted.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DiaryEdition"))]
#[serde(default)]
pub struct Edition {
    /// With every die and modifier.
    pub full: bool,
    /// Only what has happened since the last export.
    pub new: bool,
    /// Only the fight with this number, counting from 1.
    pub fight: Option<u32>,
}

impl Diary {
    pub fn of(chronicle: &Chronicle, edition: Edition) -> Result<Self, Refused> {
        let mut diary = Self {
            title: chronicle.game.title().into(),
            subtitle: String::new(),
            passages: Vec::new(),
            album: Album::default(),
        };
        let known = Known::to(chronicle.side, &chronicle.game);
        let names = known.as_ref().map(Known::names);
        match names.zip(chronicle.opening.theatre.as_ref()) {
            Some((names, opening)) => diary.tell_campaign(chronicle, edition, names, opening),
            None => diary.tell_lone_battle(chronicle, edition),
        }
        if let Some(number) = edition.fight.filter(|_| diary.passages.is_empty()) {
            return Err(Refused::because(format!("There has been no fight number {number}.")));
        }
        let is_wanted = |note: &&Note| !edition.new || note.id > chronicle.exported.note;
        chronicle.notes.iter().filter(is_wanted).for_each(|note| diary.pin(note, edition, names));
        let mut before = String::new();
        for (passage, names) in diary.passages.iter_mut().zip(std::iter::from_fn(|| names)) {
            let date = dates(passage.first_turn, passage.anchor.turn, names);
            if date != before {
                passage.date.clone_from(&date);
            }
            before = date;
        }
        Ok(diary)
    }

    fn tell_campaign(
        &mut self,
        chronicle: &Chronicle,
        edition: Edition,
        names: Names,
        opening: &Theatre,
    ) {
        self.subtitle = format!("The war diary of {}", names.party(names.side));
        let first_wanted = if edition.new { chronicle.exported.entries } else { 0 };
        if first_wanted == 0 && edition.fight.is_none() {
            self.passages.push(Passage::about(
                1,
                1,
                vec![Block::Prose(bookends::opening(names, opening))],
            ));
        }
        let (mut towns, mut stretch) = (towns_at_the_start(opening), Stretch::default());
        for episode in episodes(&chronicle.history, first_wanted, names) {
            let is_wanted = episode.is_wanted
                && edition.fight.is_none_or(|number| {
                    episode.fight.as_ref().is_some_and(|fight| fight.0 == number)
                });
            let blocks = match &episode.fight {
                _ if !is_wanted => Vec::new(),
                Some((number, fought)) => {
                    let (mut situation, caption) = action::situation(&episode, fought, names);
                    situation.tracks.splice(..0, stretch.approach_to(fought.at));
                    self.illustrate(std::mem::take(&mut stretch), names, opening, &towns);
                    let map = self.album.campaign(opening, &situation, &towns, caption);
                    action::tell(&episode, (*number, fought), map, edition, names, &mut self.album)
                }
                None => {
                    stretch.extend(&episode, names);
                    marches::tell(&episode, names).into_iter().map(Block::Prose).collect()
                }
            };
            episode.campaign_events().for_each(|event| note_the_towns(event, &mut towns, names));
            if is_wanted {
                self.add(&episode, blocks, edition, names);
            }
        }
        self.illustrate(stretch, names, opening, &towns);
        let is_news = edition.fight.is_none() && first_wanted < chronicle.history.len();
        if let Some(words) = bookends::closing(chronicle, names).filter(|_| is_news) {
            self.passages.push(Passage::about(
                names.campaign.turn(),
                names.campaign.turn(),
                vec![Block::Prose(words)],
            ));
        }
    }

    fn add(&mut self, episode: &Episode, mut blocks: Vec<Block>, edition: Edition, names: Names) {
        blocks.extend(working::asides(episode, names));
        blocks.extend(edition.full.then(|| working::of(episode, names)).into_iter().flatten());
        let mut passage = Passage::about(episode.first_turn, episode.turn, blocks);
        if let Some((number, fought)) = &episode.fight {
            (passage.title, passage.anchor.fight) = (title_of(fought, names), Some(*number));
        }
        if !passage.blocks.is_empty() {
            self.passages.push(passage);
        }
    }

    /// Puts the maps of a stretch of marching after the last that was told of it.
    fn illustrate(
        &mut self,
        stretch: Stretch,
        names: Names,
        opening: &Theatre,
        towns: &BTreeMap<Square, Side>,
    ) {
        let figures = stretch
            .sheets(names)
            .into_iter()
            .map(|(situation, caption)| self.album.campaign(opening, &situation, towns, caption));
        let figures: Vec<_> = figures.map(Block::Map).collect();
        if let Some(passage) = self.passages.last_mut() {
            passage.blocks.extend(figures);
        }
    }

    fn tell_lone_battle(&mut self, chronicle: &Chronicle, edition: Edition) {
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
        if !edition.new || chronicle.exported.entries < chronicle.history.len() {
            blocks = super::battle::account::account(&events, field, 0, &mut self.album);
            blocks.push(super::battle::account::bill(battle, field));
            blocks.extend(
                edition.full.then(|| working::of_battle(&events, field)).into_iter().flatten(),
            );
        }
        self.subtitle = paragraphs(&field.scenario.summary).join(" ");
        self.passages.push(Passage { anchor: Anchor::LONE_BATTLE, ..Passage::about(0, 0, blocks) });
    }

    /// A note whose fight has been undone, or has yet to be fought, goes with its turn.
    fn pin(&mut self, note: &Note, edition: Edition, names: Option<Names>) {
        let Anchor { turn, fight } = note.anchor;
        let of_its_fight = self
            .passages
            .iter()
            .position(|passage| fight.is_some() && passage.anchor == note.anchor);
        let of_its_turn = self.passages.iter().rposition(|passage| {
            passage.anchor.fight.is_none()
                && (passage.first_turn..=passage.anchor.turn).contains(&turn)
        });
        let place = match of_its_fight.or(of_its_turn) {
            Some(place) => place,
            None if edition.fight.is_some() || names.is_none() => return,
            None => {
                let place = self.passages.partition_point(|passage| passage.anchor.turn <= turn);
                self.passages.insert(place, Passage::about(turn, turn, Vec::new()));
                place
            }
        };
        self.passages[place].blocks.push(Block::Note(note.clone()));
    }
}

impl Passage {
    fn about(first_turn: Turn, turn: Turn, blocks: Vec<Block>) -> Self {
        Self {
            date: String::new(),
            title: String::new(),
            anchor: Anchor { turn, fight: None },
            first_turn,
            blocks,
        }
    }
}

/// `7 May 1809`, `7 to 21 May 1809`, or `28 May to 4 June 1809`
fn dates(first: Turn, last: Turn, names: Names) -> String {
    let [from, to] = [first, last].map(|turn| names.date(turn));
    let shared =
        from.rsplit(' ').zip(to.rsplit(' ')).take_while(|(one, other)| one == other).count();
    let opening =
        from.split(' ').take(3_usize.saturating_sub(shared)).collect::<Vec<_>>().join(" ");
    if opening.is_empty() { to } else { format!("{opening} to {to}") }
}

fn towns_at_the_start(opening: &Theatre) -> BTreeMap<Square, Side> {
    let (scenario, map) = (&opening.scenario, opening.map());
    let listed = map.places.iter().filter_map(|(&at, place)| Some((at, place.held_by?)));
    let occupied =
        scenario.columns.iter().filter(|(_, at)| map.is(*at, campaign::PlaceKind::Location));
    listed.chain(occupied.map(|(column, at)| (*at, column.side))).collect()
}

fn note_the_towns(event: &campaign::Event, towns: &mut BTreeMap<Square, Side>, names: Names) {
    let (at, side) = match *event {
        campaign::Event::Occupied { column, location } => (location, names.campaign[column].side),
        campaign::Event::TownFell { location, to } => (location, to),
        campaign::Event::EnemyFound {
            enemy,
            at,
            threat: campaign::Threat::Garrison { .. },
            ..
        } => (at, names.campaign[enemy].side),
        _ => return,
    };
    towns.insert(at, side);
}

/// Some of the history, with a date and a few sentences for each march and fight.
pub fn in_brief(history: &[Entry], names: Names) -> Vec<(String, String)> {
    let each = episodes(history, 0, names).into_iter().map(|episode| {
        let told = episode.fight.as_ref().map_or_else(
            || marches::tell(&episode, names).join(" "),
            |(_, fought)| action::in_brief(&episode, fought, names),
        );
        (dates(episode.first_turn, episode.turn, names), told)
    });
    each.collect()
}
