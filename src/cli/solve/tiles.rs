//! `glassbox solve tiles`: boards row by row, with 0 for the blank.

use std::fmt;

use clap::ValueEnum;
use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::tiles::{
        Board, BoardError, Direction, Size, Solution,
        optimal::{self, Puzzle},
        search::{self, Search, Storage, Unsearchable},
        staged,
    },
    cli::output::with_progress,
    lab::{refusal::Refusal, words::count},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problems: Problems,
    /// How to solve each board
    #[arg(long, value_enum, ignore_case = true, default_value_t = Method::Optimal)]
    method: Method,
    /// Where the blank is in the solved board
    #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::BlankLast)]
    goal: Goal,
    /// The boards' width and height [default: square]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What brute, seen and astar may hold before they give a board up
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=16_000))]
    memory: u16,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// Row by row with no search: any size, but not the shortest
    Staged,
    /// Breadth first, with no memory of where it has been
    Brute,
    /// Breadth first, refusing boards already seen
    Seen,
    /// A* with Manhattan distances
    Astar,
    /// IDA* with pattern databases
    Optimal,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Goal {
    /// 1 2 3 … 0
    BlankLast,
    /// 0 1 2 3 …
    BlankFirst,
}

#[derive(Serialize)]
struct Answer {
    length: usize,
    /// The way the blank goes, in U, D, L and R.
    moves: String,
    nodes: u64,
    /// As it was read.
    board: Board,
}

pub fn run(args: &Args) -> Outcome {
    let text = args.problems.read()?;
    let mut boards: Vec<_> = (Board::read_all(&text, args.size).into_iter())
        .map(|(line, board)| {
            let board = args
                .prepared(board)
                .map_err(|why| BadLine::new(line, why))?;
            Ok((line, board))
        })
        .collect();
    for bad in boards.iter_mut().filter_map(|board| board.as_mut().err()) {
        args.problems.report(bad);
    }

    // The optimal solver takes all the boards at once, so that they share its tables.
    let batch = (boards.iter().flatten()).filter(|_| args.method == Method::Optimal);
    let puzzles = batch.flat_map(|(_, board)| Puzzle::new(board)).collect();
    let shortest = with_progress("boards tried", |work| optimal::solve_all(puzzles, work));
    let mut shortest = shortest.map_err(Refusal::from)?.into_iter();

    args.problems.answer(boards.into_iter().map(|board| {
        let (line, board) = board?;
        let solution = match args.method {
            Method::Staged => staged::solve(&board).map_err(Refusal::from),
            Method::Brute => args.search(&board, search::Method::Brute),
            Method::Seen => args.search(&board, search::Method::Seen),
            Method::Astar => args.search(&board, search::Method::AStar),
            Method::Optimal => Ok(shortest.next().expect("a solution for each good board")),
        };
        Ok(args.answer(board, &solution.map_err(|why| BadLine::new(line, why))?))
    }))
}

impl Args {
    /// A board that the method can solve, turned for the goal with the blank last.
    fn prepared(&self, board: Result<Board, BoardError>) -> Result<Board, Refusal> {
        let advise = |error: &dyn fmt::Display, advice| Refusal::new(format!("{error}; {advice}"));
        let board = match board {
            Err(error @ BoardError::NotSquare(_)) => return Err(advise(&error, "use --size WxH")),
            board if self.goal == Goal::BlankFirst => board?.half_turned(),
            board => board?,
        };
        match search::check(&board) {
            Err(Unsearchable::TooLarge(error)) if self.method != Method::Staged => {
                Err(advise(&error, "--method staged takes any size"))
            }
            Err(Unsearchable::Unsolvable(error))
                if board.half_turned().check_solvable().is_ok() =>
            {
                Err(advise(&error, "it can reach the other --goal"))
            }
            Err(Unsearchable::Unsolvable(error)) => Err(error.into()),
            _ => Ok(board),
        }
    }

    fn search(&self, board: &Board, method: search::Method) -> Result<Solution, Refusal> {
        let budget = usize::from(self.memory).saturating_mul(1_000_000);
        let mut search = Search::new(board, method, Storage::MoveLists, budget)?;
        search.finish().ok_or_else(|| {
            Refusal::new(format!(
                "the search filled its {} MB after trying {}; raise --memory or use --method optimal",
                self.memory,
                count(search.tried(), "board", "boards"),
            ))
        })
    }

    fn answer(&self, board: Board, solution: &Solution) -> Answer {
        let moves = solution.moves.iter().map(|&way| match self.goal {
            Goal::BlankLast => way,
            Goal::BlankFirst => way.opposite(),
        });
        Answer {
            length: solution.moves.len(),
            moves: moves.map(Direction::letter).collect(),
            nodes: solution.nodes,
            board: match self.goal {
                Goal::BlankLast => board,
                Goal::BlankFirst => board.half_turned(),
            },
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length = count(self.length as u64, "move", "moves");
        let nodes = count(self.nodes, "node", "nodes");
        write!(
            f,
            "{} for {}",
            format!("{length} ({nodes}) {}", self.moves).trim_end(),
            self.board
        )
    }
}
