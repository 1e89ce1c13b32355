//! The editor: making, saving, checking and exporting a player's own campaigns and battles.

use serde::{Deserialize, Serialize};

use super::{App, Download, Error, Started};
use crate::base::document::Source;
use crate::files::editor::{Beginning, Design, Remark};
use crate::files::foreign::Foreign;
use crate::files::scenario::builtin::builtin_source;
use crate::files::scenario::campaign_file::{Layout, PictureFile};
use crate::store::{DesignFile, Fault, GamesFolder};
use crate::view::sketch::Sketch;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NewDesign {
    Fresh(Beginning),
    /// The id of a built-in campaign or battle.
    Copy(String),
}

/// A design as the page holds it. Its picture's data stays on the server.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edition {
    revision: u32,
    design: Design,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignCheck {
    revision: u32,
    problems: Vec<Remark>,
    advice: Vec<Remark>,
    sketch: Option<Sketch>,
}

impl App {
    pub fn new_design(&self, new: NewDesign) -> Result<Started, Error> {
        self.add_design(&match new {
            NewDesign::Fresh(beginning) => {
                Design::begin(beginning, self.host.fresh_seed()).map_err(Error::failed)?
            }
            NewDesign::Copy(id) => Design::read(
                &builtin_source(&id)
                    .ok_or_else(|| Error::not_found("There is no such campaign or battle."))?,
            )?,
        })
    }

    /// A file from a friend, or a picture to make a map of some `layout` on.
    pub fn import_design(&self, file: &[u8], layout: Layout) -> Result<Started, Error> {
        self.add_design(&match Foreign::of(file) {
            Some(_) => Design::on_picture(file, layout).map_err(Error::refused)?,
            None => Design::read(&Source::decode("That file", file)?)?,
        })
    }

    pub fn design(&self, id: &str) -> Result<Edition, Error> {
        let (mut design, revision) = read(&self.folder, id)?;
        design.picture().into_iter().for_each(|picture| picture.data.clear());
        Ok(Edition { revision, design })
    }

    pub fn save_design(&self, id: &str, edition: Edition) -> Result<DesignCheck, Error> {
        let Edition { revision: seen, mut design } = edition;
        let review = design.review()?;
        let (mut old, mut revision) = read(&self.folder, id)?;
        if let Some((picture, kept)) = design.picture().zip(old.picture()) {
            picture.data.clone_from(&kept.data);
        }
        let text = design.source()?.text;
        if text != old.source()?.text {
            revision =
                self.folder.save_design(id, seen, &text).map_err(|error| match error.fault {
                    Fault::Stale => Error::stale("It has been changed in another tab since."),
                    _ => error.into(),
                })?;
        }
        let sketch = review.sketch.as_ref().map(Sketch::of);
        Ok(DesignCheck { revision, problems: review.problems, advice: review.advice, sketch })
    }

    /// As JPEG.
    pub fn design_picture(&self, id: &str) -> Result<Vec<u8>, Error> {
        let jpeg = read(&self.folder, id)?.0.picture().and_then(|picture| picture.bytes());
        jpeg.ok_or_else(|| Error::not_found("That map has no picture."))
    }

    pub fn export_design(&self, id: &str) -> Result<Download, Error> {
        let (mut design, _) = read(&self.folder, id)?;
        design.picture().into_iter().for_each(PictureFile::clean);
        Ok(Download {
            name: design.title().into(),
            ending: "toml",
            bytes: design.source()?.text.into(),
        })
    }

    fn add_design(&self, design: &Design) -> Result<Started, Error> {
        Ok(Started {
            id: self.folder.add_design(design.title(), design.source()?.text.as_bytes())?,
        })
    }
}

/// A design, and its revision.
pub(super) fn read(folder: &GamesFolder, id: &str) -> Result<(Design, u32), Error> {
    let DesignFile { bytes, revision } = folder.design(id)?;
    Ok((Design::read(&Source::decode(id, &bytes)?)?, revision))
}
