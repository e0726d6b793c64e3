//! How long work reports how far it has got, and learns that it should stop.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};

/// Shared between whatever works and whatever watches. A clone is the same progress.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    counts: Arc<Counts>,
    cancelled: Arc<AtomicBool>,
    observer: Option<fn(&Self)>,
}

#[derive(Debug, Default)]
struct Counts {
    done: AtomicU64,
    total: AtomicU64,
}

/// The work was told to stop before it had an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// For a watcher that shares no memory with the work, and so has to be told of each advance.
    pub fn observed(observer: fn(&Self)) -> Self {
        Self {
            observer: Some(observer),
            ..Self::default()
        }
    }

    /// For a part of the job that counts in units of its own, and is cancelled with the whole.
    pub fn for_part(&self) -> Self {
        Self {
            counts: Arc::default(),
            cancelled: self.cancelled.clone(),
            observer: None,
        }
    }

    /// States how many units the whole job has, where that is known.
    pub fn set_total(&self, units: u64) {
        self.counts.total.store(units, Relaxed);
    }

    /// Repeats what an observer has reported.
    pub fn show(&self, done: u64, total: u64) {
        self.counts.done.store(done, Relaxed);
        self.set_total(total);
    }

    /// Counts finished units, and tells the worker whether to go on.
    pub fn advance(&self, units: u64) -> Result<(), Cancelled> {
        self.counts.done.fetch_add(units, Relaxed);
        if let Some(observer) = self.observer {
            observer(self);
        }
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// The units finished so far.
    pub fn done(&self) -> u64 {
        self.counts.done.load(Relaxed)
    }

    /// The units in the whole job, or 0 if that is not known.
    pub fn total(&self) -> u64 {
        self.counts.total.load(Relaxed)
    }

    /// The finished share from 0 to 1, if the total is known.
    pub fn fraction(&self) -> Option<f32> {
        let total = self.total();
        (total > 0).then(|| (self.done() as f32 / total as f32).min(1.0))
    }

    /// Tells the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work has been told to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
