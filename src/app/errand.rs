//! The lab's long work. An errand and its results are plain data, since a browser's worker shares
//! no memory with the one that sends it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::lab::{Fitted, SimulationPlan};
use crate::lab::{Plan, Progress};
use crate::model::rules::{HouseRules, Rules};

#[derive(Serialize, Deserialize)]
pub enum Errand {
    Simulate(SimulationPlan),
    Calibrate(HouseRules, Plan),
}

/// What the sender knows of an errand.
#[derive(Default)]
pub struct Job {
    pub progress: Progress,
    /// Once it has ended: its results, unless it had nothing to show.
    pub results: OnceLock<Option<Results>>,
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub(super) title: String,
    /// A `LabReport`.
    pub(super) report: Value,
    pub(super) sheet: String,
    pub(super) fitted: Option<FittedTables>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FittedTables {
    /// From the printed rules.
    pub changes: Map<String, Value>,
    pub page: String,
    pub rules_file: String,
}

impl Errand {
    pub fn run(self, progress: &Progress) -> Option<Results> {
        let (report, sheet, fitted) = match self {
            Self::Simulate(plan) => {
                let mut sheet = Vec::new();
                let (report, _) = plan.check().ok()?.run(progress, Some(&mut sheet)).ok()?;
                (report, String::from_utf8(sheet).ok()?, None)
            }
            Self::Calibrate(house, plan) => {
                let found = Fitted::to_battles(&house.over_printed().ok()?, None, plan, progress)?;
                let printed = Rules::printed().ok()?;
                let tables = FittedTables {
                    changes: found.0.fitted.changes_from(&printed),
                    page: found.page().ok()?,
                    rules_file: found.rules_file(&printed).ok()?,
                };
                (found.report(), found.sheet().ok()?, Some(tables))
            }
        };
        Some(Results { title: report.title.clone(), report: json!(report), sheet, fitted })
    }
}
