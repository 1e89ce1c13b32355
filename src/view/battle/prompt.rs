//! The one question that a side is being asked.

use super::InBattle;
use crate::base::dice::{Reading, RollRequest};
use crate::base::engine::Role;
use crate::base::words::capitalised;
use crate::game::Game;
use crate::prose::battle::names::{Named, needing, verdict_in_words};
use crate::systems::battle::{CommandSystem, Field, Reaction, Roll, Step};
use crate::view::choice::Prompt;

pub fn phase(step: Step) -> u8 {
    match step {
        Step::Command | Step::Roll(Roll::Pips(_) | Roll::Card(_)) => 1,
        Step::Intercept(_) | Step::Roll(Roll::FreeHits { .. }) => 2,
        Step::Move
        | Step::React(_)
        | Step::PressOn(_)
        | Step::Roll(Roll::Rally { .. } | Roll::React(_)) => 3,
        Step::Fire(_) | Step::Roll(Roll::Volley { .. } | Roll::Duel { .. }) => 4,
        Step::ChooseMelee | Step::Roll(Roll::Melee { .. }) => 5,
        Step::Deploy(_) | Step::Ended(_) | Step::Roll(Roll::Initiative) => 0,
    }
}

pub fn prompt(game: &Game, InBattle { battle, field }: InBattle) -> Prompt {
    let side = battle.deciding();
    let (text, rule) = match *battle.step() {
        Step::Deploy(_) => (
            "Arrange your army within its own rows: pick a unit, and then its place.".into(),
            "deployment",
        ),
        Step::Command if field.command(side) == CommandSystem::WrittenOrders => (
            "Write new orders, or move a general. Those not moved follow their troops.".into(),
            "command",
        ),
        Step::Command => ("Move a general, or let each follow his troops.".into(), "command"),
        Step::Intercept(pursuer) => (
            format!(
                "The pursuit by {} is intercepted. Whom does it turn to face?",
                field.unit(pursuer)
            ),
            "rout-and-pursuit",
        ),
        Step::Move => ("Pick a unit to move, turn, change formation or charge.".into(), "moving"),
        Step::React(charge) => {
            let answer = if charge.reaction == Reaction::Evade { "Evade" } else { "Form square" };
            (
                format!(
                    "A charge by {} on {}! {answer}, or stand?",
                    field.unit(charge.charger),
                    field.unit(charge.target)
                ),
                "charges",
            )
        }
        Step::PressOn(charge) => {
            let done =
                if charge.reaction == Reaction::Evade { "slipped away" } else { "formed square" };
            (format!("{} {done} in time. Halt, or press on?", field.unit(charge.target)), "charges")
        }
        Step::Fire(_) => (
            "Each unit is aimed at its nearest target. Fire, or pick a unit to change its aim."
                .into(),
            "firing",
        ),
        Step::ChooseMelee => ("Which melee is fought first?".into(), "melee"),
        Step::Roll(roll) => own_roll(roll, game.roll_due().unwrap_or(RollRequest::ONE_D6), field),
        Step::Ended(result) => {
            let heading = result.winner.map_or_else(
                || "A drawn battle".into(),
                |side| format!("Victory for {}", field.army(side)),
            );
            return Prompt {
                heading,
                text: capitalised(&verdict_in_words(result, field)),
                rule: "morale-and-victory",
            };
        }
    };
    Prompt { heading: field.scenario.sides[side].name.clone(), text: capitalised(&text), rule }
}

fn own_roll(roll: Roll, request: RollRequest, field: &Field) -> (String, &'static str) {
    let (purpose, rule) = match roll {
        Roll::Initiative => (
            format!(
                "to see who moves first: {} on 1 to 3",
                field.army(crate::base::engine::Side::First)
            ),
            "the-bound",
        ),
        Roll::Pips(brigade) => (format!("for the PIPs of {}", field.formation(brigade)), "command"),
        Roll::Card(_) => ("for a command card".into(), "command"),
        Roll::FreeHits { router } => {
            (format!("for free hits on {}", field.unit(router)), "rout-and-pursuit")
        }
        Roll::Rally { unit, .. } => (format!("to rally {}", field.unit(unit)), "rout-and-pursuit"),
        Roll::React(charge) => {
            (format!("to see if {} can do it in time", field.unit(charge.target)), "charges")
        }
        Roll::Volley { firer, target, volley } => match (volley.hits, volley.saved) {
            (None, _) => (
                format!("for the fire of {} at {}", field.unit(firer), field.unit(target)),
                "firing",
            ),
            (_, None) => (format!("to save {}", field.unit(target)), "firing"),
            _ => (
                format!(
                    "for a second try at a save, thanks to the screen of {}",
                    field.unit(target)
                ),
                "screens",
            ),
        },
        Roll::Duel { challenger, target, best, .. } => (
            format!(
                "for the skirmishers of {}",
                field.unit(if best.is_none() { challenger } else { target })
            ),
            "screens",
        ),
        Roll::Melee { attacker, defender, melee } => {
            let unit = if melee.rolling() == Role::Attacker { attacker } else { defender };
            (
                format!(
                    "for {} in the {} phase of the melee",
                    field.unit(unit),
                    if melee.fought == 0 { "first" } else { "second" }
                ),
                "melee",
            )
        }
    };
    let text = match (request.dice, request.reading) {
        (1, _) => format!("Roll a die {purpose}."),
        (dice, Reading::AtLeast(score)) => {
            format!("Roll {dice} dice {purpose}. How many show {}?", needing(score))
        }
        (dice, _) => format!("Roll {dice} dice {purpose}. What is the highest?"),
    };
    (text, rule)
}
