//! Background work that the simulation asks for, such as a computer player's move.
//!
//! The next tick waits for the answer, so how long the work takes changes nothing.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use crate::algorithms::progress::{Cancelled, Progress};

type Answer = Arc<dyn Any + Send + Sync>;
type Job = dyn Fn(&Progress) -> Result<Answer, Cancelled> + Send + Sync;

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
    job: Box<Job>,
    answer: OnceLock<Answer>,
}

impl Work {
    /// Replaces any earlier question. `job` runs again after a cancel or a rewind, so it must
    /// give the same answer every time.
    pub fn ask<T: Send + Sync + 'static>(
        &mut self,
        label: impl Into<String>,
        job: impl Fn(&Progress) -> Result<T, Cancelled> + Send + Sync + 'static,
    ) {
        self.asked = Some(Arc::new(Question {
            label: label.into(),
            job: Box::new(move |progress| Ok(Arc::new(job(progress)?))),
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
    pub(super) fn solve(&self, progress: &Progress) -> Result<Answer, Cancelled> {
        if let Some(answer) = self.answer.get() {
            return Ok(answer.clone());
        }
        let answer = (self.job)(progress)?;
        Ok(self.answer.get_or_init(|| answer).clone())
    }
}
