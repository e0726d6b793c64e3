//! What is remembered of a run's past, inside one memory budget.

mod checkpoints;
mod events;
mod series;

pub use self::{
    checkpoints::{Bookmark, Checkpoints},
    events::Events,
    series::Series,
};

/// Checkpoints, events and metrics together, in bytes.
pub const BUDGET: usize = 256 << 20;

/// The most events that are shown as the chain behind one.
pub const LONGEST_CHAIN: usize = 24;

const EVENTS_BUDGET: usize = 40 << 20;
pub const SERIES_BUDGET: usize = 16 << 20;
const CHECKPOINTS_BUDGET: usize = BUDGET - EVENTS_BUDGET - SERIES_BUDGET - SLACK;
/// For the spare capacity of vectors, and for sizes that are estimates.
const SLACK: usize = 56 << 20;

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
