//! Work that is plain data, and so can be posted to a worker.

use serde::{Serialize, de::DeserializeOwned};

use crate::algorithms::progress::Progress;

pub trait Errand: Serialize + DeserializeOwned + 'static {
    type Outcome: Serialize + DeserializeOwned;

    fn perform(&self, progress: &Progress) -> impl Future<Output = Self::Outcome>;
}

/// The worker was cancelled, or stopped before it had an outcome.
#[derive(Debug, thiserror::Error)]
#[error("the background work stopped: {0}")]
pub struct Lost(pub String);
