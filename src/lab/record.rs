//! One game played by the computer, and what is worth keeping of it.

use serde::Serialize;

use super::{Trial, tricks};
use crate::base::dice::{Generator, Stream};
use crate::base::engine::{BySide, Engine, Input, Need, Role, Side, Unrecorded};
use crate::game::{Dice, Event, Finish, Order, Play, Setting, Subject};
use crate::opponent::{Brief, Intentions, steps_in_thought};
use crate::systems::battle::{Battle, Field};
use crate::systems::campaign::{Area, Campaign, Delay, PlaceKind, SiegeEvent, Theatre};
use crate::systems::{battle, campaign};

/// A fight in the field is a battle if each side brings one part in so many of the army that it began with.
const A_BATTLE: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub seed: u64,
    /// The side that player A had.
    pub a: Side,
    pub winner: Option<Side>,
    pub ending: Ending,
    pub turns: u16,
    /// In percent: of hit points in a battle, and of men for good in a campaign.
    pub losses: BySide<u8>,
    pub effort: Effort,
    /// The turns that A's columns spent in each of [`Activity::ALL`].
    pub time: [u64; Activity::ALL.len()],
    /// If A lost a campaign.
    pub where_lost: Option<WhereLost>,
    /// The side that was beaten in each battle of a campaign, if one was.
    pub battles: Vec<Option<Side>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub decisions: u64,
    /// Orders and rolls.
    pub inputs: u64,
    pub fights: u64,
    /// Those begun, by either side.
    pub sieges: u64,
    /// The orders and rolls that A and B tried out in thought.
    pub thought: [u64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Objectives,
    /// An army gave in, conceded or was recalled.
    Losses,
    TurnLimit,
}

/// What a column spends a turn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Marching,
    Attacking,
    Resting,
    WaitingForSupplies,
    AtCataracts,
}

/// Where a campaign was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WhereLost {
    /// Too many men were lost, and most of all here.
    Mauled(Area),
    /// The enemy won by taking this.
    Fell(Area),
    /// Time ran out, and of the objectives not held this was the nearest to a column.
    Untaken(Area),
}

impl Activity {
    pub const ALL: [Self; 5] = [
        Self::Marching,
        Self::Attacking,
        Self::Resting,
        Self::WaitingForSupplies,
        Self::AtCataracts,
    ];
}

impl Record {
    /// A's score in halves, so that a draw is 1.
    pub fn halves(&self) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == self.a))
    }
}

/// The same game that `autoplay` plays from this seed. `watch` is shown it as each fight falls due.
pub(super) fn play(
    subject: &Subject,
    trial: &Trial,
    a: Side,
    seed: u64,
    mut watch: impl FnMut(&Play, &Setting),
) -> Record {
    let (dice, mut random) = (Dice::new(seed, false), Generator::new(seed, Stream::Opponent));
    let (setting, mut play) = subject.begin(&mut Unrecorded);
    let (mut intentions, mut effort) = (Intentions::default(), Effort::default());
    let mut strategies = BySide::default();
    let (mut events, mut in_battle) = (Vec::<Event>::new(), None);
    // In a solo campaign, a trick is not also played by the enemies that the tables bring.
    let sides = || Side::BOTH.into_iter().filter(|&side| side == a || !subject.is_solo());
    let player = |side| trial.players[usize::from(side != a)];
    let finish = loop {
        let input = match play.need(&setting) {
            Need::Finished(finish) => break finish,
            Need::Roll(request) if play.battle().is_some() => Input::Roll(
                in_battle.get_or_insert_with(|| dice.for_the_roll(&play)).reading(request),
            ),
            Need::Roll(request) => Input::Roll(dice.for_the_roll(&play).reading(request)),
            Need::Order(side) => {
                let before = steps_in_thought();
                let order = play.order_from(
                    Brief::of(player(side)),
                    &setting,
                    (&mut intentions, &mut strategies),
                    &mut random,
                );
                effort.thought[usize::from(side != a)] += steps_in_thought() - before;
                Input::Order(match order.map_or(Order::Return, |(order, _)| order) {
                    Order::Fight(_) => {
                        in_battle = None;
                        watch(&play, &setting);
                        let wish = |side| tricks::settlement(player(side), side, &play, &setting);
                        Order::Fight(sides().find_map(wish).unwrap_or(trial.fights.into()))
                    }
                    plain if sides().any(|own| own == side) => {
                        tricks::order(player(side), side, plain, &play, &setting).unwrap_or(plain)
                    }
                    plain => plain,
                })
            }
        };
        // What happens within a battle is of no interest, and would be slow to keep.
        let played = match play.battle().is_some() && input != Input::Order(Order::Return) {
            true => play.apply(&setting, input, &mut Unrecorded),
            false => play.apply(&setting, input, &mut events),
        };
        assert_eq!(played, Ok(()), "a computer player gave an order that was not legal: {input:?}");
        effort.inputs += 1;
        effort.decisions += u64::from(matches!(input, Input::Order(_)));
        effort.fights += u64::from(matches!(input, Input::Order(Order::Fight(_))));
    };
    let (winner, ending) = result_of(finish);
    let mut record = Record {
        seed,
        a,
        winner,
        ending,
        turns: 0,
        losses: BySide::default(),
        effort,
        time: Default::default(),
        where_lost: None,
        battles: Vec::new(),
    };
    match (play.campaign.as_ref().zip(setting.theatre.as_ref()), play.battle()) {
        (Some((campaign, theatre)), _) => record.add_campaign(campaign, theatre, &events),
        (_, Some((battle, field))) => record.add_battle(battle, field),
        _ => {}
    }
    record
}

fn result_of(finish: Finish) -> (Option<Side>, Ending) {
    match finish {
        Finish::Campaign(campaign::Ending { winner, cause }) => match cause {
            campaign::Cause::Objectives => (winner, Ending::Objectives),
            campaign::Cause::Recalled => (winner, Ending::Losses),
            campaign::Cause::TurnLimit => (winner, Ending::TurnLimit),
        },
        Finish::Battle(battle::Verdict { winner, cause }) => match cause {
            battle::Cause::GaveIn | battle::Cause::Conceded => (winner, Ending::Losses),
            battle::Cause::TurnLimit => (winner, Ending::TurnLimit),
        },
    }
}

fn percent(part: u32, whole: u32) -> u8 {
    (100.0 * f64::from(part) / f64::from(whole.max(1))).round() as u8
}

impl Record {
    fn add_battle(&mut self, battle: &Battle, field: &Field) {
        self.turns = battle.turn();
        self.losses = BySide::new(|side| {
            let lost = field.brigades(side).map(|brigade| battle.brigade_losses(brigade, field).0);
            let cards = field.scenario.units.iter().filter(|card| card.side == side);
            percent(lost.map(u32::from).sum(), cards.map(|card| u32::from(card.hit_points)).sum())
        });
    }

    fn add_campaign(&mut self, campaign: &Campaign, theatre: &Theatre, events: &[Event]) {
        use campaign::Event::*;
        let (a, mut costliest, mut last_to_fall) = (self.a, None, None);
        for event in events {
            let Event::Campaign(event) = event else { continue };
            let (column, activity) = match *event {
                MovementRolled { column, .. } | Sailed { column, .. } => {
                    (column, Activity::Marching)
                }
                AttackOrdered { column, .. } => (column, Activity::Attacking),
                Rested { column, .. } | StoodFast { column, .. } => (column, Activity::Resting),
                Halted { column, cause: Delay::Supply, .. } => {
                    (column, Activity::WaitingForSupplies)
                }
                Halted { column, at, .. } if theatre.map().is(at, PlaceKind::Cataract) => {
                    (column, Activity::AtCataracts)
                }
                Halted { column, .. } => (column, Activity::Resting),
                Siege { news: SiegeEvent::Begun { .. }, .. } => {
                    self.effort.sieges += 1;
                    continue;
                }
                Fought(ref action) => {
                    let side = |role| campaign[action.clash.columns[role]].side;
                    let is_in_force = |role| {
                        action.troops[role].men
                            >= theatre.scenario.men_in_army(side(role)).max(1).div_ceil(A_BATTLE)
                    };
                    if theatre.scenario.opposed
                        && action.walls.is_none()
                        && Role::BOTH.into_iter().all(is_in_force)
                    {
                        self.battles.push(
                            Role::BOTH
                                .into_iter()
                                .find(|&role| action.fates[role].is_beaten())
                                .map(side),
                        );
                    }
                    let ours = |&role: &Role| campaign[action.clash.columns[role]].side == a;
                    let role = Role::BOTH.into_iter().find(ours);
                    costliest = costliest.max(role.map(|role| (action.losses()[role], action.at)));
                    continue;
                }
                Occupied { column, location } if campaign[column].side != a => {
                    let is_an_objective = theatre.map().objectives().any(|at| at == location);
                    last_to_fall = is_an_objective.then_some(location).or(last_to_fall);
                    continue;
                }
                _ => continue,
            };
            self.time[activity as usize] += u64::from(campaign[column].side == a);
        }
        let untaken = || {
            let wanted = theatre.map().objectives().filter(|&at| !campaign.is_held_by(at, a));
            let columns = campaign.army(a).map(|(_, it)| theatre.map().ranges_from(it.area));
            let columns: Vec<_> = columns.collect();
            wanted.min_by_key(|&at| columns.iter().map(|ranges| ranges.to(at)).min())
        };
        self.where_lost = match self.ending {
            _ if self.winner != Some(!a) => None,
            Ending::Losses => costliest.map(|(_, at)| WhereLost::Mauled(at)),
            Ending::Objectives => last_to_fall.map(WhereLost::Fell),
            Ending::TurnLimit => untaken().map(WhereLost::Untaken),
        };
        self.turns = campaign.turn();
        self.losses = BySide::new(|side| {
            let (served, lost) = campaign.toll(side);
            percent(lost, served)
        });
    }
}
