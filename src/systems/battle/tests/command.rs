use super::scene::*;

fn pips(armies: &str) -> Setup {
    Setup::new(armies).command(CommandSystem::Pips)
}

fn cards(armies: &str) -> Scene {
    Setup::alone(&format!("{armies} v line L1")).command(CommandSystem::Cards).begin()
}

fn left(scene: &Scene) -> u8 {
    scene.battle[COMMANDER].pips
}

/// The deck's order: these two, then a pair for each brigade.
const GENERAL_ADVANCE: u8 = 1;
const CONFUSION: u8 = 2;
const TWO_BRIGADES: &str = "line B7 brigade=1, line C7 brigade=1, line F7 brigade=2";

#[test]
fn with_free_command_every_unit_may_act_once() {
    let mut scene = Scene::new("line B7, line D7, line F7 shaken v line F2");
    scene.go(A, "B6").go(B, "D6").go(C, "F6");
    assert_eq!([A, B, C].map(|unit| scene.refusal(unit, "NE")), [Some(Refusal::HasActed); 3]);
    assert!(scene.hold_fire().hold_fire().can_go(A, "B5"));
}

#[test]
fn with_free_command_a_rally_needs_no_roll() {
    assert_eq!(Scene::new("line D4 routing").rally(A, "N")[A].control, Control::InHand);
}

#[test]
fn each_general_rolls_a_die_for_pips_that_are_not_shared() {
    let mut scene = pips(&format!("{TWO_BRIGADES}, line H7")).begin();
    assert_eq!(scene.dice(), RollRequest::ONE_D6);
    scene.roll(&[2, 1, 6]).go(A, "B6");
    assert_eq!(scene.refusal(B, "C6"), Some(Refusal::TooFewPips { needed: 1, left: 0 }));
    scene.go(C, "F6").go(D, "H6");
    assert_eq!([COMMANDER, FIRST, SECOND].map(|id| scene.battle[id].pips), [1, 0, 5]);
}

#[test]
fn a_house_rule_gives_the_whole_army_one_die() {
    let mut scene = pips(TWO_BRIGADES).rule("command.pips = 'per-army'").begin();
    assert_eq!(left(scene.roll(&[3]).go(A, "B6").go(C, "F6")), 1);
}

#[test]
fn pips_are_not_saved() {
    let mut scene = pips("line D7").begin();
    assert_eq!(left(scene.roll(&[6]).hold_fire().hold_fire().roll(&[1])), 1);
}

#[test]
fn one_pip_buys_a_units_whole_action_even_if_it_is_only_the_free_turn() {
    for (unit, to) in [("cavalry", "E4 NE"), ("line", "square"), ("line", "NE"), ("line", "S")] {
        let mut scene = pips(&format!("{unit} D6")).begin();
        assert_eq!(left(scene.roll(&[6]).go(A, to)), 5, "{to}");
        assert_eq!(scene.reach(A), "");
    }
}

#[test]
fn fire_melee_and_support_cost_no_pips() {
    let mut scene = pips("line D5, line C4 E, guns G6 v line D4 E, line G2").begin();
    scene.roll(&[1]).go(A, "D4").order(Order::Proceed).roll(&[0]);
    assert_eq!((left(&scene), scene[C].bound.fired, scene.melee_dice()), (0, true, [6, 4]));
}

#[test]
fn a_shaken_unit_pays_two_pips_to_move_closer_to_the_enemy() {
    for (unit, to, cost) in [
        ("D6", "D5", 2),
        ("D4", "D3", 2),
        ("D6 S", "D7", 1),
        ("D6 E", "E6", 1),
        ("D6", "column", 1),
    ] {
        let mut scene = pips(&format!("line {unit} shaken v line D3")).begin();
        assert_eq!(6 - left(scene.roll(&[6]).go(A, to)), cost, "{unit} to {to}");
    }
    let refusal = pips("line D6 shaken v line D3").begin().roll(&[1]).refusal(A, "D5");
    assert_eq!(refusal, Some(Refusal::TooFewPips { needed: 2, left: 1 }));
}

#[test]
fn rallying_from_rout_costs_three_pips_and_cannot_fail() {
    let setup = pips("line D4 shaken routing");
    assert!(!setup.begin().roll(&[2]).can_rally(A, "N"));
    let mut scene = setup.begin();
    scene.roll(&[4]).rally(A, "N");
    assert_eq!((left(&scene), scene[A].control), (1, Control::InHand));
}

#[test]
fn rallying_from_pursuit_costs_two_pips() {
    let setup = pips("cavalry D5 pursuing v line D5 routing");
    assert!(!setup.begin().roll(&[1, 0]).can_rally(A, "N"));
    let mut scene = setup.begin();
    scene.roll(&[3, 0]).rally(A, "N");
    assert_eq!((left(&scene), scene[A].control), (1, Control::InHand));
}

#[test]
fn a_rallied_unit_faces_any_way_in_line_or_column_and_stays_shaken_without_moving_or_firing() {
    let mut scene = Scene::new("square D4 shaken routing v line E5");
    let may = ["SW line", "E column", "square", "D4 line"].map(|to| scene.can_rally(A, to));
    assert_eq!(may, [true, true, false, false]);
    scene.rally(A, "E line");
    assert_eq!((scene.stands(A).as_str(), scene[A].hp, scene.is_shaken(A)), ("D5 E", 4, true));
    assert_eq!((scene.reach(A).as_str(), scene.shot(A, B)), ("", None));
}

#[test]
fn command_has_no_range_unless_a_house_rule_adds_a_pip_beyond_it() {
    let setup = || pips("line D7 brigade=1, line A7 brigade=1, line H7 brigade=1");
    assert_eq!(setup().begin().roll(&[1, 6]).go(C, "H6").battle[FIRST].pips, 5);
    let mut scene = setup().rule("command.range = 3").begin();
    assert_eq!(scene.proceed().roll(&[1, 6]).go(B, "A6").battle[FIRST].pips, 5);
    assert_eq!(scene.go(C, "H6").battle[FIRST].pips, 3);
}

#[test]
fn a_general_moves_two_squares_for_nothing_before_the_pips_are_rolled() {
    let mut scene = pips("line D7 brigade=1").rule("command.range = 3").begin();
    let ride = |to| Order::MoveGeneral { brigade: FIRST, to: at(to) };
    assert!(!scene.offers(ride("D4")));
    assert!(!scene.order(ride("D5")).offers(ride("D4")));
    let brigade = scene.proceed().roll(&[1, 4]).battle[FIRST];
    assert_eq!((brigade.general, brigade.pips), (at("D5"), 4));
}

#[test]
fn a_general_left_to_himself_follows_his_troops() {
    let mut scene = Scene::new("cavalry D7 brigade=1");
    assert_eq!(scene.go(A, "D5").hold_fire().hold_fire().battle[FIRST].general, at("D5"));
}

#[test]
fn a_general_who_is_overrun_is_displaced_and_has_no_effect_on_the_melee() {
    let mut scene = Scene::new("line D5 v line D4 brigade=1");
    assert_eq!(scene.battle[FIRST].general, at("D4"));
    assert_eq!(scene.charge(A, "D4").factors(), [3, 3]);
    assert_eq!(scene.battle[FIRST].general.distance(at("D4")), 1);
}

#[test]
fn the_deck_has_two_cards_for_each_brigade_and_two_more() {
    assert_eq!(cards(TWO_BRIGADES).dice(), RollRequest::card(6));
}

#[test]
fn a_brigades_card_lets_each_of_its_units_act_once_in_that_bound() {
    let mut scene = cards(TWO_BRIGADES);
    assert_eq!(scene.roll(&[3]).refusal(C, "F6"), Some(Refusal::NoCard(SECOND)));
    assert_eq!(scene.go(A, "B6").refusal(A, "B5"), Some(Refusal::HasActed));
    scene.go(B, "C6").hold_fire().roll(&[5]);
    assert_eq!((scene.can_go(A, "B5"), scene.can_go(C, "F6")), (false, true));
}

#[test]
fn general_advance_moves_every_brigade_and_confusion_none() {
    let mut scene = cards(TWO_BRIGADES);
    assert!(scene.roll(&[GENERAL_ADVANCE]).can_go(A, "B6") && scene.can_go(C, "F6"));
    assert_eq!(cards(TWO_BRIGADES).roll(&[CONFUSION]).battle.phasing(), RED);
}

#[test]
fn one_card_is_turned_for_every_two_brigades_rounded_up() {
    let mut scene = cards(&format!("{TWO_BRIGADES}, line H7 brigade=3"));
    assert_eq!(scene.roll(&[3]).dice(), RollRequest::card(7));
    scene.roll(&[7]);
    assert_eq!([A, C, D].map(|unit| scene.can_go(unit, "NE")), [true, false, true]);
}

#[test]
fn the_deck_is_reshuffled_only_when_it_is_empty() {
    let mut scene = cards("line D7 brigade=1");
    let sizes = [(); 6].map(|()| {
        let size = scene.dice().sides;
        scene.roll(&[1]);
        while scene.step() == Step::Move {
            scene.proceed();
        }
        size
    });
    assert_eq!(sizes, [4, 3, 2, 1, 4, 3]);
}

#[test]
fn under_cards_and_written_orders_a_rally_needs_four_from_rout_and_three_from_pursuit() {
    for system in [CommandSystem::Cards, CommandSystem::WrittenOrders] {
        for (armies, free_hits, needed) in [
            ("line D4 routing brigade=1", &[][..], 4),
            ("cavalry D5 pursuing brigade=1 v line D5 routing", &[0], 3),
        ] {
            for die in [needed - 1, needed] {
                let mut scene = Setup::new(armies).command(system).begin();
                match system {
                    CommandSystem::Cards => scene.roll(&[CONFUSION]),
                    _ => scene.proceed(),
                };
                scene.roll(free_hits).rally(A, "N").roll(&[die]);
                assert_eq!(scene[A].control == Control::InHand, die == needed, "{armies}");
                assert!(!scene.can_rally(A, "N"));
            }
        }
    }
}
