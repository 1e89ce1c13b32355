//! Fought battles beside the printed tables and the fitted ones.

use super::{LabReport, LabTable, Plot, Scatter, cells};
use crate::base::engine::Role;
use crate::base::words::number;
use crate::lab::{Calibration, Errors, Figures, Sample};
use crate::model::army::{Meeting, Terrain};
use crate::systems::off_table::Matchup;

/// The attacker's men for each hundred of the defender's, up to which each band goes.
const STRENGTHS: [(&str, u64); 5] = [
    ("Under 3:4", 74),
    ("3:4 to 9:10", 90),
    ("About even", 110),
    ("10:9 to 4:3", 133),
    ("Over 4:3", u64::MAX),
];
/// The disagreements that are put into words, and the points below which one is not worth it.
const MOST_DISAGREEMENTS: usize = 3;
const SLIGHT: f64 = 8.0;

/// Some engagements that have something in common, on average.
struct Group {
    label: String,
    count: usize,
    /// As fought, as printed and as fitted.
    figures: [Figures; 3],
}

type Test<'a> = Box<dyn Fn(&Matchup) -> bool + 'a>;

pub fn calibration_report(calibration: &Calibration) -> LabReport {
    let samples = &calibration.samples;
    let held_out: Vec<_> = samples.iter().filter(|sample| sample.is_held_out).collect();
    let (strengths, kinds) =
        (groups(samples, by_strength()), groups(samples, by_kind(calibration)));
    let mut verdicts = vec![format!(
        "The computer fought {} battles, in {} engagements. New tables were fitted to {} of those, and both sets of tables were tested on the other {}.",
        number(samples.iter().map(|sample| sample.fought.0).sum::<u64>()),
        number(samples.len() as u64),
        number((samples.len() - held_out.len()) as u64),
        number(held_out.len() as u64),
    )];
    verdicts.extend(calibration.errors().map(|[printed, fitted]| {
        format!(
            "On average the present tables miss the attacker’s chance of holding the field by {:.1} points, and the fitted ones by {:.1}.",
            printed.win_error, fitted.win_error
        )
    }));
    verdicts.extend(disagreements(kinds.iter()));
    let scatter = |title: &str, points: &dyn Fn(&Sample) -> Vec<[f64; 2]>| Scatter {
        title: title.into(),
        points: held_out.iter().flat_map(|sample| points(sample)).collect(),
    };
    let losses = |said: Figures, fought: Figures| {
        Role::BOTH.map(|role| [said.loss[role], fought.loss[role]]).into()
    };
    LabReport {
        title: "The tables against fought battles".into(),
        verdicts,
        tables: vec![errors(calibration), comparison(strengths.iter().chain(&kinds))],
        plots: vec![plot(&strengths)],
        scatters: vec![
            scatter("The attacker holds the field: present tables", &|it| {
                vec![[it.printed.win, it.fought.1.win]]
            }),
            scatter("The attacker holds the field: fitted tables", &|it| {
                vec![[it.fitted.win, it.fought.1.win]]
            }),
            scatter("Each side’s loss: present tables", &|it| losses(it.printed, it.fought.1)),
            scatter("Each side’s loss: fitted tables", &|it| losses(it.fitted, it.fought.1)),
        ],
    }
}

fn errors(calibration: &Calibration) -> LabTable {
    let rows = |against: &str, errors: Option<[Errors; 2]>| {
        let each = errors.into_iter().flatten().zip(["Present tables", "Fitted tables"]);
        let each = each.map(|(errors, tables)| {
            vec![
                format!("{tables}{against}"),
                format!("{:.1}", errors.win_error),
                format!("{:.1}", errors.loss_error),
            ]
        });
        each.collect::<Vec<_>>()
    };
    let checks = calibration.samples.iter().filter_map(|sample| sample.checked);
    let check = match checks
        .fold((0_u64, 0), |(count, all), (battles, _)| (count + 1, all + battles))
    {
        (0, _) => String::new(),
        (count, battles) => format!(
            " The generals fought {} battles in {count} of them, so more of their error is luck.",
            number(battles)
        ),
    };
    LabTable {
        header: cells(["Mean error, in points", "The attacker’s chance", "Each side’s loss"]),
        rows: [
            rows("", calibration.errors()),
            rows(", against generals", calibration.errors_in_the_check()),
        ]
        .concat(),
        note: format!("In the engagements that were not used for fitting.{check}"),
    }
}

fn by_strength<'a>() -> Vec<(String, Test<'a>)> {
    let band = |matchup: &Matchup| {
        let ratio =
            100 * u64::from(matchup.armies.attacker.men) / u64::from(matchup.armies.defender.men);
        STRENGTHS.iter().position(|&(_, most)| ratio <= most)
    };
    let each = STRENGTHS.iter().enumerate();
    each.map(|(place, &(label, _))| {
        (label.into(), Box::new(move |it: &Matchup| band(it) == Some(place)) as Test)
    })
    .collect()
}

fn by_kind(calibration: &Calibration) -> Vec<(String, Test<'_>)> {
    type Plain = (&'static str, fn(&Matchup) -> bool);
    let plain: [Plain; 11] = [
        ("An attack in the open", |it| {
            (it.meeting, it.terrain) == (Meeting::Attack, Terrain::Open)
        }),
        ("An attack in rough country", |it| {
            (it.meeting, it.terrain) == (Meeting::Attack, Terrain::Rough)
        }),
        ("An encounter", |it| it.meeting == Meeting::Encounter),
        ("The attacker has the better general", |it| {
            it.armies.attacker.general > it.armies.defender.general
        }),
        ("The defender has the better general", |it| {
            it.armies.attacker.general < it.armies.defender.general
        }),
        ("Only the attacker is veteran", |it| {
            it.armies.attacker.veteran && !it.armies.defender.veteran
        }),
        ("Only the defender is veteran", |it| {
            it.armies.defender.veteran && !it.armies.attacker.veteran
        }),
        ("Only the attacker is raw", |it| it.armies.attacker.raw && !it.armies.defender.raw),
        ("Only the defender is raw", |it| it.armies.defender.raw && !it.armies.attacker.raw),
        ("Only the attacker is tired", |it| it.armies.attacker.tired && !it.armies.defender.tired),
        ("Only the defender is tired", |it| it.armies.defender.tired && !it.armies.attacker.tired),
    ];
    let rules = &calibration.fitted;
    let pairs =
        rules.profiles.keys().flat_map(|one| rules.profiles.keys().map(move |other| (one, other)));
    let nations = pairs.map(|(one, other)| {
        let test = move |it: &Matchup| {
            (&it.armies.attacker.profile, &it.armies.defender.profile) == (one, other)
        };
        (
            format!("{} attack {}", rules.profile_name(one), rules.profile_name(other)),
            Box::new(test) as Test,
        )
    });
    nations.chain(plain.map(|(label, test)| (label.into(), Box::new(test) as Test))).collect()
}

/// Those that have any engagements.
fn groups(samples: &[Sample], tests: Vec<(String, Test)>) -> Vec<Group> {
    let each = tests.into_iter().filter_map(|(label, test)| {
        let members: Vec<_> = samples.iter().filter(|sample| test(&sample.matchup)).collect();
        let mean =
            |figures: fn(&Sample) -> Figures| Figures::mean(members.iter().map(|it| figures(it)));
        let figures = [mean(|it| it.fought.1)?, mean(|it| it.printed)?, mean(|it| it.fitted)?];
        Some(Group { label, count: members.len(), figures })
    });
    each.collect()
}

fn disagreements<'a>(groups: impl Iterator<Item = &'a Group>) -> Vec<String> {
    let gap = |group: &Group| (group.figures[0].win - group.figures[1].win).abs();
    let mut worst: Vec<_> = groups.filter(|group| gap(group) > SLIGHT).collect();
    worst.sort_by(|one, other| gap(other).total_cmp(&gap(one)));
    let each = worst.into_iter().take(MOST_DISAGREEMENTS).map(|Group { label, figures: [fought, printed, _], .. }| {
        format!("{label}: the attacker held the field in {:.0}% of the battles, where the present tables give him {:.0}%.", fought.win, printed.win)
    });
    each.collect()
}

fn comparison<'a>(groups: impl Iterator<Item = &'a Group>) -> LabTable {
    let row = |group: &Group| {
        let three = |figure: fn(Figures) -> f64| {
            group.figures.map(|it| format!("{:.0}", figure(it))).join(" / ")
        };
        let figures =
            [three(|it| it.win), three(|it| it.loss.attacker), three(|it| it.loss.defender)];
        [group.label.clone(), group.count.to_string()].into_iter().chain(figures).collect()
    };
    LabTable {
        header: cells([
            "Fought / present / fitted, in percent",
            "Engagements",
            "The attacker holds",
            "His loss",
            "The defender’s loss",
        ]),
        rows: groups.map(row).collect(),
        note: "The first five rows go by the attacker’s men against the defender’s.".into(),
    }
}

fn plot(groups: &[Group]) -> Plot {
    let series = ["Fought", "Present tables", "Fitted tables"].into_iter().enumerate();
    Plot {
        title: "By the attacker’s strength".into(),
        note: "How often he holds the field.".into(),
        labels: groups.iter().map(|group| group.label.clone()).collect(),
        is_a_scale: true,
        series: series
            .map(|(place, name)| {
                (name.into(), groups.iter().map(|it| it.figures[place].win).collect())
            })
            .collect(),
    }
}
