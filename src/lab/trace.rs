//! A run's metrics as CSV: a `tick` column and one for each metric.

use std::io::Write;

use super::{
    metrics::Figure,
    refusal::Refusal,
    runner::{Runner, Until},
};
use crate::algorithms::progress::Progress;

/// Runs on, writing a row for every tick. An absent metric is a blank, and one that a script gains
/// by an edit during the run has no column. `watch` is shown each tick too.
pub fn write(
    runner: &mut Runner,
    until: Until,
    progress: &Progress,
    out: &mut dyn Write,
    mut watch: impl FnMut(&mut Runner),
) -> Result<(), Refusal> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["tick"].into_iter().chain(runner.readings().names()))?;
    let (columns, mut values) = (runner.readings().0.len(), Vec::new());
    runner.watch(until, progress, |runner| {
        watch(runner);
        values.clear();
        values.extend(runner.readings().values().map(|value| value.map(Figure)));
        values.truncate(columns);
        Ok(table.serialize((runner.tick(), &values))?)
    })?;
    Ok(table.flush()?)
}
