//! Exact odds, found by running the code that fights down every branch of the dice.

mod battle;
mod probability;
mod prospect;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use battle::{Contact, MeleeOdds, chance_of_reacting, charge, contact, fire, melee};
pub use probability::Probability;
use probability::common_multiple;
pub use prospect::{chance_of_arriving, musters, of_prospect};
use ruint::{Uint, UintTryFrom};
use rustc_hash::FxHashMap;

use crate::base::dice::{D6, Reading, RollRequest};
use crate::base::engine::{ByRole, Combat, Next, Role};
use crate::model::army::{Fate, Terrain};
use crate::model::rules::Rules;
use crate::systems::campaign::{Campaign, Reply, Resolve, Roll, Theatre};
use crate::systems::off_table::{ArmyResult, Fight, Matchup};

/// A branch less likely than this is not worth following in floats.
const NEGLIGIBLE: f32 = 1e-6;

/// The chance of each way that something can end.
pub type Odds<T> = BTreeMap<T, Probability>;

/// The odds of every `summary` of a combat's outcome.
pub fn exact<C: Combat, T: Ord>(
    start: C,
    context: C::Context<'_>,
    summary: impl Fn(C::Outcome) -> T,
) -> Odds<T> {
    // Nearly every combat can be counted in the narrow numbers, which are far quicker.
    let narrow = count::<1, 64, _, _>(start, context, &summary);
    narrow.or_else(|| count::<4, 256, _, _>(start, context, &summary)).unwrap_or_default()
}

/// Equal states are merged after each roll. There is no answer if the ways will not fit in so many bits.
fn count<const LIMBS: usize, const BITS: usize, C: Combat, T: Ord>(
    start: C,
    context: C::Context<'_>,
    summary: &impl Fn(C::Outcome) -> T,
) -> Option<Odds<T>> {
    let (mut odds, mut dice) = (Odds::new(), (RollRequest::total(0, 1), Vec::new()));
    // All the states of a step are counted out of the same number of ways, so that they just add.
    let mut out_of = Uint::<BITS, LIMBS>::ONE;
    let (mut states, mut rolling) = (FxHashMap::from_iter([(start, out_of)]), Vec::new());
    while !states.is_empty() {
        for (state, ways) in states.drain() {
            match state.next(context) {
                Next::Done(outcome) => {
                    *odds.entry(summary(outcome)).or_default() +=
                        Probability::of(ways.to(), out_of.to())
                }
                Next::Roll(request) => rolling.push((state, ways, request)),
            }
        }
        let mut requests: Vec<_> = rolling.iter().map(|&(.., request)| request).collect();
        requests.dedup();
        let falls =
            Uint::uint_try_from(common_multiple(requests.iter().map(|it| it.ways()))).ok()?;
        out_of = out_of.checked_mul(falls)?;
        states.reserve(4 * rolling.len());
        let mut readings = Vec::new();
        for (state, ways, request) in rolling.drain(..) {
            if dice.0 != request {
                dice = (request, request.distribution());
                readings.clear();
            }
            if readings.is_empty() {
                let each = falls / Uint::from(request.ways());
                readings.extend(
                    dice.1.iter().map(|&(reading, times)| (reading, each * Uint::from(times))),
                );
            }
            for &(reading, times) in &readings {
                let mut next = state;
                next.roll(context, reading);
                *states.entry(next).or_default() += ways * times;
            }
        }
    }
    Some(odds)
}

/// The same branches as [`exact`], each with its chance as a float, for those who need speed.
pub fn each_outcome<C: Combat>(
    state: C,
    context: C::Context<'_>,
    chance: f32,
    visit: &mut impl FnMut(C::Outcome, f32),
) {
    match state.next(context) {
        Next::Done(outcome) => visit(outcome, chance),
        Next::Roll(request) => each_chance(request, |reading, share| {
            if chance * share > NEGLIGIBLE {
                let mut rolled = state;
                rolled.roll(context, reading);
                each_outcome(rolled, context, chance * share, visit);
            }
        }),
    }
}

/// Shows `visit` each reading of a roll, lowest first, with its chance.
pub fn each_chance(request: RollRequest, mut visit: impl FnMut(u8, f32)) {
    type Chances = Vec<(u8, f32)>;
    /// For each number of dice, and each score needed. Nearly every roll in a battle is among them.
    static HANDFULS: [[OnceLock<Chances>; 8]; 32] = [const { [const { OnceLock::new() }; 8] }; 32];
    let work_out = || {
        let (each, all) = (request.distribution().into_iter(), request.ways() as f64);
        each.map(|(reading, ways)| (reading, (ways as f64 / all) as f32)).collect()
    };
    let handful = match request {
        RollRequest { dice, sides: D6, reading: Reading::AtLeast(score) } => {
            HANDFULS.get(usize::from(dice)).and_then(|scores| scores.get(usize::from(score)))
        }
        _ => None,
    };
    let unusual = OnceLock::new();
    for &(reading, chance) in handful.unwrap_or(&unusual).get_or_init(work_out) {
        visit(reading, chance);
    }
}

pub fn off_table(matchup: &Matchup, rules: &Rules) -> Odds<ByRole<ArmyResult>> {
    exact(Fight::default(), &matchup.tables(rules), |resolution| resolution.results)
}

/// The chance that the fates of `role` and its enemy, in that order, pass a test.
pub fn chance_that(
    odds: &Odds<ByRole<ArmyResult>>,
    role: Role,
    test: impl Fn(Fate, Fate) -> bool,
) -> Probability {
    let passing = odds.iter().filter(|(results, _)| test(results[role].fate, results[!role].fate));
    passing.map(|(_, &chance)| chance).sum()
}

/// The men that `role` loses on average.
pub fn mean_loss(odds: &Odds<ByRole<ArmyResult>>, role: Role) -> f64 {
    odds.iter().map(|(results, chance)| f64::from(results[role].losses) * chance.to_f64()).sum()
}

/// The chance that a forced march ending on `terrain` tires the active column.
pub fn chance_of_tiring(campaign: &Campaign, terrain: Terrain, theatre: &Theatre) -> Probability {
    let request = Roll::Fatigue.request(campaign, theatre);
    Probability::of_roll(request, |roll| campaign.is_tiring(roll, terrain, theatre))
}

/// The chance that the column in question avoids its enemy.
pub fn chance_of_avoiding(campaign: &Campaign, theatre: &Theatre) -> Probability {
    let needed = campaign.escape(theatre).needed;
    Probability::of_roll(RollRequest::ONE_D6, |die| die >= needed)
}

/// The chance that a governor's reply to a summons passes a test.
pub fn chance_of_reply(resolve: Resolve, test: impl Fn(Reply) -> bool) -> Probability {
    Probability::of_roll(RollRequest::ONE_D6, |die| test(resolve.reply(die)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::army::Meeting;
    use crate::model::rules::Key;
    use crate::systems::off_table::Army;

    /// Out of 36: Allies routed, Allies defeated, drawn, French defeated, French routed.
    fn check_figures(allies: &str) -> ([u32; 5], [String; 2]) {
        let armies = ByRole {
            attacker: Army::new(Key::new("french"), 1000),
            defender: Army::new(Key::new(allies), 1000),
        };
        let matchup =
            Matchup { armies, terrain: Terrain::Open, meeting: Meeting::Encounter, walls: None };
        let odds = off_table(&matchup, &Rules::with(""));
        let tests: [fn(Fate, Fate) -> bool; 5] = [
            |_, allies| allies == Fate::Routed,
            |_, allies| allies == Fate::Defeated,
            |french, allies| !french.is_beaten() && !allies.is_beaten(),
            |french, _| french == Fate::Defeated,
            |french, _| french == Fate::Routed,
        ];
        (
            tests.map(|test| {
                (chance_that(&odds, Role::Attacker, test).to_f64() * 36.).round() as u32
            }),
            Role::BOTH.map(|role| format!("{:.2}", mean_loss(&odds, role) / 10.)),
        )
    }

    #[test]
    fn equal_modifiers_give_the_known_figures() {
        assert_eq!(check_figures("british"), ([1, 5, 15, 14, 1], ["17.86".into(), "11.14".into()]));
        assert_eq!(check_figures("spanish"), ([10, 20, 3, 3, 0], ["8.35".into(), "23.68".into()]));
    }
}
