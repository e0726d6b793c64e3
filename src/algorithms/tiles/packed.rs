//! A board of up to 16 cells in one 64-bit word: four bits, or one hex digit, to a cell.

use std::fmt;

use serde::Serialize;

use super::{Board, Size};

/// The board has more cells than the searches can pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("searching takes boards of up to 16 cells, and a {0} board has {cells}", cells = .0.cells())]
pub struct TooLarge(pub Size);

/// The first cell is the highest digit, so the fifteen puzzle's goal reads `123456789ABCDEF0`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Packed(pub u64);

impl Packed {
    pub const MAX_CELLS: usize = 16;

    pub fn new(board: &Board) -> Result<Self, TooLarge> {
        if board.size().cells() > Self::MAX_CELLS {
            return Err(TooLarge(board.size()));
        }
        let cells = board.tiles().iter().enumerate();
        let digits = cells.map(|(cell, &tile)| u64::from(tile) << shift(cell));
        Ok(Self(digits.sum()))
    }

    /// `size` must be that of the board which was packed.
    pub fn unpacked(self, size: Size) -> Board {
        let tiles = (0..size.cells()).map(|cell| self.tile(cell)).collect();
        Board::new(size, tiles).expect("it was a board of this size")
    }

    #[inline]
    pub fn tile(self, cell: usize) -> u16 {
        (self.0 >> shift(cell)) as u16 & 0xF
    }

    pub fn blank(self) -> usize {
        (0..Self::MAX_CELLS)
            .take_while(|&cell| self.tile(cell) != 0)
            .count()
    }

    /// The board after the tile in `cell` slides into the `blank`.
    #[inline]
    pub fn slid(self, cell: usize, blank: usize) -> Self {
        let tile = u64::from(self.tile(cell));
        Self(self.0 ^ (tile << shift(cell)) ^ (tile << shift(blank)))
    }
}

#[inline]
fn shift(cell: usize) -> usize {
    60 - 4 * cell
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016X}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hex_digits_read_like_the_board() {
        let goal = Packed::new(&Board::solved(Size::FIFTEEN)).unwrap();
        assert_eq!(goal.to_string(), "123456789ABCDEF0");
        let moved = goal.slid(11, goal.blank());
        assert_eq!(moved.to_string(), "123456789AB0DEFC");
        assert_eq!(moved.blank(), 11);
    }
}
