//! A board of lights.

use serde::{Deserialize, Serialize};

use super::bits::Bits;

/// Row and column, from the top left.
pub type Cell = (usize, usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn contains(self, (row, column): Cell) -> bool {
        row < self.height && column < self.width
    }

    /// Counted row by row.
    pub fn index(self, (row, column): Cell) -> usize {
        row * self.width + column
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| (row, column)))
    }

    /// What a press toggles: the cell and its four neighbours, with no wrapping.
    pub fn cross(self, cell: Cell) -> impl Iterator<Item = Cell> {
        (Self::reach(cell).into_iter()).filter(move |&cell| self.contains(cell))
    }

    /// The same five cells, whether or not they are on a board.
    #[inline]
    pub fn reach((row, column): Cell) -> [Cell; 5] {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [
            (row, column),
            (up, column),
            (row + 1, column),
            (row, left),
            (row, column + 1),
        ]
    }
}

/// A set of cells: those that are lit, or those to press.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pub(super) rows: Vec<Bits>,
}

impl Board {
    /// Both sides must be at least 1.
    pub fn dark(size: Size) -> Self {
        Self {
            rows: vec![Bits::zeros(size.width); size.height],
        }
    }

    pub fn from_fn(size: Size, mut is_lit: impl FnMut(Cell) -> bool) -> Self {
        let mut board = Self::dark(size);
        size.cells()
            .filter(|&cell| is_lit(cell))
            .for_each(|cell| board.toggle(cell));
        board
    }

    pub fn size(&self) -> Size {
        Size {
            width: self.rows[0].len(),
            height: self.rows.len(),
        }
    }

    pub fn is_lit(&self, (row, column): Cell) -> bool {
        self.rows[row].get(column)
    }

    /// The cells in the set, row by row.
    pub fn lit(&self) -> impl Iterator<Item = Cell> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, bits)| bits.ones().map(move |column| (row, column)))
    }

    pub fn toggle(&mut self, (row, column): Cell) {
        self.rows[row].flip(column);
    }

    pub fn press(&mut self, cell: Cell) {
        self.size().cross(cell).for_each(|cell| self.toggle(cell));
    }
}
