//! The pages' types are generated from the server's.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::base::generated::keep_fresh;
use crate::hosts::server::{
    armies, battles, calculator, designs, diary, games, home, house_rules, lab,
};
use crate::print::manual::Chapter;
use crate::view::campaign::area::AreaView;

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some()
            && self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_the_servers() {
    let mut types = Declarations::default();
    types.visit::<home::Home>();
    types.visit::<crate::store::FolderItem>();
    types.visit::<Chapter>();
    types.visit::<battles::Replay>();
    types.visit::<battles::CombatForm>();
    types.visit::<battles::CombatCharts>();
    types.visit::<AreaView>();
    types.visit::<crate::view::battle::Hint>();
    types.visit::<crate::view::table::TableView>();
    types.visit::<crate::view::table::Preview>();
    types.visit::<crate::view::umpire::FightOnRecord>();
    types.visit::<crate::print::diary::DiaryView>();
    types.visit::<crate::view::records::Records>();
    types.visit::<crate::view::replay::Moment>();
    types.visit::<crate::view::replay::PastView>();
    types.visit::<crate::game::NewNote>();
    types.visit::<diary::Export>();
    types.visit::<diary::Welcome>();
    types.visit::<designs::NewDesign>();
    types.visit::<designs::Edition>();
    types.visit::<designs::DesignCheck>();
    types.visit::<armies::ListPreview>();
    types.visit::<house_rules::Rulebook>();
    types.visit::<house_rules::Weighed>();
    types.visit::<lab::Experiment>();
    types.visit::<lab::LabStatus>();
    types.visit::<games::NewGame>();
    types.visit::<games::Started>();
    types.visit::<games::Request>();
    types.visit::<games::GamePage>();
    types.visit::<calculator::Nation>();
    types.visit::<calculator::FightForm>();
    types.visit::<calculator::Calculation>();
    let body: String =
        types.0.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
    let body: String = body.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    keep_fresh(
        "web/src/generated.ts",
        &format!("// Generated from the Rust types by `REGENERATE=1 cargo test`.\n{body}"),
    );
}
