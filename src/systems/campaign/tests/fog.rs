use super::scene::*;

const ROAD: &str = "oooooooooooooooo";

#[test]
fn towns_and_foot_see_two_squares_cavalry_farther() {
    let mixed =
        "units = [{ name = 'Foot', men = 900 }, { name = 'Horse', arm = 'cavalry', men = 300 }]";
    for (troops, last, too_far) in [(FOOT, "C1", "D1"), (mixed, "D1", "E1"), (HORSE, "F1", "G1")] {
        let seen = |enemy| {
            Scene::new(ROAD, &[("A1", troops), (enemy, THEIR_FOOT)]).sightings(Side::First).len()
        };
        assert_eq!([seen(last), seen(too_far)], [1, 0], "{troops}");
    }
    let from_a_town = |enemy| {
        Scene::new("oooooooFooo", &[("A1", FOOT), (enemy, THEIR_FOOT)]).sightings(Side::First).len()
    };
    assert_eq!([from_a_town("J1"), from_a_town("K1")], [1, 0]);
}

#[test]
fn strength_is_known_more_closely_at_close_quarters_and_exactly_in_battle() {
    let mut scene = Scene::with(
        ROAD,
        &[("A1", FOOT), ("C1", THEIR_FOOT)],
        "rules.campaign.sight.rounding_afar = 50",
    );
    assert_eq!(scene.sightings(Side::First), [("C1".into(), 1000, true)]);
    scene.march(1, "B1");
    let reckoned = |scene: &Scene| {
        let known = scene.campaign.as_known_to(Side::First, &scene.theatre);
        known
            .engagement(&scene.theatre)
            .or(known.prospect(Order::Attack(at("C1")), &scene.theatre).map(|it| it.engagement()))
            .unwrap()
            .forces
            .defender
            .men()
    };
    assert_eq!(reckoned(&scene), 1200);
    assert_eq!(reckoned(scene.order(Order::Attack(at("C1"))).order(Order::GiveBattle)), 1230);
}

#[test]
fn a_sighting_stays_where_the_column_was_last_seen_until_it_is_forgotten() {
    let mut scene = Scene::new(ROAD, &[("A1", HORSE), ("D1", THEIR_FOOT)]);
    scene.order(Order::Rest).march(6, "J1");
    for _ in 0..12 {
        assert_eq!(scene.sightings(Side::First), [("F1".into(), 1200, false)]);
        scene.order(Order::Rest).order(Order::Rest);
    }
    assert_eq!(scene.sightings(Side::First), []);
}

#[test]
fn a_column_is_seen_in_passing() {
    let mut scene = Scene::new("oooooooo/......../...oo...", &[("D3", FOOT), ("A1", THEIR_FOOT)]);
    scene.order(Order::Rest).march(6, "G1");
    assert_eq!(scene.sightings(Side::First), [("F1".into(), 1200, false)]);
    assert_eq!(
        scene
            .events
            .iter()
            .filter(|event| matches!(event, Event::Sighted { column: SECOND, .. }))
            .count(),
        1
    );
}

#[test]
fn a_side_hears_of_its_own_towns_but_not_of_others_out_of_sight() {
    for (town, is_news) in [("F", true), ("L", false)] {
        let mut scene =
            Scene::new(&format!("oooooooo{town}o"), &[("A1", FOOT), ("J1", THEIR_FOOT)]);
        scene.order(Order::Rest);
        if !is_news {
            scene.order(Order::Approach { location: at("I1"), from: at("J1") }).order(Order::Rest);
        }
        scene.order(Order::Occupy(at("I1")));
        assert_eq!(
            scene
                .campaign
                .as_known_to(Side::First, &scene.theatre)
                .is_held_by(at("I1"), Side::Second),
            is_news
        );
        assert_eq!(
            scene.events.contains(&Event::TownFell { location: at("I1"), to: Side::Second }),
            is_news
        );
    }
}

#[test]
fn lifting_the_fog_shows_everything_to_one_side_only() {
    let mut scene = Scene::new(ROAD, &[("A1", FOOT), ("F1", THEIR_FOOT)]);
    scene.campaign.lift_fog(Side::First, true, &mut scene.events);
    let on_the_map =
        Side::BOTH.map(|side| scene.campaign.as_known_to(side, &scene.theatre).columns().count());
    assert_eq!((on_the_map, scene.reach(6)), ([2, 1], "E1".into()));
    assert_eq!(scene.events.last().unwrap().secret_of(&scene.campaign), None);
}
