//! A passage of the diary, and the player's own words in it.

use std::collections::BTreeSet;

use crate::base::words::date;
use crate::game::{About, Anchor, Chronicle, Note, Paragraph, moment_after};
use crate::prose::block::Block;
use crate::prose::names::Names;
use crate::systems::campaign::Turn;

pub struct Passage {
    /// Blank if it is that of the passage before.
    pub date: String,
    /// A fight has one, and so has a summing-up.
    pub title: String,
    pub anchor: Anchor,
    /// It covers the turns from this to its anchor's.
    pub(super) first_turn: Turn,
    /// Likewise for its moments.
    pub first_moment: u32,
    /// Whether it tells what happened in those turns, as an opening or a summing-up does not.
    pub(super) is_of_the_day: bool,
    /// The id of the entry in which it ends.
    pub entry: u32,
    pub blocks: Vec<Block>,
}

impl Passage {
    pub(super) fn about(
        [first_turn, turn]: [Turn; 2],
        [first_moment, moment]: [u32; 2],
        blocks: Vec<Block>,
    ) -> Self {
        let anchor = Anchor { turn, fight: None, moment: Some(moment) };
        Self {
            date: String::new(),
            title: String::new(),
            anchor,
            first_turn,
            first_moment,
            is_of_the_day: false,
            entry: 0,
            blocks,
        }
    }

    /// Puts a note in the place of one of its paragraphs, if that is what it is for.
    pub(super) fn rewrite(&mut self, note: &Note) -> bool {
        let Some(About::Paragraph(Paragraph { from, entry, place })) = note.about else {
            return false;
        };
        let is_its_own = (from, entry, note.anchor) == (self.first_moment, self.entry, self.anchor);
        let mut paragraphs = self
            .blocks
            .iter_mut()
            .filter(|it| matches!(it, Block::Prose(_) | Block::Rewritten(..)));
        let Some(block) = paragraphs.nth(place as usize).filter(|_| is_its_own) else {
            return false;
        };
        let Block::Prose(ours) = block else { return false };
        *block = Block::Rewritten(note.clone(), std::mem::take(ours));
        true
    }
}

/// Where each entry of a history ends, and its id.
pub(super) struct Entries(Vec<(u32, u32)>);

impl Entries {
    pub fn of(chronicle: &Chronicle) -> Self {
        let ends = chronicle.history.iter().scan(0, |moment, entry| {
            *moment += entry.events.len() as u32;
            Some(*moment)
        });
        Self(ends.zip(chronicle.ids.iter().map(|&id| id as u32)).collect())
    }

    /// The place in the history of the one that has a moment.
    pub fn place_of(&self, moment: u32) -> usize {
        self.0.partition_point(|&(end, _)| end < moment).min(self.0.len().saturating_sub(1))
    }

    pub fn id_at(&self, moment: u32) -> u32 {
        self.0.get(self.place_of(moment)).map_or(0, |it| it.1)
    }

    /// The first and last moments of each passage that has been rewritten, and not since undone.
    /// One of a single moment, such as a summing-up, stands between the others.
    pub fn rewritten<'a>(
        &self,
        chronicle: &'a Chronicle,
    ) -> impl Iterator<Item = ([u32; 2], &'a Note)> {
        chronicle.notes.iter().filter_map(|note| match (&note.about, note.anchor.moment) {
            (Some(About::Paragraph(it)), Some(last))
                if it.from < last && self.id_at(last) == it.entry =>
            {
                Some(([it.from, last], note))
            }
            _ => None,
        })
    }

    /// The moments after which a passage always ends, so that neither what has been posted nor what
    /// the player has rewritten takes in any more.
    pub fn ends(&self, chronicle: &Chronicle) -> BTreeSet<u32> {
        let posts =
            chronicle.instalments.iter().map(|it| moment_after(&chronicle.history[..it.entries]));
        let rewritten = self.rewritten(chronicle);
        posts
            .chain(rewritten.flat_map(|([first, last], _)| [first.saturating_sub(1), last]))
            .collect()
    }
}

/// `7 May 1809`, `7 to 21 May 1809`, or `28 May to 4 June 1809`
pub(super) fn dates(first: Turn, last: Turn, names: Names) -> String {
    if first == last {
        return names.date(first);
    }
    let [from, to] = [first, last].map(|turn| date(names.theatre.scenario.date(turn)));
    let shared =
        from.rsplit(' ').zip(to.rsplit(' ')).take_while(|(one, other)| one == other).count();
    let opening =
        from.split(' ').take(3_usize.saturating_sub(shared)).collect::<Vec<_>>().join(" ");
    if opening.is_empty() { to } else { format!("{opening} to {to}") }
}
