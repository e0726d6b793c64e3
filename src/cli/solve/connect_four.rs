//! `glassbox solve connect-four`: a position a line, as the columns played.

use std::fmt;

use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::games::connect_four::{
        Board, Size,
        solver::{Solution, Solver, Verdict},
    },
    lab::{experiment::all_cores, refusal::Refusal, words::count},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problems: Problems,
    /// The board; width × (height + 1) must be 64 or less
    #[arg(long, value_name = "WxH", default_value = "7x6")]
    size: Size,
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip)]
    board: &'a Board,
}

pub fn run(args: &Args) -> Outcome {
    let solver = Solver::new(args.size).map_err(Refusal::from)?;
    let threads = args.threads.map_or(all_cores().get(), usize::from);
    let text = args.problems.read()?;
    let read = |(line, text): (usize, &str)| {
        // A space after a comma belongs to the list.
        let text = text.replace(", ", ",");
        let moves = text.split_whitespace().next().unwrap_or_default();
        (line, Board::from_move_list(args.size, moves))
    };
    let positions: Vec<_> = super::filled_lines(&text).map(read).collect();
    let legal: Vec<_> = positions.iter().flat_map(|(_, board)| board).collect();

    solver.solve_all(&legal, threads, |solutions| {
        args.problems.answer(positions.iter().map(|(line, board)| {
            let board = board.as_ref().map_err(|fault| BadLine::new(*line, fault))?;
            let solution = solutions.next().expect("an answer for each legal position");
            let solution = solution.map_err(|fault| BadLine::new(*line, fault))?;
            Ok(Answer { solution, board })
        }))
    })
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Solution { score, nodes } = self.solution;
        let verdict = Verdict::new(score, self.board);
        let nodes = count(nodes, "node", "nodes");
        write!(
            f,
            "{} {score} (the side to move {verdict}; {nodes})",
            self.board
        )
    }
}
