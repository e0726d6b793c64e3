//! `glassbox solve lights`: boards as rows of 0 and 1, with a blank line between boards.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{BadLine, Outcome, Problems, is_blank};
use crate::{
    algorithms::lights::{Board, Verdict, solve},
    lab::words::count,
};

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
}

pub fn run(args: &Args) -> Outcome {
    let text = args.problems.read()?;
    let lines: Vec<_> = text.lines().zip(1..).collect();
    let boards = lines
        .split(|(line, _)| is_blank(line))
        .filter(|rows| !rows.is_empty());
    args.problems.answer(boards.map(|rows| {
        let board = Board::parse(rows.iter().map(|&(row, _)| row));
        let solution = solve(&board.map_err(|bad| BadLine::new(rows[bad.row].1, bad.fault))?);
        let (solvable, presses, minimal) = match solution.verdict {
            Verdict::Presses { presses, minimal } => (true, presses.lit().collect(), minimal),
            Verdict::Impossible { .. } => (false, Vec::new(), false),
        };
        Ok(Answer {
            solvable,
            presses,
            minimal,
            nullity: solution.nullity,
        })
    }))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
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
