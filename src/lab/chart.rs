//! What a chart shows, as plain data, for the window and for files alike.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{history::Series, metrics::Metric, settings::SHARE, table::Table};

/// Points along a line of a run, which is as many as a wide picture has pixels.
const DETAIL: usize = 1200;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub curves: Vec<Curve>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    /// With its unit.
    pub label: String,
    pub is_logarithmic: bool,
    /// For a choice: what 0, 1, 2 and so on stand for.
    pub names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Curve {
    pub name: String,
    pub kind: Kind,
    /// Its place among the styles of series.
    pub style: usize,
    /// A new one begins after each gap.
    pub stretches: Vec<Vec<[f64; 2]>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    /// A line with a dot at each point.
    Means,
    /// Single runs.
    Dots,
    /// Runs that gave only a lower bound.
    Bounds,
}

impl Axis {
    /// "Apex height (m)".
    pub fn of(name: &str, unit: &str) -> Self {
        let label = match unit {
            "" => name.to_owned(),
            SHARE => format!("{name} (share)"),
            _ => format!("{name} ({unit})"),
        };
        Self {
            label,
            ..Self::default()
        }
    }
}

/// The unit that a run's time is told in, and how many ticks it has: seconds, if ticks are frames of motion.
pub fn time_unit(rate: f64) -> (&'static str, f64) {
    if rate == 60.0 {
        ("s", rate)
    } else {
        ("steps", 1.0)
    }
}

impl Chart {
    /// With no curves yet, for metrics like this one over time.
    pub fn over_time(metric: &Metric, name: &str, rate: f64) -> Self {
        Self {
            title: name.to_owned(),
            x: Axis::of("Time", time_unit(rate).0),
            y: Axis {
                is_logarithmic: metric.logarithmic,
                ..Axis::of(name, metric.unit)
            },
            curves: Vec::new(),
        }
    }

    /// Adds one column of a run's series.
    pub fn add_series(
        &mut self,
        name: &str,
        (series, column): (&Series, usize),
        ticks: RangeInclusive<u64>,
        rate: f64,
    ) {
        let mut stretches = series.lines(column, ticks, DETAIL);
        (stretches.iter_mut().flatten()).for_each(|[time, _]| *time /= time_unit(rate).1);
        self.curves.push(Curve {
            name: name.to_owned(),
            kind: Kind::Line,
            style: self.curves.len(),
            stretches,
        });
    }

    /// Every metric of a run that shares the plot with this title.
    pub fn of_plot(
        title: &str,
        metrics: &[Metric],
        series: &Series,
        ticks: RangeInclusive<u64>,
        rate: f64,
    ) -> Option<Self> {
        let members = || {
            metrics
                .iter()
                .enumerate()
                .filter(|(_, metric)| metric.plot == title)
        };
        let mut chart = Self::over_time(members().next()?.1, title, rate);
        members().for_each(|(column, metric)| {
            chart.add_series(metric.label, (series, column), ticks.clone(), rate)
        });
        Some(chart)
    }

    /// A row for each point that is drawn.
    pub fn table(&self) -> Table {
        let x = |x: f64| {
            self.x
                .names
                .get(x as usize)
                .cloned()
                .unwrap_or_else(|| x.to_string())
        };
        let rows = self.curves.iter().flat_map(|curve| {
            (curve.stretches.iter().flatten())
                .map(move |&[across, up]| vec![curve.name.clone(), x(across), up.to_string()])
        });
        Table {
            headings: vec![
                "Series".to_owned(),
                self.x.label.clone(),
                self.y.label.clone(),
            ],
            rows: rows.collect_vec(),
        }
    }
}
