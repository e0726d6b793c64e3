//! A call that a run has made, kept so that it can be stepped through.

use std::{pin::Pin, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    call::Call,
    hook::Question,
    tracer::{Trace, Wanted},
};
use crate::lab::{
    refusal::Refusal,
    task::{self, Cancelled, Job, Progress},
};

type Coming<'a> = Pin<Box<dyn Future<Output = Result<Trace, Refusal>> + 'a>>;

/// A [`Call`] with its question's type erased.
pub trait Decision: Send + Sync {
    fn title(&self) -> String;

    /// The script as it was then.
    fn code(&self) -> &Arc<str>;

    /// Within a task: makes the call again, with the tracer on.
    fn trace<'a>(&self, wanted: Wanted, progress: &'a Progress) -> Coming<'a>;
}

impl<Q: Question> Decision for Call<Q> {
    fn title(&self) -> String {
        self.question.title()
    }

    fn code(&self) -> &Arc<str> {
        &self.code
    }

    fn trace<'a>(&self, wanted: Wanted, progress: &'a Progress) -> Coming<'a> {
        let job = Tracing(self.clone(), wanted);
        Box::pin(async move { task::answer(&job, progress).await })
    }
}

#[derive(Serialize, Deserialize)]
struct Tracing<Q>(Call<Q>, Wanted);

impl<Q: Question> Job for Tracing<Q> {
    type Answer = Trace;
    type Error = Cancelled;

    fn run(&self, progress: &Progress) -> Result<Trace, Cancelled> {
        self.0.trace(self.1.clone(), progress)
    }

    fn is_quick(&self) -> bool {
        Call::<Q>::IS_QUICK
    }
}
