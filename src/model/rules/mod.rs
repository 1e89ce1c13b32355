//! Every number, table and switch of the rules, read from TOML and checked in one place.
//!
//! The limits on each field keep games finite and arithmetic in range. The doc comments are the
//! descriptions in the JSON Schema, so they are written for players.

mod additions;
mod battle;
mod campaign;
mod careers;
mod check;
mod muster;
mod numbers;
mod off_table;
mod siege;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use additions::Addition;
pub use battle::*;
pub use campaign::*;
pub use careers::*;
pub use check::unknown;
pub use muster::*;
pub use numbers::{ByFace, Halves, Key, Percent};
pub use off_table::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use siege::*;

use crate::base::document::{Document, Problems, Source, changes, value_to_toml};

const PRINTED: &str = include_str!("../../../content/rules.toml");

/// The rules in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rules {
    /// The nations and kinds of troops.
    pub profiles: BTreeMap<Key, Profile>,
    pub off_table: OffTableRules,
    pub campaign: CampaignRules,
    pub battle: BattleRules,
    pub muster: MusterRules,
}

/// A nation, or a kind of troops that fights in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Profile {
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// Its column of Table 1.
    pub modifiers: Key,
    /// Profiles that count as inexperienced troops of this one when they serve on its side.
    #[serde(default)]
    pub auxiliaries: Vec<Key>,
    /// Added to the hit points of its infantry and cavalry in a battle from a campaign.
    #[serde(default)]
    pub hit_points: Shift,
    /// Added besides for its raw troops, where Table 1 makes less of that than the battle does.
    #[serde(default)]
    pub raw_hit_points: Shift,
    /// The same, for its veterans.
    #[serde(default)]
    pub veteran_hit_points: Shift,
    /// The points of resolve that its army loses there by having twice the enemy's men, and in proportion.
    #[serde(default)]
    #[schemars(range(max = 6))]
    pub unwieldy: u8,
    /// Whether its battalions, unless raw, bring skirmish screens to such a battle.
    #[serde(default)]
    pub screens: bool,
    /// Whether its troops live off the country, and need no line of supply.
    #[serde(default)]
    pub irregular: bool,
}

impl Rules {
    /// The rules as the authors printed them, with our rulings where they are silent.
    pub fn printed() -> Result<Self, Problems> {
        let source = Source::new("the printed rules", PRINTED);
        let mut document = Document::parse(&source)?;
        let rules = document.read::<Self>();
        if let Some(rules) = &rules {
            check::check(rules, &mut document, "");
        }
        document.finish(rules)
    }

    /// These rules with the changes that a house-rules file lists.
    pub fn amended(&self, house_rules: &Source) -> Result<Self, Problems> {
        let mut document = Document::parse(house_rules)?;
        let rules = self.amended_by(&mut document, None);
        document.finish(rules)
    }

    /// These rules with the changes in one section of a larger file.
    pub fn amended_by(&self, document: &mut Document, section: Option<&str>) -> Option<Self> {
        let rules = document.overlay(section, self)?;
        let prefix = section.map(|name| format!("{name}.")).unwrap_or_default();
        check::check(&rules, document, &prefix);
        Some(rules)
    }

    /// The same, for changes that have the shape of such a file.
    pub fn with_changes(&self, changes: &Map<String, Value>) -> Result<Self, Problems> {
        HouseRules::listing("Your rules", changes)?.over(self)
    }

    /// What a house-rules file would have to list, to make these rules from `base`.
    pub fn changes_from(&self, base: &Self) -> Map<String, Value> {
        let [base, own] = [base, self].map(|rules| serde_json::json!(rules));
        changes(&base, &own).and_then(|changes| changes.as_object().cloned()).unwrap_or_default()
    }

    /// What players call a profile.
    pub fn profile_name<'a>(&'a self, profile: &'a Key) -> &'a str {
        self.profiles.get(profile).map_or(profile.as_ref(), |profile| &profile.name)
    }

    /// The printed rules with a few changes, for tests.
    #[cfg(test)]
    pub fn with(changes: &str) -> Self {
        static PRINTED: std::sync::LazyLock<Rules> =
            std::sync::LazyLock::new(|| Rules::printed().unwrap());
        PRINTED.amended(&Source::new("test", changes)).unwrap()
    }
}

/// The player's own changes, if he has any. They are laid over a campaign's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HouseRules(pub Option<Source>);

impl HouseRules {
    /// From changes that have the shape of a house-rules file.
    pub fn listing(name: &str, changes: &Map<String, Value>) -> Result<Self, Problems> {
        Ok(Self(Some(value_to_toml(name, changes.clone().into())?)))
    }

    pub fn over(&self, rules: &Rules) -> Result<Rules, Problems> {
        self.0.as_ref().map_or_else(|| Ok(rules.clone()), |changes| rules.amended(changes))
    }

    pub fn over_printed(&self) -> Result<Rules, Problems> {
        self.over(&Rules::printed()?)
    }
}
