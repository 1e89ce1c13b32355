//! The computer's reasons, in a line.

use super::names::Named;
use crate::base::words::{count, in_sentence, percent};
use crate::opponent::{Motive, Reason};
use crate::systems::battle::{Field, UnitId};

/// A clause that can follow a colon.
pub fn because(unit: Option<UnitId>, reason: Reason, field: &Field) -> String {
    let Reason { motive, about, figure } = reason;
    let off = if figure == 1 {
        "in the next square".into()
    } else {
        format!("{} off", count(figure, "square"))
    };
    let is_guns = unit.is_some_and(|unit| field.card(unit).troop.is_artillery());
    match (motive, about.map(|other| field.unit(other))) {
        (Motive::Melee, _) => match figure {
            0 => "it would have next to no chance in the melee".into(),
            100 => "it can hardly lose".into(),
            _ => format!("its chance of winning is {}", percent(f64::from(figure) / 100.0)),
        },
        (Motive::Fire, Some(enemy)) if is_guns => {
            format!("it has a field of fire on {enemy}, {off}")
        }
        (Motive::Fire, None) => "the enemy is coming under its guns".into(),
        (Motive::Fire, Some(enemy)) => format!("it can bring its fire to bear on {enemy}"),
        (Motive::Prospect, Some(enemy)) => format!("from there it threatens to charge {enemy}"),
        (Motive::Danger, Some(enemy)) if figure == 0 => {
            format!("it would lose a melee with {enemy}")
        }
        (Motive::Danger, Some(enemy)) => format!("it feared a charge by {enemy}, {off}"),
        (Motive::Exposure, Some(enemy)) => format!("it stood in the field of fire of {enemy}"),
        (Motive::Support, Some(friend)) => format!("from the flank it adds its weight to {friend}"),
        (Motive::Interception, Some(enemy)) => {
            format!("that will make {enemy} break off the pursuit")
        }
        (Motive::Advance, Some(enemy)) => format!("it is making for {enemy}, {off}"),
        (Motive::Front, Some(enemy)) => format!("it wants its front to {enemy}"),
        (Motive::Advance, None) => match &field.scenario.objectives[..] {
            [] => "it wants its front to the enemy".into(),
            [only] => format!("its business is with {}", in_sentence(&only.name)),
            _ => "its business is with the objectives".into(),
        },
        (Motive::Retirement, _) => "it is SHAKEN, and safer out of the fight".into(),
        (Motive::Objective, _) => "that is ground on which the battle turns".into(),
        (Motive::Shelter, _) => "there is shelter there".into(),
        (Motive::Rally, _) => "it is wanted back in hand".into(),
        (Motive::Beaten, _) => "the day is lost, and the men can still be saved".into(),
        (Motive::Foresight, _) => "the next moves come out better so".into(),
        _ => "that keeps the army in good order".into(),
    }
}
