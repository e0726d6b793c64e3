//! Long work in the background, with progress and cancelling.
//!
//! A desktop gives each task a thread. A browser has none to give: there a [`Job`] goes to a
//! worker, and the rest of a task takes turns with the frames wherever it awaits.

use std::{
    sync::{Mutex, mpsc},
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};

use super::refusal::Refusal;
use crate::platform::{Errand, background};
pub use crate::{
    algorithms::progress::{Cancelled, Progress},
    platform::background::breathe,
};

/// A question that is plain data, as its answer is, so that it can be worked out anywhere.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What it finds.
    type Answer: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// Why it might find nothing: [`Cancelled`], or a [`Refusal`].
    type Error: Serialize + DeserializeOwned + Into<Refusal>;

    /// Works it out, here and now.
    fn run(&self, progress: &Progress) -> Result<Self::Answer, Self::Error>;

    /// Whether it takes a few milliseconds at most, and so is not worth sending anywhere.
    fn is_quick(&self) -> bool {
        false
    }
}

impl<J: Job> Errand for J {
    type Outcome = Result<J::Answer, J::Error>;

    async fn perform(&self, progress: &Progress) -> Self::Outcome {
        self.run(progress)
    }
}

/// Within a task: the job's answer, found where it holds up no frame.
pub async fn answer<J: Job>(job: &J, progress: &Progress) -> Result<J::Answer, Refusal> {
    let outcome = match job.is_quick() {
        true => job.run(progress),
        false => background::send(job, progress).await?,
    };
    outcome.map_err(Into::into)
}

/// Work under way. Dropping it cancels the work.
pub struct Task<T> {
    progress: Progress,
    result: Mutex<mpsc::Receiver<T>>,
}

impl<T: Send + 'static> Task<Result<T, Refusal>> {
    /// Starts one job.
    pub fn of(job: impl Job<Answer = T>) -> Self {
        Self::spawn(async move |progress| answer(&job, progress).await)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts work that is not plain data. It must often await an [`answer`] or [`breathe`].
    pub fn spawn(work: impl AsyncFnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Progress::default();
        let (sender, receiver) = mpsc::channel();
        let shared = progress.clone();
        // Nobody is listening for the result of cancelled work.
        background::spawn(async move || drop(sender.send(work(&shared).await)));
        Self {
            progress,
            result: Mutex::new(receiver),
        }
    }

    /// The result, once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), but gives a thread up to `patience` to finish.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        background::receive(self.result.get_mut().ok()?, patience)
    }

    /// How far the work has come.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Empties `slot` when its task has finished, and gives the result.
pub fn finished<T: Send + 'static>(slot: &mut Option<Task<T>>) -> Option<T> {
    let result = slot.as_mut()?.poll()?;
    *slot = None;
    Some(result)
}

/// An answer that is worked out afresh whenever its subject changes, such as a hint for a board.
pub struct Following<Subject, Answer> {
    subject: Option<Subject>,
    task: Option<Task<Result<Answer, Refusal>>>,
    answer: Option<Result<Answer, Refusal>>,
}

impl<Subject, Answer> Default for Following<Subject, Answer> {
    fn default() -> Self {
        Self {
            subject: None,
            task: None,
            answer: None,
        }
    }
}

impl<Subject: PartialEq, Answer: Send + 'static> Following<Subject, Answer> {
    /// Whether the work, or the answer, is on this subject.
    pub fn is_about(&self, subject: &Subject) -> bool {
        self.subject.as_ref() == Some(subject)
    }

    /// Drops the last answer, and cancels any work on it.
    pub fn ask(&mut self, subject: Subject, job: impl Job<Answer = Answer>) {
        *self = Self {
            subject: Some(subject),
            task: Some(Task::of(job)),
            answer: None,
        };
    }

    /// Takes the answer in if it has come. Gives whether it was still awaited.
    pub fn poll(&mut self) -> bool {
        let was_awaited = self.task.is_some();
        self.answer = finished(&mut self.task).or(self.answer.take());
        was_awaited
    }

    /// The answer on the present subject, once it has come.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()?.as_ref().ok()
    }

    /// Why there will be no answer on the present subject.
    pub fn failure(&self) -> Option<&Refusal> {
        self.answer.as_ref()?.as_ref().err()
    }

    /// Of the work under way.
    pub fn progress(&self) -> Option<&Progress> {
        self.task.as_ref().map(Task::progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_task_stops_its_work() {
        let (sender, stopped) = mpsc::channel();
        let mut task = Task::spawn(async move |progress| {
            while progress.advance(1).is_ok() {
                std::thread::yield_now();
            }
            sender.send(()).unwrap();
        });
        assert_eq!(task.poll(), None);
        drop(task);
        assert_eq!(stopped.recv(), Ok(()));
    }
}
