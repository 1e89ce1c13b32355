//! Where a counter goes when it has no task: to whatever is worth most for the time that it takes.

use super::{Counter, Exercise, Task};
use crate::base::engine::Role;
use crate::model::army::Meeting;
use crate::opponent::campaign::search::chart::Spot;
use crate::opponent::campaign::search::fortunes::{Fortunes, Troops};
use crate::opponent::campaign::search::plan::Mission;

/// The steps within which an enemy guards a town, and threatens one.
pub const GUARDS: u8 = 3;
pub const THREATENS: u8 = 6;
/// The steps from which an enemy is worth going after, and a friend worth joining.
const IN_REACH: u8 = 12;
/// The steps that any aim is reckoned to take, besides the march.
const SETTING_OUT: f32 = 7.0;
const LONGEST_SIEGE: u32 = 16;
/// The chance of storming the usual garrison below which a column does not campaign alone.
const FIT_TO_ACT_ALONE: f32 = 0.25;
/// The enemy's men, for each of its own, against whom it will not stand in a town.
const TOO_MANY: f32 = 1.3;

mod worth {
    /// An objective, and for each point that it counts for.
    pub const OBJECTIVE: [f32; 2] = [8.0, 2.0];
    pub const DEPOT: f32 = 5.0;
    pub const RAID: f32 = 4.0;
    pub const TOWN: f32 = 1.0;
    pub const FOOD: f32 = 14.0;
    pub const QUARTERS: f32 = 9.0;
    /// Over an enemy of one's own size.
    pub const VICTORY: f32 = 13.0;
    pub const RELIEF: f32 = 20.0;
    /// For each point of a town's stake.
    pub const DEFENCE: f32 = 14.0;
    /// Joining a larger friend: when an enemy is too strong, and otherwise.
    pub const RESCUE: f32 = 9.0;
    pub const COMPANY: f32 = 5.0;
    /// The share left of a town that is beyond supply, or that a nearer friend is making for.
    pub const DOUBTFUL: f32 = 0.35;
    /// What each turn of a siege takes from it.
    pub const SIEGE: f32 = 0.05;
}

/// The best so far.
struct Idea<'a> {
    ranges: &'a [u8],
    promise: f32,
    task: Task,
}

impl Idea<'_> {
    fn promise(&self, worth: f32, at: Spot) -> f32 {
        worth / (SETTING_OUT + f32::from(self.ranges[usize::from(at)]))
    }

    fn consider(&mut self, worth: f32, at: Spot, task: Task) {
        if self.promise(worth, at) > self.promise {
            (self.promise, self.task) = (self.promise(worth, at), task);
        }
    }
}

impl Exercise<'_> {
    pub(super) fn own_idea(&self, id: usize) -> Task {
        let Counter { at, is_only_a_train, .. } = self.counters[id];
        if is_only_a_train {
            return self.idea_of_a_train(id).unwrap_or(Mission::Hold(at));
        }
        let mut idea =
            Idea { ranges: self.chart.ranges(at), promise: 0.0, task: Mission::Hold(at) };
        self.think_of_towns(id, &mut idea);
        if !self.is_opposed() {
            return self
                .main_body_for(id, self.goal_of(idea.task))
                .map_or(idea.task, Mission::Join);
        } else if !self.is_headlong(id) {
            let is_outmatched = self.think_of_enemies(id, &mut idea);
            self.think_of_friends(id, is_outmatched, &mut idea);
        }
        idea.task
    }

    /// To a siege, or else with the largest army.
    fn idea_of_a_train(&self, id: usize) -> Option<Task> {
        let Counter { at, side, .. } = self.counters[id];
        let armies = self.afield(side).filter(|&(other, it)| {
            let is_near = self.is_besieging(other) || self.chart.range(at, it.at) <= IN_REACH;
            is_near && !it.is_irregular && !it.is_only_a_train
        });
        let (army, it) =
            armies.max_by_key(|&(other, it)| (self.is_besieging(other), it.troops.men))?;
        Some(if self.is_besieging(army) { Mission::Take(it.at) } else { Mission::Hold(it.at) })
    }

    fn think_of_towns(&self, id: usize, idea: &mut Idea) {
        let Counter { side, troops, is_irregular, .. } = self.counters[id];
        let is_single_minded = self.is_headlong(id) || !self.is_opposed();
        for (number, (town, holding)) in self.chart.towns.iter().zip(&self.towns).enumerate() {
            let worth = match town.worth {
                0 if is_single_minded => continue,
                0 if town.depot => worth::DEPOT,
                0 if is_irregular => worth::RAID,
                0 => worth::TOWN,
                points => worth::OBJECTIVE[0] + worth::OBJECTIVE[1] * f32::from(points),
            };
            let quarters = Mission::Quarter(town.at);
            match holding.holder == Some(side) {
                false if idea.promise(worth, town.at) > idea.promise => idea.consider(
                    worth * self.hope_of_taking(id, number),
                    town.at,
                    Mission::Take(town.at),
                ),
                false => {}
                true if holding.is_besieged || self.is_headlong(id) => {}
                true if troops.unsupplied && town.depot => {
                    idea.consider(worth::FOOD, town.at, quarters)
                }
                true if troops.demoralised => idea.consider(worth::QUARTERS, town.at, quarters),
                true => {}
            }
        }
    }

    /// Says whether any who is near is too strong for it.
    fn think_of_enemies(&self, id: usize, idea: &mut Idea) -> bool {
        let (Counter { side, troops, .. }, mut is_outmatched) = (self.counters[id], false);
        for (other, enemy) in self.afield(!side) {
            let range = idea.ranges[usize::from(enemy.at)];
            let size = enemy.troops.men as f32 / troops.men.max(1) as f32;
            if range > IN_REACH {
                continue;
            } else if self.dares(id, self.enemy_about(id, enemy.at, 1), enemy.at) {
                let worth = if self.is_besieging(other) {
                    worth::RELIEF
                } else {
                    worth::VICTORY * size.min(1.0).sqrt()
                };
                idea.consider(worth, enemy.at, Mission::Attack(other));
                continue;
            }
            is_outmatched |= size > 1.0 && range <= THREATENS;
            if let Some(aim) = enemy.task.map(|task| self.goal_of(task))
                && size < TOO_MANY
                && self.is_friendly(aim, side)
                && self.chart.range(aim, enemy.at) <= THREATENS
            {
                idea.consider(worth::DEFENCE * self.stake(aim), aim, Mission::Hold(aim));
            }
        }
        is_outmatched
    }

    fn think_of_friends(&self, id: usize, is_outmatched: bool, idea: &mut Idea) {
        let own = &self.counters[id];
        let larger = self.afield(own.side).filter(|(_, it)| {
            let is_near = idea.ranges[usize::from(it.at)] < IN_REACH;
            is_near && it.troops.men > own.troops.men && it.is_irregular == own.is_irregular
        });
        if let Some((other, it)) = larger.max_by_key(|(_, it)| it.troops.men) {
            let worth = if is_outmatched { worth::RESCUE } else { worth::COMPANY };
            idea.consider(worth, it.at, Mission::Join(other));
        }
    }

    /// Where no enemy marches: the largest counter, if this one is too weak to take its town alone.
    fn main_body_for(&self, id: usize, town: Spot) -> Option<usize> {
        let (side, site) = (self.counters[id].side, self.chart.site(town));
        let (largest, _) =
            self.afield(side).max_by_key(|(_, it)| it.troops.men).filter(|it| it.0 != id)?;
        let usual = Troops { men: site.reference_strength, ..site.locals[!side]? };
        (self.if_fresh(id, usual, town).beaten.defender < FIT_TO_ACT_ALONE).then_some(largest)
    }

    /// Its attack on some troops in an area, when it has got there and rested.
    fn if_fresh(&self, id: usize, enemy: Troops, at: Spot) -> Fortunes {
        let own = Troops { tired: false, forced_march: false, ..self.counters[id].troops };
        self.chart.reckoner.fortunes(&self.fight_at(at, [own, enemy], Meeting::Attack))
    }

    fn dares(&self, id: usize, enemy: Troops, at: Spot) -> bool {
        enemy.men == 0
            || self.if_fresh(id, enemy, at).worth(Role::Attacker, self.stake(at))
                > self.margin(id, false)
    }

    /// As one army, a counter's enemies within so many steps of an area.
    fn enemy_about(&self, id: usize, at: Spot, within: u8) -> Troops {
        let (ranges, enemies) = (self.chart.ranges(at), self.afield(!self.counters[id].side));
        let near = enemies.filter(|(_, it)| ranges[usize::from(it.at)] <= within);
        near.fold(Troops::default(), |all, (_, it)| all.with(it.troops))
    }

    /// The turns that a counter would spend before a town, if it could get in at all.
    fn turns_to_take(&self, id: usize, town: usize) -> Option<u32> {
        let (own, holding, rules) = (&self.counters[id], &self.towns[town], &self.rules.siege);
        let walls = self.chart.towns[town].walls;
        if walls == 0 || holding.garrison.men == 0 {
            return Some(0);
        }
        let is_at_hand =
            |it: &Counter| it.is_only_a_train && self.chart.range(own.at, it.at) < IN_REACH;
        let trains = self.afield(own.side).filter(|(_, it)| is_at_hand(it));
        let guns = own.guns + trains.map(|(_, it)| it.guns).sum::<u32>();
        let hits = (u32::from(walls.div_ceil(2)) * rules.walls.hits).saturating_sub(holding.hits);
        let by_hunger = holding.food.map(|food| food.max(0) as u32);
        let turns = hits.checked_div(guns).into_iter().chain(by_hunger).min()? + 1;
        let can_invest =
            holding.is_besieged || own.troops.men >= rules.lines.to_invest.of(holding.garrison.men);
        Some(turns).filter(|&turns| can_invest && turns <= LONGEST_SIEGE)
    }

    /// The share of a town's worth that a counter can hope for.
    fn hope_of_taking(&self, id: usize, town: usize) -> f32 {
        let (own, at, holding) = (&self.counters[id], self.chart.towns[town].at, &self.towns[town]);
        let turns = match self.turns_to_take(id, town) {
            // A solo campaign is not won without it, so it is only put off.
            None if !self.is_opposed() => return worth::DOUBTFUL,
            None => return 0.0,
            Some(_) if self.is_headlong(id) || !self.is_opposed() => return 1.0,
            Some(turns) => turns,
        };
        let is_in_the_open = self.walls(at) == 0 && !holding.is_unknown;
        let garrison = if is_in_the_open { holding.garrison } else { Troops::default() };
        if !self.dares(id, self.enemy_about(id, at, GUARDS).with(garrison), at) {
            return 0.0;
        }
        let is_seen_to = self.afield(own.side).any(|(other, it)| {
            it.task == Some(Mission::Take(at))
                && it.troops.men >= own.troops.men / 3
                && (self.chart.range(at, it.at), other) < (self.chart.range(at, own.at), id)
        });
        let is_hungry = self.board.has_depots
            && !own.is_irregular
            && self.depots(at, own.side).next().is_none();
        let doubts = [is_seen_to, is_hungry].map(|doubt| if doubt { worth::DOUBTFUL } else { 1.0 });
        doubts[0] * doubts[1] / (1.0 + turns as f32 * worth::SIEGE)
    }
}
