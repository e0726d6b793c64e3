//! Metrics: named numbers, read once a tick.

use super::interned::{Constant, interned};
use bevy::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

/// How a number is named and shown.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// In traces, JSON and sweeps.
    #[serde(deserialize_with = "interned")]
    pub name: Constant,
    /// What a person sees it called.
    #[serde(deserialize_with = "interned")]
    pub label: Constant,
    /// Shown after its value. Empty for a count.
    #[serde(deserialize_with = "interned")]
    pub unit: Constant,
    /// The title of its plot. Metrics with the same title share one.
    #[serde(deserialize_with = "interned")]
    pub plot: Constant,
    /// Its plot's axis is logarithmic.
    pub logarithmic: bool,
    /// Its plot is shown under the controls too.
    pub featured: bool,
    /// Its value is listed under the controls.
    pub headline: bool,
    /// What its last value says about a run.
    pub role: Role,
    /// The name of another metric. While that has no value, this is only a lower bound.
    #[serde(deserialize_with = "interned")]
    pub awaits: Option<Constant>,
}

/// What a metric's last value says about a run. Experiments list the metrics in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// The outcome that people ask about first, with the words for a rise and for a fall.
    Answer(#[serde(deserialize_with = "interned")] [Constant; 2]),
    /// How the run turned out, such as the goals scored.
    Outcome,
    /// Only how things stood at that tick, such as where the ball was.
    Momentary,
}

impl Metric {
    /// A momentary metric with no unit, and a plot of its own.
    pub const fn new(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            unit: "",
            plot: label,
            logarithmic: false,
            featured: false,
            headline: false,
            role: Role::Momentary,
            awaits: None,
        }
    }

    /// Its label, with its plot's title where it shares one.
    pub fn full_label(&self) -> String {
        match self.plot == self.label {
            true => self.label.to_owned(),
            false => format!("{} ({})", self.plot, self.label.to_lowercase()),
        }
    }

    /// Gives it a unit, such as `"m/s"`.
    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// Shares a plot with the other metrics that name this title.
    pub const fn plot(mut self, title: &'static str) -> Self {
        self.plot = title;
        self
    }

    /// Plots it on a logarithmic axis.
    pub const fn logarithmic(mut self) -> Self {
        self.logarithmic = true;
        self
    }

    /// Shows its plot under the controls too.
    pub const fn featured(mut self) -> Self {
        self.featured = true;
        self
    }

    /// Lists its value under the controls.
    pub const fn headline(mut self) -> Self {
        self.headline = true;
        self
    }

    /// Makes its last value something that What if compares runs by.
    pub const fn outcome(mut self) -> Self {
        self.role = Role::Outcome;
        self
    }

    /// Makes it the demo's chief outcome: `.answer("Rallies lengthen", "Rallies shorten")`.
    pub const fn answer(mut self, rise: &'static str, fall: &'static str) -> Self {
        self.role = Role::Answer([rise, fall]);
        self
    }

    /// For what a run can stop too soon to measure in full, such as a rally that has not ended.
    pub const fn at_least_until(mut self, name: &'static str) -> Self {
        self.awaits = Some(name);
        self
    }

    /// Whether its last value says how the run turned out.
    pub fn is_outcome(&self) -> bool {
        self.role != Role::Momentary
    }
}

/// The metrics at the present tick. A run puts the same ones, in the same order, every time.
#[derive(Resource, Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Readings(pub Vec<(Metric, Option<f64>)>);

impl Readings {
    /// Takes a number, or `None` for a metric that has no value just now.
    pub fn put(&mut self, metric: Metric, value: impl Into<Option<f64>>) {
        self.0.push((metric, value.into()));
    }

    /// The value of the metric with this name, if it has one yet.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|(metric, _)| metric.name == name)?.1
    }

    /// Whether the run has stopped too soon for this metric to be more than a lower bound.
    pub fn is_cut_short(&self, metric: &Metric) -> bool {
        metric.awaits.is_some_and(|name| self.get(name).is_none())
    }

    /// The metrics' names, in the order in which they were put.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(metric, _)| metric.name)
    }

    /// Their values, in the same order.
    pub fn values(&self) -> impl Iterator<Item = Option<f64>> {
        self.0.iter().map(|&(_, value)| value)
    }
}

/// For people, a map from names to values.
impl Serialize for Readings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        serializer.collect_map(
            self.names()
                .zip(self.values().map(|value| value.map(Figure))),
        )
    }
}

/// A value that is written without a decimal point when it is whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure(pub f64);

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                serializer.serialize_i64(whole as i64)
            }
            value => serializer.serialize_f64(value),
        }
    }
}
