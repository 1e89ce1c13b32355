use super::scene::*;

/// The first unit charges into D4, and wins by two hit points.
fn beaten(setup: Setup) -> Scene {
    let mut scene = setup.begin();
    scene.charge(A, "D4").fight(&[1, 1]);
    scene
}

/// Where Red's line in D4 ends, beaten from the south with these squares impassable.
fn way_out(blocked: &str) -> String {
    beaten(Setup::new("line D5 v line D4").ground(Ground::Impassable, blocked)).stands(B)
}

#[test]
fn a_beaten_defender_falls_back_a_square_at_once_in_formation_and_facing_the_enemy() {
    let scene = beaten(Setup::new("line C4 E v column D4"));
    assert_eq!([A, B].map(|unit| scene.stands(unit)), ["D4 E", "E4 W"]);
    assert_eq!(scene[B].formation, Formation::Column);
    assert!(scene.can_go(B, "D4"));
}

#[test]
fn a_beaten_attacker_goes_back_the_way_it_came() {
    let mut scene = Scene::new("line C5 NE v line D4");
    scene.charge(A, "D4").fight(&[-1, -1]);
    assert_eq!([A, B].map(|unit| scene.stands(unit)), ["C5 NE", "D4 SW"]);
}

#[test]
fn when_both_withdraw_they_leave_the_square_empty() {
    let mut scene = Scene::new("line D5 v line D4");
    scene.charge(A, "D4").fight(&[0, 0]);
    assert_eq!([A, B].map(|unit| scene.stands(unit)), ["D5 N", "D3 S"]);
}

#[test]
fn cavalry_withdraw_two_squares_if_there_is_room() {
    assert_eq!(beaten(Setup::new("line D5 v hussars D4")).stands(B), "D2 S");
    assert_eq!(beaten(Setup::new("line D5 v hussars D4, line D2")).stands(B), "D3 S");
}

#[test]
fn a_blocked_withdrawal_goes_45_degrees_off_and_then_90() {
    assert_eq!(way_out("D3 C3"), "E3 SW");
    assert_eq!(way_out("D3 C3 E3 E4"), "C4 E");
}

#[test]
fn of_two_ways_round_the_one_nearer_the_baseline_is_taken() {
    let from_the_west = |blocked| Setup::new("line C4 E v line D4").ground(Ground::River, blocked);
    assert_eq!(beaten(from_the_west("E4"))[B].at, at("E3"));
    assert_eq!(beaten(from_the_west("E3 E4 E5"))[B].at, at("D3"));
}

#[test]
fn a_way_round_is_taken_rather_than_a_way_through_friends() {
    let scene = beaten(Setup::new("line D5 v line D4, line D3").ground(Ground::River, "C3 E3 C4"));
    assert_eq!((scene[B].at, scene[B].hp, scene[C].hp), (at("E4"), 6, 8));
}

#[test]
fn with_every_way_blocked_it_passes_through_friends_and_each_loses_a_hit_point() {
    let setup = Setup::new("line D5 v line D4, line D3, line D2");
    let scene = beaten(setup.ground(Ground::River, "C3 E3 C4 E4"));
    assert_eq!(scene.stands(B), "D1 S");
    assert_eq!([B, C, D].map(|unit| scene[unit].hp), [5, 7, 7]);
}

#[test]
fn a_unit_hemmed_in_by_enemies_ground_or_the_edge_is_lost() {
    let setup = Setup::new("line D5, square D3 v line D4").ground(Ground::Woods, "C3 E3 C4 E4");
    assert_eq!(beaten(setup).fall(C), Some(Fall::Surrendered));
    let mut scene = Setup::new("line A2 v line A1").ground(Ground::River, "B1").begin();
    assert_eq!(scene.charge(A, "A1").fight(&[1, 1]).fall(B), Some(Fall::Surrendered));
}

#[test]
fn a_withdrawal_cannot_slip_through_a_gap_between_enemies() {
    let setup = Setup::new("line D5, guns D3, guns E4 v line D4").ground(Ground::River, "C3 C4");
    assert_eq!(beaten(setup).fall(D), Some(Fall::Surrendered));
}
