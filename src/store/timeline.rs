//! A game's history within one transaction: reading it, and adding to it.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};
use serde::Deserialize;

use super::documents::{Base, read, read_base, read_setting, write, write_after};
use super::{Fault, history};
use crate::game::{Entry, Game, Position, Refused, Reopened, Setting};
use crate::systems::campaign::Theatre;

pub struct Timeline<'a> {
    pub(super) connection: &'a Connection,
    pub(super) head: Row,
    /// The head's position, for the next to be written as a patch to.
    position: Base,
    /// As it now stands.
    pub game: Game,
    /// Grows with every change, undo included.
    pub revision: u32,
}

/// A decision, and the game as it stood when that was made.
pub struct Decision {
    pub entry: Entry,
    pub before: Game,
}

/// What can be done to a history.
pub enum Edit {
    /// With the game as it stands afterwards.
    Append(Box<Game>, Entry),
    Undo,
    Redo,
}

/// A row of the `entry` table, with its documents by their ids.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub id: i64,
    pub parent: Option<i64>,
    pub scenario: Option<i64>,
    pub rules: i64,
    pub decision: i64,
    pub position: i64,
}

impl Row {
    pub fn read(connection: &Connection, id: i64) -> Result<Self, Fault> {
        let query = "SELECT parent, scenario, rules, decision, position FROM entry WHERE id = ?1";
        let (parent, scenario, rules, decision, position) =
            connection.query_row(query, [id], |row| row.try_into())?;
        Ok(Self { id, parent, scenario, rules, decision, position })
    }

    pub fn head(connection: &Connection) -> Result<Self, Fault> {
        Self::read(
            connection,
            connection.query_row("SELECT entry FROM head", [], |row| row.get(0))?,
        )
    }

    fn game(self, connection: &Connection, position: &Base) -> Result<Game, Fault> {
        let rules: Arc<_> = read_setting(connection, self.rules)?;
        let scenario = self.scenario.map(|id| read_setting(connection, id)).transpose()?;
        let theatre = scenario.map(|scenario| Theatre { scenario, rules: Arc::clone(&rules) });
        Ok(Game {
            setting: Setting { rules, theatre },
            position: Position::deserialize(&position.json)?,
        })
    }
}

impl<'a> Timeline<'a> {
    pub(super) fn read(connection: &'a Connection) -> Result<Self, Fault> {
        let head = Row::head(connection)?;
        let position = read_base(connection, head.position)?;
        let revision = connection.query_row("SELECT revision FROM head", [], |row| row.get(0))?;
        Ok(Self { connection, head, game: head.game(connection, &position)?, position, revision })
    }

    /// Writes the first entry of an empty file.
    pub(super) fn begin(
        connection: &Connection,
        game: &Game,
        opening: &Entry,
    ) -> Result<(), Fault> {
        let id = append(connection, None, game, opening)?;
        connection.execute("INSERT INTO head (entry, revision) VALUES (?1, 0)", [id])?;
        Ok(())
    }

    /// Tells this game from a copy of it that has come to the same revision by another road.
    pub fn stamp(&self) -> Result<u32, Fault> {
        let Game { setting: Setting { rules, theatre }, position } = &self.game;
        let scenario = theatre.as_ref().map(|theatre| &theatre.scenario);
        Ok(crc32fast::hash(&serde_json::to_vec(&(scenario, rules, position))?))
    }

    /// When the latest decision was made, in seconds since 1970.
    pub fn played_at(&self) -> Result<i64, Fault> {
        played_at(self.connection)
    }

    /// Up to `most` of the latest decisions, oldest first, and whether they go back to the beginning.
    pub fn history(&self, most: usize) -> Result<(Vec<Entry>, bool), Fault> {
        let (path, is_whole) = history::path(self.connection, self.head.id, most)?;
        Ok((path.into_iter().map(|(_, entry)| entry).collect(), is_whole))
    }

    /// A fight on a real table, by its number among all the fights.
    pub fn reopened(&self, fight: usize) -> Result<Reopened, Fault> {
        let path = history::path(self.connection, self.head.id, usize::MAX)?.0;
        let (ids, history): (Vec<_>, Vec<_>) = path.into_iter().unzip();
        Reopened::of(fight, &history, |place| self.game_at(ids[place]))
    }

    pub fn can_undo(&self) -> bool {
        self.head.parent.is_some()
    }

    pub fn can_redo(&self) -> Result<bool, Fault> {
        Ok(self.next_to_redo()?.is_some())
    }

    /// The decision that undo would take back.
    pub fn last(&self) -> Result<Option<Decision>, Fault> {
        let Some(parent) = self.head.parent else { return Ok(None) };
        Ok(Some(Decision {
            entry: read(self.connection, self.head.decision)?,
            before: self.game_at(parent)?,
        }))
    }

    /// The decision that redo would play.
    pub fn next(&self) -> Result<Option<Decision>, Fault> {
        let Some(id) = self.next_to_redo()? else { return Ok(None) };
        Ok(Some(Decision {
            entry: history::entry(self.connection, id)?.0,
            before: self.game.clone(),
        }))
    }

    /// The last decision, and the game before any roll for it, however often it has been rolled again.
    pub fn last_to_roll_again(&self) -> Result<Decision, Fault> {
        let (entry, parent) = history::entry(self.connection, self.head.id)?;
        Ok(Decision { entry, before: self.game_at(parent.unwrap_or(self.head.id))? })
    }

    /// The game just after one of its decisions, and that decision.
    pub fn moment(&self, id: i64) -> Result<(Game, Entry), Fault> {
        match self
            .connection
            .query_row("SELECT ?1 IN (SELECT id FROM entry)", [id], |row| row.get(0))?
        {
            true => Ok((self.game_at(id)?, history::entry(self.connection, id)?.0)),
            false => Err(Refused::because(format!("This game has no moment number {id}.")).into()),
        }
    }

    pub(super) fn game_at(&self, id: i64) -> Result<Game, Fault> {
        let row = Row::read(self.connection, id)?;
        row.game(self.connection, &read_base(self.connection, row.position)?)
    }

    pub(super) fn apply(self, edit: Edit) -> Result<(), Fault> {
        let connection = self.connection;
        let head = match edit {
            Edit::Append(game, entry) => {
                connection.execute("DELETE FROM undone", [])?;
                append(connection, Some(&self), &game, &entry)?
            }
            Edit::Undo => {
                let parent = self.head.parent.ok_or(Fault::NothingToUndo)?;
                connection.execute("INSERT INTO undone (entry) VALUES (?1)", [self.head.id])?;
                parent
            }
            Edit::Redo => {
                let next = self.next_to_redo()?.ok_or(Fault::NothingToRedo)?;
                connection.execute("DELETE FROM undone WHERE entry = ?1", [next])?;
                next
            }
        };
        connection.execute("UPDATE head SET entry = ?1, revision = revision + 1", [head])?;
        Ok(())
    }

    /// A child always has a higher id than its parent, so the lowest is the one undone last.
    fn next_to_redo(&self) -> Result<Option<i64>, Fault> {
        let query = "SELECT entry FROM undone ORDER BY entry LIMIT 1";
        Ok(self.connection.query_row(query, [], |row| row.get(0)).optional()?)
    }
}

pub(super) fn played_at(connection: &Connection) -> Result<i64, Fault> {
    Ok(connection
        .query_row("SELECT made_at FROM entry ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?)
}

/// The scenario and the rules seldom change, so an entry shares them with its parent if it can.
fn append(
    connection: &Connection,
    parent: Option<&Timeline>,
    game: &Game,
    entry: &Entry,
) -> Result<i64, Fault> {
    let scenario_of =
        |game: &Game| game.setting.theatre.as_ref().map(|theatre| theatre.scenario.clone());
    let scenario = match parent.filter(|parent| scenario_of(&parent.game) == scenario_of(game)) {
        Some(parent) => parent.head.scenario,
        None => scenario_of(game).map(|scenario| write(connection, &scenario)).transpose()?,
    };
    let rules = match parent.filter(|parent| parent.game.setting.rules == game.setting.rules) {
        Some(parent) => parent.head.rules,
        None => write(connection, &game.setting.rules)?,
    };
    let (base, position) =
        (parent.map(|parent| &parent.position), serde_json::to_value(&game.position)?);
    let (decision, position) =
        (write(connection, entry)?, write_after(connection, base, position)?.id);
    connection.execute(
        "INSERT INTO entry (parent, scenario, rules, decision, position) VALUES (?1, ?2, ?3, ?4, ?5)",
        (parent.map(|parent| parent.head.id), scenario, rules, decision, position),
    )?;
    Ok(connection.last_insert_rowid())
}
