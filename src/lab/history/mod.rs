//! What is remembered of a run's past, inside one memory budget.

mod checkpoints;
mod events;
mod series;

pub use self::{
    checkpoints::{Bookmark, Checkpoints},
    events::Events,
    series::Series,
};
use crate::platform::HISTORY_BUDGET;

/// The most events that are shown as the chain behind one.
pub const LONGEST_CHAIN: usize = 24;

const EVENTS_BUDGET: usize = HISTORY_BUDGET / 32 * 5;
pub const SERIES_BUDGET: usize = HISTORY_BUDGET / 32 * 2;
/// The rest is for the spare capacity of vectors, and for sizes that are estimates.
const CHECKPOINTS_BUDGET: usize = HISTORY_BUDGET / 32 * 18;

pub struct History {
    pub checkpoints: Checkpoints,
    pub events: Events,
    pub series: Series,
}

impl History {
    pub fn new(start: Bookmark) -> Self {
        Self {
            checkpoints: Checkpoints::new(start, CHECKPOINTS_BUDGET),
            events: Events::new(EVENTS_BUDGET),
            series: Series::new(SERIES_BUDGET),
        }
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes() + self.events.bytes() + self.series.bytes()
    }
}
