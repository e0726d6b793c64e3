//! The rule: clear each row by pressing the cell beyond each lit one, and turn round at the end.

use serde::Serialize;

use super::{Cell, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub enum Direction {
    #[default]
    Down,
    Up,
}

/// Where the rule has got to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Chase {
    pub direction: Direction,
    /// The row being cleared.
    pub row: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// Press these to put out lights in the row being cleared.
    Press(Vec<Cell>),
    /// The last row has no row beyond it, so the pass is over and the next goes back.
    Turn,
}

impl Chase {
    /// What to do next, with at most `most` presses. Dark rows are passed over.
    pub fn step(&mut self, size: Size, most: usize, is_lit: impl Fn(Cell) -> bool) -> Step {
        while let Some(beyond) = self.beyond(size) {
            let mut presses = Vec::with_capacity(most.min(size.width));
            // Gathered as bits, since a branch on each light cannot be predicted.
            for first in (0..size.width).step_by(32) {
                let mut lit = 0_u32;
                for column in (first..size.width.min(first + 32)).rev() {
                    lit = lit << 1 | u32::from(is_lit((self.row, column)));
                }
                while lit != 0 {
                    presses.push((beyond, first + lit.trailing_zeros() as usize));
                    if presses.len() == most {
                        return Step::Press(presses);
                    }
                    lit &= lit - 1;
                }
            }
            if !presses.is_empty() {
                return Step::Press(presses);
            }
            self.row = beyond;
        }
        self.direction = match self.direction {
            Direction::Down => Direction::Up,
            Direction::Up => Direction::Down,
        };
        Step::Turn
    }

    fn beyond(&self, size: Size) -> Option<usize> {
        match self.direction {
            Direction::Down => Some(self.row + 1).filter(|&row| row < size.height),
            Direction::Up => self.row.checked_sub(1),
        }
    }
}
