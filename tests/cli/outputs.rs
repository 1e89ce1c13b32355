//! No output may replace a game or an input.

use crate::Desk;

const GAME: &str = "that is a saved game";
const INPUT: &str = "already reads or writes that file";

#[test]
fn no_output_replaces_a_game_whatever_its_name() {
    let desk = Desk::new();
    for game in ["war", "war.html", "war.md"] {
        desk.text(&["new", "tutorial", game]);
    }
    desk.write("damaged.sabretache", "not what it was");
    for (command, game) in [
        (&["simulate", "tutorial", "--games=1", "--csv"][..], "war"),
        (&["simulate", "tutorial", "--games=1", "--csv"], "damaged.sabretache"),
        (&["calibrate", "--csv"], "war"),
        (&["calibrate", "--out"], "war"),
        (&["calibrate", "--page"], "war.html"),
        (&["sheet", "war", "--out"], "war.html"),
        (&["diary", "war.html", "--out"], "war.html"),
        (&["diary", "war", "--out"], "war.md"),
    ] {
        let before = desk.read(game);
        desk.fails(&[command, &[game]].concat(), GAME);
        assert!(desk.read(game) == before, "{command:?}");
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output_however_it_is_spelt() {
    let (desk, rules) = (Desk::new(), "[campaign.supply]\nlongest_line = 9\n");
    let campaign = std::fs::read_to_string("tests/fixtures/format-1/campaign.toml").unwrap();
    desk.write("mine.toml", &campaign);
    desk.write("rules.html", rules);
    desk.text(&["new", "tutorial", "war"]);
    std::fs::create_dir(desk.0.path().join("inner")).unwrap();
    std::fs::hard_link(desk.0.path().join("rules.html"), desk.0.path().join("link")).unwrap();
    for command in [
        &["simulate", "mine.toml", "--games=1", "--csv=inner/../mine.toml"][..],
        &["simulate", "tutorial", "--games=1", "--against=rules.html", "--csv=link"],
        &["simulate", "tutorial", "--games=1", "--rules=rules.html", "--csv=./rules.html"],
        &["calibrate", "--rules=rules.html", "--out=rules.html"],
        &["calibrate", "--out=both", "--csv=./both"],
        &["sheet", "war", "--rules=rules.html", "--out=rules.html"],
    ] {
        desk.fails(command, INPUT);
    }
    assert_eq!(
        [desk.read("mine.toml"), desk.read("rules.html")],
        [campaign.as_bytes(), rules.as_bytes()]
    );
}

#[test]
fn an_earlier_output_is_replaced() {
    let desk = Desk::new();
    desk.write("games.csv", "last week's");
    desk.text(&["simulate", "tutorial", "--games=1", "--csv=games.csv"]);
    assert!(desk.read("games.csv").starts_with(b"seed,"));
}
