//! Nests the rows under their headings, makes the units, and checks each total against them.

use super::kinds::Guess;
use super::vocabulary::{Echelon, Words};
use super::{Entry, ListRow, ListedUnit, RowKind};
use crate::base::words::{in_sentence, number};
use crate::model::army::{Arm, Style};

/// A battery with a bare number up to this has so many guns, and not so many men.
const MOST_GUNS: u32 = 24;

#[derive(Clone, Copy, Default, PartialEq)]
struct Sum {
    units: usize,
    men: u64,
    guns: u64,
    /// Whether some unit's men, or some battery's guns, are not known.
    lacks: [bool; 2],
}

/// A heading whose units are still coming. The first is the list itself.
#[derive(Default)]
struct Open {
    name: String,
    echelon: Option<Echelon>,
    depth: usize,
    has_deeper_rows: bool,
    arm: Option<Arm>,
    sum: Sum,
    /// The row that states its total, and that total in men and guns.
    claim: Option<(usize, [Option<u32>; 2])>,
}

#[derive(Default)]
struct Outline {
    rows: Vec<ListRow>,
    open: Vec<Open>,
    /// The units since the last heading or total, and the row where they began.
    run: (Sum, usize),
    /// The headings that have been closed since the last unit, for a total that comes late.
    closed: Vec<(String, Sum)>,
}

pub(super) fn nest(entries: Vec<Entry>, kinds: Vec<Guess>) -> Vec<ListRow> {
    let mut outline = Outline {
        open: vec![Open { echelon: Some(Echelon::Army), ..Open::default() }],
        ..Outline::default()
    };
    let mut brigade_above = None;
    for (entry, (kind, warning)) in entries.into_iter().zip(kinds) {
        let doubts = entry
            .strength
            .doubts
            .iter()
            .filter(|_| matches!(kind, RowKind::Unit | RowKind::Heading | RowKind::Total));
        let warnings = warning.into_iter().chain(doubts.cloned()).collect();
        if entry.brigade.is_some() && entry.brigade != brigade_above {
            outline.run = (Sum::default(), outline.rows.len());
            brigade_above.clone_from(&entry.brigade);
        }
        outline.rows.push(ListRow {
            line: entry.line,
            text: entry.text.clone(),
            kind,
            unit: None,
            warnings,
        });
        match kind {
            RowKind::Unit => outline.unit(entry),
            RowKind::Heading => outline.heading(entry),
            RowKind::Total => outline.total(&entry),
            _ => {}
        }
    }
    outline.close_while(|_| true);
    outline.open.pop().into_iter().for_each(|whole| outline.check(&whole));
    outline.rows
}

impl Sum {
    fn add(&mut self, unit: &ListedUnit) {
        self.units += 1;
        self.men += u64::from(unit.men.unwrap_or(0));
        self.guns += u64::from(unit.guns.unwrap_or(0));
        self.lacks[0] |= unit.men.is_none();
        self.lacks[1] |= unit.guns.is_none() && unit.arm == Arm::Artillery;
    }

    /// What is wrong with a total for these units, if anything is.
    fn quarrel(&self, claim: [Option<u32>; 2], whose: &str) -> Option<String> {
        let each =
            [(self.men, "units"), (self.guns, "guns")].into_iter().zip(claim).zip(self.lacks);
        each.into_iter().find_map(|(((sum, noun), claim), lacks)| {
            let claim = u64::from(claim?);
            // Units of unknown strength can make up a shortfall, unless the others are all that was counted.
            (sum > claim || (sum < claim && !lacks)).then(|| {
                let whose = if whose.is_empty() {
                    String::new()
                } else {
                    format!(" of {}", in_sentence(whose))
                };
                format!("The {noun}{whose} add up to {}, not {}.", number(sum), number(claim))
            })
        })
    }
}

impl Outline {
    fn heading(&mut self, entry: Entry) {
        let claim = entry
            .strength
            .is_given()
            .then(|| (self.rows.len() - 1, [entry.strength.men_or_bare(), entry.strength.guns]));
        let name = if entry.name.is_empty() {
            entry.brigade.flatten().unwrap_or_default()
        } else {
            entry.name
        };
        let (words, depth) = (Words::of(&name), entry.depth);
        let rank = |echelon: Option<Echelon>| echelon.unwrap_or(Echelon::Brigade);
        let echelon = words.echelon();
        self.close_while(|open| {
            open.depth > depth
                || (open.depth == depth
                    && (open.has_deeper_rows || rank(open.echelon) >= rank(echelon)))
        });
        self.open.iter_mut().for_each(|open| open.has_deeper_rows |= depth > open.depth);
        self.open.push(Open { name, echelon, depth, arm: words.arm(), claim, ..Open::default() });
        self.run = (Sum::default(), self.rows.len());
    }

    fn unit(&mut self, entry: Entry) {
        let depth = entry.depth;
        let is_full = |open: &Open| {
            open.claim.is_some_and(|(_, [men, _])| {
                open.sum.units > 0 && men.map(u64::from) == Some(open.sum.men)
            })
        };
        let has_men = entry.strength.men_or_bare().is_some_and(|men| men > MOST_GUNS);
        self.close_while(|open| {
            (open.has_deeper_rows && depth <= open.depth)
                || (has_men && !open.has_deeper_rows && is_full(open))
        });
        self.closed.clear();
        let under = || self.open[1..].iter().rev();
        let heading = under()
            .find(|open| open.echelon == Some(Echelon::Brigade))
            .or(under().next().filter(|open| open.echelon != Some(Echelon::Army)));
        let brigade =
            entry.brigade.clone().unwrap_or_else(|| heading.map(|open| open.name.clone()));
        let inherited =
            under().find_map(|open| open.arm).or_else(|| Words::of(brigade.as_deref()?).arm());
        let (unit, warning) = entry.into_unit(brigade, inherited);
        for open in &mut self.open {
            open.sum.add(&unit);
            open.has_deeper_rows |= depth > open.depth;
        }
        self.run.0.add(&unit);
        if let Some(row) = self.rows.last_mut() {
            row.warnings.extend(warning);
            row.unit = Some(unit);
        }
    }

    fn total(&mut self, entry: &Entry) {
        let (row, claim) =
            (self.rows.len() - 1, [entry.strength.men_or_bare(), entry.strength.guns]);
        if let Some(open) = self.open.last_mut().filter(|open| open.sum.units == 0) {
            open.claim = Some((row, claim));
            return;
        }
        // It is for whichever of the formations that end here it comes nearest to.
        let (run, start) = std::mem::replace(&mut self.run, (Sum::default(), row + 1));
        let open = self
            .open
            .iter()
            .enumerate()
            .rev()
            .map(|(place, open)| (Some(place), open.name.clone(), open.sum));
        let closed = self.closed.iter().map(|(name, sum)| (None, name.clone(), *sum));
        let latest = (run.units > 0)
            .then(|| (None, entry.brigade.clone().flatten().unwrap_or_default(), run));
        let miss = |sum: &Sum| {
            claim[0].map_or(sum.guns.abs_diff(claim[1].unwrap_or(0).into()), |men| {
                sum.men.abs_diff(men.into())
            })
        };
        let Some((place, whose, sum)) =
            open.chain(closed).chain(latest).min_by_key(|(.., sum)| miss(sum))
        else {
            return;
        };
        // A total by arm, as in "Total cavalry", has other rows between its own.
        let of_arm = Words::of(&entry.name).arm().map(|arm| {
            self.rows
                .iter()
                .filter_map(|row| row.unit.as_ref())
                .filter(|unit| unit.arm == arm)
                .fold(Sum::default(), |mut sum, unit| {
                    sum.add(unit);
                    sum
                })
        });
        let quarrel = sum
            .quarrel(claim, &whose)
            .filter(|_| of_arm.is_none_or(|sum| sum.quarrel(claim, "").is_some()));
        self.rows[row].warnings.extend(quarrel);
        // A row such as "1st Brigade, 1,900" names the units above it.
        if !Words::of(&entry.name).is_a_total() && !entry.name.is_empty() {
            let units =
                self.rows[start.min(row)..row].iter_mut().filter_map(|row| row.unit.as_mut());
            units
                .filter(|unit| unit.brigade.is_none())
                .for_each(|unit| unit.brigade = Some(entry.name.clone()));
        }
        while place.is_some_and(|place| self.open.len() > place.max(1)) {
            self.close();
        }
    }

    fn close_while(&mut self, is_over: impl Fn(&Open) -> bool) {
        while self.open.len() > 1 && self.open.last().is_some_and(&is_over) {
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(open) = self.open.pop() {
            self.check(&open);
            self.closed.push((open.name, open.sum));
        }
    }

    fn check(&mut self, open: &Open) {
        if let Some((row, claim)) = open.claim {
            self.rows[row].warnings.extend(open.sum.quarrel(claim, &open.name));
        }
    }
}

impl Entry {
    fn into_unit(
        self,
        brigade: Option<String>,
        inherited: Option<Arm>,
    ) -> (ListedUnit, Option<String>) {
        let name = if self.name.is_empty() { self.text } else { self.name };
        let (words, mut strength) = (Words::of(&name), self.strength);
        let only_guns = (strength.guns.is_some()
            && strength.men_or_bare().is_none_or(|men| men < 400))
        .then_some(Arm::Artillery);
        let arm = words.arm().or(only_guns).or(inherited).unwrap_or_default();
        let (arm, style) = match self.arm {
            // With no quality stated, the list is not one of ours, and "Cavalry" may leave the sort to the name.
            Some((arm, Style::Line)) if self.quality.is_none() => (arm, words.style(arm)),
            stated => stated.unwrap_or((arm, words.style(arm))),
        };
        let small = strength.bare.iter().position(|&count| {
            arm == Arm::Artillery && strength.guns.is_none() && count <= MOST_GUNS
        });
        let guns = small.map(|place| strength.bare.remove(place));
        let warning = match (guns, strength.men, &strength.bare[..]) {
            (Some(guns), None, []) => Some(format!("The {guns} is read as guns, and not as men.")),
            (_, None, [.., _, last]) => Some(format!(
                "It has several numbers, and the last is read as its men: {}.",
                number(*last)
            )),
            _ if strength.men_or_bare() == Some(0) => Some(format!("{name} has no men.")),
            _ => None,
        };
        let (men, quality) = (strength.men_or_bare(), self.quality.unwrap_or_default());
        let guns = strength.guns.or(guns).filter(|&guns| guns > 0);
        (ListedUnit { name, arm, style, quality, men, guns, brigade }, warning)
    }
}
