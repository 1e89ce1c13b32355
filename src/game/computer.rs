//! The computer's part in a game: what it commands, who it is, and its advice.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Choice, Entry, Event, Game, Minutes, Order, Position, Refused, Seat, Settlement,
    battle_commands,
};
use crate::base::dice::{Generator, Stream};
use crate::base::engine::{BySide, Engine, Input, Need, Side};
use crate::opponent;
use crate::opponent::{Brief, Intentions, Level, Player, Reason, Strategy, Temperament, UnitSet};
use crate::systems::battle;
use crate::systems::battle::{Battle, BrigadeId, Lesson, Step, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Computer {
    /// The sides that it commands in a battle.
    pub sides: BySide<bool>,
    pub opponent: Opponent,
    /// The player's brigades that it has been handed in this battle.
    brigades: Vec<BrigadeId>,
    /// The latest bound in which those have had their moves.
    brigades_moved: Option<(u16, Side)>,
    intentions: Intentions,
    /// Its plans on the map.
    #[serde(default)]
    strategies: BySide<Strategy>,
}

/// Who the player is up against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opponent {
    pub level: Level,
    /// Without one, the campaign and each battle have one dealt in secret.
    pub temperament: Option<Temperament>,
}

impl Default for Opponent {
    fn default() -> Self {
        Self { level: Level::default(), temperament: Some(Temperament::default()) }
    }
}

impl Computer {
    /// The sides that it has unless the player says otherwise.
    pub const SECOND_SIDE: BySide<bool> = BySide { first: false, second: true };

    pub fn new(sides: BySide<bool>, opponent: Opponent) -> Self {
        Self { sides, opponent, ..Self::default() }
    }

    pub fn has_brigade(&self, brigade: BrigadeId) -> bool {
        self.brigades.contains(&brigade)
    }

    /// Forgets all that belonged to the battle that has ended.
    pub(super) fn stand_down(&mut self) {
        let strategies = std::mem::take(&mut self.strategies);
        *self = Self { strategies, ..Self::new(self.sides, self.opponent) };
    }
}

impl Game {
    /// Lets a computer player make the next decision. It rolls for a player who has his own dice.
    pub fn autoplay(&mut self, player: Player) -> Result<Entry, Refused> {
        let (order, reason) = self.order_from(Brief::of(player)).unzip();
        let why = order.zip(reason.flatten()).and_then(|(order, reason)| self.why(order, reason));
        let mut entry = self.choose(&order.map_or(Choice::RollForMe, Choice::Order))?;
        entry.events.splice(..0, why);
        Ok(entry)
    }

    /// The same, by a player of the opponent's level.
    pub fn stand_in(&mut self) -> Result<Entry, Refused> {
        self.autoplay(self.position.computer.opponent.level.into())
    }

    /// Changes which sides the computer commands in battle from now on.
    pub fn hand_over(&mut self, sides: BySide<bool>) -> Entry {
        let before = std::mem::replace(&mut self.position.computer.sides, sides);
        let entry = self.carry_on();
        // Finishing one battle for the player is no promise to fight all the rest.
        if sides.first && sides.second {
            self.position.computer.sides = before;
        }
        entry
    }

    /// Gives the computer one of the player's brigades for the rest of the battle, or takes it back.
    pub fn hand_over_brigade(&mut self, brigade: BrigadeId, over: bool) -> Result<Entry, Refused> {
        let lists = self.play().battle().map(|(_, field)| &field.scenario.brigades);
        let list = lists.and_then(|lists| lists.get(usize::from(brigade.0)));
        let Some(list) = list.filter(|_| !self.is_finished()) else {
            return Err(Refused::new("Only a brigade in a battle in hand can be handed over."));
        };
        if self.position.computer.sides[list.side] {
            return Err(Refused::new(format!("The computer has {} already.", list.name)));
        }
        let computer = &mut self.position.computer;
        computer.brigades.retain(|&other| other != brigade);
        computer.brigades.extend(over.then_some(brigade));
        (computer.brigades_moved, computer.intentions) = (None, Intentions::default());
        Ok(self.carry_on())
    }

    pub fn face(&mut self, opponent: Opponent) -> Entry {
        self.position.computer.opponent = opponent;
        Entry::default()
    }

    /// The temperament of the player's opponent in the battle in hand, or else on the map.
    pub fn temperament(&self) -> Temperament {
        self.position.computer.opponent.temperament.unwrap_or_else(|| {
            // Far along the stream, where the random player never reaches.
            let in_battle = self.play().battle().is_some() || self.play().table().is_some();
            let place = if in_battle { u64::from(self.play().battles()) << 32 } else { 1 << 31 };
            let mut cards = Generator::resume(self.position.dice.seed, Stream::Opponent, place);
            cards.choose(&Temperament::ALL).copied().unwrap_or_default()
        })
    }

    /// What the computer would do in the player's place. It changes nothing, and uses no dice.
    pub fn hint(&self) -> Result<(battle::Order, Option<Reason>), Refused> {
        if let Some((_, order)) = self.lesson_in_hand() {
            return Ok((order, None));
        }
        let mut copy = self.clone();
        copy.position.computer.intentions = Intentions::default();
        // A general draws up his whole army at once. Asked afresh for each unit, he would never finish.
        let is_deploying =
            self.play().battle().is_some_and(|it| matches!(it.0.step(), Step::Deploy(_)));
        let adviser = if is_deploying { Player::Script } else { Player::Search };
        match copy.order_from(Brief::of(adviser)) {
            Some((Order::Battle(order), reason)) => Ok((order, reason)),
            _ => Err(Refused::new("A hint is for a battle, when an order is due.")),
        }
    }

    /// The first lesson of this turn that has a command which can be given now, and its order.
    pub fn lesson_in_hand(&self) -> Option<(&Lesson, battle::Order)> {
        let (battle, field) = self.play().battle()?;
        let lessons = field.scenario.lessons.iter().filter(|lesson| lesson.turn == battle.turn());
        let mut commands =
            lessons.flat_map(|it| it.commands.iter().map(move |command| (it, command)));
        let orders = std::cell::LazyCell::new(|| battle.orders(field));
        commands.find_map(|(lesson, command)| {
            let is_it =
                |&order: &battle::Order| battle_commands::spell(order, battle, field) == *command;
            // Every step ends with "done", but advice to say so is about the movement.
            let is_timely = !matches!(battle.step(), Step::Fire(_)) || command != "done";
            Some((lesson, orders.iter().copied().find(is_it).filter(|_| is_timely)?))
        })
    }

    /// Whether the next order or roll is the computer's. It leaves a finished battle on view for
    /// a player who has had a hand in it.
    pub(super) fn is_computers_move(&self) -> bool {
        let on_the_map =
            || !self.is_finished() && matches!(self.to_move(), Some((_, Seat::Computer)));
        self.play().battle().map_or_else(on_the_map, |(battle, field)| {
            let is_over = matches!(battle.need(field), Need::Finished(_));
            let is_its_own =
                self.position.computer.sides[battle.deciding()] || self.is_for_its_brigades(battle);
            self.play().is_delegated() || (!is_over && is_its_own)
        })
    }

    /// Its brigades move first, and answer for themselves. Their fire and dice are the player's.
    fn is_for_its_brigades(&self, battle: &Battle) -> bool {
        let computer = &self.position.computer;
        let has = |unit: UnitId| computer.has_brigade(battle[unit].brigade);
        match *battle.step() {
            Step::Move => {
                computer.brigades_moved != Some((battle.turn(), battle.phasing()))
                    && battle.army(battle.phasing()).any(|(unit, _)| has(unit))
            }
            Step::Command => self.order_for_its_brigades().is_some(),
            Step::React(charge) => has(charge.target),
            Step::PressOn(charge) => has(charge.charger),
            Step::Intercept(pursuer) => has(pursuer),
            _ => false,
        }
    }

    /// Under written orders it writes its brigades' own.
    fn order_for_its_brigades(&self) -> Option<Order> {
        let (battle, field) = self.play().battle().filter(|it| *it.0.step() == Step::Command)?;
        let stakes = self.play().stakes(battle.phasing(), &self.setting);
        (field.brigades(battle.phasing()).filter(|&id| self.position.computer.has_brigade(id)))
            .find_map(|id| opponent::written_order(id, battle, field, stakes))
            .filter(|&order| battle.check(order, field).is_ok())
            .map(Order::Battle)
    }

    /// Gives the computer's next order, and says whether it had one.
    pub(super) fn computer_orders(&mut self, events: &mut Vec<Event>) -> bool {
        let Some((battle, _)) = self.play().battle() else {
            let order = self.order_on_the_map(events);
            return order.is_some_and(|order| self.apply(Input::Order(order), events).is_ok());
        };
        let (computer, side) = (&self.position.computer, battle.deciding());
        let bound = (battle.turn(), battle.phasing());
        let whole_side = computer.sides[side] || self.play().is_delegated();
        let is_opponent = computer.sides[side] && !(computer.sides[!side] && side == Side::First);
        let brief = Brief {
            temperament: if is_opponent { self.temperament() } else { Temperament::Steady },
            units: match whole_side {
                true => UnitSet::ALL,
                false => {
                    battle.ids().filter(|&id| computer.has_brigade(battle[id].brigade)).collect()
                }
            },
            ..Brief::of(computer.opponent.level.into())
        };
        let staged = self
            .staged_order()
            .or_else(|| self.order_for_its_brigades())
            .map(|order| (order, None));
        let Some((order, reason)) = staged.or_else(|| self.order_from(brief)) else { return false };
        if !whole_side && order == Order::Battle(battle::Order::Proceed) {
            self.position.computer.brigades_moved = Some(bound);
            return true;
        }
        events.extend(reason.and_then(|reason| self.why(order, reason)));
        self.apply(Input::Order(order), events).is_ok()
    }

    /// It leaves a person's columns to him, and serves beside him without its temperament.
    fn order_on_the_map(&mut self, events: &mut Vec<Event>) -> Option<Order> {
        if self.play().fight_due(&self.setting).is_some() {
            return Some(Order::Fight(Settlement::OffTable));
        }
        let temperament = self.temperament();
        let Position { play, dice, computer, seats, .. } = &mut self.position;
        let map @ (campaign, theatre) = play.on_map(&self.setting)?;
        let side = campaign.deciding();
        let is_an_ally = seats.person_of(side, campaign).is_some();
        let brief = Brief {
            temperament: if is_an_ally { Temperament::Steady } else { temperament },
            ..Brief::of(computer.opponent.level.into())
        };
        let (strategy, commands) =
            (&mut computer.strategies[side], |id| *seats.of(id, campaign) == Seat::Computer);
        let before = strategy.clone();
        let order = dice
            .lend_to_the_opponent(|random| brief.campaign_order(map, &commands, strategy, random));
        let minutes =
            Minutes::of(side, [&before, strategy], campaign, theatre).filter(|_| !is_an_ally);
        events.extend(minutes.map(|minutes| Event::Planned(Box::new(minutes))));
        order.map(Order::Campaign)
    }

    fn why(&self, order: Order, reason: Reason) -> Option<Event> {
        let (Order::Battle(order), Some((battle, _))) = (order, self.play().battle()) else {
            return None;
        };
        Some(Event::Reasoned { unit: battle.subject_of(order), reason })
    }

    /// A move that a lesson of this turn needs the computer to make.
    fn staged_order(&self) -> Option<Order> {
        let (battle, field) = self.play().battle()?;
        let lessons = field.scenario.lessons.iter().filter(|lesson| lesson.turn == battle.turn());
        (lessons.flat_map(|lesson| &lesson.enemy))
            .filter_map(|command| battle_commands::read_move(command, battle, field))
            .find(|&order| battle.check(order, field).is_ok())
            .map(Order::Battle)
    }

    fn order_from(&mut self, brief: Brief) -> Option<(Order, Option<Reason>)> {
        let Position { play, dice, computer, .. } = &mut self.position;
        let mind = (&mut computer.intentions, &mut computer.strategies);
        dice.lend_to_the_opponent(|random| play.order_from(brief, &self.setting, mind, random))
    }

    fn carry_on(&mut self) -> Entry {
        let mut entry = Entry::default();
        self.play_on(&mut entry.events);
        entry
    }
}
