//! The history, cut into fights and what lies between them.

use std::collections::BTreeSet;

use crate::game::{Entry, Event};
use crate::model::rules::EventResult;
use crate::prose::annals::Fight;
use crate::prose::names::Names;
use crate::systems::campaign::{CareerEvent, Event as Campaign, FightRecord, SiegeEvent, Turn};

/// The turns of plain marching that are told as one.
const LONGEST_MARCH: Turn = 4;
/// Longer turns than this make too few to a month for it to need summing up.
const LONGEST_TURN: u16 = 15;

pub struct Episode<'a> {
    pub first_turn: Turn,
    pub turn: Turn,
    /// Only those that the side knows of.
    pub events: Vec<&'a Event>,
    /// Those of them that are the side's own, or common knowledge. The story is the same with the fog lifted.
    pub story: Vec<&'a Campaign>,
    pub fight: Option<&'a Fight>,
    /// The places in the history of its first event and its last, from 1.
    pub moments: [u32; 2],
    pub is_wanted: bool,
    /// Whether it is all of its turns, and not only what came before or after a fight.
    pub is_whole: bool,
}

/// Where a history must be cut, and which of it is wanted.
pub struct Cuts<'a> {
    /// The moments after which a passage always ends.
    pub ends: BTreeSet<u32>,
    /// By the moment, the place of its entry in the history, and the turn.
    pub is_wanted: &'a dyn Fn(u32, usize, Turn) -> bool,
}

impl Cuts<'_> {
    fn part(&self, earlier: &Episode, moment: u32) -> bool {
        self.ends.range(earlier.moments[1]..moment).next().is_some()
    }
}

impl<'a> Episode<'a> {
    fn new(turn: Turn, moment: u32, is_wanted: bool) -> Self {
        let (events, story, moments) = (Vec::new(), Vec::new(), [moment; 2]);
        Self {
            first_turn: turn,
            turn,
            events,
            story,
            fight: None,
            moments,
            is_wanted,
            is_whole: false,
        }
    }

    pub fn campaign_events(&self) -> impl Iterator<Item = &'a Campaign> + Clone {
        self.story.iter().copied()
    }

    pub fn has_marching(&self) -> bool {
        self.campaign_events().any(|event| matches!(event, Campaign::Moved { .. }))
    }

    fn take(&mut self, event: &'a Event, names: Names) {
        self.events.push(event);
        let Event::Campaign(told) = event else { return };
        match self.story.iter().position(|earlier| is_a_change_of_guard(earlier, told)) {
            Some(place) => _ = self.story.remove(place),
            None => self.story.extend((!is_the_enemys(event, names)).then_some(told)),
        }
    }

    /// Whether it is nothing but marching, waiting and watching.
    fn is_routine(&self, names: Names) -> bool {
        use Campaign::*;
        let mut own = self.events.iter().filter(|event| !is_the_enemys(event, names));
        own.all(|event| match event {
            Event::Campaign(Siege { news: SiegeEvent::Pressed(it), .. }) => {
                (it.before.is_breached(), it.before.is_hungry())
                    == (it.after.is_breached(), it.after.is_hungry())
            }
            Event::Campaign(event) => matches!(
                event,
                TurnBegan { .. }
                    | Mustered { .. }
                    | WoundedRejoined { .. }
                    | Halted { .. }
                    | Rested { .. }
                    | Woken { .. }
                    | StoodFast { .. }
                    | MovementRolled { .. }
                    | Moved { .. }
                    | FatigueTested { .. }
                    | Sighted { .. }
                    | StayedPut { .. }
                    | Wasted { .. }
                    | Drafted { .. }
                    | CutOff { still: true, .. }
                    | ArrivalRolled { result: EventResult::Empty, .. }
            ),
            event => matches!(
                event,
                Event::Rolled { .. } | Event::SentOff { .. } | Event::AnswerLeft { .. }
            ),
        })
    }

    fn can_take_in(&self, next: &Self, names: Names) -> bool {
        let is_short = next.turn - self.first_turn < LONGEST_MARCH || !self.has_marching();
        let is_alike =
            self.is_wanted == next.is_wanted && self.has_marching() == next.has_marching();
        (is_short && is_alike && self.is_whole && next.is_whole)
            && !begins_a_month(next.turn, names)
            && self.is_routine(names)
            && next.is_routine(names)
    }
}

/// Whether a turn is the first of a month, in a campaign whose months are summed up. A first
/// month of one turn goes with the next.
pub fn begins_a_month(turn: Turn, names: Names) -> bool {
    let scenario = &names.theatre.scenario;
    turn > 2 && scenario.days_per_turn <= LONGEST_TURN && scenario.new_months(turn) > 0
}

/// A siege that is raised and laid again in one turn is one siege to a reader.
fn is_a_change_of_guard(earlier: &Campaign, later: &Campaign) -> bool {
    matches!(
        (earlier, later),
        (
            Campaign::Siege { at, besieger, news: SiegeEvent::Raised { .. } },
            Campaign::Siege { at: there, besieger: side, news: SiegeEvent::Begun { .. } },
        ) if (at, besieger) == (there, side)
    )
}

fn is_the_enemys(event: &Event, names: Names) -> bool {
    names.theatre.scenario.opposed && event.secret_of(names.campaign) == Some(!names.side)
}

/// The turn in which some of the history begins.
pub fn first_turn(history: &[Entry], names: Names) -> Turn {
    let first_whole_turn = history.iter().flat_map(|entry| &entry.events).find_map(|event| {
        if let Event::Campaign(Campaign::TurnBegan { turn }) = event {
            Some(turn - 1)
        } else {
            None
        }
    });
    first_whole_turn.unwrap_or(names.campaign.turn())
}

pub fn episodes<'a>(
    history: &'a [Entry],
    fights: &'a [Fight],
    cuts: &Cuts,
    names: Names,
) -> Vec<Episode<'a>> {
    let entries = history.iter().enumerate();
    let events =
        entries.flat_map(|(place, entry)| entry.events.iter().map(move |event| (event, place)));
    let (mut turn, mut fights) = (first_turn(history, names), fights.iter());
    let begins_a_turn = |it: &Event| matches!(it, Event::Campaign(Campaign::TurnBegan { .. }));
    // Dice and battles wait for the event that they lead to.
    let (mut episodes, mut waiting) = (Vec::<Episode>::new(), Vec::new());
    for (moment, (event, place)) in (1..).zip(events) {
        if let Event::Campaign(Campaign::TurnBegan { turn: next }) = event {
            turn = *next;
        }
        let is_wanted = (cuts.is_wanted)(moment, place, turn);
        let in_battle = matches!(waiting.first(), Some(&&Event::BattleBegan { .. }));
        match event {
            Event::Campaign(Campaign::Fought(_)) => {
                let before = episodes.last_mut().filter(|last| last.fight.is_none());
                let lead = before.map(|last| last.give_up_the_lead_in()).unwrap_or_default();
                let mut episode =
                    Episode { fight: fights.next(), ..Episode::new(turn, moment, is_wanted) };
                lead.into_iter()
                    .chain(waiting.drain(..))
                    .chain([event])
                    .for_each(|it| episode.take(it, names));
                episodes.push(episode);
            }
            Event::Planned(_) => {}
            _ if in_battle => waiting.push(event),
            Event::Rolled { .. }
            | Event::OffTable(_)
            | Event::Reported(_)
            | Event::BattleBegan { .. } => waiting.push(event),
            Event::Battle(_) | Event::Reasoned { .. } | Event::BattleEnded { .. } => {}
            _ if !names.knows_of(event) => waiting.clear(),
            // It is for the full diary, and cuts nothing.
            _ if let Some(last) = episodes.last_mut().filter(|_| is_the_enemys(event, names)) => {
                last.events.extend(waiting.drain(..).chain([event]))
            }
            _ => {
                if let Some(last) = episodes.last_mut().filter(|_| begins_a_turn(event)) {
                    last.is_whole = last.events.first().is_some_and(|first| begins_a_turn(first));
                }
                let goes_on = |last: &Episode| {
                    (last.turn, last.is_wanted) == (turn, is_wanted)
                        && !cuts.part(last, moment)
                        && last.fight.is_none_or(|fight| follows(event, &fight.record))
                };
                if !episodes.last().is_some_and(goes_on) {
                    episodes.push(Episode::new(turn, moment, is_wanted));
                }
                if let Some(last) = episodes.last_mut() {
                    waiting.drain(..).chain([event]).for_each(|it| last.take(it, names));
                    last.moments[1] = moment;
                }
            }
        }
    }
    episodes.into_iter().fold(Vec::new(), |mut told: Vec<Episode>, next| {
        match told
            .last_mut()
            .filter(|last| !cuts.part(last, next.moments[0]) && last.can_take_in(&next, names))
        {
            Some(last) => {
                (last.turn, last.moments[1]) = (next.turn, next.moments[1]);
                last.events.extend(next.events);
                last.story.extend(next.story);
            }
            None => told.push(next),
        }
        told
    })
}

impl<'a> Episode<'a> {
    /// The events at its end that lead straight to a fight.
    fn give_up_the_lead_in(&mut self) -> Vec<&'a Event> {
        let is_part = |event: &&&Event| match event {
            Event::Campaign(event) => leads_to_a_fight(event),
            event => matches!(event, Event::Rolled { .. }),
        };
        self.story.truncate(
            self.story.len()
                - self.story.iter().rev().take_while(|it| leads_to_a_fight(it)).count(),
        );
        self.events
            .split_off(self.events.len() - self.events.iter().rev().take_while(is_part).count())
    }
}

pub fn leads_to_a_fight(event: &Campaign) -> bool {
    use Campaign::*;
    matches!(
        event,
        Attacked { .. }
            | AvoidanceTried { escaped: false, .. }
            | MarchedToTheGuns { .. }
            | Career { news: CareerEvent::ChosenToLead(_), .. }
    )
}

fn follows(event: &Event, action: &FightRecord) -> bool {
    let took_part = |column| {
        action.engaged.attacker.contains(column) || action.engaged.defender.contains(column)
    };
    match event {
        Event::Campaign(
            Campaign::Advanced { to: at, .. }
            | Campaign::Occupied { location: at, .. }
            | Campaign::TownFell { location: at, .. }
            | Campaign::WentInside { at, .. },
        ) => *at == action.at,
        Event::Campaign(it @ Campaign::Siege { at, .. }) => {
            *at == action.at && it.belongs_to_a_fight()
        }
        Event::Campaign(Campaign::Sighted { column, .. }) => took_part(column),
        // It is the part of a beaten army that goes behind the walls.
        Event::Campaign(Campaign::Split { column, .. }) => {
            *column == action.clash.columns.defender && action.fates.defender.is_beaten()
        }
        Event::Campaign(event) => event.belongs_to_a_fight(),
        _ => false,
    }
}
