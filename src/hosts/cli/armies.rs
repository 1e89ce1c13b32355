//! The `army` and `roster` commands.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{Failure, Printed, text};
use crate::app::armies;
use crate::app::game::OpenGame;
use crate::base::document::{Problems, read_bytes};
use crate::base::words::{keyword, number};
use crate::files::army_list::ListedUnit;

pub fn army(path: &Path, as_csv: bool) -> Result<Printed, Failure> {
    let name = path.display().to_string();
    let bytes = read_bytes(path).map_err(|error| Problems::unreadable(&name, &error))?;
    let list = armies::read(&name, &bytes)?;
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
        // Beside the roster, which may be going into a file.
        for warning in list.warnings() {
            writeln!(std::io::stderr(), "{warning}")?;
        }
        armies::csv(list.units())?
    } else {
        format!("{table}\n\n{}", list.warnings().join("\n"))
    };
    Ok(Printed {
        text: text.trim_end().to_owned(),
        json: json!({ "units": as_json(list.units()), "warnings": list.warnings() }),
    })
}

pub fn roster(mut game: OpenGame) -> Result<Printed, Failure> {
    let units = game.regiments()?;
    Ok(Printed {
        text: armies::csv(&units)?.trim_end().to_owned(),
        json: json!({ "units": as_json(units.iter()) }),
    })
}

fn as_json<'a>(units: impl Iterator<Item = &'a ListedUnit>) -> serde_json::Value {
    units.map(|unit| json!({ "name": unit.name, "arm": unit.arm, "men": unit.men, "guns": unit.guns, "brigade": unit.brigade })).collect()
}
