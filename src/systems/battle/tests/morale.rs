use super::scene::*;

const BLUE_WINS: Option<(Option<Side>, Cause)> = Some((Some(BLUE), Cause::GaveIn));

/// How the battle stands after a bound in which nothing happens to these units of Red's.
fn verdict(red: &[&str], resolve: i8) -> Option<(Option<Side>, Cause)> {
    let units: Vec<_> =
        red.iter().zip('A'..).map(|(unit, x)| format!("line {x}1 {unit}")).collect();
    let setup = Setup::alone(&format!("line D8 v {}", units.join(",")));
    setup.edit(|scenario| scenario.sides[RED].resolve = resolve).begin().hold_fire().verdict()
}

fn one_turn_for(objectives: &[(&str, Option<Side>)], armies: &str) -> Scene {
    let objectives = objectives.iter().map(|&(square, held_by)| Objective {
        name: square.into(),
        at: at(square),
        held_by,
    });
    let mut setup = Setup::new(armies);
    (setup.scenario.turn_limit, setup.scenario.objectives) = (1, objectives.collect());
    setup.begin()
}

#[test]
fn a_unit_is_shaken_once_it_is_down_to_half_its_hit_points() {
    for (full, mark) in [(8, 4), (4, 2), (10, 5), (7, 3), (5, 2), (3, 1)] {
        for hp in [mark, mark + 1] {
            let scene = Scene::new(&format!("line D5 full={full} hp={hp}"));
            let in_combat = scene.battle.fighter(A, &scene.field).is_shaken(&scene.field.rules);
            assert_eq!([scene.is_shaken(A), in_combat], [hp == mark; 2], "{hp} of {full}");
        }
    }
}

#[test]
fn rest_restores_neither_hit_points_nor_nerve() {
    let mut scene = Scene::new("line D7 shaken");
    scene.hold_fire().hold_fire().hold_fire().hold_fire();
    assert_eq!((scene[A].hp, scene.is_shaken(A)), (4, true));
}

#[test]
fn a_brigade_that_has_lost_half_its_hit_points_is_all_shaken_but_stands() {
    for (hp, broken) in [(3, false), (2, true)] {
        let scene = Scene::new(&format!(
            "line B7 brigade=1, line C7 brigade=1 hp=2, line D7 brigade=1 hp={hp}"
        ));
        assert_eq!(
            (scene.is_shaken(A), scene[A].hp, scene[A].control),
            (broken, 8, Control::InHand)
        );
    }
}

#[test]
fn a_lost_unit_counts_in_full_against_its_brigade_straight_after_the_routers_move() {
    let scene = Scene::new("line B7 brigade=1, line D8 brigade=1 routing");
    assert_eq!((scene.fall(B), scene.is_shaken(A)), (Some(Fall::FledTheField), true));
}

#[test]
fn a_brigade_broken_by_fire_is_shaken_in_the_melees_that_follow() {
    let mut scene = Scene::new("line D5, guns G7 v line D4 N brigade=1, cavalry G3 brigade=1 hp=1");
    assert_eq!(scene.go(A, "D4").open_fire().roll(&[1, 0]).factors(), [3, 2]);
}

#[test]
fn a_brigade_is_tested_only_when_all_the_melees_are_over() {
    let mut scene = Scene::new("line B5, line H5 v line B4 brigade=1 hp=1, line H4 brigade=1");
    assert_eq!(scene.go(A, "B4").charge(B, "H4").fight(&[1]).factors(), [3, 3]);
    assert!(scene.fight(&[0, 0]).is_shaken(D));
}

#[test]
fn units_in_no_brigade_take_no_brigade_test_but_count_for_the_army() {
    let scene = Setup::alone("guns B7, guns C7 hp=1, line D7 hp=1 v line D1").begin();
    assert!(!scene.is_shaken(A));
    assert_eq!(scene.battle.army_losses(BLUE, &scene.field), (2, 2));
}

#[test]
fn an_army_gives_in_when_half_its_units_rounded_up_are_shaken_or_lost() {
    assert_eq!(verdict(&["shaken", "", "", ""], 0), None);
    assert_eq!(verdict(&["shaken", "routing", "", ""], 0), BLUE_WINS);
    assert_eq!(verdict(&["shaken", "shaken", "", "", ""], 0), None);
    assert_eq!(verdict(&["shaken", "shaken", "shaken", "", ""], 0), BLUE_WINS);
}

#[test]
fn a_unit_both_shaken_and_lost_counts_once() {
    assert_eq!(verdict(&["shaken routing", "", "", ""], 0), None);
}

#[test]
fn a_scenario_moves_the_threshold_but_never_below_one_or_above_all() {
    assert_eq!(verdict(&["shaken", "shaken", "", ""], 1), None);
    assert_eq!(verdict(&["shaken", "", "", ""], -1), BLUE_WINS);
    assert_eq!(verdict(&["", ""], -5), None);
    assert_eq!(verdict(&["shaken", "shaken"], 5), BLUE_WINS);
}

#[test]
fn reinforcements_count_towards_the_thresholds_from_the_start() {
    assert_eq!(verdict(&["shaken", "arrives=9", "arrives=9"], 0), None);
    let scene = Scene::new("line D7 brigade=1 hp=1, line D8 brigade=1 arrives=9");
    assert_eq!(scene.battle.brigade_losses(FIRST, &scene.field), (7, 8));
}

#[test]
fn a_broken_brigade_counts_against_the_army_unless_a_house_rule_says_not() {
    let armies = "line D8 v line A1 brigade=1 routing, line B1 brigade=1, line C1, line D1";
    assert_eq!(Setup::alone(armies).begin().hold_fire().verdict(), BLUE_WINS);
    let lenient = Setup::alone(armies).rule("morale.broken_brigades_count = false");
    assert_eq!(lenient.begin().hold_fire().verdict(), None);
}

#[test]
fn armies_are_tested_at_the_end_of_the_bound_and_if_both_give_in_it_is_a_draw() {
    let mut scene = Setup::alone("line D5 v line D4 shaken").begin();
    assert_eq!(scene.verdict(), None);
    assert_eq!(scene.open_fire().roll(&[0, 4, 0]).verdict(), Some((None, Cause::GaveIn)));
    assert_eq!(scene.orders(), []);
}

#[test]
fn a_side_may_concede_before_any_unit_has_acted_and_keeps_its_hit_points() {
    assert!(!Scene::new("line D7").go(A, "D6").offers(Order::Concede));
    let mut scene = Scene::new("line D7 hp=5");
    assert_eq!(scene.order(Order::Concede).verdict(), Some((Some(RED), Cause::Conceded)));
    assert_eq!((scene[A].hp, scene.fall(A)), (5, None));
}

#[test]
fn at_the_turn_limit_the_side_with_more_objectives_wins_and_equal_shares_draw() {
    for (objectives, winner) in [
        (&[][..], None),
        (&[("A4", Some(RED)), ("B4", None)], Some(RED)),
        (&[("A4", Some(RED)), ("B4", Some(BLUE))], None),
    ] {
        let mut scene = one_turn_for(objectives, "line D7");
        assert_eq!(scene.hold_fire().verdict(), None);
        assert_eq!(scene.hold_fire().verdict(), Some((winner, Cause::TurnLimit)));
    }
}

#[test]
fn an_objective_is_taken_by_ending_a_bound_in_it_but_not_by_routers() {
    let objectives = [("D4", Some(RED)), ("G4", Some(RED))];
    let mut scene = one_turn_for(&objectives, "line D5, line G3 routing");
    scene.go(A, "D4").hold_fire();
    assert_eq!([0, 1].map(|objective| scene.battle.holder(objective)), [Some(BLUE), Some(RED)]);
}
