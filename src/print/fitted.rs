//! The fitted tables, as a house-rules file and as a page to print.

use askama::Template;

use super::{manual, paper};
use crate::base::document::{Problems, value_to_toml};
use crate::model::rules::Rules;

#[derive(Template)]
#[template(path = "fitted.html")]
struct Page {
    fonts: String,
    tables: String,
}

/// It has the house rules that were fought under too, so that it can take their place.
pub fn fitted_rules(fitted: &Rules, base: &Rules) -> Result<String, Problems> {
    let changes = value_to_toml("The fitted tables", fitted.changes_from(base).into())?.text;
    Ok(format!(
        "# House rules, with off-table combat fitted to fought battles by `sabretache calibrate`.\n\n{changes}"
    ))
}

pub fn fitted_page(fitted: &Rules) -> Result<String, askama::Error> {
    let tables = manual::render(include_str!("../../templates/fitted.md"), fitted);
    Page { fonts: paper::fonts(), tables }.render()
}
