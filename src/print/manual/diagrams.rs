//! The chapters' diagrams: images in the repository, and part of the page in the program.

use pulldown_cmark::{Event, Tag, TagEnd};

/// Each under the path by which the chapters link to it. They end up on one page, so no two may
/// use the same id.
pub const DIAGRAMS: [(&str, &str); 5] = [
    ("diagrams/formations.svg", include_str!("../../../docs/manual/diagrams/formations.svg")),
    ("diagrams/moving.svg", include_str!("../../../docs/manual/diagrams/moving.svg")),
    ("diagrams/firing.svg", include_str!("../../../docs/manual/diagrams/firing.svg")),
    ("diagrams/melee.svg", include_str!("../../../docs/manual/diagrams/melee.svg")),
    ("diagrams/rout.svg", include_str!("../../../docs/manual/diagrams/rout.svg")),
];

/// Puts each diagram in the place of its image, with the image's text as its label.
pub fn inline<'a>(mut events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut inlined = Vec::new();
    while let Some(event) = events.next() {
        let diagram = match &event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                DIAGRAMS.iter().find(|(path, _)| *path == &**dest_url)
            }
            _ => None,
        };
        inlined.push(diagram.map_or(event, |(_, svg)| {
            let opening = format!("<svg aria-label=\"{}\"", label(&mut events));
            Event::InlineHtml(svg.replacen("<svg", &opening, 1).into())
        }));
    }
    inlined
}

/// Takes the rest of an image, and gives its text as the value of an attribute.
fn label<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let inside = events.take_while(|event| *event != Event::End(TagEnd::Image));
    let words = inside.map(|event| match event {
        Event::Text(text) => text.replace('&', "&amp;").replace('"', "&quot;"),
        Event::SoftBreak => " ".to_owned(),
        _ => String::new(),
    });
    words.collect()
}
