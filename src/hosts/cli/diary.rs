//! The commands that look back: `diary`, `note`, `recap`, `records` and `branch`.

use std::fs::File;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Failure, Printed, games, text};
use crate::app::Outputs;
use crate::app::game::{Export, OpenGame};
use crate::base::document::{Problems, read_up_to};
use crate::base::words::{count, keyword, list, number, slug};
use crate::files::photograph::MOST_PICTURE_MEGABYTES;
use crate::game::{Anchor, NewNote};
use crate::print::diary::{Exported, Format};
use crate::prose::diary::Edition;

#[derive(Args)]
pub struct DiaryFlags {
    /// A web page that needs nothing else, or Markdown with a folder of pictures beside it
    #[arg(long, value_name = "FILE.html|FILE.md")]
    out: PathBuf,
    /// With every die and modifier
    #[arg(long)]
    full: bool,
    /// With what the computer knew and meant in each turn, once the war is over
    #[arg(long)]
    hindsight: bool,
    /// Only what has happened since the last export
    #[arg(long)]
    new: bool,
    /// Only this fight, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "new")]
    fight: Option<u32>,
    /// Only what was new at an earlier export, counting from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["new", "fight"])]
    instalment: Option<u32>,
    /// Only from this turn
    #[arg(long, value_name = "N", conflicts_with_all = ["new", "fight", "instalment"])]
    from: Option<u16>,
    /// Only up to this turn
    #[arg(long, value_name = "N", conflicts_with_all = ["new", "fight", "instalment"])]
    to: Option<u16>,
}

#[derive(Args)]
pub struct NoteFlags {
    #[arg(required_unless_present = "photograph")]
    text: Option<String>,
    /// A JPEG, PNG, WebP, GIF, BMP or TIFF file
    #[arg(long, value_name = "FILE")]
    photograph: Option<PathBuf>,
    /// The turn that it is about [default: this one]
    #[arg(long, value_name = "N")]
    turn: Option<u16>,
    /// The fight that it is about, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "turn")]
    fight: Option<u32>,
    /// The regiment on whose page it goes
    #[arg(long, value_name = "NAME", conflicts_with_all = ["turn", "fight"])]
    regiment: Option<String>,
    /// The general on whose page it goes
    #[arg(long, value_name = "NAME", conflicts_with_all = ["turn", "fight", "regiment"])]
    general: Option<String>,
}

pub fn diary(
    mut game: OpenGame,
    DiaryFlags { out, full, hindsight, new, fight, instalment, from, to }: DiaryFlags,
    mut outputs: Outputs,
) -> Result<Printed, Failure> {
    let format =
        match out.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("html" | "htm") => Format::Html,
            Some("md" | "markdown") => Format::Markdown,
            _ => {
                return Err(
                    format!("{}: a diary's name must end in .html or .md.", out.display()).into()
                );
            }
        };
    let page = outputs.claim(&out)?;
    let folder =
        format!("{}-pictures", slug(&out.file_stem().unwrap_or_default().to_string_lossy()));
    let export =
        Export { format, edition: Edition { full, hindsight, new, instalment, fight, from, to } };
    let (names, is_marked) = game.export(export, &folder, |_, Exported { text, pictures }| {
        let claims =
            pictures.iter().map(|(name, _)| outputs.claim_with_folder(&out.with_file_name(name)));
        for (file, (_, bytes)) in claims.collect::<Result<Vec<_>, _>>()?.iter().zip(&pictures) {
            file.write(bytes)?;
        }
        page.write(text.as_bytes())?;
        Ok(pictures.into_iter().map(|(name, _)| name).collect::<Vec<_>>())
    })?;
    let pictures = (!names.is_empty())
        .then(|| format!(", with {} in {folder}", count(names.len() as u64, "picture")));
    let unmarked = if is_marked {
        ""
    } else {
        " The game could not be written to, so --new will not know of it."
    };
    Ok(Printed {
        text: format!(
            "The diary is in {}{}.{unmarked}",
            out.display(),
            pictures.unwrap_or_default()
        ),
        json: json!({ "file": out, "pictures": names }),
    })
}

pub fn note(
    mut game: OpenGame,
    NoteFlags { text, photograph, turn, fight, regiment, general }: NoteFlags,
) -> Result<Printed, Failure> {
    let anchor = match fight {
        Some(number) => Some(game.anchor_of_fight(number)?),
        None => turn.map(|turn| Anchor { turn, ..Anchor::default() }),
    };
    let about = match (regiment, general) {
        (Some(name), _) => Some(game.about_regiment(&name)?),
        (_, name) => name.map(|name| game.about_general(&name)).transpose()?,
    };
    let done = if about.is_some() { "It is on that page." } else { "It is in the diary." };
    let note = NewNote { anchor, about, text: text.unwrap_or_default(), ..NewNote::default() };
    let anchor = match photograph {
        Some(path) => {
            let name = path.display().to_string();
            let picture = File::open(&path)
                .and_then(|file| read_up_to(file, MOST_PICTURE_MEGABYTES))
                .map_err(|error| Problems::unreadable(&name, &error))?;
            game.write_note_with(note, &name, &picture)?
        }
        None => game.write_note(&note)?,
    };
    Ok(Printed { text: done.into(), json: json!({ "turn": anchor.turn, "fight": anchor.fight }) })
}

pub fn recap(mut game: OpenGame) -> Result<Printed, Failure> {
    let recap = game.welcome()?.recap;
    let lately = recap.lately.iter().map(|(date, told)| format!("{date}. {told}"));
    let note = recap.last_note.iter().map(|note| format!("Your last note: {note}"));
    let parts = [recap.standing.clone()]
        .into_iter()
        .chain(lately)
        .chain([recap.troubles.join("\n")])
        .chain(note)
        .chain([recap.decision.clone()]);
    Ok(Printed {
        text: parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n"),
        json: json!(recap),
    })
}

pub fn records(mut game: OpenGame) -> Result<Printed, Failure> {
    let records = game.records()?;
    let regiments = records.regiments.iter().map(|each| {
        [
            each.name.clone(),
            keyword(each.quality),
            each.actions.len().to_string(),
            number(each.ranks.starting),
            number(each.ranks.present),
            number(each.ranks.lost),
            list(each.actions.iter().filter_map(|action| action.honour.as_ref())),
        ]
    });
    let generals = records.generals.iter().map(|each| {
        [
            each.name.clone(),
            each.rating.to_string(),
            each.actions.len().to_string(),
            keyword(each.fate),
        ]
    });
    let luck = records.luck.kinds.iter().map(|run| {
        [
            run.name.into(),
            number(run.rolls),
            number(run.rolled),
            format!("{:.1}", run.expected),
            run.verdict.into(),
        ]
    });
    let parts = [
        (!records.regiments.is_empty()).then(|| {
            text::table(
                ["Regiment", "Quality", "Actions", "Began with", "Present", "Lost", "Honours"],
                regiments,
            )
        }),
        (!records.generals.is_empty())
            .then(|| text::table(["General", "Rating", "Actions", "Fate"], generals)),
        (!records.luck.kinds.is_empty())
            .then(|| text::table(["Dice", "Rolls", "Rolled", "Expected", ""], luck)),
        Some(records.luck.verdict.clone()),
    ];
    Ok(Printed {
        text: parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        json: json!(records),
    })
}

/// Without a new file and a moment, it lists the moments.
pub fn branch(mut game: OpenGame, to: Option<(PathBuf, u32)>) -> Result<Printed, Failure> {
    if let Some((to, moment)) = to {
        return games::show(game.branch(moment, &to)?, 1);
    }
    let moments = game.moments()?;
    let rows = moments.iter().map(|moment| [moment.id.to_string(), moment.caption.clone()]);
    Ok(Printed { text: text::table(["Moment", "When"], rows), json: json!({ "moments": moments }) })
}
