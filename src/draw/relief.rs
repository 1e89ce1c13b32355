//! Smooth fields made from squares: their outlines, and hills drawn in hachures.

use contour::ContourBuilder;
use kurbo::Vec2;

use super::pen::{CELL, Noise, SEPIA, Svg, direction, square_at, xy};
use crate::base::grid::{Facing, Grid, Square};
use crate::model::army::Terrain;
use crate::systems::campaign::{Ground, Map};

/// Samples taken over a whole map at most. A large map is drawn more coarsely.
const MOST_SAMPLES: f64 = 160_000.0;
const FINEST_STEP: f64 = 4.0;
/// The rise from one ring of hachures to the next.
const CONTOUR_INTERVAL: f64 = 0.115;

/// A value that varies smoothly over a map and a little beyond its edges.
pub struct Field {
    step: f64,
    columns: usize,
    rows: usize,
    values: Vec<f64>,
}

impl Field {
    /// Blends the values of the squares, with edges that stray by up to `roughness`.
    pub fn blended<T: Copy>(ground: &Grid<T>, roughness: f64, value: impl Fn(T) -> f64) -> Self {
        let (width, height) =
            ((f64::from(ground.width()) + 2.0) * CELL, (f64::from(ground.height()) + 2.0) * CELL);
        let step = (width * height / MOST_SAMPLES).sqrt().max(FINEST_STEP);
        let mut field = Self {
            step,
            columns: (width / step) as usize,
            rows: (height / step) as usize,
            values: Vec::new(),
        };
        let noise = Noise::new(3, CELL * 2.2, 3);
        let sample = |point: Vec2| {
            ground.get(square_at(point, ground.last_square())).map_or(0.0, |&cell| value(cell))
        };
        let values = field.points().map(|point| {
            // A quadratic spline over the nine nearest squares.
            let point = point + noise.shift(point) * roughness;
            let weights = |along: f64| {
                let t = (along / CELL).rem_euclid(1.0);
                [(-CELL, (1.0 - t).powi(2) / 2.0), (0.0, 0.5 + t - t * t), (CELL, t * t / 2.0)]
            };
            let across = weights(point.x);
            (weights(point.y).iter())
                .flat_map(|&(dy, down)| {
                    across.iter().map(move |&(dx, right)| (Vec2::new(dx, dy), down * right))
                })
                .map(|(offset, weight)| sample(point + offset) * weight)
                .sum()
        });
        field.values = values.collect();
        field
    }

    /// Changes each value according to where it is.
    pub fn shaped(mut self, shape: impl Fn(Vec2, f64) -> f64) -> Self {
        self.values =
            self.points().zip(&self.values).map(|(point, &value)| shape(point, value)).collect();
        self
    }

    fn points(&self) -> impl Iterator<Item = Vec2> + use<> {
        let (columns, step) = (self.columns, self.step);
        (0..columns * self.rows).map(move |index| {
            Vec2::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5) * step
                - Vec2::new(CELL, CELL)
        })
    }

    fn at(&self, point: Vec2) -> f64 {
        let Vec2 { x, y } =
            (point + Vec2::new(CELL, CELL)) * (1.0 / self.step) - Vec2::new(0.5, 0.5);
        let value = |dx: usize, dy: usize| {
            self.values[(y as usize + dy).min(self.rows - 1) * self.columns
                + (x as usize + dx).min(self.columns - 1)]
        };
        let row = |dy| value(0, dy) + (value(1, dy) - value(0, dy)) * x.fract();
        row(0) + (row(1) - row(0)) * y.fract()
    }

    /// The way downhill, as long as the slope is steep.
    fn fall(&self, point: Vec2) -> Vec2 {
        let drop = |offset: Vec2| (self.at(point - offset) - self.at(point + offset)) / self.step;
        Vec2::new(drop(Vec2::new(self.step / 2.0, 0.0)), drop(Vec2::new(0.0, self.step / 2.0)))
    }

    /// The closed lines along which the field has this value.
    fn rings(&self, level: f64) -> Vec<Vec<Vec2>> {
        let builder = ContourBuilder::new(self.columns, self.rows, true);
        let builder = builder.x_step(self.step).y_step(self.step).x_origin(-CELL).y_origin(-CELL);
        let lines = builder.lines(&self.values, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| line.geometry().iter());
        rings.map(|ring| ring.coords().map(|at| Vec2::new(at.x, at.y)).collect()).collect()
    }

    /// Path data for everything above a level.
    pub fn outline(&self, level: f64) -> String {
        let rings = self.rings(level).into_iter().map(|ring| {
            let points: Vec<_> = ring.iter().copied().map(xy).collect();
            format!("M{}Z", points.join(" "))
        });
        rings.collect()
    }
}

pub fn hachures(svg: &mut Svg, map: &Map) {
    let is_high =
        |square: Option<Square>| square.is_some_and(|at| map.ground_at(at) == Ground::Mountains);
    let heights =
        Grid::new(map.ground.width(), map.ground.height(), |square| match map.ground_at(square) {
            // The heart of a range is higher than its edges.
            Ground::Mountains => {
                0.62 + 0.075
                    * Facing::ALL.iter().filter(|&&way| is_high(square.step(way))).count() as f64
            }
            ground if ground.terrain() == Some(Terrain::Rough) => 0.17,
            _ => 0.0,
        });
    draw_hills(svg, Field::blended(&heights, 9.0, |height| height));
}

/// Short strokes down the slope from each contour, heavier where it is steep or in shadow.
pub fn draw_hills(svg: &mut Svg, height: Field) {
    let (spurs, hand) = (Noise::new(11, CELL * 3.4, 1), Noise::new(5, 3.0, 1));
    let height = height.shaped(|point, rise| rise * (1.1 - 0.62 * spurs.at(point).abs()));
    svg.fill(&height.outline(0.14), "#c9a870", 0.16);
    svg.fill(&height.outline(0.45), "#b58f58", 0.14);

    let spacing = height.step * 0.72;
    let mut weights = [const { (String::new(), Vec2::new(0.0, 0.0)) }; 4];
    for level in (2..12).map(|ring| f64::from(ring) * CONTOUR_INTERVAL) {
        for top in height.rings(level).iter().flat_map(|ring| spaced(ring, spacing)) {
            let fall = height.fall(top);
            let reach = (CONTOUR_INTERVAL / fall.length().max(1e-6)).min(height.step * 2.4);
            let stroke = direction(fall) * (reach * (0.92 + 0.2 * hand.at(top)));
            // The light is from the north-west.
            let shadow = (direction(fall).x + direction(fall).y) * 0.7;
            let weight = (0.6 + fall.length() * 40.0 + shadow * 1.5).clamp(0.0, 3.0) as usize;
            // Each stroke is placed from the end of the last, in tenths, which halves the file.
            let (path, pen) = &mut weights[weight];
            let tenths =
                |point: Vec2| Vec2::new((point.x * 10.0).round(), (point.y * 10.0).round());
            let (start, stroke) = (tenths(top), tenths(stroke));
            *path += &format!("m{}l{}", xy(start - *pen), xy(stroke));
            *pen = start + stroke;
        }
    }
    for ((path, _), width) in weights.iter().zip([3.5, 6.0, 9.5, 13.5]) {
        svg.stroke(
            path,
            SEPIA,
            width * height.step / FINEST_STEP,
            r#"opacity=".68" transform="scale(.1)""#,
        );
    }
}

/// Points at even distances along a line.
fn spaced(line: &[Vec2], spacing: f64) -> Vec<Vec2> {
    let mut points = Vec::new();
    let mut ahead = 0.0;
    for pair in line.windows(2) {
        let leg = pair[1] - pair[0];
        while ahead < leg.length() {
            points.push(pair[0] + direction(leg) * ahead);
            ahead += spacing;
        }
        ahead -= leg.length();
    }
    points
}
