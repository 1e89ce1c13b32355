//! Checks a campaign file, and turns it into a scenario.

use std::collections::HashSet;
use std::sync::Arc;

use pathfinding::prelude::bfs_reach;

use super::campaign_file::{CampaignFile, ColumnFile, FormationFile, UnitFile};
use super::map::read_map;
use crate::base::document::{Document, Problems, Source, did_you_mean, fold};
use crate::base::engine::{BySide, Side};
use crate::base::grid::{Facing, Square};
use crate::model::army::{Arm, General, MOST_MEN, Unit};
use crate::model::rules::{Key, Rules};
use crate::systems::campaign::{
    Formation, GeneralId, Map, PlaceKind, Scenario, Story, Theatre, Travel, UnitId,
};

/// Reads a campaign, to be played under `printed` with the file's own changes.
pub fn read_campaign(source: &Source, printed: &Rules) -> Result<Theatre, Problems> {
    let mut document = Document::parse(source)?;
    let file = document.read::<CampaignFile>();
    let rules = printed.amended_by(&mut document, Some("rules"));
    let theatre = file.zip(rules).map(|(file, rules)| Theatre {
        scenario: Arc::new(scenario(file, &rules, &mut document)),
        rules: Arc::new(rules),
    });
    document.finish(theatre)
}

pub fn scenario(file: CampaignFile, rules: &Rules, document: &mut Document) -> Scenario {
    let map = read_map(&file, rules, document);
    let sides = BySide { first: file.player.clone(), second: file.opponent.clone() };
    let nations = BySide::new(|side| sides[side].profile.clone());
    let mut lists = Lists { rules, document, nations, units: Vec::new(), generals: Vec::new() };
    lists.profile("player", Some(&file.player.profile), &file.player.profile);
    lists.profile("opponent", Some(&file.opponent.profile), &file.opponent.profile);

    let mut columns = Vec::new();
    for (index, column) in file.column.iter().enumerate() {
        let path = format!("column.{index}");
        let formation = Formation {
            garrison: column.garrison,
            ..lists.formation(&path, &column.formation, Side::First)
        };
        if file.column[..index]
            .iter()
            .any(|other| fold(&other.formation.name) == fold(&formation.name))
        {
            lists.document.report(
                &path,
                format!("two columns are called \"{}\"; rename one", formation.name),
            );
        }
        match starting_area(column, &map)
            .and_then(|area| room_for(&formation, area, &columns, &map))
        {
            Ok(area) => columns.push((formation, area)),
            Err(fault) => lists.document.report(&format!("{path}.at"), fault),
        }
    }
    let men: u64 = lists.units.iter().map(|unit| u64::from(unit.men)).sum();
    if !(1..=MOST_MEN.into()).contains(&men) {
        lists
            .document
            .report("column", format!("the army should have from 1 to {MOST_MEN} men, not {men}"));
    }

    let opposed = file.has_an_army(Side::Second);
    if !file.has_an_army(Side::First) {
        lists.document.report("column", "the player needs a column that is not a garrison");
    }

    let mut enemies = Vec::new();
    for (index, enemy) in file.enemy.iter().enumerate() {
        let path = format!("enemy.{index}");
        if enemy.units.iter().any(|unit| unit.arm == Arm::Boats) {
            lists
                .document
                .report(&path, "an enemy cannot have boats; list the men who fight ashore");
        }
        enemies.push(lists.formation(&path, enemy, Side::Second));
    }
    let named = |enemy: &usize| map.places.values().any(|place| place.enemy == Some(*enemy));
    let roaming = BySide::new(|side| {
        let all = (0..enemies.len()).filter(|&enemy| enemies[enemy].side == side);
        let unnamed: Vec<_> = all.clone().filter(|enemy| !named(enemy)).collect();
        if unnamed.is_empty() { all.collect() } else { unnamed }
    });
    if !opposed && roaming.second.is_empty() {
        let fault =
            "there is nobody to fight: add an [[enemy]], or a column with side = \"opponent\"";
        lists.document.report("opponent", fault);
    }

    let Lists { units, generals, .. } = lists;
    let scenario = Scenario {
        title: file.title,
        summary: file.summary,
        stories: BySide {
            first: Story { briefing: file.briefing, victory: file.victory, defeat: file.defeat },
            second: file.opponents_story,
        },
        opposed,
        start: file.start,
        days_per_turn: file.days_per_turn,
        turn_limit: file.turn_limit,
        recall_below: file.recall_below,
        objectives_to_win: file
            .objectives_to_win
            .map_or_else(|| map.objectives().count(), usize::from),
        sides,
        map,
        units,
        generals,
        columns,
        enemies,
        roaming,
    };
    if scenario.columns.len() == file.column.len() {
        check_objectives(&scenario, rules, document);
    }
    scenario
}

/// The units and generals of both sides, gathered as their formations are read.
struct Lists<'a, 'b> {
    rules: &'a Rules,
    document: &'a mut Document<'b>,
    nations: BySide<Key>,
    units: Vec<Unit>,
    generals: Vec<General>,
}

impl Lists<'_, '_> {
    fn formation(&mut self, path: &str, file: &FormationFile, usual: Side) -> Formation {
        let side = file.side_or(usual);
        let profile = self.profile(path, file.profile.as_ref(), &self.nations[side].clone());
        let mut formation = Formation {
            name: file.name.clone(),
            side,
            garrison: false,
            units: Vec::new(),
            generals: Vec::new(),
        };
        for general in &file.generals {
            formation.generals.push(GeneralId(self.generals.len()));
            let (name, rating, rank) = (general.name.clone(), general.rating, general.rank);
            self.generals.push(General { name, rating, rank, profile: profile.clone() });
        }
        for (index, unit) in file.units.iter().enumerate() {
            formation.units.push(UnitId(self.units.len()));
            let unit = self.unit(&format!("{path}.units.{index}"), unit, &profile);
            self.units.push(unit);
        }
        formation
    }

    fn unit(&mut self, path: &str, file: &UnitFile, formation: &Key) -> Unit {
        let fault = match (file.arm == Arm::Boats, file.men, file.capacity) {
            (true, None, Some(_)) | (false, Some(_), None) => None,
            (true, ..) => Some("is boats, so it needs a \"capacity\" and no \"men\""),
            (false, None, _) => Some("needs \"men\""),
            (false, ..) => Some("has a \"capacity\", which is only for arm = \"boats\""),
        };
        if let Some(fault) = fault {
            self.document.report(path, format!("{} {fault}", file.name));
        }
        Unit {
            name: file.name.clone(),
            arm: file.arm,
            style: file.style,
            profile: self.profile(path, file.profile.as_ref(), formation),
            quality: file.quality,
            men: file.men.unwrap_or(0),
            capacity: file.capacity.unwrap_or(0),
        }
    }

    fn profile(&mut self, path: &str, own: Option<&Key>, inherited: &Key) -> Key {
        if let Some(fault) = own.and_then(|profile| self.rules.unknown_profile(profile)) {
            self.document.report(&format!("{path}.profile"), fault);
        }
        own.unwrap_or(inherited).clone()
    }
}

fn starting_area(column: &ColumnFile, map: &Map) -> Result<Square, String> {
    let area = map.find(&column.at).ok_or_else(|| {
        let advice = did_you_mean(&column.at, map.places.values().map(|place| &place.name));
        format!("\"{}\" is neither a grid reference nor a place. {advice}", column.at)
    })?;
    let FormationFile { name, units, .. } = &column.formation;
    let afloat = units.iter().any(|unit| unit.arm == Arm::Boats);
    let men: u64 = units.iter().filter_map(|unit| unit.men).map(u64::from).sum();
    let room: u64 = units.iter().filter_map(|unit| unit.capacity).map(u64::from).sum();
    match afloat {
        _ if column.garrison && (afloat || !map.is(area, PlaceKind::Location)) => {
            Err(format!("{name} is a garrison, so it must start in a location, and without boats"))
        }
        true if !map.carries(area, Travel::ByWater) => {
            Err(format!("{name} has boats, but {area} is not on a river"))
        }
        true if men > room => Err(format!("{name} has {men} men, but its boats carry only {room}")),
        false if !map.carries(area, Travel::ByLand) => {
            Err(format!("{name} cannot start in {area}, which is not a land area"))
        }
        _ => Ok(area),
    }
}

/// The area, if no enemy is there at the start.
fn room_for(
    column: &Formation,
    area: Square,
    placed: &[(Formation, Square)],
    map: &Map,
) -> Result<Square, String> {
    let enemy = placed.iter().find(|(other, at)| *at == area && other.side != column.side);
    let town = map.places.get(&area).filter(|place| place.held_by == Some(!column.side));
    match (enemy, town) {
        (Some((other, _)), _) => {
            Err(format!("{} cannot start in {area} with its enemy, {}", column.name, other.name))
        }
        (_, Some(town)) => Err(format!(
            "{} cannot start in {} ({area}), which the other side holds",
            column.name, town.name
        )),
        _ => Ok(area),
    }
}

fn check_objectives(scenario: &Scenario, rules: &Rules, document: &mut Document) {
    let (map, needed) = (&scenario.map, scenario.objectives_to_win);
    let starts: Vec<_> = scenario.army(Side::First).map(|&(_, area)| area).collect();
    let held_by = |side| {
        let is_in =
            |at| scenario.columns.iter().any(|(column, area)| (column.side, *area) == (side, at));
        map.objectives().filter(|&at| map.places[&at].held_by == Some(side) || is_in(at)).count()
    };
    let all = map.objectives().count();
    match scenario.marching_sides().find(|&side| held_by(side) >= needed) {
        _ if needed > all => document.report("objectives_to_win", format!("it takes {needed} objectives to win, but the map has {all}")),
        Some(Side::First) if needed == all => document.report("map.places", "there is nothing to win: give objective = true to a location that the player does not hold"),
        Some(side) => {
            let name = &scenario.sides[side].name;
            document.report("map.places", format!("{name} would win at the start, holding {needed} of the objectives; add another, or ask for more"));
        }
        None => {}
    }
    let reached = reached(scenario, &starts, rules);
    for at in
        map.objectives().filter(|&at| map.is(at, PlaceKind::Location) && !reached.contains(&at))
    {
        let name = &map.places[&at].name;
        document.report(
            "map.ground",
            format!("no column can reach the objective {name} ({at}); join it to the other areas"),
        );
    }
}

/// Every area that troops could come to from some of `starts`, with the help of any boats.
pub fn reached(scenario: &Scenario, starts: &[Square], rules: &Rules) -> HashSet<Square> {
    let map = &scenario.map;
    let corners = rules.campaign.movement.corners;
    let has_boats = scenario.units.iter().any(|unit| unit.arm == Arm::Boats);
    let onward = |&from: &Square| {
        let mut steps = Vec::new();
        steps.extend(
            map.carries(from, Travel::ByLand)
                .then(|| map.steps(from, Travel::ByLand, corners))
                .into_iter()
                .flatten(),
        );
        // Boats can ferry troops between any two areas that touch their river.
        let touching = Facing::ALL
            .into_iter()
            .filter_map(|way| from.step(way))
            .filter(|&to| map.ground_at(to).terrain().is_some());
        steps.extend(touching.filter(|&to| {
            has_boats && [from, to].iter().any(|&at| map.carries(at, Travel::ByWater))
        }));
        steps
    };
    let mut reached = HashSet::new();
    for &start in starts {
        if !reached.contains(&start) {
            reached.extend(bfs_reach(start, onward));
        }
    }
    reached
}
