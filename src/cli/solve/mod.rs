//! `glassbox solve`: the solvers, on their fields' usual text formats.

mod connect_four;
mod lights;
mod noughts;
mod path;
mod tiles;

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::output::{Failure, Outcome, complain, print, print_json};
use crate::lab::{
    files::{self, Megabytes},
    refusal::Refusal,
    words::grouped,
};

const LARGEST_INPUT: Megabytes = Megabytes(64);
const MOST_LINES: usize = 1_000_000;
/// In bytes.
const LONGEST_LINE: usize = 1_000_000;

#[derive(clap::Subcommand)]
pub enum Solver {
    /// The fewest presses that clear Lights Out boards
    Lights(lights::Args),
    /// The lengths of shortest paths on a grid map
    Path(path::Args),
    /// Solutions to sliding-tile boards, the shortest by default
    Tiles(tiles::Args),
    /// The exact score of Connect Four positions
    ConnectFour(connect_four::Args),
    /// The exact value of each open square in noughts and crosses
    Noughts(noughts::Args),
}

pub fn run(solver: Solver) -> Outcome {
    match solver {
        Solver::Lights(args) => lights::run(&args),
        Solver::Path(args) => path::run(&args),
        Solver::Tiles(args) => tiles::run(&args),
        Solver::ConnectFour(args) => connect_four::run(&args),
        Solver::Noughts(args) => noughts::run(&args),
    }
}

/// Where a solver's problems come from, and how its answers are printed.
#[derive(clap::Args)]
struct Problems {
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Problems {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    fn source(&self) -> String {
        self.path().map_or("standard input".to_owned(), |path| {
            path.display().to_string()
        })
    }

    fn read(&self) -> Result<String, Refusal> {
        let text = match self.path() {
            Some(path) => files::read_text(path, LARGEST_INPUT),
            None => files::read_all(io::stdin(), LARGEST_INPUT)
                .map_err(|refusal| refusal.within(self.source())),
        }?;
        let mut lines = text.lines().zip(1..);
        match lines.find(|&(line, number)| line.len() > LONGEST_LINE || number > MOST_LINES) {
            None => Ok(text),
            Some((_, number)) => Err(Refusal::new(format!(
                "{}: line {number}: the limit is {} lines, each of {} characters",
                self.source(),
                grouped(MOST_LINES as u64),
                grouped(LONGEST_LINE as u64),
            ))),
        }
    }

    /// Prints each answer as it comes. A bad problem gets its line and the reason, the rest are
    /// still answered, and the command fails at the end.
    fn answer<A: Serialize + Display>(
        &self,
        answers: impl IntoIterator<Item = Result<A, BadLine>>,
    ) -> Outcome {
        let mut answers = answers.into_iter().peekable();
        if answers.peek().is_none() {
            return Err(Refusal::new("there is nothing to solve in it")
                .within(self.source())
                .into());
        }
        let mut outcome = Ok(());
        for answer in answers {
            match answer {
                Ok(answer) if self.json => print_json(&answer)?,
                Ok(answer) => print(answer)?,
                Err(mut bad) => {
                    self.report(&mut bad);
                    // Keeps each line of JSON in step with its problem.
                    if self.json {
                        print_json(&bad)?;
                    }
                    outcome = Err(Failure::InputReported);
                }
            }
        }
        outcome
    }

    /// Tells of a bad problem once, which may be before its turn if the others will take long.
    fn report(&self, bad: &mut BadLine) {
        if !std::mem::replace(&mut bad.is_reported, true) {
            let file = self.path().map(|path| format!("{}: ", path.display()));
            let file = file.unwrap_or_default();
            complain(format!("{file}line {}: {}", bad.line, bad.error));
        }
    }
}

/// A problem that could not be read or answered.
#[derive(Serialize)]
struct BadLine {
    /// From 1.
    line: usize,
    error: String,
    #[serde(skip)]
    is_reported: bool,
}

impl BadLine {
    fn new(line: usize, error: impl Display) -> Self {
        Self {
            line,
            error: error.to_string(),
            is_reported: false,
        }
    }
}
