//! The pages' types and tables are generated from the server's.

use std::collections::BTreeMap;

use serde_json::{Map, json};
use ts_rs::{Config, TS, TypeVisitor};

use crate::app::{armies, calculators, designs, game, house_rules, lab_jobs};
use crate::base::colour::Colour;
use crate::base::generated::keep_fresh;
use crate::base::grid::{Square, tiling};
use crate::base::words::keyword;
use crate::files::scenario::{battle, map};
use crate::print::manual::Chapter;
use crate::systems::campaign::Travel;
use crate::view::campaign::area::AreaView;

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_none() {
            return;
        }
        match self.0.insert(T::ident(&config), T::decl(&config)) {
            None => T::visit_dependencies(self),
            Some(other) => assert_eq!(other, T::decl(&config), "two types have one name"),
        }
    }
}

#[test]
fn the_pages_types_are_the_servers() {
    let mut types = Declarations::default();
    types.visit::<super::folder::HomePage>();
    types.visit::<crate::app::backup::Added>();
    types.visit::<crate::store::FolderItem>();
    types.visit::<Chapter>();
    types.visit::<game::BattleReplay>();
    types.visit::<calculators::CombatForm>();
    types.visit::<calculators::CombatCharts>();
    types.visit::<AreaView>();
    types.visit::<crate::view::battle::Hint>();
    types.visit::<crate::view::table::TableView>();
    types.visit::<crate::view::preview::Preview>();
    types.visit::<crate::view::umpire::UmpireView>();
    types.visit::<crate::print::diary::DiaryView>();
    types.visit::<crate::view::records::Records>();
    types.visit::<crate::view::biography::Biography>();
    types.visit::<crate::view::replay::Moment>();
    types.visit::<crate::view::replay::PastView>();
    types.visit::<crate::game::NewNote>();
    types.visit::<game::Export>();
    types.visit::<game::Welcome>();
    types.visit::<designs::NewDesign>();
    types.visit::<designs::Edition>();
    types.visit::<designs::DesignCheck>();
    types.visit::<armies::ListForm>();
    types.visit::<armies::ListPreview>();
    types.visit::<house_rules::Rulebook>();
    types.visit::<house_rules::Weighed>();
    types.visit::<lab_jobs::Experiment>();
    types.visit::<lab_jobs::LabStatus>();
    types.visit::<game::NewGame>();
    types.visit::<crate::app::Started>();
    types.visit::<game::Request>();
    types.visit::<game::GamePage>();
    types.visit::<crate::files::siege_spec::SiegeSpec>();
    types.visit::<calculators::Nation>();
    types.visit::<calculators::FightForm>();
    types.visit::<calculators::Calculation>();
    let body: String =
        types.0.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
    let body: String = body.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    keep_fresh(
        "web/src/generated.ts",
        &format!("// Generated from the Rust types by `REGENERATE=1 cargo test`.\n{body}"),
    );
}

/// What the pages must know of files and squares in order to edit a design.
#[test]
fn the_pages_legends_and_column_letters_are_the_servers() {
    let campaign = map::LEGEND.map(|(letter, ground, name)| {
        let (is_area, is_river) = (ground.terrain().is_some(), ground.carries(Travel::ByWater));
        (name.to_owned(), json!({ "letter": letter, "is_area": is_area, "is_river": is_river }))
    });
    let battle =
        battle::LEGEND.map(|(letter, ground, _)| (keyword(ground), json!({ "letter": letter })));
    let tables = json!({
        "campaign_legend": Map::from_iter(campaign),
        "battle_legend": Map::from_iter(battle),
        "inks": Map::from_iter(Colour::INKS.map(|(name, ink)| (name.into(), ink.hex().into()))),
        "hex": { "along": tiling::ALONG, "between": tiling::BETWEEN, "radius": tiling::RADIUS },
        "version": env!("CARGO_PKG_VERSION"),
        "column_letters": (0..=u8::MAX).map(Square::column_letters).collect::<Vec<_>>().join(" "),
    });
    keep_fresh("web/src/generated.json", &format!("{tables:#}\n"));
}
