//! The search's own workings.

use super::super::fortune::Fortune;
use super::super::rehearsal::{Luck, Rehearsal};
use super::super::*;
use super::positions::PLAYERS;
use crate::base::dice::Stream;
use crate::base::engine::{Input, Unrecorded};
use crate::game::tests::begin;
use crate::systems::battle::tests::scene::{A, BLUE, CommandSystem, Directive, Scene, Setup, at};

#[test]
fn the_luck_that_is_taken_out_of_rehearsals_comes_to_nothing_and_steadies_them() {
    const RUNS: u64 = 800;
    let scene = Scene::new("column D5, column E5, guns F6, cavalry C5 v line D4, line E4, guns G3");
    let (doctrine, field) = (&Doctrine::STEADY, &scene.field);
    let (raw, luck): (Vec<f32>, Vec<f32>) = OddsCache::with(field, |odds_cache| {
        let staff = Staff { field, odds_cache, stakes: Stakes::default() };
        let each = (0..RUNS).map(|run| {
            let (rehearsal, mut fortune) =
                (Rehearsal { side: BLUE, bounds: 2, doctrine, staff }, Fortune::default());
            let watch = |table: &Battle, roll, reading| fortune.watch(table, roll, reading, staff);
            let end = rehearsal.play(&scene.battle, None, Luck { seed: 1, run }, watch);
            (standing::standing(&end, BLUE, doctrine, field), fortune.of(BLUE, doctrine))
        });
        each.unzip()
    });
    let mean = |all: &[f32]| all.iter().sum::<f32>() / RUNS as f32;
    let variance =
        |all: &[f32]| mean(&all.iter().map(|it| it * it).collect::<Vec<_>>()) - mean(all).powi(2);
    let steadied: Vec<f32> = raw.iter().zip(&luck).map(|(raw, luck)| raw - luck).collect();
    let standard_error = (variance(&luck) / RUNS as f32).sqrt();
    assert!(mean(&luck).abs() < 3.0 * standard_error, "{} ± {standard_error}", mean(&luck));
    assert!(
        variance(&steadied) < variance(&raw) / 2.0,
        "{}, {}",
        variance(&steadied),
        variance(&raw)
    );
}

/// A player's orders to the end of the step. His plan is saved and read back after each.
fn arrangements(player: Player, mut battle: Battle, field: &Field) -> Vec<Order> {
    let (mut saved, mut orders) = ("[]".to_owned(), Vec::new());
    while orders.last() != Some(&Order::Proceed) {
        let (mut plan, thought) = (serde_json::from_str(&saved).unwrap(), steps_in_thought());
        let mut random = Generator::new(0, Stream::Opponent);
        let order = Brief::of(player).decide(&battle, field, &mut plan, &mut random).unwrap().order;
        assert!(orders.is_empty() || thought == steps_in_thought(), "he thought again");
        battle.apply(field, Input::Order(order), &mut Unrecorded).unwrap();
        saved = serde_json::to_string(&plan).unwrap();
        orders.push(order);
    }
    orders
}

#[test]
fn a_general_draws_up_his_army_in_his_own_way_and_thinks_of_it_once() {
    let (game, _) = begin("quick-small", 2, false);
    let (battle, field) = game.play().battle().unwrap();
    assert!(matches!(battle.step(), Step::Deploy(_)));
    let [colonel, general] = PLAYERS.map(|it| arrangements(it, battle.clone(), field));
    assert_ne!(colonel, general);
}

#[test]
fn a_general_writes_no_hopeless_orders() {
    let sent_against = |armies: &str, player| {
        let scene = Setup::new(armies).command(CommandSystem::WrittenOrders).begin();
        arrangements(player, scene.battle, &scene.field).into_iter().find_map(|order| match order {
            Order::Write { directive: Directive::Attack(at), .. } => Some(at),
            _ => None,
        })
    };
    let horse = "cavalry D6 brigade=1, cavalry E6 brigade=1 v square D4, square E4, guns H3 N hp=3";
    assert_eq!(PLAYERS.map(|it| sent_against(horse, it)), [Some(at("D4")), Some(at("H3"))]);
    let worn = "line D6 brigade=1 hp=5, line E6 brigade=1 hp=5 v heavy-guns D3, heavy-guns E3, line C3, line F3";
    assert_eq!(PLAYERS.map(|it| sent_against(worn, it)), [Some(at("D3")), None]);
}

#[test]
fn he_does_not_think_of_changing_formation_for_no_reason() {
    let scene = Scene::new("line D7 v line D1");
    let tried = OddsCache::with(&scene.field, |odds_cache| {
        let staff = Staff { field: &scene.field, odds_cache, stakes: Stakes::default() };
        search::alternatives(&Draft::new(&scene.battle, UnitSet::ALL, &Doctrine::GENERAL, staff), A)
    });
    assert!(tried.len() > 2 && tried.iter().flatten().all(|it| it.to.at != at("D7")), "{tried:?}");
}

#[test]
fn hints_that_are_followed_bring_the_deployment_to_an_end() {
    let (mut game, _) = begin("quick-small", 2, false);
    let is_deploying = |game: &crate::game::Game| {
        matches!(game.play().battle().unwrap().0.step(), Step::Deploy(_))
    };
    assert!(is_deploying(&game));
    for _ in 0..60 {
        if !is_deploying(&game) {
            return;
        }
        game.command(&crate::view::battle::Hint::of(&game).unwrap().command).unwrap();
    }
    panic!("the hints go round in a circle");
}
