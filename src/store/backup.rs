//! All that a player has, as files to be kept elsewhere, and taking such files back in.

use std::io::Read;
use std::path::Path;

use super::designs::{DESIGNS, HOUSE_RULES, SUFFIX};
use super::disk::{self, GAME_SUFFIX};
use super::folder::files;
use super::{Error, Fault, GamesFolder, formats};
use crate::base::document::Source;
use crate::files::archive::Files;

/// What came of a backup.
#[derive(Default)]
pub struct Restored {
    /// The ids of its games, whether they are new or were here already.
    pub games: Vec<String>,
    pub new_games: usize,
    pub new_designs: usize,
    /// For the caller to adopt or not.
    pub house_rules: Option<Source>,
    /// Why each of the rest was left out.
    pub faults: Vec<String>,
}

impl GamesFolder {
    /// The games, designs and house rules, each with its path in the folder.
    pub fn back_up(&self) -> Result<Files, Error> {
        let games = self.game_files()?.into_iter().map(|(id, it)| (id + GAME_SUFFIX, it));
        let designs = self
            .design_files()?
            .into_iter()
            .map(|(id, it)| (format!("{DESIGNS}/{id}{SUFFIX}"), it));
        let rules = Some(self.path().join(HOUSE_RULES)).filter(|path| disk::is_taken(path));
        let rules = rules.map(|path| bytes_of(&path)).transpose()?;
        Ok(games.chain(designs).chain(rules.map(|it| (HOUSE_RULES.into(), it))).collect())
    }

    /// It replaces nothing, and passes over what is here already, so it may be done twice.
    pub fn restore(&self, backup: Files) -> Result<Restored, Error> {
        let (games, designs) = (self.game_files()?, self.design_files()?);
        let mut restored = Restored::default();
        for (path, bytes) in backup {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let twin = |files: &Files| files.iter().find(|it| it.1 == bytes).map(|it| it.0.clone());
            if name.starts_with('.') {
                continue;
            } else if name.ends_with(GAME_SUFFIX) {
                match twin(&games).ok_or_else(|| self.add_copy(name, &bytes)) {
                    Ok(id) => restored.games.push(id),
                    Err(Ok(id)) => {
                        restored.games.push(id);
                        restored.new_games += 1;
                    }
                    Err(Err(error)) => restored.faults.push(error.to_string()),
                }
            } else if name == HOUSE_RULES {
                match Source::decode(name, &bytes) {
                    Ok(source) => restored.house_rules = Some(source),
                    Err(problems) => restored.faults.push(problems.to_string()),
                }
            } else if let Some(id) = name.strip_suffix(SUFFIX).filter(|_| twin(&designs).is_none())
            {
                self.add_design(without_its_number(id), &bytes)?;
                restored.new_designs += 1;
            }
        }
        Ok(restored)
    }

    /// By id, in the order that they were made in.
    fn game_files(&self) -> Result<Files, Error> {
        let mut all = Vec::new();
        for listed in files(self.path(), GAME_SUFFIX)? {
            // Through SQLite, so that no decision is caught half written. A damaged game goes as it is.
            let bytes = match formats::whole(&listed.path) {
                Ok(bytes) => bytes,
                Err(fault @ Fault::Busy) => return Err(Error::new(&listed.path, fault)),
                Err(_) if listed.path.to_string_lossy().ends_with(GAME_SUFFIX) => {
                    bytes_of(&listed.path)?
                }
                Err(_) => continue,
            };
            all.push((listed.id, bytes));
        }
        all.sort_by_key(|(id, _)| (id.len(), id.clone()));
        Ok(all)
    }

    fn design_files(&self) -> Result<Files, Error> {
        self.designs()?.into_iter().rev().map(|it| Ok((it.id, bytes_of(&it.path)?))).collect()
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = disk::open(path).and_then(|mut file| file.read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Error::new(path, error.into()))
}

fn without_its_number(id: &str) -> &str {
    id.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(id, |(stem, _)| stem)
}
