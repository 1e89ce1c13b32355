//! Squares, the eight directions between them, and rectangles of squares.

mod facing;
mod sight;
mod spot;
mod square;
mod swathes;
pub mod tiling;

pub use facing::Facing;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use spot::Spot;
pub use square::Square;
pub use swathes::Swathes;
pub use tiling::{Point, SQUARE, Tiling};

/// A value for each square of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Grid_of_{T}")]
pub struct Grid<T> {
    width: u8,
    height: u8,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(width: u8, height: u8, each: impl FnMut(Square) -> T) -> Self {
        Self { width, height, cells: squares(width, height).map(each).collect() }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    pub fn get(&self, square: Square) -> Option<&T> {
        self.cells.get(self.index(square)?)
    }

    pub fn get_mut(&mut self, square: Square) -> Option<&mut T> {
        let index = self.index(square)?;
        self.cells.get_mut(index)
    }

    /// A square that is off the grid is passed over.
    pub fn set(&mut self, square: Square, value: T) {
        if let Some(cell) = self.get_mut(square) {
            *cell = value;
        }
    }

    /// The square in the bottom right corner.
    pub fn last_square(&self) -> Square {
        Square { x: self.width.saturating_sub(1), y: self.height.saturating_sub(1) }
    }

    /// Every square, row by row from the top.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<T> {
        squares(self.width, self.height)
    }

    fn index(&self, Square { x, y }: Square) -> Option<usize> {
        (x < self.width && y < self.height)
            .then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }
}

fn squares(width: u8, height: u8) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Square { x, y }))
}
