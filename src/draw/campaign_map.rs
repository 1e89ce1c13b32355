//! The campaign map, in the manner of a staff map.

use super::pen::{CELL, Svg};
use super::{flat, frame, lettering, network, relief, scenery};
use crate::systems::campaign::Theatre;

/// The ground, and the symbols that pieces are drawn with. It shows nothing that changes in play.
pub fn campaign_map(theatre: &Theatre) -> String {
    let map = theatre.map();
    let size = (f64::from(map.ground.width()) * CELL, f64::from(map.ground.height()) * CELL);
    let mut svg = Svg::open(size, &theatre.scenario.title);
    svg.raw(include_str!("symbols.svg"));
    svg.clipped(size, |svg| {
        match &map.picture {
            Some(backdrop) => {
                flat::picture(svg, backdrop, size);
                flat::tints(svg, map);
                frame::grid(svg, map.ground.width(), map.ground.height(), 0.9);
            }
            None => staff_map(svg, theatre),
        }
        network::river_marks(svg, theatre);
    });
    lettering::places(&mut svg, map);
    lettering::labels(&mut svg, &theatre.scenario);
    frame::margins(&mut svg, map.ground.width(), map.ground.height(), 12);
    svg.close()
}

fn staff_map(svg: &mut Svg, theatre: &Theatre) {
    let map = theatre.map();
    scenery::washes(svg, map);
    network::country(svg, theatre);
    relief::hachures(svg, map);
    scenery::vegetation(svg, map);
    scenery::lines(svg, map);
    network::rivers(svg, theatre);
    scenery::sea(svg, map);
    frame::grid(svg, map.ground.width(), map.ground.height(), 0.2);
    network::roads(svg, theatre);
}
