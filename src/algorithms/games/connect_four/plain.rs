//! Connect Four on a plain array: the obvious way, which the bitboards are checked and timed
//! against.

use rand::{Rng, RngExt};

use super::Size;
use crate::algorithms::games::{Game, Move, Moves, Outcome, Side};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlainBoard {
    size: Size,
    /// By column, then by row from the bottom.
    cells: [[Option<Side>; 16]; 16],
    discs: u32,
    winner: Option<Side>,
}

impl PlainBoard {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            cells: [[None; 16]; 16],
            discs: 0,
            winner: None,
        }
    }

    fn at(&self, column: i32, row: i32) -> Option<Side> {
        *self
            .cells
            .get(usize::try_from(column).ok()?)?
            .get(usize::try_from(row).ok()?)?
    }

    fn is_open(&self, column: Move) -> bool {
        self.at(column.into(), i32::from(self.size.height()) - 1)
            .is_none()
    }

    fn is_in_a_four(&self, column: i32, row: i32) -> bool {
        let side = self.at(column, row);
        let run = |right: i32, up: i32| {
            (1..4)
                .take_while(|i| self.at(column + i * right, row + i * up) == side)
                .count()
        };
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        directions
            .into_iter()
            .any(|(right, up)| run(right, up) + run(-right, -up) >= 3)
    }
}

impl Game for PlainBoard {
    fn to_move(&self) -> Side {
        Side::BOTH[self.discs as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        let draw = (self.discs == self.size.cells()).then_some(Outcome::Drawn);
        self.winner.map(Outcome::Won).or(draw)
    }

    fn moves(&self) -> Moves {
        let open = (0..self.size.width()).filter(|&c| self.winner.is_none() && self.is_open(c));
        Moves(open.map(|column| 1 << column).sum())
    }

    fn play(&mut self, column: Move) {
        let side = self.to_move();
        let cells = &mut self.cells[usize::from(column)];
        let row = cells.iter().take_while(|cell| cell.is_some()).count();
        cells[row] = Some(side);
        self.discs += 1;
        self.winner = self.is_in_a_four(column.into(), row as i32).then_some(side);
    }

    fn random_move(&self, rng: &mut impl Rng) -> Move {
        loop {
            let column = rng.random_range(0..self.size.width());
            if self.is_open(column) {
                return column;
            }
        }
    }
}
