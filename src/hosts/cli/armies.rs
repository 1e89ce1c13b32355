//! The `army` and `roster` commands.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{Failure, Printed, text};
use crate::app::armies;
use crate::app::game::OpenGame;
use crate::base::document::{Problems, read_bytes};
use crate::base::words::{keyword, number};
use crate::files::army_list::ListedUnit;

pub fn army(path: &Path, as_csv: bool, figure: Option<u32>) -> Result<Printed, Failure> {
    let name = path.display().to_string();
    let bytes = File::open(path)
        .and_then(read_bytes)
        .map_err(|error| Problems::unreadable(&name, &error))?;
    let list = armies::read(&name, &bytes, figure)?;
    let count = |count: Option<u32>| count.map(number).unwrap_or_default();
    let rows = list.units().map(|unit| {
        [
            unit.name.clone(),
            keyword(unit.arm),
            count(unit.men),
            count(unit.guns),
            keyword(unit.quality),
            unit.nation.clone().unwrap_or_default(),
            unit.brigade.clone().unwrap_or_default(),
        ]
    });
    let table = text::table(["Unit", "Arm", "Men", "Guns", "Quality", "Nation", "Brigade"], rows);
    let generals = list.generals().map(|general| {
        let rating = general.rating.map(|rating| rating.to_string()).unwrap_or_default();
        [general.name.clone(), rating, general.commands.clone().unwrap_or("The army".into())]
    });
    let generals =
        list.generals().next().map(|_| text::table(["General", "Rating", "Commands"], generals));
    let text = if as_csv {
        // Beside the roster, which may be going into a file.
        for warning in list.warnings() {
            writeln!(std::io::stderr(), "{warning}")?;
        }
        armies::csv(list.units())?
    } else {
        [
            Some(table.to_string()),
            generals.map(|it| it.to_string()),
            Some(list.warnings().join("\n")),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n\n")
    };
    let generals_json: Vec<_> = list
        .generals()
        .map(|it| json!({ "name": it.name, "rating": it.rating, "commands": it.commands }))
        .collect();
    let lines: Vec<_> = list.rows.iter().map(|row| {
        json!({ "line": row.at.line, "text": row.text, "kind": row.kind, "doubtful": !row.doubts.is_empty() })
    }).collect();
    Ok(Printed {
        text: text.trim_end().to_owned(),
        json: json!({ "units": as_json(list.units()), "generals": generals_json, "lines": lines, "warnings": list.warnings() }),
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
    units.map(|unit| json!({ "name": unit.name, "arm": unit.arm, "men": unit.men, "guns": unit.guns, "brigade": unit.brigade,
        "division": unit.division, "quality": unit.quality, "nation": unit.nation })).collect()
}
