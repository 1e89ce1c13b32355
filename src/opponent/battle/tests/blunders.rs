//! What no general of the period would do, and the order that a General keeps besides.

use super::positions::{PLAYERS, after_moving, motive, moves};
use crate::opponent::{Motive, Player};
use crate::systems::battle::tests::scene::*;

/// With an objective that Blue has to take.
fn for_the_crossroads(armies: &str, square: &str) -> Setup {
    let crossroads =
        Objective { name: "the crossroads".into(), at: at(square), held_by: Some(RED) };
    Setup::new(armies).edit(|scenario| scenario.objectives = vec![crossroads])
}

fn has_its_back_to(scene: &Scene, unit: UnitId, enemy: UnitId) -> bool {
    scene[unit].facing.angle_to(scene[unit].at.facing_towards(scene[enemy].at)) > 2
}

#[test]
fn no_battalion_turns_its_back_on_columns_for_the_sake_of_an_objective() {
    for enemies in ["column D3, column E3", "column D3 N, column E3 N", "column C3 W, column D3 E"]
    {
        let setup = for_the_crossroads(&format!("line D5 full=6 v {enemies}"), "D8");
        after_moving(&setup, |scene, _| !has_its_back_to(scene, A, B));
    }
}

#[test]
fn an_attack_column_does_not_form_line_on_its_baseline_for_fear_of_the_guns() {
    let setup = Setup::new("column D8, column E8 v heavy-guns D3, heavy-guns E3, line F5 N");
    after_moving(&setup, |scene, _| {
        [A, B].iter().all(|&it| scene[it].formation == Formation::Column)
    });
}

#[test]
fn a_square_stays_a_square_beside_horse() {
    for others in ["", ", guns D2", ", line D4", ", column E3 hp=5", ", heavy-guns D3, lights C4"] {
        for horse in ["cavalry E5 W", "cavalry E5 E", "hussars C6 N hp=5"] {
            let setup = Setup::new(&format!("square D5 v {horse}{others}"));
            after_moving(&setup, |scene, _| scene[A].formation == Formation::Square);
        }
    }
}

#[test]
fn nobody_forms_square_for_its_all_round_front_when_there_is_no_horse_near() {
    let setup = Setup::new("line D5 v line B5 E, line F5 W, lights D7 N, cavalry A1 N");
    after_moving(&setup, |scene, _| scene[A].formation != Formation::Square);
}

#[test]
fn a_unit_that_only_turns_is_not_said_to_be_making_for_anyone() {
    after_moving(&Setup::new("line D8 S v line D1 N"), |_, made| {
        motive(made, A) == Some(Motive::Front)
    });
}

#[test]
fn limbered_guns_do_not_flee_into_the_enemys_lines() {
    let setup = Setup::new("limbered D5 v cavalry C7 NE, cavalry E7 NW");
    after_moving(&setup, |scene, _| scene[A].at.y >= at("D5").y);
}

/// Blue's army after so many bounds, against an enemy who stands still.
fn advanced(armies: &str, player: Player, bounds: usize) -> Scene {
    let mut scene = Scene::new(armies);
    for _ in 0..bounds {
        moves(&mut scene, player);
        scene.hold_fire().hold_fire();
    }
    scene
}

#[test]
fn an_army_comes_on_with_every_battalion_beside_another() {
    let armies = "line C7, line D7, line E7, line F7 v line C1, line D1, line E1, line F1";
    for player in PLAYERS {
        let scene = advanced(armies, player, 3);
        assert!(scene[A].at.y < at("C7").y, "{player:?} has not advanced");
        let has_company = |unit: UnitId| scene.battle.within(1, scene[unit].at, BLUE).count() > 1;
        assert!([A, B, C, D].into_iter().all(has_company), "{player:?}");
    }
}

#[test]
fn a_general_holds_a_battalion_behind_his_line_where_a_colonel_puts_in_all() {
    let armies =
        "column B7, column C7, column D7, column E7, column F7 v line C2, line D2, line E2";
    let in_reserve = PLAYERS.map(|player| {
        let scene = advanced(armies, player, 3);
        let rows = [A, B, C, D, E].map(|it| scene[it].at.y);
        rows.iter().filter(|&row| Some(row) > rows.iter().min()).count()
    });
    assert_eq!(in_reserve, [0, 1]);
}

#[test]
fn a_general_turns_to_an_enemy_who_is_working_round_his_flank() {
    let mut scene = Scene::new("line D5 v column F6 S, line D1 N");
    moves(&mut scene, Player::Search);
    assert!(scene[A].at.has_in_arc(scene[A].facing, at("F6")), "{:?}", scene[A]);
}
