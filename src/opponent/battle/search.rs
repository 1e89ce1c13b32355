//! Looking ahead. Several scripts each draft the bound; the best draft is then changed a unit at a
//! time, and a change is kept if it does better over the same rehearsals.

use rustc_hash::FxHashSet;

use super::Temperament;
use super::action::{UnitAction, UnitSet};
use super::appreciation::is_content;
use super::fingerprint::posture_key;
use super::plan::Draft;
use super::race::{Effort, Race};
use super::rehearsal::Rehearsal;
use super::worth::Motive;
use crate::base::dice::Generator;
use crate::opponent::mix;
use crate::systems::battle::UnitId;

/// How much the script's own opinion counts beside the rehearsals.
const OPINION: f32 = 0.6;
/// What any order costs, so that a unit with nothing to gain stands still.
const FUSS: f32 = 0.05;

struct Search<'a> {
    blank: Draft<'a>,
    rehearsal: Rehearsal<'a>,
    seen: FxHashSet<u64>,
    /// Rehearsals are too short to show what leaving an objective costs, so these stay put.
    garrisons: UnitSet,
}

pub(super) fn plan(blank: Draft, effort: Effort) -> Draft {
    let &Draft { ref table, units, doctrine, staff, .. } = &blank;
    let first = blank.clone().finished();
    let mut search = Search {
        rehearsal: Rehearsal { side: table.phasing(), bounds: effort.bounds, doctrine, staff },
        seen: FxHashSet::default(),
        garrisons: garrisons(&blank, &first),
        blank: blank.clone(),
    };
    search.is_new(&first);
    let mut race = Race::new(first, table, effort);
    for temperament in [Temperament::Rash, Temperament::Cautious] {
        let doctrine = doctrine.tempered(temperament);
        let adopted = search.adopted(&Draft::new(table, units, &doctrine, staff).finished());
        search.challenge(&mut race, adopted);
    }
    while race.goes_on()
        && let Some(draft) = search.varied(&race.best, &mut race.random)
    {
        search.challenge(&mut race, draft);
    }
    race.best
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
    fn varied(&self, plan: &Draft<'a>, random: &mut Generator) -> Option<Draft<'a>> {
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
        let unit = *random.choose(&tickets.collect::<Vec<_>>())?;
        let radius = if random.face(2) == 1 { 2 } else { 0 };
        let goes_first = random.face(2) == 1;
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
        // Each option is four fifths as likely to be tried as the one before.
        let rank = std::iter::from_fn(|| (random.face(5) > 1).then_some(())).count();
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

    fn challenge(&mut self, race: &mut Race<Draft<'a>>, draft: Draft<'a>) {
        let deserts = |(_, action): &(_, UnitAction)| {
            self.garrisons.has(action.unit) && action.to.at != self.blank.table[action.unit].at
        };
        if draft.actions.iter().any(deserts) || !self.is_new(&draft) {
            return;
        }
        let head_start = self.merit(&draft) - self.merit(&race.best);
        race.challenge(draft, head_start, |draft, luck| {
            let mut plan = draft.actions.iter().map(|&(_, action)| action);
            self.rehearsal.score(&self.blank.table, Some(&mut plan), luck)
        });
    }

    /// What the script thinks of a plan. It sees beyond the rehearsals, and keeps the army advancing.
    fn merit(&self, draft: &Draft) -> f32 {
        let urgency = draft.doctrine.urgency(self.blank.table.turn());
        let gains =
            draft.actions.iter().map(|(_, action)| action.gain * OPINION * urgency.min(3.) - FUSS);
        gains.sum()
    }
}

/// What else a unit might do, the likeliest first: its best facing for each square and formation,
/// every charge, and nothing at all.
pub(super) fn alternatives(draft: &Draft, unit: UnitId) -> Vec<Option<UnitAction>> {
    let mut kept: Vec<UnitAction> = Vec::new();
    for option in draft.script.options(&draft.table, unit) {
        let is_like = |other: &UnitAction| {
            (other.to.at, other.to.formation) == (option.to.at, option.to.formation)
        };
        let (now, motive) = (draft.table[unit].posture(), option.reason.motive);
        // Drill on the spot that has nothing to be said for it only ever wins by luck.
        let is_idle = option.gain <= 0.0
            && option.to.at == now.at
            && (option.to.formation == now.formation
                || matches!(motive, Motive::Foresight | Motive::Front));
        if motive == Motive::Melee || !(is_idle || kept.iter().any(is_like)) {
            kept.push(option);
        }
    }
    let nothing = kept.partition_point(|option| option.gain > 0.0);
    let mut options: Vec<_> = kept.into_iter().map(Some).collect();
    options.insert(nothing, None);
    options
}
