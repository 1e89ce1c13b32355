//! Written events: what a campaign's maker has ruled beforehand, and when it comes to pass.

mod effects;
mod file;
mod reading;

pub use effects::{Change, Consequence, Effect, Whom};
use file::EffectFile;
pub use file::{EventFile, Owner};
pub use reading::MOST_EVENTS;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Area, Campaign, ColumnId, Event, Formation, Referee, Roll, Scenario, Step, Theatre, Turn,
};
use crate::base::document::fold;
use crate::base::engine::{EventSink, Side};
use crate::model::rules::Key;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WrittenEvent {
    /// Both are blank for a column that only arrives.
    pub name: String,
    pub text: String,
    /// The side that it happens to, and that alone knows of it.
    pub side: Side,
    pub cue: Cue,
    /// The first and last turns in which it can happen.
    pub turns: [Turn; 2],
    /// Whether it can happen more than once.
    pub again: bool,
    pub effects: Vec<Effect>,
    /// None, or the courses that the side must choose from.
    pub choices: Vec<Course>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    /// As soon as its turns begin.
    Date,
    Reaching(Area),
    Taking(Area),
    /// One turn in so many.
    Chance(u8),
    /// Only when an event table or the umpire calls for it.
    Call,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Course {
    pub label: String,
    #[serde(default)]
    pub text: String,
    pub effects: Vec<Effect>,
}

/// An event that has come up, and the column that brought it on, if one did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Happening {
    pub event: usize,
    pub column: Option<ColumnId>,
}

impl WrittenEvent {
    pub fn arrival(column: Formation, at: Area, turn: Turn) -> Self {
        Self {
            name: String::new(),
            text: String::new(),
            side: column.side,
            cue: Cue::Date,
            turns: [turn, Turn::MAX],
            again: false,
            effects: vec![Effect { whom: Whom::Column, change: Change::Arrive(column, Some(at)) }],
            choices: Vec::new(),
        }
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(self.choices.iter().flat_map(|course| &course.effects))
    }

    pub(super) fn arrivals(&self) -> impl Iterator<Item = (&Formation, Option<Area>)> {
        self.all_effects().filter_map(|effect| match &effect.change {
            Change::Arrive(formation, at) => Some((formation, *at)),
            _ => None,
        })
    }
}

impl Scenario {
    pub fn event_called(&self, name: &Key) -> Option<usize> {
        self.events.iter().position(|it| !it.name.is_empty() && Key::new(&it.name) == *name)
    }
}

impl Campaign {
    /// The sides whose affairs are seen to as this move begins. One with no army has no move of its own.
    pub(super) fn acting_sides(&self, theatre: &Theatre) -> impl Iterator<Item = Side> + use<> {
        [self.moving].into_iter().chain((!theatre.scenario.opposed).then_some(!self.moving))
    }

    pub fn has_happened(&self, event: usize) -> bool {
        self.happened.contains(&event)
    }

    /// The events of a side that could happen now, if their cue came.
    fn awaited<'a>(
        &'a self,
        side: Side,
        theatre: &'a Theatre,
    ) -> impl Iterator<Item = (usize, Cue)> + 'a {
        let events = theatre.scenario.events.iter().enumerate().filter(move |&(number, it)| {
            it.side == side
                && (it.turns[0]..=it.turns[1]).contains(&self.turn)
                && (it.again || !self.has_happened(number))
                && !self.names_the_fallen(it, theatre)
        });
        events.map(|(number, it)| (number, it.cue))
    }

    /// Its story would be false, and a choice that fell on him would cost nothing.
    fn names_the_fallen(&self, event: &WrittenEvent, theatre: &Theatre) -> bool {
        let effects = event.effects.iter().chain(event.choices.iter().flat_map(|it| &it.effects));
        self.fallen.iter().any(|&general| {
            let his = &self.general(general, theatre).name;
            effects
                .clone()
                .any(|it| matches!(&it.whom, Whom::Named(name) if fold(name) == fold(his)))
        })
    }

    /// It is told when the column's rolls and fights are over.
    pub(super) fn bring_on(&mut self, event: usize, column: Option<ColumnId>) {
        if self.happenings.iter().all(|it| it.event != event) {
            self.happened.insert(event);
            self.happenings.push(Happening { event, column });
        }
    }

    pub(super) fn cue(
        &mut self,
        side: Side,
        cue: Cue,
        column: Option<ColumnId>,
        theatre: &Theatre,
    ) {
        let due = self.awaited(side, theatre).filter(|it| it.1 == cue).map(|(event, _)| event);
        for event in due.collect::<Vec<_>>() {
            self.bring_on(event, column);
        }
    }

    /// A column has come to some areas, or up to their gates.
    pub(super) fn reach(
        &mut self,
        column: ColumnId,
        areas: impl IntoIterator<Item = Area>,
        theatre: &Theatre,
    ) {
        for area in areas.into_iter().take_while(|_| !theatre.scenario.events.is_empty()) {
            self.cue(self[column].side, Cue::Reaching(area), Some(column), theatre);
        }
    }

    /// At the start of a move.
    pub(super) fn consult_the_calendar(&mut self, theatre: &Theatre) {
        for side in self.acting_sides(theatre) {
            self.cue(side, Cue::Date, None, theatre);
            let chances = self.awaited(side, theatre).filter_map(|(event, cue)| match cue {
                Cue::Chance(one_in) => Some(Roll::Chance { event, one_in }),
                _ => None,
            });
            self.pending.extend(chances.collect::<Vec<_>>());
        }
    }

    /// The column that an event falls on: the one that brought it on, or else its side's largest.
    pub fn column_for(&self, happening: Happening, theatre: &Theatre) -> Option<ColumnId> {
        let side = theatre.scenario.events[happening.event].side;
        let largest = || {
            let own = self.columns().filter(|(_, column)| column.side == side);
            own.max_by_key(|&(id, column)| (column.marches(), self.men(id))).map(|(id, _)| id)
        };
        happening.column.filter(|&id| self[id].exists() && !self[id].is_away()).or_else(largest)
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn chance_rolled(&mut self, event: usize, card: u8) {
        if card == 1 {
            self.campaign.bring_on(event, None);
        }
        self.carry_on();
    }

    /// Says whether play must now wait, for an answer or for a die.
    pub(super) fn happen(&mut self, happening: Happening) -> bool {
        let event = &self.theatre.scenario.events[happening.event];
        let column = self.campaign.column_for(happening, self.theatre);
        if !event.name.is_empty() {
            self.events.emit(|| Event::Happened {
                side: event.side,
                name: event.name.clone(),
                text: event.text.clone(),
            });
        }
        if event.choices.is_empty() {
            return self.take_effect(event.side, &event.effects, column);
        }
        self.ask(Step::Dilemma { event: happening.event, side: event.side, column });
        true
    }

    pub(super) fn choose(&mut self, choice: u8) {
        let Step::Dilemma { event, column, .. } = self.campaign.step else { return };
        let happening = Happening { event, column };
        let event = &self.theatre.scenario.events[happening.event];
        let course = &event.choices[usize::from(choice)];
        let (label, text) = (course.label.clone(), course.text.clone());
        self.emit(Event::Chose { side: event.side, label, text });
        let column = self.campaign.column_for(happening, self.theatre);
        if !self.take_effect(event.side, event.effects.iter().chain(&course.effects), column) {
            self.carry_on();
        }
    }
}
