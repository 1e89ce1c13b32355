use super::scene::*;

/// Blue's cavalry is on the heels of Red's line in D5, with these other units of Red's.
fn chase(others: &str) -> Setup {
    Setup::new(&format!("cavalry D5 pursuing v line D5 routing, {others}"))
}

fn squares<const N: usize>(scene: &Scene, units: [UnitId; N]) -> [String; N] {
    units.map(|unit| scene[unit].at.to_string())
}

#[test]
fn a_router_is_only_turned_round_until_the_next_bound() {
    let mut scene = Scene::new("cavalry D6 v line D5");
    scene.charge(A, "D5").fight(&[2, 2]);
    assert_eq!((scene.stands(B).as_str(), scene.battle.phasing()), ("D5 N", RED));
    assert_eq!(squares(scene.roll(&[0]), [A, B]), ["D4", "D4"]);
}

#[test]
fn both_sides_routers_move_in_every_bound_pursued_or_not() {
    let mut scene = Scene::new("line B3 routing v line G6 routing");
    assert_eq!(squares(&scene, [A, B]), ["B4", "G5"]);
    assert_eq!(squares(scene.hold_fire(), [A, B]), ["B5", "G4"]);
}

#[test]
fn a_house_rule_moves_routers_only_in_their_own_bound() {
    let setup = Setup::new("line B3 routing v line G6 routing");
    let mut scene = setup.rule("pursuit.every_bound = false").begin();
    assert_eq!(squares(&scene, [A, B]), ["B4", "G6"]);
    assert_eq!(squares(scene.hold_fire(), [A, B]), ["B4", "G5"]);
}

#[test]
fn a_unit_that_routs_alone_leaves_the_winners_square_before_anyone_moves() {
    for every_bound in [true, false] {
        let setup = Setup::new("line D5 v line D4");
        let mut scene = setup.rule(&format!("pursuit.every_bound = {every_bound}")).begin();
        scene.charge(A, "D4").fight(&[-2, -2]);
        assert_eq!(squares(&scene, [A, B]), ["D5", "D4"], "{every_bound}");
        assert!(scene.can_go(B, "column"));
    }
}

#[test]
fn a_router_moves_at_its_own_speed_and_the_pursuer_keeps_pace() {
    for (pursuer, router, end) in [
        ("cavalry", "line", "D4"),
        ("line", "cavalry", "D3"),
        ("line", "horse-guns limbered", "D3"),
    ] {
        let mut scene = Scene::new(&format!("{pursuer} D5 pursuing v {router} D5 routing"));
        assert_eq!(squares(scene.roll(&[0]), [A, B]), [end, end], "{router}");
    }
}

#[test]
fn routers_and_pursuers_take_no_orders_and_nobody_charges_their_square() {
    let mut scene = chase("cavalry F3 W").begin();
    assert_eq!(scene.roll(&[0]).refusal(A, "D3"), Some(Refusal::OutOfControl(Control::Pursuing)));
    scene.hold_fire().roll(&[0]);
    assert_eq!(scene.refusal(C, "D3"), Some(Refusal::Occupied(at("D3"))));
    let lone = Scene::new("line D4 routing");
    assert_eq!(lone.refusal(A, "D6"), Some(Refusal::OutOfControl(Control::Routing)));
}

#[test]
fn the_pursuer_rolls_four_dice_for_free_hits_in_every_bound_with_no_saves_or_reply() {
    let mut scene = chase("").begin();
    assert_eq!((scene.dice(), scene.battle.deciding()), (RollRequest::hits(4, 6), BLUE));
    scene.roll(&[2]).hold_fire().roll(&[1]);
    assert_eq!((scene[A].hp, scene[B].hp, scene.step()), (8, 5, Step::Move));
}

#[test]
fn a_house_rule_makes_the_free_hits_one_hit_point() {
    let scene = chase("").rule("pursuit.free_hits = 'one'").begin();
    assert_eq!((scene[B].hp, scene.step()), (7, Step::Move));
}

#[test]
fn a_router_takes_the_shortest_way_round_closed_ground() {
    let setup = Setup::new("line D4 routing").ground(Ground::River, "A5 B5 C5 D5 E5 G5 H5");
    let mut scene = setup.begin();
    assert_eq!([scene[A].at, scene.hold_fire()[A].at], [at("E4"), at("F5")]);
}

#[test]
fn a_router_that_cannot_go_straight_back_goes_diagonally_away_from_the_nearest_enemy() {
    for (enemy, end) in [("B5", "E5"), ("F5", "C5")] {
        let setup = Setup::new(&format!("line D4 routing v line {enemy}"));
        assert_eq!(setup.ground(Ground::Woods, "D5").begin()[A].at, at(end));
    }
}

#[test]
fn a_router_goes_round_an_enemy_without_losing_ground_or_is_lost() {
    let router = |enemies| Scene::new(&format!("line D4 routing v line D5, line C5, {enemies}"));
    assert_eq!(router("")[A].at, at("E5"));
    assert_eq!(router("line E5, line C4")[A].at, at("E4"));
    assert_eq!(router("line E5, line C4, line E4").fall(A), Some(Fall::Surrendered));
    assert_eq!(router("line C4, line E4").fall(A), Some(Fall::Surrendered));
}

#[test]
fn a_router_runs_through_friends_to_the_first_free_square_and_each_loses_a_hit_point() {
    let scene = Scene::new("line D3 routing, line D4, guns D5");
    assert_eq!(scene[A].at, at("D6"));
    assert_eq!([A, B, C].map(|unit| scene[unit].hp), [8, 7, 3]);
}

#[test]
fn the_pursuer_charges_the_fresh_unit_with_impact_and_it_can_neither_form_square_nor_fire() {
    let mut scene = chase("line D4").begin();
    assert_eq!(squares(scene.roll(&[0]), [A, B, C]), ["D4", "D3", "D4"]);
    assert_eq!((scene.step(), scene[A].control, scene[C].hp), (Step::Move, Control::InHand, 7));
    assert_eq!(scene.open_fire().factors(), [4, 2]);
}

#[test]
fn a_pursuer_fights_the_fresh_unit_in_the_enemys_bound_too() {
    let mut scene = chase("line D3").begin();
    scene.roll(&[0]).hold_fire().roll(&[0]);
    assert_eq!(scene.refusal(C, "square"), Some(Refusal::InContact));
    assert_eq!((scene.open_fire().factors(), scene.battle.phasing()), ([4, 2], RED));
}

#[test]
fn a_pursuer_halts_if_the_fresh_unit_is_already_in_melee() {
    let armies =
        "cavalry D5 pursuing, cavalry D6 pursuing v line D5 routing, cavalry D6 routing, line D4";
    let mut scene = Scene::new(armies);
    scene.roll(&[0, 0]);
    assert_eq!(squares(&scene, [A, B, C, D]), ["D4", "D5", "D3", "D2"]);
    assert_eq!(scene[B].control, Control::InHand);
}

#[test]
fn a_pursuer_whose_fresh_enemy_is_trampled_to_nothing_is_the_defender_if_charged() {
    let armies =
        "line D3 routing, line D4 hp=2, cavalry D2 routing, line C4 E v cavalry D3 pursuing";
    let mut scene = Scene::new(armies);
    assert_eq!((scene.roll(&[0]).fall(B), scene[E].at), (Some(Fall::Destroyed), at("D4")));
    let melees: Vec<_> = scene.go(D, "D4").battle.melees().map(|units| units.attacker).collect();
    assert_eq!(melees, [D]);
}

#[test]
fn a_router_that_dies_or_leaves_the_table_is_lost_and_its_pursuer_stops_in_hand() {
    for (square, hits, fall) in [("D5", 4, Fall::Destroyed), ("D1", 0, Fall::FledTheField)] {
        let mut scene =
            Scene::new(&format!("cavalry {square} pursuing v line {square} shaken routing"));
        assert_eq!(scene.roll(&[hits]).fall(B), Some(fall));
        assert_eq!((scene[A].at, scene[A].control), (at(square), Control::InHand));
    }
}

#[test]
fn a_pursuit_ends_where_the_router_enters_ground_closed_to_the_pursuer() {
    for (router, ground) in [("lights", Ground::Woods), ("square", Ground::Buildings)] {
        let setup = Setup::new(&format!("cavalry D5 pursuing v {router} D5 routing"));
        let mut scene = setup.ground(ground, "D4").begin();
        assert_eq!(squares(scene.roll(&[0]), [A, B]), ["D5", "D4"]);
        assert_eq!(scene[A].control, Control::InHand);
    }
}

#[test]
fn a_router_cannot_rally_while_it_is_pursued() {
    let mut scene = chase("").begin();
    assert!(!scene.roll(&[0]).hold_fire().roll(&[0]).can_rally(B, "S"));
}

#[test]
fn when_the_pursuer_rallies_the_router_moves_on_a_square() {
    let mut scene = chase("").begin();
    assert_eq!(squares(scene.roll(&[0]).rally(A, "N"), [A, B]), ["D4", "D3"]);
    assert!(scene.hold_fire().can_rally(B, "S"));
}

#[test]
fn an_intercepted_pursuer_turns_to_face_and_the_router_goes_on_alone_unhurt() {
    let scene = chase("line E5 W").begin();
    assert_eq!((scene.stands(A).as_str(), scene[A].control), ("D5 E", Control::Intercepted));
    assert_eq!((scene[B].at, scene[B].hp, scene.step()), (at("D4"), 8, Step::Move));
}

#[test]
fn an_interceptor_is_adjacent_infantry_or_cavalry_pointing_at_the_square_and_out_of_the_way() {
    let intercepts = |unit| chase(unit).begin()[A].control == Control::Intercepted;
    assert_eq!(["hussars E4 SW", "lights D6 N", "square C5 E"].map(intercepts), [true; 3]);
    let idle = ["line F5 W", "line E5 NW", "guns E5 W", "line D4 S", "line E5 W routing"];
    assert_eq!(idle.map(intercepts), [false; 5]);
}

#[test]
fn the_pursuers_owner_picks_one_of_several_interceptors_and_the_rest_may_support() {
    let mut scene = chase("line E5 W, line C5 E").begin();
    assert_eq!(
        (scene.orders(), scene.battle.deciding()),
        (vec![Order::Face(C), Order::Face(D)], BLUE)
    );
    assert_eq!(scene.order(Order::Face(D)).stands(A), "D5 W");
    assert_eq!(scene.hold_fire().charge(D, "D5").melee_dice(), [6, 4]);
}

#[test]
fn an_intercepted_pursuer_may_make_contact_for_one_pip_or_rally_for_two_or_stand_disordered() {
    let setup = chase("line E5 W").command(CommandSystem::Pips);
    let mut scene = setup.begin();
    assert_eq!((scene.roll(&[6]).reach(A).as_str(), scene.can_go(A, "N")), ("E5", false));
    assert_eq!(scene.go(A, "E5").battle[COMMANDER].pips, 5);
    assert_eq!(setup.begin().roll(&[6]).rally(A, "N").battle[COMMANDER].pips, 4);
    assert_eq!(setup.begin().roll(&[6]).hold_fire().hold_fire()[A].control, Control::Intercepted);
}

#[test]
fn an_intercepted_pursuer_has_minus_one_in_both_phases_and_no_impact_until_the_melee_ends() {
    let mut scene = chase("line E5 W").begin();
    assert_eq!([scene.charge(A, "E5").factors(), scene.fight(&[0]).factors()], [[1, 2]; 2]);
    assert_eq!(scene.fight(&[1])[A].control, Control::InHand);
}

#[test]
fn an_intercepted_pursuer_has_minus_one_when_attacked_unless_it_has_rallied() {
    let setup = chase("cavalry E5 W");
    assert_eq!(setup.begin().hold_fire().charge(C, "D5").factors(), [1, 0]);
    assert_eq!(setup.begin().rally(A, "E").hold_fire().charge(C, "D5").factors(), [3, 1]);
}
