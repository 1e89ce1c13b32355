use super::scene::*;

/// The dice and score of a unit in D7 against a line so many squares straight ahead.
fn at_range(firer: &str, range: u8) -> Option<(u8, u8)> {
    Scene::new(&format!("{firer} D7 fired v line D{}", 7 - range)).shot(A, B)
}

fn to_save(firer: &str, target: &str, ground: Ground) -> u8 {
    let scene = Setup::new(&format!("{firer} D5 v {target} D4")).ground(ground, "D4").begin();
    scene.battle.volley(A, B, &scene.field).unwrap().to_save
}

#[test]
fn every_row_of_the_firing_table_has_its_dice_score_and_range() {
    let (close, long) = (Some((6, 5)), Some((3, 6)));
    for (firer, by_range) in [
        ("line", [Some((4, 6)), None, None, None, None, None]),
        ("lights", [Some((3, 6)), Some((3, 6)), None, None, None, None]),
        ("guns", [close, long, long, long, long, None]),
        ("heavy-guns", [close, long, long, long, long, None]),
        ("horse-guns", [Some((3, 6)), Some((3, 6)), Some((3, 6)), None, None, None]),
        ("square", [Some((1, 6)), None, None, None, None, None]),
    ] {
        assert_eq!([1, 2, 3, 4, 5, 6].map(|range| at_range(firer, range)), by_range, "{firer}");
    }
}

#[test]
fn fire_from_a_building_has_one_die_fewer() {
    for (firer, dice) in [("line", 3), ("column", 3), ("lights", 2)] {
        let setup = Setup::new(&format!("{firer} D5 fired v line D4"));
        assert_eq!(setup.ground(Ground::Buildings, "D5").begin().shot(A, B), Some((dice, 6)));
    }
}

#[test]
fn cavalry_limbered_guns_columns_and_routers_do_not_fire() {
    for firer in ["cavalry", "hussars", "limbered", "horse-guns limbered", "column"] {
        assert_eq!(at_range(firer, 1), None, "{firer}");
    }
    let scene = Scene::new("line D4 routing v line D6");
    assert_eq!((scene.stands(A).as_str(), scene.shot(A, B)), ("D5 S", None));
}

#[test]
fn a_house_rule_lets_a_stationary_column_fire() {
    let setup = Setup::new("column D5 fired v line D4, line F3").rule("fire.columns_fire = true");
    assert_eq!(setup.begin().shot(A, B), Some((4, 6)));
    assert_eq!(setup.begin().go(A, "E4 NE").shot(A, C), None);
}

#[test]
fn a_shaken_firer_has_no_penalty() {
    assert_eq!(at_range("line shaken", 1), Some((4, 6)));
}

#[test]
fn the_arc_is_45_degrees_either_side_but_all_round_for_squares_and_garrisons() {
    let around = ["D4", "E4", "E5", "E6", "D6", "C6", "C5", "C4"];
    let covered = |firer: &str, ground| {
        let covers = |target: &&str| {
            let setup = Setup::new(&format!("{firer} D5 v line {target}")).ground(ground, "D5");
            setup.begin().shot(A, B).is_some()
        };
        around.into_iter().filter(covers).collect::<Vec<_>>()
    };
    assert_eq!(covered("line", Ground::Open), ["D4", "E4", "C4"]);
    assert_eq!(covered("line NE", Ground::Open), ["D4", "E4", "E5"]);
    assert_eq!(covered("square", Ground::Open), around);
    assert_eq!(covered("line", Ground::Buildings), around);
}

#[test]
fn a_first_volley_and_a_dense_target_each_add_one_to_the_dice() {
    for (firer, target, score) in [
        ("line", "line", 5),
        ("lights", "line", 5),
        ("square", "line", 5),
        ("horse-guns", "line", 6),
        ("line fired", "column", 5),
        ("line fired", "square", 5),
        ("line fired", "limbered", 5),
        ("line fired", "guns", 6),
        ("line fired", "cavalry", 6),
        ("line", "column", 4),
        ("guns", "square", 4),
    ] {
        let shot = Scene::new(&format!("{firer} D5 v {target} D4")).shot(A, B);
        assert_eq!(shot.unwrap().1, score, "{firer} at {target}");
    }
}

#[test]
fn a_house_rule_reads_the_bonus_literally_and_raises_the_score_needed() {
    let literal = |armies| Setup::new(armies).rule("fire.bonuses_help = false").begin();
    assert_eq!(literal("guns D5 v column D4").shot(A, B), Some((6, 6)));
    let mut scene = literal("line D5 v cavalry D4");
    assert_eq!(scene.shot(A, B), Some((4, 7)));
    assert_eq!(scene.open_fire().shot(A, B), Some((4, 6)));
}

#[test]
fn a_column_in_buildings_and_routers_are_not_dense_targets() {
    let garrison = Setup::new("guns D7 v column D4").ground(Ground::Buildings, "D4").begin();
    assert_eq!(garrison.shot(A, B), Some((3, 6)));
    for router in ["column", "square", "limbered"] {
        assert_eq!(Scene::new(&format!("guns D7 v {router} D5 routing")).shot(A, B), Some((3, 6)));
    }
}

#[test]
fn the_first_volley_is_kept_while_fire_is_held_and_spent_once_fired() {
    let mut scene = Scene::new("line D5 v cavalry D4");
    assert_eq!(scene.hold_fire().open_fire().dice(), RollRequest::hits(4, 5));
    assert_eq!(scene.roll(&[0]).open_fire().dice(), RollRequest::hits(4, 6));
}

#[test]
fn a_save_needs_five_and_every_modifier_adds_up() {
    for (firer, target, ground, score) in [
        ("line", "line", Ground::Open, 5),
        ("line", "line shaken", Ground::Open, 6),
        ("heavy-guns", "line", Ground::Open, 6),
        ("line", "lights", Ground::Open, 4),
        ("line", "guns", Ground::Open, 4),
        ("line", "horse-guns", Ground::Open, 4),
        ("line", "heavy-guns", Ground::Open, 4),
        ("line", "limbered", Ground::Open, 5),
        ("line", "line", Ground::Cover, 4),
        ("line", "line", Ground::Buildings, 3),
        ("line", "line", Ground::Hill, 5),
        ("line", "lights", Ground::Woods, 3),
        ("line", "lights", Ground::Buildings, 2),
        ("lights shaken", "line", Ground::Open, 5),
        ("heavy-guns", "lights shaken", Ground::Cover, 5),
    ] {
        assert_eq!(to_save(firer, target, ground), score, "{firer} at {target} in {ground:?}");
    }
}

#[test]
fn each_hit_gets_a_die_to_save_and_each_not_saved_costs_a_hit_point() {
    let mut scene = Scene::new("line D5 v cavalry D4");
    assert_eq!(scene.open_fire().roll(&[3]).dice(), RollRequest::hits(3, 5));
    assert_eq!(scene.battle.deciding(), RED);
    assert_eq!(scene.roll(&[1])[B].hp, 6);
}

#[test]
fn a_shaken_unit_under_heavy_guns_in_the_open_cannot_save() {
    let mut scene = Scene::new("heavy-guns D7 v line D4 shaken");
    assert_eq!(scene.open_fire().roll(&[2])[B].hp, 2);
}

#[test]
fn a_unit_is_destroyed_at_zero_and_loses_no_more() {
    let mut scene = Scene::new("guns D5 v cavalry D4 hp=2");
    scene.open_fire().roll(&[6, 0]);
    assert_eq!((scene[B].hp, scene.fall(B)), (0, Some(Fall::Destroyed)));
    assert!(scene.battle.is_empty(at("D4")));
}

#[test]
fn fire_is_simultaneous_so_a_unit_destroyed_still_replies() {
    let mut scene = Scene::new("line D5 v line D4 hp=1");
    scene.open_fire().roll(&[4, 0, 2, 0]);
    assert_eq!((scene[A].hp, scene.fall(B)), (6, Some(Fall::Destroyed)));
}

#[test]
fn several_may_share_a_target_which_is_shaken_only_after_all_have_fired() {
    let mut scene = Scene::new("line D5, line E5 v cavalry D4");
    assert_eq!(scene.open_fire().roll(&[4, 0, 2]).dice(), RollRequest::hits(2, 5));
    assert_eq!((scene.roll(&[1])[C].hp, scene.is_shaken(C)), (3, true));
}

#[test]
fn a_firer_has_one_target_the_nearest_unless_its_owner_picks_another() {
    let mut scene = Scene::new("guns D7 v cavalry D3, cavalry F5");
    assert_eq!(scene.proceed()[A].bound.aim, Some(Aim::Unit(C)));
    scene.order(Order::Aim { unit: A, aim: Some(Aim::Unit(B)) }).proceed().roll(&[1, 0]);
    assert_eq!((scene[B].hp, scene[C].hp, scene.battle.phasing()), (7, 8, RED));
}

#[test]
fn moving_stops_fire_except_for_the_free_turn_light_infantry_and_unlimbering_horse_guns() {
    for (firer, to, fires) in [
        ("line D6", "D5", false),
        ("square D6", "D5", false),
        ("line D5 E", "N", false),
        ("column D5", "line", false),
        ("line D5", "square", false),
        ("guns D5 E", "N", false),
        ("horse-guns D5 E", "N", false),
        ("limbered D5", "deployed", false),
        ("line D5 E", "NE", true),
        ("guns D5 E", "NE", true),
        ("horse-guns D5 E", "NE", true),
        ("lights D6", "D5", true),
        ("lights D5 S", "N", true),
        ("horse-guns limbered D5 S", "N deployed", true),
    ] {
        let mut scene = Scene::new(&format!("{firer} v cavalry D4"));
        assert_eq!(scene.go(A, to).shot(A, B).is_some(), fires, "{firer} to {to}");
    }
}

#[test]
fn a_unit_that_moved_may_fire_in_the_enemys_bound() {
    let mut scene = Scene::new("line D6 v cavalry D4");
    assert_eq!(scene.go(A, "D5").proceed().battle.phasing(), RED);
    assert_eq!(scene.proceed().step(), Step::Fire(BLUE));
}

#[test]
fn a_defender_fires_at_close_range_on_a_charger_that_came_through_its_arc() {
    for (defender, shot) in [
        ("line", Some((4, 5))),
        ("line SW", Some((4, 5))),
        ("guns", Some((6, 5))),
        ("square N", Some((1, 5))),
        ("line E", None),
        ("guns N", None),
    ] {
        let mut scene = Scene::new(&format!("cavalry D5 v {defender} D4"));
        assert_eq!(scene.go(A, "D4").shot(B, A), shot, "{defender}");
    }
}

#[test]
fn a_house_rule_forbids_fire_at_a_charger() {
    let mut scene = Setup::new("line D5 v line D4").rule("fire.closing_fire = false").begin();
    assert_eq!(scene.go(A, "D4").shot(B, A), None);
}

#[test]
fn a_charger_has_no_shelter_from_the_buildings_that_it_attacks() {
    let mut scene = Setup::new("column D5 v line D4").ground(Ground::Buildings, "D4").begin();
    assert_eq!(scene.go(A, "D4").open_fire().dice(), RollRequest::hits(3, 4));
    assert_eq!(scene.roll(&[1]).dice(), RollRequest::hits(1, 5));
}

#[test]
fn a_charger_shaken_by_fire_goes_in_but_one_destroyed_fights_no_melee() {
    let mut scene = Scene::new("line D5 v line D4");
    assert_eq!(scene.go(A, "D4").open_fire().roll(&[4, 0]).factors(), [2, 3]);
    let mut scene = Scene::new("line D5 hp=4 v line D4");
    scene.go(A, "D4").open_fire().roll(&[4, 0]);
    assert_eq!((scene.step(), scene.battle.phasing(), scene[B].hp), (Step::Move, RED, 8));
}

#[test]
fn chargers_do_not_fire_and_nobody_fires_into_or_out_of_a_melee() {
    let mut scene = Scene::new("lights D5, line E5 v line D4");
    scene.go(A, "D4");
    assert_eq!([scene.shot(A, C), scene.shot(B, C), scene.shot(C, B)], [None; 3]);
}

#[test]
fn nobody_fires_into_or_out_of_a_pursuit() {
    let mut scene = Scene::new("line D5 pursuing, guns D7 v line D5 routing, guns F2");
    scene.roll(&[0]);
    assert_eq!([scene.shot(B, C), scene.shot(D, A), scene.shot(A, C)], [None; 3]);
}

#[test]
fn units_woods_buildings_and_hills_block_the_line_of_sight() {
    let sees =
        |ground| Setup::new("guns D7 v line D3").ground(ground, "D5").begin().shot(A, B).is_some();
    assert_eq!(
        [Ground::Woods, Ground::Buildings, Ground::Hill, Ground::SteepHill].map(sees),
        [false; 4]
    );
    assert_eq!([Ground::Cover, Ground::River, Ground::Road].map(sees), [true; 3]);
    assert_eq!(Scene::new("guns D7, line D5 v line D3").shot(A, C), None);
    assert_eq!(Scene::new("guns D7 v line D3, line D5").shot(A, B), None);
}

#[test]
fn a_line_of_sight_through_a_corner_is_blocked_only_from_both_sides() {
    let sees = |woods| {
        Setup::new("guns D7 v line F5").ground(Ground::Woods, woods).begin().shot(A, B).is_some()
    };
    assert_eq!(["D6", "D6 E7"].map(sees), [true, false]);
}

#[test]
fn only_guns_on_a_hill_fire_overhead_and_not_over_units_next_to_the_target() {
    let sees = |armies| Setup::new(armies).ground(Ground::Hill, "D7").begin().shot(A, C).is_some();
    assert!(sees("guns D7, line D5 v line D3"));
    assert!(!sees("guns D7, line D4 v line D3"));
    assert!(!sees("lights D7, line D6 v line D5"));
}
