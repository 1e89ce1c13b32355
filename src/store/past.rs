//! A game's past: reading it, looking at any moment of it, and starting afresh from one.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::history::{entry, path};
use super::notes::notes;
use super::{Error, Fault, GameFile, game_at, head, row};
use crate::base::engine::Side;
use crate::game::{Bookmark, Chronicle, Entry, Game, Refused};

/// What it takes to record that a chronicle has been exported.
pub struct Receipt {
    side: Side,
    entry: i64,
    note: u32,
}

impl GameFile {
    /// With up to `entries` of the history, and the id of each. `side` is as for [`Game::viewpoint`].
    pub fn chronicle(
        &mut self,
        side: Option<Side>,
        entries: usize,
    ) -> Result<(Chronicle, Vec<i64>), Error> {
        let mut read = || {
            let transaction = self.connection.transaction()?;
            let head = head(&transaction)?;
            let (game, (path, _)) =
                (game_at(&transaction, head)?, path(&transaction, head.id, entries)?);
            let (side, (ids, history)): (_, (Vec<_>, Vec<_>)) =
                (game.viewpoint(side), path.into_iter().unzip());
            let marks = transaction.query_row(
                "SELECT entry, note FROM export WHERE side = ?1",
                [side as u8],
                |row| row.try_into(),
            );
            let (entry, note): (i64, u32) = marks.optional()?.unwrap_or_default();
            let chronicle = Chronicle {
                opening: game_at(
                    &transaction,
                    row(&transaction, ids.first().copied().unwrap_or(head.id))?,
                )?
                .setting,
                notes: notes(&transaction, side)?,
                // Whatever was played after the export has a higher id, even after an undo.
                exported: Bookmark { entries: ids.partition_point(|&id| id <= entry), note },
                game,
                side,
                history,
            };
            Ok((chronicle, ids))
        };
        let (mut chronicle, ids) = read().map_err(|fault| Error::new(&self.path, fault))?;
        self.illustrate(&mut chronicle.opening)?;
        Ok((chronicle, ids))
    }

    pub fn mark_exported(&self, Receipt { side, entry, note }: Receipt) -> Result<(), Error> {
        let mark = self.connection.execute(
            "REPLACE INTO export (side, entry, note) VALUES (?1, ?2, ?3)",
            (side as u8, entry, note),
        );
        mark.map(drop).map_err(|error| Error::new(&self.path, error.into()))
    }

    /// The game just after one of its decisions, and that decision.
    pub fn moment(&mut self, id: i64) -> Result<(Game, Entry), Error> {
        let mut read = || {
            let transaction = self.connection.transaction()?;
            Ok((game_at(&transaction, known(&transaction, id)?)?, entry(&transaction, id)?.0))
        };
        read().map_err(|fault| Error::new(&self.path, fault))
    }

    /// Writes a new game that has this one's history up to a decision, with the notes up to its turn.
    /// The file appears whole or not at all, and never replaces another.
    pub fn branch(&mut self, id: i64, to: &Path) -> Result<(), Error> {
        let turn = self.moment(id)?.0.on_map().map_or(0, |(campaign, _)| campaign.turn());
        let write = || {
            let draft = super::formats::copy_beside(&self.connection, to)?;
            let copy = Connection::open(&draft)?;
            copy.execute("UPDATE head SET entry = ?1, revision = 0", [id])?;
            copy.execute("DELETE FROM note WHERE turn > ?1", [turn])?;
            copy.execute_batch(
                "DELETE FROM undone; DELETE FROM export; DELETE FROM draft;
                 WITH RECURSIVE kept (id) AS (SELECT entry FROM head UNION SELECT parent FROM entry JOIN kept USING (id) WHERE parent IS NOT NULL)
                 DELETE FROM entry WHERE id NOT IN kept;
                 PRAGMA foreign_keys = OFF;
                 DELETE FROM document WHERE id NOT IN (
                     SELECT scenario FROM entry WHERE scenario IS NOT NULL UNION SELECT field FROM entry WHERE field IS NOT NULL
                     UNION SELECT rules FROM entry UNION SELECT decision FROM entry UNION SELECT position FROM entry);
                 VACUUM;",
            )?;
            drop(copy);
            Ok(draft.persist_noclobber(to).map_err(|error| error.error)?)
        };
        write().map_err(|fault| Error::new(to, fault))
    }
}

impl Receipt {
    /// `ids` are those that came with the chronicle.
    pub fn of(chronicle: &Chronicle, ids: &[i64]) -> Self {
        let note = chronicle.notes.last().map_or(0, |note| note.id).max(chronicle.exported.note);
        Self { side: chronicle.side, entry: ids.last().copied().unwrap_or(0), note }
    }
}

fn known(connection: &Connection, id: i64) -> Result<super::Head, Fault> {
    match connection.query_row("SELECT ?1 IN (SELECT id FROM entry)", [id], |row| row.get(0))? {
        true => row(connection, id),
        false => Err(Refused::because(format!("This game has no moment number {id}.")).into()),
    }
}
