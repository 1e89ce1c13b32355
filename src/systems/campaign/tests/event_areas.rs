use super::scene::*;

fn on_the_event(map: &str) -> Scene {
    let mut scene = Scene::new(map, &[("A1", FOOT)]);
    scene.march(1, "B1");
    scene
}

#[test]
fn passing_through_an_event_area_is_nothing() {
    assert_eq!(Scene::new("oEoo", &[("A1", FOOT)]).march(2, "C1").next_free_turn(), 2);
}

#[test]
fn one_is_empty_and_two_to_four_are_halts_of_one_to_three_turns() {
    for (die, missed) in [(1, 0), (2, 1), (3, 2), (4, 3)] {
        let mut scene = on_the_event("oEoo");
        assert_eq!(scene.roll(&[die]).next_free_turn(), 2 + missed);
        assert_eq!(scene.area(FIRST), "B1");
    }
}

#[test]
fn a_column_is_out_of_supply_while_its_halt_lasts() {
    let mut scene = on_the_event("oEoo");
    scene.roll(&[2]);
    let unsupplied =
        |scene: &Scene| scene.campaign.force(FIRST, &scene.theatre).troops[0].condition.unsupplied;
    assert!(unsupplied(&scene));
    assert!(!unsupplied(scene.order(Order::Wait)));
}

#[test]
fn five_puts_an_enemy_on_the_way_to_the_nearest_objective() {
    let mut scene = on_the_event("oEooO/.o.../.o.../.o.../.O...");
    scene.roll(&[5]).small_enemy();
    assert_eq!(scene.enemies(), [("C1".into(), 500)]);
    assert_eq!(scene.orders(), [Order::FightNextTurn, Order::Avoid]);
}

#[test]
fn when_that_area_is_not_free_the_dice_choose_another() {
    for (lot, area) in [(1, "B2"), (2, "A1")] {
        let mut scene = on_the_event("oEO/.o.");
        scene.roll(&[5]);
        assert_eq!(*scene.campaign.step(), Step::Roll(Roll::EnemyArea));
        assert_eq!(scene.roll(&[lot]).small_enemy().enemies(), [(area.into(), 500)]);
    }
}

#[test]
fn with_no_free_area_there_is_no_enemy() {
    let mut scene = on_the_event("FEO");
    assert_eq!(scene.roll(&[5]).next_free_turn(), 2);
    assert_eq!(scene.enemies(), []);
}

#[test]
fn six_is_an_ambush_to_fight_or_retreat_from() {
    let mut scene = on_the_event("oEoo");
    scene.roll(&[6]).small_enemy();
    assert_eq!(scene.enemies(), [("B1".into(), 500)]);
    assert_eq!(scene.orders(), [Order::GiveBattle, Order::Retreat]);
}

#[test]
fn an_enemy_is_small_on_one_to_four_and_its_strength_varies() {
    for (size, strength, men) in
        [(1, 1, 400), (4, 2, 450), (4, 4, 500), (5, 3, 1250), (6, 5, 1375), (6, 6, 1500)]
    {
        assert_eq!(on_the_event("oEoo").roll(&[6, size, strength]).enemies(), [("B1".into(), men)]);
    }
}

#[test]
fn an_enemy_is_made_up_in_the_proportions_of_its_list() {
    let mut scene = on_the_event("oEoo");
    let enemy =
        scene.roll(&[6]).small_enemy().order(Order::GiveBattle).engagement().forces.attacker;
    assert_eq!(enemy.troops.iter().map(|troops| troops.men).collect::<Vec<_>>(), [375, 125]);
}

#[test]
fn every_arrival_rolls_again_but_waiting_there_does_not() {
    let mut scene = on_the_event("oEoo");
    assert!(!scene.roll(&[1]).order(Order::Rest).wants_dice());
    assert!(scene.march(1, "C1").march(1, "B1").wants_dice());
}

#[test]
fn a_place_may_name_another_table() {
    let table = "rules.campaign.events.desert = { 1 = 'ambush', 2 = 'empty', 3 = 'empty', 4 = 'empty', 5 = 'empty', 6 = 'empty' }";
    let mut scene = Scene::with("oEoo", &[("A1", FOOT)], table);
    let map = &mut std::sync::Arc::make_mut(&mut scene.theatre.scenario).map;
    map.places.get_mut(&at("B1")).unwrap().table = crate::model::rules::Key::new("desert");
    assert_eq!(
        scene.march(1, "B1").roll(&[1]).small_enemy().orders(),
        [Order::GiveBattle, Order::Retreat]
    );
}
