//! Meetings with the enemy that did not come to blows, and what was heard of him.

use std::collections::BTreeMap;

use super::deeds::{Deed, Setting};
use super::episodes::{Episode, leads_to_a_fight};
use super::memory::{Refrain, Topic};
use super::writer::Writer;
use crate::base::engine::{ByRole, Role};
use crate::base::words::{in_sentence, list, men, number};
use crate::prose::voice::{Wordings, each_with, led_by, wordings};
use crate::systems::campaign::{Area, ColumnId, Event, Threat, Turn};

/// A sighting is news if it is of such a part of our own army, and has not been told for so many turns.
const WORTH_A_REPORT: (u32, Turn) = (5, 4);
/// One that has been reported must also have grown to so many percent.
const GROWN: u64 = 140;

impl Writer<'_> {
    pub fn brush(&mut self, event: &Event, setting: Setting) -> Option<Deed> {
        let Setting { moving, earlier, later } = setting;
        let names = self.names;
        let is_own = |column: ColumnId| names.campaign[column].side == names.side;
        Some(match *event {
            Event::EnemyFound { enemy, at, threat, men, .. } => {
                self.memory.mention(Topic::Sighting(enemy), self.turn);
                self.memory.reports.insert(enemy, men);
                let (who, strength) = (names.column(enemy), self.strength_and_history(enemy, men));
                match moving.filter(|&it| setting.has_marched(it)) {
                    Some(column) => {
                        Deed::tail(column, each_with(&finding(&who, threat), &strength))
                    }
                    None => {
                        let found = format!("{} we came upon {who}", names.about(at));
                        Deed::then(led_by(&found, &strength))
                    }
                }
                .that_matters()
            }
            Event::EnemyMetAgain { column, enemy, at, men } => {
                let is_invested = later
                    .iter()
                    .any(|it| matches!(**it, Event::Siege { at: there, .. } if there == at));
                let told = self.garrison_again(enemy, at, men).filter(|_| !is_invested)?;
                setting.has_marched(column).then(|| Deed::tail(column, led_by(", and", &told)))?
            }
            Event::Attacked { clash, at } => self.chase(clash.columns, at, setting)?,
            // In a chase it has been told already.
            Event::AvoidanceTried { column, enemy, escaped: true, .. }
                if is_own(column)
                    && self.memory.since(&Topic::Chase(enemy, column), self.turn) != Some(0) =>
            {
                let them = names.fighting(enemy);
                Deed::by(
                    column,
                    match self.is_due(&Topic::Sighting(enemy), 1) {
                        _ if them.starts_with("the garrison of") => {
                            let told = wordings![" did not risk an attack"];
                            self.takes_up(Refrain::Caution).then_some(told)?
                        }
                        true => wordings![" kept clear of {them}", " avoided a fight with {them}"],
                        false => wordings![
                            " avoided a fight",
                            " did not stay to fight",
                            " kept clear of them",
                            " declined an action"
                        ],
                    },
                )
            }
            Event::PaidForRetreat { column, stragglers: stragglers @ 1.., .. } => {
                let left = men(stragglers);
                Deed::by(
                    column,
                    wordings![
                        " retreated rather than fight, leaving {left} straggling on the road",
                        " drew off, in such haste that {left} fell behind",
                    ],
                )
            }
            Event::EnemyBlocks { .. } => {
                let is_told = earlier
                    .iter()
                    .rev()
                    .take_while(|it| !matches!(it, Event::EnemyFound { .. }))
                    .any(|it| {
                        matches!(
                            it,
                            Event::AvoidanceTried { .. }
                                | Event::PaidForRetreat { stragglers: 1.., .. }
                        )
                    });
                Deed::by(moving.filter(|_| !is_told)?, wordings![" could get no farther"])
            }
            Event::SweptUp { column, by, at, men: taken } => {
                let (lost, taker, at, taken) =
                    (names.column(column), names.column(by), names.about(at), men(taken));
                let told = wordings![
                    "{taker} swept up {lost} {at}, {taken} in all",
                    "{lost}, with only {taken}, fell into the hands of {taker} {at}",
                    "{at}, {taker} took {lost} without breaking step"
                ];
                Deed::then(told).of(if is_own(by) { by } else { column }).that_matters()
            }
            _ => return None,
        })
    }

    /// What follows the name of an enemy who has been found.
    fn strength_and_history(&mut self, enemy: ColumnId, strength: u32) -> Wordings {
        let (names, strength) = (self.names, number(strength));
        let leader =
            names.theatre.scenario.enemies.iter().find(|it| it.name == names.campaign[enemy].name);
        let leader =
            leader.and_then(|it| names.theatre.scenario.senior(it.generals.iter().copied()));
        let last =
            leader.and_then(|general| self.memory.meetings_with(general, names).first().copied());
        if let Some(general) = leader.filter(|_| last.is_some()) {
            self.memory.mention(Topic::OldEnemy(general), self.turn);
        }
        match last.map(|fight| (in_sentence(&fight.name), self.ago(fight.turn), fight)) {
            Some((place, ago, fight)) if fight.is_a_victory() => {
                wordings![
                    ", beaten at {place} {ago} and now {strength} strong",
                    ", whom we had beaten at {place}, now {strength} strong"
                ]
            }
            Some((place, ago, _)) => wordings![
                ", last met at {place} {ago} and now {strength} strong",
                ", our old opponents from {place}, now {strength} strong"
            ],
            None => wordings![", {strength} strong", ", numbering {strength}"],
        }
    }

    /// Nothing, if it has been said lately.
    fn garrison_again(&mut self, enemy: ColumnId, at: Area, strength: u32) -> Option<Wordings> {
        let (names, is_stale) = (self.names, self.is_lately(Topic::Garrison(at)));
        let (who, town) = (names.column(enemy), names.area(at));
        let failure = self
            .memory
            .fights_at(at)
            .next()
            .filter(|it| it.own == Role::Attacker && !it.is_a_victory());
        match failure.map(|fight| self.ago(fight.turn)) {
            _ if is_stale || names.theatre.scenario.opposed => None,
            Some(ago) => {
                self.memory.reports.insert(enemy, strength);
                self.memory.mention(Topic::Sighting(enemy), self.turn);
                let strength = men(strength);
                Some(wordings![
                    " found {who}, who had defied us {ago}, still there with {strength}",
                    " found {town} still held by {who}, who had {strength} left from our attack {ago}"
                ])
            }
            None => Some(wordings![" found {who} still holding the place"]),
        }
    }

    /// One column fell on another, and there was no fight. A long chase is told once.
    fn chase(
        &mut self,
        ByRole { attacker, defender }: ByRole<ColumnId>,
        at: Area,
        setting: Setting,
    ) -> Option<Deed> {
        let (names, is_again) = (self.names, self.is_lately(Topic::Chase(attacker, defender)));
        let is_ours = names.campaign[attacker].side == names.side;
        let (own, enemy) = if is_ours { (attacker, defender) } else { (defender, attacker) };
        self.memory.mention(Topic::Sighting(enemy), self.turn);
        let them = names.column(enemy);
        let at =
            if setting.has_marched(own) { String::new() } else { format!(" {}", names.about(at)) };
        let got_away = setting.later.iter().any(|it| matches!(**it, Event::AvoidanceTried { column, escaped: true, .. } if column == defender));
        let told = match (is_ours, got_away) {
            (_, true) if is_again => return None,
            // What came of it instead of a fight has words of its own.
            (_, false)
                if self.memory.is_whole && !setting.later.iter().all(|it| leads_to_a_fight(it)) =>
            {
                return None;
            }
            (true, false) => wordings![" moved against {them}{at}"],
            (false, false) => wordings![" came under attack{at} from {them}"],
            (true, true) => wordings![
                " went after {them}, who slipped away without a fight",
                " offered battle{at}, but {them} would not stand",
            ],
            (false, true) => wordings![
                " drew off when {them} came up{at}",
                " declined the battle that {them} offered{at}",
                " slipped away{at} before {them} could attack",
            ],
        };
        Some(Deed::by(own, told).and_no_more())
    }

    /// Towns that he took, who is winning, and those of his columns that are new or have grown.
    pub fn word_of_the_enemy(&mut self, episode: &Episode) {
        let names = self.names;
        let (mut fallen, mut seen) = (Vec::new(), BTreeMap::new());
        for event in episode.campaign_events() {
            match *event {
                Event::TownFell { location, to }
                    if !self.is_under_siege(location)
                        && self.memory.towns.get(&location) != Some(&to) =>
                {
                    fallen.push(location)
                }
                Event::Sighted { column, at, men: men @ 1.., .. }
                    if !names.is_a_garrison(column) =>
                {
                    seen.insert(column, (men, at));
                }
                _ => {}
            }
        }
        self.towns_fell(&fallen);
        for event in episode.campaign_events() {
            if let Event::Hold { side, until } = *event {
                self.hold(side, until);
            }
        }
        let news = seen.into_iter().filter(|&(column, (men, _))| self.is_news(column, men));
        let Some((column, (seen, at))) = news.max_by_key(|&(_, (men, _))| men) else { return };
        let (who, at, strength) = (names.column(column), names.about(at), men(seen));
        let told = match self.memory.reports.get(&column) {
            Some(_) => wordings![
                "{who}, now {at}, had grown to about {strength}",
                "the latest reports put {who} {at}, with as many as {strength}"
            ],
            _ => wordings![
                "the scouts reported {who} {at}, with about {strength}",
                "we heard that {who} had about {strength} {at}"
            ],
        };
        if self.try_to_say(&[told]) {
            self.memory.mention(Topic::Sighting(column), self.turn);
            self.memory.reports.insert(column, seen);
        }
    }

    fn is_news(&self, column: ColumnId, men: u32) -> bool {
        let was = self.memory.reports.get(&column);
        was.is_none_or(|&was| u64::from(men) * 100 >= u64::from(was) * GROWN)
            && men >= self.memory.army / WORTH_A_REPORT.0
            && self.is_due(&Topic::Sighting(column), WORTH_A_REPORT.1)
    }

    fn was_the_enemys(&self, town: Area) -> bool {
        self.memory.losses.get(&town).is_some_and(|it| it.0 != self.names.side)
    }

    fn towns_fell(&mut self, towns: &[Area]) {
        let (names, enemy) = (self.names, self.names.party(!self.names.side));
        let (prizes, others): (Vec<Area>, Vec<Area>) =
            towns.iter().partition(|&&at| self.is_an_objective(at));
        for at in prizes {
            let town = names.area(at);
            let was_ours = self.memory.towns.get(&at) == Some(&names.side);
            self.say(&[match was_ours {
                true if self.was_the_enemys(at) => {
                    wordings!["{enemy} took {town} back from us", "we lost {town} again"]
                }
                true => wordings![
                    "{enemy} took {town}, one of our objectives",
                    "{town} was lost to {enemy}, and it was a place that we could ill spare",
                    "we lost {town}, one of our objectives, to {enemy}",
                ],
                false => {
                    wordings!["{enemy} reached {town} before us", "{enemy} occupied {town}"]
                }
            }]);
        }
        let are_retaken = others.iter().all(|&at| self.was_the_enemys(at));
        let towns = list(others.into_iter().map(|at| names.area(at)));
        self.may_say(&[match are_retaken {
            _ if towns.is_empty() => Vec::new(),
            true => wordings!["{enemy} retook {towns}", "{enemy} came back to {towns}"],
            false => wordings![
                "{enemy} took {towns}",
                "{towns} fell to {enemy}",
                "{enemy} occupied {towns}"
            ],
        }]);
    }
}

/// The end of a sentence about a march.
fn finding(who: &str, threat: Threat) -> Wordings {
    match threat {
        Threat::Near => wordings![", where we came upon {who}", "; close by we found {who}"],
        Threat::Ambush => wordings![", only to run into {who}", "; there we stumbled on {who}"],
        Threat::Garrison { .. } if who.starts_with("the garrison of") => {
            wordings!["; the place had a garrison"]
        }
        Threat::Garrison { .. } => wordings![
            "; the place was held by {who}",
            ", which was held by {who}",
            ", only to find the way barred by {who}",
            "; there we found {who}",
        ],
    }
}
