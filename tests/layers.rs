//! The shape of the crate: its layers as `src/lib.rs` lists them, and what each may not touch.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// A module or an item, from the crate's root: `["store", "GameFile"]`.
type Name = Vec<String>;
type Graph = BTreeMap<Name, BTreeSet<Name>>;

/// One file, without its tests.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// What each `use` brings in, by the name that it gives it.
    imports: BTreeMap<String, Name>,
    /// Every path in it, as it is written.
    paths: BTreeSet<Name>,
}

static MODULES: LazyLock<BTreeMap<Name, Module>> = LazyLock::new(|| {
    let (mut modules, mut unread) = (BTreeMap::new(), vec![Name::new()]);
    while let Some(name) = unread.pop() {
        let stem = format!("src/{}", name.join("/"));
        let files = [format!("{stem}.rs"), format!("{stem}/mod.rs"), "src/lib.rs".into()];
        let text = fs::read_to_string(files.iter().find(|file| Path::new(file).exists()).unwrap());
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(&text.unwrap()).unwrap());
        unread.extend(module.children.iter().map(|child| joined(&name, [child])));
        modules.insert(name, module);
    }
    modules
});

fn joined(start: &[String], more: impl IntoIterator<Item: ToString>) -> Name {
    start.iter().cloned().chain(more.into_iter().map(|part| part.to_string())).collect()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Module {
    fn import(&mut self, start: &[String], tree: &UseTree) {
        let (path, called) = match tree {
            UseTree::Path(path) => return self.import(&joined(start, [&path.ident]), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(start, tree));
            }
            UseTree::Name(name) if name.ident != "self" => (joined(start, [&name.ident]), None),
            UseTree::Rename(other) => {
                (joined(start, [&other.ident]), Some(other.rename.to_string()))
            }
            _ => (start.to_vec(), None),
        };
        self.imports.insert(called.or(path.last().cloned()).unwrap(), path.clone());
        self.paths.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Use(import) if is_for_tests(&import.attrs) => {}
            Item::Mod(module) if module.content.is_none() => {
                self.children.push(module.ident.to_string())
            }
            Item::Use(import) => self.import(&[], &import.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(joined(&[], path.segments.iter().map(|segment| &segment.ident)));
        visit::visit_path(self, path);
    }
}

/// The file in which a path that is written in `from` ends, unless it leads out of the crate.
/// With `through_exports` that is where the item is defined, and not where it is passed on.
fn target(from: &[String], path: &[String], through_exports: bool) -> Option<Name> {
    let (first, rest) = path.split_first()?;
    let (mut at, mut rest) = match first.as_str() {
        "crate" => (Name::new(), rest),
        "super" => (from.to_vec(), path),
        _ if !rest.is_empty() && MODULES[from].children.contains(first) => (from.to_vec(), path),
        _ => return None,
    };
    while let Some((part, after)) = rest.split_first() {
        let module = &MODULES[&at];
        match module.imports.get(part) {
            _ if part == "super" => drop(at.pop()),
            _ if module.children.contains(part) => at.push(part.clone()),
            Some(import) if through_exports => return target(&at, &joined(import, after), true),
            _ => break,
        }
        rest = after;
    }
    Some(at)
}

/// For each file, the files that it uses. Its own folders' `mod.rs` do not count, since they
/// hold the types that their files extend.
fn uses(through_exports: impl Fn(&Name) -> bool) -> Graph {
    let each = MODULES.iter().map(|(name, module)| {
        let targets =
            module.paths.iter().filter_map(|path| target(name, path, through_exports(name)));
        (name.clone(), targets.filter(|other| !name.starts_with(other)).collect())
    });
    each.collect()
}

#[track_caller]
fn assert_no_circles(mut graph: Graph) {
    loop {
        let (before, used): (BTreeSet<_>, BTreeSet<_>) =
            (graph.keys().cloned().collect(), graph.values().flatten().cloned().collect());
        graph.retain(|name, others| used.contains(name) && !others.is_disjoint(&before));
        if graph.len() == before.len() {
            return assert!(graph.is_empty(), "a circle among {:?}", graph.keys());
        }
    }
}

/// Holds that no path in some layers has any of these parts.
#[track_caller]
fn assert_without(layers: &[&str], banned: &[&str]) {
    for (name, module) in MODULES
        .iter()
        .filter(|(name, _)| name.first().is_some_and(|layer| layers.contains(&&**layer)))
    {
        let found: Vec<_> =
            module.paths.iter().flatten().filter(|part| banned.contains(&&***part)).collect();
        assert!(found.is_empty(), "{name:?} uses {found:?}");
    }
}

#[test]
fn a_layer_uses_only_those_listed_before_it() {
    let (layers, graph) = (&MODULES[&Name::new()].children, uses(|_| false));
    let place = |name: &Name| layers.iter().position(|layer| name.first() == Some(layer));
    assert!(
        graph[&joined(&[], ["app"])].contains(&joined(&[], ["store"])),
        "the imports were not found"
    );
    for (name, others) in graph.iter().filter(|(name, _)| !name.is_empty()) {
        others
            .iter()
            .for_each(|other| assert!(place(other) <= place(name), "{name:?} uses {other:?}"));
    }
}

/// The files of a rule system are the chapters of one machine, and name each other's types through
/// its `mod.rs`. Everywhere else such a circle counts too.
#[test]
fn there_are_no_circles_of_files() {
    assert_no_circles(uses(|name| name.first().is_none_or(|layer| layer != "systems")));
}

#[test]
#[should_panic = "a circle among"]
fn a_circle_would_be_found() {
    let mut graph = uses(|_| false);
    graph.entry(joined(&[], ["store"])).or_default().insert(joined(&[], ["app"]));
    assert_no_circles(graph);
}

#[test]
fn the_rule_systems_stand_alone_with_no_input_clock_float_or_generator() {
    for (name, others) in
        uses(|_| false).iter().filter(|(name, _)| name.len() > 1 && name[0] == "systems")
    {
        let mut systems = others.iter().filter(|other| other[0] == "systems");
        assert!(systems.all(|other| other[1] == name[1]), "{name:?} uses another rule system");
    }
    assert_without(&["systems"], &["fs", "io", "time", "now", "f32", "f64", "Generator", "rayon"]);
}

#[test]
fn app_has_the_disk_from_the_store_and_chance_and_threads_from_its_host() {
    let layers = ["bridge", "game", "draw", "prose", "view", "print", "app"];
    assert_without(
        &layers,
        &["fs", "Instant", "SystemTime", "thread", "RandomState", "getrandom", "rusqlite", "axum"],
    );
}

#[test]
fn a_host_reaches_a_game_only_through_app() {
    assert_without(&["hosts"], &["store", "GameFile", "Timeline", "Chronicle"]);
    for (name, module) in
        MODULES.iter().filter(|(name, _)| name.first().is_some_and(|layer| layer == "hosts"))
    {
        assert!(
            !module.paths.iter().any(|path| path.ends_with(&joined(&[], ["game", "Game"]))),
            "{name:?}"
        );
    }
}
