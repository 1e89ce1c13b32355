//! The campaigns and battles that come with the program. They are read just as a user's file is.

use std::path::Path;
use std::sync::Arc;

use rust_embed::Embed;

use super::battle::read_battle;
use super::campaign::read_campaign;
use crate::base::document::{Document, Problems, Source, did_you_mean, fold};
use crate::base::engine::BySide;
use crate::bridge::kit::Kit;
use crate::bridge::muster::{Venue, muster, quick_engagement};
use crate::game::Subject;
use crate::model::rules::{HouseRules, Rules};

#[derive(Embed)]
#[folder = "content"]
struct Content;

/// The folder of off-table rules that `calibrate` has fitted to fought battles.
const FITTED: &str = "fitted";

/// The quick battles: an id, and the units a side.
pub const QUICK_BATTLES: [(&str, u8); 3] =
    [("quick-small", 6), ("quick-medium", 10), ("quick-large", 16)];
/// The campaign whose regiments they draw on.
const QUICK_ARMIES: &str = "peninsula";

/// Each built-in campaign and battle, with its id.
pub fn builtin() -> Result<Vec<(String, Subject)>, Problems> {
    sources().map(|source| Ok((source.name.clone(), read(&source, &HouseRules(None))?))).collect()
}

/// The built-in campaign or battle with this id, or else the one in this file, under the house
/// rules. A quick battle is made from the seed.
#[cfg(test)]
pub fn find(id_or_file: &Path, house: &HouseRules, seed: u64) -> Result<Subject, Problems> {
    Ok(Recipe::find(id_or_file)?.under(house)?.make(seed))
}

/// A campaign or battle as it is written. The rules decide what that comes to, such as hit points.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Recipe {
    source: Source,
    /// The units a side, if it is for quick battles between the source's regiments.
    quick: Option<u8>,
    /// Whether the fitted tables take the place of a campaign's own.
    fitted: bool,
}

/// A recipe that has been read, once for any number of seeds.
pub struct Maker {
    subject: Subject,
    quick: Option<u8>,
}

impl From<Source> for Recipe {
    fn from(source: Source) -> Self {
        Self { source, quick: None, fitted: false }
    }
}

impl Recipe {
    pub fn find(id_or_file: &Path) -> Result<Self, Problems> {
        let typed = id_or_file.to_string_lossy();
        let quick =
            QUICK_BATTLES.iter().find(|(id, _)| *id == fold(&typed)).map(|&(_, units)| units);
        let id = quick.map_or_else(|| fold(&typed), |_| QUICK_ARMIES.to_owned());
        let source = match builtin_source(&id) {
            Some(source) => source,
            None if id_or_file.exists() => Source::open(id_or_file)?,
            None => {
                let advice = did_you_mean(&typed, sources().map(|source| source.name));
                let fault = format!("there is no such file, campaign or battle. {advice}");
                return Err(Problems::about(&typed, fault));
            }
        };
        Ok(Self { source, quick, fitted: false })
    }

    pub fn with_fitted_tables(self, fitted: bool) -> Self {
        Self { fitted, ..self }
    }

    pub fn under(&self, house: &HouseRules) -> Result<Maker, Problems> {
        let subject = match read(&self.source, house)? {
            // They are the player's own word, so his house rules stand over the fitted tables too.
            Subject::Campaign(_) if self.fitted => {
                let theatre = read_campaign(&self.source, &Rules::printed()?)?;
                let fitted = theatre.with_house_rules(&fitted_tables(&self.source.name))?;
                Subject::Campaign(fitted.with_house_rules(house)?)
            }
            subject => subject,
        };
        Ok(Maker { subject, quick: self.quick })
    }
}

impl Maker {
    pub fn make(&self, seed: u64) -> Subject {
        let (Subject::Campaign(theatre), Some(units)) = (&self.subject, self.quick) else {
            return self.subject.clone();
        };
        let sides = &theatre.scenario.sides;
        let armies = BySide::new(|side| (sides[side].name.clone(), sides[side].colour));
        let (engagement, title) = (quick_engagement(theatre, units, seed), "A quick battle".into());
        // Its armies are made for the usual table, and stand right across it.
        let mut rules = (*theatre.rules).clone();
        rules.muster.flank = 0;
        let (scenario, _) =
            muster(&engagement, title, armies, Venue::Table(&Kit::default()), &rules);
        Subject::Battle(Arc::new(scenario), theatre.rules.clone())
    }
}

/// Reads a campaign or a battle. The house rules are laid over any that the file has of its own.
pub fn read(source: &Source, house: &HouseRules) -> Result<Subject, Problems> {
    let (document, printed) = (Document::parse(source)?, Rules::printed()?);
    match is_a_battle(&document) {
        true => read_battle(document, &printed, house),
        false => Ok(Subject::Campaign(read_campaign(source, &printed)?.with_house_rules(house)?)),
    }
}

pub fn is_a_battle(document: &Document) -> bool {
    ["first", "second", "ground"].into_iter().any(|key| document.has(key))
}

pub fn builtin_source(id: &str) -> Option<Source> {
    sources().find(|source| source.name == id)
}

pub fn sources() -> impl Iterator<Item = Source> {
    Content::iter().filter_map(|file| {
        let (folder, name) = file.split_once('/')?;
        content(&file, name.strip_suffix(".toml")?).filter(|_| folder != FITTED)
    })
}

fn content(file: &str, name: &str) -> Option<Source> {
    Some(Source::new(name, &String::from_utf8_lossy(&Content::get(file)?.data)))
}

/// The fitted tables of a built-in campaign that has its own, and otherwise those of the printed nations.
fn fitted_tables(campaign: &str) -> HouseRules {
    let mut files = [campaign, "standard"].into_iter();
    HouseRules(
        files.find_map(|name| content(&format!("{FITTED}/{name}.toml"), "the fitted tables")),
    )
}
