//! One metric's last values over many seeds, with what is missing from them.

use serde::{Deserialize, Serialize};

use crate::{
    algorithms::statistics::Sample,
    lab::{
        metrics::{Metric, Readings},
        words::{count, figure, grouped},
    },
};

/// What "≥" means, for wherever a figure has it.
pub const CUT_SHORT: &str =
    "≥ marks a lower bound: some runs stopped too soon to measure it in full.";

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    pub metric: Metric,
    /// How many runs there were, with a value or without.
    pub seeds: u64,
    pub values: Sample,
    /// How many of the values are only lower bounds.
    pub cut_short: u64,
}

impl Summary {
    /// A blank one for each metric, the outcomes first.
    pub fn for_each_of(readings: &Readings) -> Vec<Self> {
        let blank = |&(metric, _): &(Metric, _)| Self {
            metric,
            seeds: 0,
            values: Sample::default(),
            cut_short: 0,
        };
        let mut summaries: Vec<_> = readings.0.iter().map(blank).collect();
        summaries.sort_by_key(|summary| summary.metric.role);
        summaries
    }

    /// Takes in how a run ended, and gives its value.
    pub fn add(&mut self, readings: &Readings) -> Option<f64> {
        self.seeds += 1;
        let value = readings.get(self.metric.name)?;
        self.values.add(value);
        self.cut_short += u64::from(readings.is_cut_short(&self.metric));
        Some(value)
    }

    /// Whether every run has a value. Those that lack one are seldom like the others, so
    /// otherwise the mean is not that of the runs.
    pub fn is_whole(&self) -> bool {
        self.values.count() == self.seeds
    }

    /// The mean, if it is that of every run, measured in full.
    pub fn true_mean(&self) -> Option<f64> {
        let is_true = self.is_whole() && self.cut_short == 0;
        self.values.mean().filter(|_| is_true)
    }

    /// The mean of the values that there are: "8.4", "≥ 410" or "–".
    pub fn figure(&self) -> String {
        match self.values.mean() {
            None => "–".to_owned(),
            Some(mean) if self.cut_short > 0 => format!("≥ {}", figure(mean)),
            Some(mean) => figure(mean),
        }
    }

    /// How many seeds the figure rests on: "12 of 50".
    pub fn basis(&self) -> String {
        format!(
            "{} of {}",
            grouped(self.values.count()),
            grouped(self.seeds)
        )
    }
}

/// What follows a count of seeds, if this many runs gave only a lower bound.
pub fn shortfall(cut_short: u64) -> String {
    match cut_short {
        0 => String::new(),
        runs => format!(", {} cut short", count(runs, "run", "runs")),
    }
}
