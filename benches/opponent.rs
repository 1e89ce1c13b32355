//! The computer players against each other: `cargo bench --bench opponent`.
//!
//! It drives the program's own `simulate`, on seeds that tuning never used, with the sides swapped.
//! `-- strength` or `-- cost` runs one half of it.

mod lab;

use std::error::Error;

use lab::Score;
use serde::Deserialize;

const EVEN: &str = "even-field";
const GENERATED: &str = "quick-medium";

/// The field, the two players, and the battles to play.
const MATCHES: [(&str, &str, u32); 10] = [
    (EVEN, "script,random", 1000),
    (EVEN, "search,random", 400),
    (EVEN, "search,script", 400),
    (EVEN, "search,mcts", 400),
    (EVEN, "search,columns", 400),
    (EVEN, "script,columns", 1000),
    (EVEN, "search,search", 100),
    (EVEN, "deep-search,search", 100),
    (GENERATED, "search,script", 400),
    (GENERATED, "search,columns", 400),
];

#[derive(Deserialize)]
struct Tally {
    games: f64,
    score: Score,
    timed_out: f64,
    turns: f64,
    thought: [f64; 2],
    seconds: f64,
}

fn simulate(field: &str, players: &str, games: u32) -> Result<Tally, Box<dyn Error>> {
    lab::simulate(field, &["--players", players, "--swap"], games)
}

fn strength() -> Result<(), Box<dyn Error>> {
    println!(
        "| Field | A, B | Battles | A's score | At the turn limit | Steps of thought a bound |"
    );
    println!("|---|---|---|---|---|---|");
    for (field, players, games) in MATCHES {
        let tally = simulate(field, players, games)?;
        let Score { mean, low, high } = tally.score;
        let [mean, low, high] = [mean, low, high].map(|share| 100.0 * share);
        let [a, b] = tally.thought.map(|steps| steps / tally.turns);
        println!(
            "| {field} | {} | {games} | {mean:.1}% ({low:.1} to {high:.1}) | {:.1}% | {a:.0}, {b:.0} |",
            players.replace(',', ", "),
            100.0 * tally.timed_out / tally.games,
        );
    }
    Ok(())
}

/// Each player has one bound in a turn, and the script's share of the time is left in.
fn cost() -> Result<(), Box<dyn Error>> {
    println!("| Player | A bound costs, in scripted battles |");
    println!("|---|---|");
    let scripted = simulate(EVEN, "script,script", 2000)?;
    for (player, games) in [("search", 40), ("mcts", 40), ("deep-search", 8)] {
        let tally = simulate(EVEN, &format!("{player},script"), games)?;
        println!(
            "| {player} | {:.0} |",
            tally.seconds / tally.turns / (scripted.seconds / scripted.games)
        );
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let only = |half: &str| std::env::args().any(|argument| argument == half);
    if !only("cost") {
        strength()?;
    }
    if !only("strength") {
        cost()?;
    }
    Ok(())
}
