//! Takes a script's estimates, and checks them against the boards whose true distances are known.
//!
//! Those are the boards near the goal, and those along one shortest solution. A* can miss that
//! solution only by overestimating a board on it, so whatever spoils the result is caught.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use foldhash::HashMap;

use super::{
    RaceSetup,
    script::{Reached, SEAT},
};
use crate::{
    algorithms::tiles::{
        Board, Packed, Size,
        optimal::{self, Puzzle},
        search::{Method, Search, Status},
    },
    lab::prelude::*,
};

/// Every board within this many moves of the goal is known.
const NEAR: u8 = 10;
const OVERESTIMATE: EventKind = EventKind::notable("overestimate");

/// Empty, unless the heuristic is a script.
#[derive(Resource, Clone, Default)]
pub(super) struct Audit {
    distances: Arc<HashMap<Packed, u8>>,
    /// The moves in a shortest solution.
    pub shortest: Option<usize>,
    /// The boards that A* tries with Manhattan distance, unless it runs out of memory.
    pub to_beat: Option<u64>,
    estimates: u64,
    pub overestimates: u64,
    /// A sentence on the first of them.
    pub caught: Option<Arc<str>>,
}

impl Audit {
    pub fn new(start: &Board, setup: &RaceSetup, is_scramble: bool) -> Result<Self, Refusal> {
        let mut rival = Search::new(start, Method::AStar, setup.storage, setup.budget_bytes())?;
        // A typed board might take minutes to solve. A scramble was solved as it was made.
        let solve = || optimal::solve(Puzzle::new(start).ok()?, &Progress::default()).ok();
        let solution = rival.finish().or_else(|| is_scramble.then(solve)?);
        let mut distances = near_the_goal(start.size());
        if let Some(solution) = &solution {
            let mut board = start.clone();
            for (left, &direction) in (1..=solution.moves.len() as u8).rev().zip(&solution.moves) {
                distances.extend(Packed::new(&board).map(|packed| (packed, left)));
                board.slide(direction);
            }
        }
        Ok(Self {
            distances: Arc::new(distances),
            shortest: solution.map(|solution| solution.moves.len()),
            to_beat: (rival.status() == Status::Found).then(|| rival.tried()),
            ..default()
        })
    }
}

/// Breadth first, outwards from the goal.
fn near_the_goal(size: Size) -> HashMap<Packed, u8> {
    let mut layer = Vec::from_iter(Packed::new(&Board::solved(size)));
    let mut distances = HashMap::default();
    for distance in 0..=NEAR {
        layer.retain(|board| *distances.entry(*board).or_insert(distance) == distance);
        let children = |&board: &Packed| {
            let blank = board.blank();
            (size.exits(blank)).map(move |(_, cell)| board.slid(cell, blank))
        };
        layer = layer.iter().flat_map(children).collect();
    }
    distances
}

/// Asks the script, and tells of the first overestimate.
#[derive(SystemParam)]
pub(super) struct Estimator<'w> {
    pub scripts: ResMut<'w, Scripts>,
    pub journal: ResMut<'w, Journal>,
}

impl Estimator<'_> {
    /// Manhattan distance stands in for a script that has stopped.
    pub fn estimate(&mut self, audit: &mut Audit, board: Packed, size: Size, depth: u8) -> u16 {
        audit.estimates += 1;
        let question = Reached::new(board, size, depth, audit.estimates);
        let Some(estimate) = self.scripts.ask(SEAT, question) else {
            return board.unpacked(size).manhattan() as u16;
        };
        let truth = audit.distances.get(&board);
        if let Some(&truth) = truth.filter(|&&truth| estimate > truth.into()) {
            audit.overestimates += 1;
            if audit.caught.is_none() {
                let notice = format!(
                    "{} overestimates: it says {estimate} for {}, which needs {}.",
                    self.scripts.name(SEAT).unwrap_or_default(),
                    board.unpacked(size),
                    count(truth.into(), "move", "moves")
                );
                self.journal.note(OVERESTIMATE, notice.clone());
                audit.caught = Some(notice.into());
            }
        }
        estimate
    }
}
