//! Background work that the simulation asks for, such as a computer player's move.
//!
//! The next tick waits for the answer, so how long the work takes changes nothing.

use std::{
    any::Any,
    pin::Pin,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use super::{
    refusal::Refusal,
    task::{self, Cancelled, Job, Progress},
};

type Answer = Arc<dyn Any + Send + Sync>;
type Coming<'a> = Pin<Box<dyn Future<Output = Result<Answer, Refusal>> + 'a>>;

/// A [`Job`] with its types erased.
trait AnyJob: Send + Sync {
    fn here(&self, progress: &Progress) -> Result<Answer, Cancelled>;
    fn elsewhere<'a>(&'a self, progress: &'a Progress) -> Coming<'a>;
}

impl<J: Job<Error = Cancelled>> AnyJob for J {
    fn here(&self, progress: &Progress) -> Result<Answer, Cancelled> {
        Ok(Arc::new(self.run(progress)?))
    }

    fn elsewhere<'a>(&'a self, progress: &'a Progress) -> Coming<'a> {
        Box::pin(async { Ok(Arc::new(task::answer(self, progress).await?) as Answer) })
    }
}

/// One question at a time: ask in a tick or an action, and read the answer in the next tick.
#[derive(Resource, Clone, Default)]
pub struct Work {
    asked: Option<Arc<Question>>,
    answer: Option<Answer>,
}

#[doc(hidden)]
pub struct Question {
    /// What the person is told while they wait.
    pub label: String,
    job: Box<dyn AnyJob>,
    answer: OnceLock<Answer>,
}

impl Work {
    /// Replaces any earlier question. `job` runs again after a cancel or a rewind, so it must
    /// give the same answer every time.
    pub fn ask(&mut self, label: impl Into<String>, job: impl Job<Error = Cancelled>) {
        self.asked = Some(Arc::new(Question {
            label: label.into(),
            job: Box::new(job),
            answer: OnceLock::new(),
        }));
    }

    /// The answer to what was asked before this tick. It is gone by the next.
    pub fn answer<T: 'static>(&self) -> Option<&T> {
        self.answer.as_ref()?.downcast_ref()
    }

    /// Takes back the question, when an action has made it pointless.
    pub fn withdraw(&mut self) {
        self.asked = None;
    }

    /// Whether the next tick is waiting on an answer.
    pub fn is_asking(&self) -> bool {
        self.asked.is_some()
    }

    /// The question that the next tick is waiting on.
    pub(super) fn unanswered(&self) -> Option<&Arc<Question>> {
        self.asked
            .as_ref()
            .filter(|question| question.answer.get().is_none())
    }

    /// Readies the answer for the coming tick, on this thread if no other has found it.
    pub(super) fn deliver(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        self.answer = self
            .asked
            .as_ref()
            .map(|asked| asked.solve(progress))
            .transpose()?;
        self.asked = None;
        Ok(())
    }
}

impl Question {
    /// Within a task: finds the answer, and keeps it for the tick.
    pub(super) async fn prepare(&self, progress: &Progress) -> Result<(), Refusal> {
        _ = self.answer.set(self.job.elsewhere(progress).await?);
        Ok(())
    }

    fn solve(&self, progress: &Progress) -> Result<Answer, Cancelled> {
        if let Some(answer) = self.answer.get() {
            return Ok(answer.clone());
        }
        let answer = self.job.here(progress)?;
        Ok(self.answer.get_or_init(|| answer).clone())
    }
}

/// Within a task: sees to it that the world's next tick holds up no frame.
pub(super) async fn get_ready(world: &World, progress: &Progress) -> Result<(), Refusal> {
    if let Some(question) = world.resource::<Work>().unanswered() {
        question.prepare(progress).await?;
    }
    task::breathe().await;
    Ok(())
}
