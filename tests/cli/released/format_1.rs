use std::fs;

use serde_json::Value;

use super::{desk_with, opened_from, plays_to_its_end};
use crate::Desk;
use crate::serving::Server;

const FOLDER: &str = "tests/fixtures/format-1";

fn opened(name: &str) -> (Desk, String) {
    opened_from(FOLDER, name)
}

#[test]
fn a_game_in_mid_march_plays_on() {
    assert!(plays_to_its_end(opened("mid-march")).contains("Desaix"));
}

#[test]
fn a_game_in_mid_melee_plays_on() {
    assert!(plays_to_its_end(opened("mid-melee")).contains("The field at the end"));
}

#[test]
fn an_opposed_game_plays_on() {
    assert!(plays_to_its_end(opened("opposed")).contains("Wellington"));
}

#[test]
fn a_game_at_the_table_takes_the_form_that_was_printed_for_it() {
    let (desk, game) = opened("at-the-table");
    desk.text(&["sheet", &game, "--out", "pack.html"]);
    let after = desk.json(&["result", &game, "at-the-table.csv"]);
    assert!(after["state"]["sides"]["first"]["men"]["lost"].as_u64() > Some(0));
    plays_to_its_end((desk, game));
}

#[test]
fn a_game_with_pictures_still_has_them_and_its_notes() {
    let diary = plays_to_its_end(opened("with-pictures"));
    assert!(diary.contains("Os Caçadores &#38; the 43rd"));
    assert_eq!(diary.matches("data:image/jpeg").count(), 2, "the map and the photograph");
}

#[test]
fn a_game_under_house_rules_keeps_them() {
    let (desk, game) = opened("house-rules");
    assert!(desk.text(&["show", &game]).contains("4 to 9 areas"));
    assert!(plays_to_its_end((desk, game)).contains("house rules"));
}

#[test]
fn the_files_that_players_wrote_still_start_games() {
    let desk = desk_with(FOLDER);
    for file in ["campaign.toml", "battle.toml"] {
        let game = format!("{file}.game");
        desk.text(&["new", file, &game, "--rules=rules.toml", "--seed=1", "--level=colonel"]);
        assert_eq!(desk.json(&["autoplay", &game])["finished"], true);
    }
}

#[test]
fn what_was_undone_can_be_redone_and_the_export_is_remembered() {
    let (desk, game) = opened("with-redo");
    desk.text(&["diary", &game, "--new", "--out", "new.html"]);
    let new = String::from_utf8(desk.read("new.html")).unwrap();
    assert!(new.contains("After the export") && !new.contains("Before the export"));
    let mut file = desk.open(&game);
    assert_eq!(std::iter::from_fn(|| file.redo().ok()).count(), 3);
    assert!(plays_to_its_end((desk, game)).contains("The die fell on the floor"));
}

#[test]
fn a_fight_with_one_die_cast_takes_the_other() {
    let (desk, game) = opened("mid-roll");
    let fights = || desk.json(&["umpire", &game, "fights"])["fights"].as_array().unwrap().len();
    let before = fights();
    desk.text(&["do", &game, "roll 2"]);
    assert_eq!(fights(), before + 1);
    plays_to_its_end((desk, game));
}

#[test]
fn a_half_filled_form_is_still_half_filled() {
    let (desk, _) = opened("with-draft");
    let server = Server::start(&mut desk.command(&["serve", "--no-open", "--port=0", "--games=."]));
    let then: Value = serde_json::from_slice(&desk.read("with-draft.answers.json")).unwrap();
    assert_eq!(server.json("/private/games/with-draft/table")["answers"], then);
}

#[test]
fn the_umpires_rulings_stand() {
    let diary = plays_to_its_end(opened("umpired"));
    assert!(diary.contains("A slip of the pen") && diary.contains("Sussex draft"));
}

#[test]
fn rivals_in_a_battle_keep_their_own_words() {
    let (desk, game) = opened("rivals-in-battle");
    let server = Server::start(&mut desk.command(&["serve", "--no-open", "--port=0", "--games=."]));
    for (side, own, rival) in [("first", "Anne", "Ben"), ("second", "Ben", "Anne")] {
        let diary =
            server.json(&format!("/private/games/rivals-in-battle/diary?side={side}")).to_string();
        for words in ["had a cocked die", "keeps this to the grave"] {
            assert_eq!(
                [own, rival].map(|who| diary.contains(&format!("{who} {words}"))),
                [true, false]
            );
        }
    }
    desk.text(&["play", &game, "neither"]);
    plays_to_its_end((desk, game));
}

#[test]
fn a_battle_with_a_brigade_handed_over_plays_on() {
    assert!(plays_to_its_end(opened("mid-plan")).contains("The field at the end"));
}

#[test]
fn a_what_if_plays_on() {
    assert!(plays_to_its_end(opened("what-if")).contains("A near thing"));
}

#[test]
fn a_game_that_is_read_only_is_shown_and_exported_and_left_as_it_was() {
    let (desk, game) = (desk_with(FOLDER), "with-pictures.sabretache");
    let path = desk.0.path().join(game);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    assert!(desk.text(&["diary", game, "--out", "diary.html"]).contains("could not be written to"));
    assert!(String::from_utf8(desk.read("diary.html")).unwrap().contains("Os Caçadores"));
    desk.fails(&["autoplay", game], "cannot be written to");
    assert!(desk.read(game) == fs::read(format!("{FOLDER}/{game}")).unwrap());
}
