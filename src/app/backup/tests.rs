use std::fs;

use serde_json::{from_value, json};
use tempfile::TempDir;

use super::*;
use crate::app::designs::NewDesign;
use crate::app::errand::{Errand, Job};
use crate::app::{FolderItem, Host};
use crate::model::rules::HouseRules;

struct Idle;

impl Host for Idle {
    fn entropy(&self) -> u64 {
        1
    }

    fn send(&self, _: Errand, _: std::sync::Arc<Job>) -> Result<(), Error> {
        Ok(())
    }
}

fn empty() -> (App, TempDir) {
    let folder = TempDir::new().unwrap();
    (App::open(Idle, Some(folder.path().into()), HouseRules(None)).unwrap().0, folder)
}

fn boats(speed: u8) -> serde_json::Map<String, serde_json::Value> {
    from_value(json!({ "campaign": { "movement": { "boats": speed } } })).unwrap()
}

/// With a game of each format, a design and house rules.
fn full() -> (App, TempDir) {
    let (app, folder) = empty();
    let computer = json!({ "first": false, "second": true });
    let new = json!({ "subject": "maida", "seed": "1", "own_dice": false, "computer": computer });
    app.start(from_value(new).unwrap()).unwrap();
    app.add(&fs::read("tests/fixtures/format-1/with-pictures.sabretache").unwrap()).unwrap();
    app.new_design(NewDesign::Copy("khartoum".into())).unwrap();
    app.keep_house_rules(boats(5)).unwrap();
    (app, folder)
}

fn contents(app: &App) -> Vec<Vec<u8>> {
    let mut all: Vec<_> = app.folder.back_up().unwrap().into_iter().map(|it| it.1).collect();
    all.sort();
    all
}

#[test]
fn a_backup_restores_everything_and_only_once() {
    let ((old, _kept), (new, _also)) = (full(), empty());
    let backup = old.back_up().unwrap().bytes;
    let first = new.add(&backup).unwrap();
    let report = "Restored: two games, one design and your house rules. Nothing was replaced.";
    assert_eq!(first.report.unwrap(), report);
    assert_eq!(new.rules().unwrap(), old.rules().unwrap());

    let second = new.add(&backup).unwrap();
    assert_eq!(second.report.unwrap(), "All that is in that backup is here already.");
    assert_eq!((second.games, contents(&new).len()), (first.games, 4));
    assert!(contents(&new) == contents(&old));
}

#[test]
fn a_damaged_game_and_other_house_rules_are_named_and_stop_nothing_else() {
    let ((old, folder), (new, _kept)) = (full(), empty());
    fs::write(folder.path().join("letter.sabretache"), "Dear Sir").unwrap();
    new.keep_house_rules(boats(4)).unwrap();
    let rules = new.rules().unwrap();
    let report = new.add(&old.back_up().unwrap().bytes).unwrap().report.unwrap();
    assert!(report.starts_with("Restored: two games and one design."), "{report}");
    assert!(report.contains("letter.sabretache: this is not a Sabretache game"), "{report}");
    assert!(report.contains("Your house rules were kept"), "{report}");
    assert_eq!(new.rules().unwrap(), rules);
}

#[test]
fn a_backup_that_a_mac_has_unzipped_and_zipped_again_reads_the_same() {
    let ((old, _kept), (new, _also)) = (full(), empty());
    let again = old.folder.back_up().unwrap().into_iter().flat_map(|(path, bytes)| {
        let name = path.rsplit('/').next().unwrap();
        [(format!("__MACOSX/._{name}"), b"notes".to_vec()), (format!("backup/{path}"), bytes)]
    });
    new.add(&zipped(again.collect()).unwrap()).unwrap();
    assert!(contents(&new) == contents(&old));
}

#[test]
fn a_backup_that_is_cut_short_or_has_a_changed_byte_adds_nothing() {
    let ((old, _kept), (new, _also)) = (full(), empty());
    let mut backup = old.back_up().unwrap().bytes;
    let middle = backup.len() / 2;
    backup[middle] ^= 1;
    for bytes in [&backup[..middle], &backup] {
        assert!(new.add(bytes).err().unwrap().to_string().contains("damaged or cut short"));
    }
    let workbook = new.add(&fs::read("tests/fixtures/armies/plain.xlsx").unwrap()).unwrap();
    assert_eq!(workbook.report.unwrap(), "There are no games to be had from that file.");
    assert!(contents(&new).is_empty());
}

#[test]
fn only_what_has_been_deleted_can_be_erased() {
    let (app, _kept) = full();
    let game = FolderItem::Game("maida-1".into());
    assert!(app.erase(game.clone()).is_err());
    let deleted = app.delete(game).unwrap();
    app.erase(deleted.clone()).unwrap();
    assert!(app.put_back(deleted).is_err());
}

#[test]
fn a_backup_of_format_2_is_restored_whole() {
    let (app, _folder) = empty();
    let added = app.add(&fs::read("tests/fixtures/format-2/backup.zip").unwrap()).unwrap();
    let report = "Restored: two games, three designs and your house rules. Nothing was replaced.";
    assert_eq!(added.report.unwrap(), report);
    assert_eq!(app.rules().unwrap().campaign.sea.areas_a_turn, 2);
    let home = serde_json::to_value(app.home().unwrap()).unwrap();
    for design in home["designs"].as_array().unwrap() {
        app.design(design["id"].as_str().unwrap()).unwrap();
    }
}
