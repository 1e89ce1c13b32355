//! The words for orders on the campaign map.

use super::{Game, Refused};
use crate::base::document::{did_you_mean, fold, nearest};
use crate::base::engine::Engine;
use crate::base::grid::Square;
use crate::systems::campaign;
use crate::systems::campaign::{Member, Order as Campaign, PlaceKind, Step, Theatre};

/// The orders that name nobody and nowhere.
const PLAIN: [(Campaign, &str); 16] = [
    (Campaign::March, "march"),
    (Campaign::ForcedMarch, "forced march"),
    (Campaign::Rest, "rest"),
    (Campaign::StandFast, "stand fast"),
    (Campaign::Split, "split"),
    (Campaign::FormColumn, "form column"),
    (Campaign::Cancel, "cancel"),
    (Campaign::FightNextTurn, "fight next turn"),
    (Campaign::Avoid, "avoid"),
    (Campaign::GiveBattle, "give battle"),
    (Campaign::Retreat, "retreat"),
    (Campaign::FallBack, "fall back"),
    (Campaign::Stay, "stay"),
    (Campaign::MarchToTheGuns, "march to the guns"),
    (Campaign::Skip, "skip"),
    (Campaign::Wait, "wait"),
];

pub(super) struct Phrasebook<'a> {
    game: &'a Game,
    campaign: &'a campaign::Campaign,
    theatre: &'a Theatre,
}

impl<'a> Phrasebook<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        game.on_map().map(|(campaign, theatre)| Self { game, campaign, theatre })
    }

    /// The order that some words stand for, though it is not listed just so.
    pub fn read(&self, text: &str) -> Option<Result<Campaign, Refused>> {
        let (verb, object) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let plain =
            PLAIN.iter().find(|(_, words)| fold(words) == fold(text)).map(|plain| Ok(plain.0));
        plain.or_else(|| self.read_with_object(&fold(verb), object.trim()))
    }

    pub fn spell(&self, order: Campaign) -> String {
        let campaign = self.campaign;
        match order {
            Campaign::MoveTo(area) => format!("move {area}"),
            Campaign::Approach { location, from } if *campaign.step() != Step::Orders => {
                format!("approach {} from {from}", self.target(location))
            }
            Campaign::Approach { location, .. } => format!("approach {}", self.target(location)),
            Campaign::Occupy(location) => format!("occupy {}", self.target(location)),
            Campaign::Attack(area) => format!("attack {}", self.target(area)),
            Campaign::Land(area) => format!("land {area}"),
            Campaign::Wake(column) => format!("wake {}", campaign[column].name),
            Campaign::Join(column) => format!("join {}", campaign[column].name),
            Campaign::Embark(column) => format!("embark {}", campaign[column].name),
            Campaign::Send(member) => format!("send {}", self.unambiguous_name(member)),
            Campaign::Keep(member) => format!("keep {}", self.unambiguous_name(member)),
            _ => PLAIN.iter().find(|plain| plain.0 == order).map_or("", |plain| plain.1).to_owned(),
        }
    }

    fn target(&self, area: Square) -> String {
        let location =
            self.theatre.map().places.get(&area).filter(|place| place.kind == PlaceKind::Location);
        location.map_or_else(|| area.to_string(), |place| place.name.clone())
    }

    /// A member's name, numbered if others in the column share it.
    fn unambiguous_name(&self, member: Member) -> String {
        let (campaign, theatre) = (self.campaign, self.theatre);
        let name = campaign.name_of(member, theatre);
        let namesakes: Vec<_> = campaign
            .detachable(theatre)
            .filter(|&other| campaign.name_of(other, theatre) == name)
            .collect();
        match namesakes.iter().position(|&other| other == member) {
            Some(index) if namesakes.len() > 1 => format!("{name} #{}", index + 1),
            _ => name.to_owned(),
        }
    }

    fn read_with_object(&self, verb: &str, object: &str) -> Option<Result<Campaign, Refused>> {
        let campaign = self.campaign;
        let object = object.strip_prefix("to ").unwrap_or(object);
        let map = self.theatre.map();
        let area = |text: &str| {
            map.find(text).ok_or_else(|| {
                match nearest(text, map.places.values().map(|place| &place.name)) {
                    Some(name) => Refused::new(format!(
                        "There is no \"{text}\" on the map. Did you mean \"{name}\"?"
                    )),
                    None => self.game.refuse(&format!(
                        "\"{text}\" is neither a place nor a grid reference such as C4."
                    )),
                }
            })
        };
        Some(match verb {
            "sail" if object.is_empty() => Ok(Campaign::March),
            "move" | "march" | "sail" => area(object).map(Campaign::MoveTo),
            "occupy" => area(object).map(Campaign::Occupy),
            "attack" => area(object).map(Campaign::Attack),
            "land" => area(object).map(Campaign::Land),
            "approach" => {
                if let Some((location, from)) = object.rsplit_once(" from ") {
                    return Some(area(location).and_then(|location| {
                        Ok(Campaign::Approach { location, from: area(from)? })
                    }));
                }
                let wanted = map.find(object)?;
                let mut ways_in = campaign.orders(self.theatre);
                ways_in.retain(|order| matches!(order, Campaign::Approach { location, .. } if *location == wanted));
                let &[only] = &ways_in[..] else { return None };
                Ok(only)
            }
            "embark" => {
                let names = campaign.own_columns().map(|(_, column)| &column.name);
                let unknown = Refused::new(format!(
                    "There is no column called \"{object}\". {}",
                    did_you_mean(object, names)
                ));
                let named =
                    campaign.own_columns().find(|(_, column)| fold(&column.name) == fold(object));
                named.map(|(id, _)| Campaign::Embark(id)).ok_or(unknown)
            }
            _ => return None,
        })
    }
}
