//! One game in play: the rule systems joined, the dice, and the commands that drive them.

mod advance;
mod amendments;
mod army_commands;
mod battle_commands;
mod campaign_commands;
mod chronicle;
mod commands;
mod computer;
mod dice;
mod event;
mod fight;
mod house_rules;
mod instructions;
mod minutes;
mod play;
mod refusals;
mod reopening;
mod seats;
mod standing_orders;
mod table;
#[cfg(test)]
pub mod tests;
mod umpire;

pub use advance::advance;
pub use amendments::Recruits;
pub use chronicle::{About, Anchor, Bookmark, Chronicle, NewNote, Note, Paragraph, moment_after};
pub use commands::Choice;
pub use computer::{Computer, Opponent};
pub use dice::Dice;
pub use event::{Event, OffTableWorking, RuleChange, Seat};
pub use instructions::Instruction;
pub use minutes::{Minutes, Report};
pub use play::{Finish, Order, Play, Setting, Settlement, Subject};
pub use refusals::{Refused, explain, explain_in_battle};
pub use reopening::{Reopened, table_fights};
use schemars::JsonSchema;
pub use seats::Seats;
use serde::{Deserialize, Serialize};
pub use standing_orders::{Answer, News, StandingOrders};
pub use umpire::{RulingRequest, past_fights};

use crate::base::dice::{Reading, RollRequest};
use crate::base::engine::{Engine, Input, Need, Side};
use crate::systems::campaign::{Campaign, Roll, Step, Theatre};

#[derive(Clone, Debug)]
pub struct Game {
    pub setting: Setting,
    pub position: Position,
}

/// Everything that undo puts back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    pub play: Play,
    pub dice: Dice,
    pub computer: Computer,
    pub seats: Seats,
    #[serde(default)]
    pub orders: StandingOrders,
}

/// One decision and all that followed from it, up to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// The side whose player made it. Nobody makes the first, and format 1 did not say.
    pub side: Option<Side>,
    pub command: String,
    pub events: Vec<Event>,
}

impl Entry {
    /// How many of the decisions before it are played again in it, on other dice or to another result.
    pub fn replaces(&self) -> usize {
        let each = self.events.iter().map(|event| match *event {
            Event::RolledAgain { .. } => 1,
            Event::Refiled { decisions, .. } => decisions,
            _ => 0,
        });
        each.max().unwrap_or(0)
    }
}

impl Game {
    pub fn begin(
        subject: &Subject,
        seed: u64,
        own_dice: bool,
        computer: Computer,
    ) -> (Self, Entry) {
        let mut entry = Entry::default();
        let (setting, play) = subject.begin(&mut entry.events);
        let dice = Dice::new(seed, own_dice);
        let seats =
            Seats::new(if subject.is_opposed() { computer.sides } else { Computer::SECOND_SIDE });
        let position = Position { play, dice, computer, seats, orders: StandingOrders::default() };
        let mut game = Self { setting, position };
        game.play_on(&mut entry.events);
        (game, entry)
    }

    pub fn play(&self) -> &Play {
        &self.position.play
    }

    pub fn on_map(&self) -> Option<(&Campaign, &Theatre)> {
        self.play().campaign.as_ref().zip(self.setting.theatre.as_ref())
    }

    pub fn title(&self) -> &str {
        let battle = self.play().battle().map(|(_, field)| &field.scenario.title);
        self.on_map()
            .map(|(_, theatre)| &theatre.scenario.title)
            .or(battle)
            .map_or("", String::as_str)
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.play().need(&self.setting), Need::Finished(_))
    }

    /// The dice that are awaited.
    pub fn roll_due(&self) -> Option<RollRequest> {
        match self.play().need(&self.setting) {
            Need::Roll(request) => Some(request),
            _ => None,
        }
    }

    /// Plays a command as a person typed it.
    pub fn command(&mut self, text: &str) -> Result<Entry, Refused> {
        let choice = self.interpret(text)?;
        self.choose(&choice)
    }

    /// Changes who rolls from now on.
    pub fn use_own_dice(&mut self, own: bool) -> Entry {
        self.position.dice.own = own;
        let mut events = vec![Event::DiceChanged { own }];
        self.play_on(&mut events);
        Entry { command: String::new(), events, side: None }
    }

    fn choose(&mut self, choice: &Choice) -> Result<Entry, Refused> {
        let mut entry = Entry { command: self.spell(choice), events: Vec::new(), side: None };
        let events = &mut entry.events;
        match (choice, self.roll_due()) {
            (&Choice::Order(order), _) => {
                let standing = self.position.orders.clone();
                if let Order::Campaign(order) = order {
                    self.take_over(order);
                }
                if let Err(refusal) = self.apply(Input::Order(order), events) {
                    self.position.orders = standing;
                    return Err(self.refuse_order(&entry.command, refusal));
                }
            }
            (&Choice::Instruction(instruction), _) => self.instruct(instruction, events)?,
            (&Choice::Advance(brigade), _) => {
                let moves =
                    self.play().battle().map(|(battle, field)| advance(brigade, battle, field));
                for order in moves.into_iter().flatten() {
                    let played = self.apply(Input::Order(Order::Battle(order)), events);
                    played.map_err(|refusal| self.refuse_order(&entry.command, refusal))?;
                }
            }
            (Choice::Faces(faces), Some(request)) => {
                self.take_roll(request, request.read(faces), faces.clone(), events)
            }
            (&Choice::Reading(reading), Some(request)) => {
                self.take_roll(request, reading, Vec::new(), events)
            }
            (Choice::RollForMe, Some(request)) => self.roll(request, events),
            (_, None) => return Err(self.refuse("No dice are wanted now.")),
        }
        self.play_on(&mut entry.events);
        Ok(entry)
    }

    fn apply(&mut self, input: Input<Order>, events: &mut Vec<Event>) -> Result<(), play::Refusal> {
        let told = events.len();
        self.position.play.apply(&self.setting, input, events)?;
        self.follow(&events[told..]);
        if input == Input::Order(Order::Return) {
            self.position.computer.stand_down();
            self.position.dice.rolled = 0;
        }
        Ok(())
    }

    /// Keeps the seats and the standing orders abreast of what has happened.
    fn follow(&mut self, events: &[Event]) {
        let Position { play, seats, orders, .. } = &mut self.position;
        seats.follow(events);
        let Some((campaign, theatre)) = play.on_map(&self.setting) else { return };
        for event in events {
            if let Event::Campaign(event) = event {
                orders.hear(event, campaign, theatre);
            }
        }
    }

    /// Rolls, follows standing orders and plays the computer's sides, until there is something for a person to do.
    fn play_on(&mut self, events: &mut Vec<Event>) {
        loop {
            let by_computer = self.is_computers_move();
            match self.roll_due() {
                Some(request)
                    if by_computer
                        || !self.position.dice.own
                        || request.reading == Reading::Card =>
                {
                    self.roll(request, events)
                }
                None if by_computer && self.computer_orders(events) => {}
                None if !by_computer && self.follow_orders(events) => {}
                _ => return,
            }
        }
    }

    fn roll(&mut self, request: RollRequest, events: &mut Vec<Event>) {
        let faces = self.position.dice.roll(request, &self.position.play);
        self.take_roll(request, request.read(&faces), faces, events);
    }

    fn take_roll(
        &mut self,
        request: RollRequest,
        reading: u8,
        faces: Vec<u8>,
        events: &mut Vec<Event>,
    ) {
        // Lots are no dice of his, and those for written events would tell him what is in store.
        let step = self.play().campaign.as_ref().map(Campaign::step);
        if !matches!(step, Some(Step::Roll(Roll::Chance { .. } | Roll::Hazard(_)))) {
            events.push(Event::Rolled { side: self.play().roller(), request, reading, faces });
        }
        let taken = self.apply(Input::Roll(reading), events);
        debug_assert!(taken.is_ok(), "only a reading that fits the request gets this far");
    }
}
