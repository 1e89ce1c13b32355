//! Looking ahead. Several scripts each draft the bound; the best draft is then changed a unit at a
//! time, and a change is kept if it does better over the same rehearsals.

use rustc_hash::FxHashSet;

use super::Temperament;
use super::action::{UnitAction, UnitSet};
use super::appreciation::is_content;
use super::fingerprint::{fingerprint, posture_key};
use super::plan::Draft;
use super::rehearsal::{Luck, rehearse, standing};
use super::worth::Motive;
use crate::base::dice::{Generator, Stream};
use crate::opponent::mix;
use crate::systems::battle::UnitId;

/// How much thought a bound gets. It is counted in rehearsals, never in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// In all, for an army of twelve units.
    pub rehearsals: u32,
    /// For a plan that is accepted. Most others are dropped long before.
    pub each: usize,
    /// How far a rehearsal goes, counting this bound.
    pub bounds: u16,
}

impl Effort {
    pub const GENERAL: Self = Self { rehearsals: 230, each: 16, bounds: 4 };
    pub const MARSHAL: Self = Self { rehearsals: 1400, each: 32, bounds: 6 };
}

/// A rival plan gets this many rehearsals, and twice as many each time that it stays ahead.
const FIRST_REHEARSALS: usize = 4;
/// The lead that a rival must keep, so that noise alone does not unseat the script's plan.
const MARGIN: f32 = 0.2;
/// How much the script's own opinion counts beside the rehearsals.
const OPINION: f32 = 0.3;
/// What any order costs, so that a unit with nothing to gain stands still.
const FUSS: f32 = 0.05;

/// A plan, and how it came out in each rehearsal so far.
struct Tried<'a> {
    draft: Draft<'a>,
    scores: Vec<f32>,
}

struct Search<'a> {
    blank: Draft<'a>,
    effort: Effort,
    left: u32,
    seed: u64,
    random: Generator,
    seen: FxHashSet<u64>,
    /// Rehearsals are too short to show what leaving an objective costs, so these stay put.
    garrisons: UnitSet,
}

pub(super) fn plan(blank: Draft, effort: Effort) -> Draft {
    let seed = fingerprint(&blank.table).into();
    let random = Generator::new(seed, Stream::Opponent);
    let first = blank.clone().finished();
    let garrisons = garrisons(&blank, &first);
    let mut search = Search {
        blank,
        effort,
        left: effort.rehearsals,
        seed,
        random,
        seen: FxHashSet::default(),
        garrisons,
    };
    search.is_new(&first);
    let mut best = Tried { draft: first, scores: Vec::new() };
    for temperament in [Temperament::Rash, Temperament::Cautious] {
        let doctrine = search.blank.doctrine.tempered(temperament);
        let Draft { table, units, staff, .. } = &search.blank;
        let theirs = Draft::new(table, *units, &doctrine, *staff).finished();
        let adopted = search.adopted(&theirs);
        search.challenge(&mut best, adopted);
    }
    while search.left > 0 {
        // Drafting is work too, and this also ends a search that has run out of ideas.
        search.left -= 1;
        match search.varied(&best.draft) {
            Some(draft) => search.challenge(&mut best, draft),
            None => break,
        }
    }
    best.draft
}

/// The units that the script leaves in the objectives by which its side stands to win.
fn garrisons(blank: &Draft, plan: &Draft) -> UnitSet {
    let (battle, side) = (&blank.table, blank.table.phasing());
    let objectives = blank.staff.field.scenario.objectives.iter();
    let held = objectives.filter_map(|objective| battle.unit_at(objective.at, side));
    held.filter(|&id| is_content(battle, side, blank.staff) && plan.table[id].at == battle[id].at)
        .collect()
}

impl<'a> Search<'a> {
    /// Another commander's plan, with each action weighed and explained by our own.
    fn adopted(&self, theirs: &Draft) -> Draft<'a> {
        let mut draft = self.blank.clone();
        for (_, action) in &theirs.actions {
            let options = draft.script.options(&draft.table, action.unit);
            if let Some(same) = options.into_iter().find(|option| option.to == action.to) {
                draft.add(same);
            }
        }
        draft
    }

    /// The plan with one unit given something else to do, and perhaps its neighbours thought again.
    fn varied(&mut self, plan: &Draft<'a>) -> Option<Draft<'a>> {
        let (battle, field) = (&self.blank.table, self.blank.staff.field);
        let side = battle.phasing();
        // The nearer the enemy, the more often a unit's orders are questioned.
        let able = battle
            .army(side)
            .filter(|&(id, _)| self.blank.units.has(id) && battle.can_act(id, field));
        let tickets = able.flat_map(|(id, unit)| {
            let room =
                battle.distance_to(!side, unit.at).saturating_sub(field.allowance(unit.troop));
            std::iter::repeat_n(id, [6, 4, 2].get(usize::from(room)).copied().unwrap_or(1))
        });
        let unit = *self.random.choose(&tickets.collect::<Vec<_>>())?;
        let radius = if self.random.face(2) == 1 { 2 } else { 0 };
        let goes_first = self.random.face(2) == 1;
        let is_kept = |id: UnitId| battle[id].at.distance(battle[unit].at) > radius;

        let mut draft = self.blank.clone();
        for id in battle.ids().filter(|&id| plan.held.has(id) && is_kept(id)) {
            draft.hold(id);
        }
        let kept =
            plan.actions.iter().map(|&(_, action)| action).filter(|action| is_kept(action.unit));
        let (before, after): (Vec<_>, Vec<_>) = kept.partition(|_| !goes_first);
        draft.add_what_is_legal(before);
        let present =
            plan.actions.iter().map(|(_, action)| action).find(|action| action.unit == unit);
        let mut options = alternatives(&draft, unit);
        options.retain(|option| option.map(|action| action.to) != present.map(|action| action.to));
        // Each option is three quarters as likely to be tried as the one before.
        let rank = std::iter::from_fn(|| (self.random.face(4) > 1).then_some(())).count();
        match options.get(rank % options.len().max(1)) {
            Some(Some(action)) => draft.add_what_is_legal([*action]),
            _ => draft.hold(unit),
        }
        draft.add_what_is_legal(after);
        Some(draft.finished())
    }

    fn is_new(&mut self, draft: &Draft) -> bool {
        let keys = draft
            .actions
            .iter()
            .map(|(_, action)| mix(action.unit.0.into(), posture_key(action.to) << 8));
        self.seen.insert(keys.fold(0, u64::wrapping_add))
    }

    /// Rehearses a draft beside the best plan for as long as it keeps ahead.
    fn challenge(&mut self, best: &mut Tried<'a>, draft: Draft<'a>) {
        let deserts = |(_, action): &(_, UnitAction)| {
            self.garrisons.has(action.unit) && action.to.at != self.blank.table[action.unit].at
        };
        if draft.actions.iter().any(deserts) || !self.is_new(&draft) {
            return;
        }
        let mut rival = Tried { draft, scores: Vec::new() };
        let head_start = self.merit(&rival.draft) - self.merit(&best.draft);
        let mut runs = FIRST_REHEARSALS;
        loop {
            self.rehearse(best, runs);
            self.rehearse(&mut rival, runs);
            let gaps = rival.scores.iter().zip(&best.scores).map(|(ours, theirs)| ours - theirs);
            let lead = gaps.sum::<f32>() / runs as f32 + head_start;
            if lead <= MARGIN {
                return;
            }
            if runs >= self.effort.each {
                *best = rival;
                return;
            }
            runs *= 2;
        }
    }

    /// What the script thinks of a plan. It sees beyond the rehearsals, and keeps the army advancing.
    fn merit(&self, draft: &Draft) -> f32 {
        let urgency = draft.doctrine.urgency(self.blank.table.turn());
        let gains =
            draft.actions.iter().map(|(_, action)| action.gain * OPINION * urgency.min(3.) - FUSS);
        gains.sum()
    }

    fn rehearse(&mut self, tried: &mut Tried, runs: usize) {
        let Draft { table, doctrine, staff, .. } = &self.blank;
        for run in tried.scores.len()..runs {
            let mut plan = tried.draft.actions.iter().map(|&(_, action)| action);
            let luck = Luck { seed: self.seed, run: run as u64 };
            let end = rehearse(table, Some(&mut plan), self.effort.bounds, luck, doctrine, *staff);
            tried.scores.push(standing(&end, table.phasing(), doctrine, staff.field));
            self.left = self.left.saturating_sub(1);
        }
    }
}

/// What else a unit might do, the likeliest first: its best facing for each square and formation,
/// every charge, and nothing at all.
fn alternatives(draft: &Draft, unit: UnitId) -> Vec<Option<UnitAction>> {
    let mut kept: Vec<UnitAction> = Vec::new();
    for option in draft.script.options(&draft.table, unit) {
        let is_like = |other: &UnitAction| {
            (other.to.at, other.to.formation) == (option.to.at, option.to.formation)
        };
        let is_idle_turn = option.gain <= 0.0
            && is_like(&UnitAction { to: draft.table[unit].posture(), ..option });
        if option.reason.motive == Motive::Melee || !(is_idle_turn || kept.iter().any(is_like)) {
            kept.push(option);
        }
    }
    let nothing = kept.partition_point(|option| option.gain > 0.0);
    let mut options: Vec<_> = kept.into_iter().map(Some).collect();
    options.insert(nothing, None);
    options
}
