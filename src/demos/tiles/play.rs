//! What the puzzle is made of: its tiles, and how far the solving has got.

use std::collections::VecDeque;

use super::{TilesSetup, TilesState};
use crate::{
    algorithms::tiles::{
        Board, Direction, Size,
        optimal::{self, Puzzle},
        staged::{self, Line, Solver, Spread, Stage, Step},
    },
    lab::prelude::*,
};

/// A tile with this number, which is also its id. The blank is 0.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id)]
pub struct Tile(pub u16);

/// How far the solving has got.
#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Play {
    /// Which tile is in each cell, as the solvers need it. The tiles' own cells are what is hashed.
    #[serde(skip)]
    pub board: Board,
    pub solver: Solver,
    /// The tick of the solver's latest step.
    pub stepped_at: u64,
    /// What that step did, unless the board has been changed since.
    #[serde(skip)]
    pub latest: Option<Step>,
    pub moves: u64,
    pub moves_by_hand: u64,
    pub is_solved: bool,
    pub wants_shortest: bool,
    /// What the two solvers made of the board when the shortest was asked for. Its moves are used
    /// up as they are played.
    pub comparison: Option<Comparison>,
    /// The event that the present course of things goes back to.
    pub cause: EventId,
}

/// The staged method and a shortest solution, from the same board.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Comparison {
    pub staged: u64,
    pub shortest: u64,
    pub moves: VecDeque<Direction>,
}

/// The long work of comparing the two on a board.
#[derive(Serialize, Deserialize)]
pub(super) struct Compare {
    board: Board,
    staged: u64,
}

impl Compare {
    /// Refuses a board that is too large to search.
    pub fn on(board: &Board) -> Result<Self, Refusal> {
        Puzzle::new(board)?;
        Ok(Self {
            board: board.clone(),
            staged: staged::solve(board)?.moves.len() as u64,
        })
    }
}

impl Job for Compare {
    type Answer = Comparison;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Comparison, Cancelled> {
        let puzzle = Puzzle::new(&self.board).expect("it was checked as the job was made");
        let moves = optimal::solve(puzzle, progress)?.moves;
        Ok(Comparison {
            staged: self.staged,
            shortest: moves.len() as u64,
            moves: moves.into(),
        })
    }
}

impl Play {
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The solver's step for this tick.
    pub fn step(&mut self, clock: &Clock, spread: Spread) -> Step {
        self.stepped_at = clock.tick();
        let step = self.solver.step(&mut self.board, spread);
        *self.latest.insert(step)
    }

    /// After moves that were not the solver's own, it takes the board as it finds it.
    pub fn take_stock(&mut self) {
        self.solver = Solver::new(&self.board).expect("slides keep a board solvable");
        (self.is_solved, self.latest) = (self.board.is_solved(), None);
    }

    pub fn state(&self, setup: &TilesSetup) -> TilesState {
        match self.solver.stages().get(self.solver.finished_stages()) {
            _ if self.is_solved => TilesState::Solved,
            _ if self.wants_shortest => TilesState::Shortest,
            _ if !setup.solver => TilesState::ByHand,
            Some(Stage::Single(_)) => TilesState::PlacingTile,
            Some(Stage::Pair(Line::Row, _)) => TilesState::EndingRow,
            Some(Stage::Pair(Line::Column, _)) => TilesState::PlacingColumn,
            Some(Stage::Turn(_)) | None => TilesState::TurningCorner,
        }
    }
}
