use clap::{Arg, Command, CommandFactory};

use super::Arguments;
use crate::base::generated::keep_fresh;

fn promised(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| !argument.is_hide_set())
}

/// Each command, with the words that lead to it.
fn commands(words: String, command: &Command) -> Vec<(String, &Command)> {
    let below = command.get_subcommands();
    let below = below.flat_map(|each| commands(format!("{words} {}", each.get_name()), each));
    [(words.clone(), command)].into_iter().chain(below).collect()
}

/// Scripts rely on every line of this list. A release may add to it, and never take away.
#[test]
fn the_commands_and_flags_are_those_promised() {
    let (program, mut listing) = (Arguments::command(), String::new());
    for (words, command) in commands("sabretache".into(), &program) {
        listing += &format!("{words}\n");
        for argument in promised(command) {
            let name = argument.get_long().map(|flag| format!("--{flag}"));
            let name = name.unwrap_or_else(|| argument.get_id().as_str().to_uppercase());
            let values = argument.get_possible_values();
            let values = values.iter().map(|value| value.get_name());
            let values = values.filter(|value| !["true", "false"].contains(value));
            let required = argument.is_required_set().then_some("(required)");
            let line: Vec<_> = [name.as_str()].into_iter().chain(values).chain(required).collect();
            listing += &format!("    {}\n", line.join(" "));
        }
    }
    keep_fresh("src/hosts/cli/promised.txt", &listing);
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let (manual, program) =
        (include_str!("../../../docs/reference/commands.md"), Arguments::command());
    let wanted = commands(String::new(), &program).into_iter().flat_map(|(_, command)| {
        let flags = promised(command).filter_map(|flag| Some(format!("--{}", flag.get_long()?)));
        flags.chain([command.get_name().to_owned()])
    });
    assert_eq!(wanted.filter(|word| !manual.contains(word)).collect::<Vec<_>>(), [""; 0]);
}
