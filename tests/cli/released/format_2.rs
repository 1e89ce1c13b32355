use serde_json::Value;

use super::{desk_with, opened_from, plays_to_its_end};
use crate::Desk;
use crate::serving::Server;

const FOLDER: &str = "tests/fixtures/format-2";

fn opened(name: &str) -> (Desk, String) {
    opened_from(FOLDER, name)
}

#[test]
fn a_years_war_has_its_name_its_siege_and_the_players_words() {
    let (desk, game) = opened("years-war");
    desk.text(&["diary", &game, "--new", "--out", "new.html"]);
    let new = String::from_utf8(desk.read("new.html")).unwrap();
    assert!(new.contains("After the first instalment") && !new.contains("In my own words"));

    let server = Server::start(&mut desk.command(&["serve", "--no-open", "--port=0", "--games=."]));
    let pages = "/private/games/years-war";
    let note = server.json(&format!("{pages}/regiments/0"))["notes"][0].take();
    assert_eq!(note["text"], "Painted in the winter of the flood.");
    let photograph = server.ask(&format!("GET {pages}/photographs/{}", note["photograph"]), "");
    assert!(photograph.contains("JFIF"));
    assert!(server.json(&format!("{pages}/generals/0")).to_string().contains("hat straight"));

    // The general takes up his stored plans. The rest of the year is a colonel's, who is quicker.
    desk.text(&["do", &game, "press the siege"]);
    desk.text(&["autoplay", &game, "--steps=15"]);
    desk.text(&["opponent", &game, "--level=colonel"]);
    let diary = plays_to_its_end((desk, game));
    assert!(diary.contains("Wellington’s year") && diary.contains("In my own words, it rained"));
}

#[test]
fn a_war_on_hexes_has_its_careers_its_rulings_and_a_choice_to_make() {
    let (desk, game) = opened("careers");
    let generals = desk.json(&["records", &game])["generals"].take();
    let morand = generals.as_array().unwrap().iter().find(|it| it["name"] == "Morand").unwrap();
    assert_eq!(morand["fate"], "captured");
    assert!(desk.text(&["roster", &game]).as_bytes() == desk.read("roster.csv"));
    desk.text(&["do", &game, "choose Wade"]);
    assert!(plays_to_its_end((desk, game)).contains("They looked it"));
}

#[test]
fn a_column_at_sea_comes_ashore() {
    assert!(plays_to_its_end(opened("at-sea")).contains("Figueira"));
}

#[test]
fn a_storm_on_screen_is_fought_out() {
    assert!(plays_to_its_end(opened("storm-on-screen")).contains("The field at the end"));
}

#[test]
fn a_storm_at_the_table_has_its_draft_and_takes_its_form() {
    let (desk, game) = opened("storm-at-the-table");
    let server = Server::start(&mut desk.command(&["serve", "--no-open", "--port=0", "--games=."]));
    let then: Value =
        serde_json::from_slice(&desk.read("storm-at-the-table.answers.json")).unwrap();
    assert_eq!(server.json("/private/games/storm-at-the-table/table")["answers"], then);
    let after = desk.json(&["result", &game, "storm-at-the-table.csv"]);
    assert_eq!(after["state"]["sides"]["second"]["men"]["present"], 0);
    plays_to_its_end((desk, game));
}

#[test]
fn a_result_that_was_corrected_stays_so() {
    let (desk, game) = opened("corrected");
    let generals = desk.json(&["records", &game])["generals"].take();
    let davout = generals.as_array().unwrap().iter().find(|it| it["name"] == "Davout").unwrap();
    assert_eq!(davout["fate"], "killed");
    desk.text(&["diary", &game, "--full", "--out", "full.html"]);
    assert!(String::from_utf8(desk.read("full.html")).unwrap().contains("Friant took the losses"));
    plays_to_its_end((desk, game));
}

#[test]
fn a_finished_war_still_shows_what_the_enemy_meant() {
    let (desk, game) = opened("hindsight");
    desk.text(&["diary", &game, "--out", "plain.html"]);
    desk.text(&["diary", &game, "--hindsight", "--out", "plans.html"]);
    assert!(desk.read("plans.html").len() > desk.read("plain.html").len() + 1000);
}

#[test]
fn sieges_that_ended_without_a_storm_are_told() {
    for name in ["starved", "rivals"] {
        assert!(plays_to_its_end(opened(name)).contains("Almeida"));
    }
}

#[test]
fn the_reply_to_the_last_move_is_still_owed() {
    let (desk, game) = opened("last-move");
    assert_eq!(desk.json(&["do", &game, "rest"])["finished"], true);
}

#[test]
fn a_game_that_came_from_format_1_redoes_and_plays_on() {
    let (desk, game) = opened("upgraded");
    let mut file = desk.open(&game);
    assert_eq!(std::iter::from_fn(|| file.redo().ok()).count(), 2);
    assert!(plays_to_its_end((desk, game)).contains("Desaix"));
}

#[test]
fn the_files_that_players_wrote_still_start_games() {
    let desk = desk_with(FOLDER);
    for file in ["hexes.toml", "places.toml", "siege.toml"] {
        let game = format!("{file}.game");
        desk.text(&["new", file, &game, "--rules=rules.toml", "--seed=1", "--level=colonel"]);
        desk.text(&["umpire", &game, "event", "event.toml"]);
        assert_eq!(desk.json(&["autoplay", &game])["finished"], true);
    }
    let units = desk.json(&["army", "roster.csv"])["units"].take();
    assert_eq!((&units[0]["men"], &units[0]["division"]), (&1414.into(), &"1st Division".into()));
}
