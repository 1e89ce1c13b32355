//! The player's games and designs: listing them, deleting and putting back.

use serde::Serialize;

use super::{App, Error, FolderItem, designs};
use crate::base::words::capitalised;
use crate::files::editor::Design;
use crate::store::GamesFolder;
use crate::view::standing::standing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedGame {
    id: String,
    title: String,
    /// Where it stands, or why it cannot be opened.
    standing: String,
    opens: bool,
    finished: bool,
    /// In seconds since 1970, for the browser to put in local time.
    played: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedDesign {
    id: String,
    title: String,
    /// Why it cannot be opened.
    trouble: Option<String>,
    is_battle: bool,
    /// In seconds since 1970.
    changed: f64,
}

/// The last played first. Where each stands is told only as far as both its sides know it.
pub(super) fn saved_games(folder: &GamesFolder) -> Result<Vec<SavedGame>, Error> {
    let games = folder.games()?.map(|listed| SavedGame {
        title: listed.name,
        standing: match &listed.game {
            Ok(game) => standing(game, game.viewpoint(None)),
            Err(fault) => format!("{}.", capitalised(&fault.to_string())),
        },
        opens: listed.game.is_ok(),
        finished: listed.game.is_ok_and(|game| game.is_finished()),
        played: listed.played_at as f64,
        id: listed.id,
    });
    let mut games: Vec<_> = games.collect();
    games.sort_by(|one, other| other.played.total_cmp(&one.played));
    Ok(games)
}

pub(super) fn saved_designs(folder: &GamesFolder) -> Result<Vec<SavedDesign>, Error> {
    let designs = folder.designs()?.into_iter().map(|listed| {
        let design = designs::read(folder, &listed.id).map(|(design, _)| design);
        SavedDesign {
            title: design.as_ref().map_or(&*listed.id, Design::title).to_owned(),
            is_battle: matches!(design, Ok(Design::Battle(_))),
            trouble: design.err().map(|error| error.in_brief),
            changed: listed.changed_at() as f64,
            id: listed.id,
        }
    });
    Ok(designs.collect())
}

impl App {
    /// Returns what it is called among the deleted.
    pub fn delete(&self, item: FolderItem) -> Result<FolderItem, Error> {
        Ok(self.folder.delete(&item)?)
    }

    /// Returns what it is called now.
    pub fn put_back(&self, item: FolderItem) -> Result<FolderItem, Error> {
        Ok(self.folder.put_back(&item)?)
    }

    pub fn erase(&self, item: FolderItem) -> Result<(), Error> {
        Ok(self.folder.erase(&item)?)
    }
}
