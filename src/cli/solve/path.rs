//! `glassbox solve path`: shortest paths on a Moving AI map.

use std::{fmt, path::PathBuf, sync::OnceLock};

use bevy_math::IVec2;
use rayon::prelude::*;
use serde::Serialize;

use super::{BadLine, Outcome, Problems};
use crate::{
    algorithms::paths::{
        Grid, Regions, Search, Stride,
        moving_ai::{MOST_MEGABYTES, Map, Terrain, query},
    },
    lab::{
        files::{self, Megabytes},
        refusal::Refusal,
    },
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
    from: IVec2,
    to: IVec2,
}

/// The land or the water of a map.
struct Ground {
    grid: Grid,
    /// Only a search that fails shows that the regions are worth finding.
    regions: OnceLock<Regions>,
}

impl Ground {
    fn of(map: &Map, terrain: Terrain) -> Self {
        Self {
            grid: map.grid(terrain),
            regions: OnceLock::new(),
        }
    }

    fn length(&self, search: &mut Search, from: IVec2, to: IVec2, stride: Stride) -> Option<f64> {
        let may_join = self.regions.get().is_none_or(|known| known.join(from, to));
        let length = may_join.then(|| search.length(&self.grid, from, to, stride))?;
        if length.is_none() {
            self.regions.get_or_init(|| Regions::of(&self.grid));
        }
        length
    }
}

pub fn run(args: &Args) -> Outcome {
    let map = Map::parse(&files::read_text(&args.map, Megabytes(MOST_MEGABYTES))?);
    let map = map.map_err(|bad| Refusal::from(bad).within(args.map.display()))?;
    let text = args.problems.read()?;
    let stride = match args.method {
        Method::Astar => Stride::Step,
        Method::Jump => Stride::Jump,
    };
    let [land, water] = [const { OnceLock::new() }; 2];
    let answer = |search: &mut Search, &(line, number): &(&str, usize)| {
        let [from, to] = match query(line, map.area).transpose()? {
            Ok(ends) => ends,
            Err(fault) => return Some(Err(BadLine::new(number, fault))),
        };
        let ground = match map.at(from) {
            Terrain::Water => water.get_or_init(|| Ground::of(&map, Terrain::Water)),
            _ => land.get_or_init(|| Ground::of(&map, Terrain::Open)),
        };
        let length = ground.length(search, from, to, stride);
        let length = length.map(|length| (length * 1e6).round() / 1e6);
        Some(Ok(Answer { length, from, to }))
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
        let Self { length, from, to } = self;
        match length {
            Some(length) => write!(f, "{length}"),
            None => write!(f, "No path"),
        }?;
        write!(f, " from {},{} to {},{}", from.x, from.y, to.x, to.y)
    }
}
