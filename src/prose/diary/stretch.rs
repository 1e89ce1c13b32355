//! The marches from one fight to the next, shared out among maps that can be read.

use super::dates;
use super::episodes::Episode;
use crate::base::grid::Square;
use crate::base::words::{capitalised, list, number};
use crate::draw::{Overlay, Piece, Track};
use crate::prose::names::Names;
use crate::systems::campaign::{ColumnId, Event, Turn};

/// The squares that the marches on one map may span. More would make its lettering too small.
const WIDEST: u8 = 17;
const DEEPEST: u8 = 19;
/// The squares from a fight within which a march is drawn on the same map.
const APPROACH: u8 = 6;
/// The areas marched that earn a map, if it is not the only one.
const WORTH_A_MAP: usize = 4;

#[derive(Default)]
pub struct Stretch {
    sheets: Vec<Sheet>,
    /// Where each enemy column was last seen.
    enemies: Vec<(ColumnId, Piece)>,
}

struct Sheet {
    turns: (Turn, Turn),
    /// Each column's unbroken tracks, and how it ended the last.
    marches: Vec<(ColumnId, Track, Piece)>,
}

impl Sheet {
    fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.marches.iter().flat_map(|(_, track, _)| track.route.iter().copied())
    }

    fn has_room_for(&self, more: &[Square]) -> bool {
        let all = self.squares().chain(more.iter().copied());
        let span = |of: fn(Square) -> u8| {
            all.clone().map(of).max().unwrap_or(0) - all.clone().map(of).min().unwrap_or(0)
        };
        span(|at| at.x) <= WIDEST && span(|at| at.y) <= DEEPEST
    }
}

impl Stretch {
    pub fn extend(&mut self, episode: &Episode, names: Names) {
        let mut turn = episode.first_turn;
        for event in episode.campaign_events() {
            match *event {
                Event::TurnBegan { turn: next } => turn = next,
                Event::Moved { column, from, ref path, troops, .. }
                    if names.campaign[column].side == names.side && !path.is_empty() =>
                {
                    let label = troops.general.map_or_else(
                        || names.campaign[column].name.clone(),
                        |general| capitalised(&names.general(general)),
                    );
                    let piece = Piece {
                        side: names.side,
                        at: path[path.len() - 1],
                        arm: troops.arm,
                        label,
                    };
                    self.add(column, [&[from], &path[..]].concat(), piece, turn);
                }
                Event::Sighted { column, at, men, arm } if !names.is_a_garrison(column) => {
                    self.enemies.retain(|&(other, _)| other != column);
                    self.enemies.push((
                        column,
                        Piece { side: !names.side, at, arm, label: format!("c. {}", number(men)) },
                    ));
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, column: ColumnId, route: Vec<Square>, piece: Piece, turn: Turn) {
        let has_it = |sheet: &Sheet| sheet.marches.iter().any(|march| march.0 == column);
        let roomy = self.sheets.iter().enumerate().filter(|(_, sheet)| sheet.has_room_for(&route));
        let place = roomy
            .max_by_key(|&(_, sheet)| has_it(sheet))
            .map(|(place, _)| place)
            .unwrap_or_else(|| {
                self.sheets.push(Sheet { turns: (turn, turn), marches: Vec::new() });
                self.sheets.len() - 1
            });
        let sheet = &mut self.sheets[place];
        sheet.turns.1 = turn;
        match sheet
            .marches
            .iter_mut()
            .rfind(|march| march.0 == column)
            .filter(|march| march.2.at.distance(route[0]) <= 1)
        {
            Some((_, track, end)) => {
                track.route.extend(route);
                track.route.dedup();
                *end = piece;
            }
            None => sheet.marches.push((
                column,
                Track { side: piece.side, route, is_retreat: false },
                piece,
            )),
        }
    }

    /// Takes out the short marches that led up to a fight, which its own map has room for.
    pub fn approach_to(&mut self, field: Square) -> Vec<Track> {
        let is_an_approach = |sheet: &mut Sheet| {
            sheet.marches.len() == 1 && sheet.squares().all(|at| at.distance(field) <= APPROACH)
        };
        self.sheets
            .extract_if(.., is_an_approach)
            .flat_map(|sheet| sheet.marches)
            .map(|(_, track, _)| track)
            .collect()
    }

    /// Each with its caption.
    pub fn sheets(self, names: Names) -> Vec<(Overlay, String)> {
        let is_alone = self.sheets.len() == 1;
        let sheets =
            self.sheets.iter().filter(|sheet| is_alone || sheet.squares().count() > WORTH_A_MAP);
        let drawn = sheets.map(|sheet| {
            let latest = sheet.marches.iter().enumerate().filter(|(place, march)| {
                sheet.marches[place + 1..].iter().all(|later| later.0 != march.0)
            });
            let (columns, mut pieces): (Vec<_>, Vec<_>) = latest
                .map(|(_, (column, _, piece))| (names.column(*column), piece.clone()))
                .unzip();
            let is_near = |enemy: &&Piece| {
                sheet.squares().any(|at| at.distance(enemy.at) <= 3)
                    && sheet.has_room_for(&[enemy.at])
            };
            pieces.extend(self.enemies.iter().map(|(_, enemy)| enemy).filter(is_near).cloned());
            let who = if columns.len() > 3 { "the army".into() } else { list(columns) };
            let situation = Overlay {
                tracks: sheet.marches.iter().map(|march| march.1.clone()).collect(),
                pieces,
                fight: None,
            };
            (
                situation,
                format!("The movements of {who}, {}.", dates(sheet.turns.0, sheet.turns.1, names)),
            )
        });
        drawn.collect()
    }
}
