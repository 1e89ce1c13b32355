//! The other side of the hill: what the computer knew and meant, turn by turn.

use super::passage::Passage;
use crate::base::words::{capitalised, clauses, in_sentence, list, men};
use crate::game::{Chronicle, Event, Minutes, Report};
use crate::opponent::Mission;
use crate::prose::block::Block;
use crate::prose::names::Names;
use crate::systems::campaign::{Step, Turn};

/// There are none until the war is over.
pub fn minutes<'a>(
    chronicle: &'a Chronicle,
    names: Names,
) -> impl Iterator<Item = &'a Minutes> + use<'a> {
    let is_over = matches!(names.campaign.step(), Step::Ended(_));
    let events = chronicle.history.iter().filter(move |_| is_over).flat_map(|entry| &entry.events);
    events.filter_map(
        |event| if let Event::Planned(minutes) = event { Some(&**minutes) } else { None },
    )
}

/// Under the last passage that tells of each turn.
pub fn add(passages: &mut [Passage], chronicle: &Chronicle, names: Names) {
    for minutes in minutes(chronicle, names) {
        let tells_of_it = |it: &&mut Passage| {
            (it.first_turn..=it.anchor.turn).contains(&minutes.turn) && it.is_of_the_day
        };
        if let Some(passage) = passages.iter_mut().rfind(tells_of_it) {
            let heading = format!("The other side of the hill, {}", names.date(minutes.turn));
            passage
                .blocks
                .push(Block::Working(heading, vec![knew(minutes, names), meant(minutes, names)]));
        }
    }
}

fn knew(Minutes { side, turn, reports, .. }: &Minutes, names: Names) -> String {
    let who = capitalised(&names.party(*side));
    match reports.is_empty() {
        true => format!("{who} had no reports of us."),
        false => {
            let each: Vec<_> = reports.iter().map(|it| report(it, *turn, names)).collect();
            format!("{who} had word of {}.", each.join("; "))
        }
    }
}

fn report(
    &Report { column, men: strength, at, seen, truly }: &Report,
    today: Turn,
    names: Names,
) -> String {
    let age = match today - seen {
        0 => String::new(),
        turns => format!(" {} before", names.turns(turns)),
    };
    let truth = match truly.map(|area| names.about(area)) {
        Some(truly) if truly == names.about(at) => String::new(),
        Some(truly) => format!(" (by then {truly})"),
        None => " (by then gone)".into(),
    };
    format!("{}, some {}, {}{age}{truth}", names.column(column), men(strength), names.about(at))
}

fn meant(Minutes { missions, detachment, .. }: &Minutes, names: Names) -> String {
    let mut orders: Vec<(Mission, Vec<String>)> = Vec::new();
    let whole = missions.iter().map(|&(column, mission)| (names.column(column), mission));
    let part = detachment
        .map(|(column, mission)| (format!("a part of {}", names.column(column)), mission));
    for (who, mission) in whole.chain(part) {
        match orders.iter_mut().find(|(same, _)| *same == mission) {
            Some((_, all)) => all.push(who),
            None => orders.push((mission, vec![who])),
        }
    }
    let each = orders.into_iter().enumerate().map(|(place, (mission, who))| {
        let verb = if place == 0 { " had orders" } else { "" };
        format!("{}{verb} to {}", list(who), task(mission, names))
    });
    match clauses(each) {
        orders if orders.is_empty() => "They kept to their plan.".into(),
        orders => format!("{}.", capitalised(&orders)),
    }
}

fn task(mission: Mission, names: Names) -> String {
    let town = |at| in_sentence(&names.landmark_name(at));
    match mission {
        Mission::Take(at) => format!("take {}", town(at)),
        Mission::Relieve(at) => format!("relieve {}", town(at)),
        Mission::Attack(column) => format!("fall on {}", names.column(column)),
        Mission::Join(column) => format!("join {}", names.column(column)),
        Mission::Garrison(at) => format!("garrison {}", town(at)),
        Mission::Hold(at) => format!("stand {}", names.about(at)),
        Mission::Screen(at) => format!("bar our way {}", names.about(at)),
        Mission::CutSupply(at) => format!("cut our line of supply {}", names.about(at)),
        Mission::Quarter(at) => format!("go into quarters {}", names.about(at)),
    }
}
