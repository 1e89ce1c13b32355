//! The battle on a real table.

use super::OpenGame;
use crate::app::Error;
use crate::base::document::Source;
use crate::bridge::kit::Kit;
use crate::bridge::result_form::Answers;
use crate::files::result_form::{read_result, result_template};
use crate::game::Refused;
use crate::print::pack::pack;
use crate::view::table::{Preview, TableView};

impl OpenGame {
    /// What the player has to fight with, and whether a battle is on his table.
    pub fn kit(&mut self) -> Result<(Kit, bool), Error> {
        self.look(|sight| Ok((sight.game().play().kit, sight.game().play().table().is_some())))
    }

    /// With the form as far as it has been filled in.
    pub fn table(&mut self) -> Result<TableView, Error> {
        let mark = self.look(|sight| Ok(sight.game().form()?.mark))?;
        let draft = self.file.draft(&mark)?;
        self.look(|sight| Ok(TableView::of(sight.game(), sight.side, draft)?))
    }

    /// As a page that stands alone.
    pub fn pack(&mut self) -> Result<String, Error> {
        self.look(|sight| Ok(pack(sight.game(), sight.side)?))
    }

    /// As CSV.
    pub fn blank_form(&mut self) -> Result<String, Error> {
        Ok(self.look(|sight| Ok(result_template(&sight.game().form()?)))??)
    }

    pub fn read_form(&mut self, filled: &Source) -> Result<Answers, Error> {
        self.look(|sight| Ok(read_result(filled, &sight.game().form()?).map_err(Refused::because)?))
    }

    /// What a form would do.
    pub fn preview(&mut self, answers: &Answers) -> Result<Preview, Error> {
        self.look(|sight| Ok(Preview::of(sight.game(), sight.side, answers)?))
    }

    /// The same, and keeps it as far as it has been filled in.
    pub fn keep_draft(&mut self, answers: &Answers) -> Result<Preview, Error> {
        let preview = self.preview(answers)?;
        self.file.keep_draft(answers)?;
        Ok(preview)
    }
}
