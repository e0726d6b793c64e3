//! `glassbox solve connect-four`: a position a line, as the columns played.

use std::fmt;

use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::games::connect_four::{
        Board, Position, Size,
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
    moves: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    passed_over: &'a str,
    #[serde(skip)]
    board: &'a Board,
}

pub fn run(args: &Args) -> Outcome {
    let solver = Solver::new(args.size).map_err(Refusal::from)?;
    let threads = args.threads.map_or(all_cores().get(), usize::from);
    let text = args.problems.read()?;
    let positions = Position::read_all(args.size, &text);
    let legal = positions.iter().flat_map(|(_, position)| position);
    let legal: Vec<_> = legal.map(|position| &position.board).collect();

    solver.solve_all(&legal, threads, |solutions| {
        args.problems
            .answer(positions.iter().map(|(line, position)| {
                let Position { board, passed_over } = position
                    .as_ref()
                    .map_err(|fault| BadLine::new(*line, fault))?;
                let solution = solutions.next().expect("an answer for each legal position");
                let solution = solution.map_err(|fault| BadLine::new(*line, fault))?;
                Ok(Answer {
                    solution,
                    moves: board.to_string(),
                    passed_over,
                    board,
                })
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
            self.moves
        )?;
        match self.passed_over {
            "" => Ok(()),
            rest => write!(f, ", passing over “{rest}”"),
        }
    }
}
