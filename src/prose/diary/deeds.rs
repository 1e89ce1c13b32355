//! The things besides marching that a column does, or that befall it.

use super::memory::{Refrain, Topic};
use super::writer::Writer;
use crate::base::words::{men, number};
use crate::model::rules::{EventResult, LocationResult};
use crate::prose::voice::{Wordings, wordings};
use crate::systems::campaign::{Area, ColumnId, Event, Turn};

/// The turns within which a chase is the same chase, and a hunger the same hunger.
const LATELY: Turn = 4;
/// The least part of the army whose being sent off is news.
const WORTH_A_COLUMN: u32 = 20;

pub enum Part {
    /// Something that the column did, with a space before it.
    Deed(Wordings),
    /// The rest of the sentence before.
    Tail(Wordings),
    Sentence(Wordings),
}

pub struct Deed {
    /// With none, it goes on from the deed before.
    pub column: Option<ColumnId>,
    pub part: Part,
    pub matters: bool,
    /// Whether it ends with somebody else, so that the sentence cannot go on.
    pub is_last: bool,
}

/// Where an event stands in its episode.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The column whose move it is.
    pub moving: Option<ColumnId>,
    pub earlier: &'a [&'a Event],
    pub later: &'a [&'a Event],
}

impl Setting<'_> {
    fn has_landed(&self, column: ColumnId) -> bool {
        let mut earlier = self.earlier.iter();
        earlier.any(|it| matches!(**it, Event::CameAshore { column: it, .. } if it == column))
    }

    pub fn has_marched(&self, column: ColumnId) -> bool {
        self.earlier
            .iter()
            .any(|it| matches!(**it, Event::Moved { column: it, .. } if it == column))
    }
}

impl Deed {
    pub fn by(column: ColumnId, wordings: Wordings) -> Self {
        Self { column: Some(column), part: Part::Deed(wordings), matters: false, is_last: false }
    }

    pub fn then(wordings: Wordings) -> Self {
        Self { column: None, part: Part::Sentence(wordings), matters: false, is_last: false }
    }

    pub fn tail(column: ColumnId, wordings: Wordings) -> Self {
        Self { part: Part::Tail(wordings), ..Self::by(column, Vec::new()) }
    }

    pub fn of(self, column: ColumnId) -> Self {
        Self { column: Some(column), ..self }
    }

    pub fn and_no_more(self) -> Self {
        Self { is_last: true, ..self }
    }

    pub fn that_matters(self) -> Self {
        Self { matters: true, ..self }
    }
}

impl Writer<'_> {
    pub fn deed(
        &mut self,
        event: &Event,
        setting @ Setting { later, .. }: Setting,
    ) -> Option<Deed> {
        let names = self.names;
        let is_own = |column: ColumnId| names.campaign[column].side == names.side;
        Some(match *event {
            Event::Rested { column, at, heartened: true, .. } if !self.memory.is_whole => {
                let at = names.about(at);
                Deed::by(
                    column,
                    wordings![
                        " rested {at}, where the men took heart again",
                        " went into camp {at}, and the men’s spirits rose",
                    ],
                )
            }
            Event::CutOff { column, at, still: false, .. } => {
                let (at, since) =
                    (names.about(at), self.memory.mention(Topic::Hunger(column), self.turn));
                let told = match since {
                    None => wordings![
                        " began to go hungry {at}",
                        " ran short of food {at}",
                        " could get no supplies {at}",
                    ],
                    Some(_) => {
                        wordings![" went hungry again {at}", " once more ran out of bread {at}"]
                    }
                };
                // It would seem to be why they took the town.
                let takes_a_town = later
                    .iter()
                    .any(|it| matches!(**it, Event::Occupied { column: it, .. } if it == column));
                let is_news = since.is_none_or(|turns| turns > LATELY) && !takes_a_town;
                is_news.then(|| Deed::by(column, told))?
            }
            Event::Resupplied { column, .. } => {
                let turns =
                    self.memory.since(&Topic::Hunger(column), self.turn).filter(|&it| it > 2)?;
                let time = self.time(turns);
                Deed::by(
                    column,
                    wordings![
                        " had bread again after {time}",
                        " came to the end of {time} of hunger"
                    ],
                )
                .and_no_more()
            }
            // One that is only being left in garrison is told of as that.
            Event::Split { column, detachment, men: sent, .. } => {
                let (who, strength) = (names.column(detachment), men(sent));
                let inside = later.iter().find_map(|it| match **it {
                    Event::WentInside { column, at, .. } if column == detachment => {
                        Some(names.area(at))
                    }
                    _ => None,
                });
                Deed::by(
                    column,
                    match inside {
                        Some(town) => wordings![
                            " left {who} to hold {town}",
                            " put {who} into {town} as a garrison",
                        ],
                        None if sent < self.memory.army / WORTH_A_COLUMN => return None,
                        None => wordings![
                            " sent off {who}, {strength} in all",
                            " detached {who}, with {strength}"
                        ],
                    },
                )
            }
            Event::WentInside { column, at, .. }
                if self.memory.since(&Topic::Garrison(at), self.turn) != Some(0) =>
            {
                let town = names.area(at);
                Deed::by(
                    column,
                    wordings![" went into garrison at {town}", " went behind the walls of {town}"],
                )
            }
            Event::Joined { column, absorbed, .. } => {
                let who = names.column(absorbed);
                Deed::by(column, wordings![" united with {who}", " linked up with {who}"])
            }
            Event::Embarked { boats, troops, at, .. } => {
                let (boats, at) = (names.column(boats), names.about(at));
                Deed::by(
                    troops,
                    wordings![" went aboard {boats} {at}", " embarked on {boats} {at}",],
                )
                .that_matters()
            }
            Event::Landed { troops, at, .. } => {
                let at = names.about(at);
                Deed::by(
                    troops,
                    wordings![" landed {at}", " went ashore {at}", " left the boats {at}"],
                )
                .that_matters()
            }
            Event::Sailed { column, from, to, is_repulsed, .. } => {
                let (from, to) = (names.area(from), names.area(to));
                Deed::by(
                    column,
                    match is_repulsed {
                        false if setting.has_landed(column) => {
                            wordings![" at once put to sea again for {to}"]
                        }
                        true => wordings![
                            " could get no footing at {from}, and made sail for {to}",
                            " gave up the landing at {from}, and stood away for {to}"
                        ],
                        false => wordings![
                            " took ship at {from} for {to}",
                            " sailed from {from} for {to}",
                            " embarked at {from}, bound for {to}",
                            " put to sea from {from}, making for {to}"
                        ],
                    },
                )
            }
            Event::CameAshore { column, at, .. } => {
                let at = names.about(at);
                Deed::by(
                    column,
                    wordings![" came ashore {at}", " landed {at}", " disembarked {at}"],
                )
            }
            Event::CataractEntered { column, turns: 0, .. } => {
                Deed::tail(column, wordings![", where the boats found a clear channel"])
            }
            Event::CataractEntered { column, turns, .. } => {
                let time = self.time(turns);
                let told = match self.takes_up(Refrain::Cataract) {
                    true => wordings![", where it would take {time} to work the boats through"],
                    false => wordings![
                        ", and lost {time} there",
                        ", where the boats stuck again, for {time}",
                        ", which meant a wait of {time}",
                    ],
                };
                Deed::tail(column, told)
            }
            Event::ArrivalRolled { column, result: EventResult::Supply(turns), .. }
                if turns.0 > 0 =>
            {
                let time = self.time(turns.0);
                Deed::tail(
                    column,
                    wordings![
                        ", where a shortage of food meant a halt of {time}",
                        ", where supplies were not to be had for {time}",
                    ],
                )
            }
            Event::LocationRolled { column, result: LocationResult::Empty, .. } => Deed::tail(
                column,
                wordings![", where we found no garrison", "; the place was undefended"],
            ),
            Event::Occupied { column, location }
                if is_own(column) && !self.is_under_siege(location) =>
            {
                self.occupation(column, location, setting)
            }
            Event::Gathered { column, at, men: strength } if self.takes_up(Refrain::Rally) => {
                let (at, strength) = (names.about(at), number(strength));
                Deed::by(
                    column,
                    wordings![
                        " gathered again {at}, {strength} strong",
                        " rallied {at}, with {strength} men",
                    ],
                )
            }
            Event::TrainLost { regiment, .. } => {
                let train = names.regiment(regiment);
                Deed::then(wordings![
                    "{train} had to be abandoned",
                    "there was no getting {train} away"
                ])
                .that_matters()
            }
            Event::Surrendered { column, .. } if is_own(column) => Deed::by(
                column,
                wordings![
                    " had no way out, and fell into the enemy’s hands",
                    " could not get away, and surrendered"
                ],
            )
            .that_matters(),
            Event::Disbanded { column, .. } if is_own(column) => Deed::by(
                column,
                wordings![" had too few left to keep together", " ceased to exist"],
            )
            .that_matters(),
            _ => return self.brush(event, setting),
        })
        .inspect(|_| self.note_a_garrison(event, later))
    }

    /// Troops that are split off to hold a fortress are told of once.
    fn note_a_garrison(&mut self, event: &Event, later: &[&Event]) {
        for next in later {
            if let (&Event::Split { detachment, .. }, &&Event::WentInside { column, at, .. }) =
                (event, next)
                && column == detachment
            {
                self.memory.mention(Topic::Garrison(at), self.turn);
            }
        }
    }

    fn occupation(&self, column: ColumnId, location: Area, setting: Setting) -> Deed {
        let is_named = setting.has_landed(column) && !setting.has_marched(column);
        let town = if is_named { "the town".into() } else { self.names.area(location) };
        let lost = self.memory.losses.get(&location).filter(|it| it.0 == self.names.side);
        let wordings = match lost.map(|&(_, turn)| self.ago(turn)) {
            Some(ago) => wordings![
                " took back {town}, lost {ago}",
                " recovered {town}",
                " reoccupied {town}",
                " won back {town} without a fight"
            ],
            None if self.is_an_objective(location) => wordings![
                " entered {town}, one of our objectives, without a fight",
                " took possession of {town} unopposed",
            ],
            None => wordings![" occupied {town}", " took possession of {town}", " entered {town}"],
        };
        Deed {
            matters: self.is_an_objective(location) || !self.names.theatre.scenario.opposed,
            ..Deed::by(column, wordings)
        }
    }

    pub fn is_lately(&mut self, topic: Topic) -> bool {
        self.memory.mention(topic, self.turn).is_some_and(|turns| turns <= LATELY)
    }
}
