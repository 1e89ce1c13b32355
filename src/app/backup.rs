//! Everything as one file, and opening such a file or a single game's.

use serde::Serialize;

use super::{App, Download, Error};
use crate::base::document::Source;
use crate::base::words::{count, list};
use crate::files::archive::{is_zipped, unzipped, zipped};
use crate::model::rules::Rules;
use crate::store::Restored;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Added {
    /// The ids of the games that the file is a copy of.
    games: Vec<String>,
    /// For a backup, what came of it.
    report: Option<String>,
}

impl App {
    pub fn back_up(&self) -> Result<Download, Error> {
        let bytes = zipped(self.folder.back_up()?).map_err(Error::failed)?;
        Ok(Download { name: "Sabretache backup".into(), ending: "zip", bytes })
    }

    /// A game or a backup. Each game is added as one of its own, so that it can spoil no other.
    pub fn add(&self, file: &[u8]) -> Result<Added, Error> {
        if !is_zipped(file) {
            return Ok(Added {
                games: vec![self.folder.add_copy("That file", file)?],
                report: None,
            });
        }
        let Restored { games, new_games, new_designs, house_rules, mut faults } =
            self.folder.restore(unzipped(file).map_err(Error::refused)?)?;
        let new = [(new_games, "game"), (new_designs, "design")].into_iter().filter(|it| it.0 > 0);
        let mut new: Vec<_> = new.map(|(how_many, noun)| count(how_many as u64, noun)).collect();
        match house_rules.map(|source| self.restore_house_rules(source)) {
            Some(Ok(true)) => new.push("your house rules".into()),
            Some(Err(error)) => faults.push(error.in_brief),
            _ => {}
        }
        let mut report = vec![match new.is_empty() {
            true if games.is_empty() => "There are no games to be had from that file.".into(),
            true if faults.is_empty() => "All that is in that backup is here already.".into(),
            true => "Nothing was restored.".into(),
            false => format!("Restored: {}. Nothing was replaced.", list(new)),
        }];
        report.extend(faults);
        Ok(Added { games, report: Some(report.join("\n")) })
    }

    /// Says whether they were new.
    fn restore_house_rules(&self, source: Source) -> Result<bool, Error> {
        let printed = Rules::printed()?;
        let [theirs, own] =
            [printed.amended(&source)?, self.rules()?].map(|it| it.changes_from(&printed));
        match own.is_empty() {
            _ if theirs.is_empty() || theirs == own => Ok(false),
            true => self.keep_house_rules(theirs).map(|()| true),
            false => Err(Error::refused(
                "Your house rules were kept. To have the backup’s, unzip it and open “house-rules.toml” on the House rules page.",
            )),
        }
    }
}

#[cfg(test)]
mod tests;
