//! Ground drawn in letters, a line for each row.

use crate::base::document::Document;
use crate::base::grid::{Grid, Square};

/// Reads the picture at `path`. A square that is missing or wrong becomes the legend's first entry.
pub fn read_picture<T: Copy>(
    picture: &str,
    legend: &[(char, T, &str)],
    most: u8,
    path: &str,
    document: &mut Document,
) -> Grid<T> {
    // TOML drops the line end after the opening quotes, so the first row is one line down.
    let mut report = |line: usize, fault: String| document.report_below(path, line + 1, fault);
    let (most, blank) = (usize::from(most), legend[0].1);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for (line, text) in picture.lines().enumerate().filter(|(_, text)| !text.trim().is_empty()) {
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        let row = letters.map(|letter| {
            match legend.iter().find(|entry| entry.0 == letter.to_ascii_lowercase()) {
                Some(entry) => entry.1,
                None => {
                    let meanings: Vec<_> = legend
                        .iter()
                        .map(|(letter, _, meaning)| format!("{letter} {meaning}"))
                        .collect();
                    report(
                        line,
                        format!(
                            "\"{letter}\" means nothing on a map. Use: {}",
                            meanings.join("; ")
                        ),
                    );
                    blank
                }
            }
        });
        let row: Vec<_> = row.take(most + 1).collect();
        if row.len() > most || rows.len() == most {
            report(line, format!("a map may be {most} squares each way at most"));
            break;
        }
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            report(
                line,
                format!("this row has {} squares, but the first has {}", row.len(), first.len()),
            );
        }
        rows.push(row);
    }
    let width = rows.first().map_or(0, Vec::len);
    Grid::new(width as u8, rows.len() as u8, |Square { x, y }| {
        rows[usize::from(y)].get(usize::from(x)).copied().unwrap_or(blank)
    })
}

pub fn draw_picture<T: PartialEq>(grid: &Grid<T>, legend: &[(char, T, &str)]) -> String {
    let letter = |at| {
        legend.iter().find(|entry| Some(&entry.1) == grid.get(at)).map_or('.', |entry| entry.0)
    };
    grid.squares()
        .flat_map(|at| [letter(at), if at.x + 1 == grid.width() { '\n' } else { ' ' }])
        .collect()
}
