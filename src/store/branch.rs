//! A what-if: a new game that has an old one's history up to some decision.

use std::path::Path;

use rusqlite::Connection;

use super::{Error, GameFile, disk};

/// The notes as they now read, the entries that lead to the head, and what those need.
const PRUNE: &str = "
    DELETE FROM undone; DELETE FROM export; DELETE FROM draft;
    DELETE FROM note WHERE id IN (SELECT replaces FROM note) OR (text = '' AND picture IS NULL);
    UPDATE note SET replaces = NULL;
    WITH RECURSIVE kept (id) AS (
        SELECT entry FROM head UNION SELECT parent FROM entry JOIN kept USING (id) WHERE parent IS NOT NULL)
    DELETE FROM entry WHERE id NOT IN kept;
    DELETE FROM document WHERE id NOT IN (
        SELECT scenario FROM entry WHERE scenario IS NOT NULL
        UNION SELECT rules FROM entry UNION SELECT decision FROM entry UNION SELECT position FROM entry);";

impl GameFile {
    /// It has the notes up to that decision's turn. The file appears whole or not at all, and never
    /// replaces another.
    pub fn branch(&mut self, id: i64, to: &Path) -> Result<(), Error> {
        let (then, _) = self.read(|timeline| timeline.moment(id))?;
        let turn = then.on_map().map_or(0, |(campaign, _)| campaign.turn());
        let backdrop =
            then.on_map().and_then(|(_, theatre)| Some(theatre.map().picture.as_ref()?.id));
        let write = || {
            let draft = disk::copy_beside(&self.connection, to)?;
            let copy = Connection::open(&draft)?;
            copy.pragma_update(None, "foreign_keys", false)?;
            copy.execute("UPDATE head SET entry = ?1, revision = 0", [id])?;
            copy.execute_batch(PRUNE)?;
            copy.execute("DELETE FROM note WHERE turn > ?1", [turn])?;
            copy.execute(
                "DELETE FROM picture WHERE id IS NOT ?1 AND id NOT IN (SELECT picture FROM note WHERE picture IS NOT NULL)",
                [backdrop],
            )?;
            // What has been deleted stays in the file until this.
            copy.execute_batch("VACUUM")?;
            drop(copy);
            disk::publish(draft, to)
        };
        write().map_err(|fault| Error::new(to, fault))
    }
}
