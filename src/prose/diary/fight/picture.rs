//! A fight's map, and its bill.

use super::Scene;
use crate::base::engine::{ByRole, Role};
use crate::base::words::{capitalised, date, men, number};
use crate::draw::{Overlay, Piece, Track};
use crate::prose::annals::Fight;
use crate::prose::block::Block;
use crate::prose::names::Names;
use crate::prose::voice::{Voice, wordings};
use crate::systems::campaign::Event;

/// With its caption.
pub fn situation(
    Scene { fight, episode }: Scene,
    names: Names,
    voice: &mut Voice,
) -> (Overlay, String) {
    let record = &fight.record;
    let piece = |role, at| {
        let (troops, column) = (record.troops[role], &names.campaign[record.clash.columns[role]]);
        let who = troops
            .general
            .map_or_else(|| column.name.clone(), |it| capitalised(&names.general(it)));
        Piece {
            side: column.side,
            at,
            arm: troops.arm,
            label: format!("{who}, {}", number(troops.men)),
        }
    };
    let retreats = episode.campaign_events().filter_map(|event| match event {
        Event::FellBack { column, from, path } if path[..] != [record.from] => Some(Track {
            side: names.campaign[*column].side,
            route: [&[*from], &path[..]].concat(),
            is_retreat: true,
        }),
        _ => None,
    });
    let tracks: Vec<_> = retreats.collect();
    let day = names.theatre.scenario.date(fight.turn);
    let (at, day) = (fight.site(names), date(day));
    let ByRole { attacker, defender } = ByRole::new(|role| {
        let general = record.troops[role].general.map(|it| names.general(it));
        general.unwrap_or_else(|| names.fighting(record.clash.columns[role]))
    });
    let place = names.area(record.at);
    let what = match record.walls {
        Some(_) => wordings![
            "{attacker} before {place}",
            "the assault on {place}",
            "the lines round {place}"
        ],
        None if defender.contains(&place) => wordings!["{attacker} {at}", "the attack on {place}"],
        None => wordings![
            "{attacker} against {defender} {at}",
            "{attacker} and {defender} {at}",
            "the two sides {at}",
            "the positions {at}",
            "the field {at}",
        ],
    };
    let caption = voice.say(&[what, wordings![", {day}", " on {day}"]]);
    let key = (!tracks.is_empty()).then(|| voice.may_say(&[wordings!["the retreat is dotted"]]));
    let caption = key.flatten().map_or(caption.clone(), |key| format!("{caption} {key}"));
    let pieces = vec![piece(Role::Defender, record.at), piece(Role::Attacker, record.from)];
    (Overlay { tracks, pieces, fight: Some(record.at) }, caption)
}

pub fn bill(fight: &Fight, Names { campaign, theatre, .. }: Names) -> Block {
    let record = &fight.record;
    Block::Bill(Vec::from([fight.own, !fight.own].map(|role| {
        let side = &theatre.scenario.sides[campaign[record.clash.columns[role]].side];
        let hurt = record.casualties[role].iter().filter(|regiment| regiment.lost > 0);
        let each = hurt.map(|it| {
            format!(
                "{}, {} of {}",
                campaign.regiment_name(it.regiment, theatre),
                number(it.lost),
                number(it.had)
            )
        });
        let (lost, had) = (number(record.losses()[role]), men(record.troops[role].men));
        (format!("{}: {lost} of {had}", side.name), each.collect())
    })))
}
