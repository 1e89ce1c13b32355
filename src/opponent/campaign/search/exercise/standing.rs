//! How an exercise is going for his side. A lead of half the objectives is worth 1.

use super::upkeep::Verdict;
use super::{Exercise, State};
use crate::base::engine::Side;
use crate::systems::campaign::Turn;

/// What winning is worth, and the share of the standing that still counts when the war is over.
const VICTORY: f32 = 3.0;
const MARGIN_OF_VICTORY: f32 = 0.5;
const SOLO_VICTORY: f32 = 4.0;
/// Beside an objective of one point.
const DEPOT: f32 = 0.15;
const TOWN: f32 = 0.03;
/// What is left of a town's worth when it is besieged, and what manned walls make of it.
const BESIEGED: f32 = 0.5;
const WALLED: f32 = 1.1;
/// All the men that an army can spare, and how much dearer the last of them are.
const ARMY: f32 = 1.4;
const SOLO_ARMY: f32 = 0.05;
const LAST_MEN: f32 = 0.8;
/// The turns left below which men are worth less, for want of time to use them, and the least share left.
const TIME_TO_USE_THEM: (f32, f32) = (8.0, 0.3);
/// The share of hungry or demoralised men that counts as lost.
const AILING: f32 = 0.12;
/// How much more the near turns count than the far, which are more guesswork.
const NEARNESS: f32 = 1.1;

/// The standing after each turn, with the last counting for all that lie beyond.
pub struct Account {
    total: f32,
    left: f32,
    /// The share of what is left that each turn counts for.
    rate: f32,
}

impl Account {
    pub fn new(turns: Turn) -> Self {
        Self { total: 0.0, left: 1.0, rate: NEARNESS / f32::from(turns.max(2)) }
    }

    pub fn enter(&mut self, standing: f32) {
        self.total += standing * self.left * self.rate;
        self.left *= 1.0 - self.rate;
    }

    pub fn closed(self, standing: f32) -> f32 {
        self.total + standing * self.left
    }
}

impl Exercise<'_> {
    pub(super) fn worth_of_ending(&self, verdict: Verdict) -> f32 {
        let sign = verdict.map_or(0.0, |winner| if winner == self.board.side { 1.0 } else { -1.0 });
        match self.is_opposed() {
            true => sign * VICTORY + self.standing() * MARGIN_OF_VICTORY,
            // To be recalled is no worse than to sit still until the time is up.
            false => f32::max(sign, 0.0) * SOLO_VICTORY + self.standing(),
        }
    }

    pub(super) fn standing(&self) -> f32 {
        let side = self.board.side;
        let towns = self.chart.towns.iter().zip(&self.towns).map(|(town, it)| {
            let worth = f32::from(town.worth) + if town.depot { DEPOT } else { TOWN };
            let grip = match it.is_besieged {
                true => BESIEGED,
                false if town.walls > 0 && it.garrison.men > 0 => WALLED,
                false => 1.0,
            };
            it.holder.map_or(0.0, |holder| worth * if holder == side { grip } else { -grip })
        });
        let left = f32::from(self.chart.theatre.scenario.turn_limit.saturating_sub(self.turn));
        let use_of_men = (left / TIME_TO_USE_THEM.0).clamp(TIME_TO_USE_THEM.1, 1.0);
        let armies = self.wear(!side) - self.wear(side) * self.board.care;
        2.0 * towns.sum::<f32>() / self.board.worth_of_objectives
            + armies * use_of_men * if self.is_opposed() { ARMY } else { SOLO_ARMY }
    }

    /// From 0 for an army that is whole, to over 1 for one that is about to be recalled.
    fn wear(&self, side: Side) -> f32 {
        let [spare, at_first] = self.board.men_to_spare[side];
        let afield =
            self.counters.iter().filter(|it| it.side == side && it.state == State::InTheField);
        let ailing = afield.map(|it| it.troops).filter(|it| it.demoralised || it.unsupplied);
        let lost = self.lost[side] as f32 + AILING * ailing.map(|it| it.men).sum::<u32>() as f32;
        let used = 1.0 - (spare - lost) / at_first;
        used + LAST_MEN * used * used
    }
}
