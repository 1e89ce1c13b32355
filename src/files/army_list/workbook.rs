//! Excel and OpenDocument workbooks, as rows of text.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};

use super::unpacking;
use super::unpacking::{Allowance, BadWorkbook};
use crate::base::document::Problems;
use crate::files::sheet::Record;

const MOST_COLUMNS: u32 = 100;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<Vec<Record>>, Problems> {
    let read = || {
        unpacking::check(bytes)?;
        match Xlsx::new(Cursor::new(bytes)) {
            Ok(workbook) => from_excel(workbook),
            Err(_) => from_open_document(Ods::new(Cursor::new(bytes))?),
        }
    };
    let sheets = read().map_err(|fault| Problems::about(name, fault.to_string()))?;
    Ok(sheets.into_iter().map(Sheet::into_records).collect())
}

/// Cell by cell, so that one stray cell far down the sheet does not call for all those between.
fn from_excel(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Sheet>, BadWorkbook> {
    let mut allowance = Allowance::default();
    let sheets = workbook.sheet_names().into_iter().map(|name| {
        allowance.spend_on_a_sheet()?;
        let mut sheet = Sheet::default();
        // A sheet that is only a chart has no cells.
        let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else { return Ok(sheet) };
        while let Some(cell) = reader.next_cell()? {
            sheet.put(cell.get_position(), &cell.get_value().clone().into(), &mut allowance)?;
        }
        Ok(sheet)
    });
    sheets.collect()
}

fn from_open_document(mut workbook: Ods<Cursor<&[u8]>>) -> Result<Vec<Sheet>, BadWorkbook> {
    let mut allowance = Allowance::default();
    let sheets = workbook.sheet_names().into_iter().map(|name| {
        allowance.spend_on_a_sheet()?;
        let (mut sheet, range) = (Sheet::default(), workbook.worksheet_range(&name)?);
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.put((top + row as u32, left + column as u32), value, &mut allowance)?;
        }
        Ok(sheet)
    });
    sheets.collect()
}

/// The cells of each row that has any.
#[derive(Default)]
struct Sheet(BTreeMap<u32, Vec<String>>);

impl Sheet {
    fn put(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        allowance: &mut Allowance,
    ) -> Result<(), BadWorkbook> {
        let text = match value {
            // A spreadsheet makes a date of "1/3", and what it stores is no use to anybody.
            Data::DateTime(_) | Data::DateTimeIso(_) => "(a date)".into(),
            other => other.to_string(),
        };
        allowance.spend(0, text.len() as u64)?;
        if column < MOST_COLUMNS && !text.trim().is_empty() {
            let cells = self.0.entry(row).or_default();
            let width = cells.len().max(column as usize + 1);
            allowance.spend((width - cells.len()) as u64, 0)?;
            cells.resize(width, String::new());
            cells[column as usize] = text.trim().to_owned();
        }
        Ok(())
    }

    fn into_records(self) -> Vec<Record> {
        self.0.into_iter().map(|(row, cells)| Record { line: row as usize + 1, cells }).collect()
    }
}
