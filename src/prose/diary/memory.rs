//! What the diary remembers of the war so far.

use std::collections::BTreeMap;

use super::episodes::Episode;
use super::tally::Month;
use crate::base::engine::{ByRole, Role, Side};
use crate::model::army::{GeneralId, RegimentId};
use crate::prose::annals::Fight;
use crate::prose::names::Names;
use crate::systems::campaign::{
    Area, ColumnId, Consequence, Event, PlaceKind, Reply, SiegeEvent, Theatre, Threat, Turn,
};

#[derive(Default)]
pub struct Memory<'a> {
    /// Whether it goes back to the first day. If not, nothing can be called the first or the worst.
    pub is_whole: bool,
    pub fights: Vec<&'a Fight>,
    /// Who holds each town, as far as the side knows.
    pub towns: BTreeMap<Area, Side>,
    /// When each town was last lost, and by whom.
    pub losses: BTreeMap<Area, (Side, Turn)>,
    /// The latest of each fortress, over or not.
    pub sieges: BTreeMap<Area, Siege>,
    /// The turn in which each thing that is not worth telling twice running was last told.
    told: BTreeMap<Topic, Turn>,
    /// The men that each enemy column had, when that was last told.
    pub reports: BTreeMap<ColumnId, u32>,
    /// Where the reader last heard of each of our columns.
    pub whereabouts: BTreeMap<ColumnId, Area>,
    /// The general who began with the chief command.
    pub chief: Option<GeneralId>,
    /// The men with the army, at its last muster.
    pub army: u32,
    /// Whether either side has enough to win, and has only to keep it.
    pub is_holding: bool,
    pub month: Month,
}

#[derive(Clone, Copy, Default)]
pub struct Siege {
    /// Of that place, from 1.
    pub number: usize,
    pub besieger: Option<Side>,
    pub began: Turn,
    pub began_without_guns: bool,
    /// Not counting any storm.
    pub losses: ByRole<u32>,
    pub has_refused: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Garrison(Area),
    /// The hunter and the hunted.
    Chase(ColumnId, ColumnId),
    Sighting(ColumnId),
    Hunger(ColumnId),
    March(ColumnId),
    /// That he is in command.
    General(GeneralId),
    /// That we have met him before.
    OldEnemy(GeneralId),
    Story(String),
    Refrain(Refrain),
}

/// Things that happen often in a long war, and would weary a reader who was told each time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refrain {
    Lull,
    Objectives,
    Sortie,
    Summons,
    Rally,
    Overtaking,
    Pursuit,
    HalfLost,
    HardDay,
    Demotion,
    Caution,
    Hardship,
    Reputation,
    NoGuns,
    Melting,
    Cataract,
    WorstLoss,
    /// Of victories or defeats.
    Run,
}

impl Refrain {
    /// The turns before it is worth telling again.
    pub fn rest(self) -> Turn {
        match self {
            Self::HardDay | Self::Objectives | Self::Pursuit | Self::WorstLoss => 6,
            Self::Lull | Self::Rally | Self::Melting | Self::Hardship | Self::Run => 8,
            Self::Sortie | Self::Overtaking | Self::HalfLost | Self::Demotion => 16,
            Self::Caution | Self::NoGuns | Self::Summons | Self::Reputation | Self::Cataract => 24,
        }
    }
}

impl<'a> Memory<'a> {
    pub fn at_the_start(opening: &Theatre, side: Side) -> Self {
        let (scenario, map) = (&opening.scenario, opening.map());
        let listed = map.places.iter().filter_map(|(&at, place)| Some((at, place.held_by?)));
        let occupied = scenario.columns.iter().filter(|(_, at)| map.is(*at, PlaceKind::Location));
        let towns = listed.chain(occupied.map(|(column, at)| (*at, column.side))).collect();
        let army = scenario.men_in_army(side);
        let whereabouts = (0..).map(ColumnId).zip(scenario.columns.iter().map(|it| it.1)).collect();
        let month = Month::after(0, &towns, army);
        let chief = chief(opening, side);
        Self { is_whole: true, month, towns, whereabouts, chief, army, ..Self::default() }
    }

    /// Notes that something is being told, and returns the turns since it last was.
    pub fn mention(&mut self, topic: Topic, turn: Turn) -> Option<Turn> {
        self.told.insert(topic, turn).map(|last| turn - last)
    }

    pub fn since(&self, topic: &Topic, turn: Turn) -> Option<Turn> {
        self.told.get(topic).map(|last| turn - last)
    }

    /// The latest first.
    pub fn fights_at(&self, at: Area) -> impl Iterator<Item = &'a Fight> {
        self.fights.iter().rev().copied().filter(move |fight| fight.record.at == at)
    }

    /// The fights in which an enemy general commanded, the latest first. One of many is nobody's old enemy.
    pub fn meetings_with(&self, general: GeneralId, names: Names) -> Vec<&'a Fight> {
        let mut enemies = names.theatre.scenario.enemies.iter();
        let is_himself = !enemies.any(|it| it.is_one_of_many && it.generals.contains(&general));
        let his =
            |fight: &&Fight| is_himself && fight.record.troops[!fight.own].general == Some(general);
        self.fights.iter().rev().copied().filter(his).collect()
    }

    /// Not counting the fights in which there was nobody else.
    pub fn fights_led_by(&self, regiment: RegimentId) -> Vec<&'a Fight> {
        let has_led = |it: &&Fight| {
            let (leaders, all) = (&it.record.leaders[it.own], &it.record.casualties[it.own]);
            leaders.contains(&regiment) && leaders.len() < all.len()
        };
        self.fights.iter().copied().filter(has_led).collect()
    }

    pub fn has_commanded(&self, general: GeneralId) -> bool {
        self.fights.iter().any(|it| it.record.troops[it.own].general == Some(general))
    }

    /// How many of the latest fights pass a test, without a break.
    pub fn run_of(&self, test: fn(&Fight) -> bool) -> usize {
        self.fights.iter().rev().take_while(|fight| test(fight)).count()
    }

    /// Our columns that fought are where the fight was.
    pub fn note_the_field(&mut self, Fight { record, own, .. }: &Fight) {
        self.whereabouts.extend(record.engaged[*own].iter().map(|&it| (it, record.at)));
    }

    /// Takes in an episode that has been told. Sieges are followed as they are told.
    pub fn note(&mut self, episode: &Episode<'a>, names: Names) {
        self.fights.extend(episode.fight);
        self.month.note(episode, names);
        for event in episode.campaign_events() {
            let (at, side) = match *event {
                Event::Siege { at, news: SiegeEvent::Raised { .. }, .. } => {
                    self.sieges.entry(at).or_default().besieger = None;
                    continue;
                }
                // Word that it has fallen may not come until the next turn.
                Event::Siege { at, besieger, ref news }
                    if is_a_capitulation(news) && besieger != names.side =>
                {
                    (at, besieger)
                }
                Event::Occupied { column, location } => (location, names.campaign[column].side),
                Event::TownFell { location, to }
                | Event::Effect {
                    consequence: Consequence::TownChanged { at: location, to },
                    ..
                } => (location, to),
                Event::EnemyFound { enemy, at, threat: Threat::Garrison { .. }, .. } => {
                    (at, names.campaign[enemy].side)
                }
                _ => continue,
            };
            if self.towns.insert(at, side) == Some(!side) {
                self.losses.insert(at, (!side, episode.turn));
                self.sieges.entry(at).and_modify(|siege| siege.besieger = None);
            }
        }
    }
}

pub fn is_a_capitulation(news: &SiegeEvent) -> bool {
    match news {
        SiegeEvent::Summoned { reply, .. } => *reply != Reply::Refuses,
        news => matches!(news, SiegeEvent::StarvedOut),
    }
}

pub fn chief(Theatre { scenario, .. }: &Theatre, side: Side) -> Option<GeneralId> {
    scenario.senior(scenario.army(side).flat_map(|(column, _)| column.generals.clone()))
}

impl Siege {
    /// Our own, and the enemy's.
    pub fn cost(&self, side: Side) -> [u32; 2] {
        let own = if self.besieger == Some(side) { Role::Attacker } else { Role::Defender };
        [self.losses[own], self.losses[!own]]
    }
}
