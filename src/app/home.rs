//! What there is to play, and the manual.

use serde::Serialize;

use super::folder::{SavedDesign, SavedGame, saved_designs, saved_games};
use super::{App, Error, designs};
use crate::base::engine::BySide;
use crate::base::words::{capitalised, count};
use crate::draw::{battlefield, campaign_map};
use crate::files::scenario::builtin::{QUICK_BATTLES, Recipe, builtin};
use crate::game::Subject;
use crate::model::rules::HouseRules;
use crate::print::manual::{Chapter, manual};
use crate::view::standing::facts;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    campaigns: Vec<Offer>,
    battles: Vec<Offer>,
    /// The id of each quick battle, and its units a side.
    quick: Vec<(&'static str, u8)>,
    games: Vec<SavedGame>,
    designs: Vec<SavedDesign>,
    deleted_games: Vec<SavedGame>,
    deleted_designs: Vec<SavedDesign>,
    folder: String,
}

/// A built-in campaign or battle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub id: String,
    pub title: String,
    summary: String,
    facts: String,
    sides: BySide<String>,
    /// Whether it is a campaign in which both sides march.
    pub opposed: bool,
}

/// All that is built in.
pub struct Catalogue {
    pub campaigns: Vec<Offer>,
    pub battles: Vec<Offer>,
    pub quick: Vec<(&'static str, u8)>,
}

impl Catalogue {
    /// In the order of their ids.
    pub fn read() -> Result<Self, Error> {
        Ok(Self::of(builtin()?.iter()))
    }

    fn of<'a>(subjects: impl Iterator<Item = &'a (String, Subject)>) -> Self {
        let mut all =
            Self { campaigns: Vec::new(), battles: Vec::new(), quick: QUICK_BATTLES.into() };
        for (id, subject) in subjects {
            let (list, summary, facts) = match subject {
                Subject::Campaign(theatre) => {
                    (&mut all.campaigns, &theatre.scenario.summary, facts(theatre))
                }
                Subject::Battle(scenario, _) => {
                    let (units, turns) = (
                        count(scenario.units.len() as u64, "unit"),
                        count(scenario.turn_limit, "turn"),
                    );
                    (
                        &mut all.battles,
                        &scenario.summary,
                        capitalised(&format!("{units}, {turns}.")),
                    )
                }
            };
            list.push(Offer {
                id: id.clone(),
                title: subject.title().into(),
                summary: summary.clone(),
                facts,
                sides: BySide::new(|side| subject.army(side).into()),
                opposed: subject.is_opposed(),
            });
        }
        all
    }
}

impl App {
    /// The campaigns are in the order of history, and a battle with a guide comes first.
    pub fn home(&self) -> Result<Home, Error> {
        let mut subjects: Vec<_> = self.builtin.iter().collect();
        subjects.sort_by_key(|(_, subject)| match subject {
            Subject::Campaign(theatre) => (Some(theatre.scenario.start), false),
            Subject::Battle(scenario, _) => (None, scenario.lessons.is_empty()),
        });
        let Catalogue { campaigns, battles, quick } = Catalogue::of(subjects.into_iter());
        let deleted = self.folder.deleted();
        Ok(Home {
            campaigns,
            battles,
            quick,
            games: saved_games(&self.folder)?,
            designs: saved_designs(&self.folder)?,
            deleted_games: deleted.as_ref().map_or(Ok(Vec::new()), saved_games)?,
            deleted_designs: deleted.as_ref().map_or(Ok(Vec::new()), saved_designs)?,
            folder: self.folder().display().to_string(),
        })
    }

    /// As SVG.
    pub fn builtin_map(&self, id: &str) -> Result<String, Error> {
        Ok(match self.recipe(id, false)?.under(&HouseRules(None))?.make(0) {
            Subject::Campaign(theatre) => campaign_map(&theatre),
            Subject::Battle(scenario, _) => battlefield(&scenario),
        })
    }

    /// With its tables made from the house rules.
    pub fn manual(&self) -> Result<Vec<Chapter>, Error> {
        Ok(manual(&self.rules()?))
    }

    /// Only ids that are known are looked up, so that a request can never name a file.
    pub(super) fn recipe(&self, id: &str, is_own: bool) -> Result<Recipe, Error> {
        let builtin = self.builtin.iter().map(|(id, _)| id.as_str());
        match builtin.chain(QUICK_BATTLES.map(|(id, _)| id)).find(|&known| known == id) {
            _ if is_own => Ok(designs::read(&self.folder, id)?.0.source()?.into()),
            Some(known) => Ok(Recipe::find(known.as_ref())?),
            None => Err(Error::not_found("There is no such campaign or battle.")),
        }
    }
}
