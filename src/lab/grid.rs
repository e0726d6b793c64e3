//! Where a thing is on a board.

use bevy::prelude::*;
use serde::Serialize;

/// The cell of a board that a thing is in. Both numbers count from 0.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct GridCell {
    column: u16,
    row: u16,
}

impl GridCell {
    /// No board has more than 65,536 cells to a side.
    pub fn new(column: usize, row: usize) -> Self {
        Self {
            column: column as u16,
            row: row as u16,
        }
    }

    /// Counted from the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Counted from the top or, where things fall, from the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }
}
