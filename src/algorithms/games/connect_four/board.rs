//! A game of Connect Four with its history, and move lists as text.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Grid, Size,
    bits::{Bits, Wide, line_starts, steps},
};
use crate::algorithms::games::{Game, Move, Moves, Outcome, Side};

/// A place on the board, counted from 0 at the bottom left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

/// A game of any size. Side A starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    grid: Grid<Wide>,
    history: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("move {number} {fault}")]
pub struct MoveListError {
    pub number: usize,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is {written:?}, but the columns are 1 to {width}")]
    NoSuchColumn { written: String, width: u8 },
    #[error("plays column {0}, which is full")]
    ColumnFull(u8),
    #[error("comes after the game has been won")]
    AlreadyWon,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self {
            grid: Grid::new(size),
            history: Vec::new(),
        }
    }

    /// Reads the columns played, counted from 1: either a character each (`4453`, with `a` to `g`
    /// for 10 to 16), or numbers with commas or spaces between them (`4,12,5`).
    pub fn from_move_list(size: Size, list: &str) -> Result<Self, MoveListError> {
        let is_separator = |c: char| c.is_whitespace() || ",;".contains(c);
        let list = list.trim();
        let mut board = Self::new(size);
        // Where no column has two digits, spaces may just group the characters.
        if list.contains([',', ';']) || size.width() > 9 && list.contains(is_separator) {
            for word in list.split(is_separator).filter(|word| !word.is_empty()) {
                board.read_move(word)?;
            }
        } else {
            for symbol in list.matches(|c| !is_separator(c)) {
                board.read_move(symbol)?;
            }
        }
        Ok(board)
    }

    fn read_move(&mut self, written: &str) -> Result<(), MoveListError> {
        let width = self.size().width();
        let radix = if written.len() == 1 { 17 } else { 10 };
        let column = u8::from_str_radix(written, radix).ok();
        let fault = match column.filter(|column| (1..=width).contains(column)) {
            None => Fault::NoSuchColumn {
                written: written.chars().take(20).collect(),
                width,
            },
            Some(column) if self.moves().contains(column - 1) => {
                self.play(column - 1);
                return Ok(());
            }
            Some(_) if matches!(self.outcome(), Some(Outcome::Won(_))) => Fault::AlreadyWon,
            Some(column) => Fault::ColumnFull(column),
        };
        Err(MoveListError {
            number: self.history.len() + 1,
            fault,
        })
    }

    pub fn size(&self) -> Size {
        self.grid.size()
    }

    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// Where each disc has landed, in the order of play.
    pub fn discs(&self) -> impl Iterator<Item = Cell> {
        self.history.iter().scan([0; 16], |heights, &column| {
            let row = heights[usize::from(column)];
            heights[usize::from(column)] += 1;
            Some(Cell { column, row })
        })
    }

    pub fn empty_cells(&self) -> u32 {
        self.size().cells() - self.history.len() as u32
    }

    pub fn grid(&self) -> &Grid<Wide> {
        &self.grid
    }

    /// The same position on one-word bitboards, which are several times faster, if it fits them.
    pub fn small_grid(&self) -> Option<Grid<u64>> {
        self.size().fits_a_word().then(|| {
            let mut grid = Grid::new(self.size());
            self.history.iter().for_each(|&column| grid.play(column));
            grid
        })
    }

    /// The two end cells of each four in a row.
    pub fn winning_lines(&self) -> Vec<[Cell; 2]> {
        let stride = self.size().stride();
        let discs = self.grid.discs(self.to_move().other());
        let cell = |bit: u32| Cell {
            column: (bit / stride) as u8,
            row: (bit % stride) as u8,
        };
        let bits = 0..u32::from(self.size().width()) * stride;
        bits.cartesian_product(steps(stride))
            .filter(|&(bit, step)| line_starts(discs, step) & Wide::only(bit) != Wide::EMPTY)
            .map(|(bit, step)| [cell(bit), cell(bit + 3 * step)])
            .collect()
    }
}

impl Game for Board {
    fn to_move(&self) -> Side {
        self.grid.to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.grid.outcome()
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    fn play(&mut self, column: Move) {
        self.grid.play(column);
        self.history.push(column);
    }
}

/// The move list, a character for each move.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |&column: &Move| char::from_digit(u32::from(column) + 1, 17);
        f.write_str(&self.history.iter().filter_map(symbol).collect::<String>())
    }
}
