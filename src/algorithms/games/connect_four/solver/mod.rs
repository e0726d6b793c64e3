//! The exact solver: who wins with perfect play, and how soon.
//!
//! A score is for the side to move. 0 is a draw. A win scores 1 if it takes the winner's last
//! disc, and 1 more for each disc to spare; a loss scores the negative of the winner's score.
//!
//! [`search`] answers "is the score at least this?" by alpha-beta search. Most of its speed comes
//! from positions that it need not search, because [`follow_up`] or [`stall`] proves an answer.

mod batch;
mod follow_up;
mod layout;
mod ordering;
mod position;
mod search;
mod stall;
mod table;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use self::{
    layout::Layout,
    search::Search,
    table::{Table, Underway},
};
use super::{Board, Size};
use crate::algorithms::{
    games::{Game, Move, Outcome},
    progress::Progress,
};

pub type Score = i32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Solution {
    pub score: Score,
    /// The positions searched.
    pub nodes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("the game is already over")]
    GameOver,
    #[error("the search needs more nodes than its budget")]
    OverBudget,
    #[error("cancelled")]
    Cancelled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the solver covers boards with width × (height + 1) of 64 or less, and {0} is larger")]
pub struct TooLarge(pub Size);

/// A score in words. The numbers count the winner's moves, with the winning one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    WinsIn(u8),
    Draws,
    LosesIn(u8),
}

impl Verdict {
    /// What `score` means for the side to move on `board`.
    pub fn new(score: Score, board: &Board) -> Self {
        let empties = board.empty_cells() as Score;
        match score {
            0 => Self::Draws,
            1.. => Self::WinsIn((position::win_score(empties) - score + 1) as u8),
            _ => Self::LosesIn((position::win_score(empties - 1) + score + 1) as u8),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WinsIn(moves) => write!(f, "wins in {moves}"),
            Self::Draws => write!(f, "draws"),
            Self::LosesIn(moves) => write!(f, "loses in {moves}"),
        }
    }
}

/// What the threads of one solver have in common.
struct Shared {
    layout: Layout,
    /// Positions far from the end of the game, which are few and dear to search again.
    table: Table,
    underway: Underway,
}

/// Solves positions of one size, and remembers what it has proved from one to the next.
pub struct Solver {
    shared: Arc<Shared>,
    /// Positions near the end, which are many and cheap: a table small enough to stay in cache.
    endings: Table,
}

impl Solver {
    /// A solver for long work. It takes 34 MB up to 7×6, and 258 MB for larger boards.
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        let larger = size.cells() > Size::STANDARD.cells();
        Self::with_table(size, if larger { 1 << 25 } else { 1 << 22 })
    }

    /// A solver with no more memory than a search of `nodes` positions can use.
    pub fn for_budget(size: Size, nodes: u64) -> Result<Self, TooLarge> {
        Self::with_table(size, (nodes / 8).min(1 << 22) as usize)
    }

    fn with_table(size: Size, entries: usize) -> Result<Self, TooLarge> {
        if !size.fits_a_word() {
            return Err(TooLarge(size));
        }
        let shared = Shared {
            layout: Layout::new(size),
            table: Table::new(entries),
            underway: Underway::default(),
        };
        Ok(Self::sharing(Arc::new(shared)))
    }

    fn sharing(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            endings: Table::new(Table::FEWEST_ENTRIES),
        }
    }

    /// The exact score, if it can be found within `budget` nodes.
    pub fn solve(
        &self,
        board: &Board,
        budget: u64,
        progress: &Progress,
    ) -> Result<Solution, Unsolved> {
        let mut search = Search::new(self, budget, progress);
        let score = search.score(board)?;
        Ok(Solution {
            score,
            nodes: search.finish(),
        })
    }

    /// The score that the side to move gets by playing an open column.
    pub fn solve_column(
        &self,
        board: &Board,
        column: Move,
        budget: u64,
        progress: &Progress,
    ) -> Result<Solution, Unsolved> {
        let next = board.after(column);
        let score = match next.outcome() {
            Some(Outcome::Won(_)) => position::win_score(board.empty_cells() as Score),
            Some(Outcome::Drawn) => 0,
            None => {
                let reply = self.solve(&next, budget, progress)?;
                return Ok(Solution {
                    score: -reply.score,
                    ..reply
                });
            }
        };
        Ok(Solution { score, nodes: 0 })
    }

    /// A column that keeps the exact score, and of several the nearest the centre.
    pub fn best_move(
        &self,
        board: &Board,
        budget: u64,
        progress: &Progress,
    ) -> Result<(Move, Solution), Unsolved> {
        let mut search = Search::new(self, budget, progress);
        let score = search.score(board)?;
        for column in board
            .size()
            .centre_out()
            .filter(|&column| board.moves().contains(column))
        {
            let next = board.after(column);
            if next.outcome().is_some() || !search.reaches(&next, 1 - score)? {
                return Ok((
                    column,
                    Solution {
                        score,
                        nodes: search.finish(),
                    },
                ));
            }
        }
        unreachable!("the score of a position is that of one of its moves")
    }
}
