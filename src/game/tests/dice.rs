use super::*;
use crate::systems::campaign::Event::{LocationRolled, MovementRolled};

/// The die that the last of some commands rolls for a march.
fn die(seed: u64, commands: &[&str]) -> u8 {
    let (mut game, _) = egypt(seed, false);
    let mut events = Vec::new();
    for command in commands {
        events = match *command {
            "auto" => game.autoplay(Player::Script).unwrap().events,
            command => game.command(command).unwrap().events,
        };
    }
    let die = |event| {
        if let Event::Campaign(MovementRolled { die, .. }) = event { Some(die) } else { None }
    };
    events.into_iter().find_map(die).unwrap()
}

#[test]
fn a_die_that_one_column_does_not_use_is_not_handed_to_the_next() {
    let seeds = || 0..12;
    assert!(seeds().any(|seed| die(seed, &["march"]) != die(seed, &["rest", "march"])));
    for seed in seeds() {
        let [idle, split] = [
            &["rest", "rest", "march"][..],
            &["split", "send 1/21e legere", "form column", "rest", "rest", "march"],
        ];
        assert_eq!(die(seed, idle), die(seed, split));
        assert_eq!(die(seed, &["march"]), die(seed, &["forced march"]));
    }
}

#[test]
fn what_the_first_column_rolls_changes_no_roll_of_the_second() {
    for seed in 0..12 {
        let (mut game, _) = egypt(seed, false);
        let mut commands = vec!["march"];
        game.command("march").unwrap();
        while game.on_map().unwrap().0.active().0 == 0 {
            game.autoplay(Player::Script).unwrap();
            commands.push("auto");
        }
        commands.push("march");
        if game.command("march").is_ok() {
            assert_eq!(die(seed, &commands), die(seed, &["rest", "march"]), "seed {seed}");
        }
    }
}

#[test]
fn a_town_holds_the_same_whoever_comes_to_it_and_whenever() {
    let found = |player| {
        let (mut game, _) = egypt(3, false);
        let entries =
            std::iter::from_fn(|| (!game.is_finished()).then(|| game.autoplay(player).unwrap()));
        let rolls = entries.flat_map(|entry| entry.events).filter_map(|event| match event {
            Event::Campaign(LocationRolled { location, result, .. }) => Some((location, result)),
            _ => None,
        });
        rolls.collect::<Vec<_>>()
    };
    let (script, random) = (found(Player::Script), found(Player::Random));
    let both = random.iter().filter(|(town, _)| script.iter().any(|(other, _)| other == town));
    assert!(both.clone().count() > 0 && both.into_iter().all(|roll| script.contains(roll)));
}
