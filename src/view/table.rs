//! A battle on the player's own table, as its page shows it: the ground, the form and the preview.

use serde::Serialize;

use super::campaign::prompt::situation;
use crate::base::engine::{BySide, Side};
use crate::base::words::{capitalised, count, date, keyword, list, men};
use crate::bridge::kit::{Kit, Tabletop};
use crate::bridge::result_form::{Answers, Form, FormRow, Item, Slip};
use crate::draw::battlefield;
use crate::game::{Event, Game, Refused};
use crate::model::army::RegimentId;
use crate::prose::log::log;
use crate::prose::names::{Known, Names};
use crate::systems::battle::{Ground, RecordCard, Scenario};
use crate::systems::campaign::{Casualties, Event as Campaign, Step};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView {
    pub title: String,
    pub situation: Vec<String>,
    pub kit: Kit,
    /// As SVG.
    pub ground: String,
    pub size: String,
    pub scenery: Vec<Needed>,
    /// What the armies' size and the collection have made of each side.
    pub muster: BySide<String>,
    pub sides: BySide<String>,
    pub rows: Vec<RowView>,
    /// As they were last left.
    pub answers: Answers,
}

/// One kind of scenery, and where it goes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Needed {
    pub ground: Ground,
    pub name: &'static str,
    pub squares: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RowView {
    /// As in the spreadsheet.
    pub item: &'static str,
    pub side: Option<Side>,
    pub name: String,
    pub had: Option<u32>,
    pub unit: Option<TableUnit>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableUnit {
    /// Of its record card.
    pub number: usize,
    pub kind: String,
    pub figures: u32,
    pub hits: u8,
    /// The regiments that it stands for, if there are several.
    pub merged: String,
    /// The turn in which its wave comes on, or 0.
    pub arrives: u16,
}

/// What a filled form would do.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// If there are any, nothing else is given.
    pub slips: Vec<Slip>,
    pub consequences: Vec<String>,
    pub regiments: Vec<RegimentChange>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegimentChange {
    pub name: String,
    pub side: Side,
    pub before: u32,
    pub lost: u32,
    /// Of those lost.
    pub returning: u32,
    /// In the ranks when the fight is over.
    pub after: u32,
}

impl TableView {
    pub fn of(game: &Game, side: Side, draft: Option<Answers>) -> Result<Self, Refused> {
        let form = game.form()?;
        let scenario = &form.layout.scenario;
        let rows: Vec<_> = form.rows.iter().map(|row| row_view(row, &form, game)).collect();
        Ok(Self {
            title: scenario.title.clone(),
            situation: briefing(game, side),
            kit: form.kit,
            ground: battlefield(scenario),
            size: size(scenario, form.kit.table),
            scenery: scenery(scenario),
            muster: BySide::new(|side| muster(side, &rows)),
            sides: form.sides.clone(),
            rows,
            answers: draft
                .filter(|draft| draft.cells.len() == form.rows.len())
                .unwrap_or_else(|| form.blank()),
        })
    }
}

impl Preview {
    pub fn of(game: &Game, side: Side, answers: &Answers) -> Result<Self, Refused> {
        if let Err(slips) = game.form_for(answers)?.outcome(answers) {
            return Ok(Self { slips, ..Self::default() });
        }
        let entry = game.foresee(&game.outcome_of(answers)?)?;
        let Some(known) = Known::to(side, game) else { return Ok(Self::default()) };
        let names = known.names();
        let lost_whole = entry.events.iter().filter_map(|event| match event {
            Event::Campaign(
                Campaign::Surrendered { column, .. } | Campaign::Disbanded { column, .. },
            ) => Some(*column),
            _ => None,
        });
        let lost_whole: Vec<_> =
            lost_whole.flat_map(|column| &names.campaign[column].regiments).collect();
        let casualties = entry.events.iter().find_map(|event| match event {
            Event::Campaign(Campaign::Fought(action)) => Some(action.all_casualties()),
            _ => None,
        });
        let mut regiments: Vec<_> = casualties
            .into_iter()
            .flatten()
            .map(|entry| regiment_change(entry, lost_whole.contains(&&entry.regiment), names))
            .collect();
        regiments.sort_by_key(|regiment| regiment.side);
        let lines = log(&[entry], names).into_iter().flat_map(|turn| turn.lines);
        Ok(Self {
            slips: Vec::new(),
            consequences: lines.map(|line| line.text).collect(),
            regiments,
        })
    }
}

fn regiment_change(
    Casualties { regiment, had, lost, for_good }: Casualties,
    is_struck_off: bool,
    names: Names,
) -> RegimentChange {
    let Names { campaign, theatre, .. } = names;
    let side = campaign[regiment].side;
    let serves = !is_struck_off && !campaign[regiment].local;
    // A column that surrenders or is disbanded loses every man, whatever the form says.
    let lost = if is_struck_off { had } else { lost };
    let wounded = theatre.campaign_rules().wounded.of(lost - for_good);
    RegimentChange {
        name: campaign.unit(regiment, theatre).name.clone(),
        side,
        before: had,
        lost,
        returning: if serves { wounded.iter().sum() } else { 0 },
        after: had - lost,
    }
}

/// How a campaign's battle came about, and what hangs on it.
pub fn briefing(game: &Game, side: Side) -> Vec<String> {
    let Some(known) = Known::to(side, game) else { return Vec::new() };
    let names = known.names();
    let Names { campaign, theatre, .. } = names;
    let (&Step::Fight(clash), Some(engagement)) = (campaign.step(), campaign.engagement(theatre))
    else {
        return Vec::new();
    };
    let armies = Side::BOTH.into_iter().filter_map(|side| {
        let role = engagement.role_of(side);
        let (force, who) = (&engagement.forces[role], names.column(clash.columns[role]));
        let states = [
            (force.mostly(|troops| troops.condition.tired), "tired"),
            (force.mostly(|troops| troops.condition.forced_march), "straight off a forced march"),
            (force.mostly(|troops| troops.condition.demoralised), "demoralised"),
            (force.mostly(|troops| troops.condition.unsupplied), "out of supply"),
        ];
        let states = list(states.into_iter().filter(|state| state.0).map(|state| state.1));
        let general = force.general.as_ref().filter(|general| !who.contains(&general.name));
        match (general, states.is_empty()) {
            (Some(general), true) => Some(format!("{} commands {who}.", general.name)),
            (Some(general), false) => {
                Some(format!("{} commands {who}, and the men are {states}.", general.name))
            }
            (None, false) => Some(format!("The men of {who} are {states}.")),
            (None, true) => None,
        }
    });
    let cornered = engagement.cornered.then(|| {
        format!(
            "There is no retreat for {}: defeat means surrender.",
            names.column(clash.columns.defender)
        )
    });
    let opening =
        format!("{}. {}.", date(theatre.scenario.date(campaign.turn())), situation(clash, names));
    let rest = armies.chain(cornered).collect::<Vec<_>>().join(" ");
    [opening, rest].into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

pub fn size(scenario: &Scenario, table: Tabletop) -> String {
    let (width, depth) = (u32::from(scenario.ground.width()), u32::from(scenario.ground.height()));
    let (square, unit) = (u64::from(table.square), if table.metric { "cm" } else { "inches" });
    let [across, deep] = [width, depth].map(|squares| u64::from(squares) * square);
    format!(
        "{width} squares by {depth}. With squares of {square} {unit}, that is {across} by {deep} {unit}."
    )
}

pub fn scenery(scenario: &Scenario) -> Vec<Needed> {
    let kinds = [
        (Ground::Hill, "Hills"),
        (Ground::SteepHill, "Steep hills"),
        (Ground::Woods, "Woods"),
        (Ground::Cover, "Hedges or walls"),
        (Ground::Buildings, "Buildings"),
        (Ground::River, "River"),
        (Ground::Crossing, "Bridge or ford"),
        (Ground::Road, "Road"),
        (Ground::Impassable, "Marsh or lake"),
    ];
    let needed = kinds.map(|(ground, name)| {
        let squares = scenario.ground.squares().filter(|&at| scenario.ground_at(at) == ground);
        Needed { ground, name, squares: squares.map(|at| at.to_string()).collect() }
    });
    needed.into_iter().filter(|needed| !needed.squares.is_empty()).collect()
}

pub fn kind_of(card: &RecordCard) -> String {
    if card.lancers {
        "Lancers".into()
    } else {
        capitalised(&keyword(card.troop).replace('-', " "))
    }
}

pub fn row_view(row: &FormRow, form: &Form, game: &Game) -> RowView {
    let regiment = |id: RegimentId| {
        game.on_map().map_or("", |(campaign, theatre)| &campaign.unit(id, theatre).name)
    };
    let unit = if let Item::Unit(index) = row.item { Some(index) } else { None };
    let unit = unit.map(|index| {
        let (card, members) = (&form.layout.scenario.units[index], &form.layout.ranks[index]);
        let merged = members.iter().filter(|_| members.len() > 1);
        TableUnit {
            number: index + 1,
            kind: kind_of(card),
            figures: form.kit.figures(row.had.unwrap_or(0)),
            hits: card.hit_points,
            merged: list(
                merged.map(|member| format!("{} ({})", regiment(member.regiment), men(member.men))),
            ),
            arrives: card.arrives,
        }
    });
    RowView { item: row.item.word(), side: row.side, name: row.name.clone(), had: row.had, unit }
}

fn muster(side: Side, rows: &[RowView]) -> String {
    let units =
        || rows.iter().filter(|row| row.side == Some(side)).filter_map(|row| row.unit.as_ref());
    let how_many = |test: fn(&TableUnit) -> bool| units().filter(|unit| test(unit)).count() as u64;
    let (later, figures) =
        (how_many(|unit| unit.arrives > 0), units().map(|unit| unit.figures).sum::<u32>());
    let waves = match later {
        0 => String::new(),
        _ => format!(", with {} coming on later", count(later, "unit")),
    };
    capitalised(&format!(
        "{} of {} in all{waves}.",
        count(how_many(|_| true), "unit"),
        count(figures, "figure")
    ))
}
