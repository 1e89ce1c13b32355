use super::scene::*;
use crate::base::engine::ByRole;
use crate::model::rules::Rules;

/// The melee after the first unit has charged into D4.
fn clash(armies: &str) -> Scene {
    let mut scene = Scene::new(armies);
    scene.charge(A, "D4");
    scene
}

#[test]
fn every_cell_of_the_table_of_combat_factors() {
    use Kind::*;
    let kinds = [Line, Column, Square, LightInfantry, LightCavalry, Cavalry, Artillery];
    // With Impact, then without.
    let table = [
        [(3, 3), (2, 2), (2, 2), (6, 6), (3, 3), (2, 2), (6, 6)],
        [(5, 3), (2, 2), (4, 4), (6, 6), (4, 4), (2, 2), (6, 6)],
        [(2, 2), (3, 3), (1, 1), (2, 2), (6, 6), (5, 5), (3, 3)],
        [(2, 2), (2, 2), (2, 2), (3, 3), (1, 1), (1, 1), (5, 5)],
        [(3, 3), (3, 3), (1, 1), (5, 5), (3, 3), (3, 3), (6, 6)],
        [(4, 2), (3, 3), (1, 1), (5, 5), (5, 5), (3, 1), (6, 6)],
        [(1, 1), (1, 1), (1, 1), (1, 1), (1, 1), (1, 1), (3, 3)],
    ];
    let rules = Rules::with("").battle;
    let factor = |attacker, defender, impact, role| -> i8 {
        let fighters =
            ByRole { attacker: Fighter::new(attacker, 8), defender: Fighter::new(defender, 8) };
        Melee::new(fighters, impact).modifiers(role, &rules).map(|line| line.value).sum()
    };
    for (own, row) in kinds.into_iter().zip(table) {
        for (enemy, (charging, plain)) in kinds.into_iter().zip(row) {
            let found = [
                factor(own, enemy, true, Role::Attacker),
                factor(own, enemy, false, Role::Attacker),
                factor(enemy, own, true, Role::Defender),
            ];
            assert_eq!(found, [charging, plain, plain], "{own:?} against {enemy:?}");
        }
    }
}

#[test]
fn infantry_and_cavalry_roll_four_dice_and_sixes_hit() {
    for unit in ["line", "column", "square", "lights", "hussars", "cavalry"] {
        let mut scene = clash(&format!("cavalry D5 v {unit} D4"));
        assert_eq!([scene.dice(), scene.roll(&[0]).dice()], [RollRequest::hits(4, 6); 2], "{unit}");
    }
}

#[test]
fn guns_of_every_kind_fight_as_crew_with_two_dice() {
    for unit in ["guns", "limbered", "heavy-guns", "horse-guns"] {
        let scene = clash(&format!("line D5 v {unit} D4"));
        assert_eq!((scene.melee_dice(), scene.factors()), ([4, 2], [6, 1]), "{unit}");
    }
}

#[test]
fn the_loser_of_a_phase_loses_the_difference_with_no_saves_and_has_minus_one_in_the_next() {
    let mut scene = clash("line D5 v line D4");
    scene.roll(&[3, 1]);
    assert_eq!((scene[A].hp, scene[B].hp, scene.factors()), (8, 6, [3, 2]));
    let mut scene = clash("line D5 v line D4");
    scene.roll(&[0, 1]);
    assert_eq!((scene[A].hp, scene[B].hp, scene.factors()), (7, 8, [2, 3]));
}

#[test]
fn a_tied_phase_brings_no_loss_and_no_modifier() {
    let mut scene = clash("line D5 v line D4");
    scene.roll(&[2, 2]);
    assert_eq!((scene[A].hp, scene[B].hp, scene.factors()), (8, 8, [3, 3]));
}

#[test]
fn shaken_is_minus_one_and_counts_in_the_second_phase_if_it_came_in_the_first() {
    assert_eq!(clash("line D5 shaken v line D4").factors(), [2, 3]);
    assert_eq!(clash("line D5 v line D4").roll(&[4, 0]).factors(), [3, 1]);
}

#[test]
fn a_total_may_fall_below_zero() {
    let mut scene = clash("lights D5 shaken full=20 v cavalry D4");
    assert_eq!(scene.roll(&[4, 0]).factors(), [-1, 5]);
    assert_eq!(scene.roll(&[0, 0])[A].hp, 3);
}

#[test]
fn cover_and_buildings_help_only_the_defender_in_both_phases() {
    for (ground, factor) in [(Ground::Cover, 4), (Ground::Buildings, 5), (Ground::Hill, 3)] {
        let mut scene = Setup::new("line D5 v line D4").ground(ground, "D4 D5").begin();
        assert_eq!(scene.charge(A, "D4").factors(), [3, factor]);
        assert_eq!(scene.fight(&[0]).factors(), [3, factor]);
    }
}

#[test]
fn in_buildings_a_column_fights_as_a_line_and_light_infantry_as_themselves() {
    for (garrison, factors) in [("column", [3, 5]), ("lights", [6, 4])] {
        let setup = Setup::new(&format!("line D5 v {garrison} D4")).ground(Ground::Buildings, "D4");
        assert_eq!(setup.begin().charge(A, "D4").factors(), factors, "{garrison}");
    }
}

#[test]
fn lancers_add_one_in_the_first_phase_attacking_or_defending() {
    for (armies, first) in [("lancers D5 v line D4", [4, 3]), ("line D5 v lancers D4", [3, 4])] {
        let mut scene = clash(armies);
        assert_eq!([scene.factors(), scene.fight(&[0]).factors()], [first, [3, 3]]);
    }
}

#[test]
fn impact_needs_no_run_up_counts_in_the_first_phase_only_and_is_not_answered() {
    for (armies, first, second) in [
        ("column D5 v line D4", [5, 2], [3, 2]),
        ("cavalry D5 v line D4", [4, 2], [2, 2]),
        ("cavalry D6 v cavalry D4", [3, 1], [1, 1]),
    ] {
        let mut scene = clash(armies);
        assert_eq!([scene.factors(), scene.fight(&[0]).factors()], [first, second], "{armies}");
    }
}

#[test]
fn any_turn_spoils_impact_unless_a_house_rule_forgives_the_free_one() {
    for (spoils, facing, factor) in
        [(true, "N", 4), (true, "NE", 2), (true, "E", 2), (false, "NE", 4), (false, "E", 2)]
    {
        let setup = Setup::new(&format!("cavalry D5 {facing} v line D4"));
        let mut scene = setup.rule(&format!("melee.free_turn_spoils_impact = {spoils}")).begin();
        assert_eq!(scene.charge(A, "D4 N").factors()[0], factor, "{spoils} {facing}");
    }
}

#[test]
fn a_defender_that_has_just_moved_is_stationary_unless_a_house_rule_says_not() {
    for (rule, rests, factor) in
        [("not-pursuing", 0, 5), ("did-not-move", 0, 3), ("did-not-move", 2, 5)]
    {
        let setup = Setup::new("line D6 v column D4").rule(&format!("melee.stationary = '{rule}'"));
        let mut scene = setup.begin();
        scene.go(A, "D5");
        for _ in 0..=rests {
            scene.hold_fire();
        }
        assert_eq!(scene.charge(B, "D5").factors()[0], factor, "{rule} {rests}");
    }
}

#[test]
fn a_pursuer_that_moved_and_then_turned_on_the_spot_has_still_moved() {
    let setup = Setup::new("cavalry D2 pursuing v cavalry D2 routing, cavalry F1 W");
    let mut scene = setup.rule("melee.stationary = 'did-not-move'").begin();
    scene.roll(&[0]).go(A, "E").hold_fire();
    assert_eq!(scene.charge(C, "D1").factors(), [1, 1]);
}

#[test]
fn a_support_points_at_the_enemys_flank_or_rear_as_he_stands_after_turning() {
    for (friend, dice) in [
        ("C4 E", 6),
        ("C3 SE", 6),
        ("D3 S", 6),
        ("E3 SW", 6),
        ("E4 W", 6),
        ("C5 NE", 4),
        ("E5 NW", 4),
        ("C4 NE", 4),
        ("B4 E", 4),
    ] {
        let scene = clash(&format!("line D5, line {friend} v line D4 W"));
        assert_eq!(scene.melee_dice(), [dice, 4], "{friend}");
    }
}

#[test]
fn the_defender_may_have_supports_too() {
    assert_eq!(clash("line D5 v line D4, line E4 W, line D3").melee_dice(), [4, 6]);
}

#[test]
fn each_support_adds_two_dice_in_both_phases_unless_a_house_rule_counts_only_one() {
    let setup = Setup::new("line D5, line C4 E, cavalry E4 W v line D4");
    let mut scene = setup.begin();
    assert_eq!(scene.charge(A, "D4").dice(), RollRequest::hits(8, 6));
    assert_eq!(scene.fight(&[0]).dice(), RollRequest::hits(8, 6));
    let mut scene = setup.rule("melee.most_supports = 1").begin();
    assert_eq!(scene.charge(A, "D4").melee_dice(), [6, 4]);
}

#[test]
fn infantry_out_of_square_and_cavalry_can_support() {
    let supports = |unit| clash(&format!("line D5, {unit} C4 E v line D4")).melee_dice()[0] == 6;
    assert_eq!(["line", "column", "lights", "hussars", "cavalry"].map(supports), [true; 5]);
    assert_eq!(["square", "guns", "limbered"].map(supports), [false; 3]);
}

#[test]
fn a_support_may_have_moved_but_not_fired_and_must_be_unengaged_and_in_hand() {
    let mut moved = Scene::new("line D5, line B4 E v line D4");
    assert_eq!(moved.go(B, "C4").charge(A, "D4").melee_dice(), [6, 4]);
    let mut fired = Scene::new("line D5, line C4 E v column D4, cavalry D3 N");
    assert_eq!(fired.go(A, "D4").open_fire().roll(&[0]).melee_dice(), [4, 4]);
    let mut engaged = Scene::new("line D5, line B4 E v line D4, line C4");
    assert_eq!(engaged.go(B, "C4").charge(A, "D4").order(Order::Melee(A)).melee_dice()[0], 4);
    let routing = clash("line D5, line D2 routing v line D4");
    assert_eq!((routing.stands(B).as_str(), routing.melee_dice()), ("D3 S", [4, 4]));
}

#[test]
fn there_is_no_support_against_a_square_or_a_garrison() {
    assert_eq!(clash("line D5, line C4 E v square D4").melee_dice(), [4, 4]);
    let setup = Setup::new("line D5, line C4 E v line D4").ground(Ground::Buildings, "D4");
    assert_eq!(setup.begin().charge(A, "D4").melee_dice(), [4, 4]);
}

#[test]
fn supports_do_not_share_the_result() {
    let mut scene = clash("line D5, line C4 E v line D4");
    scene.fight(&[-1, -1]);
    assert_eq!((scene.stands(B).as_str(), scene[B].hp), ("C4 E", 8));
}

#[test]
fn the_phasing_side_orders_the_melees_and_supports_are_fixed_before_the_first() {
    let mut scene = Scene::new("line D5, line B4 E v line D4, line C4");
    scene.go(A, "D4").charge(B, "C4");
    assert_eq!(scene.orders(), [Order::Melee(A), Order::Melee(B)]);
    assert_eq!(scene.battle.deciding(), BLUE);
    scene.order(Order::Melee(B)).fight(&[1, 1]);
    assert!(scene.battle.is_free(B) && scene[B].points_at(at("D4")));
    assert_eq!(scene.melee_dice(), [4, 4]);
}

#[test]
fn melees_far_apart_are_fought_one_after_the_other_without_a_question() {
    let mut scene = Scene::new("line B5, line H5 v line B4, line H4");
    scene.go(A, "B4").charge(B, "H4").fight(&[1, 1, -1, -1]);
    assert_eq!([A, B, C, D].map(|unit| scene[unit].hp), [8, 6, 6, 8]);
}
