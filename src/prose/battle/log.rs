//! A battle, told bound by bound from its events.

use super::names::{Named, bound_title, directive, hit_points, verdict_in_words, volley_working};
use super::playback::changes;
use super::reasons::because;
use crate::base::engine::Role;
use crate::base::words::{capitalised, count, keyword, signed};
use crate::game::Event;
use crate::prose::line::{Line, LogTurn, quiet, said};
use crate::prose::{house_rules, umpire};
use crate::systems::battle::{
    Card, Event as Battle, Fall, Field, Formation, MeleeFate, MeleeWorking, Modifier, Reaction,
    Reason, VolleyWorking,
};

/// Each event comes with whether it followed from the latest decision.
pub fn log(events: &[(&Event, bool)], field: &Field) -> Vec<LogTurn> {
    let mut bounds = Vec::new();
    let mut current = LogTurn { turn: 0, date: "Before that".into(), lines: Vec::new() };
    let mut dice: Vec<u8> = Vec::new();
    let mut why = String::new();
    for &(event, fresh) in events {
        match event {
            &Event::Reasoned { unit, reason } => {
                why = capitalised(&because(unit, reason, field)) + "."
            }
            Event::Overruled { reason } => why = umpire::reason(reason),
            Event::RolledAgain { discarded } => current.lines.push(Line {
                why: std::mem::take(&mut why),
                fresh,
                ..said(umpire::rolled_again(discarded), "the-umpires-pen")
            }),
            Event::RulesChanged(changes) => current
                .lines
                .push(Line { fresh, ..said(house_rules::changed(changes), "house-rules") }),
            Event::BattleBegan { .. } => current.date = "Before the battle".into(),
            // A zero parts one handful from the next.
            Event::Rolled { request, faces, .. }
                if request.reading != crate::base::dice::Reading::Card && !faces.is_empty() =>
            {
                dice.extend((!dice.is_empty()).then_some(0).iter().chain(faces));
            }
            &Event::Battle(Battle::BoundBegan { turn, side }) => {
                let next = LogTurn {
                    turn: current.turn + 1,
                    date: bound_title(turn, side, field),
                    lines: Vec::new(),
                };
                bounds.push(std::mem::replace(&mut current, next));
            }
            Event::Battle(event) => current.lines.extend(tell(event, field).map(|line| {
                Line {
                    text: capitalised(&line.text),
                    dice: std::mem::take(&mut dice),
                    // An order to stand, or to charge home, has no line of its own to explain.
                    why: Some(std::mem::take(&mut why))
                        .filter(|_| is_an_order(event))
                        .unwrap_or_default(),
                    changes: changes(event),
                    fresh,
                    ..line
                }
            })),
            _ => {}
        }
    }
    bounds.push(current);
    bounds.retain(|bound| !bound.lines.is_empty());
    bounds
}

fn is_an_order(event: &Battle) -> bool {
    use Battle::{Charged, Ended, Halted, Moved, Rallied, Reacted};
    matches!(
        event,
        Moved { .. } | Charged { .. } | Reacted { .. } | Halted { .. } | Rallied { .. } | Ended(_)
    )
}

fn tell(event: &Battle, field: &Field) -> Option<Line> {
    let who = |&id| field.unit(id);
    Some(match event {
        Battle::Tableau(_) | Battle::BoundBegan { .. } => return None,
        Battle::Leads(side) => {
            said(format!("The first move fell to {}.", field.army(*side)), "the-bound")
        }
        Battle::Deployed(side) => {
            quiet(format!("{} took up position.", field.army(*side)), "deployment")
        }
        Battle::Arrived { unit, at } => {
            said(format!("{} came on at {at}.", who(unit)), "deployment")
        }
        Battle::PipsRolled { brigade, pips } => {
            quiet(format!("{} had {}.", field.formation(*brigade), count(*pips, "PIP")), "command")
        }
        Battle::CardTurned { card: Card::Brigade(brigade), .. } => {
            quiet(format!("The card for {} came up.", field.formation(*brigade)), "command")
        }
        Battle::CardTurned { card: Card::GeneralAdvance, .. } => {
            said("The card was a general advance.".into(), "command")
        }
        Battle::CardTurned { card: Card::Confusion, .. } => {
            quiet("The card was confusion.".into(), "command")
        }
        Battle::OrderSent { brigade, directive: order } => quiet(
            format!(
                "An order to {} was written for {}.",
                directive(*order),
                field.formation(*brigade)
            ),
            "command",
        ),
        Battle::OrderReceived { brigade, directive: order } => said(
            format!("{} received the order to {}.", field.formation(*brigade), directive(*order)),
            "command",
        ),
        Battle::CourierLost { brigade } => said(
            format!("The courier riding to {} was taken.", field.formation(*brigade)),
            "command",
        ),
        Battle::Moved { unit, from, to } => {
            let deed = match to.formation {
                _ if to.at != from.at => format!("moved to {}", to.at),
                same if same == from.formation => format!("turned to face {}", keyword(to.facing)),
                Formation::Limbered => "limbered up".into(),
                Formation::Deployed => "unlimbered".into(),
                formation => format!("formed {}", keyword(formation)),
            };
            quiet(format!("{} {deed}.", who(unit)), "moving")
        }
        Battle::Rallied { unit, needed, succeeded } => {
            let line = said(
                format!(
                    "{} {}.",
                    who(unit),
                    if *succeeded { "rallied" } else { "would not rally" }
                ),
                "rout-and-pursuit",
            );
            Line {
                working: needed.map(|score| format!("{score} needed")).unwrap_or_default(),
                ..line
            }
        }
        Battle::Charged { unit, target, .. } => {
            said(format!("{} charged {}.", who(unit), who(target)), "charges")
        }
        Battle::Reacted { unit, reaction, needed, succeeded } => {
            let deed = match (reaction, succeeded) {
                (Reaction::FormSquare, true) => "formed square",
                (Reaction::FormSquare, false) => "could not form square in time",
                (Reaction::Evade, true) => "evaded",
                (Reaction::Evade, false) => "could not get away",
            };
            Line {
                working: format!("{needed} needed"),
                ..said(format!("{} {deed}.", who(unit)), "charges")
            }
        }
        Battle::Halted { unit, at } => said(format!("{} pulled up in {at}.", who(unit)), "charges"),
        Battle::Fired(working) => fired(working, field),
        Battle::Duelled { challenger, target, driven_off, .. } => said(
            match driven_off {
                Some(loser) => format!(
                    "Skirmishers of {} drove in the screen of {}.",
                    who(if loser == target { challenger } else { target }),
                    who(loser)
                ),
                None => format!(
                    "Skirmishers of {} and {} bickered to no effect.",
                    who(challenger),
                    who(target)
                ),
            },
            "screens",
        ),
        Battle::MeleePhase(working) => melee_phase(working, field),
        Battle::MeleeEnded { units, results } => {
            let loser = Role::BOTH.into_iter().max_by_key(|&role| results[role].fate)?;
            let (beaten, victor) = (who(&units[loser]), who(&units[!loser]));
            let text = match (results[loser].fate, results[!loser].fate) {
                (MeleeFate::Routs, MeleeFate::Pursues) => {
                    format!("{beaten} broke, and {victor} went after them.")
                }
                (MeleeFate::Routs, _) => format!("{beaten} broke and ran."),
                (MeleeFate::Destroyed, _) => format!("{victor} overwhelmed {beaten}."),
                (_, MeleeFate::Withdraws) => "Neither side could prevail.".into(),
                _ => format!("{victor} threw back {beaten}."),
            };
            said(text, "melee")
        }
        Battle::Withdrew { unit, to, .. } => {
            quiet(format!("{} fell back to {to}.", who(unit)), "withdrawal")
        }
        Battle::PassedThrough { unit, friend, loss } => said(
            format!(
                "{} went through {}, costing them {}.",
                who(unit),
                who(friend),
                hit_points(*loss)
            ),
            "withdrawal",
        ),
        Battle::Intercepted { pursuer, by } => said(
            format!("{} made {} break off the pursuit.", who(by), who(pursuer)),
            "rout-and-pursuit",
        ),
        Battle::FreeHits { pursuer, router, hits: 0 } => {
            said(format!("{} kept ahead of {}.", who(router), who(pursuer)), "rout-and-pursuit")
        }
        Battle::FreeHits { pursuer, router, hits } => said(
            format!(
                "In the pursuit {} took {} from {}.",
                who(pursuer),
                hit_points(*hits),
                who(router)
            ),
            "rout-and-pursuit",
        ),
        Battle::Fled { unit, to, pursuer, .. } => {
            let chased = pursuer
                .as_ref()
                .map(|pursuer| format!(", with {} at their heels", who(pursuer)))
                .unwrap_or_default();
            said(format!("{} fled to {to}{chased}.", who(unit)), "rout-and-pursuit")
        }
        Battle::RanInto { pursuer, target } => said(
            format!("The pursuit carried {} into {}.", who(pursuer), who(target)),
            "rout-and-pursuit",
        ),
        Battle::PursuitEnded { unit } => {
            quiet(format!("{} gave up the chase.", who(unit)), "rout-and-pursuit")
        }
        Battle::Shaken { unit } => {
            said(format!("That left {} SHAKEN.", who(unit)), "morale-and-victory")
        }
        Battle::Lost { unit, how } => {
            let end = match how {
                Fall::Destroyed => "ceased to be a fighting unit",
                Fall::FledTheField => "fled the field",
                Fall::Surrendered => "had nowhere to go, and surrendered",
            };
            said(format!("{} {end}.", who(unit)), "morale-and-victory")
        }
        Battle::BrigadeBroke { brigade } => said(
            format!(
                "{} of {} broke, and all its units were SHAKEN.",
                field.formation(*brigade),
                field.army(field.brigade(*brigade).side)
            ),
            "morale-and-victory",
        ),
        Battle::ObjectiveTaken { objective, side } => said(
            format!(
                "{} took {}.",
                field.army(*side),
                field.scenario.objectives.get(*objective)?.name
            ),
            "morale-and-victory",
        ),
        Battle::Ended(verdict) => said(verdict_in_words(*verdict, field), "morale-and-victory"),
    })
}

fn itemised(modifiers: &[Modifier]) -> Vec<String> {
    let each = modifiers.iter().map(|&Modifier { reason, value }| match reason {
        Reason::CombatFactor => format!("factor {value}"),
        Reason::FactorWithImpact => format!("factor {value} with Impact"),
        other => format!("{} {}", keyword(other).replace('-', " "), signed(value)),
    });
    each.collect()
}

fn fired(
    VolleyWorking { firer, target, from, to, volley, to_hit, to_save, losses }: &VolleyWorking,
    field: &Field,
) -> Line {
    let effect = if *losses == 0 {
        "without effect".into()
    } else {
        format!("and cost them {}", hit_points(*losses))
    };
    let why = itemised(&[&to_hit[..], to_save].concat()).join(", ");
    Line {
        working: volley_working(volley) + &if why.is_empty() { why } else { format!(" ({why})") },
        shot: Some([(*from).into(), (*to).into()]),
        ..said(
            format!("{} fired at {}, {effect}.", field.unit(*firer), field.unit(*target)),
            "firing",
        )
    }
}

fn melee_phase(
    MeleeWorking { units, phase, hits, supports, modifiers, losses }: &MeleeWorking,
    field: &Field,
) -> Line {
    let [attacker, defender] = Role::BOTH.map(|role| {
        let total = modifiers[role].iter().map(|modifier| i16::from(modifier.value)).sum::<i16>()
            + i16::from(hits[role]);
        let supported = if supports[role] > 0 {
            format!(" with {}", count(supports[role], "support"))
        } else {
            String::new()
        };
        format!(
            "{total} ({}{supported}, {})",
            count(hits[role], "hit"),
            itemised(&modifiers[role]).join(", ")
        )
    });
    let when = if *phase == 1 { "In the first clash" } else { "In the second" };
    let text = match Role::BOTH.into_iter().find(|&role| losses[role] > 0) {
        Some(loser) => format!(
            "{when} {} lost {} to {}.",
            field.unit(units[loser]),
            hit_points(losses[loser]),
            field.unit(units[!loser])
        ),
        None => format!(
            "{when} {} and {} were evenly matched.",
            field.unit(units.attacker),
            field.unit(units.defender)
        ),
    };
    Line { working: format!("{attacker} against {defender}"), ..said(text, "melee") }
}

/// Some events of a battle, line by line.
pub fn told(events: &[&Event], field: &Field) -> Vec<LogTurn> {
    log(&events.iter().map(|&event| (event, false)).collect::<Vec<_>>(), field)
}
