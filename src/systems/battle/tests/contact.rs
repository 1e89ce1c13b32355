use super::scene::*;

/// Blue's cavalry has set out from two squares away at a unit in D4.
fn charged(target: &str) -> Scene {
    let mut scene = Scene::new(&format!("cavalry D6 v {target}"));
    scene.go(A, "D4");
    scene
}

fn may_react(scene: &Scene) -> bool {
    scene.offers(Order::React)
}

#[test]
fn cavalry_lines_columns_and_light_infantry_make_contact_by_entering_the_enemys_square() {
    for unit in ["cavalry", "hussars", "line", "column", "lights"] {
        let mut scene = Scene::new(&format!("{unit} D5 v line D4"));
        assert_eq!(scene.go(A, "D4").battle.in_contact_with(A), Some(B), "{unit}");
    }
}

#[test]
fn guns_and_squares_never_make_contact() {
    for unit in ["square", "limbered", "horse-guns limbered", "guns"] {
        let scene = Scene::new(&format!("{unit} D5 v line D4"));
        assert_eq!(scene.refusal(A, "D4"), Some(Refusal::CannotCharge), "{unit}");
    }
}

#[test]
fn nobody_charges_into_ground_that_is_closed_to_them() {
    for (unit, ground) in [("cavalry", Ground::Buildings), ("line", Ground::Woods)] {
        let scene = Setup::new(&format!("{unit} D5 v lights D4")).ground(ground, "D4").begin();
        assert_eq!(scene.refusal(A, "D4"), Some(Refusal::ClosedGround(at("D4"))));
    }
}

#[test]
fn contact_ends_a_move_and_a_second_attacker_cannot_join() {
    let mut scene = Scene::new("cavalry D5, line C4 E v line D4");
    assert!(!scene.can_go(A, "D3") && !scene.can_go(A, "D4 NE"));
    assert_eq!(scene.go(A, "D4").refusal(B, "D4"), Some(Refusal::Occupied(at("D4"))));
}

#[test]
fn the_unit_contacted_turns_to_face_and_a_flank_or_rear_charge_has_no_bonus() {
    for (from, facing) in [("C4 E", "D4 W"), ("D3 S", "D4 N"), ("E3 SW", "D4 NE")] {
        let mut scene = Scene::new(&format!("line {from} v line D4"));
        assert_eq!(scene.charge(A, "D4").factors(), [3, 3]);
        assert_eq!(scene.stands(B), facing);
    }
}

#[test]
fn a_line_or_column_charged_by_cavalry_from_two_squares_may_try_to_form_square() {
    for target in ["line D4", "column D4", "line D4 N", "line D4 E"] {
        let scene = charged(target);
        assert_eq!(scene.orders(), [Order::React, Order::Stand], "{target}");
        assert_eq!(scene.battle.deciding(), RED);
    }
    assert!(may_react(Scene::new("hussars C6 v line D4").go(A, "D4 NE")));
}

#[test]
fn nobody_else_may_try_to_form_square() {
    for target in ["square D4", "cavalry D4", "guns D4", "line D5 routing"] {
        assert!(!may_react(&charged(target)), "{target}");
    }
    for charger in ["cavalry", "column"] {
        assert!(!may_react(Scene::new(&format!("{charger} D5 v line D4")).go(A, "D4")));
    }
}

#[test]
fn forming_square_needs_two_or_three_if_shaken() {
    for (state, die, formation) in [
        ("", 1, Formation::Line),
        ("", 2, Formation::Square),
        ("shaken", 2, Formation::Line),
        ("shaken", 3, Formation::Square),
    ] {
        let mut scene = charged(&format!("line D4 {state}"));
        assert_eq!(scene.order(Order::React).roll(&[die])[B].formation, formation, "{state} {die}");
    }
}

#[test]
fn a_unit_that_fails_to_form_square_fights_as_it_stood_with_no_penalty() {
    let mut scene = charged("line D4");
    assert_eq!(scene.order(Order::React).roll(&[1]).shot(B, A), Some((4, 5)));
    assert_eq!(scene.hold_fire().factors(), [4, 2]);
}

#[test]
fn cavalry_may_halt_after_one_square_before_a_square_and_do_nothing_more() {
    let mut scene = charged("line D4, guns E4");
    assert_eq!(scene.order(Order::React).roll(&[2]).battle.deciding(), BLUE);
    scene.order(Order::Halt);
    assert_eq!(scene.stands(A), "D5 N");
    assert_eq!(scene.refusal(A, "E4 NE"), Some(Refusal::HasActed));
}

#[test]
fn cavalry_may_press_on_into_the_square() {
    let mut scene = charged("line D4");
    scene.order(Order::React).roll(&[2]).order(Order::PressOn).hold_fire();
    assert_eq!(scene.factors(), [1, 5]);
}

#[test]
fn a_square_formed_against_a_charge_cannot_fire_until_the_next_bound() {
    let mut scene = charged("line D4");
    assert_eq!(scene.order(Order::React).roll(&[2]).order(Order::Halt).shot(B, A), None);
    assert_eq!(scene.hold_fire().shot(B, A), Some((1, 5)));
    assert_eq!(scene[B].formation, Formation::Square);
}

#[test]
fn light_infantry_evade_one_square_directly_away_on_the_same_roll() {
    for (state, die, ends) in
        [("", 1, "D4 S"), ("", 2, "D3 S"), ("shaken", 2, "D4 S"), ("shaken", 3, "D3 S")]
    {
        let mut scene = charged(&format!("lights D4 {state}"));
        assert_eq!(scene.order(Order::React).roll(&[die]).stands(B), ends, "{state} {die}");
    }
}

#[test]
fn evaders_go_45_degrees_off_if_they_must_and_stand_if_that_is_blocked() {
    let mut scene = charged("lights D4, line D3, line C3");
    assert_eq!(scene.order(Order::React).roll(&[6])[B].at, at("E3"));
    let scene = charged("lights D4, line D3, line C3, line E3");
    assert_eq!((may_react(&scene), scene.battle.in_contact_with(A)), (false, Some(B)));
}

#[test]
fn cavalry_may_take_the_square_that_evaders_leave_and_the_evaders_cannot_fire() {
    for (choice, ends) in [(Order::Halt, "D5 N"), (Order::PressOn, "D4 N")] {
        let mut scene = charged("lights D4");
        assert_eq!(scene.order(Order::React).roll(&[6]).order(choice).stands(A), ends);
        assert_eq!((scene.shot(B, A), scene.battle.in_contact_with(A)), (None, None));
    }
}

#[test]
fn light_infantry_evade_other_charges_only_under_a_house_rule() {
    for charger in ["cavalry", "column"] {
        let setup = Setup::new(&format!("{charger} D5 v lights D4"));
        assert!(!may_react(setup.begin().go(A, "D4")));
        let mut scene = setup.rule("contact.evade = 'any-charge'").begin();
        scene.go(A, "D4").order(Order::React).roll(&[2]).order(Order::PressOn);
        assert_eq!([A, B].map(|unit| scene.stands(unit)), ["D4 N", "D3 S"]);
    }
}

#[test]
fn a_unit_that_charges_lone_routers_pursues_them_without_a_melee() {
    let mut scene = charged("line D5 routing");
    assert_eq!(scene[A].control, Control::Pursuing);
    assert_eq!(scene.hold_fire().step(), Step::Roll(Roll::FreeHits { router: B }));
}

#[test]
fn the_melee_foreseen_for_a_charge_is_the_one_that_is_fought() {
    for (die, in_square) in [(1, false), (2, true)] {
        let mut scene = Scene::new("cavalry D6 v line D4 E");
        let way = scene.battle.manoeuvre_to(A, scene.posture(A, "D4"), &scene.field).unwrap();
        let (reaction, standing, formed) = scene.battle.foresee(A, way, &scene.field).unwrap();
        assert_eq!(reaction, Some(Reaction::FormSquare));
        let Step::React(charge) = scene.go(A, "D4").step() else { panic!("no reaction") };
        let under_way = scene.battle.pressed_home(charge, in_square, &scene.field);
        if scene.order(Order::React).roll(&[die]).offers(Order::PressOn) {
            scene.order(Order::PressOn);
        }
        let fought = scene.hold_fire().melee();
        for table in [if in_square { formed.unwrap() } else { standing }, under_way] {
            assert_eq!(table.melee(table.melees().next().unwrap(), &scene.field), fought);
        }
    }
}
