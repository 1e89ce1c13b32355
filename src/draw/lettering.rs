//! Named places, with their names put where they hide least, and the larger lettering.

use kurbo::Vec2;

use super::pen::{CELL, INK, PAPER, SEPIA, Svg, WATER_INK, middle, xy};
use crate::base::grid::Square;
use crate::base::words::capitalised;
use crate::systems::campaign::{Ground, Label, LabelStyle, Map, Place, PlaceKind, Scenario};

/// The room that a name takes up.
#[derive(Clone, Copy)]
struct Room {
    centre: Vec2,
    half: Vec2,
}

impl Room {
    fn overlap(self, other: Self) -> f64 {
        let apart = self.centre - other.centre;
        let along = |apart: f64, a: f64, b: f64| (a + b - apart.abs()).clamp(0.0, 2.0 * a.min(b));
        along(apart.x, self.half.x, other.half.x) * along(apart.y, self.half.y, other.half.y)
    }
}

pub fn places(svg: &mut Svg, map: &Map) {
    let mut places: Vec<_> = map.places.iter().collect();
    places.sort_by_key(|(_, place)| (!place.objective, place.kind != PlaceKind::Location));
    // A town's flag flies to the upper right of it.
    let towns = places.iter().filter(|(_, place)| place.kind == PlaceKind::Location);
    let flag = |&(&area, _)| Room {
        centre: middle(area) + Vec2::new(14.0, -25.0),
        half: Vec2::new(9.0, 9.0),
    };
    let mut taken: Vec<Room> = towns.map(flag).collect();
    for (&area, place) in places {
        let centre = middle(area);
        match place.kind {
            PlaceKind::Location if place.objective => svg.symbol("objective", centre, 0.0),
            PlaceKind::Location => svg.symbol("town", centre, 0.0),
            PlaceKind::Event => svg.symbol("event", centre, 0.0),
            PlaceKind::Landmark if !matches!(map.ground_at(area), Ground::Crossing(_)) => {
                svg.symbol("landmark", centre, 0.0)
            }
            PlaceKind::Landmark | PlaceKind::Cataract => {}
        }
        if place.depot {
            svg.symbol("depot", centre + Vec2::new(-17.0, -17.0), 0.0);
        }
        let (name, size, style) = name_style(place);
        let letter_width = if place.objective {
            0.78
        } else if place.kind == PlaceKind::Location {
            0.5
        } else {
            0.41
        };
        let half = Vec2::new(name.chars().count() as f64 * size * letter_width, size * 0.9) * 0.5;
        let room = clearest_room(map, area, half, &taken);
        taken.push(Room { half: half + Vec2::new(14.0, 3.0), ..room });
        let style = format!(
            r#"font-size="{size}" {style} text-anchor="middle" stroke="{PAPER}" stroke-opacity=".85" stroke-width="3.5" paint-order="stroke""#
        );
        svg.text(&name, room.centre + Vec2::new(0.0, size * 0.3), &style);
    }
}

fn name_style(place: &Place) -> (String, f64, String) {
    let name = capitalised(&place.name);
    match place.kind {
        PlaceKind::Location if place.objective => (
            name.to_uppercase(),
            16.0,
            format!(r#"fill="{INK}" font-weight="600" letter-spacing="1.3""#),
        ),
        PlaceKind::Location => (name, 16.0, format!(r#"fill="{INK}" font-weight="600""#)),
        PlaceKind::Cataract => (name, 13.0, r##"fill="#2f5868" font-style="italic""##.to_owned()),
        PlaceKind::Event | PlaceKind::Landmark => {
            (name, 13.0, format!(r#"fill="{INK}" font-style="italic""#))
        }
    }
}

fn clearest_room(map: &Map, area: Square, half: Vec2, taken: &[Room]) -> Room {
    let centre = middle(area);
    let clear = if map.is(area, PlaceKind::Location) { 19.0 } else { 12.0 };
    let corner = middle(map.ground.last_square()) + Vec2::new(CELL, CELL) * 0.5;
    let sheet = Room { centre: corner * 0.5, half: corner * 0.5 };
    let nearby: Vec<_> = (area.y.saturating_sub(2)..=area.y.saturating_add(2))
        .flat_map(|y| {
            (area.x.saturating_sub(5)..=area.x.saturating_add(5)).map(move |x| Square { x, y })
        })
        .collect();
    let hidden = |room: Room| {
        let under = nearby.iter().map(|&square| {
            let (weight, size) = match map.ground_at(square) {
                _ if map.places.contains_key(&square) => (6.0, 16.0),
                ground if ground.terrain().is_some() => (2.0, 14.0),
                Ground::Mountains => (0.15, 20.0),
                _ => (0.0, 0.0),
            };
            weight * room.overlap(Room { centre: middle(square), half: Vec2::new(size, size) })
        });
        let off_the_sheet = room.overlap(room) - room.overlap(sheet);
        under.sum::<f64>()
            + 8.0 * (off_the_sheet + taken.iter().map(|&other| room.overlap(other)).sum::<f64>())
    };
    let ways = [
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, -1.0),
        (0.0, 1.0),
        (1.0, -1.0),
        (-1.0, -1.0),
        (1.0, 1.0),
        (-1.0, 1.0),
    ];
    let rooms = ways.map(|(dx, dy): (f64, f64)| {
        let clear = if dx * dy == 0.0 { clear } else { clear * 0.62 };
        Room { centre: centre + Vec2::new(dx * (half.x + clear), dy * (half.y + clear)), half }
    });
    rooms
        .into_iter()
        .min_by(|&a, &b| hidden(a).total_cmp(&hidden(b)))
        .unwrap_or(Room { centre, half })
}

pub fn labels(svg: &mut Svg, scenario: &Scenario) {
    for Label { text, at, style, angle } in &scenario.map.labels {
        let centre = middle(*at);
        let (text, attributes) = match style {
            LabelStyle::Title => {
                cartouche(svg, &scenario.title, text, centre);
                continue;
            }
            LabelStyle::Region => (
                text.to_uppercase(),
                format!(r#"font-size="21" letter-spacing="9" fill="{SEPIA}" fill-opacity=".8""#),
            ),
            LabelStyle::Water => (
                text.clone(),
                format!(
                    r#"font-size="19" font-style="italic" letter-spacing="3" fill="{WATER_INK}""#
                ),
            ),
            LabelStyle::Hills => (
                text.clone(),
                format!(
                    r#"font-size="15" font-style="italic" letter-spacing="2" fill="{INK}" stroke="{PAPER}" stroke-opacity=".8" stroke-width="4" paint-order="stroke""#
                ),
            ),
        };
        svg.text(
            &text,
            centre + Vec2::new(0.0, 6.0),
            &format!(
                r#"{attributes} text-anchor="middle" transform="rotate({angle} {centre})""#,
                centre = xy(centre)
            ),
        );
    }
}

fn cartouche(svg: &mut Svg, title: &str, subtitle: &str, centre: Vec2) {
    let width =
        (title.chars().count() as f64 * 11.0).max(subtitle.chars().count() as f64 * 6.2) + 36.0;
    for (inset, line) in [(0.0, 1.8), (4.0, 0.6)] {
        let (Vec2 { x, y }, wide, high) = (
            centre - Vec2::new(width / 2.0 - inset, 44.0 - inset),
            width - 2.0 * inset,
            88.0 - 2.0 * inset,
        );
        svg.put(format_args!(r#"<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="{PAPER}" stroke="{INK}" stroke-width="{line}"/>"#));
    }
    svg.text(
        title,
        centre - Vec2::new(0.0, 7.0),
        &format!(r#"font-size="25" font-weight="600" fill="{INK}" text-anchor="middle""#),
    );
    svg.symbol("flourish", centre + Vec2::new(0.0, 5.0), 0.0);
    svg.text(
        subtitle,
        centre + Vec2::new(0.0, 26.0),
        &format!(r#"font-size="15" font-style="italic" fill="{INK}" text-anchor="middle""#),
    );
    svg.symbol("compass", centre + Vec2::new(0.0, 112.0), 0.0);
}
