//! The algebra that is done in the background.

use crate::{
    algorithms::lights::{Board, Fate, Solution, fate, solve},
    lab::prelude::*,
};

/// The fewest presses that clear a board.
#[derive(Serialize, Deserialize)]
pub(super) struct Solve(pub Board);

impl Job for Solve {
    type Answer = Solution;
    type Error = Cancelled;

    fn run(&self, _: &Progress) -> Result<Solution, Cancelled> {
        Ok(solve(&self.0))
    }
}

/// Where the rule leads, from a board whose only lights are in this row at one end.
#[derive(Serialize, Deserialize)]
pub(super) struct Forecast {
    pub row: Vec<bool>,
    pub height: usize,
}

impl Job for Forecast {
    type Answer = Fate;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Fate, Cancelled> {
        fate(&self.row, self.height, progress)
    }
}
