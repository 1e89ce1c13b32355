use super::scene::*;
use crate::base::engine::ByRole;
use crate::model::army::Fate::{Defeated, Holds, Routed, Withdraws};
use crate::model::army::{Fate, Outcome, RegimentId};

/// The column is in D1, assaulting a garrison of 500 in E1.
fn assault() -> Scene {
    let mut scene = Scene::new("FoooL", &[("A1", FOOT)]);
    scene.approach(3, "E1", "D1").roll(&[5, 3]).order(Order::GiveBattle);
    scene
}

/// The column is ambushed in D1.
fn ambush() -> Scene {
    let mut scene = Scene::new("oooEoo", &[("A1", FOOT)]);
    scene.march(3, "D1").roll(&[6]).small_enemy().order(Order::GiveBattle);
    scene
}

const SETBACKS: [(Fate, &str, (bool, bool)); 3] = [
    (Withdraws, "one", (false, false)),
    (Defeated, "one", (true, false)),
    (Routed, "two", (true, true)),
];

#[test]
fn an_attacker_that_fails_falls_back_from_the_enemys_area() {
    for (fate, areas, worn) in SETBACKS {
        let mut scene = assault();
        scene.settle((fate, 0), (Holds, 0));
        let area = if areas == "one" { "D1" } else { "C1" };
        assert_eq!(
            (scene.area(FIRST), scene.worn(FIRST), scene.next_free_turn()),
            (area.into(), worn, 2)
        );
    }
}

#[test]
fn a_defender_that_fails_falls_back_the_way_it_came() {
    for (fate, areas, worn) in SETBACKS {
        let mut scene = ambush();
        scene.settle((Holds, 0), (fate, 0));
        let area = if areas == "one" { "C1" } else { "B1" };
        assert_eq!((scene.area(FIRST), scene.worn(FIRST)), (area.into(), worn));
        assert_eq!(
            scene.roll(&[2]).enemies(),
            [("D1".into(), 500)],
            "the ambusher blocks the area"
        );
    }
}

#[test]
fn a_garrison_stays_with_its_losses_until_it_is_defeated_or_routed() {
    let mut scene = assault();
    scene.settle((Holds, 0), (Withdraws, 50));
    assert_eq!((scene.area(FIRST), scene.enemies()), ("D1".into(), vec![("E1".into(), 400)]));
    scene.order(Order::Rest).order(Order::Attack(at("E1")));
    assert_eq!(scene.engagement().forces.defender.men(), 400);
    assert_eq!(scene.settle((Holds, 0), (Routed, 0)).enemies(), []);
}

#[test]
fn an_ambusher_that_withdraws_blocks_the_next_area_and_one_that_is_beaten_disperses() {
    let mut drawn = ambush();
    drawn.settle((Withdraws, 0), (Holds, 0)).roll(&[3]);
    assert_eq!((drawn.area(FIRST), drawn.enemies()), ("D1".into(), vec![("E1".into(), 500)]));
    assert_eq!(ambush().settle((Defeated, 0), (Holds, 0)).enemies(), []);
}

#[test]
fn a_garrison_that_is_all_but_destroyed_outside_its_walls_leaves_the_town_to_be_occupied() {
    let mut scene = Scene::new("ooL", &[("A1", FOOT)]);
    scene.approach(1, "C1", "B1").roll(&[3, 3]).order(Order::Avoid).roll(&[1]);
    assert_eq!(scene.settle((Defeated, 340), (Holds, 0)).area(FIRST), "B1");
    assert!(scene.offers(Order::Occupy(at("C1"))));
}

#[test]
fn with_no_retreat_a_drawn_force_stays_and_a_beaten_one_surrenders() {
    let cornered = |fate| {
        let mut scene = Scene::new("LoL/.../oo.", &[("B1", FOOT), ("A3", HORSE)]);
        scene.order(Order::Approach { location: at("C1"), from: at("B1") }).roll(&[3, 3]);
        scene.order(Order::Avoid).roll(&[1]).settle((Holds, 0), (fate, 0));
        let strength = &scene.campaign[RegimentId(0)].strength;
        (scene.campaign[FIRST].exists(), strength.present(), strength.lost())
    };
    assert_eq!(
        [Withdraws, Defeated, Routed].map(cornered),
        [(true, 900, 0), (false, 0, 900), (false, 0, 900)]
    );
}

#[test]
fn a_remnant_is_disbanded_and_its_general_survives() {
    let led = format!("generals = [{{ name = 'G', rating = 2 }}]\n{FOOT}");
    for (lost, survives) in [(850, true), (851, false)] {
        let mut scene = Scene::new("ooL", &[("B1", &led), ("A1", HORSE)]);
        scene.order(Order::Approach { location: at("C1"), from: at("B1") }).roll(&[5, 3]);
        scene.order(Order::GiveBattle).settle((Defeated, lost), (Holds, 0));
        assert_eq!(scene.campaign[FIRST].exists(), survives);
        assert_eq!(scene.campaign[SECOND].generals.is_empty(), survives);
    }
}

#[test]
fn a_third_of_the_losses_rejoin_next_turn_and_a_third_after_a_die_of_turns() {
    let mut scene = assault();
    scene.settle((Holds, 300), (Defeated, 0)).roll(&[3]);
    let strengths = [2, 3, 4, 5].map(|_| {
        let men = scene.campaign.men(FIRST);
        scene.order(Order::Rest);
        men
    });
    assert_eq!(strengths, [700, 700, 800, 800]);
}

#[test]
fn turns_out_of_supply_do_not_count_towards_recovery() {
    let mut scene = Scene::new("ooLE", &[("A1", FOOT)]);
    scene.approach(1, "C1", "B1").roll(&[5, 3]).order(Order::GiveBattle);
    scene.settle((Holds, 300), (Defeated, 0)).roll(&[2]).march(1, "D1").roll(&[3]);
    assert_eq!((scene.campaign.turn(), scene.campaign.men(FIRST)), (3, 700));
    assert_eq!(
        (
            scene.order(Order::Wait).campaign.men(FIRST),
            scene.order(Order::Wait).campaign.men(FIRST)
        ),
        (700, 800)
    );
}

#[test]
fn boats_that_win_their_way_into_a_cataract_roll_for_it() {
    let mut scene = Scene::new("wwwVCw", &[("A1", LOADED_BOATS)]);
    scene
        .march(1, "D1")
        .roll(&[5, 1])
        .small_enemy()
        .order(Order::FightNextTurn)
        .settle((Holds, 0), (Defeated, 0));
    assert_eq!(
        (scene.area(FIRST), scene.campaign.step()),
        ("E1".into(), &Step::Roll(Roll::Cataract))
    );
}

#[test]
fn an_outcome_is_applied_once() {
    let mut scene = assault();
    scene.settle((Withdraws, 0), (Holds, 0));
    let again = Outcome::new(ByRole { attacker: Routed, defender: Holds }, Vec::new());
    assert_eq!(
        scene.campaign.settle(&scene.theatre, &again, &mut scene.events),
        Err(Refusal::NotNow)
    );
}

#[test]
fn a_garrison_never_leaves_its_town_however_far_a_withdrawal_goes() {
    let mut scene =
        Scene::with("ooLoo", &[("A1", FOOT)], "rules.campaign.aftermath.withdraws.areas = 2");
    scene.approach(1, "C1", "B1").roll(&[3, 3]).order(Order::Avoid).roll(&[1]);
    assert_eq!(scene.settle((Withdraws, 0), (Holds, 0)).enemies(), [("C1".into(), 500)]);
}

#[test]
fn a_handful_who_hold_the_field_are_not_disbanded() {
    let mut scene = assault();
    assert_eq!(scene.settle((Holds, 880), (Routed, 0)).area(FIRST), "E1");
}

#[test]
fn the_odds_know_when_a_defeat_would_mean_surrender() {
    for (map, cornered) in [("LoL/...", true), ("ooL/...", false)] {
        let mut scene = Scene::new(map, &[("B1", FOOT)]);
        scene.order(Order::Approach { location: at("C1"), from: at("B1") }).roll(&[3, 3]);
        assert_eq!(
            scene.campaign.prospect(Order::Avoid, &scene.theatre).unwrap().engagement().cornered,
            cornered
        );
    }
}
