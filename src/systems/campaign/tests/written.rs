use super::scene::*;

fn event(keys: &str) -> String {
    format!("event = [{{ name = 'News', text = 'It came.', {keys} }}]")
}

/// What comes of some effects on the second turn, to 900 foot in B1 and 300 horse under Lasalle in C1.
fn after(effects: &str) -> Scene {
    let horse = format!("generals = [{{ name = 'Lasalle', rating = 3 }}]\n{HORSE}");
    let keys = format!("on = 1800-01-08, effects = [{effects}]");
    let mut scene = Scene::with("FooooH", &[("B1", FOOT), ("C1", &horse)], &event(&keys));
    scene.idle_until(2);
    scene
}

fn times(scene: &Scene) -> usize {
    scene.events.iter().filter(|it| matches!(it, Event::Happened { .. })).count()
}

#[test]
fn a_dated_event_happens_once_in_the_first_turn_on_or_after_its_day() {
    let mut scene = Scene::with("oo", &[("A1", FOOT)], &event("on = 1800-01-09"));
    assert_eq!([2, 3, 9].map(|turn| times(scene.idle_until(turn))), [0, 1, 1]);
}

#[test]
fn one_at_a_place_happens_to_the_first_column_that_reaches_it() {
    let keys = event("at = 'Place B1', effects = [{ lose = 10 }]");
    let mut scene = Scene::with("oFo", &[("A1", HORSE), ("C1", FOOT)], &keys);
    scene.march(1, "B1").march(1, "B1");
    assert_eq!([FIRST, SECOND].map(|id| scene.campaign.men(id)), [290, 900]);
}

#[test]
fn one_for_a_town_waits_until_it_is_taken() {
    let mut scene = Scene::with("oHo", &[("A1", FOOT)], &event("taken = 'Place B1'"));
    assert_eq!(times(scene.idle_until(3)), 0);
    assert_eq!(times(scene.order(Order::Occupy(at("B1")))), 1);
}

#[test]
fn one_by_chance_is_drawn_for_only_between_its_dates_and_until_it_comes() {
    for (again, draws, happens) in [(false, &[5, 1][..], 1), (true, &[5, 1, 1][..], 2)] {
        let keys = format!("chance = 5, from = 1800-01-15, until = 1800-01-29, again = {again}");
        let mut scene = Scene::with("oo", &[("A1", FOOT)], &event(&keys));
        for (turn, &card) in (3..).zip(draws) {
            assert_eq!(scene.idle_until(9).campaign.turn(), turn);
            scene.roll(&[card]);
        }
        assert_eq!((scene.idle_until(9).campaign.turn(), times(&scene)), (9, happens));
    }
}

#[test]
fn a_table_can_bring_one_on_the_column_that_rolled() {
    let keys = event("effects = [{ lose_percent = 10 }]")
        + "\nrules.campaign.events.standard.1 = { event = 'News' }";
    let mut scene = Scene::with("oooEo", &[("A1", HORSE), ("E1", FOOT)], &keys);
    scene.march(2, "D1").roll(&[1]);
    assert_eq!([FIRST, SECOND].map(|id| scene.campaign.men(id)), [270, 900]);
}

#[test]
fn one_that_names_a_general_does_not_come_once_he_is_dead_or_a_prisoner() {
    use GeneralsFate::*;
    let horse = format!("generals = [{{ name = 'Lasalle', rating = 3 }}]\n{HORSE}");
    let keys = event("on = 1800-01-08, effects = [{ lose = 10, who = 'lasalle' }]");
    let comings = [Serving, Wounded, Killed, Captured].map(|fate| {
        let mut scene = Scene::with("FooooH", &[("B1", FOOT), ("C1", &horse)], &keys);
        scene.campaign.set_fate(GeneralId(0), fate, 5, &scene.theatre);
        times(scene.idle_until(3))
    });
    assert_eq!(comings, [1, 1, 0, 0]);
}

#[test]
fn an_effect_falls_on_the_largest_column_unless_it_names_another() {
    for (effect, men) in [
        ("{ lose = 120 }", [780, 300]),
        ("{ lose = 120, who = 'Horse' }", [900, 180]),
        ("{ lose = 120, who = 'lasalle' }", [900, 180]),
        ("{ lose = 120, whole_army = true }", [810, 270]),
        ("{ lose = 5000, who = 'Column 1' }", [900, 0]),
        ("{ gain = 50 }", [950, 300]),
        ("{ troops = 'Volunteers', men = 200, who = 'Horse' }", [900, 500]),
    ] {
        let scene = after(effect);
        assert_eq!([FIRST, SECOND].map(|id| scene.campaign.men(id)), men, "{effect}");
    }
}

#[test]
fn those_who_are_withdrawn_are_not_lost_and_bring_the_army_no_nearer_recall() {
    let scene = after("{ withdraw = 'Foot', men = 400 }, { withdraw = 'Horse' }");
    assert_eq!(
        [0, 1].map(|it| (scene.strength(it).withdrawn(), scene.strength(it).lost())),
        [(400, 0), (300, 0)]
    );
    assert_eq!(scene.campaign.army_strength(Side::First), (500, 500));
    assert_eq!(scene.campaign[FIRST].generals.len(), 1, "Lasalle stays with the army");
}

#[test]
fn generals_come_and_go() {
    let scene = after("{ withdraw = 'Lasalle' }, { general = 'Kléber', rating = 2 }");
    assert_eq!([FIRST, SECOND].map(|id| scene.campaign[id].generals.len()), [1, 0]);
}

#[test]
fn a_halt_counts_the_turn_in_which_it_falls() {
    let mut scene = after("{ halt = 2, whole_army = true }, { state = 'tired' }");
    assert_eq!((scene.next_free_turn(), scene.worn(FIRST)), (4, (true, false)));
}

#[test]
fn towns_change_hands_unless_an_army_is_in_them() {
    let scene = after("{ gain_town = 'Place F1' }, { lose_town = 'Place A1' }");
    assert_eq!(["A1", "F1"].map(|town| scene.campaign.is_friendly(at(town))), [false, true]);
    let keys = event("on = 1800-01-08, effects = [{ lose_town = 'Place A1' }]");
    let mut scene = Scene::with("Fo", &[("A1", FOOT)], &keys);
    assert!(scene.idle_until(3).campaign.is_friendly(at("A1")));
}

#[test]
fn an_enemy_appears_at_a_place_or_falls_on_the_column() {
    let scene = after("{ enemy = 'Foe', men = 640, at = 'Place F1' }");
    assert_eq!(scene.enemies(), [("F1".to_owned(), 640)]);
    let mut scene = after("{ enemy = 'Foe', men = 640, ambush = true }");
    assert_eq!(scene.roll(&[3]).enemies(), [("B1".to_owned(), 640)]);
    assert!(scene.offers(Order::GiveBattle));
}

const DILEMMA: &str = "on = 1800-01-01, effects = [{ lose = 1 }], choices = [
    { label = 'Pay', effects = [{ lose = 100 }] }, { label = 'Refuse' }]";

#[test]
fn a_dilemma_must_be_answered_and_only_the_chosen_course_is_taken() {
    for (course, men) in [(0, 799), (1, 899)] {
        let mut scene = Scene::with("oo", &[("A1", FOOT)], &event(DILEMMA));
        assert_eq!(scene.orders(), [Order::Choose(0), Order::Choose(1)]);
        assert_eq!(scene.refusal(Order::Choose(2)), Refusal::NotNow);
        assert_eq!(scene.order(Order::Choose(course)).campaign.men(FIRST), men);
    }
}

#[test]
fn the_enemys_dilemma_is_his_to_answer_and_stays_in_the_fog() {
    let keys = event(&format!("side = 'opponent', {DILEMMA}"));
    let mut scene = Scene::with("oooooooo", &[("A1", FOOT), ("H1", THEIR_FOOT)], &keys);
    assert_eq!(scene.pass_to(Side::Second).campaign.deciding(), Side::Second);
    assert_eq!(scene.order(Order::Choose(0)).campaign.men(SECOND), 1129);
    let has_heard = |side| scene.campaign.as_known_to(side, &scene.theatre).has_happened(0);
    assert_eq!(Side::BOTH.map(has_heard), [false, true]);
}
