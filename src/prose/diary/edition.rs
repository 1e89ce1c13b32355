//! Which part of the diary is wanted.

use std::ops::{Range, RangeInclusive};

use serde::Deserialize;

use crate::game::{Bookmark, Chronicle, Note, Refused, moment_after};
use crate::systems::campaign::Turn;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DiaryEdition", optional_fields))]
#[serde(default)]
pub struct Edition {
    /// With every die and modifier.
    pub full: bool,
    /// With what the computer knew and meant, once the war is over.
    pub hindsight: bool,
    /// Only what has happened since the last export.
    pub new: bool,
    /// Only what was new at an earlier export, counting from 1.
    pub instalment: Option<u32>,
    /// Only the fight with this number, counting from 1.
    pub fight: Option<u32>,
    /// Only the turns from one to another.
    pub from: Option<Turn>,
    pub to: Option<Turn>,
}

/// What an edition takes in.
pub(super) struct Span {
    pub entries: Range<usize>,
    pub turns: RangeInclusive<Turn>,
    notes: RangeInclusive<u32>,
    moments: RangeInclusive<u32>,
}

impl Edition {
    /// Whether its export is the end of an instalment.
    pub fn is_up_to_date(self) -> bool {
        (self.instalment, self.fight, self.from, self.to) == (None, None, None, None)
    }

    pub(super) fn span(self, chronicle: &Chronicle) -> Result<Span, Refused> {
        let (ends, start) = (&chronicle.instalments, Bookmark::default());
        let now = Bookmark { entries: chronicle.history.len(), note: u32::MAX };
        let (after, until) = match self.instalment.map(|number| number as usize) {
            Some(number) if (1..=ends.len()).contains(&number) => {
                (ends[..number - 1].last().copied().unwrap_or(start), ends[number - 1])
            }
            Some(number) => {
                let fault =
                    format!("There is no instalment {number}, of the {} exported.", ends.len());
                return Err(Refused::because(fault));
            }
            None => (ends.last().copied().filter(|_| self.new).unwrap_or(start), now),
        };
        let today = chronicle.game.on_map().map_or(1, |(campaign, _)| campaign.turn());
        let turns = self.from.unwrap_or(0)..=self.to.unwrap_or(Turn::MAX);
        if turns.is_empty() || *turns.start() > today || *turns.end() == 0 {
            return Err(Refused::because(format!(
                "Give turns from 1 to {today}, the earlier first."
            )));
        }
        let moment = |end: Bookmark| moment_after(&chronicle.history[..end.entries]);
        Ok(Span {
            moments: moment(after) + 1..=moment(until),
            entries: after.entries..until.entries,
            turns,
            notes: after.note + 1..=until.note,
        })
    }
}

impl Span {
    pub fn has(&self, entry: usize, turn: Turn) -> bool {
        self.entries.contains(&entry) && self.turns.contains(&turn)
    }

    /// A note that is corrected, or put under an old passage, is news, and is in the old instalment too.
    pub fn has_note(&self, note: &Note) -> bool {
        let is_an_afterthought = note.first_id > *self.notes.end()
            && note.anchor.moment.is_some_and(|moment| self.moments.contains(&moment));
        (is_an_afterthought || [note.id, note.first_id].iter().any(|id| self.notes.contains(id)))
            && self.turns.contains(&note.anchor.turn.max(1))
    }
}
