use super::scene::*;
use crate::model::army::Fate::*;

const TWO_REGIMENTS: &str =
    "units = [{ name = 'Large', men = 1500 }, { name = 'Small', men = 900 }]";
const INVADER: &str = "side = 'opponent'\nunits = [{ name = 'Invader', men = 6000 }]";

/// A fortress of ours with room for 2,000, and an enemy at its gate.
fn threatened(ours: &str) -> (Scene, Area) {
    let fort = "'location', friendly = true, fortress = 1";
    let places = [("Rear", ""), ("Fort", fort), ("Gate", ""), ("Goal", OBJECTIVE)];
    let roads = ["Rear-Fort", "Fort-Gate", "Gate-Goal, length = 4"];
    let scene = Scene::on_roads(&places, &roads, &[("Fort", ours), ("Gate", INVADER)], "");
    let fort = scene.find("Fort");
    (scene, fort)
}

#[test]
fn a_column_retires_inside_only_if_there_is_room() {
    let refusal = threatened(TWO_REGIMENTS).0.refusal(Order::RetireInside);
    assert_eq!(refusal, Refusal::NoRoomInside { men: 2400, room: 2000 });
    let (mut scene, fort) = threatened(FOOT);
    assert!(!scene.order(Order::RetireInside).campaign[FIRST].marches());
    assert!(scene.offers(Order::Besiege(fort)));
}

#[test]
fn one_that_is_attacked_may_go_in_without_a_fight() {
    let (mut scene, fort) = threatened(FOOT);
    scene.pass_to(Side::Second).order(Order::Attack(fort)).order(Order::RetireInside);
    assert_eq!(scene.campaign.men_inside(fort), 900);
    assert!(scene.campaign.is_held_by(fort, Side::First));
}

#[test]
fn a_beaten_army_shelters_what_it_can_and_the_rest_fall_back() {
    for (answer, inside, holder) in
        [(Order::RetireInside, 1500, Side::First), (Order::FallBack, 0, Side::Second)]
    {
        let (mut scene, fort) = threatened(TWO_REGIMENTS);
        scene.pass_to(Side::Second).order(Order::Attack(fort)).order(Order::GiveBattle);
        scene.settle((Holds, 0), (Defeated, 0)).order(answer);
        assert_eq!((scene.campaign.men_inside(fort), &*scene.area(FIRST)), (inside, "Rear"));
        assert!(scene.campaign.is_held_by(fort, holder));
    }
}

#[test]
fn the_wounded_of_an_army_that_is_taken_on_its_retreat_are_taken_with_it() {
    let fort = "'location', friendly = true, fortress = 1";
    let places = [("Fort", fort), ("Gate", ""), ("Goal", OBJECTIVE), ("Afar", "")];
    let roads = ["Fort-Gate", "Gate-Goal, length = 4", "Goal-Afar, length = 4"];
    let columns = [("Fort", TWO_REGIMENTS), ("Gate", INVADER), ("Afar", FOOT)];
    let mut scene = Scene::on_roads(&places, &roads, &columns, "");
    let fort = scene.find("Fort");
    scene.pass_to(Side::Second).order(Order::Attack(fort));
    scene.settle((Holds, 0), (Defeated, 400)).order(Order::FallBack).roll(&[3]);
    assert!(!scene.campaign[FIRST].exists());
    assert!(scene.campaign.ledger(Side::First).all(|(_, it)| it.strength.recovering() == 0));
}

#[test]
fn no_order_reaches_a_garrison_once_it_is_invested() {
    let (mut scene, fort) = threatened(FOOT);
    scene.order(Order::RetireInside).order(Order::Besiege(fort));
    assert_eq!(scene.campaign.check_selection(FIRST, &scene.theatre), Err(Refusal::IsBesieged));
}
