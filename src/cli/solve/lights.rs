//! `glassbox solve lights`: boards as rows of 0 and 1, with a blank line between boards.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::lights::{Board, Size, Verdict, solve},
    lab::words::{count, grouped},
};

/// The most cells of a board that an answer repeats.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problems: Problems,
}

#[derive(Serialize)]
struct Answer {
    solvable: bool,
    /// Row and column, from 0.
    presses: Vec<(usize, usize)>,
    minimal: bool,
    nullity: usize,
    #[serde(flatten)]
    size: Size,
    lit: usize,
    /// Only if it is small enough to take in.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let text = args.problems.read()?;
    args.problems.answer(Board::read_all(&text).map(|board| {
        let board = board.map_err(|bad| BadLine::new(bad.row + 1, bad.fault))?;
        let (solution, size) = (solve(&board), board.size());
        let (solvable, presses, minimal) = match solution.verdict {
            Verdict::Presses { presses, minimal } => (true, presses.lit().collect(), minimal),
            Verdict::Impossible { .. } => (false, Vec::new(), false),
        };
        Ok(Answer {
            solvable,
            presses,
            minimal,
            nullity: solution.nullity,
            size,
            lit: board.lit().count(),
            board: (size.width * size.height <= MOST_SHOWN).then(|| board.rows().join("/")),
        })
    }))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.solution(f)?;
        write!(
            f,
            " for the {}×{} board ",
            self.size.width, self.size.height
        )?;
        match &self.board {
            Some(board) => f.write_str(board),
            None => write!(f, "with {} lit", grouped(self.lit as u64)),
        }
    }
}

impl Answer {
    fn solution(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.solvable {
            return write!(f, "No solution (nullity {})", self.nullity);
        }
        write!(
            f,
            "{}, {} (nullity {}){}",
            count(self.presses.len() as u64, "press", "presses"),
            if self.minimal {
                "the fewest"
            } else {
                "perhaps not the fewest"
            },
            self.nullity,
            self.presses
                .iter()
                .format_with("", |(row, column), f| f(&format_args!(" {row},{column}"))),
        )
    }
}
