//! Whole battles: temperaments, fairness, and the computer's place in a game.

use super::super::*;
use crate::base::engine::BySide;
use crate::files::scenario::builtin::find;
use crate::game::tests::{begin, tally};
use crate::game::{Computer, Entry, Event, Game, Opponent};
use crate::model::rules::HouseRules;
use crate::opponent::Level;
use crate::systems::battle;
use crate::systems::battle::BrigadeId;

const NEITHER: BySide<bool> = BySide { first: false, second: false };
const BOTH: BySide<bool> = BySide { first: true, second: true };

fn game(id: &str, seed: u64, sides: BySide<bool>, opponent: Opponent) -> (Game, Entry) {
    let subject = find(id.as_ref(), &HouseRules(None), seed).unwrap();
    Game::begin(&subject, seed, false, Computer::new(sides, opponent))
}

fn colonel(temperament: Option<Temperament>) -> Opponent {
    Opponent { level: Level::Colonel, temperament }
}

fn in_battle(entry: &Entry) -> impl Iterator<Item = &battle::Event> {
    entry
        .events
        .iter()
        .filter_map(|event| if let Event::Battle(event) = event { Some(event) } else { None })
}

#[test]
fn its_choice_does_not_depend_on_the_seed_of_the_dice() {
    let (mut game, _) = game("even-field", 1, NEITHER, Opponent::default());
    while game.play().battle().unwrap().0.turn() < 3 {
        game.autoplay(Player::Script).unwrap();
    }
    let plans = [1, 2, 99].map(|seed| {
        let mut game = game.clone();
        game.position.dice.seed = seed;
        game.position.computer = Computer::default();
        let first = game.autoplay(Player::Search).unwrap().command;
        (first, game.position.computer)
    });
    assert!(plans[0].0 != "done" && plans.iter().all(|plan| *plan == plans[0]), "{plans:?}");
}

#[test]
fn the_rash_charge_more_often_than_the_steady_and_those_than_the_cautious() {
    let charges_a_turn = Temperament::ALL.map(|temperament| {
        let (mut charges, mut turns) = (0, 0);
        for seed in 0..30 {
            let (game, entry) = game("even-field", seed, BOTH, colonel(Some(temperament)));
            let battle = game.play().battle().unwrap().0;
            let theirs = |event: &&battle::Event| {
                matches!(event, battle::Event::Charged { unit, .. } if battle[*unit].side == Side::Second)
            };
            charges += in_battle(&entry).filter(theirs).count();
            turns += battle.turn();
        }
        charges as f64 / f64::from(turns)
    });
    let [cautious, steady, rash] = charges_a_turn;
    assert!(cautious * 1.15 < steady && steady * 1.15 < rash, "{charges_a_turn:?}");
}

#[test]
fn a_secret_temperament_is_dealt_from_all_three_and_shows_nowhere_until_the_end() {
    let mut dealt = Vec::new();
    for seed in 0..12 {
        let (mut game, _) = game("even-field", seed, NEITHER, colonel(None));
        dealt.push(game.temperament());
        let shown = |game: &Game| {
            serde_json::to_string(
                &crate::view::screen::Screen::of(game, game.viewpoint(None), &[]).unwrap(),
            )
            .unwrap()
        };
        let word = format!("\"{}\"", crate::base::words::keyword(game.temperament()));
        assert!(!shown(&game).contains(&word));
        game.hand_over(BOTH);
        assert!(shown(&game).contains(&word));
    }
    assert!(Temperament::ALL.iter().all(|temperament| dealt.contains(temperament)));
}

#[test]
fn every_move_of_the_computer_has_a_reason_under_every_command_system() {
    for id in ["albuera", "quatre-bras", "sediman", "quick-small"] {
        let (game, entry) = game(id, 1, BOTH, colonel(None));
        assert!(game.is_finished(), "{id}");
        for pair in entry.events.windows(2) {
            if let Event::Battle(battle::Event::Charged { unit, target, .. }) = pair[1] {
                assert!(
                    matches!(pair[0], Event::Reasoned { unit: Some(whose), reason } if whose == unit && reason.about == Some(target)),
                    "{pair:?}"
                );
            }
        }
        let reasons = entry.events.iter().filter(|event| matches!(event, Event::Reasoned { .. }));
        let moves = in_battle(&entry).filter(|event| matches!(event, battle::Event::Moved { .. }));
        assert!(reasons.count() >= moves.count(), "{id}");
    }
}

#[test]
fn a_hint_is_legal_and_changes_nothing() {
    let (mut game, _) = begin("maida", 3, false);
    let before = game.position.clone();
    let hint = crate::view::battle::Hint::of(&game).unwrap();
    assert_eq!(game.position, before);
    assert!(game.command(&hint.command).is_ok(), "{}", hint.command);
    let on_the_map = begin("peninsula", 1, false).0.hint().unwrap_err();
    assert_eq!(on_the_map.cause, "A hint is for a battle, when an order is due.");
}

#[test]
fn a_brigade_that_is_handed_over_moves_first_in_each_bound_until_it_is_taken_back() {
    let (mut game, _) = begin("even-field", 5, false);
    let left = game.brigade_called("left brigade").unwrap();
    let movers = |game: &Game| {
        let battle = game.play().battle().unwrap().0;
        let acted = battle.army(Side::First).filter(|(_, unit)| unit.bound.acted);
        acted.map(|(_, unit)| unit.brigade).collect::<std::collections::BTreeSet<BrigadeId>>()
    };
    let next_bound = |game: &mut Game| {
        game.command("done").unwrap();
        while *game.play().battle().unwrap().0.step() != Step::Move {
            game.autoplay(Player::Script).unwrap();
        }
    };
    game.hand_over_brigade(left, true).unwrap();
    assert!(movers(&game).into_iter().eq([left]));
    next_bound(&mut game);
    assert!(movers(&game).into_iter().eq([left]));
    game.hand_over_brigade(left, false).unwrap();
    next_bound(&mut game);
    assert!(movers(&game).is_empty());
    let refused = game.brigade_called("Lfet Brigade").unwrap_err().cause;
    assert!(refused.contains("Left Brigade"), "{refused}");
}

#[test]
fn a_few_battles_put_the_players_in_their_order() {
    let even = find("even-field".as_ref(), &HouseRules(None), 0).unwrap();
    assert!(tally(&even, [Player::Script, Player::Random], 0, 20).won >= 19);
    let small = find("quick-small".as_ref(), &HouseRules(None), 0).unwrap();
    assert!(tally(&small, [Player::Search, Player::Script], 0, 12).won >= 7);
    assert_eq!(tally(&small, [Player::Mcts, Player::Random], 0, 2).won, 2);
}
