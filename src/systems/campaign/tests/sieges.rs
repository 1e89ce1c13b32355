use super::scene::*;
use crate::model::army::Fate::*;
use crate::model::army::{GeneralId, RegimentId, Strength, Walls};

pub const ARMY: &str = "units = [{ name = 'Foot', men = 6000 }]";
const WITH_A_TRAIN: &str = "units = [{ name = 'Foot', men = 6000 },
    { name = 'Train', arm = 'artillery', style = 'siege', men = 400, guns = 40 }]";
pub const GARRISON: &str =
    "side = 'opponent'\ngarrison = true\nunits = [{ name = 'Garrison', men = 2000 }]";
const RELIEF: &str = "side = 'opponent'\nunits = [{ name = 'Relief', men = 5000 }]";

/// With 40 guns, the besiegers' 3 brings down one point of wall, and the garrison's 1 costs them 20 men.
const USUAL: [u8; 2] = [3, 1];

/// Home, Gate, Fort, Beyond, and a long road to Far.
pub fn frontier(fort: &str, columns: &[(&str, &str)], changes: &str) -> Scene {
    let fort = format!("'location', objective = true, hostile = true, fortress = 4, {fort}");
    let places = [
        ("Home", "'location', friendly = true, objective = true"),
        ("Gate", ""),
        ("Fort", &fort),
        ("Beyond", ""),
        ("Far", "'location', objective = true, hostile = true"),
    ];
    let roads = ["Home-Gate", "Gate-Fort", "Fort-Beyond", "Beyond-Far, length = 12"];
    Scene::on_roads(&places, &roads, columns, changes)
}

fn besieged(fort: &str, army: &str, others: &[(&str, &str)]) -> (Scene, Area) {
    let mut scene = frontier(fort, &[&[("Gate", army), ("Fort", GARRISON)], others].concat(), "");
    let fort = scene.find("Fort");
    scene.order(Order::Besiege(fort));
    (scene, fort)
}

/// Lets the next turn come, and rolls its siege.
fn week<'a>(scene: &'a mut Scene, dice: &[u8]) -> &'a mut Scene {
    scene.idle_until(Turn::MAX).roll(dice)
}

fn defences(scene: &Scene) -> Defences {
    scene.campaign.defences(scene.find("Fort"), &scene.theatre).unwrap()
}

fn is_asked(scene: &Scene) -> Option<Turning> {
    let turning = scene.campaign.siege(scene.find("Fort")).unwrap().turning;
    assert_eq!(scene.offers(Order::Storm), turning.is_some());
    turning
}

#[test]
fn it_takes_twice_the_garrison_to_invest_a_place() {
    for (men, can) in [(3999, false), (4000, true)] {
        let army = format!("units = [{{ name = 'Foot', men = {men} }}]");
        let mut scene = frontier("", &[("Gate", &army), ("Fort", GARRISON)], "");
        let fort = scene.find("Fort");
        assert_eq!(scene.offers(Order::Besiege(fort)), can);
        if !can {
            assert_eq!(scene.refusal(Order::Besiege(fort)), Refusal::TooFewToInvest(fort));
        }
    }
}

#[test]
fn no_place_is_invested_from_afar_or_with_an_army_before_it() {
    let mut scene = frontier("", &[("Home", ARMY), ("Fort", GARRISON)], "");
    let [fort, far] = ["Fort", "Far"].map(|name| scene.find(name));
    assert_eq!(scene.refusal(Order::Besiege(fort)), Refusal::NotOutside(fort));
    assert_eq!(scene.refusal(Order::Besiege(far)), Refusal::NoWalls(far));
    let mut scene = frontier("", &[("Gate", ARMY), ("Fort", GARRISON), ("Fort", THEIR_FOOT)], "");
    assert_eq!(scene.refusal(Order::Besiege(fort)), Refusal::ArmyInTheField(fort));
}

#[test]
fn a_besieged_place_no_longer_blocks_the_road() {
    let (mut scene, _) = besieged("", ARMY, &[("Home", FOOT)]);
    assert_eq!(scene.march(3, "Beyond").area(THIRD), "Beyond");
}

#[test]
fn a_turn_brings_down_wall_and_costs_both_sides_men_and_the_garrison_a_ration() {
    let (mut scene, _) = besieged("provisions = 5", WITH_A_TRAIN, &[]);
    week(&mut scene, &[3, 4]);
    assert_eq!(defences(&scene), Defences { walls: 4, standing: 3, food: Some(4), defiance: 0 });
    assert_eq!([FIRST, SECOND].map(|id| scene.campaign.men(id)), [6400 - 80, 2000 - 80]);
}

#[test]
fn a_sortie_undoes_the_turns_work() {
    let (mut scene, _) = besieged("", WITH_A_TRAIN, &[]);
    week(&mut scene, &[6, 6]);
    assert_eq!(defences(&scene).standing, 4);
    assert_eq!([FIRST, SECOND].map(|id| scene.campaign.men(id)), [6400 - 180, 2000 - 60]);
}

#[test]
fn the_besieger_is_asked_only_at_a_breach_and_when_the_walls_are_down() {
    let (mut scene, _) = besieged("", WITH_A_TRAIN, &[]);
    let asked = [(); 4].map(|()| is_asked(week(&mut scene, &USUAL)));
    assert_eq!(asked, [None, Some(Turning::Breach), None, Some(Turning::WallsDown)]);
}

#[test]
fn a_blockade_is_reported_now_and_then_and_ends_in_starvation() {
    let (mut scene, fort) = besieged("provisions = 6", ARMY, &[]);
    let asked = [(); 9].map(|()| is_asked(week(&mut scene, &[1])));
    let (report, hunger) = (Some(Turning::Report), Some(Turning::Hunger));
    assert_eq!(asked, [None, None, None, report, None, hunger, None, None, None]);
    assert_eq!(scene.campaign.men_inside(fort), 1458, "a tenth in each of three turns");
    week(&mut scene, &[1]);
    assert!(scene.campaign.is_held_by(fort, Side::First));
    assert_eq!(scene.strength(1).lost(), 2000);
}

#[test]
fn a_general_who_lies_wounded_in_a_fortress_is_taken_with_it() {
    let garrison = format!("generals = [{{ name = 'Governor', rating = 1 }}]\n{GARRISON}");
    let mut scene = frontier("provisions = 1", &[("Gate", ARMY), ("Fort", &garrison)], "");
    let (fort, governor) = (scene.find("Fort"), GeneralId(0));
    scene.campaign.set_fate(governor, GeneralsFate::Wounded, 20, &scene.theatre);
    scene.order(Order::Besiege(fort));
    while !scene.campaign.is_held_by(fort, Side::First) {
        assert_eq!(scene.campaign.fate_of(governor), GeneralsFate::Wounded);
        week(&mut scene, &[1]);
    }
    assert_eq!(scene.campaign.fate_of(governor), GeneralsFate::Captured);
}

#[test]
fn ships_feed_a_port() {
    let places =
        [("Port", "'location', friendly = true, port = true, fortress = 2, provisions = 1")];
    let places = [&places[..], &[("Gate", ""), ("Goal", OBJECTIVE)]].concat();
    let columns =
        [("Gate-Goal 8", FOOT), ("Port", &format!("garrison = true\n{FOOT}")), ("Gate", RELIEF)];
    let mut scene = Scene::on_roads(&places, &["Port-Gate", "Gate-Goal, length = 9"], &columns, "");
    let port = scene.find("Port");
    scene.pass_to(Side::Second).order(Order::Besiege(port));
    for _ in 0..7 {
        week(&mut scene, &[1]);
    }
    assert_eq!(scene.campaign.defences(port, &scene.theatre).unwrap().food, None);
    assert_eq!(scene.campaign.men_inside(port), 900);
}

/// At a breach, with no relief in sight: +3.
fn at_a_breach(others: &[(&str, &str)]) -> (Scene, Area) {
    let (mut scene, fort) = besieged("", WITH_A_TRAIN, others);
    week(week(&mut scene, &USUAL), &USUAL);
    (scene, fort)
}

#[test]
fn a_summons_is_refused_or_the_garrison_marches_out_or_into_captivity() {
    for (die, falls, withdrawn, lost) in
        [(3, false, 0, 160), (4, true, 1840, 160), (6, true, 0, 2000)]
    {
        let (mut scene, fort) = at_a_breach(&[]);
        scene.order(Order::Summon).roll(&[die]);
        let garrison = scene.strength(2);
        assert_eq!(scene.campaign.is_held_by(fort, Side::First), falls, "{die}");
        assert_eq!((garrison.withdrawn(), garrison.lost()), (withdrawn, lost), "{die}");
    }
}

#[test]
fn a_garrison_with_an_army_to_go_to_marches_out_to_its_nearest_town() {
    let (mut scene, _) = at_a_breach(&[("Far", RELIEF)]);
    scene.order(Order::Summon).roll(&[4]);
    assert_eq!((&*scene.area(SECOND), scene.campaign.men(SECOND)), ("Far", 1840));
}

#[test]
fn each_refusal_makes_the_next_summons_and_the_storm_harder() {
    let (mut scene, fort) = at_a_breach(&[]);
    let added = |scene: &Scene| scene.campaign.resolve(fort, &scene.theatre).added();
    assert_eq!(added(&scene), 3);
    assert_eq!(
        is_asked(week(scene.order(Order::Summon).roll(&[1]), &[1, 1])),
        Some(Turning::Report)
    );
    assert_eq!(added(&scene), 2);
    assert_eq!(scene.order(Order::Storm).engagement().walls.unwrap().defiance, 1);
}

#[test]
fn only_so_many_can_reach_the_walls() {
    let party = |scene: &Scene| {
        let storm = scene.engagement();
        let men = storm.forces.attacker.troops.iter().map(|it| it.men).collect::<Vec<_>>();
        (men, storm.walls.unwrap())
    };
    let mut scene = frontier("", &[("Gate", WITH_A_TRAIN), ("Fort", GARRISON)], "");
    let fort = scene.find("Fort");
    let whole = Walls { manned: 4, breach: false, defiance: 0 };
    assert_eq!(party(scene.order(Order::Attack(fort))), (vec![2000], whole));
    let breached = Walls { manned: 2, breach: true, defiance: 0 };
    assert_eq!(party(at_a_breach(&[]).0.order(Order::Storm)), (vec![2760], breached));
}

#[test]
fn a_party_at_a_breach_is_never_a_man_short_of_half_as_many_again() {
    let (mut scene, _) = besieged("", WITH_A_TRAIN, &[]);
    week(week(&mut scene, &[2, 1]), &[5, 1]);
    scene.campaign.take_from(&[RegimentId(2)], 1, Strength::lose);
    let forces = scene.order(Order::Storm).engagement().forces;
    assert_eq!((forces.attacker.men(), forces.defender.men()), (2759, 1839));
}

#[test]
fn defiance_has_a_limit_and_does_not_help_the_starving() {
    let (mut scene, _) = besieged("provisions = 8", ARMY, &[]);
    let mut in_a_storm = Vec::new();
    for _ in 0..4 {
        week(&mut scene, &[1]);
    }
    for _ in 0..5 {
        let storm = scene.campaign.prospect(Order::Storm, &scene.theatre).unwrap().engagement();
        in_a_storm.push(storm.walls.unwrap().defiance);
        week(scene.order(Order::Summon).roll(&[1]), &[1]);
    }
    assert_eq!(in_a_storm, [0, 1, 2, 2, 0]);
}

#[test]
fn a_train_cannot_attack() {
    let train = "units = [{ name = 'Train', arm = 'artillery', style = 'siege', men = 400 }]";
    let mut scene = Scene::new("oo", &[("A1", train), ("B1", THEIR_FOOT)]);
    assert_eq!(scene.refusal(Order::Attack(at("B1"))), Refusal::TrainCannotAttack);
}

#[test]
fn a_handful_cannot_man_great_walls() {
    let mut scene = frontier("", &[("Gate", ARMY), ("Fort", THEIR_GARRISON)], "");
    let fort = scene.find("Fort");
    assert_eq!(scene.order(Order::Attack(fort)).engagement().walls.unwrap().manned, 0);
}

#[test]
fn a_storm_takes_the_place_only_if_the_garrison_is_beaten_and_the_siege_survives_a_repulse() {
    for (ours, theirs, falls) in
        [(Holds, Defeated, true), (Holds, Withdraws, false), (Routed, Holds, false)]
    {
        let (mut scene, fort) = at_a_breach(&[]);
        scene.order(Order::Storm).settle((ours, 0), (theirs, 0));
        assert_eq!(scene.campaign.is_held_by(fort, Side::First), falls);
        assert_eq!(scene.campaign.siege(fort).is_some(), !falls);
        assert_eq!(defences(&scene).defiance, u8::from(!falls));
        assert!(scene.campaign.has_a_train(FIRST, &scene.theatre));
    }
}

#[test]
fn raising_a_siege_takes_no_time_and_the_breach_mends_slowly() {
    let (mut scene, fort) = at_a_breach(&[]);
    let turn = scene.campaign.turn();
    scene.order(Order::RaiseTheSiege);
    assert!(scene.offers(Order::March) && scene.campaign.turn() == turn);
    assert_eq!((&*scene.area(FIRST), scene.campaign.siege(fort)), ("Gate", None));
    let standing = [1, 4, 5].map(|later| defences(scene.idle_until(turn + later)).standing);
    assert_eq!(standing, [3, 3, 4]);
}

#[test]
fn the_besieger_is_asked_when_a_relief_comes_nearer() {
    let (mut scene, _) = besieged("", ARMY, &[("Beyond-Far 2", RELIEF)]);
    assert_eq!(is_asked(week(&mut scene, &[1])), None, "it is out of sight");
    scene.order(Order::Wait).march(1, "Beyond-Far 1");
    assert_eq!(is_asked(week(&mut scene, &[1])), Some(Turning::Relief));
    assert_eq!(is_asked(week(&mut scene, &[1])), None, "it has come no nearer");
}

#[test]
fn a_relief_is_fought_without_the_trench_guard_and_the_garrison_may_sally() {
    for (die, attackers) in [(4, 5000), (5, 7000)] {
        let (mut scene, fort) = besieged("", ARMY, &[("Beyond", RELIEF)]);
        scene.order(Order::Attack(fort)).order(Order::GiveBattle);
        scene.order(Order::MarchToTheGuns).roll(&[die]);
        let forces = scene.engagement().forces;
        assert_eq!((forces.attacker.men(), forces.defender.men()), (attackers, 4000));
    }
}

#[test]
fn beaten_besiegers_give_up_the_siege_and_in_a_rout_their_train() {
    for (fate, keeps_the_train) in [(Defeated, true), (Routed, false)] {
        let (mut scene, fort) = besieged("", WITH_A_TRAIN, &[("Beyond", RELIEF)]);
        scene.order(Order::Attack(fort)).order(Order::GiveBattle).order(Order::Stay);
        assert_eq!(scene.engagement().forces.defender.troops.len(), 1, "the train does not fight");
        scene.settle((Holds, 0), (fate, 0));
        assert_eq!(scene.campaign.siege(fort), None);
        assert_eq!(scene.campaign.has_a_train(FIRST, &scene.theatre), keeps_the_train);
    }
}

#[test]
fn a_train_is_slow_and_keeps_off_tracks() {
    let places = [("Start", ""), ("By road", ""), ("By track", ""), ("Goal", OBJECTIVE)];
    let roads = ["Start-By road, length = 6", "Start-By track, kind = 'track'", "By road-Goal"];
    let reach = |army| Scene::on_roads(&places, &roads, &[("Start", army)], "").reach(4);
    assert_eq!(reach(ARMY), "By track Start-By road 4");
    assert_eq!(reach(WITH_A_TRAIN), "Start-By road 2");
}
