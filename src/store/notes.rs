//! The player's own words and photographs.

use rusqlite::{Connection, TransactionBehavior};

use super::{Error, Fault, GameFile, game_at, head, pictures};
use crate::base::engine::Side;
use crate::game::{Anchor, NewNote, Note, Refused};

impl GameFile {
    /// Keeps a JPEG for a note to name, and returns its id.
    pub fn keep_photograph(&self, jpeg: &[u8]) -> Result<u32, Error> {
        pictures::keep(&self.connection, jpeg).map_err(|fault| Error::new(&self.path, fault))
    }

    pub fn write_note(&mut self, side: Option<Side>, note: &NewNote) -> Result<(), Error> {
        let mut write = || {
            let transaction =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let game = game_at(&transaction, head(&transaction)?)?;
            let (side, Anchor { turn, fight }) =
                (game.viewpoint(side) as u8, game.place_for(note)?);
            let are_known = "SELECT (?1 IS NULL OR ?1 IN (SELECT id FROM picture)) AND (?2 IS NULL OR ?2 IN (SELECT id FROM note WHERE side = ?3))";
            if !transaction.query_row(are_known, (note.photograph, note.replaces, side), |row| {
                row.get::<_, bool>(0)
            })? {
                return Err(Refused::because("That photograph or note is not in this game.").into());
            }
            transaction.execute(
                "INSERT INTO note (side, turn, fight, text, picture, replaces) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                (side, turn, fight, note.text.trim(), note.photograph, note.replaces),
            )?;
            Ok(transaction.commit()?)
        };
        write().map_err(|fault| Error::new(&self.path, fault))
    }
}

/// A side's notes as they now stand, oldest first.
pub(super) fn notes(connection: &Connection, side: Side) -> Result<Vec<Note>, Fault> {
    let mut query = connection.prepare(
        "SELECT id, turn, fight, text, picture FROM note
         WHERE side = ?1 AND (text != '' OR picture IS NOT NULL)
           AND id NOT IN (SELECT replaces FROM note WHERE replaces IS NOT NULL)
         ORDER BY id",
    )?;
    let notes = query.query_map([side as u8], |row| {
        let (id, turn, fight, text, photograph) = row.try_into()?;
        Ok(Note { id, anchor: Anchor { turn, fight }, text, photograph })
    })?;
    Ok(notes.collect::<Result<_, _>>()?)
}
