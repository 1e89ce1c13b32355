use super::scene::*;
use crate::base::engine::Input;
use crate::model::army::Quality;
use crate::model::rules::Rules;

fn place(scene: &Scene, unit: UnitId, to: &str) -> Order {
    Order::Place { unit, to: scene.posture(unit, to) }
}

#[test]
fn battalions_and_regiments_have_eight_hit_points_and_batteries_four_varied_by_quality() {
    let rules = Rules::with("").battle;
    let points = |troop: Troop| {
        [Quality::Raw, Quality::Trained, Quality::Veteran]
            .map(|quality| troop.hit_points(quality, &rules))
    };
    for troop in [Troop::Infantry, Troop::LightInfantry, Troop::LightCavalry, Troop::Cavalry] {
        assert_eq!(points(troop), [6, 8, 10], "{troop:?}");
    }
    for troop in [Troop::Artillery, Troop::HeavyArtillery, Troop::HorseArtillery] {
        assert_eq!(points(troop), [3, 4, 5], "{troop:?}");
    }
}

#[test]
fn the_defender_deploys_first_and_the_attacker_moves_first() {
    let mut scene =
        Setup::new("line D8 v line D1").edit(|s| s.sides[RED].deploys = true).deploying();
    assert_eq!((scene.step(), scene[A].presence), (Step::Deploy(RED), Presence::Waiting));
    assert_eq!(scene.proceed().step(), Step::Deploy(BLUE));
    assert!(!scene.offers(place(&scene, B, "E1")));
    assert_eq!((scene.proceed().step(), scene.battle.phasing()), (Step::Move, BLUE));
}

#[test]
fn with_no_attacker_a_die_decides_side_a() {
    for (die, side) in [(1, BLUE), (3, BLUE), (4, RED), (6, RED)] {
        let mut scene = Setup::new("line D8 v line D1").edit(|s| s.attacker = None).deploying();
        scene.roll(&[die]).proceed();
        assert_eq!((scene.battle.turn(), scene.battle.phasing()), (1, side));
    }
}

#[test]
fn units_deploy_in_their_own_first_two_rows_in_any_formation_and_facing() {
    let scene = Setup::new("line D8 v line D1").deploying();
    let offers = |to| scene.offers(place(&scene, A, to));
    assert_eq!(["A8", "K7", "SW square", "E column"].map(offers), [true; 4]);
    assert_eq!(["D6", "E1", "limbered"].map(offers), [false; 3]);
}

#[test]
fn units_deploy_only_on_ground_that_is_open_to_them() {
    let setup = Setup::new("cavalry D8, line E8").ground(Ground::Buildings, "E8 F8");
    let scene = setup.ground(Ground::Woods, "G8").deploying();
    let offers = |(unit, to)| scene.offers(place(&scene, unit, to));
    assert!(offers((B, "F8")));
    assert_eq!([(A, "F8"), (B, "G8"), (B, "square"), (B, "D8")].map(offers), [false; 4]);
}

#[test]
fn a_unit_deployed_on_a_friend_changes_places_with_it() {
    let mut scene = Setup::new("line D8, guns E7").deploying();
    scene.order(place(&scene, A, "E7"));
    assert_eq!([A, B].map(|unit| scene.stands(unit)), ["E7 N", "D8 N"]);
}

#[test]
fn changing_places_cannot_deploy_a_unit_beyond_the_first_two_rows() {
    let scene = Setup::new("lights D4, guns E7").deploying();
    assert!(!scene.offers(place(&scene, A, "E7")));
}

#[test]
fn a_reinforcement_comes_on_in_its_own_bound_of_its_turn_as_near_as_it_can() {
    let mut scene = Scene::new("line D8 arrives=2, line D8 v line D1 arrives=2");
    let present = |scene: &Scene| [A, C].map(|unit| scene[unit].is_on_table());
    assert_eq!(present(scene.hold_fire()), [false, false]);
    assert_eq!(present(scene.hold_fire()), [true, false]);
    assert_eq!((scene[A].at.distance(at("D8")), scene[A].at.y), (1, 7));
    assert_eq!(present(scene.hold_fire()), [true, true]);
}

#[test]
fn the_sides_take_alternate_bounds_and_two_make_a_turn() {
    let mut scene = Scene::new("line D8 v line D1");
    let bounds = [(); 4].map(|()| (scene.hold_fire().battle.turn(), scene.battle.phasing()));
    assert_eq!(bounds, [(1, RED), (2, BLUE), (2, RED), (3, BLUE)]);
}

#[test]
fn a_bound_runs_through_pips_routers_movement_fire_and_melee() {
    let setup = Setup::new("line D5, cavalry G5 pursuing v line D4, line G5 routing");
    let mut scene = setup.command(CommandSystem::Pips).begin();
    assert_eq!(scene.step(), Step::Roll(Roll::Pips(COMMANDER)));
    assert_eq!(scene.roll(&[6]).step(), Step::Roll(Roll::FreeHits { router: D }));
    assert_eq!(scene.roll(&[0]).step(), Step::Move);
    assert!(matches!(scene.go(A, "D4").open_fire().step(), Step::Roll(Roll::Volley { .. })));
    assert!(matches!(scene.roll(&[0]).step(), Step::Roll(Roll::Melee { .. })));
}

#[test]
fn orders_and_dice_out_of_turn_are_refused_and_change_nothing() {
    let mut scene = Scene::new("line D5 v line D2");
    let (before, to, nobody) = (scene.battle.clone(), scene.posture(B, "D3"), UnitId(200));
    let orders = [
        Order::Move { unit: B, to },
        Order::Move { unit: nobody, to },
        Order::Rally { unit: nobody, to },
        Order::Place { unit: A, to },
        Order::Aim { unit: nobody, aim: None },
        Order::Write { brigade: BrigadeId(200), directive: Directive::Retire },
        Order::Melee(nobody),
        Order::Halt,
    ];
    for input in orders.map(Input::Order).into_iter().chain([Input::Roll(1)]) {
        assert_eq!(scene.apply(input), Err(Refusal::NotNow));
    }
    assert_eq!(scene.battle, before);
}
