mod battle;
mod dice;
mod fuzz;
mod seats;
mod sieges;
mod standing_orders;
mod umpire;

use std::sync::Arc;

use super::*;
use crate::base::engine::harness::play_at_random;
use crate::base::engine::{BySide, Side};
use crate::files::scenario::builtin::{builtin, find};
use crate::model::rules::HouseRules;
use crate::opponent::{Level, Player};

pub fn begin(id: &str, seed: u64, own_dice: bool) -> (Game, Entry) {
    Game::begin(
        &find(id.as_ref(), &HouseRules(None), seed).unwrap(),
        seed,
        own_dice,
        Computer::new(
            Computer::SECOND_SIDE,
            Opponent { level: Level::Colonel, ..Opponent::default() },
        ),
    )
}

/// A built-in campaign without its written events.
fn uneventful(id: &str, seed: u64) -> (Game, Entry) {
    let (_, mut theatre) = builtin_campaigns().into_iter().find(|it| it.0 == id).unwrap();
    Arc::make_mut(&mut theatre.scenario).events.clear();
    let opponent = Opponent { level: Level::Colonel, ..Opponent::default() };
    Game::begin(
        &Subject::Campaign(theatre),
        seed,
        false,
        Computer::new(Computer::SECOND_SIDE, opponent),
    )
}

/// The opposed campaign, with a person on each side.
pub fn between_people(seed: u64) -> (Game, Entry) {
    let subject = find("salamanca".as_ref(), &HouseRules(None), seed).unwrap();
    Game::begin(&subject, seed, false, Computer::default())
}

pub fn egypt(seed: u64, own_dice: bool) -> (Game, Entry) {
    begin("upper-egypt", seed, own_dice)
}

pub fn builtin_campaigns() -> Vec<(String, Theatre)> {
    let campaigns = builtin().unwrap().into_iter().filter_map(|(id, subject)| match subject {
        Subject::Campaign(theatre) => Some((id, theatre)),
        Subject::Battle(..) => None,
    });
    campaigns.collect()
}

/// The documented map of places, with boats on its river, and if it is `opposed`, ships on both sides.
pub fn portugal(opposed: bool) -> Theatre {
    let boats = "[[column]]\nname = 'The boats'\nat = 'Lisbon'\nunits = [{ name = 'Boats', arm = 'boats', capacity = 2500 }]";
    let french = "[[column]]\nname = 'Soult'\nside = 'opponent'\nat = 'Oporto'\nunits = [{ name = 'Merle', men = 2500 }, { name = 'Foy', men = 1500 }]
        [[column]]\nname = 'Lapisse'\nside = 'opponent'\nat = 'Alcántara'\nunits = [{ name = 'Lapisse', men = 2000 }]";
    let text = include_str!("../../../docs/example-places.toml")
        .replace("colour = \"blue\"", "colour = 'blue'\nships = 2600");
    let text = format!("{text}\n{boats}\n{}", if opposed { french } else { "" });
    let source = crate::base::document::Source::new("portugal", &text);
    crate::files::scenario::campaign::read_campaign(&source, &crate::model::rules::Rules::with(""))
        .unwrap()
}

pub fn tally(
    subject: &Subject,
    players: [Player; 2],
    first_seed: u64,
    games: u64,
) -> crate::lab::Tally {
    let fights = crate::lab::Fights::OffTable;
    let trial = crate::lab::Trial { players, swap: false, fights, first_seed, games };
    crate::lab::simulate(&[|_| subject.clone()], trial, &Default::default(), |_| {})
        .tallies
        .remove(0)
}

/// A campaign played by the computer until a fight is due.
pub fn at_a_fight(id: &str, seed: u64) -> Game {
    let (mut game, _) = begin(id, seed, false);
    while !game.choices().contains(&Choice::Order(Order::Fight(Settlement::Screen))) {
        game.autoplay(Player::Script).unwrap();
    }
    game
}

fn refusal(game: &mut Game, command: &str) -> String {
    let before = game.position.clone();
    let refused = game.command(command).unwrap_err().to_string();
    assert_eq!(game.position, before, "{command} changed the game");
    refused
}

fn the_ledger_balances(campaign: &crate::systems::campaign::Campaign) {
    for (_, regiment) in Side::BOTH.into_iter().flat_map(|side| campaign.ledger(side)) {
        let men = &regiment.strength;
        assert_eq!(
            men.starting() + men.drafted(),
            men.present() + men.recovering() + men.lost() + men.withdrawn()
        );
    }
}

/// The ledger balances, and every regiment with men is in one column.
fn men_are_conserved(play: &Play, theatre: &Theatre) {
    let campaign = play.campaign.as_ref().unwrap();
    the_ledger_balances(campaign);
    for side in theatre.scenario.marching_sides() {
        let serving = || campaign.ledger(side).filter(|(_, regiment)| !regiment.local);
        let starting: u32 = serving().map(|(_, regiment)| regiment.strength.starting()).sum();
        let listed: u32 = serving().map(|(id, _)| campaign.unit(id, theatre).men).sum();
        assert!(starting == listed && listed >= theatre.scenario.men_in_army(side));
        let present: u32 = serving().map(|(_, regiment)| regiment.strength.present()).sum();
        let in_columns: u32 = campaign.whole_army(side).map(|(id, _)| campaign.men(id)).sum();
        let strays = || {
            serving()
                .filter(|&(id, it)| it.strength.present() > 0 && campaign.column_of(id).is_none())
                .collect::<Vec<_>>()
        };
        assert_eq!(in_columns, present, "{:?}", strays());
    }
}

fn columns_stand_where_they_may(play: &Play, theatre: &Theatre) {
    let campaign = play.campaign.as_ref().unwrap();
    let in_an_ambush = !matches!(campaign.step(), crate::systems::campaign::Step::Orders);
    for (id, column) in Side::BOTH.into_iter().flat_map(|side| campaign.army(side)) {
        assert!(theatre.map().carries(column.area, campaign.travel(id, theatre)), "{column:?}");
        let is_a_town =
            theatre.map().is(column.area, crate::systems::campaign::PlaceKind::Location);
        let is_landing = in_an_ambush && theatre.is_a_port(column.area);
        assert!(
            !is_a_town || is_landing || campaign.may_enter(column.area, column.side),
            "{column:?}"
        );
        assert!(
            in_an_ambush || campaign.column_at(column.area, !column.side).is_none(),
            "{column:?}"
        );
    }
}

#[test]
fn random_campaigns_keep_the_contract_under_any_switches() {
    let harsh = "campaign.movement = { corners = 'always', full_roll = false, boats = 6 }
        campaign.avoid = { on_foot = 7, mounted_or_afloat = 1 }
        campaign.events.standard = { 1 = 'ambush', 2 = 'enemy-near', 3 = { supply = 0 } }
        campaign.cataract = { 1 = 0 }
        campaign.enemy.blocks_for = { 1 = 0 }
        campaign.aftermath = { disband_below = 900, withdraws = { areas = 6 } }
        off_table.cap_losses = false";
    for changes in ["", harsh, "campaign.movement = { corners = 'never', fixed = 3 }"] {
        let house = HouseRules(Some(crate::base::document::Source::new("test", changes)));
        for theatre in
            builtin_campaigns().into_iter().map(|it| it.1).chain([portugal(false), portugal(true)])
        {
            let mut theatre = theatre.with_house_rules(&house).unwrap();
            // Random orders get nowhere in the time allowed, so they are given longer and every man.
            let scenario = Arc::make_mut(&mut theatre.scenario);
            (scenario.turn_limit, scenario.recall_below) = (70, 0);
            // Short battles, so that the many which random orders pick stay quick.
            Arc::make_mut(&mut theatre.rules).muster.turn_limit = 3;
            // The year's war has as many columns as all the others together.
            for seed in 0..if theatre.scenario.columns.len() > 40 { 2 } else { 8 } {
                let (setting, start) =
                    Subject::Campaign(theatre.clone()).begin(&mut crate::base::engine::Unrecorded);
                play_at_random(start, &setting, seed, |play| {
                    men_are_conserved(play, &theatre);
                    columns_stand_where_they_may(play, &theatre);
                });
            }
        }
    }
}

#[test]
fn every_listed_command_plays_as_it_stands_and_no_two_are_alike() {
    for seed in 0..6 {
        let (mut game, _) = begin(
            ["upper-egypt", "quatre-bras", "albuera"][seed as usize % 3],
            seed,
            seed % 2 == 0,
        );
        for step in 0..120 {
            if game.is_finished() {
                break;
            }
            let commands: Vec<_> = game.choices().iter().map(|choice| game.spell(choice)).collect();
            assert_eq!(
                commands.iter().collect::<std::collections::HashSet<_>>().len(),
                commands.len()
            );
            // A battle has hundreds of choices at a step, so a different few are played each time.
            let stride = commands.len() / 12 + 1;
            for (command, choice) in
                commands.iter().zip(game.choices()).skip(step % stride).step_by(stride)
            {
                assert_eq!(game.interpret(command), Ok(choice));
                assert_eq!(&game.clone().command(command).unwrap().command, command);
            }
            game.autoplay(Player::Random).unwrap();
        }
    }
}

#[test]
fn commands_forgive_case_accents_and_spacing() {
    let (mut game, _) = egypt(1, true);
    for (typed, played) in [
        ("  Join davout's CAVALRY ", "join Davout’s cavalry"),
        ("SPLIT", "split"),
        ("send 1/21e legere", "send 1/21e Légère"),
        ("cancel", "cancel"),
        ("forced-march", "forced march"),
        ("roll  1", "roll 1"),
        ("march to Dahshur", "move I5"),
        ("roll 3, 1", "roll 3 1"),
    ] {
        assert_eq!(game.command(typed).unwrap().command, played);
    }
}

#[test]
fn a_bad_command_names_its_cause_and_what_would_be_right() {
    let (mut game, _) = egypt(1, true);
    let mut said = ["", "mrach", "roll 3", "move H4", "embark the navy", "fight off-table"]
        .map(|c| refusal(&mut game, c))
        .to_vec();
    game.command("march").unwrap();
    said.extend(
        ["roll 7", "roll 0", "roll six", "roll 1 2", "rest"].map(|c| refusal(&mut game, c)),
    );
    game.command("roll 3").unwrap();
    let moves = [
        "move H3",
        "move H10",
        "move H7",
        "move J4",
        "move Beni Suef",
        "move A1",
        "move ZZ9",
        "move AZ9",
        "move Miniya",
    ];
    said.extend(moves.map(|command| refusal(&mut game, command)));
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn the_players_own_dice_leave_the_seeded_ones_alone() {
    let (mut seeded, _) = egypt(5, false);
    let (mut own, _) = egypt(5, true);
    own.command("march").unwrap();
    let mut typed = own.clone();
    typed.command("roll 6").unwrap();
    assert_eq!(typed.position.dice.rolled, 0);
    own.command("roll").unwrap();
    seeded.command("march").unwrap();
    assert_eq!(own.play(), seeded.play());
}

#[test]
fn handing_the_dice_back_rolls_what_is_due() {
    let (mut game, _) = egypt(5, true);
    game.command("march").unwrap();
    game.use_own_dice(false);
    assert_eq!(game.roll_due(), None);
}

#[test]
fn simulate_plays_the_same_game_as_autoplay() {
    for seed in 0..6 {
        let (mut game, _) = if seed < 4 { egypt(seed, false) } else { between_people(seed) };
        let tally = tally(
            &Subject::Campaign(game.setting.theatre.clone().unwrap()),
            [Player::Script; 2],
            seed,
            1,
        );
        let decisions = std::iter::from_fn(|| {
            (!game.is_finished()).then(|| game.autoplay(Player::Script).unwrap())
        });
        assert_eq!(decisions.count() as u64, tally.decisions);
        assert_eq!(u64::from(game.on_map().unwrap().0.turn()), tally.turns);
    }
}

#[test]
fn a_battle_from_the_campaign_goes_to_the_ledger_whoever_fights_it() {
    let start = at_a_fight("peninsula", 1);
    let (mut delegated, mut on_screen) = (start.clone(), start.clone());
    delegated.command("fight computer").unwrap();
    on_screen.command("fight screen").unwrap();
    assert!(on_screen.play().battle().is_some() && delegated.play().battle().is_none());

    on_screen.hand_over(BySide { first: true, second: true });
    assert_eq!(on_screen.choices(), [Choice::Order(Order::Return)]);
    on_screen.command("return").unwrap();
    assert_eq!(on_screen.position, delegated.position);
    assert!(
        delegated.on_map().unwrap().0.army_strength(Side::First)
            < start.on_map().unwrap().0.army_strength(Side::First)
    );
}

#[test]
fn the_player_rolls_only_for_his_own_side_and_may_give_a_count_or_the_faces() {
    let (mut game, _) = begin("tutorial", 1, true);
    for command in ["charge B4 B3 north", "done"] {
        game.command(command).unwrap();
    }
    while game.roll_due().is_none_or(|request| request.dice != 4) {
        game.autoplay(Player::Script).unwrap();
    }
    assert_eq!(game.play().battle().unwrap().0.deciding(), Side::First);
    let mut typed = game.clone();
    game.command("count 2").unwrap();
    typed.command("roll 6 1 6 3").unwrap();
    assert_eq!(game.position, typed.position);
}

#[test]
fn a_bad_order_in_battle_names_the_rule() {
    let (mut game, _) = begin("tutorial", 1, false);
    let causes = ["move F5 F3", "move F5 F6", "move B4 B4 south square"]
        .map(|command| game.command(command).unwrap_err().cause);
    assert!(causes.iter().all(|cause| cause.contains("straight ahead")), "{causes:?}");
    assert_eq!(game.command("Move f5 to f4").unwrap().command, "move F5 F4 north column");
    assert_eq!(
        game.command("move F4 F4 line").unwrap_err().cause,
        "It has had its action in this bound."
    );
}

#[test]
fn every_lesson_of_the_tutorial_can_be_followed() {
    let (mut game, _) = begin("tutorial", 2, false);
    let lessons = game.play().battle().unwrap().1.scenario.lessons.clone();
    for command in lessons.iter().flat_map(|lesson| &lesson.commands) {
        while game.command(command).is_err() {
            game.command("done").unwrap();
        }
        assert_eq!(game.play().battle().unwrap().0.turn(), 1, "{command}");
    }
}

#[test]
fn moving_first_is_no_great_advantage_on_the_even_field() {
    let tally = tally(
        &find("even-field".as_ref(), &HouseRules(None), 0).unwrap(),
        [Player::Script; 2],
        70_000,
        120,
    );
    let share = tally.won as f64 / (tally.games - tally.drawn) as f64;
    assert!((0.35..=0.65).contains(&share) && tally.timed_out < 12, "{tally:?}");
}
