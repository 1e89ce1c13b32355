//! How the numbers in `Doctrine::STEADY` were found. It is a tool, and is run only when asked for:
//! `ROUNDS=2000 cargo test --release tune_the_doctrine -- --ignored --nocapture`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::super::*;
use crate::base::dice::Stream;
use crate::base::engine::{BySide, Input, Unrecorded};
use crate::files::scenario::builtin::find;
use crate::game::Subject;
use crate::model::rules::HouseRules;

/// Benchmarks use seeds from here up, and tuning never does.
pub const FIRST_UNSEEN_SEED: u64 = 1_000_000;

/// These tell too seldom to be learnt, or are there for the sake of the game and not of winning it.
const SET_BY_HAND: &[&str] = &[
    "patience",
    "gun_advance",
    "objective",
    "interception",
    "rally",
    "gun_range",
    "idle_guns",
    "abreast",
    "out_in_front",
    "open_flank",
    "reserve",
];
/// Any other weight that fell below nothing would only be exploiting the script's own blind spots.
const OF_EITHER_SIGN: [&str; 4] = ["dash", "shaken_advance", "column", "square"];

type Weights = BTreeMap<String, f32>;

pub fn field(id: &str, seed: u64) -> Field {
    let Ok(Subject::Battle(scenario, rules)) = find(id.as_ref(), &HouseRules(None), seed) else {
        panic!("{id} is no battle")
    };
    Field::new(scenario, &rules)
}

/// 1 for a win, and a little for the margin, which steadies the search.
fn scores(field: &Field, doctrines: BySide<&Doctrine>, seed: u64) -> BySide<f32> {
    let (mut battle, mut dice) =
        (Battle::begin(field, &mut Unrecorded), Generator::new(seed, Stream::Dice));
    let mut intentions = Intentions::default();
    OddsCache::with(field, |odds_cache| {
        let staff = Staff { field, odds_cache, stakes: Stakes::default() };
        loop {
            let doctrine = doctrines[battle.deciding()];
            let input = match battle.need(field) {
                Need::Roll(request) => Input::Roll(dice.reading(request)),
                Need::Order(_) if *battle.step() == Step::Move => {
                    let decision = intentions.next(&battle).or_else(|| {
                        intentions =
                            Draft::new(&battle, UnitSet::ALL, doctrine, staff).finished().into();
                        intentions.next(&battle)
                    });
                    Input::Order(decision.unwrap().order)
                }
                Need::Order(_) => Input::Order(answers::answer(&battle, doctrine, staff).order),
                Need::Finished(verdict) => {
                    return BySide::new(|side| {
                        let margin = standing::standing(&battle, side, &Doctrine::STEADY, field);
                        f32::from(verdict.winner == Some(side)) + margin / 200.0
                    });
                }
            };
            battle.apply(field, input, &mut Unrecorded).unwrap();
        }
    })
}

fn doctrine(weights: &Weights) -> Doctrine {
    serde_json::from_value(serde_json::to_value(weights).unwrap()).unwrap()
}

/// Simultaneous perturbation: nudge every weight at random, play the nudge against its opposite,
/// and move a little towards the winner.
#[test]
#[ignore = "a tool, which takes minutes"]
fn tune_the_doctrine() {
    let rounds: u64 = std::env::var("ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let quick = (0..24).map(|seed| field("quick-medium", seed));
    let named = ["even-field"; 16]
        .into_iter()
        .chain(["maida", "albuera", "quatre-bras", "sediman"].repeat(2));
    let fields: Vec<_> = named.map(|id| field(id, 0)).chain(quick).collect();
    let start: Weights =
        serde_json::from_value(serde_json::to_value(Doctrine::STEADY).unwrap()).unwrap();
    let (mut weights, mut random) = (start.clone(), Generator::new(rounds, Stream::Opponent));
    for round in 0..rounds {
        let nudges = (0..8).map(|_| {
            let sizes = start.iter().map(|(name, weight)| {
                f32::from(!SET_BY_HAND.contains(&name.as_str())) * (0.08 + 0.25 * weight.abs())
            });
            let nudge: Vec<f32> =
                sizes.map(|size| if random.face(2) == 1 { size } else { -size }).collect();
            (nudge, random.choose(&fields).unwrap())
        });
        let nudges: Vec<_> = nudges.collect();
        let leads = nudges.par_iter().enumerate().map(|(index, (nudge, field))| {
            let [up, down] = [1.0, -1.0].map(|sign| {
                let each = weights
                    .iter()
                    .zip(nudge)
                    .map(|((name, weight), by)| (name.clone(), weight + sign * by));
                doctrine(&each.collect())
            });
            let leads = Side::BOTH.map(|side| {
                let doctrines = BySide::new(|each| if each == side { &up } else { &down });
                let scores =
                    scores(field, doctrines, (round * 8 + index as u64) % FIRST_UNSEEN_SEED);
                scores[side] - scores[!side]
            });
            leads[0] + leads[1]
        });
        let pace = 0.008 * (1.0 - 0.8 * round as f32 / rounds as f32);
        for (lead, (nudge, _)) in leads.collect::<Vec<_>>().into_iter().zip(&nudges) {
            for ((name, weight), by) in weights.iter_mut().zip(nudge) {
                let least = if OF_EITHER_SIGN.contains(&name.as_str()) { f32::MIN } else { 0.03 };
                *weight = (*weight + pace * lead * by).max(least.min(*weight));
            }
        }
    }
    let (tuned, games) = (doctrine(&weights), 4000);
    let won = (0..games).into_par_iter().filter(|&seed| {
        let side = Side::BOTH[seed % 2];
        let doctrines = BySide::new(|each| if each == side { &tuned } else { &Doctrine::STEADY });
        scores(&fields[seed / 2 % fields.len()], doctrines, seed as u64 / 2)[side] > 0.7
    });
    let won = won.count();
    println!("{tuned:#.2?}\nIt won {won} of {games} against the doctrine in force.");
    assert!(won > games / 2, "no better doctrine was found");
}
