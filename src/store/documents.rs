//! Stored JSON: compressed, checksummed, and where that is shorter, a patch to an earlier document.
//!
//! SQLite does not notice a changed byte, and the engine trusts what it is given: hence the
//! checksum. A document is written whole again once the patches since the last whole one would
//! outweigh it, so a game grows with what happens in it, and a read costs at most twice the whole.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use json_patch::Patch;
use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Fault;

/// Far more than any game needs. A few bytes of a spoilt file could otherwise fill the memory.
const MOST_BYTES: u64 = 256 << 20;
/// What fetching a patch costs, in bytes of JSON, so that a run of empty ones also comes to an end.
const COST_OF_A_PATCH: usize = 100;

/// A document that a later one may be written as a patch to.
pub(super) struct Base {
    pub id: i64,
    pub json: Value,
    /// How many more bytes of patches it is worth.
    allowance: usize,
}

pub(super) fn write(connection: &Connection, value: &impl Serialize) -> Result<i64, Fault> {
    insert(connection, None, &serde_json::to_vec(value)?)
}

/// One that was stored by [`write`].
pub(super) fn read<T: DeserializeOwned>(connection: &Connection, id: i64) -> Result<T, Fault> {
    Ok(serde_json::from_slice(&select(connection, id)?.1)?)
}

/// The same, by way of a [`Value`]. Rules and campaigns are read from those anyway, and a second
/// reader for types so large would lengthen the web site's download.
pub(super) fn read_setting<T: DeserializeOwned>(
    connection: &Connection,
    id: i64,
) -> Result<T, Fault> {
    Ok(T::deserialize(&read::<Value>(connection, id)?)?)
}

pub(super) fn write_after(
    connection: &Connection,
    base: Option<&Base>,
    json: Value,
) -> Result<Base, Fault> {
    if let Some(base) = base {
        let patch = serde_json::to_vec(&json_patch::diff(&base.json, &json))?;
        if let Some(allowance) = base.allowance.checked_sub(patch.len() + COST_OF_A_PATCH) {
            return Ok(Base { id: insert(connection, Some(base.id), &patch)?, json, allowance });
        }
    }
    let whole = serde_json::to_vec(&json)?;
    Ok(Base { id: insert(connection, None, &whole)?, json, allowance: whole.len() })
}

/// Any document, whole or not.
pub(super) fn read_base(connection: &Connection, id: i64) -> Result<Base, Fault> {
    let (mut patches, (mut base, mut bytes)) = (Vec::new(), select(connection, id)?);
    while let Some(earlier) = base {
        patches.push(bytes);
        (base, bytes) = select(connection, earlier)?;
    }
    let (mut json, mut allowance) = (serde_json::from_slice(&bytes)?, bytes.len());
    for patch in patches.iter().rev() {
        json_patch::patch(&mut json, &serde_json::from_slice::<Patch>(patch)?)
            .map_err(|error| Fault::Damaged(error.to_string()))?;
        allowance = allowance.saturating_sub(patch.len() + COST_OF_A_PATCH);
    }
    Ok(Base { id, json, allowance })
}

/// Holds the place of a document that was found damaged, so that the rest of its game still opens.
pub(super) fn write_damaged(connection: &Connection) -> Result<i64, Fault> {
    connection.execute("INSERT INTO document (deflated, checksum) VALUES (x'', 1)", [])?;
    Ok(connection.last_insert_rowid())
}

pub(super) fn changed() -> Fault {
    Fault::Damaged("part of it has changed since it was saved".into())
}

fn checksum(json: &[u8], base: Option<i64>) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    sum.update(json);
    base.inspect(|base| sum.update(base.to_string().as_bytes()));
    sum.finalize()
}

fn insert(connection: &Connection, base: Option<i64>, json: &[u8]) -> Result<i64, Fault> {
    let mut deflated = DeflateEncoder::new(Vec::new(), Compression::default());
    deflated.write_all(json)?;
    let mut insert = connection
        .prepare_cached("INSERT INTO document (base, deflated, checksum) VALUES (?1, ?2, ?3)")?;
    Ok(insert.insert((base, deflated.finish()?, checksum(json, base)))?)
}

/// Its base, which is always an earlier document, and its JSON.
fn select(connection: &Connection, id: i64) -> Result<(Option<i64>, Vec<u8>), Fault> {
    let mut select =
        connection.prepare_cached("SELECT base, deflated, checksum FROM document WHERE id = ?1")?;
    let (base, deflated, sum): (Option<i64>, Vec<u8>, u32) =
        select.query_row([id], |row| row.try_into())?;
    let mut json = Vec::new();
    DeflateDecoder::new(&deflated[..])
        .take(MOST_BYTES)
        .read_to_end(&mut json)
        .map_err(|_| changed())?;
    if checksum(&json, base) != sum || base.is_some_and(|base| base >= id) {
        return Err(changed());
    }
    Ok((base, json))
}
