//! Copies an old game through its upgrades. Every document is written afresh, checksum and all.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::types::Value as Cell;
use rusqlite::{Connection, params_from_iter};
use serde::Deserialize;
use serde_json::{Value, json};

use super::upgrade::{StoredAs, Upgrade};
use crate::game::{Game, Setting};
use crate::store::Fault;
use crate::store::documents::{self, Base};
use crate::store::timeline::Row;
use crate::systems::campaign::Theatre;

/// The tables that name no documents, each after any that it refers to.
const PLAIN_TABLES: [&str; 5] = ["head", "undone", "picture", "note", "export"];

pub(super) struct OldGame<'a> {
    pub connection: &'a Connection,
    pub format: usize,
    /// Those that it has still to go through.
    pub upgrades: &'a [Upgrade],
}

impl OldGame<'_> {
    pub fn as_it_stands(&self) -> Result<Game, Fault> {
        let head = Row::head(self.connection)?;
        let whole = |json: Option<Value>| json.ok_or_else(documents::changed);
        let rules: Arc<_> =
            Deserialize::deserialize(&whole(self.upgraded(StoredAs::Rules, head.rules)?)?)?;
        let theatre = match head.scenario {
            Some(id) => Some(Theatre {
                scenario: Deserialize::deserialize(&whole(
                    self.upgraded(StoredAs::Scenario, id)?,
                )?)?,
                rules: Arc::clone(&rules),
            }),
            None => None,
        };
        let [_, position] = self.entry(head)?;
        Ok(Game {
            setting: Setting { rules, theatre },
            position: Deserialize::deserialize(&whole(position)?)?,
        })
    }

    /// `new` has the latest tables, all empty. Entries and notes keep their ids.
    pub fn rewritten(&self, mut new: Connection) -> Result<Connection, Fault> {
        let transaction = new.transaction()?;
        self.copy_entries(&transaction)?;
        self.copy_drafts(&transaction)?;
        PLAIN_TABLES.iter().try_for_each(|table| self.copy_table(table, &transaction))?;
        transaction.commit()?;
        Ok(new)
    }

    fn copy_entries(&self, new: &Connection) -> Result<(), Fault> {
        let write = |json: Option<Value>| {
            json.map_or_else(|| documents::write_damaged(new), |json| documents::write(new, &json))
        };
        let mut shared = HashMap::new();
        let mut share = |stored_as, id| -> Result<i64, Fault> {
            if let Some(&written) = shared.get(&id) {
                return Ok(written);
            }
            Ok(*shared.entry(id).or_insert(write(self.upgraded(stored_as, id)?)?))
        };
        // The entry just written, and its position. Any other parent is rare enough to do without.
        let mut previous: Option<(i64, Base)> = None;
        let mut entries = self.connection.prepare("SELECT id, made_at FROM entry ORDER BY id")?;
        for entry in entries.query_map([], |row| <(i64, i64)>::try_from(row))? {
            let (id, made_at) = entry?;
            let row = Row::read(self.connection, id)?;
            let [decision, position] = self.entry(row)?;
            let base =
                previous.take().filter(|(id, _)| row.parent == Some(*id)).map(|(_, base)| base);
            let position = match position {
                Some(json) => {
                    previous.insert((id, documents::write_after(new, base.as_ref(), json)?)).1.id
                }
                None => write(None)?,
            };
            let scenario = row.scenario.map(|id| share(StoredAs::Scenario, id)).transpose()?;
            new.execute(
                "INSERT INTO entry (id, parent, scenario, rules, decision, position, made_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                (id, row.parent, scenario, share(StoredAs::Rules, row.rules)?, write(decision)?, position, made_at),
            )?;
        }
        Ok(())
    }

    fn copy_drafts(&self, new: &Connection) -> Result<(), Fault> {
        let mut drafts = self.connection.prepare("SELECT battle, json FROM draft")?;
        for draft in drafts.query_map([], |row| <(String, String)>::try_from(row))? {
            let (battle, mut text) = draft?;
            if let Ok(json) = serde_json::from_str(&text) {
                text = self.upgrade(StoredAs::Draft, json)?.to_string();
            }
            new.execute("INSERT INTO draft (battle, json) VALUES (?1, ?2)", (battle, text))?;
        }
        Ok(())
    }

    fn copy_table(&self, table: &str, new: &Connection) -> Result<(), Fault> {
        let mut select =
            self.connection.prepare(&format!("SELECT * FROM {table} ORDER BY rowid"))?;
        let quoted = select.column_names().map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
        let columns: Vec<_> = quoted.collect();
        let blanks = vec!["?"; columns.len()].join(", ");
        let mut insert = new
            .prepare(&format!("INSERT INTO {table} ({}) VALUES ({blanks})", columns.join(", ")))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let cells: Vec<Cell> =
                (0..columns.len()).map(|place| row.get(place)).collect::<Result<_, _>>()?;
            insert.execute(params_from_iter(cells))?;
        }
        Ok(())
    }

    /// An entry's decision and position, each unless it is damaged.
    fn entry(&self, row: Row) -> Result<[Option<Value>; 2], Fault> {
        let field = match self.format {
            1 => self.connection.query_row(
                "SELECT field FROM entry WHERE id = ?1",
                [row.id],
                |row| row.get(0),
            )?,
            _ => None,
        };
        let field = field.map(|id| self.document(id)).transpose()?;
        let mut entry = json!({});
        entry["decision"] = self.document(row.decision)?.into();
        entry["position"] = self.document(row.position)?.filter(|_| field != Some(None)).into();
        entry["field"] = field.flatten().into();
        let mut entry = self.upgrade(StoredAs::Entry, entry)?;
        Ok(["decision", "position"]
            .map(|key| Some(entry[key].take()).filter(|json| !json.is_null())))
    }

    fn upgraded(&self, stored_as: StoredAs, id: i64) -> Result<Option<Value>, Fault> {
        self.document(id)?.map(|json| self.upgrade(stored_as, json)).transpose()
    }

    fn upgrade(&self, stored_as: StoredAs, mut json: Value) -> Result<Value, Fault> {
        self.upgrades.iter().try_for_each(|upgrade| upgrade.apply(stored_as, &mut json))?;
        Ok(json)
    }

    /// Nothing, if it is damaged. A game can be played on without most of its past.
    fn document(&self, id: i64) -> Result<Option<Value>, Fault> {
        let read = match self.format {
            1 => self.plain_document(id),
            _ => documents::read_base(self.connection, id).map(|base| base.json),
        };
        match read {
            Ok(json) => Ok(Some(json).filter(Value::is_object)),
            Err(Fault::Damaged(_)) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// Format 1 kept each whole, as text.
    fn plain_document(&self, id: i64) -> Result<Value, Fault> {
        let mut select =
            self.connection.prepare_cached("SELECT json, checksum FROM document WHERE id = ?1")?;
        let (json, checksum): (String, u32) = select.query_row([id], |row| row.try_into())?;
        if crc32fast::hash(json.as_bytes()) != checksum {
            return Err(documents::changed());
        }
        Ok(serde_json::from_str(&json)?)
    }
}
