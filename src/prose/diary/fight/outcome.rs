//! How a fight ended, and what it meant.

use super::Scene;
use crate::base::engine::{ByRole, Role};
use crate::base::words::{count, in_sentence, in_words, men, nth};
use crate::model::army::Fate;
use crate::prose::annals::Fight;
use crate::prose::diary::memory::{Refrain, Topic};
use crate::prose::diary::writer::Writer;
use crate::prose::voice::{Wordings, led_by, wordings};
use crate::systems::campaign::{Area, ColumnId, Event, PlaceKind, SiegeEvent};

/// A run of so many is worth a remark, and so is its end.
const A_RUN: usize = 3;

impl Writer<'_> {
    /// With where the loser went, who had the town, and the cost. `sides` are what to call the troops.
    pub(super) fn result(
        &mut self,
        scene @ Scene { fight, episode }: Scene,
        sides: &ByRole<String>,
    ) {
        let fates = fight.record.fates;
        let better = if fates.defender < fates.attacker { Role::Defender } else { Role::Attacker };
        let taken = episode.campaign_events().find_map(|event| match event {
            Event::Siege { news: news @ SiegeEvent::Captured { .. }, .. } => Some(news),
            _ => None,
        });
        let is_kept = episode.campaign_events().any(|it| {
            matches!(*it, Event::StoodItsGround { column, garrison: true } if column == fight.record.clash.columns.defender)
        });
        if let Some(draw) = self.draw(fight, is_kept && better == Role::Attacker, sides) {
            self.say(&[draw]);
            return self.cost(scene);
        }
        let went = match taken {
            Some(news) => self.fate_of_the_garrison(news),
            None if fight.record.walls.is_some() || fates.attacker == fates.defender => Vec::new(),
            None => self.retreat(scene, fight.record.clash.columns[!better]),
        };
        let town = self.town(scene, if went.is_empty() { ", and" } else { ";" });
        let cost = self.cost_in_passing(scene).filter(|_| went.is_empty());
        let is_counted = cost.is_some();
        self.say(&[self.verdict(fight, better, sides), went, town, cost.unwrap_or_default()]);
        if !is_counted {
            self.cost(scene);
        }
    }

    /// For one that leaves a town with its defenders, though they had the worst of it.
    fn draw(&self, fight: &Fight, is_kept: bool, sides: &ByRole<String>) -> Option<Wordings> {
        let attacker = self.general_of(fight, Role::Attacker).unwrap_or(sides.attacker.clone());
        let last = self.memory.fights_at(fight.record.at).next();
        let is_again =
            last.is_some_and(|it| it.own == fight.own && it.record.fates == fight.record.fates);
        (is_kept && fight.record.walls.is_none()).then(|| match is_again {
            true => wordings![
                "it ended as the last attack had, with the town still untaken",
                "once more the defenders just held on"
            ],
            false => wordings![
                "{attacker} had the better of the fighting, but could not take the town",
                "the defenders were hard pressed, but kept the town",
                "{attacker} gained ground, but not the town",
            ],
        })
    }

    /// It ends with the loser, so that a clause about him can follow.
    fn verdict(&self, fight: &Fight, better: Role, sides: &ByRole<String>) -> Wordings {
        let (fates, loser) = (fight.record.fates, &sides[!better]);
        let winner = self.general_of(fight, better).unwrap_or_else(|| sides[better].clone());
        match (fates[!better], better) {
            _ if fight.record.walls.is_some() && fates.defender.is_beaten() => wordings![
                "the stormers got in",
                "the defences were carried",
                "the assault succeeded"
            ],
            _ if fight.record.walls.is_some() => wordings![
                "the assault was beaten off",
                "the stormers could not get in",
                "the garrison threw them back",
            ],
            _ if fates.attacker == fates.defender => wordings![
                "neither side could prevail, and both drew off",
                "both sides had had enough before either gave way",
            ],
            (Fate::Routed, _) => wordings![
                "{winner} routed {loser}",
                "{winner} broke {loser}",
                "{winner} overwhelmed {loser}",
                "{winner} swept away {loser}",
                "the day ended in a rout of {loser}",
            ],
            (Fate::GivesWay, _) => wordings!["{winner} won the field, but could not break {loser}"],
            (Fate::Defeated, Role::Attacker) => wordings![
                "{winner} defeated {loser}",
                "{winner} got the better of {loser}",
                "{winner} beat {loser}",
            ],
            (Fate::Defeated, Role::Defender) => wordings![
                "{winner} repulsed {loser}",
                "{winner} beat off {loser}",
                "the attack ended in defeat for {loser}",
            ],
            (_, Role::Attacker) => wordings![
                "neither side broke, but {winner} had the better of {loser}",
                "{winner} could not quite beat {loser}"
            ],
            (_, Role::Defender) => {
                wordings![
                    "{winner} held off {loser}",
                    "in a drawn fight, {winner} checked {loser}",
                    "{winner} stood firm against {loser}",
                    "{winner} would not give ground to {loser}"
                ]
            }
        }
    }

    /// What became of a column that had the worst of it, as a clause that follows its name.
    fn retreat(&mut self, Scene { fight, episode }: Scene, loser: ColumnId) -> Wordings {
        let names = self.names;
        let told = episode.campaign_events().find_map(|event| match *event {
            Event::FellBack { column, ref path, .. }
                if column == loser && path[..] != [fight.record.from] =>
            {
                let (way, to) = (names.bearing(fight.record.at, *path.last()?), *path.last()?);
                Some(match names.place(to).map(|_| names.area(to)) {
                    Some(to) => wordings![", who fell back to {to}", ", who retreated to {to}"],
                    None => wordings![", who fell back to the {way}", ", who retreated {way}"],
                })
            }
            Event::MeltedAway { column, .. }
                if column == loser && self.takes_up(Refrain::Melting) =>
            {
                Some(wordings![
                    ", who melted away",
                    ", who took to the hills",
                    ", who scattered to their homes"
                ])
            }
            Event::EnemyDispersed { enemy }
                if enemy == loser
                    && names
                        .place(fight.record.at)
                        .is_none_or(|it| it.kind != PlaceKind::Location) =>
            {
                Some(wordings![", who scattered"])
            }
            Event::Surrendered { column, men: taken } if column == loser => {
                let taken = men(taken);
                Some(wordings![
                    ", who had no way out: {taken} surrendered",
                    ", who found the road cut behind them: {taken} laid down their arms"
                ])
            }
            Event::Disbanded { column, .. } if column == loser => {
                Some(wordings![", of whom too few remained to keep together"])
            }
            Event::SallyEnded { column, town } if column == loser => {
                let town = names.area(town);
                Some(wordings![
                    ", who ran back into {town}",
                    ", who regained {town} and shut the gates"
                ])
            }
            _ => None,
        });
        told.unwrap_or_default()
    }

    pub(super) fn aftermath(&mut self, Scene { fight, episode }: Scene) {
        let (names, record) = (self.names, &fight.record);
        let is_a_principal =
            |column| Role::BOTH.iter().any(|&role| record.clash.columns[role] == column);
        for event in episode.campaign_events() {
            match *event {
                Event::Surrendered { column, men: taken } if !is_a_principal(column) => {
                    let (who, taken) = (names.column(column), men(taken));
                    self.say(&[wordings![
                        "{who} had no way out, and surrendered {taken}",
                        "{who} went into captivity, {taken} in all"
                    ]])
                }
                Event::Sailed { to, .. } => {
                    let to = names.area(to);
                    self.say(&[wordings![
                        "the troops were taken off, and made sail for {to}",
                        "the ships took them away to {to}"
                    ]])
                }
                Event::Siege { at, news: SiegeEvent::Captured { .. }, .. } => {
                    self.cost_of_the_siege(at, true)
                }
                Event::Siege { at, news: SiegeEvent::Raised { .. }, .. } => {
                    self.say(&[wordings![
                        "that was the end of the siege",
                        "the siege could not go on",
                        "the trenches had to be given up"
                    ]]);
                    self.cost_of_the_siege(at, true);
                }
                Event::WentInside { men: strength, .. } => {
                    let strength = men(strength);
                    self.say(&[wordings![
                        "the fortress took in {strength} from the beaten army",
                        "of those who escaped, {strength} found shelter inside the walls"
                    ]])
                }
                Event::TrainLost { regiment, guns, .. } => {
                    let guns = count(guns, "siege gun");
                    self.say(&[match names.campaign[regiment].side == names.side {
                        true => wordings!["we had to abandon {guns}"],
                        false => wordings!["the enemy abandoned {guns}"],
                    }])
                }
                Event::Hold { side, until } => self.hold(side, until),
                _ => {}
            }
        }
    }

    /// A town that changed hands, as a clause after `joint`.
    fn town(&self, Scene { episode, .. }: Scene, joint: &str) -> Wordings {
        let names = self.names;
        let told = episode.campaign_events().find_map(|event| match *event {
            Event::Occupied { column, location } if names.campaign[column].side == names.side => {
                Some(self.town_won(location))
            }
            Event::TownFell { location, .. } => {
                let town = names.area(location);
                Some(wordings![" {town} was lost"])
            }
            _ => None,
        });
        told.map(|it| led_by(joint, &it)).unwrap_or_default()
    }

    fn town_won(&self, at: Area) -> Wordings {
        let (names, scenario) = (self.names, &self.names.theatre.scenario);
        let (town, objectives) = (names.area(at), || scenario.map.objectives());
        let lost = self.memory.losses.get(&at).filter(|it| it.0 == names.side);
        let wanting = objectives().filter(|it| self.memory.towns.get(it) != Some(&names.side));
        let (all, wanting) = (objectives().count(), wanting.count());
        let is_counted = self.memory.is_whole
            && self.is_an_objective(at)
            && scenario.objectives_to_win == scenario.map.worth(objectives());
        let (nth, all) = (nth(all + 1 - wanting), in_words(all as u64));
        match lost.map(|&(_, turn)| self.ago(turn)) {
            Some(ago) => {
                wordings![" {town}, lost {ago}, was ours again", " we were back in {town}"]
            }
            None if is_counted && wanting == 1 => {
                wordings![" with {town} we had our last objective"]
            }
            None if is_counted => wordings![
                " {town} was ours, the {nth} of our {all} objectives",
                " we gained {town}, our {nth} objective"
            ],
            None => wordings![" {town} was ours", " we took {town}", " our troops entered {town}"],
        }
    }

    /// Where it stands among the fights before it.
    pub(super) fn meaning(&mut self, fight: &Fight) {
        let memory = &self.memory;
        let (victories, defeats) =
            (memory.run_of(Fight::is_a_victory), memory.run_of(Fight::is_a_defeat));
        let is_the_first =
            |test: fn(&Fight) -> bool| test(fight) && !memory.fights.iter().any(|it| test(it));
        let general = fight.record.troops[!fight.own].general;
        let last = general.and_then(|it| memory.meetings_with(it, self.names).first().copied());
        let (before, run) =
            (count(memory.fights.len() as u64, "fight"), in_words(victories.max(defeats) as u64));
        let (nth, now) =
            (nth(victories.max(defeats) + 1), in_words(victories.max(defeats) as u64 + 1));
        let told = match last
            .filter(|it| it.is_a_defeat() && fight.is_a_victory() && it.name != fight.name)
        {
            _ if !memory.is_whole || memory.fights.is_empty() => Vec::new(),
            // A run of victories may only just have been counted.
            _ if is_the_first(Fight::is_a_defeat) && memory.fights.len() > victories.max(A_RUN) => {
                wordings!["until then we had come through {before} without a defeat"]
            }
            _ if is_the_first(Fight::is_a_defeat) => wordings!["it was our first defeat"],
            _ if is_the_first(Fight::is_a_victory) => {
                wordings!["it was the first fight that we had won"]
            }
            Some(defeat) => {
                let place = in_sentence(&defeat.name);
                let ago = self.ago(defeat.turn);
                wordings!["our defeat at {place} {ago} was avenged"]
            }
            _ if !self.is_due(&Topic::Refrain(Refrain::Run), Refrain::Run.rest()) => Vec::new(),
            _ if fight.is_a_defeat() && victories >= A_RUN => wordings![
                "the defeat ended a run of {run} victories",
                "we had won {run} fights in a row until then"
            ],
            _ if fight.is_a_victory() && defeats >= A_RUN => wordings![
                "after {run} defeats in a row, we had badly needed a victory",
                "the victory ended a run of {run} defeats"
            ],
            _ if fight.is_a_victory() && (victories + 1).is_multiple_of(A_RUN + 1) => {
                wordings![
                    "we had now won {now} fights in a row",
                    "this was our {nth} victory running"
                ]
            }
            _ if fight.is_a_defeat() && (defeats + 1).is_multiple_of(A_RUN) => {
                wordings![
                    "we had now lost {now} fights in a row",
                    "this was our {nth} defeat running"
                ]
            }
            _ => Vec::new(),
        };
        if self.try_to_say(&[told]) {
            self.memory.mention(Topic::Refrain(Refrain::Run), self.turn);
        }
    }
}
