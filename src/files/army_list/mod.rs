//! Army lists as people write them: nested documents, with titles, headings and totals.
//!
//! `columns` and `line` find what each row says. `kinds` decides what each row is, and `outline`
//! nests them and checks the totals.

mod bullets;
mod columns;
mod kinds;
mod line;
mod outline;
mod roster;
mod strength;
#[cfg(test)]
mod tests;
mod unpacking;
mod vocabulary;
mod workbook;

use std::collections::BTreeMap;

pub use roster::{roster, roster_of};
use serde::{Deserialize, Serialize};
use strength::Strength;
use vocabulary::Words;

use super::sheet;
use crate::base::document::{Problems, Source};
use crate::model::army::{Arm, Quality, Style};

/// Far more than any army has.
const MOST_ROWS: usize = 20_000;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArmyList {
    /// Every row that is not blank.
    pub rows: Vec<ListRow>,
    /// Those about the list as a whole.
    pub remarks: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListRow {
    pub line: usize,
    pub text: String,
    pub kind: RowKind,
    pub unit: Option<ListedUnit>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RowKind {
    Unit,
    Heading,
    Total,
    Title,
    /// The names of the columns.
    Header,
    Commander,
    Note,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedUnit {
    pub name: String,
    pub arm: Arm,
    pub style: Style,
    pub quality: Quality,
    /// For boats, the men that they carry.
    pub men: Option<u32>,
    pub guns: Option<u32>,
    pub brigade: Option<String>,
}

/// What one row says, before it is known what the row is.
#[derive(Clone, Debug, Default)]
struct Entry {
    line: usize,
    text: String,
    /// Greater for a row that is indented or has a bullet.
    depth: usize,
    name: String,
    ends_in_colon: bool,
    /// Only if it is stated apart from the name.
    arm: Option<(Arm, Style)>,
    quality: Option<Quality>,
    strength: Strength,
    /// From a column of its own. The inner `None` says outright that it has none.
    brigade: Option<Option<String>>,
    /// What its place in a table has already settled.
    kind: Option<RowKind>,
}

/// The player's corrections: what the row at each place in [`ArmyList::rows`] really is.
pub type Corrections = BTreeMap<usize, RowKind>;

/// Reads text in any usual encoding, or a workbook. It may find no units.
pub fn read_army_list(
    name: &str,
    bytes: &[u8],
    corrections: &Corrections,
) -> Result<ArmyList, Problems> {
    let mut sheets: Vec<_> = match workbook::is_workbook(bytes) {
        true => workbook::sheets(name, bytes)?
            .iter()
            .map(|records| columns::read(records).unwrap_or_else(|| line::from_cells(records)))
            .collect(),
        false => vec![from_text(&Source::decode(name, bytes)?)?],
    };
    if sheets.iter().map(Vec::len).sum::<usize>() > MOST_ROWS {
        return Err(too_long(name));
    }
    set_aside_sheets_of_notes(&mut sheets);
    let mut list = ArmyList::default();
    for entries in sheets {
        let mut kinds = kinds::decide(&entries);
        for (index, kind) in kinds.iter_mut().enumerate() {
            if let Some(&said) = corrections.get(&(list.rows.len() + index)) {
                *kind = (said, None);
            }
        }
        list.rows.extend(outline::nest(entries, kinds));
    }
    list.remark_on_strengths();
    Ok(list)
}

/// Beside a sheet with strengths, one with no sign of troops is only about the list.
fn set_aside_sheets_of_notes(sheets: &mut [Vec<Entry>]) {
    let is_of_troops = |entry: &Entry| {
        entry.strength.is_given()
            || entry.arm.is_some()
            || Words::of(&entry.name).sounds_like_a_unit()
    };
    if sheets.iter().flatten().any(|entry| entry.strength.is_given()) {
        let notes = sheets.iter_mut().filter(|sheet| !sheet.iter().any(is_of_troops));
        notes.flatten().for_each(|entry| entry.kind = Some(RowKind::Note));
    }
}

fn from_text(source: &Source) -> Result<Vec<Entry>, Problems> {
    if source.text.lines().filter(|line| !line.trim().is_empty()).count() > 2 * MOST_ROWS {
        return Err(too_long(&source.name));
    }
    Ok(columns::read(&sheet::read(source)?).unwrap_or_else(|| line::from_text(&source.text)))
}

fn too_long(name: &str) -> Problems {
    Problems::about(name, format!("it has more than the {MOST_ROWS} rows allowed in an army list"))
}

impl ArmyList {
    pub fn units(&self) -> impl Iterator<Item = &ListedUnit> {
        self.rows.iter().filter_map(|row| row.unit.as_ref())
    }

    pub fn warnings(&self) -> Vec<String> {
        let by_row = self.rows.iter().flat_map(|row| {
            row.warnings.iter().map(|warning| format!("Line {}: {warning}", row.line))
        });
        by_row.chain(self.remarks.iter().cloned()).collect()
    }

    fn remark_on_strengths(&mut self) {
        let has_none = |unit: &ListedUnit| unit.men.is_none() && unit.guns.is_none();
        let men: Vec<_> = self.units().filter_map(|unit| unit.men).collect();
        let is_undoubted = |row: &ListRow| row.unit.is_some() && row.warnings.is_empty();
        if self.rows.iter().any(is_undoubted) && self.units().all(has_none) {
            self.remarks.push("No strengths are given, so full-strength units are assumed.".into());
            return;
        } else if men.len() > 2 && men.iter().all(|&men| men <= 48) {
            self.remarks.push("Every strength is very small. They are read as men: if they are figures, multiply them up.".into());
        }
        for row in self.rows.iter_mut().filter(|row| row.warnings.is_empty()) {
            if let Some(unit) = row.unit.as_ref().filter(|unit| has_none(unit)) {
                row.warnings
                    .push(format!("{} has no strength, so full strength is assumed.", unit.name));
            }
        }
    }
}
