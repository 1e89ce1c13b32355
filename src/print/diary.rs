//! The diary as a page of the program, as a page that stands alone, as Markdown, and for a blog.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::paper;
use crate::base::words::as_markdown;
use crate::draw::{Figure, Undrawn};
use crate::game::{Anchor, Note};
use crate::prose::block::Block;
use crate::prose::diary::Diary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DiaryFormat"))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// One page with everything in it.
    Html,
    Markdown,
    /// HTML with no styles, tables or SVG, which blog editors would mangle.
    Blog,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Map(#[from] Undrawn),
    #[error(transparent)]
    Page(#[from] askama::Error),
}

/// The text, and the pictures that it names, by their paths from it.
pub struct Exported {
    pub text: String,
    pub pictures: Vec<(String, Vec<u8>)>,
}

#[derive(Serialize, Template)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[template(path = "diary.html")]
pub struct DiaryView {
    title: String,
    subtitle: String,
    /// What its maps are drawn with, as SVG.
    definitions: String,
    /// Only a page that stands alone has any.
    #[serde(skip)]
    fonts: Option<String>,
    passages: Vec<PassageView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PassageView {
    date: String,
    title: String,
    anchor: Anchor,
    blocks: Vec<BlockView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum BlockView {
    Prose {
        text: String,
    },
    Aside {
        text: String,
    },
    /// The picture is SVG, or else the address of a PNG.
    Map {
        picture: String,
        caption: String,
    },
    Bill {
        sides: Vec<(String, String)>,
    },
    Working {
        heading: String,
        lines: Vec<String>,
    },
    Note {
        note: Note,
        lines: Vec<String>,
        address: Option<String>,
    },
}

impl Diary {
    /// The ids of the photographs in it.
    pub fn photographs(&self) -> impl Iterator<Item = u32> {
        self.blocks()
            .filter_map(|block| if let Block::Note(note) = block { note.photograph } else { None })
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.passages.iter().flat_map(|passage| &passage.blocks)
    }

    /// For the program's own page, which fetches the photographs itself.
    pub fn view(&self) -> DiaryView {
        DiaryView { definitions: self.album.definitions(), ..self.view_with(Figure::svg, |_| None) }
    }

    /// `photographs` are those of [`Self::photographs`], as JPEG. Markdown names its pictures in `folder`.
    pub fn export(
        &self,
        format: Format,
        photographs: Vec<(u32, Vec<u8>)>,
        folder: &str,
    ) -> Result<Exported, ExportError> {
        let figures: Vec<_> = self
            .blocks()
            .filter_map(|block| if let Block::Map(figure) = block { Some(figure) } else { None })
            .collect();
        let to_draw = figures.par_iter().filter(|_| format != Format::Html);
        let pngs: Vec<_> =
            to_draw.map(|figure| self.album.png(figure)).collect::<Result<_, _>>()?;
        let mut pngs = pngs.into_iter();
        let pictures = std::cell::RefCell::new(Vec::new());
        let address = |kind: &str, bytes: &[u8]| match (format, kind) {
            (Format::Markdown, _) => {
                let (name, ending) =
                    if kind == "png" { ("map", "png") } else { ("photograph", "jpg") };
                let path = format!("{folder}/{name}-{}.{ending}", pictures.borrow().len() + 1);
                pictures.borrow_mut().push((path.clone(), bytes.to_vec()));
                path
            }
            _ => format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)),
        };
        let view = self.view_with(
            |figure| pngs.next().map_or_else(|| figure.svg(), |png| address("png", &png)),
            |id| {
                photographs
                    .iter()
                    .find(|known| known.0 == id)
                    .map(|(_, jpeg)| address("jpeg", jpeg))
            },
        );
        let text = match format {
            Format::Html => DiaryView {
                definitions: self.album.definitions(),
                fonts: Some(paper::fonts()),
                ..view
            }
            .render()?,
            Format::Blog => view.render()?,
            Format::Markdown => view.markdown(),
        };
        Ok(Exported { text, pictures: pictures.into_inner() })
    }

    fn view_with(
        &self,
        mut map: impl FnMut(&Figure) -> String,
        photograph: impl Fn(u32) -> Option<String>,
    ) -> DiaryView {
        let mut view = |block: &Block| match block {
            Block::Prose(text) => BlockView::Prose { text: text.clone() },
            Block::Aside(text) => BlockView::Aside { text: text.clone() },
            Block::Map(figure) => {
                BlockView::Map { picture: map(figure), caption: figure.caption.clone() }
            }
            Block::Bill(sides) => {
                let side = |(total, regiments): &(String, Vec<String>)| {
                    (
                        format!("{total}."),
                        if regiments.is_empty() {
                            String::new()
                        } else {
                            regiments.join("; ") + "."
                        },
                    )
                };
                BlockView::Bill { sides: sides.iter().map(side).collect() }
            }
            Block::Working(heading, lines) => {
                BlockView::Working { heading: heading.clone(), lines: lines.clone() }
            }
            Block::Note(note) => BlockView::Note {
                lines: note
                    .text
                    .lines()
                    .map(str::trim)
                    .filter(|line| !line.is_empty())
                    .map(str::to_owned)
                    .collect(),
                address: note.photograph.and_then(&photograph),
                note: note.clone(),
            },
        };
        let passages = self.passages.iter().map(|passage| PassageView {
            date: passage.date.clone(),
            title: passage.title.clone(),
            anchor: passage.anchor,
            blocks: passage.blocks.iter().map(&mut view).collect(),
        });
        DiaryView {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            definitions: String::new(),
            fonts: None,
            passages: passages.collect(),
        }
    }
}

impl DiaryView {
    fn markdown(&self) -> String {
        let between = |before: &str, text: &str, after: &str| {
            (!text.trim().is_empty())
                .then(|| format!("{before}{}{after}", as_markdown(text.trim())))
        };
        let mut parts = vec![between("# ", &self.title, ""), between("*", &self.subtitle, "*")];
        for passage in &self.passages {
            parts.extend([between("## ", &passage.date, ""), between("### ", &passage.title, "")]);
            for block in &passage.blocks {
                match block {
                    BlockView::Prose { text } => parts.push(between("", text, "")),
                    BlockView::Aside { text } => parts.push(between("*", text, "*")),
                    BlockView::Map { picture, caption } => parts.extend([
                        between("![Map: ", caption, &format!("]({picture})")),
                        between("*", caption, "*"),
                    ]),
                    BlockView::Bill { sides } => {
                        parts.push(Some("**The butcher’s bill**".into()));
                        parts.extend(sides.iter().map(|(total, regiments)| {
                            between(
                                "- **",
                                total,
                                format!("** {}", as_markdown(regiments)).trim_end(),
                            )
                        }));
                    }
                    BlockView::Working { heading, lines } => {
                        let lines: Vec<_> =
                            lines.iter().filter_map(|line| between("- ", line, "")).collect();
                        parts.extend([between("**", heading, "**"), Some(lines.join("\n"))]);
                    }
                    BlockView::Note { lines, address, .. } => {
                        let lines: Vec<_> =
                            lines.iter().filter_map(|line| between("> ", line, "")).collect();
                        parts.extend([
                            address.as_ref().map(|address| format!("![Photograph]({address})")),
                            Some(lines.join("\n>\n")),
                        ]);
                    }
                }
            }
        }
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
            + "\n"
    }
}
