//! TOML files written by hand: reading them forgivingly, and reporting every mistake at once.
//!
//! A file is checked against the JSON Schema of the type it should become, so the type's
//! definition is the one statement of what is allowed.

mod fold;
mod problems;
mod text;
mod walk;
mod write;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use fold::fold;
pub use problems::{Problem, Problems, did_you_mean, nearest, one_of};
use regex::Regex;
use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use text::{Source, read_bytes, read_up_to};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
pub use write::{changes, to_toml, value_to_toml};

use super::words::whole_number;

/// Each dot or bracket can open a table, which costs the parser a kilobyte.
const MOST_TABLES: usize = 200_000;
/// With more, it is hardly TOML at all.
const MOST_SYNTAX_ERRORS: usize = 1000;
/// In bytes: more than any number takes.
const NEARBY: usize = 40;

static NUMBER_WITH_COMMA: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"=\s*([-+]?[0-9]+(?:,[0-9]+)+)").ok());

/// A parsed file, and the mistakes found in it so far.
pub struct Document<'a> {
    source: &'a Source,
    root: Spanned<DeValue<'a>>,
    findings: Findings,
}

#[derive(Default)]
struct Findings {
    /// Where in the text each dotted path, such as `column.2.at`, was written.
    offsets: HashMap<String, usize>,
    mistakes: Vec<(Option<usize>, Problem)>,
}

impl Findings {
    fn note(&mut self, offset: Option<usize>, message: String) {
        self.mistakes.push((offset, Problem { message, ..Problem::default() }));
    }
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, Problems> {
        if source.text.matches(['.', '{', '[']).count() > MOST_TABLES {
            let message = "it has more than the 200,000 full stops and opening brackets allowed";
            return Err(Problems::about(&source.name, message));
        }
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let mut document = Self { source, root, findings: Findings::default() };
        for error in errors.into_iter().take(MOST_SYNTAX_ERRORS) {
            let offset = error.span().map(|span| span.start);
            let comma = offset.and_then(|offset| comma_in_a_number(&source.text, offset));
            let message = comma.unwrap_or_else(|| explain_syntax(error.message()));
            document.findings.note(offset, message);
        }
        document.check()?;
        Ok(document)
    }

    /// Whether the file has this key at its top.
    pub fn has(&self, name: &str) -> bool {
        self.root
            .get_ref()
            .as_table()
            .is_some_and(|table| table.keys().any(|key| fold(key.get_ref()) == name))
    }

    /// Reads the whole file as a `T`, or notes why it is not one.
    pub fn read<T: DeserializeOwned + JsonSchema>(&mut self) -> Option<T> {
        let value = walk::walk(&schema_for!(T), &self.root, None, "", &mut self.findings);
        self.convert(value)
    }

    /// Reads the table called `section`, or with `None` the whole file, as changes to `base`.
    ///
    /// Faulty changes are noted and left out, so that the rest can still be checked.
    pub fn overlay<T>(&mut self, section: Option<&str>, base: &T) -> Option<T>
    where
        T: Serialize + DeserializeOwned + JsonSchema,
    {
        let base = serde_json::to_value(base).ok();
        let table = self.root.get_ref().as_table()?;
        let changes = match section {
            None => Some(&self.root),
            Some(name) => table.iter().find(|(key, _)| fold(key.get_ref()) == name).map(|e| e.1),
        };
        let value = match changes {
            Some(changes) => {
                let path = section.unwrap_or_default();
                walk::walk(&schema_for!(T), changes, base.as_ref(), path, &mut self.findings)
            }
            None => base,
        };
        self.convert(value)
    }

    /// Notes a mistake in the value at a dotted path.
    pub fn report(&mut self, path: &str, message: impl Into<String>) {
        let problem = Problem { line: None, path: path.to_owned(), message: message.into() };
        self.findings.mistakes.push((self.offset_of(path), problem));
    }

    /// Whether so much is wrong that no more of it will be shown, and advice is not worth seeking.
    pub fn is_hopeless(&self) -> bool {
        self.findings.mistakes.len() >= problems::MOST_SHOWN
    }

    /// Notes a mistake some lines below the start of the value at `path`.
    pub fn report_below(&mut self, path: &str, lines: usize, message: impl Into<String>) {
        let offset = self.offset_of(path).map(|start| {
            let rest = &self.source.text[start..];
            start + rest.split_inclusive('\n').take(lines).map(str::len).sum::<usize>()
        });
        self.findings.note(offset, message.into());
    }

    /// The value that was read, if nothing was wrong with the file.
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Problems> {
        self.check()?;
        value.ok_or_else(|| Problems::about(&self.source.name, "it could not be read"))
    }

    fn check(&self) -> Result<(), Problems> {
        if self.findings.mistakes.is_empty() {
            return Ok(());
        }
        let line_ends: Vec<_> = self.source.text.match_indices('\n').map(|(at, _)| at).collect();
        let problems = self.findings.mistakes.iter().map(|(offset, problem)| Problem {
            line: offset.map(|offset| line_ends.partition_point(|&end| end < offset) + 1),
            ..problem.clone()
        });
        Err(Problems::new(&self.source.name, problems.collect()))
    }

    fn convert<T: DeserializeOwned>(&mut self, value: Option<Value>) -> Option<T> {
        T::deserialize(&value?).map_err(|error| self.report("", error.to_string())).ok()
    }

    /// The place of `path`, or of the nearest thing that encloses it.
    fn offset_of(&self, mut path: &str) -> Option<usize> {
        loop {
            match self.findings.offsets.get(path) {
                Some(&offset) => return Some(offset),
                None => path = path.rsplit_once('.')?.0,
            }
        }
    }
}

/// The parser takes the comma in `men = 1,250` for the end of a value, and is puzzled by the rest.
fn comma_in_a_number(text: &str, offset: usize) -> Option<String> {
    // A file may be all on one line, so only what is near is looked at.
    let start = text.floor_char_boundary(offset.saturating_sub(NEARBY));
    let near = &text[start..text.floor_char_boundary(offset + NEARBY)];
    let mut numbers = NUMBER_WITH_COMMA.as_ref()?.captures_iter(near).filter_map(|it| it.get(1));
    let written =
        numbers.find(|it| (it.start()..=it.end() + 2).contains(&(offset - start)))?.as_str();
    Some(match whole_number(written).filter(|&number| number >= 1000) {
        Some(number) => format!("{written} has a comma in it. Write {number}, with no comma"),
        None => format!(
            "{written} has a comma in it. Write {}, with a point",
            written.replace(',', ".")
        ),
    })
}

fn explain_syntax(message: &str) -> String {
    if message.contains("recurs") {
        return "it is nested too deeply".into();
    }
    format!("{message}. Each line should be a [heading] or name = value, with words in \"quotes\"")
}
