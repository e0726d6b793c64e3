//! Shortest solutions on boards of up to 16 cells: IDA* with additive pattern databases.
//!
//! Nothing is built until it is needed. A short A* comes first, then small tables, and large ones
//! only once searching with the small has cost a fair part of what the large take to build.

mod bits;
mod layouts;
mod pattern;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use rand::Rng;
use rayon::prelude::*;

pub use tables::{Strength, Tables};

use super::{
    Board, Direction, Packed, Size, Solution,
    search::{self, Method, Search, Storage, Unsearchable},
};
use crate::algorithms::progress::{Cancelled, Progress};

/// The bytes that A* may use before any table is built, shared among the boards.
const A_STAR_BUDGET: usize = 200_000;
/// The nodes that may be spent with the small tables, shared among the boards.
const SMALL_BUDGET: u64 = 8_000_000;
/// Roughly how many times more nodes each sweep makes than the one before.
const GROWTH: u64 = 6;
/// A sweep that is expected to make more nodes than this is shared among the cores.
const LONG_SWEEP: u64 = 1_000_000;

/// A board that has a shortest solution to find, and how far the search for it has got.
#[derive(Debug, Clone)]
pub struct Puzzle {
    board: Board,
    packed: Packed,
    /// No solution is shorter than this.
    bound: u8,
    nodes: u64,
    moves: Option<Vec<Direction>>,
}

/// Finds a shortest solution. `progress` counts nodes.
pub fn solve(puzzle: Puzzle, progress: &Progress) -> Result<Solution, Cancelled> {
    Ok(solve_all(vec![puzzle], progress)?.remove(0))
}

/// Finds a shortest solution to each puzzle, on all cores, sharing the tables among them.
pub fn solve_all(
    mut puzzles: Vec<Puzzle>,
    progress: &Progress,
) -> Result<Vec<Solution>, Cancelled> {
    let by_size = (puzzles.iter_mut()).into_group_map_by(|puzzle| puzzle.board.size());
    for (size, mut open) in by_size {
        let bytes = A_STAR_BUDGET / open.len();
        open.par_iter_mut()
            .for_each(|puzzle| puzzle.try_a_star(bytes));
        for (strength, budget) in [(Strength::Small, SMALL_BUDGET), (Strength::Large, u64::MAX)] {
            open.retain(|puzzle| puzzle.moves.is_none());
            if open.is_empty() {
                break;
            }
            let tables = Tables::build(size, strength, progress)?;
            let nodes = budget / open.len() as u64;
            (open.par_iter_mut().with_max_len(1))
                .try_for_each(|puzzle| puzzle.deepen(&tables, nodes, progress))?;
        }
    }
    Ok(puzzles.iter().filter_map(Puzzle::solution).collect())
}

/// A fifteen puzzle whose shortest solution has exactly this many moves. Few boards need more than
/// 60, so beyond that this takes very long.
pub fn scramble(moves: usize, rng: &mut impl Rng) -> Board {
    let mut board = Board::solved(Size::FIFTEEN);
    let mut shortest = 0;
    while shortest < moves {
        // A walk may double back on itself, but cannot overshoot.
        board.wander(moves - shortest, rng);
        let puzzle = Puzzle::new(&board).expect("slides keep a board solvable");
        let solution = solve(puzzle, &Progress::default()).expect("nothing can cancel this");
        shortest = solution.moves.len();
    }
    board
}

impl Puzzle {
    pub fn new(board: &Board) -> Result<Self, Unsearchable> {
        Ok(Self {
            board: board.clone(),
            packed: search::check(board)?,
            bound: 0,
            nodes: 0,
            moves: None,
        })
    }

    pub fn solution(&self) -> Option<Solution> {
        Some(Solution {
            moves: self.moves.clone()?,
            nodes: self.nodes,
        })
    }

    fn try_a_star(&mut self, bytes: usize) {
        if let Ok(mut search) = Search::new(&self.board, Method::AStar, Storage::MoveLists, bytes) {
            self.moves = search.finish().map(|solution| solution.moves);
            self.nodes += search.made();
        }
    }

    /// IDA*: sweeps with a rising bound until one finds a solution, or until the next would be
    /// expected to make more than `budget` nodes. `tables` are for this board's size.
    pub fn deepen(
        &mut self,
        tables: &Tables,
        budget: u64,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let root = sweep::Node::root(tables, &self.board, self.packed);
        self.bound = self.bound.max(root.cost());
        let mut expected = 0;
        while self.moves.is_none() && expected <= budget {
            let outcome = sweep::sweep(tables, root, self.bound, expected > LONG_SWEEP, progress)?;
            self.moves = outcome.moves;
            self.nodes += outcome.nodes;
            expected = outcome.nodes * GROWTH;
            // Each move takes the blank to the other colour of a chessboard, so the lengths of a
            // board's solutions are all odd or all even.
            self.bound += 2;
        }
        Ok(())
    }
}
