use std::fs;
use std::path::PathBuf;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;
use tempfile::TempDir;

use super::upgrade::StoredAs;
use super::*;
use crate::base::generated::keep_fresh;
use crate::game::{Entry, Event, Position};
use crate::store::{GameFile, GamesFolder};

/// For each format that has been released, the checksums of its shapes and its tables. Adding a
/// format here freezes it: `REGENERATE=1` no longer writes its shapes.
const RELEASED: [[u32; 2]; 2] = [[0x8004_9af8, 0xe514_9df7], [0x9d1f_d953, 0xeb3c_a40f]];

/// The JSON Schema of all that a game stores, a line to a type.
fn shapes() -> String {
    #[derive(schemars::JsonSchema)]
    #[expect(dead_code, reason = "only its schema is wanted")]
    struct Documents {
        scenario: crate::systems::campaign::Scenario,
        rules: crate::model::rules::Rules,
        decision: Entry,
        position: Position,
        draft: crate::bridge::result_form::Draft,
        about: crate::game::About,
    }
    let without_prose =
        RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("description")));
    let generator = SchemaSettings::default().with_transform(without_prose).into_generator();
    let schema = generator.into_root_schema_for::<Documents>();
    let shapes = schema.as_value()["$defs"].as_object().unwrap();
    for name in shapes.keys() {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        assert!(
            stem == name || !shapes.contains_key(stem),
            "two stored types are called {stem}: rename one for schemars"
        );
    }
    let mut lines: Vec<_> =
        shapes.iter().map(|(name, shape)| format!("{name} {shape}\n")).collect();
    lines.sort();
    lines.concat()
}

fn kept(format: usize, ending: &str) -> String {
    fs::read_to_string(format!("src/store/format-{format}.{ending}")).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_stored_shapes_are_those_of_the_latest_format() {
    if LATEST > RELEASED.len() {
        keep_fresh(&format!("src/store/format-{LATEST}.shapes"), &shapes());
    }
    assert!(
        kept(LATEST, "shapes") == shapes(),
        "format {LATEST} is released: add an upgrade to the next"
    );
}

#[test]
fn a_released_format_never_changes() {
    for (format, checksums) in (1..).zip(RELEASED) {
        let now = ["shapes", "sql"].map(|ending| crc32fast::hash(kept(format, ending).as_bytes()));
        assert_eq!(now, checksums, "format {format}");
    }
}

fn old(name: &str) -> (TempDir, PathBuf, Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.sabretache");
    let bytes = fs::read(format!("tests/fixtures/format-1/{name}.sabretache")).unwrap();
    fs::write(&path, &bytes).unwrap();
    (folder, path, bytes)
}

fn rows(path: &Path, query: &str) -> Vec<String> {
    let connection = Connection::open(path).unwrap();
    let mut rows = connection.prepare(query).unwrap();
    rows.query_map([], |row| Ok(format!("{row:?}"))).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_entry_and_row_of_every_old_game_comes_through_and_the_old_file_is_kept() {
    let fixtures =
        fs::read_dir("tests/fixtures/format-1").unwrap().map(|file| file.unwrap().path());
    for fixture in fixtures.filter(|path| path.extension().unwrap() == "sabretache") {
        let (folder, path, bytes) = old(fixture.file_stem().unwrap().to_str().unwrap());
        let listed = peek(&path).unwrap();
        assert!(fs::read(&path).unwrap() == bytes, "listing a game does not upgrade it");

        let mut file = GameFile::open(&path).unwrap();
        let backup = folder.path().join("backups/game-format-1-1.sabretache");
        assert_eq!(format_of(&Connection::open(&backup).unwrap()).unwrap(), 1);
        assert_eq!(file.load(0).unwrap().game.position, listed.0.position);
        for table in ["head", "undone", "draft", "picture", "note", "export"] {
            let old = Connection::open(&backup).unwrap();
            let all = old.prepare(&format!("SELECT * FROM {table}")).unwrap();
            let query = format!(
                r#"SELECT "{}" FROM {table}"#,
                Vec::from_iter(all.column_names()).join(r#"", ""#)
            );
            assert_eq!(rows(&path, &query), rows(&backup, &query), "{fixture:?}");
        }
        let entries = "SELECT id, parent, made_at FROM entry";
        assert_eq!(rows(&path, entries), rows(&backup, entries));
        for id in 1..=rows(&path, entries).len() {
            file.read(|timeline| timeline.moment(id as i64)).unwrap();
        }
    }
}

#[test]
fn an_upgrade_that_cannot_be_backed_up_or_that_fails_changes_nothing() {
    let (folder, path, bytes) = old("mid-march");
    let backups = folder.path().join("backups");
    fs::write(&backups, "a file, where the folder should go").unwrap();
    assert!(GameFile::open(&path).err().unwrap().to_string().contains("is not a folder"));
    fs::remove_file(&backups).unwrap();
    assert!(
        upgrade_in_place(&path, &[Upgrade { new_rules: "not TOML", ..to_2::UPGRADE }]).is_err()
    );
    assert!(fs::read(&path).unwrap() == bytes);
}

#[test]
fn two_who_open_an_old_game_at_once_upgrade_it_once_and_lose_no_decision() {
    let (folder, path, _) = old("with-redo");
    let before = peek(&path).map(|_| rows(&path, "SELECT id FROM entry").len()).unwrap();
    let play = || GameFile::open(&path).unwrap().decide(Game::stand_in).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(play);
        play();
    });
    assert_eq!(rows(&path, "SELECT id FROM entry").len(), before + 2);
    assert_eq!(fs::read_dir(folder.path().join("backups")).unwrap().count(), 1);
}

#[test]
fn an_old_game_that_is_read_only_is_read_and_left_as_it_was() {
    let (folder, path, bytes) = old("mid-melee");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut file = GameFile::open(&path).unwrap();
    assert!(file.load(usize::MAX).unwrap().game.play().battle().is_some());
    assert!(matches!(file.decide(Game::stand_in).unwrap_err().fault, Fault::ReadOnly));
    assert!(fs::read(&path).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let copy = games.add_copy("That file", &file.serialize().unwrap()).unwrap();
    games.game(&copy).unwrap().decide(Game::stand_in).unwrap();
}

#[test]
fn damage_to_an_old_games_past_stays_damage_and_does_not_stop_play() {
    let (_folder, path, _) = old("mid-march");
    let spoil = "UPDATE document SET json = replace(json, '0', '1') WHERE id = (SELECT position FROM entry WHERE id = 2)";
    Connection::open(&path).unwrap().execute_batch(spoil).unwrap();
    let mut file = GameFile::open(&path).unwrap();
    file.decide(Game::stand_in).unwrap();
    assert!(file.read(|timeline| timeline.moment(3)).is_ok());
    assert!(matches!(
        file.read(|timeline| timeline.moment(2)).unwrap_err().fault,
        Fault::Damaged(_)
    ));
}

/// As though format 1 had been without three of its rules.
fn forget_some_rules(stored_as: StoredAs, json: &mut Value) {
    fn forget(json: &mut Value) {
        match json {
            Value::Object(table) => {
                table.retain(|key, _| !["longest_line", "closing_fire"].contains(&key.as_str()));
                table.values_mut().for_each(forget);
            }
            Value::Array(items) => items.iter_mut().for_each(forget),
            _ => {}
        }
    }
    to_2::UPGRADE.apply(stored_as, json).unwrap();
    forget(json);
    if stored_as == StoredAs::Rules {
        json["profiles"]["french"].as_object_mut().unwrap().shift_remove("name");
    }
}

#[test]
fn a_new_rule_has_its_value_for_old_games_wherever_rules_are_stored() {
    let (_folder, path, _) = old("rivals-in-battle");
    let new_rules = "campaign.supply.longest_line = 7\nbattle.fire.closing_fire = false\nprofiles.\"*\".name = 'New'";
    upgrade_in_place(&path, &[Upgrade { new_rules, rewrite: forget_some_rules }]).unwrap();
    let saved = GameFile::open(&path).unwrap().load(usize::MAX).unwrap();
    let rules = &saved.game.setting.rules;
    assert_eq!(rules.campaign.supply.longest_line, 7);
    assert_eq!(rules.profiles.values().filter(|profile| profile.name == "New").count(), 1);
    let began =
        saved.history.iter().flat_map(|entry| &entry.events).find_map(|event| match event {
            Event::BattleBegan { field, .. } => Some(field.rules),
            _ => None,
        });
    for battle in [rules.battle, saved.game.play().battle().unwrap().1.rules, began.unwrap()] {
        assert!(!battle.fire.closing_fire);
    }
}
