//! Setting out an exercise from what his side knows.

mod guesses;

use super::chart::{Chart, Spot};
use super::exercise::{Board, Counter, Exercise, Holding, Luck, State, Task};
use super::fortunes::Troops;
use super::plan::{Mission, Strategy};
use crate::base::engine::{BySide, Side};
use crate::model::army::Arm;
use crate::systems::campaign::{Campaign, ColumnId, Duty, Travel, Turn};

/// A rehearsal's cost grows with the square of the counters.
const MOST_COUNTERS: usize = 60;
/// The most columns that he supposes the enemy to have, besides those that he has seen.
const MOST_SUPPOSED: u32 = 6;

pub struct Picture<'a> {
    /// With each unseen enemy where he was last heard of.
    pub start: Exercise<'a>,
    /// What each counter stands for. Those that are only supposed come after.
    columns: Vec<ColumnId>,
    /// Those that are his to command.
    his: Vec<usize>,
    /// The counters that are out of sight, and the turns since each was seen, if it has been.
    unseen: Vec<(usize, Option<Turn>)>,
    /// The towns whose garrisons can only be guessed at.
    unscouted: Vec<usize>,
    /// For each area.
    in_sight: Vec<bool>,
    pub seed: u64,
}

/// A side's troops, as he takes them to be when he knows no more.
fn plain_troops(side: Side, chart: &Chart) -> Troops {
    let nation = chart.reckoner.nation(&chart.theatre.scenario.sides[side].profile);
    Troops { nation, general: 1, ..Troops::default() }
}

fn counter_for(id: ColumnId, known: &Campaign, chart: &Chart) -> Option<Counter> {
    let (column, theatre, turn) = (&known[id], &chart.theatre, known.turn());
    let (state, area, free_from) = match column.duty {
        _ if known.travel(id, theatre) == Travel::ByWater && column.marches() => return None,
        Duty::AtSea { to, lands } => (State::Away, to, lands),
        Duty::Dispersed { until } => (State::Away, known.home_of(id, theatre), until),
        Duty::Blocking { until } => (State::Blocking, column.area, until + 1),
        Duty::Garrison { .. } | Duty::Besieged => (State::Inside, column.area, 0),
        _ => (State::InTheField, column.area, known.halt(id).map_or(0, |(_, until)| until + 1)),
    };
    let at = chart.spot(area)?;
    let has_moved =
        column.side == known.moving() && (known.has_moved(id) || column.marched == turn);
    Some(Counter {
        state,
        behind: column.trail.last().and_then(|&area| chart.spot(area)).unwrap_or(at),
        recovering: known.regiments(id).map(|it| it.strength.recovering()).sum(),
        pace: known.pace(id, theatre),
        guns: known.siege_guns(id, theatre),
        is_irregular: known.melts_away(id, theatre) || known.lives_off_the_country(id, theatre),
        is_mounted: known.arms(id, theatre).all(|arm| arm == Arm::Cavalry),
        has_a_train: known.has_a_train(id, theatre),
        is_only_a_train: known.is_only_a_train(id, theatre),
        free_from: if has_moved { free_from.max(turn + 1) } else { free_from },
        marched: column.marched,
        forced: known.regiments(id).map(|it| it.forced_march).max().unwrap_or(0),
        ..Counter::new(column.side, at, chart.reckoner.troops(&known.force(id, theatre)))
    })
}

impl<'a> Picture<'a> {
    /// There is none of a war that is too large to rehearse.
    pub fn new(
        known: &Campaign,
        board: &'a Board,
        commands: &dyn Fn(ColumnId) -> bool,
        seed: u64,
    ) -> Option<Self> {
        let (chart, side, theatre) = (&*board.chart, board.side, &board.chart.theatre);
        let (lookouts, is_fogged) = (known.lookouts(side, theatre), known.is_fogged(side, theatre));
        let start = Exercise {
            board,
            chart,
            rules: theatre.campaign_rules(),
            turn: known.turn(),
            moving: known.moving(),
            counters: Vec::new(),
            towns: chart.towns.iter().map(|town| holding(town.at, known, chart)).collect(),
            holding_since: BySide::new(|side| {
                known.wins_in(side, theatre).map(|turn| turn - theatre.scenario.hold_for)
            }),
            lost: BySide::default(),
            enemy_is_headlong: false,
            luck: Luck::new(seed),
        };
        let mut in_sight = vec![!is_fogged; chart.sites.len()];
        for (post, reach) in lookouts.all().filter(|_| is_fogged) {
            let ranges = theatre.map().ranges_from(post);
            for (site, is_seen) in chart.sites.iter().zip(&mut in_sight) {
                *is_seen = *is_seen || ranges.is_within(site.area, reach);
            }
        }
        let mut picture = Self {
            start,
            columns: Vec::new(),
            his: Vec::new(),
            unseen: Vec::new(),
            unscouted: Vec::new(),
            in_sight,
            seed,
        };
        for (id, column) in known.all_columns() {
            let Some(counter) = counter_for(id, known, chart) else { continue };
            picture.add(id, counter, column.side == side && known.serves(id) && commands(id));
        }
        if is_fogged {
            picture.add_the_remembered(known);
            picture.add_the_supposed();
        }
        let towns = chart.towns.iter().zip(&picture.start.towns).enumerate();
        let unscouted = towns.filter(|(_, (town, it))| {
            let is_out_of_sight = !picture.in_sight[usize::from(town.at)];
            it.is_unknown || (it.holder == Some(!side) && it.garrison.men == 0 && is_out_of_sight)
        });
        picture.unscouted = unscouted.map(|(town, _)| town).collect();
        (picture.start.counters.len() <= MOST_COUNTERS).then_some(picture)
    }

    /// A garrison has a counter only if he could call it out.
    fn add(&mut self, id: ColumnId, counter: Counter, is_his: bool) {
        let town =
            self.start.chart.site(counter.at).town.filter(|_| counter.state == State::Inside);
        if let Some(town) = town.map(|town| &mut self.start.towns[town]) {
            town.garrison = town.garrison.with(counter.troops);
        }
        if is_his || counter.state != State::Inside {
            self.his.extend(is_his.then_some(self.columns.len()));
            let task = town.map(|_| Mission::Garrison(counter.at));
            self.start.counters.push(Counter { task, ..counter });
            self.columns.push(id);
        }
    }

    fn add_the_remembered(&mut self, known: &Campaign) {
        let (chart, side) = (self.start.chart, self.start.board.side);
        for (id, seen) in known.sightings(side).filter(|&(id, _)| !known[id].exists()) {
            let Some(at) = chart.spot(seen.area) else { continue };
            let troops = chart.reckoner.troops(&known.reckon(seen, &chart.theatre));
            let nation = chart.theatre.rules.profiles.values().nth(troops.nation.into());
            let state = match seen.duty {
                Duty::Blocking { .. } => continue,
                duty if duty.marches() => State::InTheField,
                _ => State::Inside,
            };
            if state == State::InTheField {
                self.unseen.push((self.start.counters.len(), Some(known.turn() - seen.turn)));
            }
            let is_irregular = nation.is_some_and(|it| it.irregular);
            self.add(id, Counter { state, is_irregular, ..Counter::new(!side, at, troops) }, false);
        }
    }

    /// The enemy's men whom he cannot place are taken to be in columns like his own. Nor can he
    /// see their guns, so he supposes that they have as many for their men as he has.
    fn add_the_supposed(&mut self) {
        let (side, exercise) = (self.start.board.side, &mut self.start);
        let men = |side| exercise.afield(side).map(|(_, it)| it.troops.men).sum::<u32>();
        let (own, columns) = (men(side).max(1), exercise.afield(side).count().max(1) as u32);
        let missing = exercise.board.enemy_left.saturating_sub(men(!side));
        let parts = (missing / (own / columns / 2).max(1)).div_ceil(2).min(MOST_SUPPOSED);
        let guns: u32 = exercise.afield(side).map(|(_, it)| it.guns).sum();
        for _ in 0..parts {
            let troops =
                Troops { men: missing / parts, general: 2, ..plain_troops(!side, exercise.chart) };
            self.unseen.push((exercise.counters.len(), None));
            exercise
                .counters
                .push(Counter { state: State::Gone, ..Counter::new(!side, 0, troops) });
        }
        for enemy in exercise.counters.iter_mut().filter(|it| it.side != side) {
            enemy.guns = (u64::from(guns) * u64::from(enemy.troops.men) / u64::from(own)) as u32;
        }
    }

    pub fn counter_of(&self, column: ColumnId) -> Option<usize> {
        self.columns.iter().position(|&id| id == column)
    }

    pub fn column_of(&self, counter: usize) -> Option<ColumnId> {
        self.columns.get(counter).copied()
    }

    pub fn is_his(&self, counter: usize) -> bool {
        self.his.contains(&counter)
    }

    /// Whether it is in sight, or was lately.
    pub fn is_located(&self, counter: usize) -> bool {
        self.unseen.iter().all(|&(id, age)| id != counter || age.is_some_and(|turns| turns <= 1))
    }

    pub fn mission_of(&self, task: Task) -> Option<Mission> {
        task.map(|at| Some(self.start.chart.site(at).area), |counter| self.column_of(counter))
    }

    /// Gives the counters those of his missions that still have something to be done.
    pub fn follow(&mut self, strategy: &Strategy) {
        for (&column, mission) in &strategy.missions {
            let task =
                mission.map(|area| self.start.chart.spot(area), |other| self.counter_of(other));
            if let Some((id, task)) = self.counter_of(column).zip(task)
                && self.start.is_open(task, id)
            {
                self.start.assign(id, task);
            }
        }
    }
}

fn holding(at: Spot, known: &Campaign, chart: &Chart) -> Holding {
    let (area, theatre) = (chart.site(at).area, &chart.theatre);
    let defences = known.defences(area, theatre);
    Holding {
        holder: Side::BOTH.into_iter().find(|&side| known.is_held_by(area, side)),
        is_unknown: known.holding(area).is_none(),
        is_besieged: known.siege(area).is_some(),
        hits: known.hits_on(area),
        food: defences.and_then(|it| it.food).map(|turns| turns as i16),
        defiance: defences.map_or(0, |it| it.defiance),
        ..Holding::default()
    }
}
