//! The commands that experiment: `simulate` and `calibrate`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::{Failure, Output, text};
use crate::base::document::Source;
use crate::files::scenario::builtin::Recipe;
use crate::lab;
use crate::lab::{Fights, Plan, Progress, Tally, Trial};
use crate::model::rules::{HouseRules, Rules};
use crate::opponent::Player;
use crate::store::write_whole;
use crate::view::lab::LabReport;

const REDRAW: Duration = Duration::from_millis(100);

#[derive(Args)]
pub struct Simulation {
    /// A built-in campaign or battle, or a file of one
    #[arg(value_name = "ID_OR_FILE")]
    subject: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Who gives the orders; a solo campaign takes one player
    #[arg(long, value_enum, value_delimiter = ',', value_name = "A,B")]
    players: Vec<Player>,
    /// Play each seed twice, with the sides exchanged
    #[arg(long)]
    swap: bool,
    /// How a campaign's fights are settled
    #[arg(long, value_enum, default_value_t)]
    fights: Fights,
    /// Play the same seeds under these house rules too, in place of any others, and compare
    #[arg(long, value_name = "RULES.toml")]
    against: Option<PathBuf>,
    #[command(flatten)]
    bench: Bench,
}

#[derive(Args)]
pub struct CalibrationFlags {
    /// How many battles to fight in all
    #[arg(long, value_name = "N", default_value_t = Plan::USUAL_BATTLES, value_parser = value_parser!(u64).range(1..=Plan::MOST_BATTLES))]
    games: u64,
    /// Fight so many more with search on both sides, as a check
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=Plan::MOST_BATTLES))]
    check: u64,
    /// Write the fitted tables as a house-rules file
    #[arg(long, value_name = "RULES.toml")]
    out: Option<PathBuf>,
    /// Write them as a page to print
    #[arg(long, value_name = "FILE.html")]
    page: Option<PathBuf>,
    #[command(flatten)]
    bench: Bench,
}

/// What any experiment takes.
#[derive(Args)]
struct Bench {
    /// The seed that the games are counted from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write a row for each game or engagement
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

impl Bench {
    /// Runs an experiment, with a progress bar if a terminal is watching, and times it.
    fn run<T: Send>(
        &self,
        games: u64,
        experiment: impl FnOnce(&Progress) -> T + Send,
    ) -> Result<(T, f64), Failure> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?;
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} to go")?;
        let (bar, progress) = (&ProgressBar::new(games).with_style(style), &Progress::default());
        let (running, ended) = mpsc::channel::<()>();
        Ok(std::thread::scope(move |scope| {
            scope.spawn(move || {
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    bar.set_position(progress.played());
                }
                bar.finish_and_clear();
            });
            let (_running, started) = (running, Instant::now());
            (threads.install(|| experiment(progress)), started.elapsed().as_secs_f64())
        }))
    }
}

pub fn simulate(options: &Simulation, house: &HouseRules) -> Result<Output, Failure> {
    let (recipe, bench) = (Recipe::find(&options.subject)?, &options.bench);
    let against = options.against.as_deref().map(Source::open).transpose()?;
    let rules: Vec<_> =
        [house.clone()].into_iter().chain(against.map(|it| HouseRules(Some(it)))).collect();
    let makers: Vec<_> = rules.iter().map(|house| recipe.under(house)).collect::<Result<_, _>>()?;
    let subject = makers[0].make(bench.seed);
    let players = Trial::players_for(&subject, &options.players, options.swap)?;
    let Simulation { swap, fights, games, .. } = *options;
    let trial = Trial { players, swap, fights, first_seed: bench.seed, games };

    let unwritable =
        |error| format!("{}: {error}.", bench.csv.clone().unwrap_or_default().display());
    let mut sheet =
        bench.csv.as_ref().map(File::create).transpose().map_err(unwritable)?.map(BufWriter::new);
    let mut written = sheet
        .iter_mut()
        .try_for_each(|sheet| sheet.write_all(crate::view::lab::games_heading().as_bytes()));
    let (findings, seconds) = bench.run(games, |progress| {
        let subjects: Vec<_> = makers.iter().map(|maker| |seed| maker.make(seed)).collect();
        lab::simulate(&subjects, trial, progress, |records| match (&mut sheet, &written) {
            (Some(sheet), Ok(())) => {
                written = sheet.write_all(crate::view::lab::games_rows(records).as_bytes())
            }
            (_, Err(_)) => progress.cancel(),
            (None, _) => {}
        })
    })?;
    written.and_then(|()| sheet.iter_mut().try_for_each(Write::flush)).map_err(unwritable)?;

    let names: Vec<_> = rules
        .iter()
        .map(|house| house.0.as_ref().map_or("The usual rules".into(), |it| it.name.clone()))
        .collect();
    let mut totals = findings.tallies.iter().map(totals);
    let mut json = totals.next().unwrap_or_default();
    json["seconds"] = seconds.into();
    if let Some(against) = totals.next() {
        (json["against"], json["difference"]) = (against, json!(findings.difference()));
    }
    Ok(Output {
        text: told(&crate::view::lab::trial_report(&subject, trial, &findings, &names), seconds),
        json,
    })
}

fn totals(tally: &Tally) -> Value {
    json!({
        "games": tally.games,
        "wins": [tally.won, tally.lost()],
        "draws": tally.drawn,
        "timed_out": tally.timed_out,
        "score": tally.score(),
        "inputs": tally.inputs,
        "fights": tally.fights,
        "turns": tally.turns,
        "thought": tally.thought,
    })
}

pub fn calibrate(options: &CalibrationFlags, house: &HouseRules) -> Result<Output, Failure> {
    let (rules, bench) = (house.over_printed()?, &options.bench);
    // A minute's work should not be lost to a mistyped folder.
    for path in [&options.out, &options.page, &bench.csv].into_iter().flatten() {
        if !std::path::absolute(path)?.parent().is_some_and(|folder| folder.is_dir()) {
            return Err(format!("{}: its folder is not there.", path.display()).into());
        }
    }
    let plan = Plan { battles: options.games, checks: options.check, seed: bench.seed };
    let (calibration, seconds) =
        bench.run(plan.battles + plan.checks, |progress| lab::calibrate(&rules, plan, progress))?;
    let found = calibration.and_then(|calibration| Some((calibration.errors()?, calibration)));
    let ([printed, fitted], calibration) = found.ok_or("These rules pair no armies in Table 2.")?;
    for (path, contents) in [
        (&options.out, crate::print::fitted::fitted_rules(&calibration.fitted, &Rules::printed()?)),
        (&options.page, crate::print::fitted::fitted_page(&calibration.fitted)?),
        (&bench.csv, crate::view::lab::calibration_sheet(&calibration)),
    ] {
        path.iter().try_for_each(|path| write_whole(path, contents.as_bytes()))?;
    }
    let mut json = json!({ "printed": printed, "fitted": fitted, "engagements": calibration.samples.len(), "seconds": seconds });
    if let Some([printed, fitted]) = calibration.errors_in_the_check() {
        json["check"] = json!({ "printed": printed, "fitted": fitted });
    }
    Ok(Output { text: told(&crate::view::lab::calibration_report(&calibration), seconds), json })
}

fn told(report: &LabReport, seconds: f64) -> String {
    let tables = report
        .tables
        .iter()
        .map(|table| format!("{}\n{}", text::grid(&table.header, table.rows.clone()), table.note));
    let plots = report.plots.iter().map(|plot| {
        let names = plot
            .series
            .iter()
            .map(|(name, _)| if plot.series.len() > 1 { name.clone() } else { String::new() });
        let rows = plot.labels.iter().enumerate().map(|(place, label)| {
            let bar = |(_, values): &(String, Vec<f64>)| {
                format!(
                    "{:4.1}% {}",
                    values[place],
                    "#".repeat((values[place] / 4.0).round() as usize)
                )
            };
            [label.clone()].into_iter().chain(plot.series.iter().map(bar)).collect()
        });
        let header: Vec<_> = [plot.title.clone()].into_iter().chain(names).collect();
        format!("{}\n{}", text::grid(&header, rows), plot.note)
    });
    let ending = format!("{}\nIt took {seconds:.1} seconds.", report.verdicts.join("\n"));
    [report.title.clone()]
        .into_iter()
        .chain(plots)
        .chain(tables)
        .chain([ending])
        .collect::<Vec<_>>()
        .join("\n\n")
}
