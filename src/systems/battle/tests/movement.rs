use super::scene::*;

#[test]
fn infantry_and_limbered_guns_move_one_square_forward_or_after_the_free_turn() {
    for unit in ["line", "column", "square", "lights", "limbered", "heavy-guns limbered"] {
        assert_eq!(Scene::new(&format!("{unit} D5")).reach(A), "C4 D4 E4", "{unit}");
    }
}

#[test]
fn cavalry_and_limbered_horse_guns_move_up_to_two_squares() {
    for unit in ["cavalry", "hussars", "horse-guns limbered"] {
        let reach = Scene::new(&format!("{unit} D5")).reach(A);
        assert_eq!(reach, "B3 C3 C4 C5 C6 D3 D4 D6 E3 E4 E5 E6 F3", "{unit}");
    }
}

#[test]
fn a_diagonal_step_costs_one_square() {
    assert_eq!(Scene::new("line D5 NE").reach(A), "D4 E4 E5");
    assert!(Scene::new("cavalry D5 NE").can_go(A, "F3"));
}

#[test]
fn a_unit_cannot_move_sideways_or_backwards() {
    let scene = Scene::new("line D5");
    for to in ["C5", "D6", "E4"] {
        assert_eq!(scene.refusal(A, to), Some(Refusal::OutOfReach(at(to))));
    }
}

#[test]
fn one_turn_of_45_degrees_is_free_at_any_point_in_the_move() {
    let (foot, horse) = (Scene::new("line D5"), Scene::new("cavalry D5"));
    assert_eq!(["E4 NE", "D4 NE", "E4 E"].map(|to| foot.can_go(A, to)), [true, true, false]);
    assert_eq!(["F3 NE", "E3 NE", "D3 NE"].map(|to| horse.can_go(A, to)), [true; 3]);
    assert_eq!(["F3 E", "F4 E", "E3 N"].map(|to| horse.can_go(A, to)), [false; 3]);
}

#[test]
fn a_turn_of_90_degrees_or_more_costs_one_square() {
    let (foot, horse) = (Scene::new("line D5"), Scene::new("cavalry D5"));
    assert_eq!(["E", "SW", "S"].map(|to| foot.can_go(A, to)), [true; 3]);
    assert_eq!(["E5 E", "D4 E"].map(|to| foot.can_go(A, to)), [false; 2]);
    assert_eq!(["E5 E", "D4 S", "D6 S"].map(|to| horse.can_go(A, to)), [true; 3]);
    assert_eq!(["F5 E", "D3 E"].map(|to| horse.can_go(A, to)), [false; 2]);
}

#[test]
fn a_house_rule_roots_squares_to_the_spot() {
    let scene = Setup::new("square D5").rule("movement.squares_may_move = false").begin();
    assert_eq!(scene.reach(A), "");
    assert!(scene.can_go(A, "line"));
}

#[test]
fn deployed_guns_only_pivot() {
    for unit in ["guns", "heavy-guns", "horse-guns"] {
        let scene = Scene::new(&format!("{unit} D5"));
        assert_eq!((scene.reach(A).as_str(), scene.can_go(A, "S")), ("", true), "{unit}");
    }
}

#[test]
fn changing_formation_takes_the_whole_bound() {
    let changes =
        [("line", "column"), ("column", "square"), ("square", "line"), ("guns", "limbered")];
    for (from, to) in changes.into_iter().chain([("horse-guns limbered", "deployed")]) {
        let mut scene = Scene::new(&format!("{from} D5"));
        assert!(!scene.can_go(A, &format!("D4 {to}")), "{from}");
        assert_eq!(scene.go(A, to).refusal(A, "D4"), Some(Refusal::HasActed), "{from}");
    }
}

#[test]
fn cavalry_and_light_infantry_have_one_formation() {
    for unit in ["cavalry", "hussars", "lights"] {
        let scene = Scene::new(&format!("{unit} D5"));
        assert_eq!(["column", "square", "limbered"].map(|to| scene.can_go(A, to)), [false; 3]);
    }
}

#[test]
fn a_change_of_formation_allows_45_degrees_but_any_facing_out_of_square_or_unlimbering() {
    for (from, to, any_facing) in [
        ("line", "column", false),
        ("column", "square", false),
        ("guns", "limbered", false),
        ("square", "column", true),
        ("limbered", "deployed", true),
    ] {
        let scene = Scene::new(&format!("{from} D5"));
        let facings = ["NE", "E", "S"].map(|facing| scene.can_go(A, &format!("{facing} {to}")));
        assert_eq!(facings, [true, any_facing, any_facing], "{from} to {to}");
    }
}

#[test]
fn each_kind_of_ground_is_open_to_its_own_troops() {
    for (ground, open) in [
        (Ground::Road, [true; 4]),
        (Ground::Cover, [true; 4]),
        (Ground::Hill, [true; 4]),
        (Ground::Crossing, [true; 4]),
        (Ground::Buildings, [true, true, false, false]),
        (Ground::Woods, [true, false, false, false]),
        (Ground::SteepHill, [true, false, false, false]),
        (Ground::River, [false; 4]),
        (Ground::Impassable, [false; 4]),
    ] {
        let enters =
            |unit| Setup::new(&format!("{unit} D5")).ground(ground, "D4").begin().can_go(A, "D4");
        assert_eq!(["lights", "line", "cavalry", "limbered"].map(enters), open, "{ground:?}");
    }
}

#[test]
fn a_scenario_may_open_woods_to_all() {
    let setup = Setup::new("cavalry D5").ground(Ground::Woods, "D4");
    assert_eq!(setup.begin().refusal(A, "D4"), Some(Refusal::ClosedGround(at("D4"))));
    assert!(setup.edit(|scenario| scenario.open_woods = true).begin().can_go(A, "D4"));
}

#[test]
fn roads_add_nothing_to_a_move() {
    let scene = Setup::new("column D5").ground(Ground::Road, "D5 D4 D3").begin();
    assert_eq!(scene.reach(A), "C4 D4 E4");
}

#[test]
fn there_are_no_squares_in_buildings() {
    let scene = Setup::new("line D5, square F5").ground(Ground::Buildings, "D5 F4").begin();
    assert!(!scene.can_go(A, "square") && !scene.can_go(B, "F4"));
}

#[test]
fn no_unit_marches_off_the_table() {
    assert_eq!(Scene::new("line A8 SW").reach(A), "");
}

#[test]
fn a_unit_neither_joins_nor_passes_through_a_friend_but_may_follow_it() {
    let mut scene = Scene::new("cavalry D6, line D5");
    assert_eq!(scene.refusal(A, "D5"), Some(Refusal::Occupied(at("D5"))));
    assert!(!scene.can_go(A, "D4"));
    assert!(scene.go(B, "E4 NE").can_go(A, "D4"));
}

#[test]
fn there_are_no_zones_of_control() {
    assert!(Scene::new("cavalry D5 v line C4 E, line E4 W").can_go(A, "D3"));
}

#[test]
fn a_diagonal_gap_between_enemies_is_closed_unless_one_is_in_square_or_buildings() {
    let gap = |other| Setup::new(&format!("line D5 NE v line D4, {other} E5"));
    assert!(!gap("line").begin().can_go(A, "E4"));
    assert!(!gap("line").ground(Ground::Cover, "D4").begin().can_go(A, "E4"));
    assert!(gap("square").begin().can_go(A, "E4"));
    assert!(gap("line").ground(Ground::Buildings, "D4").begin().can_go(A, "E4"));
}

#[test]
fn friends_and_routers_close_no_gap() {
    assert!(Scene::new("line D5 NE, line D4, line E5").can_go(A, "E4"));
    assert!(Scene::new("line D5 NE, line D4 v line E5").can_go(A, "E4"));
    let scene = Scene::new("line D5 NE v line D4, line E6 routing");
    assert_eq!(scene[C].at, at("E5"));
    assert!(scene.can_go(A, "E4"));
}

#[test]
fn two_impassable_squares_close_a_gap() {
    let passes =
        |river| Setup::new("line D5 NE").ground(Ground::River, river).begin().can_go(A, "E4");
    assert_eq!(["D4", "D4 E5"].map(passes), [true, false]);
}

#[test]
fn a_closed_gap_stops_a_charge() {
    assert!(!Scene::new("cavalry D5 NE v line D4, line E5, guns E4").can_go(A, "E4"));
}
