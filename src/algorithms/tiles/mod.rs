//! The sliding-tile puzzle, and three kinds of solver: by method, by plain search, and optimal.

mod board;
pub mod optimal;
mod packed;
pub mod search;
pub mod staged;
mod text;

pub use board::{Board, BoardError, Direction, Size, Unsolvable};
pub use packed::{Packed, TooLarge};

/// A way from a board to the goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    /// The way the blank goes.
    pub moves: Vec<Direction>,
    /// How many boards were made in finding it.
    pub nodes: u64,
}
