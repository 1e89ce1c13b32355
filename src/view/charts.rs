//! The odds of volleys and melees, ready to chart.

use serde::Serialize;

use super::odds::Bar;
use crate::base::engine::{ByRole, Role};
use crate::base::words::{capitalised, percent};
use crate::bridge::odds;
use crate::bridge::odds::{MeleeOdds, Odds, Probability};
use crate::prose::battle::names::volley_working;
use crate::systems::battle::{MeleeFate, Volley};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    pub title: String,
    pub bars: Vec<Bar>,
    pub note: String,
}

fn bar(label: String, grade: i8, chance: Probability) -> Bar {
    Bar {
        label,
        grade,
        chance: chance.to_f64(),
        exact: String::new(),
        percent: percent(chance.to_f64()),
    }
}

pub fn mean_loss(odds: &Odds<u8>, hp: u8) -> f64 {
    odds.iter().map(|(left, chance)| f64::from(hp - left) * chance.to_f64()).sum()
}

/// The loss to a target that has `hp`.
pub fn fire_chart(title: String, volley: Volley, hp: u8) -> Chart {
    let odds = odds::fire(volley, hp);
    let bars = odds.iter().rev().map(|(&left, &chance)| match hp - left {
        0 => bar("No loss".into(), 0, chance),
        _ if left == 0 => bar("Destroyed".into(), 3, chance),
        lost => bar(format!("Loses {lost}"), 2, chance),
    });
    let reroll = if volley.may_reroll { ", with one failed save rolled again" } else { "" };
    Chart {
        title,
        bars: bars.collect(),
        note: format!(
            "{}{reroll}. Average loss {:.1}.",
            volley_working(&volley),
            mean_loss(&odds, hp)
        ),
    }
}

/// From the best result for `role` to the worst. `names` begin each label, and `hp` are those at the start.
pub fn melee_chart(
    title: String,
    odds: &MeleeOdds,
    role: Role,
    names: ByRole<&str>,
    hp: ByRole<u8>,
) -> Chart {
    let steps = |fate: MeleeFate| match fate {
        MeleeFate::Pursues | MeleeFate::Holds => 0,
        MeleeFate::Withdraws => 1,
        MeleeFate::Routs => 2,
        MeleeFate::Destroyed => 3,
    };
    let mut by_grade = Odds::<i8>::new();
    for (ends, &chance) in odds {
        *by_grade.entry(steps(ends[!role].fate) - steps(ends[role].fate)).or_default() += chance;
    }
    let bars = by_grade.into_iter().rev().map(|(grade, chance)| {
        let who = names[if grade > 0 { !role } else { role }];
        let label = match grade.abs() {
            0 => "both withdraw".into(),
            1 => format!("{who} withdraws"),
            2 => format!("{who} routs"),
            _ => format!("{who} destroyed"),
        };
        bar(capitalised(&label), grade, chance)
    });
    let [own, enemy] = [role, !role].map(|role| {
        odds.iter()
            .map(|(ends, chance)| f64::from(hp[role] - ends[role].hp) * chance.to_f64())
            .sum::<f64>()
    });
    Chart {
        title,
        bars: bars.collect(),
        note: format!("Average loss: {} {own:.1}, {} {enemy:.1}.", names[role], names[!role]),
    }
}
