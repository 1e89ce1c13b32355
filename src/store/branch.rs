//! A what-if: a new game that has an old one's history up to some decision.

use std::path::Path;

use super::notes::STANDING;
use super::{Error, GameFile, disk, history, name};
use crate::game::{moment_after, past_fights};

/// The notes as they now read, the entries that lead to the head, and what those need.
const PRUNE: &str = "
    DELETE FROM undone; DELETE FROM export; DELETE FROM draft; DELETE FROM note;
    INSERT INTO note (side, turn, fight, moment, about, text, picture, made_at)
        SELECT side, turn, fight, moment, about, text, picture, made_at FROM standing ORDER BY first_id, id;
    WITH RECURSIVE kept (id) AS (
        SELECT entry FROM head UNION SELECT parent FROM entry JOIN kept USING (id) WHERE parent IS NOT NULL)
    DELETE FROM entry WHERE id NOT IN kept;
    DELETE FROM document WHERE id NOT IN (
        SELECT scenario FROM entry WHERE scenario IS NOT NULL
        UNION SELECT rules FROM entry UNION SELECT decision FROM entry UNION SELECT position FROM entry);";

/// Notes from after a turn, so many fights, and a moment.
const UNPLAYED: &str = "
    DELETE FROM note WHERE turn > ?1
        OR (fight IS NULL AND turn = ?1 AND moment > ?3)
        OR (fight > ?2 AND coalesce(moment > ?3, true))";

impl GameFile {
    /// It has no note on what has yet to happen. The file appears whole or not at all, and never
    /// replaces another.
    pub fn branch(&mut self, id: i64, to: &Path) -> Result<(), Error> {
        let (then, past, title) = self.read(|timeline| {
            let (then, _) = timeline.moment(id)?;
            let path = history::path(timeline.connection, id, usize::MAX)?.0;
            Ok((
                then,
                path.into_iter().map(|(_, entry)| entry).collect::<Vec<_>>(),
                timeline.name()?,
            ))
        })?;
        let turn = then.on_map().map_or(0, |(campaign, _)| campaign.turn());
        let (fights, when) = match (then.on_map(), then.play().battle()) {
            (Some((_, theatre)), _) => {
                (past_fights(&past).len() as u32, theatre.scenario.when(turn))
            }
            (_, battle) => (
                then.is_finished().into(),
                format!("turn {}", battle.map_or(1, |it| it.0.turn().max(1))),
            ),
        };
        let backdrop =
            then.on_map().and_then(|(_, theatre)| Some(theatre.map().picture.as_ref()?.id));
        let mut write = || {
            let draft = disk::copy_beside(&mut self.connection, to)?;
            let copy = disk::connect(&draft)?;
            copy.pragma_update(None, "foreign_keys", false)?;
            copy.execute("UPDATE head SET entry = ?1, revision = 0", [id])?;
            name::write(&copy, &format!("{title}: what if, from {when}"))?;
            copy.execute_batch(&format!("CREATE TEMP TABLE standing AS {STANDING}; {PRUNE}"))?;
            copy.execute(UNPLAYED, (turn, fights, moment_after(&past)))?;
            copy.execute(
                "DELETE FROM picture WHERE id IS NOT ?1 AND id NOT IN (SELECT picture FROM note WHERE picture IS NOT NULL)",
                [backdrop],
            )?;
            // What has been deleted stays in the file until this.
            copy.execute_batch("VACUUM")?;
            drop(copy);
            Ok(disk::publish(draft, to)?)
        };
        write().map_err(|fault| Error::new(to, fault))
    }
}
