//! A game's past as one side's diary reads it, and how far that has been exported.

use rusqlite::OptionalExtension;

use super::history::path;
use super::{Error, Fault, GameFile, Timeline};
use crate::base::engine::Side;
use crate::game::{Bookmark, Chronicle};

/// What it takes to record that a chronicle has been exported.
pub struct ExportMark {
    side: Side,
    entry: i64,
    note: u32,
}

impl ExportMark {
    pub fn of(chronicle: &Chronicle) -> Self {
        let note = chronicle.notes.last().map_or(0, |note| note.id).max(chronicle.exported.note);
        Self { side: chronicle.side, entry: chronicle.ids.last().copied().unwrap_or(0), note }
    }
}

impl Timeline<'_> {
    /// With up to `entries` of the history.
    pub fn chronicle(self, side: Side, entries: usize) -> Result<Chronicle, Fault> {
        let (ids, history): (Vec<_>, Vec<_>) =
            path(self.connection, self.head.id, entries)?.0.into_iter().unzip();
        let query = "SELECT entry, note FROM export WHERE side = ?1";
        let marks = self.connection.query_row(query, [side as u8], |row| row.try_into());
        let (entry, note): (i64, u32) = marks.optional()?.unwrap_or((0, 0));
        let mut opening = self.game_at(ids.first().copied().unwrap_or(self.head.id))?.setting;
        self.illustrate(&mut opening)?;
        Ok(Chronicle {
            opening,
            notes: self.notes(side)?,
            // Whatever was played after the export has a higher id, even after an undo.
            exported: Bookmark { entries: ids.partition_point(|&id| id <= entry), note },
            game: self.game,
            side,
            history,
            ids,
        })
    }
}

impl GameFile {
    pub fn mark_exported(&self, ExportMark { side, entry, note }: ExportMark) -> Result<(), Error> {
        let mark = self.connection.execute(
            "REPLACE INTO export (side, entry, note) VALUES (?1, ?2, ?3)",
            (side as u8, entry, note),
        );
        mark.map(drop).map_err(|error| Error::new(&self.path, error.into()))
    }
}
