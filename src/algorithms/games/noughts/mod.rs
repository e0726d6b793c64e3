//! Noughts and crosses. Squares are 0 to 8, row by row; side A is X and side B is O.

mod code;
pub mod exact;
#[cfg(test)]
mod tests;

pub use code::{CodeError, Match};
use serde::{Deserialize, Serialize};

use super::{Game, Move, Moves, Outcome, Side};

/// The rows, columns and diagonals, as a bit for each square. An octal digit is one row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const ALL_SQUARES: u16 = 0o777;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    /// The squares of side A, then side B.
    marks: [u16; 2],
    to_move: Side,
}

impl Board {
    pub fn new(starter: Side) -> Self {
        Self {
            marks: [0; 2],
            to_move: starter,
        }
    }

    pub fn mark(&self, square: Move) -> Option<Side> {
        let holds = |&side: &Side| Moves(self.marks[side as usize]).contains(square);
        Side::BOTH.into_iter().find(holds)
    }

    /// As it would be if the side to move missed its turn. A game that is over stays so.
    pub fn passed(self) -> Self {
        match self.outcome() {
            Some(_) => self,
            None => Self {
                to_move: self.to_move.other(),
                ..self
            },
        }
    }

    /// The squares of each three in a row. One move can complete two.
    #[inline]
    pub fn winning_lines(&self) -> impl Iterator<Item = Moves> + use<> {
        let marks = self.marks[self.to_move.other() as usize];
        LINES
            .into_iter()
            .filter(move |&line| marks & line == line)
            .map(Moves)
    }

    #[inline]
    fn empty(&self) -> u16 {
        ALL_SQUARES & !(self.marks[0] | self.marks[1])
    }
}

impl Game for Board {
    #[inline]
    fn to_move(&self) -> Side {
        self.to_move
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.winning_lines().count() > 0 {
            Some(Outcome::Won(self.to_move.other()))
        } else {
            (self.empty() == 0).then_some(Outcome::Drawn)
        }
    }

    #[inline]
    fn moves(&self) -> Moves {
        match self.outcome() {
            None => Moves(self.empty()),
            Some(_) => Moves::NONE,
        }
    }

    #[inline]
    fn play(&mut self, square: Move) {
        self.marks[self.to_move as usize] |= 1 << square;
        self.to_move = self.to_move.other();
    }
}
