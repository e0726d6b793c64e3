//! What a lane of the race is made of.

use std::sync::Arc;

use super::sketch::Sketch;
use crate::{
    algorithms::tiles::{
        Board, Direction, Packed, Size,
        search::{Search, Status},
    },
    lab::{parts::Bulky, prelude::*},
};

/// Keeps a tick short.
const MOST_TRIES_A_TICK: u64 = 10_000;
/// More samples than this are thinned.
const MOST_SAMPLES: usize = 128;
pub(super) const TICKS_A_MOVE: usize = 3;

#[derive(Resource, Debug, Clone, Serialize)]
pub(super) struct Race {
    pub start: Board,
}

impl Race {
    pub fn size(&self) -> Size {
        self.start.size()
    }
}

/// One search. The lanes are spawned in the order of `Method::ALL`.
#[derive(Component, Reflect, Debug, Clone, Serialize)]
#[reflect(from_reflect = false)]
#[require(Id, SpeedLimit(MOST_TRIES_A_TICK), Tree)]
pub(super) struct Lane {
    /// Shared with checkpoints, so that one which has stopped is not copied again.
    #[reflect(ignore)]
    pub search: Arc<Search>,
}

impl Bulky for Lane {
    fn footprint(&self) -> usize {
        self.search.footprint()
    }
}

impl Lane {
    pub fn name(&self) -> &'static str {
        ["Brute force", "No repeats", "A*"][self.search.method() as usize]
    }

    pub fn is_searching(&self) -> bool {
        self.search.status() == Status::Searching
    }

    /// The board in hand or, at the end, the board that the solution has reached.
    pub fn shown(&self, solution: Option<&Solution>, race: &Race) -> Packed {
        let played = solution.and_then(|solution| {
            let mut board = race.start.clone();
            for &direction in &solution.moves[..solution.played()] {
                board.slide(direction);
            }
            Packed::new(&board).ok()
        });
        played.unwrap_or(self.search.in_hand().board)
    }
}

/// On a lane until the end of its search has been reported.
#[derive(Component, Reflect, Debug, Clone, Serialize)]
#[reflect(from_reflect = false)]
pub(super) struct Searching {
    /// Of the board in hand, at the last report.
    #[reflect(@Unit("moves"))]
    pub depth: u8,
    /// That report.
    #[reflect(ignore)]
    pub cause: EventId,
}

/// The most that a lane may try in one tick.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct SpeedLimit(
    #[reflect(@Unit("boards"), @Limits(1.0, MOST_TRIES_A_TICK as f64))] pub u64,
);

/// As much of a lane's search tree as can be drawn.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub(super) struct Tree {
    #[reflect(ignore)]
    pub sketch: Sketch,
    /// The twig of the board in hand, or the nearest above it.
    pub twig: usize,
}

impl Bulky for Tree {
    fn footprint(&self) -> usize {
        size_of_val(self.sketch.twigs())
    }
}

/// What a search has done, and what it holds.
#[derive(Component, Reflect, Debug, Clone, Default, Serialize)]
pub(super) struct Counts {
    #[reflect(@Unit("boards"))]
    tried: u64,
    /// As duplicates.
    #[reflect(@Unit("boards"))]
    refused: u64,
    #[reflect(@Unit("boards"))]
    frontier: u64,
    #[reflect(@Unit("bytes"))]
    memory: u64,
    /// A tick, and [`Counts::all`] at that tick.
    #[reflect(ignore)]
    pub samples: Vec<(u64, [u64; 4])>,
}

impl Counts {
    pub fn all(&self) -> [u64; 4] {
        [self.tried, self.refused, self.frontier, self.memory]
    }

    /// Keeps the samples about evenly spaced, with the latest always last.
    pub fn take(&mut self, search: &Search, tick: u64) {
        (self.tried, self.refused) = (search.tried(), search.refused());
        (self.frontier, self.memory) = (search.frontier() as u64, search.bytes() as u64);
        let spacing = (tick / MOST_SAMPLES as u64 + 1).next_power_of_two();
        self.samples.retain(|(at, _)| at.is_multiple_of(spacing));
        self.samples.push((tick, self.all()));
    }
}

/// On a lane that has found the goal.
#[derive(Component, Reflect, Debug, Clone, Serialize)]
pub(super) struct Solution {
    pub moves: Vec<Direction>,
    /// How long it has been playing.
    #[reflect(@Unit("ticks"))]
    pub playing_for: usize,
}

impl Solution {
    /// How many of the moves have been played.
    pub fn played(&self) -> usize {
        self.playing_for / TICKS_A_MOVE
    }

    pub fn is_playing(&self) -> bool {
        self.played() < self.moves.len()
    }
}
