//! Seeing the enemy, and meeting him.

use crate::base::words::men;
use crate::prose::line::{Line, bad, quiet, said};
use crate::prose::names::Names;
use crate::systems::campaign::{Clash, ColumnId, Event as Campaign, Threat};

pub(super) fn tell(event: &Campaign, names: Names) -> Option<Line> {
    let who = |id: &ColumnId| names.column(*id);
    Some(match event {
        Campaign::Sighted { column, at, men: 0, .. } => {
            said(format!("Word came of {} {}.", who(column), names.at(*at)), "the-fog-of-war")
        }
        Campaign::Sighted { column, at, men: strength, .. } => said(
            format!("Word came of {}, about {}, {}.", who(column), men(*strength), names.at(*at)),
            "the-fog-of-war",
        ),
        Campaign::TownFell { location, to } => bad(
            format!("News came that {} had fallen to {}.", names.area(*location), names.party(*to)),
            "the-fog-of-war",
        ),
        Campaign::FogLifted { side, lifted } => {
            let did = if *lifted { "lifted" } else { "let down again" };
            said(format!("The fog of war was {did} for {}.", names.party(*side)), "the-fog-of-war")
        }
        Campaign::Attacked { clash: Clash { columns, .. }, at } => said(
            format!(
                "{} fell on {} {}.",
                who(&columns.attacker),
                who(&columns.defender),
                names.at(*at)
            ),
            "when-columns-meet",
        ),
        Campaign::MarchedToTheGuns { column, .. } if !names.theatre.scenario.opposed => {
            said(format!("{} joined in the attack.", who(column)), "who-takes-part")
        }
        Campaign::MarchedToTheGuns { column, needed, in_time } => {
            let how = if *in_time { "and came up in time" } else { "but came too late" };
            let line = said(
                format!("{} marched to the guns, {how}.", who(column)),
                "marching-to-the-guns",
            );
            Line {
                working: if *needed > 1 { format!("{needed} needed") } else { String::new() },
                ..line
            }
        }
        Campaign::EnemyFound { enemy, at, threat, large, men: strength } => {
            let force = format!(
                "{}, a {} force of {}",
                who(enemy),
                if *large { "large" } else { "small" },
                men(*strength)
            );
            let text = match threat {
                Threat::Near => format!("They had found {force}, {}.", names.at(*at)),
                Threat::Ambush => format!("It was the work of {force}."),
                Threat::Garrison { .. } => format!("Its defenders were {force}."),
            };
            said(text, "the-enemy")
        }
        // Its exact strength is not known in the fog.
        Campaign::EnemyMetAgain { at, .. } if names.theatre.scenario.opposed => {
            said(format!("The garrison of {} shut the gates.", names.area(*at)), "locations")
        }
        Campaign::EnemyMetAgain { enemy, at, men: strength, .. } => said(
            format!(
                "{} was still held by {}, with {}.",
                names.area(*at),
                who(enemy),
                men(*strength)
            ),
            "locations",
        ),
        Campaign::AttackOrdered { column, .. } => {
            said(format!("{} prepared to attack.", who(column)), "meeting-the-enemy")
        }
        Campaign::AvoidanceTried { column, enemy, needed, escaped } => {
            let line = match escaped {
                true => said(
                    format!("{} kept clear of {}.", who(column), who(enemy)),
                    "meeting-the-enemy",
                ),
                false => bad(
                    format!("{} failed to keep clear of {}.", who(column), who(enemy)),
                    "meeting-the-enemy",
                ),
            };
            Line {
                working: if *needed > 1 { format!("{needed} needed") } else { String::new() },
                ..line
            }
        }
        Campaign::PaidForRetreat { column, stragglers, tired } => bad(
            format!("The retreat {}.", price_of_retreat(&who(column), *stragglers, *tired)),
            "meeting-the-enemy",
        ),
        Campaign::StayedPut { column } => {
            quiet(format!("{} went no farther.", who(column)), "meeting-the-enemy")
        }
        Campaign::EnemyBlocks { enemy, at, turns } => said(
            format!(
                "{} would bar the way {} for {}.",
                who(enemy),
                names.at(*at),
                names.turns(*turns)
            ),
            "the-enemy",
        ),
        Campaign::EnemyLeft { enemy, at } => said(
            format!("{} moved off, and the way was open {}.", who(enemy), names.at(*at)),
            "the-enemy",
        ),
        _ => return None,
    })
}

fn price_of_retreat(who: &str, stragglers: u32, tired: bool) -> String {
    match (tired, stragglers) {
        (true, 0) => format!("left {who} tired"),
        (true, _) => format!("left {who} tired, and {} straggling behind", men(stragglers)),
        (false, _) => format!("left {} straggling behind {who}", men(stragglers)),
    }
}
