//! What any general of the period would do. The script and the search must both do it.

use crate::base::dice::{Generator, Stream};
use crate::opponent::battle::Decision;
use crate::opponent::{Brief, Intentions, Motive, Player, Stakes, Temperament};
use crate::systems::battle::tests::scene::*;

pub const PLAYERS: [Player; 2] = [Player::Script, Player::Search];

pub fn decision(scene: &Scene, brief: Brief, intentions: &mut Intentions) -> Decision {
    let mut random = Generator::new(0, Stream::Opponent);
    brief.decide(&scene.battle, &scene.field, intentions, &mut random).unwrap()
}

fn order(scene: &Scene, player: Player) -> Order {
    decision(scene, Brief::of(player), &mut Intentions::default()).order
}

/// Lets a player give his orders, up to the one that would end the step, or to any dice.
pub fn moves(scene: &mut Scene, player: Player) -> Vec<Decision> {
    let (mut intentions, mut made, step) = (Intentions::default(), Vec::new(), scene.step());
    let side = scene.battle.phasing();
    while (scene.step(), scene.battle.phasing()) == (step, side) {
        match decision(scene, Brief::of(player), &mut intentions) {
            Decision { order: Order::Proceed, .. } => break,
            next => made.push(next),
        }
        scene.order(made[made.len() - 1].order);
    }
    made
}

/// Holds `check` for each player, once he has made Blue's moves.
pub fn after_moving(setup: &Setup, check: impl Fn(&Scene, &[Decision]) -> bool) {
    for player in PLAYERS {
        let mut scene = setup.begin();
        let made = moves(&mut scene, player);
        assert!(check(&scene, &made), "{player:?}: {made:#?}");
    }
}

pub fn motive(made: &[Decision], unit: UnitId) -> Option<Motive> {
    let own = made
        .iter()
        .find(|made| matches!(made.order, Order::Move { unit: mover, .. } if mover == unit));
    Some(own?.reason?.motive)
}

#[test]
fn it_forms_square_against_a_charge() {
    let mut scene = Scene::new("cavalry D6 v line D4");
    scene.go(A, "D4");
    assert_eq!(PLAYERS.map(|player| order(&scene, player)), [Order::React; 2]);
}

#[test]
fn it_forms_square_with_horsemen_on_its_flanks_and_says_so() {
    after_moving(&Setup::new("line D5 v cavalry C5 E, cavalry E5 W"), |scene, made| {
        scene[A].formation == Formation::Square && motive(made, A) == Some(Motive::Danger)
    });
}

#[test]
fn it_halts_rather_than_charge_a_square() {
    let mut scene = Scene::new("cavalry D6 v line D4");
    scene.go(A, "D4").order(Order::React).roll(&[6]);
    assert_eq!(PLAYERS.map(|player| order(&scene, player)), [Order::Halt; 2]);
    after_moving(&Setup::new("cavalry D5 v square D4"), |scene, _| scene[A].at != at("D4"));
}

#[test]
fn it_turns_a_column_on_a_square() {
    after_moving(&Setup::new("column D5 v square D4"), |scene, _| scene[A].at == at("D4"));
}

#[test]
fn it_turns_its_guns_on_a_square() {
    for player in PLAYERS {
        let mut scene = Scene::new("guns E6 v square D3, line F4");
        scene.proceed();
        assert_eq!(order(&scene, player), Order::Aim { unit: A, aim: Some(Aim::Unit(B)) });
    }
}

#[test]
fn it_brings_up_a_support_on_the_flank() {
    after_moving(&Setup::new("column D5, line C4 NE v line D4"), |scene, _| {
        scene.battle.is_supporting(A) || scene.battle.is_supporting(B)
    });
}

#[test]
fn it_intercepts_a_pursuer() {
    let setup = Setup::new("line D3 routing full=30 hp=10, line B5 E v column D3 pursuing");
    for player in PLAYERS {
        let mut scene = setup.begin();
        scene.roll(&[0]);
        let made = moves(&mut scene, player);
        assert!(scene.battle.interceptors(C, &scene.field).eq([B]), "{player:?}: {made:#?}");
    }
}

#[test]
fn it_unlimbers_where_there_is_a_field_of_fire_and_nowhere_else() {
    after_moving(&Setup::new("limbered D7 v column D4 N"), |scene, _| {
        scene[A].formation == Formation::Deployed && scene.battle.covers(A, at("D4"), &scene.field)
    });
    let masked = Setup::new("limbered D7 v column D4 N").ground(Ground::Woods, "B6 C6 D6 E6 F6");
    after_moving(&masked, |scene, _| scene[A].formation == Formation::Limbered);
}

pub fn village(armies: &str) -> Setup {
    Setup::new(armies).ground(Ground::Buildings, "D6").edit(|scenario| {
        scenario.objectives =
            vec![Objective { name: "the village".into(), at: at("D6"), held_by: Some(BLUE) }];
    })
}

#[test]
fn it_garrisons_a_village_that_it_must_hold_and_is_not_drawn_out() {
    after_moving(&village("line D7 v column D2"), |scene, _| scene[A].at == at("D6"));
    for player in PLAYERS {
        let mut scene = village("line D6 v column D4 hp=5, line F3").begin();
        for _ in 0..4 {
            moves(&mut scene, player);
            scene.hold_fire().hold_fire();
            assert_eq!(scene[A].at, at("D6"), "{player:?}");
        }
    }
}

#[test]
fn it_keeps_to_a_written_order_to_hold_a_village() {
    let setup = village("line D6 brigade=1 v column D3").command(CommandSystem::WrittenOrders);
    after_moving(&setup, |scene, made| {
        made.is_empty() && scene.battle[FIRST].directive == Directive::Hold
    });
    let attack = Setup::new("line D6 brigade=1 v column D3").command(CommandSystem::WrittenOrders);
    after_moving(&attack, |scene, _| {
        scene.battle[FIRST].courier.map(|(_, order)| order) == Some(Directive::Attack(at("D3")))
    });
}

#[test]
fn it_does_not_shuffle_on_the_spot() {
    for player in PLAYERS {
        let mut scene = village("line D6, line E7, cavalry C7, guns F6 v line A1 N").begin();
        let mut bounds = Vec::new();
        for _ in 0..10 {
            bounds.push(moves(&mut scene, player).len());
            scene.hold_fire().hold_fire();
        }
        assert_eq!(bounds[7..], [0; 3], "{player:?}: {bounds:?}");
    }
}

#[test]
fn it_rallies_routers() {
    after_moving(&Setup::new("line D3 routing shaken v line H1"), |scene, _| {
        scene[A].control == Control::InHand
    });
}

#[test]
fn it_deploys_its_guns_clear_of_woods_and_garrisons_what_it_holds() {
    let setup = village("guns H7, line B7 v line D2").ground(Ground::Woods, "G6 H6 I6");
    let mut scene = setup.ground(Ground::Buildings, "D7").deploying();
    moves(&mut scene, Player::Script);
    assert_eq!((scene[B].at, scene[A].formation), (at("D7"), Formation::Deployed));
    assert!(scene[A].at.distance(at("H6")) > 1, "{}", scene[A].at);
}

#[test]
fn beaten_in_a_campaign_it_withdraws_unless_it_is_rash_or_cornered() {
    let armies = "line D7 hp=1, line F7 hp=5, line H8 hp=5, line A8 hp=5 v column D4, column E4, column F4, cavalry G4, heavy-guns C4, cavalry B4";
    let scene = Setup::alone(armies).begin();
    let concedes = |temperament, may_withdraw| {
        let stakes = Stakes { defender: None, may_withdraw };
        let brief = Brief { temperament, stakes, ..Brief::of(Player::Search) };
        decision(&scene, brief, &mut Intentions::default()).order == Order::Concede
    };
    assert!(concedes(Temperament::Steady, true));
    assert!(!concedes(Temperament::Rash, true) && !concedes(Temperament::Steady, false));
}
