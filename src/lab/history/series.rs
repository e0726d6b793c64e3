//! Every metric over time. Old ticks are merged to save room, keeping their extremes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::lab::metrics::Readings;

/// The most rows, however few the metrics, so that drawing a whole run stays quick.
const MOST_ROWS: usize = 1 << 16;

/// The least and greatest value over some ticks.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Extremes {
    /// NaN where the metric was absent throughout; `f64::min` and `max` pass over it.
    low: f64,
    high: f64,
}

impl Extremes {
    fn merged(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    /// The last tick that each row covers.
    ticks: Vec<u64>,
    /// A column for each metric.
    columns: Vec<Vec<Extremes>>,
    budget: usize,
}

impl Series {
    pub fn new(budget: usize) -> Self {
        Self {
            ticks: Vec::new(),
            columns: Vec::new(),
            budget,
        }
    }

    /// Adds the latest tick, or replaces it after an action.
    pub fn record(&mut self, tick: u64, readings: &Readings) {
        self.truncate(self.ticks.partition_point(|&recorded| recorded < tick));
        // A script that is edited as the run goes on can add a metric.
        if self.columns.len() != readings.0.len() {
            let (low, high) = (f64::NAN, f64::NAN);
            let absent = vec![Extremes { low, high }; self.ticks.len()];
            self.columns.resize(readings.0.len(), absent);
        }
        self.ticks.push(tick);
        for (column, value) in self.columns.iter_mut().zip(readings.values()) {
            let value = value.unwrap_or(f64::NAN);
            column.push(Extremes {
                low: value,
                high: value,
            });
        }
        if self.ticks.len() >= (self.budget / self.row_bytes()).min(MOST_ROWS) {
            self.thin();
        }
    }

    fn truncate(&mut self, rows: usize) {
        self.ticks.truncate(rows);
        self.columns
            .iter_mut()
            .for_each(|column| column.truncate(rows));
    }

    /// Leaves the newest quarter exact, and merges the rest into about another quarter.
    fn thin(&mut self) {
        let old = self.ticks.len() * 3 / 4;
        let width = (self.ticks[old] / (old as u64 / 3).max(1)).next_power_of_two();
        let mut kept = 0;
        for row in 1..self.ticks.len() {
            let merge = row < old && self.ticks[row] / width == self.ticks[kept] / width;
            kept += usize::from(!merge);
            self.ticks[kept] = self.ticks[row];
            for column in &mut self.columns {
                column[kept] = if merge {
                    column[kept].merged(column[row])
                } else {
                    column[row]
                };
            }
        }
        self.truncate(kept + 1);
    }

    /// One metric as about `detail` points of tick and value, with a new line after each gap.
    pub fn lines(
        &self,
        metric: usize,
        ticks: RangeInclusive<u64>,
        detail: usize,
    ) -> Vec<Vec<[f64; 2]>> {
        let from = self.ticks.partition_point(|tick| tick < ticks.start());
        let to = self.ticks.partition_point(|tick| tick <= ticks.end());
        let Some(column) = self.columns.get(metric) else {
            return Vec::new();
        };
        // Bins are fixed in time, so that a plot does not shimmer as it scrolls.
        let width = ((ticks.end() - ticks.start()) / detail.max(1) as u64).next_power_of_two();
        let mut lines = vec![Vec::new()];
        let mut row = from;
        for bin in self.ticks[from..to].chunk_by(|a, b| a / width == b / width) {
            let values = &column[row..row + bin.len()];
            row += bin.len();
            let Extremes { low, high } = values.iter().copied().fold(values[0], Extremes::merged);
            let (first, last) = (bin[0] as f64, bin[bin.len() - 1] as f64);
            let falling = values[0].low > values[bin.len() - 1].low;
            let line = lines.len() - 1;
            match (low.is_nan(), low == high) {
                (true, _) if lines[line].is_empty() => {}
                (true, _) => lines.push(Vec::new()),
                (_, true) => lines[line].push([last, low]),
                _ if falling => lines[line].extend([[first, high], [last, low]]),
                _ => lines[line].extend([[first, low], [last, high]]),
            }
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    fn row_bytes(&self) -> usize {
        size_of::<u64>() + self.columns.len() * size_of::<Extremes>()
    }

    pub fn bytes(&self) -> usize {
        self.ticks.len() * self.row_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::metrics::Metric;

    fn series(budget: usize, ticks: u64, value: impl Fn(u64) -> Option<f64>) -> Series {
        let mut series = Series::new(budget);
        for tick in 0..=ticks {
            series.record(tick, &Readings(vec![(Metric::new("x", "X"), value(tick))]));
        }
        series
    }

    #[test]
    fn thinning_keeps_old_spikes_and_recent_detail() {
        let value = |tick| match tick {
            777 => 1e6,
            778 => -1e6,
            _ => (tick % 7) as f64,
        };
        let series = series(24_000, 100_000, |tick| Some(value(tick)));
        assert!(series.bytes() <= 24_000);

        let whole: Vec<_> = series.lines(0, 0..=100_000, 100).concat();
        assert!(
            whole
                .iter()
                .any(|&[tick, value]| value == 1e6 && tick < 2000.0)
        );
        assert!(whole.iter().any(|&[_, value]| value == -1e6));

        let exact: Vec<_> = (99_900..=100_000)
            .map(|tick| [tick as f64, value(tick)])
            .collect();
        assert_eq!(series.lines(0, 99_900..=100_000, 200), [exact]);
    }

    #[test]
    fn an_absent_metric_leaves_a_gap() {
        let series = series(1 << 20, 3, |tick| (tick != 1).then_some(5.0));
        let expected = [vec![[0.0, 5.0]], vec![[2.0, 5.0], [3.0, 5.0]]];
        assert_eq!(series.lines(0, 0..=3, 100), expected);
    }
}
