use super::scene::*;
use crate::model::army::Fate::{Holds, Withdraws};

/// The first side holds the objectives in A1 and E1 and stands in F1. The second holds K1, and has
/// just taken E1 with the last move. Nobody holds G1.
fn after_the_last_move() -> Scene {
    let garrison = "garrison = true\nunits = [{ name = 'Invalids', men = 200 }]";
    let columns = [("E1", FOOT), ("D1", THEIR_FOOT), ("A1", garrison), ("K1", THEIR_GARRISON)];
    let mut scene = Scene::with("OoooOoOoooO", &columns, "turn_limit = 1\nrecall_below = 90");
    scene.approach(1, "G1", "F1").roll(&[1]).order(Order::Occupy(at("E1")));
    scene
}

fn winner(scene: &Scene) -> Option<Side> {
    let Step::Ended(ending) = scene.campaign.step() else { panic!("{:?}", scene.campaign.step()) };
    ending.winner
}

#[test]
fn an_objective_taken_with_the_last_move_counts_if_it_survives_a_reply() {
    let mut scene = after_the_last_move();
    assert_eq!((scene.campaign.moving(), scene.campaign.step()), (Side::First, &Step::Orders));
    assert_eq!(winner(scene.order(Order::Rest)), Some(Side::Second));
}

#[test]
fn the_reply_may_win_it_back() {
    let mut scene = after_the_last_move();
    scene.order(Order::Attack(at("E1"))).order(Order::Avoid).roll(&[6]);
    assert_eq!(winner(&scene), Some(Side::First));
}

#[test]
fn nothing_else_that_the_reply_takes_counts() {
    let mut scene = after_the_last_move();
    assert_eq!(winner(scene.order(Order::Occupy(at("G1")))), Some(Side::Second));
}

#[test]
fn the_reply_cannot_win_by_destroying_an_army_that_has_no_answer() {
    let mut scene = after_the_last_move();
    scene.order(Order::Attack(at("E1"))).order(Order::GiveBattle);
    assert_eq!(winner(scene.settle((Withdraws, 0), (Holds, 1229)).roll(&[1])), Some(Side::Second));
}
