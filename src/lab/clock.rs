//! The time of a run.

use bevy::prelude::*;

/// The time of the run, in whole ticks.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Clock {
    pub(super) tick: u64,
    pub(super) resting: bool,
}

impl Clock {
    /// Inside a tick, this is the number of the tick being made.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Says that nothing more will happen until somebody acts: a natural end, or a person's turn.
    pub fn rest(&mut self) {
        self.resting = true;
    }

    /// Whether the run is waiting for an action before it goes on.
    pub fn is_resting(&self) -> bool {
        self.resting
    }
}
