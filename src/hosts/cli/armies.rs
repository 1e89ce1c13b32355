//! The `army` and `roster` commands.

use std::path::Path;

use serde_json::json;

use super::{Failure, Output, games, text};
use crate::base::document::{Problems, read_bytes};
use crate::base::words::{keyword, number};
use crate::files::army_list::{ListedUnit, read_army_list, roster_of};
use crate::model::rules::HouseRules;

pub fn army(path: &Path, as_csv: bool) -> Result<Output, Failure> {
    let name = path.display().to_string();
    let bytes = read_bytes(path).map_err(|error| Problems::unreadable(&name, &error))?;
    let list = read_army_list(&name, &bytes, &Default::default())?;
    if list.units().next().is_none() {
        let fault =
            "no units were found in it. Put each on a line of its own, such as: 1/3rd Foot, 720";
        return Err([Problems::about(&name, fault).to_string()]
            .into_iter()
            .chain(list.warnings())
            .collect::<Vec<_>>()
            .join("\n")
            .into());
    }
    let count = |count: Option<u32>| count.map(number).unwrap_or_default();
    let rows = list.units().map(|unit| {
        [
            unit.name.clone(),
            keyword(unit.arm),
            count(unit.men),
            count(unit.guns),
            unit.brigade.clone().unwrap_or_default(),
        ]
    });
    let table = text::table(["Unit", "Arm", "Men", "Guns", "Brigade"], rows);
    let text = if as_csv {
        crate::files::army_list::roster(list.units())
    } else {
        format!("{table}\n\n{}", list.warnings().join("\n"))
    };
    Ok(Output {
        text: text.trim_end().to_owned(),
        json: json!({ "units": as_json(list.units()), "warnings": list.warnings() }),
    })
}

pub fn roster(path: &Path, house: &HouseRules) -> Result<Output, Failure> {
    let game = games::under_house_rules(path, house)?;
    let units = roster_of(&game, game.viewpoint(None))?;
    Ok(Output {
        text: crate::files::army_list::roster(&units).trim_end().to_owned(),
        json: json!({ "units": as_json(units.iter()) }),
    })
}

fn as_json<'a>(units: impl Iterator<Item = &'a ListedUnit>) -> serde_json::Value {
    units.map(|unit| json!({ "name": unit.name, "arm": unit.arm, "men": unit.men, "guns": unit.guns, "brigade": unit.brigade })).collect()
}
