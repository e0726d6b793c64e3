//! The rules of Connect Four on bitboards, small enough to copy for every imagined game.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Size,
    bits::{Bits, has_four, winning_cells},
};
use crate::algorithms::games::{Game, Move, Moves, Outcome, Side};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<B> {
    size: Size,
    all_cells: B,
    /// The discs of the side to move, and of the side that has just moved.
    own: B,
    other: B,
    /// The lowest empty cell of each column.
    playable: B,
    open: Moves,
    last_move: Option<Move>,
    to_move: Side,
    won: bool,
}

impl<B: Bits> Grid<B> {
    /// An empty grid, with side A to move. `B` must have enough bits for `size`.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            all_cells: size.rows(0..size.height()),
            own: B::EMPTY,
            other: B::EMPTY,
            playable: size.rows([0]),
            open: Moves::first(size.width()),
            last_move: None,
            to_move: Side::A,
            won: false,
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// How many discs a column holds.
    pub fn height(&self, column: Move) -> u8 {
        let row = |cell| (cell % self.size.stride()) as u8;
        self.landing_cell(column)
            .first()
            .map_or(self.size.height(), row)
    }

    /// Whose disc is in a cell of the board, counted from 0 at the bottom left.
    pub fn disc(&self, column: Move, row: u8) -> Option<Side> {
        let cell = B::only(u32::from(column) * self.size.stride() + u32::from(row));
        (Side::BOTH.into_iter()).find(|&side| self.discs(side) & cell != B::EMPTY)
    }

    #[inline(always)]
    fn landing_cell(&self, column: Move) -> B {
        let stride = self.size.stride();
        self.playable & B::placed((1 << stride) - 1, u32::from(column) * stride)
    }

    #[inline]
    pub(super) fn discs(&self, side: Side) -> B {
        if side == self.to_move {
            self.own
        } else {
            self.other
        }
    }

    /// The columns in which a disc of `side`, dropped now, would make four in a row.
    #[inline]
    pub fn winning_columns(&self, side: Side) -> Moves {
        let stride = self.size.stride();
        let mut cells = winning_cells(self.discs(side), stride) & self.playable;
        let mut columns = 0;
        while let Some(cell) = cells.first() {
            columns |= 1 << (cell / stride);
            cells = cells & !B::only(cell);
        }
        Moves(columns)
    }
}

impl<B: Bits> Game for Grid<B> {
    #[inline]
    fn to_move(&self) -> Side {
        self.to_move
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.won {
            Some(Outcome::Won(self.to_move.other()))
        } else {
            self.open.is_empty().then_some(Outcome::Drawn)
        }
    }

    #[inline]
    fn moves(&self) -> Moves {
        if self.won { Moves::NONE } else { self.open }
    }

    #[inline(always)]
    fn play(&mut self, column: Move) {
        let stride = self.size.stride();
        let disc = self.landing_cell(column);
        let (discs, above) = (self.own | disc, disc << 1 & self.all_cells);
        self.playable = self.playable & !disc | above;
        self.open.0 &= !(u16::from(above == B::EMPTY) << column);
        (self.own, self.other) = (self.other, discs);
        // Shifts by a constant are faster, so the usual height has its own copy of the test.
        let usual = Size::STANDARD.stride();
        self.won = if stride == usual {
            has_four(discs, usual)
        } else {
            has_four(discs, stride)
        };
        self.last_move = Some(column);
        self.to_move = self.to_move.other();
    }

    /// Few columns are ever full, so drawing again beats counting the open ones.
    #[inline(always)]
    fn random_move(&self, rng: &mut impl Rng) -> Move {
        loop {
            let column = (((rng.next_u64() >> 32) * u64::from(self.size.width())) >> 32) as Move;
            if self.open.contains(column) {
                return column;
            }
        }
    }
}
