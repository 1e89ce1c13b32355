//! The tables of off-table combat.

use super::{markdown, pairs};
use crate::base::words::{count, signed};
use crate::model::rules::{Fractions, Halves, Key, Modifiers, Rows, Rules};
use crate::prose::fight::{situation, verdict};
use crate::systems::off_table::Circumstance;

pub fn table(name: &str, rules: &Rules) -> Option<String> {
    Some(match name {
        "table-1" => table_1(rules),
        "table-2" => table_2(rules),
        "off-table-switches" => switches(rules),
        _ => return None,
    })
}

fn table_1(rules: &Rules) -> String {
    let columns: Vec<_> = rules.off_table.modifiers.values().collect();
    type Cell = fn(&Modifiers) -> Halves;
    let rows: [(String, Cell); 10] = [
        ("Each point of the senior general's rating".into(), |column| column.general),
        (situation(Circumstance::Veteran), |column| column.veteran),
        (situation(Circumstance::Raw), |column| column.raw),
        (situation(Circumstance::Tired), |column| column.tired),
        (situation(Circumstance::ForcedMarch), |column| column.forced_march),
        (situation(Circumstance::EncounterRough), |column| column.encounter_rough),
        (situation(Circumstance::DefendingRough), |column| column.defending_rough),
        (situation(Circumstance::DefendingOpen), |column| column.defending_open),
        (format!("Each full {}% more men", rules.off_table.advantage_step), |column| {
            column.advantage
        }),
        (situation(Circumstance::Unsupplied), |column| column.unsupplied),
    ];
    let header = ["Situation".to_owned()]
        .into_iter()
        .chain(columns.iter().map(|column| column.name.clone()));
    let rows = rows.map(|(label, cell)| {
        [label].into_iter().chain(columns.iter().map(|column| cell(column).signed())).collect()
    });
    markdown(header.collect(), rows)
}

fn table_2(rules: &Rules) -> String {
    let half = |title: &str, rows: &Rows, [first, second]: [&str; 2]| {
        let header = vec![
            title.to_owned(),
            "Result".into(),
            format!("{first} loss"),
            format!("{second} loss"),
        ];
        let (lowest, highest) = (rows.keys().next(), rows.keys().next_back());
        let rows = rows.iter().rev().map(|(score, row)| {
            let beyond = match Some(score) {
                end if end == highest => " or more",
                end if end == lowest && *score < 0 => " or less",
                _ => "",
            };
            vec![
                signed(*score) + beyond,
                verdict(row.result, first, second),
                row.first.to_string(),
                row.second.to_string(),
            ]
        });
        markdown(header, rows)
    };
    let printed = rules.off_table.outcomes.values().map(|table| {
        let side = |profiles: &[Key]| {
            profiles.iter().map(|key| rules.profile_name(key)).collect::<Vec<_>>().join(" / ")
        };
        half(&table.name, &table.rows, [&side(&table.first), &side(&table.second)])
    });
    let even = half("The even table: lead", &rules.off_table.even, ["Higher score", "Lower score"]);
    printed.chain([even]).collect::<Vec<_>>().join("\n")
}

fn switches(rules: &Rules) -> String {
    let rules = &rules.off_table;
    let fractions = match rules.fractions {
        Fractions::TowardsZero => "Dropped after subtracting, so −2½ is −2",
        Fractions::RoundDown => "Rounded down after subtracting, so −2½ is −3",
        Fractions::DropFirst => "Dropped from each score before subtracting",
    };
    let steps = rules.most_advantage_steps;
    pairs(
        ["Question", ""],
        [
            ("Halves", fractions.into()),
            (
                "Advantage in numbers",
                if steps == 0 {
                    "Has no limit".into()
                } else {
                    format!("Counts {} at most", count(steps, "time"))
                },
            ),
            (
                "Tired and on a forced march",
                if rules.tired_and_forced_march_add { "Both count" } else { "The worse counts" }
                    .into(),
            ),
            (
                "The percentage lost is taken of",
                match rules.most_exposed {
                    0 => "The whole army, however few the enemy".into(),
                    times => format!("At most {} the enemy's men", count(times, "time")),
                },
            ),
            (
                "Losses may exceed the enemy's whole strength",
                if rules.cap_losses { "No" } else { "Yes" }.into(),
            ),
        ],
    )
}
