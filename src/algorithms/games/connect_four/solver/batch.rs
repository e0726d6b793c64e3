//! Solving many positions on many threads.
//!
//! Each thread takes a position of its own while there are any. After that it joins in on the
//! earliest unsolved one, so that a single hard position keeps every thread busy too.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use super::{super::Board, Score, Solution, Solver, Unsolved};
use crate::algorithms::progress::Progress;

#[derive(Default)]
struct Job {
    /// Counts the nodes of every thread, and is cancelled to call them off.
    progress: Progress,
    answer: OnceLock<Result<Score, Unsolved>>,
}

impl Solver {
    /// Solves every board, and gives `read` the answers in order, each as soon as it is known.
    /// The work stops when `read` returns.
    pub fn solve_all<T>(
        &self,
        boards: &[&Board],
        threads: usize,
        read: impl FnOnce(&mut dyn Iterator<Item = Result<Solution, Unsolved>>) -> T,
    ) -> T {
        let jobs: Vec<Job> = boards.iter().map(|_| Job::default()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let solver = Self::sharing(self.shared.clone());
            let own = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in own
                .take_while(|&index| index < jobs.len())
                .chain(0..jobs.len())
            {
                let job = &jobs[index];
                if !job.progress.is_cancelled() {
                    // The first answer stands; threads that are called off come after it.
                    let answer = solver.solve(boards[index], u64::MAX, &job.progress);
                    job.answer
                        .get_or_init(|| answer.map(|solution| solution.score));
                    job.progress.cancel();
                }
            }
        };
        thread::scope(|scope| {
            for _ in 0..threads.max(1) {
                scope.spawn(work);
            }
            let result = read(&mut jobs.iter().map(|job| {
                let score = (*job.answer.wait())?;
                Ok(Solution {
                    score,
                    nodes: job.progress.done(),
                })
            }));
            jobs.iter().for_each(|job| job.progress.cancel());
            result
        })
    }
}
