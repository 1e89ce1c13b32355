//! Reading army lists, and writing rosters.

use serde::Serialize;

use super::{Download, Error};
use crate::base::document::Problems;
use crate::bridge::muster::{troop_for, usual_men};
use crate::files::army_list::{ArmyList, Corrections, ListedUnit, read_army_list, roster};
use crate::model::army::{Arm, Style};
use crate::model::rules::Rules;
use crate::systems::battle::Troop;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListPreview {
    list: ArmyList,
    /// For each arm and style, what it fights as, and its men at full strength.
    sorts: Vec<(Arm, Style, Troop, u32)>,
    men_to_a_gun: u32,
}

/// For the editor, where a list with no units can still be corrected.
pub fn preview(
    list: &[u8],
    corrections: &Corrections,
    rules: &Rules,
) -> Result<ListPreview, Error> {
    let styles = [Style::Line, Style::Light, Style::Lancers, Style::Heavy, Style::Horse];
    let sorts = Arm::FIGHTING.into_iter().flat_map(|arm| {
        styles.map(|style| (arm, style, troop_for(arm, style), usual_men(arm, &rules.muster)))
    });
    let list = read_army_list("That list", list, corrections)?;
    Ok(ListPreview { list, sorts: sorts.collect(), men_to_a_gun: rules.muster.gun })
}

/// A list that has no units is refused.
pub fn read(name: &str, list: &[u8]) -> Result<ArmyList, Error> {
    let list = read_army_list(name, list, &Corrections::default())?;
    if list.units().next().is_none() {
        let fault =
            "no units were found in it. Put each on a line of its own, such as: 1/3rd Foot, 720";
        let lines = [vec![Problems::about(name, fault).to_string()], list.warnings()].concat();
        return Err(Error::refused(lines.join("\n")));
    }
    Ok(list)
}

pub fn csv<'a>(units: impl IntoIterator<Item = &'a ListedUnit>) -> Result<String, Error> {
    Ok(roster(units)?)
}

pub fn spreadsheet(units: &[ListedUnit]) -> Result<Download, Error> {
    Ok(Download::spreadsheet("roster", &csv(units)?))
}
