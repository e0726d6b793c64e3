//! Experiments on any demo, made from its settings, metrics and events alone.

pub mod charts;
pub mod compare;
pub mod summary;
pub mod sweep;

use std::{
    collections::BTreeMap,
    num::NonZero,
    ops::RangeInclusive,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use super::{
    refusal::Refusal,
    settings::{Applies, Value},
    setup::{Setup, overlap},
    words::grouped,
};
use crate::algorithms::progress::Progress;

/// The most runs in one experiment.
pub const MOST_RUNS: u64 = 10_000_000;

pub fn all_cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// How many runs it takes to try each of `cases` on each seed, if that is within the limit.
fn count_runs(cases: u64, seeds: &RangeInclusive<u64>) -> Result<u64, Refusal> {
    let seeds = seeds
        .end()
        .checked_sub(*seeds.start())
        .and_then(|span| span.checked_add(1));
    let runs = seeds
        .and_then(|seeds| seeds.checked_mul(cases))
        .filter(|&runs| runs <= MOST_RUNS);
    runs.ok_or_else(|| {
        Refusal::new(format!(
            "an experiment may have at most {} runs",
            grouped(MOST_RUNS)
        ))
    })
}

/// Why the setting at `path` can make no difference to runs with any of these setups, if so.
fn idleness<'a>(path: &str, setups: impl IntoIterator<Item = &'a Setup>) -> Option<String> {
    let mut reason = None;
    for fields in setups.into_iter().map(Setup::fields) {
        for field in fields.iter().filter(|field| overlap(&field.path, path)) {
            let ruler = field
                .setting
                .unless
                .or(field.setting.when.map(|(path, _)| path));
            reason = Some(match ruler {
                _ if field.setting.applies == Applies::View => {
                    format!("{path} only changes how the run looks")
                }
                Some(ruler) if field.value != Value::Other && !field.is_on_offer(&fields) => {
                    format!("{path} has no effect with {ruler} as it is")
                }
                _ => return None,
            });
        }
    }
    reason
}

/// Does jobs `0..count` on several threads, and hands their results over in order as they come,
/// so that the outcome is the same on any number. Progress counts jobs.
pub fn in_order<T: Send>(
    count: u64,
    threads: NonZero<usize>,
    progress: &Progress,
    job: impl Fn(u64, &Progress) -> Result<T, Refusal> + Sync,
    mut receive: impl FnMut(T) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    progress.set_total(count);
    if threads.get() == 1 {
        return (0..count).try_for_each(|index| {
            receive(job(index, &progress.for_part())?)?;
            Ok(progress.advance(1)?)
        });
    }
    let next = AtomicU64::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(256);
        for _ in 0..(threads.get() as u64).min(count) {
            let (sender, next, job) = (sender.clone(), &next, &job);
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut indices = indices.take_while(|&index| index < count);
                // Sending fails once the receiver has given up.
                _ = indices
                    .try_for_each(|index| sender.send((index, job(index, &progress.for_part()))));
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                receive(result?)?;
                progress.advance(1)?;
                due += 1;
            }
        }
        Ok(())
    })
}
