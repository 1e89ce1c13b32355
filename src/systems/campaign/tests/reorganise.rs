use super::scene::*;
use crate::model::army::RegimentId;

const MIXED: &str =
    "generals = [{ name = 'Junior', rating = 3 }, { name = 'Senior', rating = 1, rank = 1 }]
    units = [{ name = 'Foot', men = 900 }, { name = 'Horse', arm = 'cavalry', men = 300 }]";
const THE_HORSE: Member = Member::Regiment(RegimentId(1));

fn split_off_the_horse(scene: &mut Scene) -> &mut Scene {
    scene.order(Order::Split).order(Order::Send(THE_HORSE));
    scene.order(Order::Send(Member::General(GeneralId(0)))).order(Order::FormColumn)
}

#[test]
fn the_senior_general_commands_however_poor_and_of_equals_the_first_listed() {
    let scene = Scene::new("ooo", &[("A1", MIXED)]);
    assert_eq!(scene.campaign.force(FIRST, &scene.theatre).general.unwrap().name, "Senior");
    let equals = Scene::new("ooo", &[("A1", &MIXED.replace(", rank = 1", ""))]);
    assert_eq!(equals.campaign.force(FIRST, &equals.theatre).general.unwrap().name, "Junior");
}

#[test]
fn splitting_costs_no_time_and_each_part_moves_at_its_own_pace() {
    let mut scene = Scene::new("oooooo", &[("A1", MIXED)]);
    split_off_the_horse(&mut scene).march(2, "C1").march(3, "E1");
    assert_eq!(
        (scene.campaign.turn(), scene.campaign[SECOND].name.as_str()),
        (2, "Junior’s column")
    );
    assert_eq!([FIRST, SECOND].map(|column| scene.campaign.men(column)), [900, 300]);
}

#[test]
fn each_part_must_have_men_and_the_commander_stays() {
    let mut scene = Scene::new("ooo", &[("A1", MIXED)]);
    assert_eq!(scene.order(Order::Split).refusal(Order::FormColumn), Refusal::UnfitSplit);
    assert!(!scene.offers(Order::Send(Member::General(GeneralId(1)))));
    scene.order(Order::Send(THE_HORSE)).order(Order::Send(Member::Regiment(RegimentId(0))));
    assert_eq!(scene.refusal(Order::FormColumn), Refusal::UnfitSplit);
}

#[test]
fn splitting_and_joining_again_changes_neither_strength_nor_odds() {
    let mut scene = Scene::new("ooo", &[("A1", MIXED)]);
    let before = scene.campaign.force(FIRST, &scene.theatre);
    split_off_the_horse(&mut scene).order(Order::Join(SECOND));
    assert_eq!(scene.campaign.force(FIRST, &scene.theatre), before);
}

#[test]
fn columns_reorganise_before_the_roll_and_not_after() {
    let mut scene = Scene::new("ooo", &[("A1", MIXED), ("A1", FOOT)]);
    scene.order(Order::March).roll(&[1]);
    assert_eq!(
        [Order::Split, Order::Join(SECOND)].map(|order| scene.refusal(order)),
        [Refusal::NotNow; 2]
    );
}

#[test]
fn nobody_moves_twice_in_a_turn_by_changing_columns() {
    let mut scene = Scene::new("oooooo", &[("A1", FOOT), ("C1", HORSE)]);
    assert_eq!(scene.march(2, "C1").order(Order::Join(FIRST)).next_free_turn(), 2);
}

#[test]
fn a_delay_follows_the_troops() {
    let mut scene = Scene::new("ooEooo", &[("A1", FOOT), ("C1", HORSE)]);
    assert_eq!(scene.march(2, "C1").roll(&[4]).order(Order::Join(FIRST)).next_free_turn(), 5);
}

#[test]
fn embarking_and_landing_each_take_a_turn_at_a_bank() {
    let mut scene = Scene::new("o....o/wwwwww", &[("A1", FOOT), ("A2", BOATS)]);
    assert_eq!(scene.order(Order::Embark(SECOND)).next_free_turn(), 2);
    assert_eq!(scene.march(1, "D2").refusal(Order::Land(at("F1"))), Refusal::NotNow);
    assert_eq!(scene.march(1, "F2").order(Order::Land(at("F1"))).next_free_turn(), 5);
    assert_eq!((scene.area(FIRST), scene.campaign[FIRST].name.as_str()), ("F1".into(), "Column 0"));
    assert_eq!([FIRST, SECOND].map(|column| scene.campaign.men(column)), [900, 0]);
}

#[test]
fn boats_carry_no_more_than_their_capacity() {
    let mut scene = Scene::new("oo/ww", &[("A1", MIXED), ("A2", BOATS)]);
    assert_eq!(
        scene.refusal(Order::Embark(SECOND)),
        Refusal::NoRoomAboard { men: 1200, room: 1000 }
    );
}

#[test]
fn troops_that_have_marched_cannot_also_embark() {
    let mut scene = Scene::new("ooo/..w", &[("A1", FOOT), ("C2", BOATS)]);
    assert_eq!(scene.march(2, "C1").refusal(Order::Embark(FIRST)), Refusal::NotNow);
}

#[test]
fn landing_in_an_event_area_is_an_arrival_and_a_closed_town_is_no_landing_place() {
    let mut scene = Scene::new("EL/ww", &[("A2", LOADED_BOATS)]);
    assert!(!scene.offers(Order::Land(at("B1"))));
    assert_eq!(*scene.order(Order::Land(at("A1"))).campaign.step(), Step::Roll(Roll::Event));
}

#[test]
fn a_flotillas_own_commander_stays_aboard_when_the_troops_land() {
    let commanded = format!("generals = [{{ name = 'Commodore', rating = 1 }}]\n{BOATS}");
    let mut scene = Scene::new("oo/ww", &[("A1", FOOT), ("A2", &commanded)]);
    scene.order(Order::Embark(SECOND)).order(Order::Land(at("B1")));
    assert_eq!([FIRST, SECOND].map(|column| scene.campaign[column].generals.len()), [0, 1]);
}
