//! What each row is: a unit, a heading, a total, or none of those. Its layout is believed first,
//! then its words, and then whether its number is the sum of its neighbours'.

use super::vocabulary::{Echelon, Words};
use super::{Entry, RowKind};
use crate::base::words::number;

const YEARS: std::ops::RangeInclusive<u32> = 1600..=2100;
/// More words than this, with no strength, are prose.
const LONGEST_NAME: usize = 9;
/// No formation has more rows than this directly under it.
const LONGEST_RUN: usize = 200;

/// A kind, and a warning if it was a near thing.
pub(super) type Guess = (RowKind, Option<String>);

struct Page<'a> {
    entries: &'a [Entry],
    words: Vec<Words>,
    /// Whether each is plainly no unit.
    breaks: Vec<bool>,
    has_strengths: bool,
    has_layout: bool,
}

pub(super) fn decide(entries: &[Entry]) -> Vec<Guess> {
    let words: Vec<_> = entries.iter().map(|entry| Words::of(&entry.name)).collect();
    let with_strength = entries.iter().filter(|entry| entry.strength.is_given()).count();
    let has_strengths =
        3 * with_strength >= entries.iter().filter(|entry| entry.kind.is_none()).count().max(1);
    let breaks = entries.iter().zip(&words).map(|(entry, words)| {
        let is_bare = has_strengths
            && !entry.strength.is_given()
            && !words.sounds_like_a_unit()
            && !words.is_a_commander();
        entry.kind.is_none()
            && (entry.name.is_empty()
                || entry.ends_in_colon
                || words.is_a_total()
                || words.echelon().is_some()
                || is_bare)
    });
    let page = Page {
        entries,
        breaks: breaks.collect(),
        words,
        has_strengths,
        has_layout: entries.iter().any(|entry| entry.depth > 0),
    };
    let (mut verdicts, mut is_at_the_top) = (Vec::<Guess>::new(), true);
    for index in 0..entries.len() {
        let verdict = page
            .settled(index)
            .or_else(|| is_at_the_top.then(|| page.title(index))?)
            .unwrap_or_else(|| page.in_the_body(index, &verdicts));
        is_at_the_top &= matches!(verdict.0, RowKind::Title | RowKind::Commander);
        verdicts.push(verdict);
    }
    verdicts
}

impl Page<'_> {
    /// What needs no look at the rows round it.
    fn settled(&self, index: usize) -> Option<Guess> {
        let (entry, words) = (&self.entries[index], &self.words[index]);
        let has_strength = entry.strength.is_given();
        let kind = match entry.kind {
            Some(kind) => kind,
            None if entry.name.is_empty() && has_strength && entry.arm.is_none() => RowKind::Total,
            None if entry.name.is_empty() && entry.brigade.is_some() && !has_strength => {
                RowKind::Heading
            }
            None if entry.name.is_empty() => return Some(left_out("it has no name")),
            None if words.is_a_total()
                && has_strength
                && (entry.arm.is_none()
                    || entry.brigade.is_none()
                    || words.count() == 1 && entry.quality.is_none()) =>
            {
                RowKind::Total
            }
            None if words.is_a_total() && words.count() == 1 && !has_strength => {
                return Some(left_out("it is a total with no number that can be read"));
            }
            None if entry.arm.is_some()
                && (entry.brigade.is_some() || words.echelon().is_none()) =>
            {
                RowKind::Unit
            }
            None if words.is_a_commander()
                && !has_strength
                && !entry.ends_in_colon
                && !self.is_above_deeper(index) =>
            {
                RowKind::Commander
            }
            None => return None,
        };
        Some((kind, None))
    }

    fn title(&self, index: usize) -> Option<Guess> {
        let (entry, words) = (&self.entries[index], &self.words[index]);
        let next = self.next(index)?;
        let is_grand =
            words.is_a_title() || words.is_a_note() || words.echelon() == Some(Echelon::Army);
        let year = entry.strength.bare.last().filter(|year| {
            YEARS.contains(year)
                && entry.strength.men.is_none()
                && !entry.text.contains(&number(**year))
        });
        let is_set_apart = self.entries[next].line > entry.line + 1;
        let is_title = match (words.echelon(), year) {
            (Some(Echelon::Division | Echelon::Brigade), _) => false,
            (_, Some(year))
                if !is_grand
                    && !is_set_apart
                    && !self.breaks[next]
                    && !words.sounds_like_a_unit() =>
            {
                return Some((
                    RowKind::Title,
                    Some(format!(
                        "It is read as a title, with {year} as a year and not a strength."
                    )),
                ));
            }
            (_, Some(_)) => is_grand || !words.sounds_like_a_unit(),
            _ if entry.strength.is_given() => false,
            _ if is_grand || (self.breaks[next] && !self.has_layout && !entry.ends_in_colon) => {
                true
            }
            _ if entry.ends_in_colon || words.may_be_a_formation() => false,
            // Alone of its kind, it is a title. With others like it further down, it is a heading.
            _ if self.has_layout => {
                !self.is_above_deeper(index) && entry.depth == 0 || !self.has_fellows(index)
            }
            _ if self.has_strengths => !words.sounds_like_a_unit() && !self.has_fellows(index),
            _ => {
                !words.sounds_like_a_unit()
                    && (is_set_apart || self.words[next..].iter().all(Words::sounds_like_a_unit))
            }
        };
        is_title.then_some((RowKind::Title, None))
    }

    fn in_the_body(&self, index: usize, above: &[Guess]) -> Guess {
        let (entry, words) = (&self.entries[index], &self.words[index]);
        if words.is_a_note()
            || (words.count() > LONGEST_NAME
                && !entry.strength.is_given()
                && !words.sounds_like_a_unit())
        {
            left_out("it reads as a note")
        } else if self.is_above_deeper(index) || (entry.ends_in_colon && self.next(index).is_some())
        {
            (RowKind::Heading, None)
        } else if entry.brigade.is_some() && entry.strength.is_given() && words.echelon().is_none()
        {
            (RowKind::Unit, None)
        } else if entry.strength.is_given() {
            self.with_strength(index, above)
        } else {
            self.without_strength(index)
        }
    }

    fn with_strength(&self, index: usize, above: &[Guess]) -> Guess {
        let (entry, words) = (&self.entries[index], &self.words[index]);
        let men_in = |row: usize| u64::from(self.entries[row].strength.men_or_bare().unwrap_or(0));
        let men = men_in(index);
        let below =
            (index + 1..self.entries.len()).take_while(|&row| !self.breaks[row]).take(LONGEST_RUN);
        let sums: Vec<_> = below
            .scan(0, |sum, row| Some(*sum + men_in(row)).inspect(|next| *sum = *next))
            .collect();
        let adds_up =
            |fewest: usize| men > 0 && sums.iter().skip(fewest - 1).any(|&sum| sum == men);
        let before: Vec<_> = (0..index)
            .rev()
            .take_while(|&row| above[row].0 == RowKind::Unit)
            .take(LONGEST_RUN)
            .map(men_in)
            .collect();
        let closes_them = before.len() > 1 && before.iter().sum::<u64>() == men;
        let heads_formations = self.next(index).is_some_and(|next| {
            words.echelon().is_some() && self.words[next].echelon() > words.echelon()
        });
        let is_a_leaf = entry.depth > 0
            && self.has_layout
            && self.entries[..index].iter().any(|other| other.depth < entry.depth);
        let kind = match (words.echelon(), sums.last()) {
            _ if heads_formations => RowKind::Heading,
            (Some(_), _)
                if closes_them
                    && (!adds_up(1)
                        || above.iter().all(|verdict| verdict.0 != RowKind::Heading)) =>
            {
                RowKind::Total
            }
            _ if is_a_leaf => RowKind::Unit,
            (Some(_), _) if adds_up(1) => RowKind::Heading,
            (Some(_), Some(&sum)) if 10 * men >= 6 * sum || men == 0 => RowKind::Heading,
            (Some(_), Some(_)) => {
                return (
                    RowKind::Unit,
                    Some(format!(
                        "{} is read as a unit, because it is too weak to be a total of the rows below.",
                        entry.name
                    )),
                );
            }
            (None, _)
                if words.may_be_a_formation()
                    && adds_up(if words.count() == 1 || !words.is_an_arm() { 1 } else { 2 }) =>
            {
                RowKind::Heading
            }
            (None, Some(&sum)) if !words.sounds_like_a_unit() && sum == men && sums.len() > 1 => {
                return (
                    RowKind::Heading,
                    Some(format!(
                        "{} is read as a heading, because the rows below add up to it.",
                        entry.name
                    )),
                );
            }
            _ => RowKind::Unit,
        };
        (kind, None)
    }

    fn without_strength(&self, index: usize) -> Guess {
        let (entry, words) = (&self.entries[index], &self.words[index]);
        let is_weighed_down = !entry.strength.doubts.is_empty();
        let has_rows_below = self.next(index).is_some();
        let is_a_group = words.may_be_a_formation()
            && (self.has_strengths
                || words.count() == 1
                || !words.sounds_like_a_unit()
                || words.has("divisional,attached"));
        let kind = match words.echelon() {
            _ if is_weighed_down
                || (self.has_layout && entry.depth > 0 && words.echelon().is_none()) =>
            {
                RowKind::Unit
            }
            Some(_) if has_rows_below => RowKind::Heading,
            Some(_) if entry.depth == 0 => {
                return left_out("it is a heading with nothing under it");
            }
            None if is_a_group && has_rows_below => RowKind::Heading,
            _ if words.sounds_like_a_unit()
                || entry.brigade.is_some()
                || !(self.has_strengths || self.has_layout) =>
            {
                RowKind::Unit
            }
            _ if self.next(index).is_some_and(|next| self.entries[next].strength.is_given())
                && !self.has_layout =>
            {
                let is_alone = !self.has_fellows(index) && !self.is_after_a_gap(index);
                return (
                    RowKind::Heading,
                    is_alone.then(|| {
                        format!("{} is read as a heading, because it has no strength.", entry.name)
                    }),
                );
            }
            _ => return left_out("it has no strength, and does not sound like a unit"),
        };
        (kind, None)
    }

    /// The next row that could be a unit or a heading.
    fn next(&self, index: usize) -> Option<usize> {
        let is_aside = |row: usize| {
            self.entries[row].kind.is_some()
                || (self.words[row].is_a_commander() && !self.entries[row].strength.is_given())
        };
        (index + 1..self.entries.len()).take(LONGEST_RUN).find(|&row| !is_aside(row))
    }

    fn is_above_deeper(&self, index: usize) -> bool {
        self.next(index).is_some_and(|next| {
            self.entries[next].depth > self.entries[index].depth && !self.words[next].is_a_total()
        })
    }

    fn is_after_a_gap(&self, index: usize) -> bool {
        index > 0 && self.entries[index].line > self.entries[index - 1].line + 1
    }

    /// Whether another row is set out as this one is: as deep, with no strength, and with no word to mark it.
    fn has_fellows(&self, index: usize) -> bool {
        let is_like = |(row, other): (usize, &Entry)| {
            let is_plain = self.has_layout
                || (!self.words[row].sounds_like_a_unit() && self.words[row].echelon().is_none());
            row != index
                && other.kind.is_none()
                && other.depth == self.entries[index].depth
                && !other.strength.is_given()
                && is_plain
                && self.next(row).is_some()
        };
        self.entries.iter().enumerate().any(is_like)
    }
}

fn left_out(because: &str) -> Guess {
    (RowKind::Note, Some(format!("It is left out, because {because}.")))
}
