//! What a player is told before he decides to fight.

use crate::base::engine::Side;
use crate::game::tests::at_a_fight;
use crate::game::{Computer, Game, Subject};
use crate::prose::names::Known;
use crate::systems::campaign::tests::scene::{FOOT, Scene};
use crate::view::campaign::choices::{choices, rehearsals};

fn rehearsed(game: &Game) -> Vec<(String, String)> {
    rehearsals(game, Known::to(Side::First, game).unwrap().names()).into_iter().collect()
}

#[test]
fn the_odds_count_an_enemy_in_sight_who_may_march_to_the_guns() {
    let army = |men: u32| {
        format!(
            "side = 'opponent'\ngenerals = [{{ name = 'W{men}', rating = 1 }}]\nunits = [{{ name = 'A', men = {men} }}]"
        )
    };
    let routed = |main_army| {
        let scene = Scene::new(
            "oooooooooo",
            &[("B1", FOOT), ("C1", &army(100)), (main_army, &army(20_000))],
        );
        let (game, _) =
            Game::begin(&Subject::Campaign(scene.theatre), 1, false, Computer::default());
        let choices = choices(&game, Known::to(Side::First, &game).unwrap().names());
        let odds = choices.into_iter().find_map(|choice| choice.odds).unwrap();
        let bars = odds.bars.into_iter().map(|bar| format!("{} {}", bar.label, bar.percent));
        (bars.collect::<Vec<_>>().join(", "), odds.supports)
    };
    assert_eq!(routed("J1"), ("Enemy routed 100%".into(), None));
    let (bars, supports) = routed("D1");
    assert_eq!(bars, "Enemy routed 50%, You are routed 50%");
    assert_eq!(
        supports.unwrap(),
        "Counting Column 2 (about 20,000 men, 50% to march to the guns in time)."
    );
}

#[test]
fn rehearsals_use_none_of_the_games_dice_and_tell_nothing_of_them() {
    let game = at_a_fight("upper-egypt", 2);
    let mut other_dice = game.clone();
    other_dice.position.dice.seed += 1;
    let told = rehearsed(&game);
    assert_eq!(told, rehearsed(&other_dice));
    assert!(
        matches!(&told[..], [(command, text)] if command == "fight off-table" && text.contains("% to win"))
    );
}
