//! Long work on a thread of its own, with progress and cancelling.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use crate::algorithms::progress::Progress;

/// Work under way. Dropping it cancels the work.
pub struct Task<T> {
    progress: Arc<Progress>,
    result: Mutex<mpsc::Receiver<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts the work on a thread of its own.
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let (sender, receiver) = mpsc::channel();
        let shared = progress.clone();
        // Nobody is listening for the result of cancelled work.
        thread::spawn(move || drop(sender.send(work(&shared))));
        Self {
            progress,
            result: Mutex::new(receiver),
        }
    }

    /// The result, once, as soon as there is one.
    pub fn poll(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), but gives the work up to `patience` to finish.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        self.result.get_mut().ok()?.recv_timeout(patience).ok()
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
    task: Option<Task<Answer>>,
    answer: Option<Answer>,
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
    pub fn ask(
        &mut self,
        subject: Subject,
        work: impl FnOnce(&Progress) -> Answer + Send + 'static,
    ) {
        *self = Self {
            subject: Some(subject),
            task: Some(Task::spawn(work)),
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
        self.answer.as_ref()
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
        let mut task = Task::spawn(move |progress| {
            while progress.advance(1).is_ok() {
                thread::yield_now();
            }
            sender.send(()).unwrap();
        });
        assert_eq!(task.poll(), None);
        drop(task);
        assert_eq!(stopped.recv(), Ok(()));
    }
}
