//! A position as the solver sees it, from the side of whoever is to move.

use super::{
    super::{Board, bits::winning_cells},
    Score,
    layout::{Layout, LineSet},
};

/// Mirror images turn up in one search only while the board is this empty.
const MOST_DISCS_TO_MIRROR: u32 = 10;

/// The score of a win by a move made when `empties` cells are empty.
#[inline(always)]
pub fn win_score(empties: i32) -> Score {
    (empties + 1) >> 1
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Position {
    pub own: u64,
    pub other: u64,
    /// Threats: the empty cells that would complete four, whether or not they can be played yet.
    pub own_threats: u64,
    pub other_threats: u64,
    /// The lowest empty cell of each column.
    pub playable: u64,
    pub empties: i32,
}

/// The lines that still matter.
#[derive(Debug, Clone, Copy)]
pub struct Lines {
    /// The lines that a side could still complete: those with no disc of its opponent.
    pub own_open: LineSet,
    pub other_open: LineSet,
    /// Of the open lines, those in which a side has at least two discs.
    pub own_twos: LineSet,
    pub other_twos: LineSet,
}

/// The position and the lines of a board, by replaying it.
pub fn replay(layout: &Layout, board: &Board) -> (Position, Lines) {
    assert_eq!(
        board.size(),
        layout.size,
        "a solver is for one size of board"
    );
    let mut position = Position {
        playable: layout.bottom_row,
        empties: layout.size.cells() as i32,
        ..Position::default()
    };
    let mut lines = Lines {
        own_open: layout.all_lines,
        other_open: layout.all_lines,
        own_twos: 0,
        other_twos: 0,
    };
    for &column in board.history() {
        let column = layout.column_of(u32::from(column) * layout.stride);
        let cell = (position.playable & column).trailing_zeros();
        (position, lines) = (position.after(layout, cell), lines.after(layout, cell));
    }
    (position, lines)
}

impl Position {
    #[inline(always)]
    pub fn empty(&self, layout: &Layout) -> u64 {
        layout.all_cells ^ self.own ^ self.other
    }

    #[inline(always)]
    pub fn after(&self, layout: &Layout, cell: u32) -> Self {
        let disc = 1 << cell;
        let discs = self.own | disc;
        Self {
            own: self.other,
            other: discs,
            own_threats: self.other_threats & !disc,
            other_threats: winning_cells(discs, layout.stride) & (self.empty(layout) ^ disc),
            playable: (self.playable + disc) & layout.all_cells,
            empties: self.empties - 1,
        }
    }

    #[inline(always)]
    pub fn can_win_now(&self) -> bool {
        self.own_threats & self.playable != 0
    }

    /// The moves after which the other side cannot win at once: the block, if one is needed, and
    /// never the cell beneath one of its threats.
    #[inline(always)]
    pub fn safe_moves(&self) -> u64 {
        let blocks = self.playable & self.other_threats;
        let moves = match blocks.count_ones() {
            0 => self.playable,
            1 => blocks,
            _ => 0,
        };
        moves & !(self.other_threats >> 1)
    }

    /// A number that no other position has, except perhaps its mirror image.
    #[inline(always)]
    pub fn key(&self, layout: &Layout) -> u64 {
        // A column of h discs gives 2^h − 1 plus a number below 2^h, so heights never collide.
        let key = (self.own | self.other) + self.own;
        if self.empties as u32 + MOST_DISCS_TO_MIRROR >= layout.size.cells() {
            key.min(layout.mirror(key))
        } else {
            key
        }
    }
}

impl Lines {
    #[inline(always)]
    pub fn after(&self, layout: &Layout, cell: u32) -> Self {
        let through = layout.lines_through(cell);
        Self {
            own_open: self.other_open & !through,
            other_open: self.own_open,
            own_twos: self.other_twos,
            other_twos: self.own_twos | through & !self.other_open,
        }
    }
}
