//! The command line. Each command makes one document, printed as text or as JSON.

mod arguments;
mod armies;
mod calculator;
mod diary;
mod games;
mod lab;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod umpire;
mod window;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Fog, Roller};
use clap::{CommandFactory, Parser};
use games::{act, act_on};
use serde_json::{Value, json};

use super::native::Native;
use crate::app::game::{Action, OpenGame, Request, Start, doubts_about};
use crate::app::home::{Catalogue, Offer};
use crate::app::{Host, Outputs};
use crate::base::document::Source;
use crate::base::words;
use crate::hosts::server;
use crate::model::rules::HouseRules;

type Failure = Box<dyn std::error::Error>;

/// What a command has to say, in both forms.
struct Printed {
    text: String,
    json: Value,
}

/// Runs the `sabretache` program itself, on the arguments of this process.
pub fn run() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        window::explain_a_dropped_file();
        error.exit()
    });
    let as_json = arguments.json;
    // A reader that has gone away, as `head` does, is no failure of ours.
    match execute(arguments) {
        Ok(Printed { text, json }) => {
            let _ =
                writeln!(std::io::stdout(), "{}", if as_json { format!("{json:#}") } else { text });
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(std::io::stderr(), "{failure}");
            window::hold_after_a_bare_start();
            ExitCode::FAILURE
        }
    }
}

fn execute(Arguments { command, json, rules }: Arguments) -> Result<Printed, Failure> {
    let house = HouseRules(rules.as_deref().map(Source::open).transpose()?);
    let open = |game: &Path| games::open(game, &house);
    // The diary and the records tell of the rules that were played under.
    let as_played = |game: &Path| games::open(game, &HouseRules(None));
    let sparing =
        |inputs: &[&Path]| Outputs::sparing(inputs.iter().copied().chain(rules.as_deref()));
    match command.unwrap_or(Command::Serve(server::Options::default())) {
        Command::Serve(options) => {
            let address = server::serve(options, house, json, window::is_a_bare_start())?;
            let text = format!("Sabretache is running already, at {address}");
            Ok(Printed { text, json: json!({ "address": address }) })
        }
        Command::List => list(),
        Command::New { campaign, game, seed, own_dice, fitted, play, opponent } => {
            let usual = Start::usual(seed.unwrap_or_else(|| Native.fresh_seed()));
            let start = Start {
                own_dice,
                fitted,
                computer: play.computer(),
                opponent: opponent.over(usual.opponent),
                ..usual
            };
            let game = OpenGame::start(&campaign, &house, start, &game)?;
            if let Some(doubts) = doubts_about(&campaign) {
                let _ = writeln!(std::io::stderr(), "{doubts}");
            }
            games::show(game, 1)
        }
        Command::Show { game, history } => {
            games::show(open(&game)?, if history { usize::MAX } else { 1 })
        }
        Command::Do { game, command, revision } => {
            act(open(&game)?, Request { revision, ..Action::Command(command.join(" ")).into() })
        }
        Command::Undo { game } => act(open(&game)?, Action::Undo),
        Command::Redo { game } => act(open(&game)?, Action::Redo),
        Command::Autoplay { game, steps, fights } => games::autoplay(open(&game)?, steps, fights),
        Command::Dice { game, roller } => act(open(&game)?, Action::OwnDice(roller == Roller::Own)),
        Command::Play { game, sides } => act(open(&game)?, Action::Computer(sides.computer())),
        Command::Opponent { game, opponent } => {
            act_on(open(&game)?, |game| Ok(Action::Opponent(opponent.over(game.opponent()?))))
        }
        Command::Seat { game, troops, player } => games::seat(open(&game)?, &troops, player),
        Command::Fog { game, fog } => act(open(&game)?, Action::LiftFog(fog == Fog::Lift)),
        Command::Hint { game } => games::hint(open(&game)?),
        Command::Delegate { game, brigade, take_back } => act_on(open(&game)?, |game| {
            Ok(Action::Delegate { brigade: game.brigade_called(&brigade)?, over: !take_back })
        }),
        Command::Table { game, kit } => table::set_out(open(&game)?, kit),
        Command::Sheet { game, out, other_rules } => {
            table::sheet(open(&game)?, &out, other_rules, sparing(&[&game]))
        }
        Command::Result { game, flags } => table::result(open(&game)?, flags, sparing(&[&game])),
        Command::Diary { game, flags } => diary::diary(as_played(&game)?, flags, sparing(&[&game])),
        Command::Note { game, flags } => diary::note(as_played(&game)?, flags),
        Command::Recap { game } => diary::recap(as_played(&game)?),
        Command::Records { game } => diary::records(as_played(&game)?),
        Command::Name { game, name } => games::rename(as_played(&game)?, &name),
        Command::Branch { game, new, moment } => diary::branch(as_played(&game)?, new.zip(moment)),
        Command::Umpire { game, pen, reason } => umpire::umpire(open(&game)?, pen, reason),
        Command::Army { file, csv, figure } => armies::army(&file, csv, figure),
        Command::Roster { game } => armies::roster(open(&game)?),
        Command::Resolve { fight, dice, seed } => {
            calculator::resolve(&fight, dice.as_deref(), seed, &house.over_printed()?)
        }
        Command::Odds(of) => calculator::odds(of, &house.over_printed()?),
        Command::Simulate(options) => lab::simulate(&options, &house, sparing(&options.inputs())),
        Command::Calibrate(options) => lab::calibrate(&options, &house, sparing(&options.inputs())),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Printed, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "sabretache", &mut script);
    let text = String::from_utf8(script)?;
    Ok(Printed { json: json!({ "script": text }), text })
}

fn list() -> Result<Printed, Failure> {
    let Catalogue { campaigns, battles, quick } = Catalogue::read()?;
    let table = |kind, offers: &[Offer]| {
        text::table(
            [kind, "Title"],
            offers.iter().map(|offer| [offer.id.clone(), offer.title.clone()]),
        )
    };
    let quick = words::list(quick.into_iter().map(|(id, _)| id));
    Ok(Printed {
        text: format!(
            "{}\n\n{}\n\nFor fresh ground and armies: {quick}.",
            table("Campaign", &campaigns),
            table("Battle", &battles)
        ),
        json: json!({
            "campaigns": campaigns.iter().map(|offer| json!({ "id": offer.id, "title": offer.title, "opposed": offer.opposed })).collect::<Vec<_>>(),
            "scenarios": battles.iter().map(|offer| json!({ "id": offer.id, "title": offer.title })).collect::<Vec<_>>(),
        }),
    })
}
