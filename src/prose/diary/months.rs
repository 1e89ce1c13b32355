//! The summing-up of each month: how it had gone, and what had changed.

use std::collections::BTreeMap;

use super::memory::Refrain;
use super::tally::Month;
use super::writer::Writer;
use crate::base::engine::{Role, Side};
use crate::base::words::{count, in_words, list, men, number, times};
use crate::prose::annals::Fight;
use crate::prose::voice::{Wordings, wordings};
use crate::systems::campaign::{Area, GeneralsFate, Turn};

const MOST_TOWNS_NAMED: usize = 4;
/// The part of the army whose loss or gain is worth telling.
const A_CHANGE: u32 = 25;
/// The part of the army whose loss spoils a month of victories.
const A_DEAR_MONTH: u32 = 16;
/// The turns from the end within which the time left is always told.
const THE_LAST_LAP: Turn = 6;

impl Writer<'_> {
    /// Returns the month's name and its paragraphs. The next begins with the turn after this one.
    pub fn sum_up_the_month(&mut self) -> (String, Vec<String>) {
        let next = Month::after(self.turn, &self.memory.towns, self.memory.army);
        let month = std::mem::replace(&mut self.memory.month, next);
        let [began, date] = [month.turn, self.turn].map(|it| self.names.theatre.scenario.date(it));
        // A first month of one turn is summed up with the next.
        let name = match began.month() == date.month() {
            true => date.strftime("%B").to_string(),
            false => "the opening weeks".into(),
        };
        let fights = self.memory.fights[self.memory.fights.len() - month.fights..].to_vec();
        let (now, before) = (&self.memory.towns, &month.towns);
        let good = self.news(&fights, Fight::is_a_victory, ["won", "taken"], [now, before]);
        let is_a_check = |it: &Fight| {
            it.is_a_defeat()
                || (it.own == Role::Attacker && !it.is_a_victory() && !it.record.is_a_relief)
        };
        let are_defeats = fights.iter().all(|it| it.is_a_defeat() == is_a_check(it));
        let checked = if are_defeats { "been beaten" } else { "been checked" };
        let bad = self.news(&fights, is_a_check, [checked, "lost"], [before, now]);
        match good.1 + bad.1 {
            0 | 1 => self.thin_month(&name, &(good.0 + &bad.0), !fights.is_empty()),
            _ => {
                let is_dear = self.memory.army < month.army - month.army / A_DEAR_MONTH;
                self.fortunes(&name, &good.0, &bad.0, is_dear);
                self.strength(&month, good.1 == 0);
            }
        }
        self.loss_of_the_chief(&fights);
        let standing = self.standing(&month);
        self.may_say(&[standing]);
        (date.strftime("%B %Y in review").to_string(), self.paragraphs())
    }

    fn loss_of_the_chief(&mut self, fights: &[&Fight]) {
        let Some(chief) = self.memory.chief else { return };
        let mut fates = fights.iter().filter_map(|it| it.hit.get(&chief));
        if fates.any(|&it| it != GeneralsFate::Wounded) {
            let him = self.names.general(chief);
            self.say(&[wordings!["it would be remembered as the month in which we lost {him}"]]);
        }
    }

    /// It has one piece of news at most, which would be too little to repeat by itself.
    fn thin_month(&mut self, name: &str, news: &str, has_fought: bool) {
        let (army, strength) = (men(self.memory.army), number(self.memory.army));
        let sieges = self.memory.sieges.iter().filter(|(_, it)| it.besieger.is_some());
        let sieges = list(sieges.map(|(&at, _)| self.names.area(at)));
        self.say(&[match () {
            _ if !news.is_empty() => wordings![
                "in {name} we had {news}, and the month ended with {army} under arms",
                "we had {news} in {name}, and at the end of the month could muster {army}",
                "the army had {news}, and was {strength} strong at the end of {name}",
            ],
            _ if has_fought => {
                wordings!["the fighting in {name} had decided nothing, and left us with {army}"]
            }
            _ if !sieges.is_empty() => wordings![
                "{name} had passed without a battle, and ended with {sieges} under siege",
                "there had been no battle in {name}, only the siege work at {sieges}"
            ],
            _ => wordings![
                "{name} had passed without a fight, and the army stood at {army}",
                "the armies had not come to blows in {name}",
                "there had been no fighting in {name}, and we had {army} in the field",
                "{name} had been a quiet month",
            ],
        }]);
    }

    fn fortunes(&mut self, name: &str, good: &str, bad: &str, is_dear: bool) {
        self.say(&[match (good.is_empty(), bad.is_empty()) {
            (_, true) if is_dear => {
                wordings!["in {name} we had {good}", "{name} had been costly, though we had {good}"]
            }
            (_, true) => wordings![
                "{name} had gone well: we had {good}",
                "we could be pleased with {name}, for we had {good}",
                "in {name} we had {good}",
            ],
            (true, _) => wordings![
                "{name} had gone badly: we had {bad}",
                "{name} had gone against us, for we had {bad}",
            ],
            _ => wordings![
                "{name} had brought mixed fortunes: we had {good}, but {bad}",
                "in {name} we had {good}, but had also {bad}",
                "we had {good} in {name}; against that, we had {bad}",
            ],
        }]);
    }

    /// `won at Asyut and taken Girga`, for the towns that are ours `with` and not `without`, and how many
    /// things that tells.
    fn news(
        &self,
        fights: &[&Fight],
        test: fn(&Fight) -> bool,
        [fought, changed]: [&str; 2],
        [with, without]: [&BTreeMap<Area, Side>; 2],
    ) -> (String, usize) {
        let names = self.names;
        let is_ours = |towns: &BTreeMap<Area, Side>, at: &Area| towns.get(at) == Some(&names.side);
        let mut towns: Vec<_> =
            with.keys().filter(|at| is_ours(with, at) && !is_ours(without, at)).collect();
        towns.sort_by_key(|&&at| !self.is_an_objective(at));
        // A fight is not named if its town's fate tells it, or a later one there went the other way.
        let stands = |it: &&&Fight| {
            let at = names.landmark(it.record.at).map_or(it.record.at, |it| it.0);
            let has_changed = is_ours(with, &at) && !is_ours(without, &at);
            let last = fights.iter().rfind(|other| other.name == it.name);
            test(it) && !has_changed && last.is_some_and(|last| test(last))
        };
        let standing: Vec<_> = fights.iter().filter(stands).collect();
        let items = standing.len() + towns.len();
        let fights = match standing[..] {
            [] => None,
            [one] => Some(format!("{fought} {}", one.site(names))),
            _ => Some(format!("{fought} {}", times(fights.iter().filter(|it| test(it)).count()))),
        };
        let others = towns.len().checked_sub(MOST_TOWNS_NAMED).filter(|&it| it > 1);
        let named = towns.iter().take(towns.len() - others.unwrap_or(0)).map(|&&at| names.area(at));
        let named = list(named.chain(others.map(|it| count(it as u64, "other town"))));
        (
            list(
                fights.into_iter().chain((!towns.is_empty()).then(|| format!("{changed} {named}"))),
            ),
            items,
        )
    }

    fn strength(&mut self, month: &Month, has_gone_badly: bool) {
        let (before, now) = (month.army, self.memory.army);
        if before.abs_diff(now) <= before / A_CHANGE {
            return;
        }
        let (was, is, change) = (men(before), number(now), men(before.abs_diff(now)));
        let told = match now > before {
            true => wordings![
                "the army had grown from {was} to {is}",
                "the army was {change} stronger, and now mustered {is}"
            ],
            false => wordings![
                "the army had shrunk from {was} to {is}",
                "the army was {change} weaker, and now mustered {is}"
            ],
        };
        let (lost, cause) = (month.to_hunger, "hunger").max((month.to_the_weather, "the weather"));
        let is_the_cause = now < before && lost > (before - now) / 3;
        let lost = number(lost);
        let cause = is_the_cause.then(|| wordings!["; {cause} alone had taken {lost}"]);
        let even_so = (has_gone_badly && now > before).then(|| wordings!["even so, "]);
        self.may_say(&[even_so.unwrap_or_default(), told, cause.unwrap_or_default()]);
    }

    /// Nothing, while the objectives are as they were and there is time in hand.
    fn standing(&mut self, month: &Month) -> Wordings {
        let (side, scenario) = (self.names.side, &self.names.theatre.scenario);
        let objectives = || scenario.map.objectives();
        let [before, held] = [&month.towns, &self.memory.towns].map(|towns| {
            objectives().filter(|at| towns.get(at) == Some(&side)).collect::<Vec<_>>()
        });
        let left = scenario.turn_limit.saturating_sub(self.turn);
        let is_news = left <= THE_LAST_LAP
            || (before.len() != held.len() && self.takes_up(Refrain::Objectives));
        let wanting =
            list(objectives().filter(|it| !held.contains(it)).map(|it| self.names.area(it)));
        let [has, all] = [held.len(), objectives().count()].map(|it| in_words(it as u64));
        let time = self.time(left);
        match scenario.objectives_to_win == scenario.map.worth(objectives()) {
            _ if !is_news || left == 0 || wanting.is_empty() || self.memory.is_holding => {
                Vec::new()
            }
            true => wordings![
                "we had {time} left in which to take {wanting}",
                "{wanting} remained to be taken, with {time} to go"
            ],
            false if held.is_empty() => wordings!["we held no objective, with {time} to go"],
            false => wordings![
                "we held {has} of the {all} objectives, with {time} to go",
                "with {time} left, we had {has} of the {all} objectives"
            ],
        }
    }
}
