//! The campaign, its fights and the battle, joined into one engine.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fight::{FightInHand, ScreenBattle};
use super::{Event, OffTableWorking};
use crate::base::colour::Colour;
use crate::base::dice::Generator;
use crate::base::engine::{
    BySide, Combat, Engine, EventSink, Input, Need, Next, Role, Side, Within,
};
use crate::bridge::kit::Kit;
use crate::bridge::muster;
use crate::bridge::muster::{Layout, Ranks, Venue};
use crate::model::army::{Engagement, Outcome};
use crate::model::rules::Rules;
use crate::opponent::{Brief, Intentions, Reason, Stakes, Strategy};
use crate::systems::battle::{Battle, Field, Verdict};
use crate::systems::campaign::{Backdrop, Campaign, Clash, Ending, Pause, Theatre};
use crate::systems::off_table::Matchup;
use crate::systems::{battle, campaign, off_table};

/// What a game is played under. A battle by itself has no theatre.
#[derive(Clone, Debug)]
pub struct Setting {
    pub rules: Arc<Rules>,
    pub theatre: Option<Theatre>,
}

/// What a game starts from.
#[derive(Clone, Debug)]
pub enum Subject {
    Campaign(Theatre),
    Battle(Arc<battle::Scenario>, Arc<Rules>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Play {
    pub campaign: Option<Campaign>,
    pub(super) fight: Option<FightInHand>,
    pub kit: Kit,
    /// How many battles have begun.
    battles: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Campaign(campaign::Order),
    Fight(Settlement),
    Battle(battle::Order),
    /// Make fresh ground for the battle on the player's table.
    OtherGround,
    /// Take a finished battle's result back to the map.
    Return,
}

/// A way of settling a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    OffTable,
    Screen,
    Computer,
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Campaign(campaign::Refusal),
    Battle(battle::Refusal),
    NotNow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Campaign(Ending),
    Battle(Verdict),
}

impl Setting {
    pub fn under(&self, rules: Rules) -> Self {
        let rules = Arc::new(rules);
        let theatre = self
            .theatre
            .as_ref()
            .map(|theatre| Theatre { scenario: theatre.scenario.clone(), rules: rules.clone() });
        Self { rules, theatre }
    }

    /// The player's own picture under the map, if there is one.
    pub fn backdrop(&mut self) -> Option<&mut Backdrop> {
        let theatre = self.theatre.as_mut().filter(|theatre| theatre.map().picture.is_some())?;
        Arc::make_mut(&mut theatre.scenario).map.picture.as_mut()
    }
}

impl Subject {
    pub fn title(&self) -> &str {
        match self {
            Self::Campaign(theatre) => &theatre.scenario.title,
            Self::Battle(scenario, _) => &scenario.title,
        }
    }

    pub fn rules(&self) -> &Rules {
        match self {
            Self::Campaign(theatre) => &theatre.rules,
            Self::Battle(_, rules) => rules,
        }
    }

    /// Whether it is a campaign in which both sides march.
    pub fn is_opposed(&self) -> bool {
        matches!(self, Self::Campaign(theatre) if theatre.scenario.opposed)
    }

    pub fn is_solo(&self) -> bool {
        matches!(self, Self::Campaign(_)) && !self.is_opposed()
    }

    /// The name of a side.
    pub fn army(&self, side: Side) -> &str {
        match self {
            Self::Campaign(theatre) => &theatre.scenario.sides[side].name,
            Self::Battle(scenario, _) => &scenario.sides[side].name,
        }
    }

    pub fn colour(&self, side: Side) -> Colour {
        match self {
            Self::Campaign(theatre) => theatre.scenario.sides[side].colour,
            Self::Battle(scenario, _) => scenario.sides[side].colour,
        }
    }

    pub fn begin(&self, events: &mut impl EventSink<Event>) -> (Setting, Play) {
        let mut play = Play::default();
        match self {
            Self::Campaign(theatre) => {
                play.campaign = Some(Campaign::begin(theatre, &mut Within::new(events)));
                (Setting { rules: theatre.rules.clone(), theatre: Some(theatre.clone()) }, play)
            }
            Self::Battle(scenario, rules) => {
                play.begin_battle(Field::new(scenario.clone(), rules), Ranks::new(), false, events);
                (Setting { rules: rules.clone(), theatre: None }, play)
            }
        }
    }
}

impl Play {
    /// The battle that is being fought, or has just ended.
    pub fn battle(&self) -> Option<(&Battle, &Field)> {
        self.on_screen().map(|fight| (&fight.battle, &fight.field))
    }

    fn on_screen(&self) -> Option<&ScreenBattle> {
        if let Some(FightInHand::Screen(fight)) = &self.fight { Some(fight) } else { None }
    }

    /// The battle that is held open on the player's own table.
    pub fn table(&self) -> Option<&Layout> {
        if let Some(FightInHand::Table(layout)) = &self.fight { Some(layout) } else { None }
    }

    pub fn is_delegated(&self) -> bool {
        self.on_screen().is_some_and(|fight| fight.delegated)
    }

    /// The army whose die is awaited in an off-table fight.
    pub fn rolling(&self) -> Option<Role> {
        if let Some(FightInHand::OffTable(fight)) = self.fight { fight.rolling() } else { None }
    }

    /// The side whose dice are awaited.
    pub(super) fn roller(&self) -> Side {
        let on_the_map =
            self.campaign.as_ref().map(|campaign| match (campaign.step(), self.rolling()) {
                (campaign::Step::Fight(clash), Some(role)) => campaign[clash.columns[role]].side,
                _ => campaign.deciding(),
            });
        self.battle().map(|(battle, _)| battle.deciding()).or(on_the_map).unwrap_or(Side::First)
    }

    /// What a computer player would order, if an order is due. It settles fights off-table.
    pub fn order_from(
        &self,
        brief: Brief,
        setting: &Setting,
        (intentions, strategies): (&mut Intentions, &mut BySide<Strategy>),
        random: &mut Generator,
    ) -> Option<(Order, Option<Reason>)> {
        let Need::Order(_) = self.need(setting) else { return None };
        match (self.battle(), self.on_map(setting)) {
            (Some((battle, field)), _) => {
                let brief = Brief { stakes: self.stakes(battle.deciding(), setting), ..brief };
                let decision = brief.decide(battle, field, intentions, random);
                Some(
                    decision.map_or((Order::Return, None), |made| {
                        (Order::Battle(made.order), made.reason)
                    }),
                )
            }
            _ if self.fight_due(setting).is_some() => {
                Some((Order::Fight(Settlement::OffTable), None))
            }
            (_, map) => map
                .and_then(|map| {
                    brief.campaign_order(map, &|_| true, &mut strategies[map.0.deciding()], random)
                })
                .map(|order| (Order::Campaign(order), None)),
        }
    }

    pub(super) fn stakes(&self, side: Side, setting: &Setting) -> Stakes {
        self.engagement(setting).map_or(Stakes::default(), |it| Stakes::of(&it, side))
    }

    /// The fewest men that a side would lose by conceding the battle in hand, if it is a campaign's.
    pub fn rearguard(&self, side: Side, setting: &Setting) -> Option<u32> {
        let (engagement, ScreenBattle { battle, field, ranks, .. }) =
            (self.engagement(setting).ok()?, self.on_screen()?);
        let role = engagement.role_of(side);
        Some(muster::outcome::rearguard(battle, field, ranks, &engagement, role, &setting.rules))
    }

    /// What a campaign's battle that has just ended means for the ledger.
    pub fn outcome(&self, setting: &Setting) -> Option<Outcome> {
        let (engagement, ScreenBattle { battle, field, ranks, .. }) =
            (self.engagement(setting).ok()?, self.on_screen()?);
        let Need::Finished(verdict) = battle.need(field) else { return None };
        Some(muster::outcome(battle, field, verdict, ranks, &engagement, &setting.rules))
    }

    /// How many battles have begun.
    pub fn battles(&self) -> u32 {
        self.battles
    }

    pub fn on_map<'a>(&'a self, setting: &'a Setting) -> Option<(&'a Campaign, &'a Theatre)> {
        self.campaign.as_ref().zip(setting.theatre.as_ref())
    }

    /// A fight that is due, and whose way of settling can still be chosen.
    pub(super) fn fight_due(&self, setting: &Setting) -> Option<Clash> {
        let (campaign, theatre) = self
            .on_map(setting)
            .filter(|_| matches!(self.fight, None | Some(FightInHand::Table(_))))?;
        match campaign.need(theatre) {
            Need::Finished(Pause::Fight(clash)) => Some(clash),
            _ => None,
        }
    }

    pub(super) fn engagement(&self, setting: &Setting) -> Result<Engagement, Refusal> {
        self.on_map(setting)
            .and_then(|(campaign, theatre)| campaign.engagement(theatre))
            .ok_or(Refusal::NotNow)
    }

    fn begin_battle(
        &mut self,
        field: Field,
        ranks: Ranks,
        delegated: bool,
        events: &mut impl EventSink<Event>,
    ) {
        self.battles += 1;
        events.emit(|| Event::BattleBegan { number: self.battles, field: Box::new(field.clone()) });
        let battle = Battle::begin(&field, &mut Within::new(events));
        self.fight =
            Some(FightInHand::Screen(Box::new(ScreenBattle { battle, field, ranks, delegated })));
    }

    /// A battle that was on the player's table comes to the screen as it was set out there.
    fn settle_by(
        &mut self,
        settlement: Settlement,
        setting: &Setting,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        if self.fight_due(setting).is_none()
            || (settlement == Settlement::Table && self.table().is_some())
        {
            return Err(Refusal::NotNow);
        }
        match settlement {
            Settlement::OffTable => {
                self.fight = Some(FightInHand::OffTable(off_table::Fight::default()))
            }
            Settlement::Table => {
                self.fight = self.lay_out(Venue::Table(&self.kit), setting).map(FightInHand::Table)
            }
            Settlement::Screen | Settlement::Computer => {
                let Layout { scenario, ranks, .. } = self
                    .table()
                    .cloned()
                    .or_else(|| self.lay_out(Venue::Screen, setting))
                    .ok_or(Refusal::NotNow)?;
                self.begin_battle(
                    Field::new(scenario, &setting.rules),
                    ranks,
                    settlement == Settlement::Computer,
                    events,
                );
            }
        }
        Ok(())
    }

    fn other_ground(&mut self, setting: &Setting) -> Result<(), Refusal> {
        let engagement = self.engagement(setting)?;
        let Some(FightInHand::Table(layout)) = &mut self.fight else { return Err(Refusal::NotNow) };
        layout.rolls += 1;
        let ground = self.kit.ground(&engagement, layout.rolls);
        // Ground with no room for the armies is passed over, and the old stays.
        let _ = self.change_ground(ground, setting);
        Ok(())
    }

    fn return_to_map(
        &mut self,
        setting: &Setting,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let outcome = self.outcome(setting).ok_or(Refusal::NotNow)?;
        events.emit(|| Event::BattleEnded { number: self.battles });
        self.settle(&outcome, setting, events)
    }

    fn roll_off_table(
        &mut self,
        mut fight: off_table::Fight,
        die: u8,
        setting: &Setting,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let engagement = self.engagement(setting)?;
        let matchup = Matchup::of(&engagement, &setting.rules);
        let tables = matchup.tables(&setting.rules);
        if !off_table::Fight::DIE.readings().contains(&die) {
            return Err(Refusal::NotNow);
        }
        fight.roll(&tables, die);
        let Next::Done(resolution) = fight.next(&tables) else {
            self.fight = Some(FightInHand::OffTable(fight));
            return Ok(());
        };
        events.emit(|| {
            Event::OffTable(Box::new(OffTableWorking::new(
                &matchup,
                resolution.dice,
                &setting.rules,
            )))
        });
        self.settle(&resolution.outcome(&engagement, &setting.rules), setting, events)
    }

    /// The one way by which any fight reaches the ledger.
    pub(super) fn settle(
        &mut self,
        outcome: &Outcome,
        setting: &Setting,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let (campaign, theatre) =
            self.campaign.as_mut().zip(setting.theatre.as_ref()).ok_or(Refusal::NotNow)?;
        self.fight = None;
        campaign.settle(theatre, outcome, &mut Within::new(events)).map_err(Refusal::Campaign)
    }

    fn in_battle(
        &mut self,
        input: Input<battle::Order>,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let Some(FightInHand::Screen(fight)) = &mut self.fight else { return Err(Refusal::NotNow) };
        fight.battle.apply(&fight.field, input, &mut Within::new(events)).map_err(Refusal::Battle)
    }

    fn in_campaign(
        &mut self,
        input: Input<campaign::Order>,
        setting: &Setting,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        let (campaign, theatre) =
            self.campaign.as_mut().zip(setting.theatre.as_ref()).ok_or(Refusal::NotNow)?;
        campaign.apply(theatre, input, &mut Within::new(events)).map_err(Refusal::Campaign)
    }
}

impl Engine for Play {
    type Context = Setting;
    type Order = Order;
    type Event = Event;
    type Outcome = Finish;
    type Refusal = Refusal;

    fn need(&self, setting: &Setting) -> Need<Finish> {
        let in_battle = self.battle().map(|(battle, field)| battle.need(field));
        match (in_battle, self.on_map(setting).map(|(campaign, theatre)| campaign.need(theatre))) {
            (Some(Need::Order(side)), _) | (None, Some(Need::Order(side))) => Need::Order(side),
            (Some(Need::Roll(request)), _) | (None, Some(Need::Roll(request))) => {
                Need::Roll(request)
            }
            (Some(Need::Finished(verdict)), None) => Need::Finished(Finish::Battle(verdict)),
            (None, Some(Need::Finished(Pause::Ended(ending)))) => {
                Need::Finished(Finish::Campaign(ending))
            }
            _ if self.rolling().is_some() => Need::Roll(off_table::Fight::DIE),
            _ => Need::Order(self.campaign.as_ref().map_or(Side::First, Campaign::deciding)),
        }
    }

    fn legal_orders(&self, setting: &Setting, out: &mut Vec<Order>) {
        match (self.battle(), self.on_map(setting)) {
            (Some((battle, field)), Some(_)) if matches!(battle.need(field), Need::Finished(_)) => {
                out.push(Order::Return)
            }
            (Some((battle, field)), _) => {
                out.extend(battle.orders(field).into_iter().map(Order::Battle))
            }
            _ if self.fight_due(setting).is_some() => {
                out.extend(
                    [Settlement::OffTable, Settlement::Screen, Settlement::Computer]
                        .map(Order::Fight),
                );
                out.push(if self.table().is_some() {
                    Order::OtherGround
                } else {
                    Order::Fight(Settlement::Table)
                });
            }
            (_, map) => out.extend(
                map.into_iter()
                    .flat_map(|(campaign, theatre)| campaign.orders(theatre))
                    .map(Order::Campaign),
            ),
        }
    }

    fn apply(
        &mut self,
        setting: &Setting,
        input: Input<Order>,
        events: &mut impl EventSink<Event>,
    ) -> Result<(), Refusal> {
        match (input, &self.fight) {
            (Input::Order(Order::Campaign(order)), _) => {
                self.in_campaign(Input::Order(order), setting, events)
            }
            (Input::Order(Order::Battle(order)), _) => self.in_battle(Input::Order(order), events),
            (Input::Order(Order::Return), _) => self.return_to_map(setting, events),
            (Input::Order(Order::Fight(settlement)), _) => {
                self.settle_by(settlement, setting, events)
            }
            (Input::Order(Order::OtherGround), _) => self.other_ground(setting),
            (Input::Roll(die), &Some(FightInHand::OffTable(fight))) => {
                self.roll_off_table(fight, die, setting, events)
            }
            (Input::Roll(reading), Some(FightInHand::Screen(_))) => {
                self.in_battle(Input::Roll(reading), events)
            }
            (Input::Roll(reading), _) => self.in_campaign(Input::Roll(reading), setting, events),
        }
    }
}
