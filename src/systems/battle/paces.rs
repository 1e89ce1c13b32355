//! The shapes that a move can take. They are worked out once, on an endless empty table, and are
//! then only laid on the real one to see what is in the way.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::{Field, Troop};
use crate::base::grid::{Facing, Square};

/// The longest move that the rules file allows.
const LONGEST: usize = 4;
const ACROSS: usize = 2 * LONGEST + 1;

/// Some steps, and all that a unit can do with them.
#[derive(Clone, Debug)]
pub(super) struct Path {
    pub steps: ArrayVec<Facing, LONGEST>,
    /// The ways that it can end facing, a bit for each, and those in which it may still fire.
    pub facings: u8,
    pub may_fire: u8,
    /// Whether it would make a charge straight enough for Impact.
    pub straight: bool,
    /// Where each facing comes in the list of moves that programs are given.
    pub listed: [u16; 8],
}

/// The paths of a unit that faces one way.
pub(super) struct Paces {
    /// Those to one square are together, the straight first.
    paths: Vec<Path>,
    /// Where those to each square begin and end, row by row round the unit.
    places: [(u16, u16); ACROSS * ACROSS],
}

/// A move part of the way through.
#[derive(Clone)]
struct Stride {
    steps: ArrayVec<Facing, LONGEST>,
    facing: Facing,
    squares_left: u8,
    has_free_turn: bool,
    just_turned: bool,
    straight: bool,
    may_fire: bool,
}

impl Field {
    #[inline]
    pub(super) fn paces(&self, troop: Troop, facing: Facing) -> &'static Paces {
        static ALL: [OnceLock<Paces>; (LONGEST + 1) * 4 * 8] = [const { OnceLock::new() }; _];
        let allowance = self.allowance(troop).min(LONGEST as u8);
        let (is_light, spoils) =
            (troop == Troop::LightInfantry, self.rules.melee.free_turn_spoils_impact);
        let kind = (usize::from(allowance) * 2 + usize::from(is_light)) * 2 + usize::from(spoils);
        ALL[kind * 8 + facing as usize].get_or_init(|| {
            let start = Stride {
                steps: ArrayVec::new(),
                facing,
                squares_left: allowance,
                has_free_turn: true,
                just_turned: false,
                straight: true,
                may_fire: true,
            };
            let mut paths = Vec::new();
            start.go_on(is_light, spoils, &mut paths, &mut 0);
            Paces::of(paths)
        })
    }
}

impl Stride {
    /// Tries each next thing: a step, the free turn, or a turn that costs a square.
    fn go_on(
        &self,
        is_light: bool,
        free_turn_spoils_impact: bool,
        paths: &mut Vec<Path>,
        tried: &mut u16,
    ) {
        let mut next = Vec::new();
        let paying = self.squares_left.checked_sub(1).map(|squares_left| Self {
            squares_left,
            may_fire: is_light,
            ..self.clone()
        });
        if let Some(mut ahead) = paying.clone() {
            ahead.steps.push(self.facing);
            next.push(Self { just_turned: false, ..ahead });
        }
        let straight = self.straight && !free_turn_spoils_impact;
        let free =
            self.has_free_turn.then(|| Self { has_free_turn: false, straight, ..self.clone() });
        let turns = [
            (free, &[-1, 1][..]),
            (paying.map(|it| Self { straight: false, ..it }), &[-1, 1, -2, 2, -3, 3, 4]),
        ];
        for (stride, angles) in turns.into_iter().filter(|_| !self.just_turned) {
            let turned = |&eighths| {
                Some(Self {
                    facing: self.facing.turned(eighths),
                    just_turned: true,
                    ..stride.clone()?
                })
            };
            next.extend(angles.iter().filter_map(turned));
        }
        for stride in next {
            *tried += 1;
            stride.note(paths, *tried);
            stride.go_on(is_light, free_turn_spoils_impact, paths, tried);
        }
    }

    fn note(&self, paths: &mut Vec<Path>, number: u16) {
        let place = paths.iter().position(|path| path.steps == self.steps).unwrap_or_else(|| {
            paths.push(Path {
                steps: self.steps.clone(),
                facings: 0,
                may_fire: 0,
                straight: false,
                listed: [u16::MAX; 8],
            });
            paths.len() - 1
        });
        let path = &mut paths[place];
        let listed = &mut path.listed[self.facing as usize];
        *listed = number.min(*listed);
        path.facings |= 1 << self.facing as u8;
        path.may_fire |= u8::from(self.may_fire) << self.facing as u8;
        path.straight |= self.straight && !self.just_turned;
    }
}

fn place(across: isize, down: isize) -> Option<usize> {
    let from_the_corner = |by| LONGEST.checked_add_signed(by).filter(|&it| it < ACROSS);
    Some(from_the_corner(down)? * ACROSS + from_the_corner(across)?)
}

impl Paces {
    fn of(mut paths: Vec<Path>) -> Self {
        let end = |path: &Path| {
            let offsets = || path.steps.iter().map(|step| step.offset());
            place(
                offsets().map(|it| isize::from(it.0)).sum(),
                offsets().map(|it| isize::from(it.1)).sum(),
            )
        };
        // A unit's own square is in its way, as any friend's is.
        paths.retain(|path| path.steps.is_empty() || end(path) != place(0, 0));
        paths.sort_by_key(|path| (!path.steps.is_empty(), end(path), !path.straight));
        let mut places = [(0, 0); ACROSS * ACROSS];
        for (number, place) in
            (0..).zip(&paths).filter_map(|(number, path)| Some((number, end(path)?)))
        {
            let (first, last) = &mut places[place];
            (*first, *last) = (if *last == 0 { number } else { *first }, number + 1);
        }
        Self { paths, places }
    }

    pub fn all(&self) -> &[Path] {
        &self.paths
    }

    #[inline]
    pub fn between(&self, from: Square, to: Square) -> &[Path] {
        let place =
            place(isize::from(to.x) - isize::from(from.x), isize::from(to.y) - isize::from(from.y));
        let (first, last) = place.map_or((0, 0), |place| self.places[place]);
        &self.paths[first.into()..last.into()]
    }
}
