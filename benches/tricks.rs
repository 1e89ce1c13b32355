//! Whether any trick pays in a built-in campaign: `cargo bench --bench tricks`.
//!
//! Each player leans on one trick, and plays the same seeds as the plain commander. It fails if one
//! does better by more than chance, or if the plain commander wins too often or too seldom.

mod lab;

use std::error::Error;

use lab::{Score, simulate};
use serde::Deserialize;

const SOLO: [&str; 3] = ["upper-egypt", "peninsula", "khartoum"];
const OPPOSED: &str = "salamanca";
const GAMES: u32 = 1000;
/// Each trick, and its games. Rehearsing every fight is slow.
const TRICKS: [(&str, u32); 8] = [
    ("always-avoid", GAMES),
    ("always-retreat", GAMES),
    ("always-fight", GAMES),
    ("always-force", GAMES),
    ("never-force", GAMES),
    ("driblets", GAMES),
    ("concede", GAMES),
    ("best-route", 200),
];
const FAIR: std::ops::RangeInclusive<f64> = 0.4..=0.6;

#[derive(Deserialize)]
struct Tally {
    score: Score,
}

fn score(campaign: &str, player: &str, games: u32) -> Result<Score, Box<dyn Error>> {
    let against = format!("{player},script");
    // Two scripts would score a half with the sides swapped, however uneven the campaign.
    let flags: &[&str] = match campaign == OPPOSED && player != "script" {
        true => &["--players", &against, "--swap"],
        false => &["--players", player],
    };
    Ok(simulate::<Tally>(campaign, flags, games)?.score)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (campaigns, mut faults) = ([&SOLO[..], &[OPPOSED]].concat(), Vec::new());
    println!(
        "| Player | Games | {} |\n|---|---|{}",
        campaigns.join(" | "),
        "---|".repeat(campaigns.len())
    );
    let mut to_beat = Vec::new();
    for (player, games) in [("script", GAMES)].into_iter().chain(TRICKS) {
        print!("| `{player}` | {games} |");
        for (place, &campaign) in campaigns.iter().enumerate() {
            let Score { mean, low, high } = score(campaign, player, games)?;
            print!(" {:.0}% ({:.0} to {:.0}) |", 100.0 * mean, 100.0 * low, 100.0 * high);
            if player == "script" {
                to_beat.push(if campaign == OPPOSED { 0.5 } else { high });
                faults.extend((!FAIR.contains(&mean)).then(|| format!("{campaign} is uneven")));
            } else if low > to_beat[place] {
                faults.push(format!("{player} pays in {campaign}"));
            }
        }
        println!();
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ").into()) }
}
