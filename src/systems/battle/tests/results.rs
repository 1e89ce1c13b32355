//! The chart of results, row by row.

use super::scene::MeleeFate::{Destroyed, Holds, Pursues, Routs, Withdraws};
use super::scene::*;

/// The attacker's fate and the defender's, after he leads by so much in each phase.
#[track_caller]
fn fates_in(ground: Ground, attacker: &str, defender: &str, leads: &[i8]) -> [MeleeFate; 2] {
    let setup = Setup::new(&format!("{attacker} D5 v {defender} D4")).ground(ground, "D4");
    let mut scene = setup.begin();
    scene.charge(A, "D4").fight(leads);
    let results = scene.events.iter().find_map(|event| match event {
        Event::MeleeEnded { results, .. } => Some(results),
        _ => None,
    });
    Role::BOTH.map(|role| results.expect("the melee should be over")[role].fate)
}

#[track_caller]
fn fates(attacker: &str, defender: &str, leads: &[i8]) -> [MeleeFate; 2] {
    fates_in(Ground::Open, attacker, defender, leads)
}

#[test]
fn a_unit_destroyed_in_the_first_phase_ends_the_melee_and_its_enemy_holds() {
    assert_eq!(fates("cavalry", "line hp=3", &[3]), [Holds, Destroyed]);
    assert_eq!(fates("line hp=2", "line", &[-2]), [Destroyed, Holds]);
}

#[test]
fn destruction_in_the_second_phase_overrides_the_margins() {
    assert_eq!(fates("line hp=1", "line", &[2, -1]), [Destroyed, Holds]);
    assert_eq!(fates("line hp=1", "line", &[1, -1]), [Destroyed, Holds]);
}

#[test]
fn after_a_draw_a_square_or_a_defender_in_cover_or_buildings_holds() {
    assert_eq!(fates("line", "square", &[0, 0]), [Withdraws, Holds]);
    for ground in [Ground::Cover, Ground::Buildings] {
        assert_eq!(fates_in(ground, "line", "line", &[0, 0]), [Withdraws, Holds]);
    }
}

#[test]
fn after_a_draw_guns_hold() {
    // With their usual two dice, gunners cannot match fresh infantry.
    let mut scene = Setup::new("lights D5 v guns D4").rule("melee.artillery_dice = 4").begin();
    scene.charge(A, "D4").fight(&[0, 0]);
    assert_eq!([A, B].map(|unit| scene.stands(unit)), ["D5 N", "D4 S"]);
    assert_eq!(scene.fall(B), None);
}

#[test]
fn after_a_draw_foot_hold_against_cavalry() {
    assert_eq!(fates("cavalry", "line", &[1, -1]), [Withdraws, Holds]);
    assert_eq!(fates("hussars", "column", &[0, 0]), [Withdraws, Holds]);
}

#[test]
fn after_any_other_draw_both_withdraw_even_if_shaken() {
    for (attacker, defender) in
        [("line", "line shaken"), ("hussars", "hussars"), ("line", "hussars")]
    {
        assert_eq!(fates(attacker, defender, &[-1, 1]), [Withdraws; 2], "{attacker} {defender}");
    }
}

#[test]
fn deployed_guns_that_lose_are_overrun_but_limbered_guns_get_away() {
    assert_eq!(fates("lights", "limbered full=8", &[2, 3]), [Holds, Routs]);
    assert_eq!(fates("lights shaken", "limbered full=8", &[1, 2]), [Holds, Withdraws]);
    let mut scene = Scene::new("lights D5 shaken v guns D4 full=8");
    scene.charge(A, "D4").fight(&[1, 2]);
    assert_eq!((scene.fall(B), scene[A].at), (Some(Fall::Destroyed), at("D4")));
}

#[test]
fn the_margins_are_added_and_a_loser_that_is_not_shaken_withdraws() {
    assert_eq!(fates("line", "line", &[3, -2]), [Holds, Withdraws]);
    assert_eq!(fates("line", "line", &[1, -2]), [Withdraws, Holds]);
}

#[test]
fn unshaken_cavalry_must_pursue_a_shaken_loser_whoever_attacked() {
    assert_eq!(fates("cavalry", "line", &[2, 2]), [Pursues, Routs]);
    assert_eq!(fates("line", "hussars", &[-2, -2]), [Routs, Pursues]);
}

#[test]
fn an_unshaken_line_or_column_that_attacked_must_pursue_shaken_infantry() {
    for (attacker, defender) in [("line", "line"), ("column", "square"), ("line", "lights")] {
        assert_eq!(fates(attacker, defender, &[2, 2]), [Pursues, Routs], "{attacker} {defender}");
    }
}

#[test]
fn a_shaken_loser_routs_alone_from_any_other_winner() {
    for (attacker, defender) in [
        ("cavalry shaken", "line"),
        ("line shaken", "line"),
        ("line", "hussars"),
        ("lights", "lights"),
    ] {
        assert_eq!(fates(attacker, defender, &[2, 2]), [Holds, Routs], "{attacker} {defender}");
    }
    assert_eq!(fates("line", "line", &[-2, -2]), [Routs, Holds]);
    assert_eq!(fates("cavalry", "square", &[-2, -2]), [Routs, Holds]);
}

#[test]
fn a_winner_shaken_in_the_melee_does_not_pursue() {
    assert_eq!(fates("hussars hp=5", "line hp=6", &[-1, 2]), [Holds, Routs]);
}
