//! What each event does to the pieces, so that a page can show a bound one move at a time.

use serde::Serialize;

use crate::base::engine::Role;
use crate::base::grid::{Facing, Spot, Square};
use crate::systems::battle::{
    Control, Event, Formation, MeleeFate, Posture, Presence, Reaction, UnitId,
};

/// Whatever is not given stays as it was.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub unit: u8,
    pub at: Option<Spot>,
    pub facing: Option<Facing>,
    pub formation: Option<Formation>,
    pub control: Option<Control>,
    pub presence: Option<Presence>,
    /// In hit points.
    pub loss: u8,
    pub becomes_shaken: bool,
}

fn of(unit: UnitId) -> Change {
    Change { unit: unit.0, ..Change::default() }
}

fn placed(unit: UnitId, at: Square, facing: Option<Facing>) -> Change {
    Change { at: Some(at.into()), facing, ..of(unit) }
}

pub fn changes(event: &Event) -> Vec<Change> {
    let under = |unit, control| Change { control: Some(control), ..of(unit) };
    match *event {
        Event::Moved { unit, to: Posture { at, facing, formation }, .. } => {
            vec![Change { formation: Some(formation), ..placed(unit, at, Some(facing)) }]
        }
        Event::Charged { unit, target, from, to } => vec![
            placed(unit, to, Some(from.facing_towards(to))),
            Change { facing: Some(to.facing_towards(from)), ..of(target) },
        ],
        Event::Reacted { unit, reaction: Reaction::FormSquare, succeeded: true, .. } => {
            vec![Change { formation: Some(Formation::Square), ..of(unit) }]
        }
        Event::Halted { unit, at } => vec![placed(unit, at, None)],
        Event::Arrived { unit, at } => {
            vec![Change { presence: Some(Presence::OnTable), ..placed(unit, at, None) }]
        }
        Event::Withdrew { unit, from, to } => vec![placed(unit, to, Some(to.facing_towards(from)))],
        Event::Fled { unit, from, to, pursuer } => {
            let both = [unit].into_iter().chain(pursuer);
            both.map(|unit| placed(unit, to, Some(from.facing_towards(to)))).collect()
        }
        Event::Fired(ref shot) => vec![Change { loss: shot.losses, ..of(shot.target) }],
        Event::MeleePhase(ref phase) => Role::BOTH
            .map(|role| Change { loss: phase.losses[role], ..of(phase.units[role]) })
            .into(),
        Event::MeleeEnded { units, results } => Role::BOTH
            .map(|role| match results[role].fate {
                MeleeFate::Routs => under(units[role], Control::Routing),
                MeleeFate::Pursues => under(units[role], Control::Pursuing),
                _ => under(units[role], Control::InHand),
            })
            .into(),
        Event::FreeHits { router: unit, hits: loss, .. }
        | Event::PassedThrough { friend: unit, loss, .. } => vec![Change { loss, ..of(unit) }],
        Event::Rallied { unit, succeeded: true, .. } | Event::PursuitEnded { unit } => {
            vec![under(unit, Control::InHand)]
        }
        Event::Intercepted { pursuer, .. } => vec![under(pursuer, Control::Intercepted)],
        Event::Shaken { unit } => vec![Change { becomes_shaken: true, ..of(unit) }],
        Event::Lost { unit, .. } => vec![Change { presence: Some(Presence::Lost), ..of(unit) }],
        _ => Vec::new(),
    }
}
