use super::scene::*;
use crate::model::army::Fate::{Defeated, Holds};
use crate::model::army::{Meeting, Terrain};

/// A column on the event area C1, with a small enemy sighted in D1.
fn sighted(troops: &str, changes: &str) -> Scene {
    let (map, die) = match troops {
        BOATS | LOADED_BOATS => ("wwVwwx/.....O", 1),
        HORSE => ("ooErroO", 1),
        _ => ("ooErroO", 2),
    };
    // An army must have some men, so empty boats need a column ashore.
    let columns = [("A1", troops), ("F1", FOOT)];
    let columns = &columns[..if troops == BOATS { 2 } else { 1 }];
    let mut scene =
        Scene::with(map, columns, &format!("rules.campaign.movement.boats = 1\n{changes}"));
    scene.march(die, "C1").roll(&[5]);
    if *scene.campaign.step() == Step::Roll(Roll::EnemyArea) {
        scene.roll(&[1]);
    }
    scene.small_enemy();
    assert_eq!(scene.enemies(), [("D1".into(), 500)]);
    scene
}

fn ambushed() -> Scene {
    let mut scene = Scene::new("ooEoo", &[("A1", FOOT)]);
    scene.march(2, "C1").roll(&[6]).small_enemy();
    scene
}

#[test]
fn fighting_next_turn_uses_that_turn_to_attack_into_the_enemys_area() {
    let mut scene = sighted(FOOT, "");
    let engagement = scene.order(Order::FightNextTurn).engagement();
    assert_eq!(
        (scene.campaign.turn(), engagement.meeting, engagement.terrain),
        (2, Meeting::Attack, Terrain::Rough)
    );
    assert_eq!(scene.settle((Holds, 0), (Defeated, 0)).next_free_turn(), 3);
    assert_eq!((scene.area(FIRST), scene.enemies()), ("D1".into(), vec![]));
}

#[test]
fn a_column_bound_to_attack_may_first_join_friends_and_do_nothing_else() {
    let mut scene = Scene::new("ooEooO", &[("A1", FOOT), ("C1", HORSE)]);
    scene.march(2, "C1").roll(&[5]).small_enemy().order(Order::FightNextTurn).order(Order::Rest);
    assert_eq!(scene.orders(), [Order::Attack(at("D1")), Order::Join(SECOND)]);
    assert_eq!(scene.order(Order::Join(SECOND)).engagement().forces.attacker.men(), 1200);
}

#[test]
fn the_odds_shown_before_choosing_are_for_the_fight_that_follows() {
    for (order, dice) in [(Order::FightNextTurn, &[][..]), (Order::Avoid, &[1])] {
        let mut scene = sighted(FOOT, "");
        let promised = scene.campaign.prospect(order, &scene.theatre).map(|it| it.engagement());
        assert_eq!(promised, Some(scene.order(order).roll(dice).engagement()));
    }
}

#[test]
fn avoiding_needs_three_or_two_if_mounted_or_afloat() {
    // The enemy has some cavalry, which counts against those who have none.
    for (troops, needed) in [(FOOT, 3 + 1), (HORSE, 2), (LOADED_BOATS, 2 + 1)] {
        assert_eq!(
            sighted(troops, "").order(Order::Avoid).roll(&[needed]).orders(),
            [Order::Stay, Order::FallBack]
        );
        let caught = sighted(troops, "").order(Order::Avoid).roll(&[needed - 1]).engagement();
        assert_eq!((caught.meeting, caught.terrain), (Meeting::Ambush, Terrain::Open));
    }
}

#[test]
fn a_score_of_one_makes_avoiding_automatic() {
    let mut scene = sighted(FOOT, "rules.campaign.avoid.on_foot = 1");
    assert_eq!(scene.order(Order::Avoid).orders(), [Order::Stay, Order::FallBack]);
}

#[test]
fn after_avoiding_a_column_stays_or_falls_back_and_the_enemy_blocks_for_a_die_of_turns() {
    for (order, area) in [(Order::Stay, "C1"), (Order::FallBack, "B1")] {
        let mut scene = sighted(FOOT, "");
        scene.order(Order::Avoid).roll(&[6]).order(order).roll(&[2]);
        assert_eq!(scene.area(FIRST), area);
        let blocked = [2, 3, 4].map(|turn| {
            assert_eq!(scene.campaign.turn(), turn);
            let is_there = !scene.enemies().is_empty();
            scene.order(Order::Rest);
            is_there
        });
        assert_eq!(blocked, [true, true, false]);
    }
}

#[test]
fn a_blocked_area_cannot_be_entered_but_can_be_attacked() {
    let mut scene = sighted(FOOT, "");
    scene.order(Order::Avoid).roll(&[6]).order(Order::FallBack).roll(&[6]);
    assert_eq!(scene.reach(4), "A1 C1");
    assert_eq!(
        scene.march(4, "C1").roll(&[1]).order(Order::Attack(at("D1"))).engagement().meeting,
        Meeting::Attack
    );
}

#[test]
fn an_ambush_is_fought_at_once_with_the_enemy_attacking() {
    let mut scene = ambushed();
    let engagement = scene.order(Order::GiveBattle).engagement();
    assert_eq!((scene.campaign.turn(), engagement.meeting), (1, Meeting::Ambush));
    assert_eq!(engagement.forces.defender.side, Side::First);
}

#[test]
fn a_retreat_is_certain_and_free_and_goes_to_the_area_just_left() {
    let mut scene = ambushed();
    assert_eq!(scene.order(Order::Retreat).roll(&[3]).next_free_turn(), 2);
    assert_eq!(
        (scene.area(FIRST), scene.worn(FIRST), scene.campaign.men(FIRST)),
        ("B1".into(), (false, false), 900)
    );
    assert_eq!(scene.enemies(), [("C1".into(), 500)]);
}

#[test]
fn retreating_onto_an_event_area_or_a_cataract_brings_no_roll() {
    let mut foot = Scene::new("oEoL", &[("A1", FOOT)]);
    assert_eq!(
        foot.approach(2, "D1", "C1").roll(&[5, 3]).order(Order::Retreat).next_free_turn(),
        2
    );
    assert_eq!(foot.area(FIRST), "B1");

    let mut boats = Scene::new("CwP", &[("A1", LOADED_BOATS)]);
    assert_eq!(
        boats.approach(2, "C1", "B1").roll(&[5, 3]).order(Order::Retreat).next_free_turn(),
        2
    );
    assert_eq!(boats.area(FIRST), "A1");
}

#[test]
fn with_no_area_just_left_any_farther_off_will_do_and_with_none_the_column_fights() {
    let town = Order::Approach { location: at("C1"), from: at("B1") };
    let mut room = Scene::new(".oL/o..", &[("B1", FOOT)]);
    assert_eq!(room.order(town).roll(&[5, 3]).order(Order::Retreat).area(FIRST), "A2");

    let mut cornered = Scene::new("LoL", &[("B1", FOOT)]);
    assert_eq!(cornered.order(town).roll(&[5, 3]).engagement().meeting, Meeting::Attack);
}

#[test]
fn passengers_fight_ashore() {
    let force = sighted(LOADED_BOATS, "").order(Order::FightNextTurn).engagement().forces.attacker;
    assert_eq!((force.troops.len(), force.men()), (1, 900));
}

#[test]
fn empty_boats_must_retreat_and_are_taken_if_they_cannot() {
    let mut caught = sighted(BOATS, "");
    assert_eq!(caught.roll(&[1]).area(FIRST), "B1");

    let mut cornered = Scene::new("wP./..o", &[("A1", BOATS), ("C2", FOOT)]);
    cornered.order(Order::Approach { location: at("B1"), from: at("A1") }).roll(&[6, 3]);
    assert!(!cornered.campaign[FIRST].exists());
}

#[test]
fn an_attack_that_is_put_off_by_joining_is_still_made() {
    let mut scene = Scene::new("ooEooO", &[("A1", FOOT), ("A1", HORSE)]);
    scene
        .march(2, "C1")
        .roll(&[5])
        .small_enemy()
        .order(Order::FightNextTurn)
        .march(1, "C1")
        .roll(&[3]);
    let engagement = scene.order(Order::Join(SECOND)).order(Order::Skip).engagement();
    assert_eq!((scene.campaign.turn(), engagement.forces.defender.men()), (4, 500));
}
