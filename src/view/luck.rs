//! The dice that were rolled, against the dice to be expected.

use serde::Serialize;

use crate::base::dice::{D6, Reading, RollRequest};
use crate::base::words::number;
use crate::bridge::odds;
use crate::game::{Chronicle, Event};
use crate::systems::campaign;

/// Fewer dice than this say nothing about their fairness.
const ENOUGH_DICE: u32 = 30;
/// The chi-squared, on five degrees of freedom, that fair dice pass one time in 20 and in 1,000.
const UNEVEN: [f64; 2] = [11.07, 20.52];
const KINDS: [&str; 5] = [
    "Marching",
    "Off-table fights",
    "The enemy, off-table",
    "Hits and saves in battle",
    "The enemy, in battle",
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Luck {
    /// How often each face of the side's own D6 came up.
    pub faces: [u32; D6 as usize],
    pub verdict: String,
    /// The rolls in which high is good.
    pub kinds: Vec<Run>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run {
    pub name: &'static str,
    pub rolls: u32,
    /// Pips, or in a battle the dice that scored.
    pub rolled: u32,
    pub expected: f64,
    pub verdict: &'static str,
    #[serde(skip)]
    variance: f64,
}

impl Luck {
    /// The enemy's dice count only in fights, where they are thrown in the open.
    pub fn of(chronicle: &Chronicle) -> Self {
        let mut faces = [0; D6 as usize];
        let mut kinds = KINDS.map(|name| Run {
            name,
            rolls: 0,
            rolled: 0,
            expected: 0.0,
            variance: 0.0,
            verdict: "",
        });
        let events: Vec<_> = chronicle.history.iter().flat_map(|entry| &entry.events).collect();
        for (place, event) in events.iter().enumerate() {
            let &Event::Rolled { side, request, reading, faces: ref thrown } = *event else {
                continue;
            };
            let is_own = side == chronicle.side;
            if is_own && request.sides == D6 && request.reading != Reading::Card {
                thrown
                    .iter()
                    .filter_map(|&face| usize::from(face).checked_sub(1))
                    .for_each(|face| faces[face.min(5)] += 1);
            }
            let kind = match (
                events[place..].iter().find(|event| !matches!(event, Event::Rolled { .. })),
                request.reading,
            ) {
                (Some(Event::Campaign(campaign::Event::MovementRolled { .. })), _) if is_own => 0,
                (Some(Event::OffTable(_)), _) => 1 + usize::from(!is_own),
                (_, Reading::AtLeast(_)) => 3 + usize::from(!is_own),
                _ => continue,
            };
            kinds[kind].add(request, reading);
        }
        Self {
            faces,
            verdict: verdict(faces),
            kinds: kinds.into_iter().filter(|run| run.rolls > 0).collect(),
        }
    }
}

impl Run {
    fn add(&mut self, request: RollRequest, reading: u8) {
        let (mut mean, mut mean_square) = (0.0, 0.0);
        odds::each_chance(request, |reading, chance| {
            mean += f64::from(reading) * f64::from(chance);
            mean_square += f64::from(reading).powi(2) * f64::from(chance);
        });
        (self.rolls, self.rolled) = (self.rolls + 1, self.rolled + u32::from(reading));
        self.expected += mean;
        self.variance += mean_square - mean * mean;
        self.verdict =
            match (f64::from(self.rolled) - self.expected) / self.variance.sqrt().max(1e-3) {
                2.0.. => "Very lucky",
                1.0.. => "Lucky",
                ..=-2.0 => "Very unlucky",
                ..=-1.0 => "Unlucky",
                _ => "As expected",
            };
    }
}

fn verdict(faces: [u32; D6 as usize]) -> String {
    let dice: u32 = faces.iter().sum();
    let expected = f64::from(dice) / f64::from(D6);
    let unevenness: f64 =
        faces.iter().map(|&seen| (f64::from(seen) - expected).powi(2) / expected).sum();
    let judgement = match UNEVEN.iter().filter(|&&mark| unevenness > mark).count() {
        _ if dice < ENOUGH_DICE => "That is too few to judge them by",
        0 => "They have fallen as fair dice do",
        1 => "They have fallen unevenly, as fair dice do in about one game in 20",
        _ => "Fair dice fall so unevenly in fewer than one game in 1,000",
    };
    format!(
        "You have rolled {} {}. {judgement}.",
        number(dice),
        if dice == 1 { "die" } else { "dice" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_called_uneven_only_when_they_are() {
        let judged =
            [[1, 0, 0, 0, 0, 9], [8, 12, 10, 9, 11, 10], [20, 8, 8, 8, 8, 8], [30, 6, 6, 6, 6, 6]]
                .map(verdict);
        for (text, words) in judged.iter().zip([
            "too few",
            "as fair dice do.",
            "one game in 20",
            "one game in 1,000",
        ]) {
            assert!(text.contains(words), "{text}");
        }
    }
}
