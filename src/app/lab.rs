//! The lab's two experiments: many games of one campaign or battle, and fitting the tables.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Error;
use crate::files::scenario::builtin::{Maker, Recipe};
use crate::game::Subject;
use crate::lab::{self, Calibration, Fights, Findings, Plan, Progress, Trial};
use crate::model::rules::{HouseRules, Rules};
use crate::opponent::Player;
use crate::print::fitted::{fitted_page, fitted_rules};
use crate::view::lab::{
    LabReport, calibration_report, calibration_sheet, games_heading, games_rows, trial_report,
};

/// What is to be played, by whom and how often.
#[derive(Clone, Serialize, Deserialize)]
pub struct SimulationPlan {
    pub recipe: Recipe,
    /// One set of house rules, or two to compare.
    pub rules: Vec<HouseRules>,
    pub players: Vec<Player>,
    pub swap: bool,
    pub fights: Fights,
    pub first_seed: u64,
    pub games: u64,
}

/// A plan that has been checked, and is ready to run.
pub struct Simulation {
    makers: Vec<Maker>,
    names: Vec<String>,
    subject: Subject,
    trial: Trial,
}

/// A calibration that has been run.
pub struct Fitted(pub Calibration);

impl SimulationPlan {
    pub fn check(self) -> Result<Simulation, Error> {
        let Self { recipe, rules, players, swap, fights, first_seed, games } = self;
        let makers: Vec<_> =
            rules.iter().map(|house| recipe.under(house)).collect::<Result<_, _>>()?;
        let ([maker] | [maker, _]) = &makers[..] else {
            return Err(Error::refused("Give one set of rules, or two to compare."));
        };
        let subject = maker.make(first_seed);
        let players = Trial::players_for(&subject, &players, swap).map_err(Error::refused)?;
        let name = |house: HouseRules| house.0.map_or("The usual rules".into(), |file| file.name);
        let trial = Trial { players, swap, fights, first_seed, games };
        Ok(Simulation { makers, names: rules.into_iter().map(name).collect(), subject, trial })
    }
}

impl Simulation {
    /// A `sheet` gets a row of CSV for each game as it ends. If that fails, so does the run.
    pub fn run(
        &self,
        progress: &Progress,
        mut sheet: Option<impl Write>,
    ) -> io::Result<(LabReport, Findings)> {
        let mut write = |rows: &dyn Fn() -> io::Result<String>| {
            sheet.iter_mut().try_for_each(|sheet| sheet.write_all(rows()?.as_bytes()))
        };
        write(&games_heading)?;
        let mut written = Ok(());
        let subjects: Vec<_> = self.makers.iter().map(|maker| |seed| maker.make(seed)).collect();
        let findings = lab::simulate(&subjects, self.trial, progress, |records| match written {
            Ok(()) => written = write(&|| games_rows(records)),
            Err(_) => progress.cancel(),
        });
        written?;
        sheet.iter_mut().try_for_each(Write::flush)?;
        Ok((trial_report(&self.subject, self.trial, &findings, &self.names), findings))
    }
}

impl Fitted {
    /// Nothing, if it was stopped or the rules pair no armies.
    pub fn to_battles(
        rules: &Rules,
        campaign: Option<&Subject>,
        plan: Plan,
        progress: &Progress,
    ) -> Option<Self> {
        lab::calibrate(rules, campaign, plan, progress).map(Self)
    }

    pub fn report(&self) -> LabReport {
        calibration_report(&self.0)
    }

    /// As CSV.
    pub fn sheet(&self) -> Result<String, Error> {
        Ok(calibration_sheet(&self.0)?)
    }

    /// As a house-rules file to lay over `base`.
    pub fn rules_file(&self, base: &Rules) -> Result<String, Error> {
        Ok(fitted_rules(&self.0.fitted, base)?)
    }

    /// To print.
    pub fn page(&self) -> Result<String, Error> {
        fitted_page(&self.0.fitted).map_err(Error::failed)
    }
}
