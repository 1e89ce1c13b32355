//! A baseline: Monte Carlo tree search over single actions. It has the search's measure of a
//! position and its budget, and tries actions in the order that the script likes them. As is usual,
//! it takes each rehearsal as the dice fall.

use super::action::UnitAction;
use super::fingerprint::fingerprint;
use super::plan::Draft;
use super::race::Effort;
use super::rehearsal::{Luck, Rehearsal};
use super::standing::standing;

/// In hit points.
const EXPLORATION: f32 = 6.0;
/// The budget is divided among so many actions, which gives it as many steps as the search takes.
const ACTIONS: u32 = 16;

/// With no action, the end of the movement.
struct Node {
    action: Option<UnitAction>,
    visits: u32,
    total: f32,
    children: Vec<Node>,
    /// The best last. Nothing until the node has been opened.
    untried: Option<Vec<Option<UnitAction>>>,
}

pub(super) fn plan(mut draft: Draft, effort: Effort) -> Draft {
    let start = draft.table.clone();
    let &Draft { doctrine, staff, .. } = &draft;
    let rehearsal = Rehearsal { side: start.phasing(), bounds: effort.bounds, doctrine, staff };
    let (mut root, mut run) = (Node::new(None), 0);
    while draft.is_open() {
        for _ in 0..effort.rehearsals / ACTIONS {
            run += 1;
            root.visit(draft.clone(), &|plan: &Draft| {
                let luck = Luck { seed: fingerprint(&start).into(), run };
                let mut actions = plan.actions.iter().map(|&(_, action)| action);
                let end = rehearsal.play(&start, Some(&mut actions), luck, |_, _, _| {});
                standing(&end, rehearsal.side, doctrine, staff.field)
            });
        }
        let Some(chosen) = root.children.into_iter().rev().max_by_key(|child| child.visits) else {
            break;
        };
        if !chosen.action.is_some_and(|action| draft.add(action)) {
            break;
        }
        root = chosen;
    }
    draft
}

impl Node {
    fn new(action: Option<UnitAction>) -> Self {
        Self { action, visits: 0, total: 0.0, children: Vec::new(), untried: None }
    }

    /// One descent from a node whose action `draft` already has.
    fn visit(&mut self, mut draft: Draft, score: &impl Fn(&Draft) -> f32) -> f32 {
        let untried = self.untried.get_or_insert_with(|| choices(&draft));
        // The tree widens with the square root of the visits, since there are hundreds of actions.
        if self.children.len().pow(2) <= self.visits as usize {
            self.children.extend(untried.pop().map(Self::new));
        }
        // The logarithm in whole numbers, which is the same on every machine.
        let doubt = (self.visits + 1).ilog2() as f32;
        let promise = |child: &Self| match child.visits as f32 {
            0.0 => f32::MAX,
            visits => child.total / visits + EXPLORATION * (doubt / visits).sqrt(),
        };
        let child =
            self.children.iter_mut().max_by(|one, other| promise(one).total_cmp(&promise(other)));
        let Some(child) = child else { return score(&draft) };
        let goes_on = child.action.is_some_and(|action| draft.add(action)) && draft.is_open();
        let result = match (goes_on, child.visits) {
            (true, 1..) => child.visit(draft, score),
            (true, 0) => child.record(score(&draft.finished())),
            (false, _) => child.record(score(&draft)),
        };
        self.record(result)
    }

    fn record(&mut self, result: f32) -> f32 {
        (self.visits, self.total) = (self.visits + 1, self.total + result);
        result
    }
}

fn choices(draft: &Draft) -> Vec<Option<UnitAction>> {
    let units = draft.table.army(draft.table.phasing()).filter(|&(id, _)| draft.units.has(id));
    let actions = units.flat_map(|(id, _)| draft.script.options(&draft.table, id));
    let mut choices: Vec<_> = actions.map(Some).chain([None]).collect();
    let gain = |choice: &Option<UnitAction>| choice.map_or(0.0, |action| action.gain);
    choices.sort_by(|one, other| gain(one).total_cmp(&gain(other)));
    choices
}
