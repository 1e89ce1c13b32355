use super::scene::*;
use crate::model::army::Meeting;

/// The first turn of Bob Cordery's own play-test (Wargaming Miscellany, August 2019), in which
/// boats added one to the die and avoiding was automatic.
#[test]
fn the_authors_first_turn() {
    let map = "wwwwwwVww/........./ooooEoooO/........./ooEoooooo";
    let infantry_with_guns =
        "units = [{ name = 'Foot', men = 900 }, { name = 'Guns', arm = 'artillery', men = 100 }]";
    let as_he_played =
        "rules.campaign = { movement.boats = 1, avoid = { on_foot = 1, mounted_or_afloat = 1 } }";
    let mut scene = Scene::with(
        map,
        &[("A1", LOADED_BOATS), ("A3", HORSE), ("A5", infantry_with_guns)],
        as_he_played,
    );

    // The steamers roll 5, move 6 onto an event area, roll 3 and miss two turns.
    assert_eq!(scene.reach(5), "G1");
    scene.march(5, "G1").roll(&[3]);
    assert_eq!(scene.campaign.halt(FIRST), Some((Delay::Supply, 3)));

    // The cavalry roll 3, move 4, roll 5 for the event and fall back one area.
    assert_eq!(scene.reach(3), "E3");
    scene
        .march(3, "E3")
        .roll(&[5])
        .small_enemy()
        .order(Order::Avoid)
        .order(Order::FallBack)
        .roll(&[1]);
    assert_eq!(scene.area(SECOND), "D3");

    // The infantry and guns roll 2, move 2, roll 6 for the event and fight.
    assert_eq!(scene.reach(2), "C5");
    scene.march(2, "C5").roll(&[6]).small_enemy().order(Order::GiveBattle);
    assert_eq!((scene.campaign.turn(), scene.engagement().meeting), (1, Meeting::Ambush));
}
