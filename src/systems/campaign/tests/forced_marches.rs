use super::scene::*;

const RIVER: &str = "wwwwwwwwwwww";

#[test]
fn a_forced_march_adds_two_areas_and_tires_on_a_total_under_five() {
    let led = format!("generals = [{{ name = 'G', rating = 2 }}]\n{FOOT}");
    for (road, troops, roll, tired) in [
        ("oooo", FOOT, 4, true),
        ("oooo", FOOT, 5, false),
        ("ooor", FOOT, 5, true),
        ("ooor", FOOT, 6, false),
        ("oooo", &led, 2, true),
        ("oooo", &led, 3, false),
    ] {
        let mut scene = Scene::new(road, &[("A1", troops)]);
        scene.order(Order::ForcedMarch).roll(&[1]);
        assert_eq!(scene.orders(), [Order::MoveTo(at("D1"))]);
        scene.order(Order::MoveTo(at("D1"))).roll(&[roll]);
        assert_eq!(scene.worn(FIRST).0, tired, "{road} on a {roll}");
    }
}

#[test]
fn a_forced_march_counts_in_a_fight_only_on_the_same_turn() {
    let forced = |garrison: u8, order: Order| {
        let mut scene = Scene::new("oooL", &[("A1", FOOT)]);
        scene
            .order(Order::ForcedMarch)
            .roll(&[1])
            .order(Order::Approach { location: at("D1"), from: at("C1") });
        scene.roll(&[6, garrison, 3]).order(order).engagement().forces.attacker.troops[0]
            .condition
            .forced_march
    };
    assert!(forced(5, Order::GiveBattle));
    assert!(!forced(3, Order::FightNextTurn));
}

#[test]
fn boats_make_no_forced_march() {
    assert_eq!(
        Scene::new(RIVER, &[("A1", BOATS)]).refusal(Order::ForcedMarch),
        Refusal::BoatsCannotForceMarch
    );
}

/// Forces a march of three areas along a long road, under a general rated 3.
fn force(scene: &mut Scene, to: &str, fatigue: u8) -> bool {
    scene
        .order(Order::ForcedMarch)
        .roll(&[1])
        .order(Order::MoveTo(at(to)))
        .roll(&[fatigue])
        .worn(FIRST)
        .0
}

fn under(rating: u8) -> Scene {
    let led = format!("generals = [{{ name = 'G', rating = {rating} }}]\n{FOOT}");
    Scene::new("Loooooooooooooo", &[("A1", &led)])
}

#[test]
fn the_lowest_throw_tires_the_men_of_the_best_general() {
    assert_eq!([2, 3].map(|fatigue| force(&mut under(3), "D1", fatigue)), [true, false]);
}

#[test]
fn forcing_two_turns_running_is_harder() {
    let mut running = under(2);
    assert_eq!([force(&mut running, "D1", 3), force(&mut running, "G1", 3)], [false, true]);
    let mut rested = under(2);
    force(&mut rested, "D1", 3);
    assert!(!force(rested.order(Order::Rest), "G1", 3));
}

#[test]
fn tired_troops_cannot_force_a_march() {
    let mut scene = under(3);
    force(&mut scene, "D1", 2);
    assert_eq!(scene.refusal(Order::ForcedMarch), Refusal::TooTiredToForceMarch);
    assert!(scene.offers(Order::March) && scene.order(Order::Rest).offers(Order::ForcedMarch));
}

#[test]
fn one_man_in_fifty_straggles_and_all_come_back() {
    let mut scene = under(3);
    force(&mut scene, "D1", 6);
    assert_eq!(
        (scene.campaign.men(FIRST), scene.campaign.army_strength(Side::First)),
        (882, (900, 900))
    );
    assert_eq!([(); 2].map(|()| scene.order(Order::Rest).campaign.men(FIRST)), [882, 900]);
}

#[test]
fn either_side_suffers_for_a_forced_march_when_it_is_attacked_before_its_next_move() {
    for (marcher, attacker) in [(FOOT, THEIR_FOOT), (THEIR_FOOT, FOOT)] {
        let mut scene = Scene::new("ooooooo", &[("B1", marcher), ("F1", attacker)]);
        if scene.campaign.active() != FIRST {
            scene.order(Order::Rest);
        }
        force(&mut scene, "E1", 6);
        scene.order(Order::Stay).order(Order::Attack(at("E1"))).order(Order::GiveBattle);
        assert!(scene.engagement().forces.defender.troops[0].condition.forced_march);
    }
}
