//! A save grows in proportion to play.

use crate::Desk;

/// Every square of this campaign has an ambush, and each leaves an enemy in the position for good.
#[test]
fn ten_times_the_fights_cost_at_most_twelve_times_the_bytes() {
    let desk = Desk::new();
    desk.write("many.toml", &std::fs::read_to_string("tests/fixtures/many-fights.toml").unwrap());
    desk.text(&["new", "many.toml", "war", "--seed=1"]);
    let mut game = desk.open("war");
    let (mut now, mut fights) = (game.situation().unwrap(), 0);
    let [few, many] = [20, 200].map(|wanted| {
        while fights < wanted {
            let offered: Vec<_> =
                now.choices.iter().map(|choice| choice.command.as_str()).collect();
            let moves: Vec<_> =
                offered.iter().filter(|command| command.starts_with("move")).collect();
            let usual = ["fight off-table", "give battle", "march"]
                .into_iter()
                .find(|command| offered.contains(command));
            let command =
                usual.or(moves.get(moves.len() / 2).map(|command| **command)).unwrap_or(offered[0]);
            fights += u32::from(command == "fight off-table");
            now = game.play(command).unwrap();
        }
        desk.read("war").len()
    });
    assert!(many <= 12 * few, "{few} bytes, then {many}");
}

#[test]
fn a_whole_salamanca_with_its_battles_takes_less_than_a_megabyte() {
    let desk = Desk::new();
    desk.text(&["new", "salamanca", "war", "--seed=3", "--level=colonel"]);
    assert_eq!(desk.json(&["autoplay", "war", "--fights=computer"])["finished"], true);
    assert!(desk.json(&["umpire", "war", "fights"])["fights"].as_array().unwrap().len() >= 4);
    assert!(desk.read("war").len() < 1_000_000, "{}", desk.read("war").len());
}
