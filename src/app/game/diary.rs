//! A seat's diary, notes and records.

use serde::{Deserialize, Serialize};

use super::OpenGame;
use crate::app::{Download, Error};
use crate::base::engine::Side;
use crate::base::words::slug;
use crate::files::archive::zipped;
use crate::files::photograph::{cleaned, prepare_photograph};
use crate::game::{Anchor, NewNote, Refused, past_fights};
use crate::print::diary::{DiaryView, Exported, Format};
use crate::prose::diary::{Diary, Edition};
use crate::store::ExportMark;
use crate::view::recap::Recap;
use crate::view::records::Records;
use crate::view::screen::RECENT;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Export {
    pub format: Format,
    pub edition: Edition,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    pub recap: Recap,
    /// In seconds since 1970.
    played: f64,
}

impl OpenGame {
    pub fn diary(&mut self, edition: Edition) -> Result<DiaryView, Error> {
        Ok(Diary::of(&self.look(|sight| sight.chronicle(usize::MAX))?, edition)?.view())
    }

    /// Gives `deliver` the diary's title and files; Markdown names its pictures in `folder`. Once
    /// that has gone well, the game remembers how far it was exported, and says whether it could.
    pub fn export<T>(
        &mut self,
        Export { format, edition }: Export,
        folder: &str,
        deliver: impl FnOnce(&str, Exported) -> Result<T, Error>,
    ) -> Result<(T, bool), Error> {
        let mut chronicle = self.look(|sight| sight.chronicle(usize::MAX))?;
        // A game of format 1 may hold pictures with a camera's notes still in them.
        if let Some(jpeg) = chronicle.opening.backdrop().and_then(|it| it.jpeg.as_mut()) {
            *jpeg = cleaned(jpeg).map_err(Error::failed)?.into();
        }
        let diary = Diary::of(&chronicle, edition)?;
        let photographs = diary
            .photographs()
            .map(|id| Ok((id, cleaned(&self.photograph(id)?).map_err(Error::failed)?)))
            .collect::<Result<Vec<_>, Error>>()?;
        let delivered = deliver(
            &diary.title,
            diary.export(format, &photographs, folder, self.watcher).map_err(Error::failed)?,
        )?;
        // A game that cannot be written to can still be read.
        let mark = ExportMark::of(&chronicle).filter(|_| edition.is_up_to_date());
        let is_marked = mark.is_none_or(|mark| self.file.mark_exported(mark).is_ok());
        Ok((delivered, is_marked))
    }

    /// The same as one file.
    pub fn download_diary(&mut self, export: Export) -> Result<Download, Error> {
        let download = self.export(export, "pictures", |title, Exported { text, mut pictures }| {
            let (ending, bytes) = match export.format {
                Format::Html | Format::Blog | Format::BlogWords => ("html", text.into_bytes()),
                Format::BlogPictures => ("zip", zipped(pictures).map_err(Error::failed)?),
                Format::Markdown => {
                    pictures.insert(0, (format!("{}.md", slug(title)), text.into_bytes()));
                    ("zip", zipped(pictures).map_err(Error::failed)?)
                }
            };
            Ok(Download { name: title.into(), ending, bytes })
        });
        download.map(|(download, _)| download)
    }

    /// Returns what it was pinned to.
    pub fn write_note(&mut self, note: &NewNote) -> Result<Anchor, Error> {
        let (side, anchor) = self.place_for(note)?;
        self.file.write_note(side, anchor, note)?;
        Ok(anchor)
    }

    /// The same, with a picture that is kept only if the note is.
    pub fn write_note_with(
        &mut self,
        note: NewNote,
        name: &str,
        picture: &[u8],
    ) -> Result<Anchor, Error> {
        let jpeg = prepare_photograph(picture)
            .map_err(|fault| Error::refused(format!("{name}: {fault}")))?;
        let with = |id| NewNote { photograph: Some(id), ..note.clone() };
        self.place_for(&with(0))?;
        self.write_note(&with(self.file.keep_photograph(&jpeg)?))
    }

    fn place_for(&mut self, note: &NewNote) -> Result<(Side, Anchor), Error> {
        self.look(|sight| {
            Ok((sight.side, sight.game().place_for(note, &sight.history(usize::MAX)?.0)?))
        })
    }

    /// Where a note about a fight goes. Fights are counted from 1.
    pub fn anchor_of_fight(&mut self, number: u32) -> Result<Anchor, Error> {
        self.look(|sight| {
            let past = past_fights(&sight.history(usize::MAX)?.0)
                .into_iter()
                .find(|past| past.number == number as usize);
            match past {
                _ if sight.game().on_map().is_none() => Ok(Anchor::LONE_BATTLE),
                Some(past) => Ok(Anchor { turn: past.turn, fight: Some(number), moment: None }),
                None => {
                    Err(Refused::because(format!("There has been no fight number {number}."))
                        .into())
                }
            }
        })
    }

    /// Returns the id for a note to name it by.
    pub fn keep_photograph(&self, picture: &[u8]) -> Result<u32, Error> {
        Ok(self.file.keep_photograph(&prepare_photograph(picture).map_err(Error::refused)?)?)
    }

    /// As JPEG.
    pub fn photograph(&mut self, id: u32) -> Result<Vec<u8>, Error> {
        self.look(|sight| sight.photograph(id))?
            .ok_or_else(|| Error::not_found("Your diary has no such photograph."))
    }

    pub fn welcome(&mut self) -> Result<Welcome, Error> {
        self.look(|sight| {
            Ok(Welcome {
                played: sight.played_at()? as f64,
                recap: Recap::of(&sight.chronicle(RECENT)?),
            })
        })
    }

    pub fn records(&mut self) -> Result<Records, Error> {
        self.look(|sight| Ok(Records::of(&sight.chronicle(usize::MAX)?)))
    }
}
