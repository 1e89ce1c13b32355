//! A march in a clause.

use crate::base::words::in_sentence;
use crate::model::army::Arm;
use crate::prose::names::Names;
use crate::prose::voice::{Wordings, each_with, led_by, wordings};
use crate::systems::campaign::{Area, PlaceKind, RollCall, Stop};

/// One move, or several with nothing between them.
pub struct March {
    pub route: Vec<Area>,
    pub stop: Stop,
    pub troops: RollCall,
    /// Whether all of it was forced, and whether the last of it tired the men.
    pub is_forced: bool,
    pub is_tiring: bool,
    /// Where the reader left the column, if that is far from where this begins.
    pub last_heard_of: Option<Area>,
}

impl March {
    pub fn new(route: Vec<Area>, stop: Stop, troops: RollCall) -> Self {
        Self { route, stop, troops, is_forced: false, is_tiring: false, last_heard_of: None }
    }

    /// The town that it ends outside, or else its last area.
    pub fn goal(&self) -> Area {
        match self.stop {
            Stop::Outside(town) => town,
            _ => self.route.last().copied().unwrap_or(Area::NOWHERE),
        }
    }

    /// Whether it got anywhere that a reader would notice.
    pub fn gets_anywhere(&self, names: Names) -> bool {
        let [from, to] = [self.route[0], self.goal()];
        from != to
            && (names.place(to).is_some()
                || self.route.len() > 2
                || names.landmark_name(from) != names.landmark_name(to))
    }

    fn is_a_last_step(&self) -> bool {
        matches!(self.stop, Stop::Outside(_)) && self.route.len() <= 2
    }

    /// With no verb, if that of the march `before` it in the sentence will do for both.
    pub fn told_after(&self, before: &Self, names: Names) -> Wordings {
        let verb =
            |it: &Self| (it.troops.arm == Arm::Boats, it.troops.arm == Arm::Cavalry, it.is_forced);
        let is_plain = |it: &Self| !(it.is_a_last_step() || it.is_tiring);
        if verb(self) != verb(before) || !is_plain(self) || !is_plain(before) {
            return self.told(names);
        }
        let way = names.bearing(self.route[0], self.goal());
        led_by(&format!(" {way}"), &self.course(names))
    }

    /// With a space before it, and no subject.
    pub fn told(&self, names: Names) -> Wordings {
        let (from, goal) = (self.route[0], self.goal());
        let (way, to) = (names.bearing(from, goal), names.area(goal));
        if self.is_a_last_step() {
            return wordings![" came up before {to}", " arrived outside {to}"];
        } else if self.last_heard_of == Some(goal) && names.place(goal).is_some() {
            return wordings![" came back to {to}", " returned to {to}"];
        } else if from == goal {
            let near = names.about(goal);
            return wordings![
                " marched and countermarched {near}",
                " went out and came back, to end {near}"
            ];
        }
        let went = match self.troops.arm {
            Arm::Boats => wordings![" sailed {way}", " went {way}"],
            _ if self.is_forced => wordings![" hurried {way}", " made a forced march {way}"],
            Arm::Cavalry => wordings![" rode {way}", " moved {way}"],
            _ => wordings![" marched {way}", " moved {way}", " went {way}"],
        };
        let weary = match self.is_tiring {
            true => wordings![", at a pace that wore the men out", ", arriving footsore"],
            false => Vec::new(),
        };
        each_with(&each_with(&went, &self.course(names)), &weary)
    }

    fn course(&self, names: Names) -> Wordings {
        let (from, end) = (self.route[0], self.end(names));
        let origin = in_sentence(&names.landmark_name(from));
        match names.place(from) {
            _ if self.last_heard_of.is_none() || end.iter().any(|it| it.text.contains(&origin)) => {
                end
            }
            Some(_) => led_by(&format!(" from {origin}"), &end),
            None => led_by(&format!(" from near {origin}"), &end),
        }
    }

    fn end(&self, names: Names) -> Wordings {
        let (from, goal, map) = (self.route[0], self.goal(), names.theatre.map());
        let is_a_town = |&&at: &&Area| {
            at != goal
                && names.landmark(from).is_none_or(|it| it.0 != at)
                && names.place(at).is_some_and(|it| it.kind != PlaceKind::Cataract)
        };
        // Two places are enough for a clause.
        let passed =
            self.route[1..].iter().rfind(is_a_town).filter(|_| self.last_heard_of.is_none());
        let passed = passed.map(|&at| names.area(at));
        let to = names.area(goal);
        if names.place(goal).is_some() {
            let is_outside = matches!(self.stop, Stop::Outside(_));
            return match (passed, self.troops.arm) {
                (Some(via), _) if is_outside => {
                    wordings![
                        " by way of {via} to the outskirts of {to}",
                        " to within sight of {to}"
                    ]
                }
                _ if is_outside => {
                    wordings![" to the outskirts of {to}", " to within sight of {to}"]
                }
                (Some(via), Arm::Boats) => wordings![" past {via} to {to}", " to {to}"],
                (Some(via), _) => {
                    wordings![" through {via} to {to}", " by way of {via} to {to}", " to {to}"]
                }
                (None, _) => wordings![" to {to}"],
            };
        }
        // On a road between two places, it is bound for the one that it has not come from.
        let ends = map.stage(goal).map(|stage| stage.ends.map(|(end, _)| end));
        let ahead = ends.and_then(|ends| {
            ends.into_iter()
                .max_by_key(|&end| map.range(from, end) + u32::from(!self.route.contains(&end)))
        });
        let landmark = ahead.or(names.landmark(goal).map(|it| it.0)).unwrap_or(goal);
        let name = in_sentence(&names.landmark_name(landmark));
        match () {
            _ if landmark == from => wordings![" from {name}"],
            _ if self.route.contains(&landmark) => wordings![" past {name}", " beyond {name}"],
            _ if map.range(goal, landmark) > map.range(from, landmark) => {
                wordings![" away from {name}"]
            }
            _ if ahead.is_some() || map.range(from, landmark) > map.range(from, goal) => {
                wordings![" towards {name}"]
            }
            _ => wordings![" to the neighbourhood of {name}"],
        }
    }
}
