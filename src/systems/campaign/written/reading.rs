//! Checks written events, and adds them to a scenario: from its file, or in the middle of a game.

use jiff::civil::Date;

use super::file::CourseFile;
use super::{Change, Course, Cue, Effect, EffectFile, EventFile, Whom, WrittenEvent};
use crate::base::document::{did_you_mean, fold, one_of};
use crate::base::engine::Side;
use crate::base::words::{date, list};
use crate::model::army::{Arm, General, GeneralId, Unit};
use crate::model::rules::{Key, Rules};
use crate::systems::campaign::{
    Area, Formation, Gazetteer, PlaceKind, Scenario, Travel, Turn, UnitId,
};

pub const MOST_EVENTS: usize = 500;

/// A mistake, and the keys that lead to it from the list of events.
#[derive(Debug)]
pub struct Fault {
    pub path: String,
    pub text: String,
}

impl Scenario {
    /// `columns` are the names of any that have formed in play. After a fault, the scenario is of no use.
    pub fn add_events(
        &mut self,
        files: &[EventFile],
        columns: &[&str],
        rules: &Rules,
    ) -> Vec<Fault> {
        let mut names: Vec<String> = columns.iter().map(|&name| name.to_owned()).collect();
        for (formation, _) in self.formations() {
            names.push(formation.name.clone());
            names.extend(formation.units.iter().flat_map(|&id| self.unit(id).names()).cloned());
            names.extend(formation.generals.iter().map(|&id| self.generals[id.0].name.clone()));
        }
        let courses = files.iter().flat_map(|file| &file.choices).map(|course| &course.effects);
        let effects = files.iter().map(|file| &file.effects).chain(courses).flatten();
        names.extend(effects.flat_map(|it| it.troops.iter().chain(&it.general).cloned()));
        let (gazetteer, folded) =
            (Gazetteer::of(&self.map), names.iter().map(|it| fold(it)).collect());
        let mut reader =
            Reader { scenario: self, rules, gazetteer, names, folded, faults: Vec::new() };
        for (number, file) in files.iter().enumerate() {
            let event = reader.event(&number.to_string(), file);
            reader.scenario.events.push(event);
        }
        reader.faults
    }

    /// The turn in which something that is due on a day happens.
    pub fn turn_for(&self, day: Date) -> Result<Turn, String> {
        let last = self.date(self.turn_limit);
        match self.turn_from(day) {
            _ if day < self.start => {
                Err(format!("{} is before the campaign starts, on {}", date(day), date(self.start)))
            }
            Some(turn) => Ok(turn),
            None => Err(format!("{} is after the last turn begins, on {}", date(day), date(last))),
        }
    }
}

struct Reader<'a> {
    scenario: &'a mut Scenario,
    rules: &'a Rules,
    gazetteer: Gazetteer,
    /// Of every column, unit and general that an effect could mean.
    names: Vec<String>,
    folded: std::collections::HashSet<String>,
    faults: Vec<Fault>,
}

impl Reader<'_> {
    fn note<T>(&mut self, path: String, read: Result<T, String>) -> Option<T> {
        read.map_err(|text| self.faults.push(Fault { path, text })).ok()
    }

    fn require(&mut self, holds: bool, path: String, fault: impl FnOnce() -> String) {
        self.note(path, if holds { Ok(()) } else { Err(fault()) });
    }

    fn event(&mut self, path: &str, file: &EventFile) -> WrittenEvent {
        let (name, side) = (file.name.trim(), file.side.map_or(Side::First, Side::from));
        let is_new = self.scenario.event_called(&Key::new(name)).is_none();
        self.require(is_new, format!("{path}.name"), || {
            format!("two events are called \"{name}\"; rename one")
        });
        let (cue, turns) = (self.cue(path, file), self.turns(path, file));
        let has_an_army = self.scenario.marching_sides().any(|it| it == side);
        let needs_one =
            !file.choices.is_empty() || matches!(cue, Cue::Reaching(_) | Cue::Taking(_));
        self.require(has_an_army || !needs_one, format!("{path}.side"), || {
            "the opponent has no army here, so he cannot reach or take a place, or make a choice"
                .into()
        });
        self.require(file.choices.len() != 1, format!("{path}.choices"), || {
            "one choice is no choice: give two or three, or put its effects under \"effects\""
                .into()
        });
        let effects = self.effects(path, &file.effects, side);
        let choices = (file.choices.iter().enumerate())
            .map(|(number, course)| {
                self.course(&format!("{path}.choices.{number}"), course, file, side)
            })
            .collect();
        let (name, text) = (name.to_owned(), file.text.trim().to_owned());
        WrittenEvent { name, text, side, cue, turns, again: file.again, effects, choices }
    }

    fn course(&mut self, path: &str, course: &CourseFile, file: &EventFile, side: Side) -> Course {
        let namesakes = file.choices.iter().filter(|it| fold(&it.label) == fold(&course.label));
        self.require(namesakes.count() == 1, path.into(), || {
            format!("two choices are labelled \"{}\"", course.label)
        });
        let shared = file.effects.iter().any(meets_an_enemy);
        self.require(!(shared && course.effects.iter().any(meets_an_enemy)), path.into(), || {
            ONE_ENEMY.into()
        });
        let label = course.label.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = course.text.as_deref().unwrap_or_default().trim().into();
        Course { label, text, effects: self.effects(path, &course.effects, side) }
    }

    fn cue(&mut self, path: &str, file: &EventFile) -> Cue {
        let given = [
            ("on", file.on.is_some()),
            ("at", file.at.is_some()),
            ("taken", file.taken.is_some()),
            ("chance", file.chance.is_some()),
        ];
        let given: Vec<_> = given.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        self.require(given.len() <= 1, path.into(), || {
            format!(
                "{} has {}, but an event comes about in only one way",
                file.name,
                quoted(&given)
            )
        });
        self.require(!file.again || given == ["chance"], format!("{path}.again"), || {
            "\"again\" is only for an event that comes by \"chance\"".into()
        });
        let is_bounded = file.from.or(file.until).is_some();
        self.require(!is_bounded || !matches!(given[..], [] | ["on"]), path.into(), || {
            "\"from\" and \"until\" go with \"chance\", \"at\" or \"taken\"".into()
        });
        let cue = match (&file.at, &file.taken, file.chance) {
            (Some(place), ..) => {
                self.note(format!("{path}.at"), self.area(place)).map(Cue::Reaching)
            }
            (_, Some(town), _) => {
                self.note(format!("{path}.taken"), self.town(town)).map(Cue::Taking)
            }
            (.., Some(one_in)) => Some(Cue::Chance(one_in)),
            _ => file.on.map(|_| Cue::Date),
        };
        cue.unwrap_or(Cue::Call)
    }

    fn turns(&mut self, path: &str, file: &EventFile) -> [Turn; 2] {
        let (key, day) = match (file.on, file.from) {
            (Some(day), _) => ("on", day),
            (_, from) => ("from", from.unwrap_or(Date::MIN).max(self.scenario.start)),
        };
        let first = self.note(format!("{path}.{key}"), self.scenario.turn_for(day)).unwrap_or(1);
        let beyond = file.until.and_then(|day| self.scenario.turn_from(day.tomorrow().ok()?));
        let last = beyond.map_or(Turn::MAX, |turn| turn - 1);
        self.require(first <= last, format!("{path}.until"), || {
            format!("no turn begins between the dates of {}, so it could never happen", file.name)
        });
        [first, last]
    }

    fn effects(&mut self, path: &str, files: &[EffectFile], side: Side) -> Vec<Effect> {
        let enemies = files.iter().filter(|it| meets_an_enemy(it)).count();
        self.require(enemies <= 1, format!("{path}.effects"), || ONE_ENEMY.into());
        let each = files.iter().enumerate().filter_map(|(number, file)| {
            let effect = self.effect(file, side);
            self.note(format!("{path}.effects.{number}"), effect)
        });
        each.collect()
    }

    fn effect(&mut self, file: &EffectFile, side: Side) -> Result<Effect, String> {
        check_the_keys(file)?;
        let whom = match (file.who.as_ref().or(file.withdraw.as_ref()), file.whole_army) {
            (Some(_), Some(true)) => return Err("give \"who\" or \"whole_army\", not both".into()),
            (Some(name), _) if self.folded.contains(&fold(name)) => Whom::Named(name.clone()),
            (Some(name), _) => {
                let advice = did_you_mean(name, &self.names);
                return Err(format!(
                    "there is no column, unit or general called \"{name}\". {advice}"
                ));
            }
            (None, Some(true)) => Whom::Army,
            (None, _) => Whom::Column,
        };
        let at = file.at.as_ref().map(|place| self.land(place)).transpose()?;
        if at.is_some() && (whom != Whom::Column || file.ambush == Some(true)) {
            return Err(
                "with \"at\" it happens at that place, so it takes no \"who\" or \"ambush\"".into(),
            );
        }
        let men = |what| file.men.ok_or_else(|| format!("\"{what}\" needs \"men\""));
        let change = match *file {
            EffectFile { lose: Some(men), .. } => Change::Lose(men),
            EffectFile { lose_percent: Some(share), .. } => Change::LosePercent(share),
            EffectFile { gain: Some(men), .. } => Change::Gain(men),
            EffectFile { halt: Some(turns), .. } => Change::Halt(turns),
            EffectFile { state: Some(state), .. } => Change::State(state.into()),
            EffectFile { troops: Some(ref name), .. } => {
                Change::Arrive(self.troops(name, men("troops")?, file, side)?, at)
            }
            EffectFile { general: Some(ref name), .. } => {
                Change::Arrive(self.general(name, file, side)?, None)
            }
            EffectFile { gain_town: Some(ref town), .. } => Change::Town(self.town(town)?, side),
            EffectFile { lose_town: Some(ref town), .. } => Change::Town(self.town(town)?, !side),
            EffectFile { enemy: Some(ref name), .. } => {
                let (kind, ambush) = (self.enemy(name, side)?, file.ambush == Some(true));
                Change::Enemy { kind, men: men("enemy")?, ambush, at }
            }
            _ => Change::Withdraw(file.men),
        };
        Ok(Effect { whom, change })
    }

    fn troops(
        &mut self,
        name: &str,
        men: u32,
        file: &EffectFile,
        side: Side,
    ) -> Result<Formation, String> {
        let arm = file.arm.unwrap_or_default();
        if arm == Arm::Boats {
            return Err(
                "an event cannot bring boats; give them a [[column]] that \"arrives\"".into()
            );
        }
        let (profile, quality) = (self.profile(file, side)?, file.quality.unwrap_or_default());
        let (name, units) = (name.trim().to_owned(), vec![UnitId(self.scenario.units.len())]);
        let unit = Unit { quality, ..Unit::new(name.clone(), arm, profile, men) };
        self.scenario.units.push(unit);
        Ok(self.formation(name, side, units, Vec::new()))
    }

    fn general(&mut self, name: &str, file: &EffectFile, side: Side) -> Result<Formation, String> {
        let (name, profile) = (name.trim().to_owned(), self.profile(file, side)?);
        let (rating, rank) = (file.rating.unwrap_or(1), file.rank.unwrap_or(0));
        let generals = vec![GeneralId(self.scenario.generals.len())];
        self.scenario.generals.push(General {
            r#trait: file.r#trait,
            ..General::new(name.clone(), rating, rank, profile)
        });
        Ok(self.formation(name, side, Vec::new(), generals))
    }

    /// A side with no army has only garrisons.
    fn formation(
        &self,
        name: String,
        side: Side,
        units: Vec<UnitId>,
        generals: Vec<GeneralId>,
    ) -> Formation {
        let garrison = self.scenario.marching_sides().all(|it| it != side);
        Formation { garrison, ..Formation::new(name, side, units, generals) }
    }

    fn profile(&self, file: &EffectFile, side: Side) -> Result<Key, String> {
        let profile = file.profile.as_ref().unwrap_or(&self.scenario.sides[side].profile);
        self.rules.unknown_profile(profile).map_or_else(|| Ok(profile.clone()), Err)
    }

    fn enemy(&self, name: &str, of: Side) -> Result<usize, String> {
        let enemies = || self.scenario.enemies.iter().enumerate().filter(|(_, it)| it.side != of);
        enemies().find(|(_, it)| fold(&it.name) == fold(name)).map(|(kind, _)| kind).ok_or_else(
            || {
                let advice = did_you_mean(name, enemies().map(|(_, it)| &it.name));
                format!("this side has no [[enemy]] called \"{name}\". {advice}")
            },
        )
    }

    fn area(&self, name: &str) -> Result<Area, String> {
        let map = &self.scenario.map;
        match self.gazetteer.find(name) {
            Some(area) if map.contains(area) && map.ground_at(area).terrain().is_some() => Ok(area),
            Some(_) => {
                Err(format!("no column can come to {name}, which is not a land or river area"))
            }
            None => {
                let advice = did_you_mean(name, map.places.values().map(|place| &place.name));
                Err(format!("{}. {advice}", map.not_an_area(name)))
            }
        }
    }

    fn land(&self, name: &str) -> Result<Area, String> {
        let area =
            Some(self.area(name)?).filter(|&it| self.scenario.map.carries(it, Travel::ByLand));
        area.ok_or_else(|| format!("{name} is not a land area"))
    }

    fn town(&self, name: &str) -> Result<Area, String> {
        let area =
            Some(self.area(name)?).filter(|&it| self.scenario.map.is(it, PlaceKind::Location));
        area.ok_or_else(|| format!("{name} is not a location, so nobody can hold it"))
    }
}

const ONE_ENEMY: &str =
    "a column can meet only one enemy in an event; put any other \"at\" a place";

fn meets_an_enemy(effect: &EffectFile) -> bool {
    effect.enemy.is_some() && effect.at.is_none()
}

fn quoted(keys: &[&str]) -> String {
    list(keys.iter().map(|key| format!("\"{key}\"")))
}

/// Each thing that an effect can do, and the other keys that go with it.
const DEEDS: [(&str, &[&str]); 11] = [
    ("lose", &["who", "whole_army"]),
    ("lose_percent", &["who", "whole_army"]),
    ("gain", &["who", "whole_army"]),
    ("halt", &["who", "whole_army"]),
    ("state", &["who", "whole_army"]),
    ("troops", &["who", "at", "men", "arm", "quality", "profile"]),
    ("general", &["who", "profile", "rating", "rank", "trait"]),
    ("withdraw", &["men"]),
    ("gain_town", &[]),
    ("lose_town", &[]),
    ("enemy", &["who", "at", "men", "ambush"]),
];

/// A key that would be passed over is a mistake.
fn check_the_keys(file: &EffectFile) -> Result<(), String> {
    let written = serde_json::json!(file);
    let keys = written.as_object().into_iter().flatten();
    let keys = keys.filter(|(_, value)| !value.is_null() && **value != false);
    let keys: Vec<_> = keys.map(|(key, _)| key.as_str()).collect();
    let deeds: Vec<_> = DEEDS.iter().filter(|(deed, _)| keys.contains(deed)).collect();
    match deeds[..] {
        [] => Err(format!("an effect needs one of {}", one_of(DEEDS.map(|(deed, _)| deed)))),
        [(deed, others)] => match keys.iter().find(|key| *key != deed && !others.contains(key)) {
            Some(key) => Err(format!("\"{key}\" does not go with \"{deed}\"")),
            None => Ok(()),
        },
        _ => {
            let deeds: Vec<_> = deeds.iter().map(|(deed, _)| *deed).collect();
            Err(format!("an effect does one thing: give {} each its own {{ }}", quoted(&deeds)))
        }
    }
}
