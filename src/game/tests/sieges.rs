//! A siege as a player meets it: by commands, with his own dice, and stormed by every route.

use super::*;
use crate::base::document::Source;
use crate::files::scenario::campaign::read_campaign;
use crate::model::rules::Rules;
use crate::systems::battle::Ground;

fn almeida(seed: u64, own_dice: bool) -> Game {
    let source = Source::new("example", include_str!("../../../docs/example-siege.toml"));
    let mut theatre = read_campaign(&source, &Rules::with("")).unwrap();
    Arc::make_mut(&mut theatre.scenario).events.retain(|event| event.choices.is_empty());
    let opponent = Opponent { level: Level::Colonel, ..Opponent::default() };
    let computer = Computer::new(Computer::SECOND_SIDE, opponent);
    Game::begin(&Subject::Campaign(theatre), seed, own_dice, computer).0
}

fn listed(game: &Game) -> Vec<String> {
    game.choices().iter().map(|choice| game.spell(choice)).collect()
}

fn has_fallen(game: &Game) -> bool {
    let (campaign, theatre) = game.on_map().unwrap();
    campaign.objectives_held(Side::First, theatre) == 1
}

fn at_the_breach(seed: u64) -> Game {
    let mut game = almeida(seed, false);
    game.command("besiege Almeida").unwrap();
    game.command("head for Almeida").unwrap();
    let is_breached = |game: &Game| {
        let (campaign, theatre) = game.on_map().unwrap();
        campaign.defences(theatre.map().find("Almeida").unwrap(), theatre).unwrap().is_breached()
    };
    while !is_breached(&game) || !listed(&game).contains(&"storm".into()) {
        game.command("press the siege").unwrap();
    }
    game
}

#[test]
fn a_siege_runs_to_its_breach_in_a_few_decisions() {
    for seed in 0..10 {
        let game = at_the_breach(seed);
        let choices = listed(&game);
        for command in ["press the siege", "storm", "summon", "raise the siege"] {
            assert!(choices.contains(&command.into()), "{choices:?}");
        }
    }
}

#[test]
fn a_player_with_his_own_dice_rolls_for_the_siege() {
    let mut game = almeida(1, true);
    game.command("besiege almeida").unwrap();
    let before = game.on_map().unwrap().0.army_strength(Side::First).1;
    game.command("roll 4").unwrap();
    let (campaign, _) = game.on_map().unwrap();
    assert_eq!(campaign.army_strength(Side::First).1, before + 900 - 180, "4% of the garrison");
}

#[test]
fn on_a_table_or_screen_there_is_a_wall_and_a_breach_if_one_was_made() {
    let mut whole = almeida(1, false);
    whole.command("storm").unwrap();
    let mut breached = at_the_breach(1);
    breached.command("storm").unwrap();
    for (game, has_a_breach) in [(whole, false), (breached, true)] {
        let [mut on_screen, mut on_the_table] = [game.clone(), game];
        on_screen.command("fight screen").unwrap();
        on_the_table.command("fight table").unwrap();
        let ground = &on_screen.play().battle().unwrap().1.scenario.ground;
        let has = |kind| ground.squares().any(|at| ground.get(at) == Some(&kind));
        assert_eq!((has(Ground::Wall), has(Ground::Breach)), (true, has_a_breach));
        let layout = on_the_table.form().unwrap().layout;
        let ground = &layout.scenario.ground;
        assert!(ground.squares().any(|at| ground.get(at) == Some(&Ground::Wall)));
    }
}

#[test]
fn whole_walls_are_no_easier_in_a_battle_than_off_table() {
    for route in ["fight off-table", "fight computer"] {
        let falls = |mut game: Game| {
            game.command("storm").unwrap();
            game.command(route).unwrap();
            has_fallen(&game)
        };
        let at_once = (0..20).filter(|&seed| falls(almeida(seed, false))).count();
        let by_the_breach = (0..20).filter(|&seed| falls(at_the_breach(seed))).count();
        println!("{route}: {at_once} and {by_the_breach} of 20");
        assert!(at_once <= 5 && by_the_breach > at_once, "{route}: {at_once}, {by_the_breach}");
    }
}

#[test]
fn a_siege_command_that_cannot_be_followed_says_why() {
    let mut game = almeida(1, false);
    let commands = [
        "summon",
        "raise the siege",
        "besiege Guarda",
        "besiege Almieda",
        "retire inside",
        "choose 1",
    ];
    insta::assert_snapshot!(
        commands.map(|it| format!("{it}: {}", refusal(&mut game, it))).join("\n")
    );
}

#[test]
fn the_umpire_adds_an_event_for_now_or_later() {
    let mut game = almeida(1, false);
    let mut write = |event| {
        let ruling = RulingRequest::Event(serde_json::from_value(event).unwrap());
        game.overrule(Side::First, &ruling, "", &[]).map_err(|it| it.to_string())?;
        Ok::<_, String>(game.on_map().unwrap().0.army_strength(Side::First).1)
    };
    let fever = |name: &str, on: Option<&str>, who: &str| serde_json::json!({ "name": name, "text": "Fever.", "on": on, "effects": [{ "lose": 100, "who": who }] });
    assert_eq!(write(fever("Now", None, "Ney")), Ok(13_400));
    assert_eq!(write(fever("Later", Some("1810-08-20"), "Ney")), Ok(13_400));
    assert!(write(fever("Wrong", None, "Nay")).unwrap_err().contains("Did you mean \"Ney\"?"));
    game.command("rest").unwrap();
    assert_eq!(game.on_map().unwrap().0.army_strength(Side::First).1, 13_300 + 900);
}

#[test]
fn a_named_enemy_who_is_taken_with_his_fortress_is_never_met_again() {
    use crate::systems::campaign::{Event as Campaign, SiegeEvent};
    let mut captures = 0;
    for seed in 40..60 {
        let (mut game, mut events) = (begin("khartoum", seed, false).0, Vec::new());
        while !game.is_finished() {
            events.extend(game.autoplay(crate::opponent::Player::Script).unwrap().events);
        }
        let (campaign, theatre) = game.on_map().unwrap();
        let (mut found, mut taken) = (std::collections::BTreeMap::new(), Vec::new());
        for event in events {
            match event {
                Event::Campaign(Campaign::EnemyFound { enemy, at, .. }) => {
                    let mut kinds = theatre.scenario.enemies.iter();
                    let kind = kinds.position(|it| it.name == campaign[enemy].name);
                    let named = kind.filter(|&it| theatre.is_named(it));
                    assert!(named.is_none_or(|it| !taken.contains(&it)), "seed {seed}");
                    found.insert(at, named);
                }
                Event::Campaign(Campaign::Siege {
                    at, news: SiegeEvent::Captured { .. }, ..
                }) => taken.extend(found.get(&at).copied().flatten()),
                _ => {}
            }
        }
        captures += taken.len();
    }
    assert!(captures > 10);
}
