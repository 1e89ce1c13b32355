//! The marches from one fight to the next, shared out among maps that can be read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::episodes::Episode;
use super::passage::dates;
use super::routes::March;
use crate::base::grid::{Point, SQUARE};
use crate::base::words::{capitalised, in_sentence, number};
use crate::draw::{Overlay, Piece, Track};
use crate::prose::names::Names;
use crate::prose::voice::{Voice, wordings};
use crate::systems::campaign::{Area, ColumnId, Event, Map, Stop, Turn};

/// The squares that the marches on one map may span. More would make its lettering too small.
const WIDEST: i32 = 17;
const DEEPEST: i32 = 19;
/// The areas from a fight within which a march is drawn on the same map.
const APPROACH: u8 = 6;
/// The areas within which an enemy is drawn beside a march.
const NEARBY: u8 = 3;
/// The areas marched that earn a map, and the most maps from one fight to the next.
const WORTH_A_MAP: usize = 6;
const MOST_SHEETS: usize = 2;

#[derive(Default)]
pub struct Stretch {
    sheets: Vec<Sheet>,
    /// Where each enemy column was last seen.
    enemies: Vec<(ColumnId, Piece)>,
}

struct Sheet {
    marches: Vec<Leg>,
}

/// A column's unbroken track, and how it ended.
struct Leg {
    column: ColumnId,
    men: u32,
    turns: (Turn, Turn),
    track: Track,
    end: Piece,
    /// The town that it ended outside, or else its last area.
    goal: Area,
    is_told: bool,
}

impl Sheet {
    fn areas(&self) -> impl Iterator<Item = Area> + Clone {
        self.marches.iter().flat_map(|leg| leg.track.route.iter().copied())
    }

    /// The march that it is chiefly of.
    fn chief(&self) -> Option<&Leg> {
        self.marches
            .iter()
            .max_by_key(|leg| u64::from(leg.men.max(1)) * leg.track.route.len() as u64)
    }

    fn caption(&self, names: Names, voice: &mut Voice) -> Option<String> {
        let Leg { column, turns, track, goal, .. } = self.chief()?;
        let [from, to] =
            [*track.route.first()?, *goal].map(|it| in_sentence(&names.landmark_name(it)));
        // One that ended where it began is not worth a map.
        if from == to {
            return None;
        }
        let (who, when) = (names.column(*column), dates(turns.0, turns.1, names));
        let mut what = wordings![
            "the march of {who} from {from} to {to}",
            "the route of {who} to {to}",
            "from {from} to {to} with {who}",
            "{who} on the way to {to}",
        ];
        if self.marches.len() > 1 {
            what.extend(wordings![
                "the marches between {from} and {to}",
                "our movements between {from} and {to}",
            ]);
        }
        Some(voice.say(&[what, wordings![", {when}", " ({when})"]]))
    }

    fn has_room_for(&self, more: &[Area], map: &Map) -> bool {
        let all = self.areas().chain(more.iter().copied()).map(|area| map.point(area));
        let span = |of: fn(Point) -> i32| {
            all.clone().map(of).max().unwrap_or(0) - all.clone().map(of).min().unwrap_or(0)
        };
        span(|at| at.0) <= WIDEST * SQUARE && span(|at| at.1) <= DEEPEST * SQUARE
    }
}

impl Stretch {
    pub fn extend(&mut self, episode: &Episode, names: Names) {
        let mut turn = episode.first_turn;
        for event in episode.campaign_events() {
            match *event {
                Event::TurnBegan { turn: next } => turn = next,
                Event::Moved { column, from, ref path, troops, stop, .. } => {
                    let march = March::new([&[from], &path[..]].concat(), stop, troops);
                    self.add(column, march, turn, names)
                }
                Event::CameAshore { column, from, at, troops } => self.add(
                    column,
                    March::new(vec![from, at], Stop::MoveSpent, troops),
                    turn,
                    names,
                ),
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

    fn add(&mut self, column: ColumnId, march: March, turn: Turn, names: Names) {
        let (goal, March { route, troops, .. }) = (march.goal(), march);
        let (&[_, .., at], true) = (&route[..], names.campaign[column].side == names.side) else {
            return;
        };
        let label = troops.general.map_or_else(
            || names.campaign[column].name.clone(),
            |general| capitalised(&names.general(general)),
        );
        let (piece, map) =
            (Piece { side: names.side, at, arm: troops.arm, label }, names.theatre.map());
        let has_it = |sheet: &Sheet| sheet.marches.iter().any(|march| march.column == column);
        let roomy =
            self.sheets.iter().enumerate().filter(|(_, sheet)| sheet.has_room_for(&route, map));
        let place = roomy
            .max_by_key(|&(_, sheet)| has_it(sheet))
            .map(|(place, _)| place)
            .unwrap_or_else(|| {
                self.sheets.push(Sheet { marches: Vec::new() });
                self.sheets.len() - 1
            });
        let sheet = &mut self.sheets[place];
        match sheet
            .marches
            .iter_mut()
            .rfind(|march| march.column == column)
            .filter(|march| map.ranges_from(route[0]).is_within(march.end.at, 1_u8))
        {
            Some(leg) => {
                leg.track.route.extend(route);
                leg.track.route.dedup();
                (leg.end, leg.goal, leg.turns.1) = (piece, goal, turn);
            }
            None => sheet.marches.push(Leg {
                column,
                men: troops.men,
                turns: (turn, turn),
                track: Track { side: piece.side, route, is_retreat: false },
                end: piece,
                goal,
                is_told: false,
            }),
        }
    }

    /// Takes out the short marches that led up to a fight, which its own map has room for.
    pub fn approach_to(&mut self, field: Area, map: &Map) -> Vec<Track> {
        let ranges = map.ranges_from(field);
        let is_an_approach = |sheet: &mut Sheet| {
            sheet.marches.len() == 1 && sheet.areas().all(|at| ranges.is_within(at, APPROACH))
        };
        self.sheets
            .extract_if(.., is_an_approach)
            .flat_map(|sheet| sheet.marches)
            .map(|leg| leg.track)
            .collect()
    }

    /// Marks the marches on which the reader last heard of their columns. Only those get a map.
    pub fn note_what_was_told(&mut self, whereabouts: &BTreeMap<ColumnId, Area>, map: &Map) {
        for leg in self.sheets.iter_mut().flat_map(|sheet| &mut sheet.marches) {
            leg.is_told = whereabouts.get(&leg.column).is_some_and(|&at| {
                let is_at_its_end = map.ranges_from(at).is_within(leg.goal, 1_u8);
                at != leg.track.route[0] && (is_at_its_end || leg.track.route.contains(&at))
            });
        }
    }

    /// Each with its caption.
    pub fn sheets(mut self, names: Names, voice: &mut Voice) -> Vec<(Overlay, String)> {
        self.sheets.retain(|sheet| {
            sheet.areas().count() > WORTH_A_MAP && sheet.chief().is_some_and(|leg| leg.is_told)
        });
        self.sheets.sort_by_key(|sheet| Reverse(sheet.areas().count()));
        self.sheets.truncate(MOST_SHEETS);
        self.sheets.sort_by_key(|sheet| sheet.chief().map(|leg| leg.turns));
        let drawn = self.sheets.iter().filter_map(|sheet| {
            let latest = sheet.marches.iter().enumerate().filter(|(place, march)| {
                sheet.marches[place + 1..].iter().all(|later| later.column != march.column)
            });
            let mut pieces: Vec<_> = latest.map(|(_, leg)| leg.end.clone()).collect();
            let is_near = |enemy: &&Piece| {
                let ranges = names.theatre.map().ranges_from(enemy.at);
                sheet.areas().any(|at| ranges.is_within(at, NEARBY))
                    && sheet.has_room_for(&[enemy.at], names.theatre.map())
            };
            pieces.extend(self.enemies.iter().map(|(_, enemy)| enemy).filter(is_near).cloned());
            let tracks = sheet.marches.iter().map(|leg| leg.track.clone()).collect();
            Some((Overlay { tracks, pieces, fight: None }, sheet.caption(names, voice)?))
        });
        drawn.collect()
    }
}
