//! The faint grid, and the border with its references.

use kurbo::Vec2;

use super::pen::{CELL, INK, MARGIN, SEPIA, Svg, xy};
use crate::base::grid::Square;

pub fn grid(svg: &mut Svg, width: u8, height: u8, opacity: f64) {
    let (right, bottom) = (f64::from(width) * CELL, f64::from(height) * CELL);
    let down = (1..width).map(|x| format!("M{} 0V{bottom}", f64::from(x) * CELL));
    let across = (1..height).map(|y| format!("M0 {}H{right}", f64::from(y) * CELL));
    svg.stroke(
        &down.chain(across).collect::<String>(),
        SEPIA,
        0.5,
        &format!(r#"opacity="{opacity}""#),
    );
}

pub fn margins(svg: &mut Svg, width: u8, height: u8, font_size: u8) {
    let (right, bottom) = (f64::from(width) * CELL, f64::from(height) * CELL);
    for (out, line) in [(0.0, 1.0), (MARGIN - 10.0, 0.6), (MARGIN - 7.0, 2.0)] {
        let border =
            format!("M{}H{}V{}H{}Z", xy(Vec2::new(-out, -out)), right + out, bottom + out, -out);
        svg.stroke(&border, INK, line, r#"stroke-linejoin="miter""#);
    }
    svg.put(format_args!(r#"<g font-size="{font_size}" fill="{INK}" text-anchor="middle">"#));
    for x in 0..width {
        for y in [-6.0, bottom + 14.0] {
            svg.text(&Square::column_letters(x), Vec2::new((f64::from(x) + 0.5) * CELL, y), "");
        }
    }
    for y in 0..height {
        for x in [-10.0, right + 10.0] {
            svg.text(
                &(u16::from(y) + 1).to_string(),
                Vec2::new(x, (f64::from(y) + 0.5) * CELL + 4.0),
                "",
            );
        }
    }
    svg.raw("</g>");
}
