//! Result forms that are being filled in. They are kept in the game, but are no part of its history.

use rusqlite::OptionalExtension;

use super::{Error, Fault, GameFile};
use crate::bridge::result_form::Answers;

impl GameFile {
    pub fn draft(&self, mark: &str) -> Result<Option<Answers>, Error> {
        let query = "SELECT json FROM draft WHERE battle = ?1";
        let json: Option<String> =
            (self.connection.query_row(query, [mark], |row| row.get(0)).optional())
                .map_err(|error| Error::new(&self.path, error.into()))?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// It stays when the result has been applied, so that an undo brings the answers back too.
    pub fn keep_draft(&self, answers: &Answers) -> Result<(), Error> {
        let keep = || -> Result<usize, Fault> {
            let json = serde_json::to_string(answers)?;
            Ok(self.connection.execute(
                "REPLACE INTO draft (battle, json) VALUES (?1, ?2)",
                (&answers.mark, json),
            )?)
        };
        keep().map(drop).map_err(|fault| Error::new(&self.path, fault))
    }
}
