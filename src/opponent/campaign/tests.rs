//! Positions in which a sensible commander has one answer.

use super::*;
use crate::systems::campaign::tests::scene::*;

const ARMY: &str = "units = [{ name = 'Foot', men = 4000 }]";
const THEIR_ARMY: &str = "side = 'opponent'\nunits = [{ name = 'Their foot', men = 4000 }]";
const FAR_AWAY: &str = "/...................../...................../...................../...................../oo...................";

fn order(scene: &Scene, temperament: Temperament) -> Order {
    command(&scene.campaign, &scene.theatre, temperament, &scene.orders()).unwrap()
}

/// Where a steady commander takes the active column on a roll.
fn march(scene: &mut Scene, die: u8) -> Order {
    assert_eq!(order(scene, Temperament::Steady), Order::March);
    order(scene.order(Order::March).roll(&[die]), Temperament::Steady)
}

#[test]
fn he_goes_for_an_objective_before_a_nearer_town() {
    let mut scene = Scene::new(
        &format!("HoooooooO............{FAR_AWAY}"),
        &[("D1", FOOT), ("A6", THEIR_FOOT)],
    );
    assert_eq!(march(&mut scene, 2), Order::MoveTo(at("F1")));
}

#[test]
fn he_attacks_at_good_odds_and_declines_bad_ones() {
    let against = |own, enemy| {
        order(&Scene::new("oooooO", &[("B1", own), ("C1", enemy)]), Temperament::Steady)
    };
    assert_eq!(against(ARMY, THEIR_FOOT), Order::Attack(at("C1")));
    assert_ne!(against(FOOT, THEIR_ARMY), Order::Attack(at("C1")));
}

#[test]
fn he_slips_away_from_a_stronger_enemy_and_stands_against_a_weaker() {
    let attacked = |attacker, defender| {
        let mut scene = Scene::new("oooooo", &[("B1", attacker), ("C1", defender)]);
        order(scene.order(Order::Attack(at("C1"))), Temperament::Steady)
    };
    assert_eq!(
        [attacked(ARMY, THEIR_FOOT), attacked(FOOT, THEIR_ARMY)],
        [Order::Avoid, Order::GiveBattle]
    );
}

#[test]
fn he_concentrates_before_he_fights() {
    let mut scene = Scene::new("ooooooooooO", &[("H1", FOOT), ("A1", ARMY), ("J1", THEIR_ARMY)]);
    assert_eq!(march(&mut scene, 1), Order::MoveTo(at("G1")));
}

#[test]
fn he_turns_back_to_reopen_his_line_of_supply() {
    let mut scene = Scene::new(
        &format!("DoHooooooooooO.......{FAR_AWAY}"),
        &[("G1", FOOT), ("A6", THEIR_FOOT)],
    );
    assert!(scene.campaign.is_cut_off(FIRST));
    assert_eq!(march(&mut scene, 2), Order::MoveTo(at("E1")));
}

#[test]
fn he_marches_to_the_guns() {
    let mut scene = Scene::new("oooooo", &[("B1", FOOT), ("C1", THEIR_FOOT), ("A1", ARMY)]);
    scene.order(Order::Attack(at("C1"))).order(Order::GiveBattle);
    assert_eq!(order(&scene, Temperament::Steady), Order::MarchToTheGuns);
}

#[test]
fn a_rash_commander_attacks_at_shorter_odds_than_a_cautious_one() {
    let fewest_to_attack = Temperament::ALL.map(|temperament| {
        let attacks = |men: &u32| {
            let own = format!("units = [{{ name = 'Foot', men = {men} }}]");
            order(&Scene::new("oooooo", &[("B1", &own), ("C1", THEIR_FOOT)]), temperament)
                == Order::Attack(at("C1"))
        };
        (900..4000).step_by(150).find(attacks).unwrap()
    });
    let [cautious, steady, rash] = fewest_to_attack;
    assert!(cautious > steady && steady > rash, "{fewest_to_attack:?}");
}
