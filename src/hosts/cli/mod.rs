//! The command line. Each command makes one document, printed as text or as JSON.

mod arguments;
mod armies;
mod calculator;
mod combat;
mod diary;
mod games;
mod lab;
mod players;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod umpire;

use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Command, OddsOf};
use clap::{CommandFactory, Parser};
use serde_json::{Value, json};

use crate::base::document::Source;
use crate::base::words;
use crate::files::scenario::builtin::{QUICK_BATTLES, builtin};
use crate::game::{Computer, Opponent, Subject};
use crate::hosts::server;
use crate::model::rules::HouseRules;

type Failure = Box<dyn std::error::Error>;

/// What a command has to say, in both forms.
struct Output {
    text: String,
    json: Value,
}

/// Runs the `sabretache` program itself, on the arguments of this process.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let as_json = arguments.json;
    // A reader that has gone away, as `head` does, is no failure of ours.
    match execute(arguments) {
        Ok(Output { text, json }) => {
            let _ =
                writeln!(std::io::stdout(), "{}", if as_json { format!("{json:#}") } else { text });
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(std::io::stderr(), "{failure}");
            ExitCode::FAILURE
        }
    }
}

fn execute(arguments: Arguments) -> Result<Output, Failure> {
    let house = HouseRules(arguments.rules.as_deref().map(Source::open).transpose()?);
    match arguments.command.unwrap_or(Command::Serve(server::Options::default())) {
        Command::Serve(options) => match server::serve(options, house, arguments.json)? {},
        Command::List => list(),
        Command::New { campaign, game, seed, own_dice, play, opponent } => {
            let computer = Computer::new(play.computer(), opponent.over(Opponent::default()));
            games::new(&campaign, &game, seed, own_dice, computer, &house)
        }
        Command::Show { game, history } => games::show(&game, history, &house),
        Command::Do { game, command, revision } => {
            games::play(&game, &command.join(" "), revision, &house)
        }
        Command::Undo { game } => games::step(&game, &house, |file| file.undo(None)),
        Command::Redo { game } => games::step(&game, &house, |file| file.redo(None)),
        Command::Autoplay { game, steps, fights } => games::autoplay(&game, steps, fights, &house),
        Command::Dice { game, roller } => games::step(&game, &house, |file| {
            file.decide(None, |game| Ok(game.use_own_dice(roller == arguments::Roller::Own)))
                .map(drop)
        }),
        Command::Play { game, sides } => games::step(&game, &house, |file| {
            file.decide(None, |game| Ok(game.hand_over(sides.computer()))).map(drop)
        }),
        Command::Opponent { game, opponent } => games::step(&game, &house, |file| {
            file.decide(None, |game| Ok(game.face(opponent.over(game.position.computer.opponent))))
                .map(drop)
        }),
        Command::Seat { game, troops, player } => players::seat(&game, &troops, player, &house),
        Command::Fog { game, fog } => games::step(&game, &house, |file| {
            file.decide(None, |game| {
                game.lift_fog(game.viewpoint(None), fog == arguments::Fog::Lift)
            })
            .map(drop)
        }),
        Command::Table { game, kit } => table::set_out(&game, &kit, &house),
        Command::Sheet { game, out } => table::sheet(&game, &out, &house),
        Command::Result { game, file: Some(file), preview, .. } => {
            table::result(&game, &file, preview, &house)
        }
        Command::Result { game, .. } => table::template(&game, &house),
        Command::Diary { game, flags } => diary::diary(&game, flags),
        Command::Note { game, flags } => diary::note(&game, flags),
        Command::Recap { game } => diary::recap(&game),
        Command::Records { game } => diary::records(&game),
        Command::Branch { game, new, moment } => diary::branch(&game, new.zip(moment)),
        Command::Umpire { game, pen, reason } => umpire::umpire(&game, pen, &reason, &house),
        Command::Army { file, csv } => armies::army(&file, csv),
        Command::Roster { game } => armies::roster(&game, &house),
        Command::Hint { game } => games::hint(&game, &house),
        Command::Delegate { game, brigade, take_back } => games::step(&game, &house, |file| {
            file.decide(None, |game| {
                game.hand_over_brigade(game.brigade_called(&brigade)?, !take_back)
            })
            .map(drop)
        }),
        Command::Odds(OddsOf::Fire { firer, target, range }) => {
            combat::fire_odds(&firer, &target, range, &house)
        }
        Command::Odds(OddsOf::Melee { attacker, defender, impact, again }) => {
            combat::melee_odds(&attacker, &defender, impact, again, &house)
        }
        Command::Resolve { fight, dice, seed } => {
            calculator::resolve(&fight, dice.as_deref(), seed, &house)
        }
        Command::Odds(OddsOf::OffTable(fight)) => calculator::off_table_odds(&fight, &house),
        Command::Simulate(options) => lab::simulate(&options, &house),
        Command::Calibrate(options) => lab::calibrate(&options, &house),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Output, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "sabretache", &mut script);
    let text = String::from_utf8(script)?;
    Ok(Output { json: json!({ "script": text }), text })
}

fn list() -> Result<Output, Failure> {
    let (campaigns, battles): (Vec<_>, Vec<_>) =
        builtin()?.into_iter().partition(|(_, subject)| matches!(subject, Subject::Campaign(_)));
    let table = |kind, subjects: &[(String, Subject)]| {
        text::table(
            [kind, "Title"],
            subjects.iter().map(|(id, subject)| [id.clone(), subject.title().into()]),
        )
    };
    let quick = words::list(QUICK_BATTLES.map(|(id, _)| id));
    Ok(Output {
        text: format!(
            "{}\n\n{}\n\nFor fresh ground and armies: {quick}.",
            table("Campaign", &campaigns),
            table("Battle", &battles)
        ),
        json: json!({
            "campaigns": campaigns.iter().map(|(id, subject)| json!({ "id": id, "title": subject.title(), "opposed": subject.is_opposed() })).collect::<Vec<_>>(),
            "scenarios": battles.iter().map(|(id, subject)| json!({ "id": id, "title": subject.title() })).collect::<Vec<_>>(),
        }),
    })
}
