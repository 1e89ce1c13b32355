//! The commands for a battle on a real table.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Failure, Printed, games, text};
use crate::app::Outputs;
use crate::app::game::{Action, OpenGame};
use crate::base::document::{Problems, fold, one_of, read_bytes};
use crate::base::engine::Side;
use crate::base::grid::Square;
use crate::base::words::{keyword, number};
use crate::bridge::kit::{Collection, Kit, Scenery};
use crate::print::pack::Ruleset;
use crate::systems::battle::Ground;

/// What is not given stays as it was.
#[derive(Args)]
pub struct KitFlags {
    /// The table's width and depth, such as 72x48
    #[arg(long, value_name = "WxD", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The side of one square
    #[arg(long, value_name = "N")]
    square: Option<u32>,
    /// What those are measured in
    #[arg(long, value_parser = ["inches", "cm"])]
    measure: Option<String>,
    /// The men that a figure stands for
    #[arg(long, value_name = "N")]
    figure: Option<u32>,
    /// The units that you own for your side, such as infantry=8,cavalry=2,artillery=1, or plenty
    #[arg(long, value_name = "LIST", value_parser = |text: &str| counts::<Collection>(text, &ARMS))]
    own: Option<Collection>,
    /// The same, for the enemy
    #[arg(long, value_name = "LIST", value_parser = |text: &str| counts::<Collection>(text, &ARMS))]
    enemy: Option<Collection>,
    /// What becomes of a force that is too big for them
    #[arg(long, value_parser = ["merge", "waves"])]
    surplus: Option<String>,
    /// The squares that your scenery can cover, such as hills=4,woods=3,river=0, or plenty
    #[arg(long, value_name = "LIST", value_parser = |text: &str| counts::<Scenery>(text, &SCENERY))]
    scenery: Option<Scenery>,
    /// Change some squares, such as C4=woods,D5=open
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = stroke)]
    paint: Vec<(Square, Ground)>,
}

#[derive(Args)]
pub struct ResultFlags {
    /// The filled form, as CSV or a workbook
    #[arg(required_unless_present = "template")]
    file: Option<PathBuf>,
    /// Print a blank form, as CSV
    #[arg(long, conflicts_with = "file")]
    template: bool,
    /// Write that form to a file that Excel opens rightly
    #[arg(long, value_name = "FILE.csv", requires = "template", conflicts_with = "file")]
    out: Option<PathBuf>,
    /// Show what the form would do, and apply nothing
    #[arg(long, requires = "file")]
    preview: bool,
    /// Reopen the form of this past fight, counting from 1. Its template has its result
    #[arg(long, value_name = "N")]
    fight: Option<usize>,
    /// Why it is corrected, for the diary
    #[arg(long, value_name = "TEXT", requires = "fight")]
    reason: Option<String>,
}

const ARMS: [&str; 3] = ["infantry", "cavalry", "artillery"];
const SCENERY: [&str; 6] = ["hills", "woods", "cover", "buildings", "river", "road"];

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let read = || {
        let (width, depth) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, depth.trim().parse().ok()?))
    };
    read().ok_or("write the width and the depth as whole numbers, such as 72x48")
}

fn counts<T: DeserializeOwned>(text: &str, names: &[&str]) -> Result<T, String> {
    let pairs = text.split(',').filter(|pair| fold(pair) != "plenty").map(|pair| {
        let (name, count) = pair.split_once('=')?;
        Some((fold(name), json!(count.trim().parse::<u32>().ok()?)))
            .filter(|(name, _)| names.contains(&&**name))
    });
    let read = pairs
        .collect::<Option<serde_json::Map<_, _>>>()
        .and_then(|all| serde_json::from_value(all.into()).ok());
    read.ok_or_else(|| {
        format!("write {} with a whole number, such as {}=4", one_of(names), names[0])
    })
}

fn stroke(text: &str) -> Result<(Square, Ground), String> {
    let (at, kind) =
        text.split_once('=').ok_or("write a square and its ground, such as C4=woods")?;
    let ground = Ground::ALL.into_iter().find(|&ground| keyword(ground) == fold(kind));
    let ground =
        ground.ok_or_else(|| format!("the ground is {}", one_of(Ground::ALL.map(keyword))))?;
    Ok((at.parse().map_err(|fault| format!("{fault}"))?, ground))
}

impl KitFlags {
    fn over(&self, mut kit: Kit, side: Side) -> Kit {
        (kit.table.width, kit.table.depth) =
            self.size.unwrap_or((kit.table.width, kit.table.depth));
        kit.table.square = self.square.unwrap_or(kit.table.square);
        kit.table.metric =
            self.measure.as_ref().map_or(kit.table.metric, |measure| measure == "cm");
        kit.figure = self.figure.unwrap_or(kit.figure);
        kit.units[side] = self.own.unwrap_or(kit.units[side]);
        kit.units[!side] = self.enemy.unwrap_or(kit.units[!side]);
        kit.waves = self.surplus.as_ref().map_or(kit.waves, |surplus| surplus == "waves");
        kit.scenery = self.scenery.unwrap_or(kit.scenery);
        kit
    }
}

pub fn set_out(mut game: OpenGame, flags: KitFlags) -> Result<Printed, Failure> {
    let (before, side, is_in_use) = game.kit()?;
    let kit = flags.over(before, side);
    if kit != before || !flags.paint.is_empty() {
        game.act(Action::SetOut { kit, squares: flags.paint })?;
    }
    if !is_in_use {
        let (width, depth) = kit.table.squares();
        let text = format!(
            "Your table is {width} squares by {depth}, at {} men to a figure. No battle is on it.",
            kit.figure
        );
        return Ok(Printed { text, json: json!({ "kit": kit }) });
    }
    let view = game.table(None)?;
    let scenery =
        view.scenery.iter().map(|needed| [needed.name.to_owned(), needed.squares.join(" ")]);
    let mut parts = vec![
        format!("{}: {} {}", view.title, view.size, view.scale),
        text::table(["Scenery", "Squares"], scenery),
    ];
    let units = || view.rows.iter().filter_map(|row| Some((row, row.unit.as_ref()?)));
    for side in Side::BOTH {
        let rows = units().filter(|(row, _)| row.side == Some(side)).map(|(row, unit)| {
            let arrival =
                (unit.arrives > 0).then(|| format!("Comes on in turn {}. ", unit.arrives));
            let notes = arrival.unwrap_or_default() + &unit.merged;
            [
                unit.number.to_string(),
                row.name.clone(),
                number(row.had.unwrap_or(0)),
                number(unit.figures),
                number(unit.hits),
                notes,
            ]
        });
        let cards = text::table(["Card", "Unit", "Men", "Figures", "Hits", ""], rows);
        parts.push(format!("{}. {}\n{cards}", view.sides[side], view.muster[side]));
    }
    let listed = units().map(|(row, unit)| {
        json!({ "name": row.name, "side": row.side, "men": row.had, "figures": unit.figures, "hits": unit.hits, "arrives": unit.arrives })
    });
    let json = json!({ "kit": kit, "scenery": view.scenery, "units": listed.collect::<Vec<_>>() });
    Ok(Printed { text: parts.join("\n\n"), json })
}

pub fn sheet(
    mut game: OpenGame,
    out: &Path,
    other_rules: bool,
    mut outputs: Outputs,
) -> Result<Printed, Failure> {
    let pack = game.pack(if other_rules { Ruleset::Other } else { Ruleset::FormSquare })?;
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        return Err(format!(
            "{}: the pack is a web page, so its name should end in .html.",
            out.display()
        )
        .into());
    }
    outputs.claim(out)?.write(pack.as_bytes())?;
    Ok(Printed {
        text: format!("The pack is in {}. Open it in a browser, and print it.", out.display()),
        json: json!({ "file": out }),
    })
}

fn template(
    mut game: OpenGame,
    flags: ResultFlags,
    mut outputs: Outputs,
) -> Result<Printed, Failure> {
    let csv = game.form_as_text(flags.fight)?;
    let Some(out) = flags.out else {
        return Ok(Printed { text: csv.trim_end().to_owned(), json: json!({ "csv": csv }) });
    };
    if out
        .extension()
        .is_some_and(|ending| ending.to_string_lossy().to_lowercase().starts_with("xls"))
    {
        let advice = "the form is CSV, so its name should end in .csv. Excel opens that";
        return Err(format!("{}: {advice}.", out.display()).into());
    }
    outputs.claim(&out)?.write(&game.form_as_file(flags.fight)?.bytes)?;
    Ok(Printed {
        text: format!(
            "The form is in {}. Fill in its answers, and save it as CSV or xlsx.",
            out.display()
        ),
        json: json!({ "csv": csv, "file": out }),
    })
}

pub fn result(
    mut game: OpenGame,
    flags: ResultFlags,
    outputs: Outputs,
) -> Result<Printed, Failure> {
    let ResultFlags { file: Some(file), fight, preview: only_preview, reason, .. } = flags else {
        return template(game, flags, outputs);
    };
    let name = file.display().to_string();
    let bytes = File::open(&file)
        .and_then(read_bytes)
        .map_err(|error| Problems::unreadable(&name, &error))?;
    let answers = game.read_form(fight, &name, &bytes)?;
    let preview = game.preview(fight, &answers)?;
    let rows = preview.regiments.iter().map(|regiment| {
        let [before, lost, returning, after] =
            [regiment.before, regiment.lost, regiment.returning, regiment.after].map(number);
        [regiment.name.clone(), before, lost, returning, after]
    });
    let ledger = text::table(["Regiment", "Before", "Lost", "Returning", "After"], rows);
    if only_preview {
        let text =
            format!("{ledger}\n\n{}\nNothing has been applied.", preview.consequences.join("\n"));
        return Ok(Printed { text, json: json!({ "regiments": preview.regiments }) });
    }
    let shown = games::act(
        game,
        match fight {
            Some(fight) => Action::Refile { fight, answers, reason: reason.unwrap_or_default() },
            None => Action::Result(answers),
        },
    )?;
    Ok(Printed { text: format!("{ledger}\n\n{}", shown.text), ..shown })
}
