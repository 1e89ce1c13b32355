//! The diary as a page of the program, as a page that stands alone, as Markdown, and for a blog.

use std::cell::RefCell;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::paper;
use crate::base::words::as_markdown;
use crate::draw::{Figure, Undrawn};
use crate::files::photograph::{BadPicture, for_a_blog};
use crate::game::{Anchor, Note, Paragraph};
use crate::prose::block::Block;
use crate::prose::diary::Diary;

/// Is told the place of each picture as it is begun, and how many there are.
pub type Watcher = fn(usize, usize);

/// In bytes. Blog hosts balk at a post of half a megabyte.
const LARGEST_POST: usize = 450_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DiaryFormat"))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// One page with everything in it.
    Html,
    Markdown,
    /// HTML with no styles, tables or SVG, which blog editors would mangle.
    Blog,
    /// The same, with a mark in the place of each picture.
    BlogWords,
    /// The pictures for those marks.
    BlogPictures,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Map(#[from] Undrawn),
    #[error(transparent)]
    Picture(#[from] BadPicture),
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
    /// Whether each picture is only named, for the player to upload.
    #[serde(skip)]
    has_marks: bool,
    passages: Vec<PassageView>,
    /// The dates of each that has been exported.
    instalments: Vec<String>,
    /// Whether the computer's plans can be asked for.
    has_hindsight: bool,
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
    /// In the player's own words, if he has rewritten it: then it has his note, and what we say there.
    Prose {
        text: String,
        paragraph: Paragraph,
        rewritten: Option<(u32, String)>,
    },
    Aside {
        text: String,
    },
    /// The picture is SVG, or else an address.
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

#[derive(Clone, Copy)]
enum Source<'a> {
    Map(&'a Figure),
    Photograph(&'a [u8]),
}

fn embedded(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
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
    /// A post that would be too large with its pictures has marks instead.
    pub fn export(
        &self,
        format: Format,
        photographs: &[(u32, Vec<u8>)],
        folder: &str,
        watcher: Watcher,
    ) -> Result<Exported, ExportError> {
        let photograph = |id| photographs.iter().find(|it| it.0 == id).map(|it| &it.1[..]);
        if format == Format::Html {
            let view = self.view_with(Figure::svg, |id| photograph(id).map(embedded));
            let (definitions, fonts) = (self.album.definitions(), Some(paper::fonts()));
            let text = DiaryView { definitions, fonts, ..view }.render()?;
            return Ok(Exported { text, pictures: Vec::new() });
        }
        let sources: Vec<_> = (self.blocks())
            .filter_map(|block| match block {
                Block::Map(figure) => Some(Source::Map(figure)),
                Block::Note(note) => note.photograph.and_then(photograph).map(Source::Photograph),
                _ => None,
            })
            .collect();
        let names = (1..).zip(&sources).map(|(number, source)| match (format, source) {
            (Format::Markdown, Source::Map(_)) => format!("{folder}/map-{number}.png"),
            (Format::Markdown, _) => format!("{folder}/photograph-{number}.jpg"),
            _ => format!("picture-{number:02}.jpg"),
        });
        let names: Vec<_> = names.collect();
        let wanted = sources.par_iter().enumerate().filter(|_| format != Format::BlogWords);
        let drawn = wanted.map(|(place, source)| {
            watcher(place, sources.len());
            Ok(match (format, *source) {
                (Format::Markdown, Source::Map(figure)) => self.album.png(figure)?,
                (_, Source::Map(figure)) => {
                    for_a_blog(&self.album.png(figure)?, format == Format::Blog)?
                }
                (Format::Blog, Source::Photograph(jpeg)) => for_a_blog(jpeg, true)?,
                (_, Source::Photograph(jpeg)) => jpeg.to_vec(),
            })
        });
        let drawn: Vec<_> = drawn.collect::<Result<_, ExportError>>()?;
        let with = |addresses: Vec<String>| {
            let addresses = RefCell::new(addresses.into_iter());
            let next = || addresses.borrow_mut().next();
            self.view_with(|_| next().unwrap_or_default(), |id| photograph(id).and_then(|_| next()))
        };
        let whole_post = (format == Format::Blog)
            .then(|| with(drawn.iter().map(|jpeg| embedded(jpeg)).collect()).render())
            .transpose()?;
        let text = match whole_post {
            Some(post) if post.len() <= LARGEST_POST => post,
            _ if format == Format::Markdown => with(names.clone()).markdown(),
            _ => DiaryView { has_marks: true, ..with(names.clone()) }.render()?,
        };
        Ok(Exported { text, pictures: names.into_iter().zip(drawn).collect() })
    }

    fn view_with(
        &self,
        mut map: impl FnMut(&Figure) -> String,
        photograph: impl Fn(u32) -> Option<String>,
    ) -> DiaryView {
        let mut view = |block: &Block, paragraph| match block {
            Block::Prose(text) => {
                BlockView::Prose { text: text.clone(), paragraph, rewritten: None }
            }
            Block::Rewritten(note, ours) => BlockView::Prose {
                text: note.text.clone(),
                paragraph,
                rewritten: Some((note.id, ours.clone())),
            },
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
            blocks: (passage.blocks.iter())
                .scan(0, |place, block| {
                    let paragraph = Paragraph {
                        from: passage.first_moment,
                        entry: passage.entry,
                        place: *place,
                    };
                    *place += u32::from(matches!(block, Block::Prose(_) | Block::Rewritten(..)));
                    Some(view(block, paragraph))
                })
                .collect(),
        });
        DiaryView {
            title: self.title.clone(),
            subtitle: self.subtitle.clone(),
            definitions: String::new(),
            fonts: None,
            has_marks: false,
            passages: passages.collect(),
            instalments: self.instalments.clone(),
            has_hindsight: self.has_hindsight,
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
                    BlockView::Prose { text, .. } => {
                        parts.extend(text.lines().map(|it| between("", it, "")))
                    }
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
