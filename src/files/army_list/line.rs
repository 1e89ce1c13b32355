//! Rows with no columns to go by. A name comes first, and the rest is known by its look.

use super::bullets::without_bullet;
use super::strength::Strength;
use super::vocabulary::Words;
use super::{Entry, RowKind, columns};
use crate::files::sheet;
use crate::files::sheet::Record;

/// A bare number after a name is part of the name, as in "IR 23", unless it is at least this.
const FEWEST_MEN: u32 = 50;
/// Longer than any unit's line. The rest of such a line is not looked at.
const LONGEST_LINE: usize = 400;

pub(super) fn from_text(text: &str) -> Vec<Entry> {
    let lines = (1..).zip(text.lines()).map(|(line, text)| {
        let indent = text.trim_start_matches('"').chars().map_while(|letter| match letter {
            ' ' => Some(1),
            '\t' | ',' | ';' => Some(4),
            _ => None,
        });
        (line, indent.sum(), sheet::cells_of(text))
    });
    entries(lines)
}

pub(super) fn from_cells(records: &[Record]) -> Vec<Entry> {
    entries(records.iter().map(|Record { line, cells }| {
        (*line, cells.iter().take_while(|cell| cell.is_empty()).count(), cells.clone())
    }))
}

fn entries(rows: impl Iterator<Item = (usize, usize, Vec<String>)>) -> Vec<Entry> {
    let entries = rows.filter_map(|(line, indent, mut cells)| {
        cells.retain(|cell| cell.chars().any(char::is_alphanumeric));
        let text = cells.join(" · ");
        let (first, is_bulleted) = without_bullet(cells.first()?);
        let mut entry =
            Entry { line, text, depth: 2 * indent + usize::from(is_bulleted), ..Entry::default() };
        cells[0] = first.to_owned();
        if cells.len() > 2 && cells[0].parse::<u16>().is_ok() {
            cells.remove(0);
        }
        // A brigade in the first cell, with a unit beside it.
        if let [brigade, unit, _, ..] = &cells[..]
            && Words::of(brigade).echelon().is_some()
            && Words::of(unit).sounds_like_a_unit()
            && !Words::of(unit).is_an_arm()
            && Strength::read(unit).is_none()
        {
            entry.brigade = Some(Some(cells.remove(0)));
        }
        entry.take_name(&cells[0]);
        for cell in &cells[1..] {
            entry.take_detail(cell, true);
        }
        entry.kind =
            columns::is_a_header(entry.text.split(['·', '\t']).flat_map(|part| part.split("  ")))
                .then_some(RowKind::Header);
        Some(entry)
    });
    let mut entries: Vec<_> = entries.collect();
    unnumber(&mut entries);
    let margin = entries.iter().map(|entry| entry.depth).min().unwrap_or(0);
    entries.iter_mut().for_each(|entry| entry.depth -= margin);
    entries
}

/// Takes off `1.`, `2.` and so on where they number the rows, and are not German ordinals.
fn unnumber(entries: &mut [Entry]) {
    let split = |name: &str| {
        let (number, rest) =
            name.split_once(['.', ')']).filter(|(_, rest)| rest.starts_with(' '))?;
        let is_ordinal = Words::of(rest)
            .starts_with("bataillon,*regiment,kompanie,eskadron,batterie,brigade,division");
        Some((number.parse::<usize>().ok().filter(|_| !is_ordinal)?, rest.trim().to_owned()))
    };
    let numbers: Vec<_> = entries.iter().filter_map(|entry| Some(split(&entry.name)?.0)).collect();
    if numbers.len() > 1
        && numbers[0] == 1
        && numbers.windows(2).all(|pair| pair[1] == 1 || pair[1] == pair[0] + 1)
    {
        for entry in entries {
            if let Some((_, name)) = split(&entry.name) {
                (entry.name, entry.depth) = (name, entry.depth + 1);
            }
        }
    }
}

/// Where each piece of a line starts and ends. Commas, dashes, colons and brackets divide them.
fn pieces(text: &str) -> Vec<(usize, usize)> {
    let letters: Vec<_> = text.char_indices().collect();
    let is = |index: usize, test: fn(char) -> bool| {
        letters.get(index).is_some_and(|&(_, letter)| test(letter))
    };
    let digit = |index| is(index, |letter| letter.is_ascii_digit());
    let space = |index| is(index, char::is_whitespace);
    let dot = |index| is(index, |letter| letter == '.');
    let divides = |index: usize, letter| match letter {
        ',' => {
            !(digit(index.wrapping_sub(1))
                && (1..=3).all(|on| digit(index + on))
                && !digit(index + 4))
        }
        '-' | '–' | '/' => {
            space(index.wrapping_sub(1))
                && !(digit(index.wrapping_sub(2))
                    && digit(index + 2)
                    && letter != '/'
                    && is_range(text, letters[index].0))
        }
        ' ' => space(index + 1),
        '.' => dot(index + 1) || dot(index.wrapping_sub(1)),
        _ => "()[]:=—…@".contains(letter),
    };
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (index, &(at, letter)) in letters.iter().enumerate() {
        if divides(index, letter) {
            pieces.push((start, at));
            start = at + letter.len_utf8();
        }
    }
    pieces.push((start, text.len()));
    pieces.retain(|&(start, end)| !text[start..end].trim().is_empty());
    pieces
}

/// Whether the dash at `at` has numbers of a size on both sides, as in "500 - 600" but not "No. 5 - 600".
fn is_range(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end().rsplit(|letter: char| !letter.is_ascii_digit()).next();
    before.is_some_and(|digits| digits.len() >= 3)
}

impl Entry {
    /// Takes a name, and whatever strength, arm, quality or commander has been written after it.
    pub(super) fn take_name(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
        let pieces = pieces(text);
        let piece = |index: usize| &text[pieces[index].0..pieces[index].1];
        // A leading strength, as in "600 men, 3rd Foot", is put aside first.
        if pieces.len() > 1
            && Strength::read(piece(0))
                .is_some_and(|found| found.men_or_bare().is_some_and(|men| men >= FEWEST_MEN))
        {
            self.take_detail(piece(0), false);
            return self.take_name(text[pieces[1].0..].trim());
        }
        let strength_in = |index: usize| match Strength::read(piece(index)) {
            Some(_) if index > 0 && !Words::of(&text[..pieces[index].0]).awaits_a_number() => {
                Some(0)
            }
            Some(_) if index == 0 && pieces.len() == 1 => Some(0),
            _ => trailing_strength(piece(index)),
        };
        let first = (0..pieces.len()).find_map(|index| Some((index, strength_in(index)?)));
        let (mut kept, mut end) = (pieces.len(), text.len());
        if let Some((index, offset)) = first {
            self.take_detail(&piece(index)[offset..], false);
            for later in index + 1..pieces.len() {
                self.take_detail(piece(later), true);
            }
            (kept, end) = (if offset == 0 { index } else { 0 }, pieces[index].0 + offset);
        }
        while kept > 1 && self.take_detail(piece(kept - 1), false) {
            kept -= 1;
            end = pieces[kept].0;
        }
        self.ends_in_colon = text.trim_end().ends_with(':');
        let name = text[..end].trim_end_matches(|letter: char| {
            letter.is_whitespace() || ",:=-–—…([@/*_".contains(letter)
        });
        let name = if name.ends_with("..") { name.trim_end_matches(['.', ' ']) } else { name };
        let unclosed = name.matches('(').count() > name.matches(')').count();
        self.name = format!("{}{}", name.trim(), if unclosed { ")" } else { "" });
    }

    /// Says whether it knew what the text was. Only text that is `apart` from the name can be a brigade.
    fn take_detail(&mut self, text: &str, apart: bool) -> bool {
        let words = Words::of(text);
        if let Some(strength) = Strength::read(text) {
            self.strength.merge(strength);
        } else if words.is_a_quality() {
            self.quality = words.quality();
        } else if words.is_an_arm()
            || (apart && self.arm.is_none() && words.count() == 1 && words.arm().is_some())
        {
            self.arm = words.stated_arm();
        } else if apart && words.echelon().is_some() {
            self.brigade = Some(Some(text.trim().to_owned()));
        } else {
            return words.is_a_commander();
        }
        true
    }
}

/// Where a strength begins that follows a name with only a space between.
fn trailing_strength(piece: &str) -> Option<usize> {
    piece.match_indices(' ').map(|(at, _)| at + 1).find(|&at| {
        let (name, rest) = piece.split_at(at);
        let is_plain = |found: Strength| {
            found.men.or(found.guns).is_some()
                || !found.doubts.is_empty()
                || found.bare.iter().all(|&men| men >= FEWEST_MEN)
        };
        let before = Words::of(name);
        before.count() > 0
            && !before.awaits_a_number()
            && Strength::may_begin(rest)
            && Strength::read(rest).is_some_and(|found| {
                (found.is_given() || !found.doubts.is_empty()) && is_plain(found)
            })
    })
}
