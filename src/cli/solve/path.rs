//! `glassbox solve path`: shortest paths on a Moving AI map.

use std::{fmt, path::PathBuf, sync::OnceLock};

use rayon::prelude::*;
use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::paths::{
        Regions, Search, Stride,
        moving_ai::{Map, query},
    },
    lab::{files, refusal::Refusal},
};

/// Queries answered between one burst of output and the next.
const BATCH: usize = 2048;
/// The fewest queries that are worth a search's memory of their own.
const SHARE: usize = 64;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file
    .value_name("QUERIES")
    .help("A .scen file, or lines of: start x y, goal x y [default: standard input]")))]
pub struct Args {
    /// A Moving AI .map file
    map: PathBuf,
    #[command(flatten)]
    problems: Problems,
    /// How to search; both find the shortest path
    #[arg(long, value_enum, default_value_t = Method::Jump)]
    method: Method,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// A*
    Astar,
    /// Jump point search
    Jump,
}

#[derive(Serialize)]
struct Answer {
    length: Option<f64>,
}

pub fn run(args: &Args) -> Outcome {
    let map = Map::parse(&files::read_text(&args.map, files::Megabytes(256))?);
    let map = map.map_err(|bad| Refusal::from(bad).within(args.map.display()))?;
    let (grid, text) = (map.grid(), args.problems.read()?);
    let stride = match args.method {
        Method::Astar => Stride::Step,
        Method::Jump => Stride::Jump,
    };
    // Only a search that fails shows that the regions are worth finding.
    let regions = OnceLock::<Regions>::new();
    let answer = |search: &mut Search, &(line, number): &(&str, usize)| {
        let [from, to] = match query(line, map.area).transpose()? {
            Ok(ends) => ends,
            Err(fault) => return Some(Err(BadLine::new(number, fault))),
        };
        let may_join = regions.get().is_none_or(|known| known.join(from, to));
        let length = may_join.then(|| search.length(&grid, from, to, stride));
        if length == Some(None) {
            regions.get_or_init(|| Regions::of(&grid));
        }
        let length = length.flatten().map(|length| (length * 1e6).round() / 1e6);
        Some(Ok(Answer { length }))
    };
    let lines: Vec<_> = text.lines().zip(1..).collect();
    args.problems.answer(lines.chunks(BATCH).flat_map(|batch| {
        let shared = batch.par_iter().with_min_len(SHARE);
        let answers = shared.map_init(Search::default, answer);
        answers.flatten_iter().collect::<Vec<_>>()
    }))
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.length {
            Some(length) => write!(f, "{length}"),
            None => write!(f, "No path"),
        }
    }
}
