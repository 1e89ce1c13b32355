use super::scene::*;
use crate::model::army::{Fate, Meeting};

const ROAD: &str = "oooooooooooo";

/// The first side's column has marched up to the second's, which stands in F1.
fn face_to_face() -> Scene {
    let mut scene = Scene::new(ROAD, &[("C1", FOOT), ("F1", THEIR_FOOT)]);
    scene.march(2, "E1");
    scene
}

#[test]
fn the_first_side_moves_all_its_columns_and_then_the_second() {
    let mut scene = Scene::new(ROAD, &[("A1", FOOT), ("L1", THEIR_FOOT), ("B1", FOOT)]);
    let order = [(); 4].map(|()| {
        let now = (scene.campaign.turn(), scene.campaign.active());
        scene.order(Order::Rest);
        now
    });
    assert_eq!(order, [(1, FIRST), (1, THIRD), (1, SECOND), (2, FIRST)]);
}

#[test]
fn a_column_stops_beside_an_enemy_column_and_may_attack_it() {
    let scene = Scene::new("ooooo/ooooo/.....", &[("A1", FOOT), ("C1", THEIR_FOOT)]);
    assert_eq!(scene.reach(6), "B1 C2");
    assert_eq!(face_to_face().orders(), [Order::Attack(at("F1")), Order::Stay]);
}

#[test]
fn a_march_is_cut_short_by_an_enemy_who_was_out_of_sight() {
    let mut scene = Scene::new(ROAD, &[("A1", FOOT), ("F1", THEIR_FOOT)]);
    assert_eq!(scene.reach(6), "G1");
    scene.march(6, "G1");
    assert_eq!((scene.area(FIRST), scene.campaign.step()), ("E1".into(), &Step::Facing));
}

#[test]
fn the_defender_who_stands_has_the_ground() {
    let mut scene = face_to_face();
    scene.order(Order::Attack(at("F1")));
    assert_eq!(
        (scene.campaign.deciding(), scene.orders()),
        (Side::Second, vec![Order::GiveBattle, Order::Avoid])
    );
    let engagement = scene.order(Order::GiveBattle).engagement();
    assert_eq!(
        (engagement.meeting, engagement.forces.defender.side),
        (Meeting::Attack, Side::Second)
    );
}

#[test]
fn a_defender_who_gets_away_gives_up_the_ground_and_one_who_fails_is_ambushed() {
    let mut escaped = face_to_face();
    escaped.order(Order::Attack(at("F1"))).order(Order::Avoid).roll(&[3]);
    assert_eq!([escaped.area(FIRST), escaped.area(SECOND)], ["F1", "G1"]);
    let mut caught = face_to_face();
    caught.order(Order::Attack(at("F1"))).order(Order::Avoid).roll(&[2]);
    assert_eq!(caught.engagement().meeting, Meeting::Ambush);
}

#[test]
fn two_columns_on_the_march_meet_in_an_encounter() {
    let mut scene = Scene::new(ROAD, &[("A1", FOOT), ("G1", THEIR_FOOT)]);
    scene.march(2, "C1").march(3, "D1").order(Order::Attack(at("C1"))).order(Order::GiveBattle);
    let engagement = scene.engagement();
    assert_eq!(
        (engagement.meeting, engagement.forces.attacker.side),
        (Meeting::Encounter, Side::Second)
    );
}

#[test]
fn a_defender_with_no_way_back_must_stand_and_surrenders_if_beaten() {
    let mut scene = Scene::new("ooo", &[("B1", FOOT), ("C1", THEIR_FOOT)]);
    assert!(scene.order(Order::Attack(at("C1"))).engagement().cornered);
    scene.settle((Fate::Holds, 0), (Fate::Defeated, 100));
    assert_eq!(*scene.campaign.step(), Step::Ended(ending(Side::First, Cause::Recalled)));
}

#[test]
fn both_sides_get_their_wounded_back() {
    let mut scene = face_to_face();
    scene
        .order(Order::Attack(at("F1")))
        .order(Order::GiveBattle)
        .settle((Fate::Withdraws, 300), (Fate::Holds, 90));
    assert_eq!(scene.campaign.deciding(), Side::First);
    assert_eq!(scene.roll(&[6]).campaign.deciding(), Side::Second);
    scene.roll(&[6]).pass_to(Side::First);
    assert_eq!([FIRST, SECOND].map(|column| scene.campaign.men(column)), [700, 1170]);
}

#[test]
fn a_town_changes_hands_and_back() {
    let mut scene = Scene::new("oHooooo", &[("A1", FOOT), ("G1", THEIR_FOOT)]);
    scene.order(Order::Occupy(at("B1"))).order(Order::Rest);
    assert!(scene.campaign.is_held_by(at("B1"), Side::First));
    scene.march(1, "A1").approach(4, "B1", "C1").order(Order::Rest).order(Order::Occupy(at("B1")));
    assert!(scene.campaign.is_held_by(at("B1"), Side::Second));
}

#[test]
fn a_column_and_a_garrison_defend_a_town_together_and_the_garrison_is_attacked_if_it_slips_away() {
    let mut scene = Scene::new("oHo", &[("A1", FOOT), ("B1", THEIR_FOOT), ("B1", THEIR_GARRISON)]);
    scene.order(Order::Attack(at("B1")));
    assert_eq!(
        scene
            .campaign
            .prospect(Order::GiveBattle, &scene.theatre)
            .unwrap()
            .engagement()
            .forces
            .defender
            .men(),
        1430
    );
    assert_eq!(scene.order(Order::Avoid).roll(&[6]).engagement().forces.defender.men(), 200);
    assert_eq!([FIRST, SECOND, THIRD].map(|column| scene.area(column)), ["A1", "C1", "B1"]);
    assert!(scene.campaign.is_held_by(at("B1"), Side::Second));
}

#[test]
fn a_friend_in_the_next_area_may_march_to_the_guns_if_his_die_and_general_allow() {
    let led = format!("generals = [{{ name = 'Desaix', rating = 2 }}]\n{HORSE}");
    for (die, men) in [(2, 900), (3, 1200)] {
        let mut scene = Scene::new(ROAD, &[("E1", FOOT), ("F1", THEIR_FOOT), ("D1", &led)]);
        scene.order(Order::Attack(at("F1"))).order(Order::GiveBattle);
        assert_eq!(
            (scene.campaign.in_question(), scene.orders()),
            (THIRD, vec![Order::MarchToTheGuns, Order::Stay])
        );
        let attacker = scene.order(Order::MarchToTheGuns).roll(&[die]).engagement().forces.attacker;
        assert_eq!((attacker.men(), attacker.general.is_some()), (men, die == 3));
        assert!(scene.campaign.has_moved(THIRD));
    }
}

#[test]
fn a_column_that_came_to_the_guns_shares_the_losses_and_the_result() {
    let mut scene = Scene::new(
        ROAD,
        &[("E1", FOOT), ("F1", THEIR_FOOT), ("G1", THEIR_FOOT), ("I1", THEIR_FOOT)],
    );
    scene
        .order(Order::Attack(at("F1")))
        .order(Order::GiveBattle)
        .order(Order::MarchToTheGuns)
        .roll(&[5]);
    scene.settle((Fate::Holds, 0), (Fate::Defeated, 30));
    assert_eq!(
        (scene.campaign.men(THIRD), scene.worn(THIRD), scene.area(THIRD)),
        (1200, (true, false), "G1".into())
    );
    assert_eq!((scene.campaign.men(ColumnId(3)), scene.area(FIRST)), (1230, "F1".into()));
}

#[test]
fn nobody_marches_to_the_guns_in_a_solo_campaign() {
    let mut scene = Scene::new("ooH", &[("B1", FOOT), ("A1", FOOT), ("C1", THEIR_GARRISON)]);
    assert_eq!(scene.order(Order::Attack(at("C1"))).engagement().forces.attacker.men(), 900);
}

#[test]
fn objectives_must_be_kept_through_the_enemys_reply() {
    let mut scene = Scene::new("oOoooooo", &[("A1", FOOT), ("H1", THEIR_FOOT)]);
    scene
        .order(Order::Approach { location: at("B1"), from: at("A1") })
        .roll(&[1])
        .order(Order::Rest);
    assert_eq!(*scene.order(Order::Occupy(at("B1"))).campaign.step(), Step::Orders);
    assert_eq!(
        *scene.order(Order::Rest).campaign.step(),
        Step::Ended(ending(Side::First, Cause::Objectives))
    );
}

#[test]
fn at_the_turn_limit_more_objectives_win_and_equal_numbers_draw() {
    for (start, winner) in [("C1", None), ("D2", Some(Side::Second))] {
        let mut scene =
            Scene::with("ooooOoO/...O...", &[("A1", FOOT), (start, THEIR_FOOT)], "turn_limit = 1");
        scene.order(Order::Rest).order(Order::Rest);
        assert_eq!(*scene.campaign.step(), Step::Ended(Ending { winner, cause: Cause::TurnLimit }));
    }
}

#[test]
fn the_tables_bring_no_enemy_for_a_side_that_has_none_listed() {
    let mut scene = Scene::new("oooooooEo", &[("A1", FOOT), ("I1", THEIR_FOOT)]);
    scene.order(Order::Rest).march(1, "H1").roll(&[6]);
    assert_eq!((scene.campaign.turn(), scene.campaign.columns().count()), (2, 2));
}

#[test]
fn a_column_attacks_only_once_in_a_turn() {
    let columns = [("E1", FOOT), ("F1", THEIR_FOOT), ("E1", HORSE), ("D1", THEIR_FOOT)];
    let mut scene = Scene::new(ROAD, &columns);
    scene.order(Order::Attack(at("F1"))).order(Order::GiveBattle).order(Order::Stay);
    scene.settle((Fate::Withdraws, 0), (Fate::Holds, 0));
    let second = scene.order(Order::Attack(at("D1"))).order(Order::GiveBattle).engagement();
    assert_eq!(second.forces.attacker.men(), 300);
}
