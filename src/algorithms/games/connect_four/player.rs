//! Every computer player, as one function from the board to a column and the reason for it.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    Board, Simple,
    smart::{Survey, urgent_move},
    solver::{Solver, Unsolved, Verdict},
};
use crate::algorithms::{
    games::{Move, tally::MoveTallies, uct},
    progress::{Cancelled, Progress},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Simple(Simple),
    Smart,
    TreeSearch,
    /// The exact solver within its budget, else tree search.
    Perfect,
}

/// How hard the thinking players think about each move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// Imagined games, for the smart player and for tree search.
    pub games: u32,
    /// Positions that the exact solver may search.
    pub nodes: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub column: Move,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Rule(Simple),
    WinInOne,
    LoneThreat,
    Tallies,
    Tree(MoveTallies),
    Solved {
        verdict: Verdict,
        nodes: u64,
    },
    /// The solver ran out of nodes, so tree search chose.
    OverBudget(MoveTallies),
    /// The solver does not cover the board, so tree search chose.
    TooLarge(MoveTallies),
}

impl Reason {
    /// The tallies at the root of the tree, if tree search chose.
    pub fn tree(&self) -> Option<&MoveTallies> {
        match self {
            Self::Tree(tallies) | Self::OverBudget(tallies) | Self::TooLarge(tallies) => {
                Some(tallies)
            }
            _ => None,
        }
    }

    pub(super) fn choosing(self, column: Move) -> Decision {
        Decision {
            column,
            reason: self,
        }
    }
}

const UNFINISHED: &str = "an unfinished game has a move";

impl Player {
    /// The game must not have ended.
    pub fn decide(
        self,
        board: &Board,
        effort: Effort,
        rng: &mut impl Rng,
        progress: &Progress,
    ) -> Result<Decision, Cancelled> {
        let tree_reason = match self {
            Self::Simple(rule) => {
                return Ok(Reason::Rule(rule).choosing(rule.choose(board.grid(), rng)));
            }
            Self::Smart => {
                progress.advance(0)?;
                return Ok(urgent_move(board).unwrap_or_else(|| {
                    let mut survey = Survey::default();
                    survey.extend_to(effort.games, board, rng);
                    survey.decide(board).expect(UNFINISHED)
                }));
            }
            Self::TreeSearch => Reason::Tree,
            Self::Perfect => match Solver::for_budget(board.size(), effort.nodes) {
                Err(_) => Reason::TooLarge,
                Ok(solver) => match solver.best_move(board, effort.nodes, progress) {
                    Ok((column, solution)) => {
                        let verdict = Verdict::new(solution.score, board);
                        let nodes = solution.nodes;
                        return Ok(Reason::Solved { verdict, nodes }.choosing(column));
                    }
                    Err(Unsolved::Cancelled) => return Err(Cancelled),
                    Err(_) => Reason::OverBudget,
                },
            },
        };
        let games = effort.games.max(1);
        let tallies = match board.small_grid() {
            Some(grid) => uct::search(&grid, games, rng, progress)?,
            None => uct::search(board.grid(), games, rng, progress)?,
        };
        let column = tallies.most_tried().expect(UNFINISHED);
        Ok(tree_reason(tallies).choosing(column))
    }
}
