//! The commands that look back: `diary`, `note`, `recap`, `records` and `branch`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{Failure, Output, games, text};
use crate::base::document::{Problems, read_up_to};
use crate::base::words::{count, number, slug};
use crate::files::photograph::{MOST_PICTURE_MEGABYTES, prepare_photograph};
use crate::game::{Anchor, NewNote, past_fights};
use crate::print::diary::Format;
use crate::prose::diary::{Diary, Edition};
use crate::store::{GameFile, Receipt, write_whole};
use crate::view::recap::Recap;
use crate::view::records::Records;

#[derive(Args)]
pub struct DiaryFlags {
    /// A web page that needs nothing else, or Markdown with a folder of pictures beside it
    #[arg(long, value_name = "FILE.html|FILE.md")]
    out: PathBuf,
    /// With every die and modifier
    #[arg(long)]
    full: bool,
    /// Only what has happened since the last export
    #[arg(long)]
    new: bool,
    /// Only this fight, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "new")]
    fight: Option<u32>,
}

#[derive(Args)]
pub struct NoteFlags {
    #[arg(required_unless_present = "photograph")]
    text: Option<String>,
    /// A JPEG, PNG or WebP file
    #[arg(long, value_name = "FILE")]
    photograph: Option<PathBuf>,
    /// The turn that it is about [default: this one]
    #[arg(long, value_name = "N")]
    turn: Option<u16>,
    /// The fight that it is about, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "turn")]
    fight: Option<u32>,
}

pub fn diary(
    path: &Path,
    DiaryFlags { out, full, new, fight }: DiaryFlags,
) -> Result<Output, Failure> {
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
    let mut file = GameFile::open(path)?;
    let (chronicle, ids) = file.chronicle(None, usize::MAX)?;
    let diary = Diary::of(&chronicle, Edition { full, new, fight })?;
    let folder =
        format!("{}-pictures", slug(&out.file_stem().unwrap_or_default().to_string_lossy()));
    let exported = diary.export(format, file.pictures(diary.photographs())?, &folder)?;
    write_whole(&out, exported.text.as_bytes())?;
    for (name, bytes) in &exported.pictures {
        std::fs::create_dir_all(out.with_file_name(&folder))
            .map_err(|error| format!("{folder}: {error}."))?;
        write_whole(&out.with_file_name(name), bytes)?;
    }
    // A game that cannot be written to can still be read.
    let is_marked = fight.is_some() || file.mark_exported(Receipt::of(&chronicle, &ids)).is_ok();
    let pictures = (!exported.pictures.is_empty()).then(|| {
        format!(", with {} in {folder}", count(exported.pictures.len() as u64, "picture"))
    });
    let unmarked = if is_marked {
        ""
    } else {
        " The game could not be written to, so --new will not know of it."
    };
    Ok(Output {
        text: format!(
            "The diary is in {}{}.{unmarked}",
            out.display(),
            pictures.unwrap_or_default()
        ),
        json: json!({ "file": out, "pictures": exported.pictures.iter().map(|(name, _)| name).collect::<Vec<_>>() }),
    })
}

pub fn note(
    path: &Path,
    NoteFlags { text, photograph, turn, fight }: NoteFlags,
) -> Result<Output, Failure> {
    let mut file = GameFile::open(path)?;
    let saved = file.load(usize::MAX)?;
    let anchor = match fight.filter(|_| saved.game.on_map().is_some()) {
        Some(wanted) => {
            let past =
                past_fights(&saved.history).into_iter().find(|past| past.number == wanted as usize);
            Some(Anchor {
                turn: past.ok_or_else(|| format!("There has been no fight number {wanted}."))?.turn,
                fight,
            })
        }
        None => turn.map(|turn| Anchor { turn, fight: None }),
    };
    let develop = |path: PathBuf| -> Result<Vec<u8>, Failure> {
        let name = path.display().to_string();
        let bytes = read_up_to(&path, MOST_PICTURE_MEGABYTES)
            .map_err(|error| Problems::unreadable(&name, &error))?;
        Ok(prepare_photograph(&bytes).map_err(|fault| format!("{name}: {fault}"))?)
    };
    let jpeg = photograph.map(develop).transpose()?;
    let mut note = NewNote {
        anchor,
        text: text.unwrap_or_default(),
        photograph: jpeg.as_deref().map(crc32fast::hash),
        replaces: None,
    };
    let anchor = saved.game.place_for(&note)?;
    note.photograph = jpeg.map(|jpeg| file.keep_photograph(&jpeg)).transpose()?;
    file.write_note(None, &note)?;
    Ok(Output { text: "It is in the diary.".into(), json: json!(anchor) })
}

pub fn recap(path: &Path) -> Result<Output, Failure> {
    let recap = Recap::of(&GameFile::open(path)?.chronicle(None, crate::view::screen::RECENT)?.0);
    let lately = recap.lately.iter().map(|(date, told)| format!("{date}. {told}"));
    let note = recap.last_note.iter().map(|note| format!("Your last note: {note}"));
    let parts = [recap.standing.clone()]
        .into_iter()
        .chain(lately)
        .chain([recap.troubles.join("\n")])
        .chain(note)
        .chain([recap.decision.clone()]);
    Ok(Output {
        text: parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n"),
        json: json!(recap),
    })
}

pub fn records(path: &Path) -> Result<Output, Failure> {
    let records = Records::of(&GameFile::open(path)?.chronicle(None, usize::MAX)?.0);
    let regiments = records.regiments.iter().map(|each| {
        [
            each.name.clone(),
            each.actions.len().to_string(),
            number(each.starting),
            number(each.present),
            number(each.lost),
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
            text::table(["Regiment", "Actions", "Began with", "Present", "Lost"], regiments)
        }),
        (!records.luck.kinds.is_empty())
            .then(|| text::table(["Dice", "Rolls", "Rolled", "Expected", ""], luck)),
        Some(records.luck.verdict.clone()),
    ];
    Ok(Output {
        text: parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        json: json!(records),
    })
}

/// Without a new file and a moment, it lists the moments.
pub fn branch(path: &Path, to: Option<(PathBuf, u32)>) -> Result<Output, Failure> {
    let mut file = GameFile::open(path)?;
    if let Some((to, moment)) = to {
        file.branch(moment.into(), &to)?;
        return games::shown(&mut GameFile::open(&to)?, 1, None);
    }
    let (chronicle, ids) = file.chronicle(None, usize::MAX)?;
    let moments = crate::view::replay::moments(&chronicle, &ids);
    let rows = moments.iter().map(|moment| [moment.id.to_string(), moment.caption.clone()]);
    Ok(Output { text: text::table(["Moment", "When"], rows), json: json!({ "moments": moments }) })
}
