//! A board, for the debugger to draw.

use serde::{Deserialize, Serialize};

use crate::algorithms::games::Side;

/// A board, row by row from the top.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u8,
    pub cells: Vec<Piece>,
    /// The place of the cell that was filled last.
    pub latest: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    /// Where a disc can go.
    Hole,
    Disc(Side),
    /// Where a mark or a tile can go.
    Blank,
    /// A cross for side A, and a nought for side B.
    Mark(Side),
    Tile(u16),
}
