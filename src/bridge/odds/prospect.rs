//! The odds of a fight to which others may yet come.

use std::cmp::Reverse;

use super::{Odds, Probability, off_table};
use crate::base::dice::RollRequest;
use crate::base::engine::ByRole;
use crate::model::army::Engagement;
use crate::model::rules::Rules;
use crate::systems::campaign::{Prospect, Support};
use crate::systems::off_table::{ArmyResult, Matchup};

/// The doubtful columns whose coming or not is followed both ways. Each doubles the work, so any
/// smaller than those are taken to do what is likelier.
const MOST_DOUBTS: usize = 6;

pub fn chance_of_arriving(support: Support) -> Probability {
    Probability::of_roll(RollRequest::ONE_D6, |die| die >= support.needed)
}

/// Each fight that it may turn out to be, with its chance, if all who hear the guns march to them.
pub fn musters(prospect: &Prospect) -> Vec<(Engagement, Probability)> {
    let mut doubtful = prospect.doubtful.clone();
    doubtful.sort_by_key(|support| Reverse(support.men));
    let lesser = doubtful.split_off(doubtful.len().min(MOST_DOUBTS));
    let likely = lesser.iter().filter(|&&support| chance_of_arriving(support).to_f64() >= 0.5);
    let mut cases = vec![(likely.map(|it| it.column).collect::<Vec<_>>(), Probability::CERTAIN)];
    for support in doubtful {
        let late = Probability::of_roll(RollRequest::ONE_D6, |die| die < support.needed);
        let both = cases.into_iter().flat_map(|(come, chance)| {
            let with = [&come[..], &[support.column]].concat();
            [(come, chance * late), (with, chance * chance_of_arriving(support))]
        });
        cases = both.filter(|(_, chance)| chance.is_possible()).collect();
    }
    cases.into_iter().map(|(come, chance)| (prospect.engagement_with(come), chance)).collect()
}

pub fn of_prospect(prospect: &Prospect, rules: &Rules) -> Odds<ByRole<ArmyResult>> {
    let mut odds = Odds::new();
    for (engagement, share) in musters(prospect) {
        for (results, chance) in off_table(&Matchup::of(&engagement, rules), rules) {
            *odds.entry(results).or_default() += share * chance;
        }
    }
    odds
}
