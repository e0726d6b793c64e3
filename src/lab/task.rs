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
