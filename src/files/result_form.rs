//! The result form as a spreadsheet.

use std::io;

use super::sheet;
use super::sheet::Record;
use crate::base::document::{Problem, Problems, Source, fold};
use crate::base::words::{list, whole_number};
use crate::bridge::result_form::{Answers, Form, FormRow};

const COLUMNS: [&str; 6] = ["battle", "item", "side", "name", "had", "answer"];
/// The last row asks nothing. A file that is cut in the middle of a number has lost it.
const END: &str = "end";
const GUIDE: &str = "A number is the men LOST, and a blank is no loss. You may also write 3 hits or 12 figures left or 25%. Mark a fallen general as lost";
/// Past this many missing rows, the rest are counted and not named.
const MOST_NAMED: usize = 3;

pub fn result_template(form: &Form) -> io::Result<String> {
    let rows = form.rows.iter().map(|row| {
        let had = row.had.map(|had| had.to_string()).unwrap_or_default();
        [&form.mark, row.item.word(), side_of(row, form), &row.name, &had, ""].map(str::to_owned)
    });
    let end = [&form.mark, END, "", GUIDE, "", ""].map(str::to_owned);
    sheet::write([COLUMNS.map(str::to_owned)].into_iter().chain(rows).chain([end]))
}

/// The answers in a file, if it is this form, whole, and nothing in it is wrong.
pub fn read_result(source: &Source, form: &Form) -> Result<Answers, Problems> {
    let refuse = |problems| Problems::new(&source.name, problems);
    let at = |line, message| Problem { line: Some(line), message };
    let (mut answers, mut lines) = (form.blank(), vec![None; form.rows.len()]);
    let (mut problems, mut has_ended) = (Vec::new(), false);
    for (line, [battle, item, side, name, had, answer]) in rows(source)? {
        let item = fold(&item);
        if item.is_empty() && answer.is_empty() && !form.mark.starts_with(&fold(&battle)) {
            continue;
        }
        if fold(&battle) != form.mark && !item.is_empty() {
            let message = format!(
                "this row is for the battle \"{battle}\", but the one on your table is \"{}\". Make a fresh form with --template",
                form.mark
            );
            return Err(refuse(vec![at(line, message)]));
        }
        let is_like =
            |row: &FormRow| row.item.word() == item && fold(side_of(row, form)) == fold(&side);
        let is_named =
            |row: &FormRow| row.side.is_none() || item == "side" || fold(&row.name) == fold(&name);
        let candidates =
            || form.rows.iter().enumerate().filter(|(_, row)| is_like(row) && is_named(row));
        let unanswered = || candidates().filter(|&(index, _)| lines[index].is_none());
        // Namesakes are told apart by their strength, and then by their order.
        match unanswered()
            .find(|(_, row)| row.had == whole_number(&had))
            .or_else(|| unanswered().next())
        {
            Some((index, _)) => (answers.cells[index], lines[index]) = (answer, Some(line)),
            None if item == END => has_ended = true,
            None if item.is_empty() && answer.is_empty() => {}
            None if candidates().next().is_some() => {
                problems.push(at(line, format!("the row \"{item}, {name}\" is there twice")))
            }
            None => problems.push(at(
                line,
                format!(
                    "the form has no row \"{item}, {name}\" for \"{side}\". Change only the answers"
                ),
            )),
        }
    }
    let missing =
        (0..lines.len()).filter(|&row| lines[row].is_none()).map(|row| form.describe(row));
    problems.extend(cut_short(missing.chain((!has_ended).then(|| END.to_owned())).collect()));
    if problems.is_empty() {
        let slips = form.outcome(&answers).err().unwrap_or_default().into_iter();
        problems.extend(slips.map(|slip| Problem {
            line: lines[slip.row],
            message: format!("{}: {}", form.describe(slip.row), slip.message),
        }));
    }
    if problems.is_empty() { Ok(answers) } else { Err(refuse(problems)) }
}

/// Each row below the headings, with its line, and its cells in the order of the template.
fn rows(source: &Source) -> Result<Vec<(usize, [String; 6])>, Problems> {
    let records = sheet::read(source)?;
    let columns_in = |record: &Record| {
        COLUMNS.map(|name| record.cells.iter().position(|cell| fold(cell) == name))
    };
    let headings =
        records.iter().enumerate().find(|(_, record)| !columns_in(record).contains(&None));
    let Some((index, headings)) = headings else {
        let fault = match records.is_empty() {
            true => "it is empty".to_owned(),
            false => format!("no row has the headings {}", list(COLUMNS)),
        };
        return Err(Problems::about(
            &source.name,
            format!("{fault}. Make a form with --template, and fill in its answers"),
        ));
    };
    let columns = columns_in(headings).map(|column| column.unwrap_or(0));
    let rows = records[index + 1..].iter().filter(|record| columns_in(record).contains(&None)).map(
        |record| {
            let mut cells = columns.map(|column| record.cell(column).to_owned());
            // 1,200 typed with no quotes round it spills into a cell that has no heading.
            let spilt = record.cells.iter().enumerate().skip(columns[5] + 1);
            for (_, cell) in spilt
                .take_while(|(column, cell)| headings.cell(*column).is_empty() && !cell.is_empty())
            {
                cells[5] =
                    if cells[5].is_empty() { cell.clone() } else { format!("{},{cell}", cells[5]) };
            }
            (record.line, cells)
        },
    );
    Ok(rows.collect())
}

fn cut_short(missing: Vec<String>) -> Option<Problem> {
    let named = missing.iter().take(MOST_NAMED).map(|row| format!("\"{row}\""));
    let more = missing
        .len()
        .checked_sub(MOST_NAMED)
        .filter(|&more| more > 0)
        .map(|more| format!("{more} more"));
    let rows = match missing.len() {
        0 => return None,
        1 => format!("the row {} is", list(named)),
        _ => format!("the rows {} are", list(named.chain(more))),
    };
    Some(Problem {
        line: None,
        message: format!(
            "{rows} missing, so the form may have been cut short. Every row must stay, even if it is blank"
        ),
    })
}

fn side_of<'a>(row: &FormRow, form: &'a Form) -> &'a str {
    row.side.map_or("", |side| &form.sides[side])
}
