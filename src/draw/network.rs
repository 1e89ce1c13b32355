//! The areas themselves. Roads and rivers are drawn along the legal steps, so that what looks
//! joined is joined.

use std::collections::BTreeSet;

use kurbo::Vec2;

use super::flat;
use super::pen::{CELL, INK, Svg, WATER, WATER_INK, curve, middle, xy};
use crate::base::grid::{Facing, Square};
use crate::model::army::Terrain;
use crate::systems::campaign::{Ground, Map, PlaceKind, Theatre, Travel};

/// Green for open areas and brown for rough, as in the off-table article.
pub fn country(svg: &mut Svg, theatre: &Theatre) {
    let map = theatre.map();
    for (terrain, colour, opacity) in
        [(Terrain::Open, "#a3b96f", 0.34), (Terrain::Rough, "#b07c42", 0.36)]
    {
        if is_mostly_plain(map) {
            flat::fill(svg, map, colour, opacity, |ground| {
                ground.carries(Travel::ByLand) && ground.terrain() == Some(terrain)
            });
            continue;
        }
        let areas = map.ground.squares().filter(|&area| map.carries(area, Travel::ByLand));
        let halves =
            areas.filter(|&area| map.ground_at(area).terrain() == Some(terrain)).map(|area| {
                let centre = middle(area);
                let steps = theatre.steps(area, Travel::ByLand).into_iter();
                let alike = |next: Square| map.ground_at(next).terrain() == Some(terrain);
                let reach =
                    |next| centre + (middle(next) - centre) * if alike(next) { 0.5 } else { 0.2 };
                format!("M{centre}h0", centre = xy(centre))
                    + &steps
                        .map(|next| format!("M{centre}L{}", xy(reach(next)), centre = xy(centre)))
                        .collect::<String>()
            });
        svg.stroke(
            &halves.collect::<String>(),
            colour,
            CELL * 0.62,
            &format!(r#"opacity="{opacity}""#),
        );
    }
}

fn is_mostly_plain(map: &Map) -> bool {
    flat::is_too_much(map, |ground| ground.carries(Travel::ByLand))
}

pub fn rivers(svg: &mut Svg, theatre: &Theatre) {
    let map = theatre.map();
    let reaches =
        chains(areas(map, Travel::ByWater), |area| theatre.steps(area, Travel::ByWater).to_vec());
    let path: String = (reaches.iter())
        .map(|reach| {
            let outlet = |end: Option<&Square>| {
                end.filter(|&&end| theatre.steps(end, Travel::ByWater).len() < 2)
                    .and_then(|&end| outlet(map, end))
            };
            let points = reach.iter().map(|&area| middle(area));
            curve(
                &outlet(reach.first())
                    .into_iter()
                    .chain(points)
                    .chain(outlet(reach.last()))
                    .collect::<Vec<_>>(),
                7.0,
            )
        })
        .collect();
    river_banks(svg, &path, 1.0);
}

pub fn river_banks(svg: &mut Svg, path: &str, breadth: f64) {
    svg.stroke(path, WATER_INK, 11.5 * breadth + 2.0, "");
    svg.stroke(path, WATER, 11.5 * breadth, "");
    svg.stroke(path, "#cfe2e0", 5.0 * breadth, "");
}

fn areas(map: &Map, travel: Travel) -> Vec<Square> {
    map.ground.squares().filter(|&area| map.carries(area, travel)).collect()
}

/// The river's areas, cataracts and bridges, which go over the roads.
pub fn river_marks(svg: &mut Svg, theatre: &Theatre) {
    let map = theatre.map();
    for area in map.ground.squares().filter(|&area| map.carries(area, Travel::ByWater)) {
        let steps = theatre.steps(area, Travel::ByWater);
        let [from, to] = [steps.first(), steps.get(1)].map(|end| middle(*end.unwrap_or(&area)));
        let symbol = match (map.places.get(&area).map(|place| place.kind), map.ground_at(area)) {
            (Some(PlaceKind::Location), _) => continue,
            (Some(PlaceKind::Cataract), _) => "cataract",
            (_, Ground::Crossing(_)) => "bridge",
            _ => "reach",
        };
        svg.symbol(symbol, middle(area), (to - from).angle().to_degrees());
    }
}

/// Where a river that ends in `area` runs on to: the sea, or off the map.
fn outlet(map: &Map, area: Square) -> Option<Vec2> {
    let mut ways = Facing::ALL;
    ways.sort_by_key(|way| way.is_diagonal());
    let way = ways.into_iter().find(|&way| {
        area.step(way)
            .and_then(|next| map.ground.get(next))
            .is_none_or(|&ground| ground == Ground::Sea)
    })?;
    let (dx, dy) = way.offset();
    Some(middle(area) + Vec2::new(dx.into(), dy.into()) * (CELL * 1.2))
}

pub fn roads(svg: &mut Svg, theatre: &Theatre) {
    let map = theatre.map();
    // An open plain, where every step is legal, would be all road.
    let on_a_plain = |area: Square| {
        Facing::ALL
            .iter()
            .all(|&way| area.step(way).is_some_and(|s| map.carries(s, Travel::ByLand)))
    };
    let roads = chains(areas(map, Travel::ByLand), |area| {
        theatre
            .steps(area, Travel::ByLand)
            .into_iter()
            .filter(|&next| !on_a_plain(area) && !on_a_plain(next))
            .collect()
    });
    let path: String = roads
        .iter()
        .map(|road| curve(&road.iter().map(|&a| middle(a)).collect::<Vec<_>>(), 5.5))
        .collect();
    svg.stroke(&path, INK, 3.8, r#"opacity=".85""#);
    svg.stroke(&path, "#f7e9c0", 2.2, "");
    let is_marked = !is_mostly_plain(map);
    for area in map.ground.squares().filter(|area| is_marked && !map.places.contains_key(area)) {
        match map.ground_at(area) {
            Ground::Land(Terrain::Open) => svg.symbol("open", middle(area), 0.0),
            Ground::Land(Terrain::Rough) => svg.symbol("rough", middle(area), 0.0),
            _ => {}
        }
    }
}

/// Breaks a network into runs from one junction or end to the next.
pub fn chains(mut starts: Vec<Square>, links: impl Fn(Square) -> Vec<Square>) -> Vec<Vec<Square>> {
    // Only a closed ring has to be started in the middle.
    starts.sort_by_cached_key(|&area| links(area).len() == 2);
    let mut drawn = BTreeSet::new();
    let mut chains = Vec::new();
    for start in starts {
        for first in links(start) {
            let mut chain = vec![start];
            let (mut here, mut onward) = (start, Some(first));
            while let Some(next) =
                onward.filter(|&next| drawn.insert((here.min(next), here.max(next))))
            {
                chain.push(next);
                onward = match links(next)[..] {
                    [a, b] => Some(if a == here { b } else { a }),
                    _ => None,
                };
                here = next;
            }
            chains.extend((chain.len() > 1).then_some(chain));
        }
    }
    chains
}
