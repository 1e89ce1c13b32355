//! A plan for one movement phase: as it is drafted, and as it is kept until it is carried out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::{UnitAction, UnitSet};
use super::arrangement::Arrangement;
use super::fingerprint::fingerprint;
use super::rehearsal::step;
use super::script::Script;
use super::worth::Reason;
use super::{Decision, Doctrine, Staff, answers};
use crate::base::dice::D6;
use crate::base::engine::Input;
use crate::systems::battle::{Battle, Order, Posture, Roll, Step, UnitId};

/// A plan in the making, on a copy of the table on which every die does what is expected of it.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub table: Battle,
    pub units: UnitSet,
    pub doctrine: &'a Doctrine,
    pub staff: Staff<'a>,
    pub script: Script<'a>,
    /// Each with the fingerprint of the table before it.
    pub actions: Vec<(u32, UnitAction)>,
    /// The units that are to do nothing, whatever the script thinks.
    pub held: UnitSet,
}

/// What is left of a commander's plan. It is saved with the game, so that he need not think again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Intentions(Vec<Intention>);

/// With no action, to end the movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
struct Intention {
    /// The fingerprint of the table that he expects to find.
    expects: u32,
    action: Option<(UnitId, Posture, Reason)>,
    /// In place of an action, outside the movement.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    arrangement: Option<Arrangement>,
}

impl<'a> Draft<'a> {
    pub fn new(battle: &Battle, units: UnitSet, doctrine: &'a Doctrine, staff: Staff<'a>) -> Self {
        let script = Script::new(battle, units, doctrine, staff);
        let (table, held) = (battle.clone(), UnitSet::NONE);
        Self { table, units, doctrine, staff, script, actions: Vec::new(), held }
    }

    /// Whether the movement phase is still open.
    pub fn is_open(&self) -> bool {
        *self.table.step() == Step::Move
            && self.actions.first().is_none_or(|(_, first)| self.table[first.unit].bound.acted)
    }

    /// Adds an action, unless it is no longer legal.
    pub fn add(&mut self, action: UnitAction) -> bool {
        let (before, from) = (fingerprint(&self.table), self.table[action.unit].at);
        let order = Input::Order(action.order(&self.table));
        if !self.is_open() || !step(&mut self.table, order, self.staff) {
            return false;
        }
        self.actions.push((before, action));
        loop {
            let input = match self.table.step() {
                Step::React(_) | Step::PressOn(_) => {
                    Input::Order(answers::answer(&self.table, self.doctrine, self.staff).order)
                }
                Step::Roll(Roll::React(_) | Roll::Rally { .. }) => Input::Roll(D6),
                _ => break,
            };
            if !step(&mut self.table, input, self.staff) {
                break;
            }
        }
        self.script.saw(&self.table, &action, from);
        true
    }

    pub fn add_what_is_legal(&mut self, actions: impl IntoIterator<Item = UnitAction>) {
        for action in actions {
            self.add(action);
        }
    }

    pub fn hold(&mut self, id: UnitId) {
        self.held = self.held.with(id);
        self.script.hold(id);
    }

    /// With whatever else the script would do.
    pub fn finished(mut self) -> Self {
        while self.is_open()
            && let Some(action) = self.script.next(&self.table)
        {
            if !self.add(action) {
                self.script.hold(action.unit);
            }
        }
        self
    }
}

impl From<Draft<'_>> for Intentions {
    fn from(draft: Draft) -> Self {
        let end = draft.is_open().then(|| Intention {
            expects: fingerprint(&draft.table),
            action: None,
            arrangement: None,
        });
        let actions =
            draft.actions.iter().map(|&(expects, UnitAction { unit, to, reason, .. })| Intention {
                expects,
                action: Some((unit, to, reason)),
                arrangement: None,
            });
        Self(actions.chain(end).rev().collect())
    }
}

impl Intentions {
    pub(super) fn to_arrange(arrangements: &[Arrangement], battle: &Battle, staff: Staff) -> Self {
        let mut table = battle.clone();
        let each = arrangements.iter().chain([&Arrangement::Done]).map(|&it| {
            let expects = fingerprint(&table);
            step(&mut table, Input::Order(it.into()), staff);
            Intention { expects, action: None, arrangement: Some(it) }
        });
        Self(each.collect::<Vec<_>>().into_iter().rev().collect())
    }

    /// The next order, so long as the table is as the plan expected.
    pub(super) fn next(&mut self, battle: &Battle) -> Option<Decision> {
        let is_due = |next: &mut Intention| {
            next.arrangement.is_none() == (*battle.step() == Step::Move)
                && next.expects == fingerprint(battle)
        };
        let Intention { action, arrangement, .. } = self.0.pop_if(is_due)?;
        let plain = arrangement.map_or(Order::Proceed, Order::from);
        Some(action.map_or(plain.into(), |(unit, to, reason)| Decision {
            order: UnitAction { unit, to, reason, gain: 0.0 }.order(battle),
            reason: Some(reason),
        }))
    }
}
