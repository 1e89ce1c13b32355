use rayon::prelude::*;

use super::*;
use crate::base::dice::{Generator, Stream};
use crate::base::engine::harness::play_at_random;
use crate::base::engine::{ByRole, Engine, Input, Need, Role, Unrecorded};
use crate::base::grid::Facing;
use crate::bridge::ground::{Landscape, generate_ground};
use crate::bridge::kit::Kit;
use crate::game::tests::{at_a_fight, builtin_campaigns};
use crate::model::army::{Condition, Fate, Outcome, Terrain};
use crate::model::rules::Shift;
use crate::opponent::{Brief, Player};
use crate::systems::battle::{Battle, Control, Field, Order, Presence, Step, Troop, Verdict};

fn mustered(engagement: &Engagement) -> (Field, Ranks) {
    let rules = Rules::with("");
    let (scenario, ranks) = muster(
        engagement,
        String::new(),
        BySide::new(|_| (String::new(), Colour::Red)),
        &Kit::default(),
        &rules,
    );
    (Field::new(Arc::new(scenario), &rules), ranks)
}

fn due(campaign: &str, seed: u64) -> Engagement {
    let game = at_a_fight(campaign, seed);
    game.on_map().and_then(|(campaign, theatre)| campaign.engagement(theatre)).unwrap()
}

fn fought(field: &Field, mut order: impl FnMut(&Battle) -> Order) -> (Battle, Verdict) {
    let (mut battle, mut dice) =
        (Battle::begin(field, &mut Unrecorded), Generator::new(1, Stream::Dice));
    loop {
        let input = match battle.need(field) {
            Need::Order(_) => Input::Order(order(&battle)),
            Need::Roll(request) => Input::Roll(dice.reading(request)),
            Need::Finished(verdict) => return (battle, verdict),
        };
        battle.apply(field, input, &mut Unrecorded).unwrap();
    }
}

#[test]
fn on_a_thousand_fields_every_arm_can_deploy_and_reach_the_enemy() {
    let theatre = builtin_campaigns().into_iter().find(|(id, _)| id == "peninsula").unwrap().1;
    let rules = Rules::with("");
    for seed in 0..1000 {
        let mut engagement = quick_engagement(&theatre, 18, seed);
        engagement.site.town = seed % 2 == 0;
        let (scenario, _) = muster(
            &engagement,
            String::new(),
            BySide::new(|_| (String::new(), Colour::Red)),
            &Kit::default(),
            &rules,
        );
        for (index, card) in scenario.units.iter().enumerate() {
            let at = card.start.at;
            assert!(
                scenario.depth(at, card.side) < 2 && scenario.is_open_to(at, card.troop),
                "seed {seed}"
            );
            assert!(
                scenario.units[..index].iter().all(|other| other.start.at != at),
                "seed {seed}"
            );
            let steps = scenario.distances([at], card.troop);
            assert!(
                scenario.units.iter().all(|other| steps.get(other.start.at) < Some(&u16::MAX)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_ground_suits_the_area_and_is_the_same_each_time() {
    let count = |landscape, wanted: &[Ground]| -> usize {
        let fields = (0..50).map(|seed| generate_ground(landscape, (12, 8), seed));
        fields
            .map(|field| {
                field.squares().filter(|&at| wanted.contains(field.get(at).unwrap())).count()
            })
            .sum()
    };
    let open = Landscape { terrain: Terrain::Open, river: false, town: false };
    let (rough, broken) =
        (Landscape { terrain: Terrain::Rough, ..open }, [Ground::Woods, Ground::SteepHill]);
    assert!(count(rough, &broken) > 2 * count(open, &broken));
    assert_eq!(
        [open, Landscape { river: true, ..open }]
            .map(|landscape| count(landscape, &[Ground::Crossing])),
        [0, 50]
    );
    assert_eq!(count(Landscape { town: true, ..open }, &[Ground::Buildings]), 150);
    assert_eq!(generate_ground(rough, (12, 8), 7), generate_ground(rough, (12, 8), 7));
    assert_ne!(generate_ground(rough, (12, 8), 7), generate_ground(rough, (12, 8), 8));
}

#[test]
fn every_man_is_in_one_unit_whatever_the_size_of_the_armies() {
    for (campaign, times, divided_by) in
        [("peninsula", 1, 1), ("peninsula", 40, 1), ("upper-egypt", 1, 1), ("upper-egypt", 1, 100)]
    {
        let mut engagement = due(campaign, 2);
        for troops in &mut engagement.forces.attacker.troops {
            troops.men = (troops.men * times / divided_by).max(1);
            troops.full = (troops.full * times / divided_by).max(1);
        }
        let (field, ranks) = mustered(&engagement);
        let everyone = Outcome::new(ByRole::new(|_| Fate::Holds), ranks.concat());
        for force in Role::BOTH.map(|role| &engagement.forces[role]) {
            assert!(
                force.troops.iter().all(|troops| everyone.loss_of(troops.regiment) == troops.men)
            );
            assert!((1..=18).contains(
                &field.scenario.units.iter().filter(|card| card.side == force.side).count()
            ));
        }
    }
}

#[test]
fn hit_points_are_a_regiments_share_of_its_full_strength_and_at_least_one() {
    let mut engagement = due("upper-egypt", 2);
    let role = engagement.role_of(Side::First);
    let points = [4, 2, 0].map(|quarters| {
        let troops = &mut engagement.forces[role].troops;
        troops.truncate(1);
        troops[0].men = (troops[0].full * quarters / 4).max(1);
        mustered(&engagement).0.scenario.units[0].hit_points
    });
    assert_eq!(points, [10, 5, 1], "a veteran battalion");
}

#[test]
fn weariness_and_a_general_shift_what_an_army_can_bear() {
    let mut force = due("upper-egypt", 2).forces.attacker;
    let rules = MusterRules { general: [Shift(0), Shift(1), Shift(2)], ..Rules::with("").muster };
    force.troops.iter_mut().for_each(|troops| troops.condition = Condition::default());
    force.general.as_mut().unwrap().rating = 3;
    assert_eq!(resolve(&force, &rules), 2);
    force
        .troops
        .iter_mut()
        .for_each(|troops| (troops.condition.tired, troops.condition.unsupplied) = (true, true));
    assert_eq!(resolve(&force, &rules), 0);
}

#[test]
fn an_ambushed_army_starts_in_column_cannot_deploy_and_moves_second() {
    let engagement = Engagement { meeting: Meeting::Ambush, ..due("peninsula", 2) };
    let (scenario, victim) = (mustered(&engagement).0.scenario, engagement.forces.defender.side);
    let mut foot =
        scenario.units.iter().filter(|card| card.side == victim && card.troop == Troop::Infantry);
    assert!(foot.all(|card| card.start.formation == Formation::Column));
    assert_eq!(
        (scenario.attacker, scenario.sides[victim].deploys, scenario.sides[!victim].deploys),
        (Some(!victim), false, true)
    );
}

#[test]
fn conceding_is_a_defeat_and_a_day_without_a_decision_sends_the_attacker_back() {
    let mut engagement = due("peninsula", 2);
    (engagement.meeting, engagement.site.town) = (Meeting::Attack, false);
    let (field, ranks) = mustered(&engagement);
    let result = |order: fn(&Battle) -> Order| {
        let (battle, verdict) = fought(&field, order);
        let outcome =
            outcome(&battle, &field, verdict, &ranks, &engagement, &Rules::with("").muster);
        (
            outcome.fates.attacker,
            outcome.fates.defender,
            outcome.losses.iter().map(|loss| loss.men).sum::<u32>(),
        )
    };
    assert_eq!(
        result(|battle| if *battle.step() == Step::Move { Order::Concede } else { Order::Proceed }),
        (Fate::Defeated, Fate::Holds, 0)
    );
    let passive = |battle: &Battle| match battle.step() {
        &Step::Fire(side) => battle
            .army(side)
            .find(|(_, unit)| unit.bound.aim.is_some())
            .map_or(Order::Proceed, |(unit, _)| Order::Aim { unit, aim: None }),
        _ => Order::Proceed,
    };
    assert_eq!(result(passive), (Fate::Withdraws, Fate::Holds, 0));
}

#[test]
fn a_lost_hit_point_costs_part_of_its_men_and_most_in_a_unit_that_is_destroyed() {
    let engagement = due("peninsula", 2);
    let (field, ranks) = mustered(&engagement);
    let mut random = Generator::new(0, Stream::Opponent);
    let (battle, verdict) = fought(&field, |battle| {
        Brief::of(Player::Script)
            .decide(battle, &field, &mut Default::default(), &mut random)
            .unwrap()
            .order
    });
    let expected = battle.ids().zip(&ranks).map(|(id, members)| {
        let (unit, men) =
            (&battle[id], f64::from(members.iter().map(|member| member.men).sum::<u32>()));
        let gone = 1.0 - f64::from(unit.hp) / f64::from(field.card(id).hit_points);
        let share = if verdict.winner == Some(!unit.side) { 0.45 } else { 0.25 };
        if unit.presence == Presence::Lost { men * 0.55 } else { men * gone * share }
    });
    let lost: u32 = outcome(&battle, &field, verdict, &ranks, &engagement, &Rules::with("").muster)
        .losses
        .iter()
        .map(|loss| loss.men)
        .sum();
    assert!(
        lost > 0 && (f64::from(lost) - expected.sum::<f64>()).abs() <= ranks.len() as f64 / 2.0
    );
}

/// Any ground, any troops, anywhere on a small table so that they soon meet, under any switches.
fn random_field(seed: u64, printed: &Rules) -> Field {
    use crate::model::rules::{Evade, FreeHits, PipDice, Stationary};
    let dice = &mut Generator::new(seed, Stream::Terrain);
    let coin = |dice: &mut Generator| dice.face(2) == 1;
    let mut rules = printed.clone();
    let battle = &mut rules.battle;
    for switch in [
        &mut battle.movement.squares_may_move,
        &mut battle.fire.bonuses_help,
        &mut battle.fire.columns_fire,
        &mut battle.fire.closing_fire,
        &mut battle.melee.free_turn_spoils_impact,
        &mut battle.pursuit.every_bound,
        &mut battle.morale.broken_brigades_count,
    ] {
        *switch = coin(dice);
    }
    battle.command.pips = if coin(dice) { PipDice::PerArmy } else { PipDice::PerBrigade };
    battle.command.range = if dice.face(4) == 1 { 3 } else { 0 };
    battle.contact.evade = if coin(dice) { Evade::AnyCharge } else { Evade::CavalryFromTwoSquares };
    battle.melee.stationary =
        if coin(dice) { Stationary::DidNotMove } else { Stationary::NotPursuing };
    battle.melee.most_supports = if coin(dice) { 1 } else { 5 };
    battle.pursuit.free_hits = if coin(dice) { FreeHits::One } else { FreeHits::Dice };

    let features = [
        Ground::Cover,
        Ground::Buildings,
        Ground::Woods,
        Ground::Hill,
        Ground::SteepHill,
        Ground::River,
        Ground::Crossing,
    ];
    let (width, height) = (3 + dice.face(3), 3 + dice.face(3));
    let ground = Grid::new(width, height, |_| {
        if dice.face(4) == 1 { *dice.choose(&features).unwrap() } else { Ground::Open }
    });
    let systems = [
        CommandSystem::Pips,
        CommandSystem::Free,
        CommandSystem::Cards,
        CommandSystem::WrittenOrders,
    ];
    let mut scenario = Scenario {
        title: String::new(),
        summary: String::new(),
        briefing: String::new(),
        ground,
        open_woods: dice.face(4) == 1,
        sides: BySide::new(|_| ArmyList {
            name: String::new(),
            colour: Colour::Red,
            command: *dice.choose(&systems).unwrap(),
            resolve: dice.face(6) as i8 - 2,
            deploys: dice.face(40) == 1,
        }),
        attacker: *dice.choose(&[None, Some(Side::First), Some(Side::Second)]).unwrap(),
        turn_limit: 1 + u16::from(dice.face(5)),
        objectives: vec![Objective {
            name: String::new(),
            at: Square { x: 1, y: 1 },
            held_by: None,
        }],
        brigades: Vec::new(),
        units: Vec::new(),
        lessons: Vec::new(),
    };
    let troops = [
        Troop::Infantry,
        Troop::Infantry,
        Troop::Infantry,
        Troop::LightInfantry,
        Troop::LightCavalry,
        Troop::Cavalry,
        Troop::Cavalry,
        Troop::Artillery,
        Troop::HeavyArtillery,
        Troop::HorseArtillery,
    ];
    for (side, is_headquarters) in
        Side::BOTH.into_iter().flat_map(|side| [(side, true), (side, false)])
    {
        let brigade = BrigadeId(scenario.brigades.len() as u8);
        scenario.brigades.push(BrigadeList { name: String::new(), side, is_headquarters });
        for _ in 0..dice.face(3) {
            let troop = *dice.choose(&troops).unwrap();
            let free: Vec<_> = scenario
                .ground
                .squares()
                .filter(|&at| scenario.units.iter().all(|card| card.start.at != at))
                .collect();
            let start = Posture {
                at: *dice.choose(&free).unwrap(),
                facing: *dice.choose(&Facing::ALL).unwrap(),
                formation: *dice.choose(troop.formations()).unwrap(),
            };
            if !scenario.is_open_to(start.at, troop) || start.formation == Formation::Square {
                *scenario.ground.get_mut(start.at).unwrap() = Ground::Open;
            }
            let (lancers, screen) =
                (troop.is_cavalry() && coin(dice), troop == Troop::Infantry && coin(dice));
            let arrives = if dice.face(10) == 1 { 2 } else { 0 };
            scenario.units.push(RecordCard {
                name: String::new(),
                side,
                brigade,
                troop,
                hit_points: 2 + dice.face(8),
                lancers,
                screen,
                start,
                arrives,
            });
        }
    }
    Field::new(Arc::new(scenario), &rules)
}

fn the_table_makes_sense(battle: &Battle, field: &Field) {
    for (id, unit) in battle.on_table() {
        assert!(
            (1..=field.card(id).hit_points).contains(&unit.hp)
                && field.scenario.is_open_to(unit.at, unit.troop),
            "{unit:?}"
        );
        assert!(unit.troop.formations().contains(&unit.formation), "{unit:?}");
        assert_eq!(battle.unit_at(unit.at, unit.side), Some(id), "two friends share a square");
        let enemy = battle.in_contact_with(id).map(|enemy| &battle[enemy]);
        assert!(
            unit.control != Control::Pursuing || enemy.is_some_and(|enemy| enemy.is_routing()),
            "{unit:?} pursues nobody"
        );
        let has_reason = |one: &crate::systems::battle::Unit| one.bound.charged || one.is_routing();
        assert!(
            enemy.is_none_or(|enemy| has_reason(unit) || has_reason(enemy)),
            "a melee was left unfought: {unit:?}"
        );
    }
}

/// For the long run: `BATTLES=100000 cargo test --release random_battles`.
#[test]
fn random_battles_keep_the_contract() {
    let battles = std::env::var("BATTLES").map_or(600, |count| count.parse().unwrap());
    let printed = Rules::with("");
    (0..battles).into_par_iter().for_each(|seed| {
        let field = random_field(seed, &printed);
        play_at_random(Battle::begin(&field, &mut Unrecorded), &field, seed, |battle| {
            the_table_makes_sense(battle, &field)
        });
    });
}
