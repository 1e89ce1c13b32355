//! A campaign or battle in the editor: its file, which need not be playable yet.

mod country;
mod review;
#[cfg(test)]
mod tests;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use review::Remark;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::photograph::{BadPicture, prepare_map_picture, size_of};
use super::scenario::battle;
use super::scenario::battle::BattleFile;
use super::scenario::builtin::{is_a_battle, read};
use super::scenario::campaign_file::{CampaignFile, Coordinate, Layout, PictureFile};
use super::scenario::letters::draw_picture;
use super::scenario::map::{LEGEND, read_map};
use crate::base::document::{Document, Problems, Source, to_toml};
use crate::base::grid::Grid;
use crate::bridge::ground::{Landscape, generate_ground};
use crate::game::Subject;
use crate::model::army::Terrain;
use crate::model::rules::{HouseRules, Rules};
use crate::systems::campaign::{Frame, Ground};

/// Along its longer side: until the player fits the grid, and under places, to give them room.
const SQUARES_ON_A_PICTURE: u32 = 24;
const SQUARES_UNDER_PLACES: u32 = 36;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "file", rename_all = "kebab-case")]
#[allow(clippy::large_enum_variant, reason = "one design is held at a time")]
pub enum Design {
    Campaign(CampaignFile),
    Battle(BattleFile),
}

/// How a new design begins.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Beginning {
    pub is_battle: bool,
    pub is_generated: bool,
    pub width: u8,
    pub height: u8,
    #[serde(default)]
    pub layout: Layout,
}

impl Design {
    /// The size is brought within what the generators can make.
    pub fn begin(
        Beginning { is_battle, is_generated, width, height, layout }: Beginning,
        seed: u64,
    ) -> Result<Self, serde_json::Error> {
        let file = if is_battle {
            let size = (width.clamp(8, 30), height.clamp(6, 30));
            let landscape = Landscape {
                terrain: Terrain::Open,
                river: seed.is_multiple_of(3),
                town: seed.is_multiple_of(2),
            };
            let blank = || Grid::new(size.0, size.1, |_| crate::systems::battle::Ground::Open);
            let ground =
                if is_generated { generate_ground(landscape, size, seed) } else { blank() };
            let army = |name, colour| json!({ "name": name, "colour": colour, "commander": "The commander", "deploys": true });
            json!({
                "title": "My battle", "turn_limit": 15, "ground": draw_picture(&ground, &battle::LEGEND),
                "first": army("The British", "red"), "second": army("The French", "blue"),
            })
        } else {
            json!({
                "title": "My campaign", "start": "1809-05-01", "turn_limit": 30, "reference_strength": 3000, "careers": true,
                "player": { "name": "The British", "profile": "british", "colour": "red" },
                "opponent": { "name": "The French", "profile": "french", "colour": "blue" },
                "map": country::map(layout, (width.clamp(8, 250), height.clamp(8, 250)), is_generated.then_some(seed)),
                "column": [], "enemy": [],
                "rules": { "off_table": { "most_exposed": 3 } },
            })
        };
        Self::deserialize(
            &json!({ "kind": if is_battle { "battle" } else { "campaign" }, "file": file }),
        )
    }

    /// Reads a file that is sound in form, or an unfinished one that holds nothing but what the editor writes.
    pub fn read(source: &Source) -> Result<Self, Problems> {
        let mut document = Document::parse(source)?;
        let printed = Rules::printed()?;
        let (design, draft): (_, fn(&str) -> Option<Self>) = match is_a_battle(&document) {
            true => (document.read().map(Self::Battle), |text| verbatim(text).map(Self::Battle)),
            false => {
                (document.read().map(Self::Campaign), |text| verbatim(text).map(Self::Campaign))
            }
        };
        let design = design.zip(printed.amended_by(&mut document, Some("rules"))).map(
            |(mut design, rules)| {
                let (Self::Campaign(CampaignFile { rules: changes, .. })
                | Self::Battle(BattleFile { rules: changes, .. })) = &mut design;
                *changes = rules.changes_from(&printed);
                if let Self::Campaign(file) = &mut design {
                    put_on_its_sheet(file, &rules);
                }
                design
            },
        );
        document.finish(design).or_else(|problems| {
            let contents = |source: &Source| source.text.parse::<toml::Table>().ok();
            let is_all_of_it = |draft: &Self| {
                draft.source().is_ok_and(|again| contents(&again) == contents(source))
            };
            draft(&source.text).filter(is_all_of_it).ok_or(problems)
        })
    }

    /// The one file that holds all of it.
    pub fn source(&self) -> Result<Source, Problems> {
        match self {
            Self::Campaign(file) => to_toml(self.title(), file),
            Self::Battle(file) => to_toml(self.title(), file),
        }
    }

    pub fn title(&self) -> &str {
        let (Self::Campaign(CampaignFile { title, .. }) | Self::Battle(BattleFile { title, .. })) =
            self;
        title
    }

    pub fn subject(&self) -> Result<Subject, Problems> {
        read(&self.source()?, &HouseRules(None))
    }

    pub fn picture(&mut self) -> Option<&mut PictureFile> {
        if let Self::Campaign(file) = self { file.map.picture.as_mut() } else { None }
    }

    /// A campaign on a scan or photograph. It is all open land at first, so that it needs little painting.
    pub fn on_picture(bytes: &[u8], layout: Layout) -> Result<Self, BadPicture> {
        let jpeg = prepare_map_picture(bytes)?;
        let (across, down) = size_of(&jpeg)?;
        let (longest, ground) = match layout {
            Layout::Places => (SQUARES_UNDER_PLACES, Ground::Blank),
            _ => (SQUARES_ON_A_PICTURE, Ground::Land(Terrain::Open)),
        };
        let squares = |pixels: u32| (longest * pixels / across.max(down)).max(8) as u8;
        let (width, height) = (squares(across), squares(down));
        let blank = Self::begin(
            Beginning { is_battle: false, is_generated: false, width, height, layout },
            0,
        );
        let Ok(Self::Campaign(mut file)) = blank else { return Err(BadPicture::Damaged) };
        file.map.ground = draw_picture(&Grid::new(width, height, |_| ground), &LEGEND);
        file.map.picture =
            Some(PictureFile { grid: Frame::WHOLE, data: BASE64_STANDARD.encode(jpeg) });
        Ok(Self::Campaign(file))
    }
}

/// A map of places with no ground gets the scenery and the positions that it would be played with,
/// so that it keeps still while it is edited.
fn put_on_its_sheet(file: &mut CampaignFile, rules: &Rules) {
    let blank = Source::new("", "");
    let is_bare = file.map.layout == Layout::Places && file.map.ground.trim().is_empty();
    let Some(mut unheard) = Document::parse(&blank).ok().filter(|_| is_bare) else { return };
    let map = read_map(file, rules, &mut unheard);
    for (place, node) in file.map.places.iter_mut().zip(map.network.iter().flat_map(|it| &it.nodes))
    {
        (place.x, place.y) =
            (Some(Coordinate(node.point.0.into())), Some(Coordinate(node.point.1.into())));
    }
    (file.map.ground, file.map.labels) = (draw_picture(&map.ground, &LEGEND), map.labels);
}

fn verbatim<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(&toml::from_str::<serde_json::Value>(text).ok()?).ok()
}
