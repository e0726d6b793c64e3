//! A run for each seed and each combination of some settings' values.

use std::{io::Write, num::NonZero, ops::RangeInclusive};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{count_runs, idleness, in_order, summary::Summary};
use crate::{
    algorithms::progress::Progress,
    lab::{
        metrics::{Figure, Readings},
        refusal::Refusal,
        runner::{Runner, Until},
        scene::{Replaced, Scene},
        table,
    },
};

/// The most combinations of values, each of which is checked before any is run.
pub const MOST_CASES: usize = 10_000;

/// A setting to vary, and its values as `--set` takes them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Axis {
    pub path: String,
    pub values: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Sweep {
    pub axes: Vec<Axis>,
    pub replaced: Vec<Replaced>,
    seeds: RangeInclusive<u64>,
    until: Until,
    /// Each combination: the place of its value on each axis, and its scene.
    cases: Vec<(Vec<usize>, Scene)>,
}

/// How one run ended.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Row {
    /// Which combination, counted with the last axis varying fastest.
    pub case: usize,
    pub seed: u64,
    pub tick: u64,
    /// How many recorded actions were not legal in it.
    pub skipped: u64,
    pub readings: Readings,
}

/// The runs of a sweep, added up.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    /// For each combination, its metrics with the outcomes first.
    pub cases: Vec<Vec<Summary>>,
    /// How many recorded actions were not legal in their runs.
    pub skipped: u64,
    /// Of the longest run.
    pub ticks: u64,
}

impl Totals {
    /// The places of the outcomes that some run has a value of.
    pub fn outcomes(&self) -> impl Iterator<Item = usize> {
        (0..self.cases[0].len()).filter(|&place| {
            let mut summaries = self.cases.iter().map(|case| &case[place]);
            summaries.any(|it| it.metric.is_outcome() && it.values.count() > 0)
        })
    }
}

impl Sweep {
    pub fn new(
        scene: &Scene,
        axes: Vec<Axis>,
        seeds: RangeInclusive<u64>,
        until: Until,
    ) -> Result<Self, Refusal> {
        if let Some(path) = axes.iter().map(|axis| &axis.path).duplicates().next() {
            return Err(Refusal::of(path, "it is varied twice"));
        }
        let count = axes.iter().fold(1_usize, |count, axis| {
            count.saturating_mul(axis.values.len())
        });
        if count > MOST_CASES {
            return Err(Refusal::new(format!(
                "a sweep may have at most {MOST_CASES} combinations of values"
            )));
        }
        count_runs(count as u64, &seeds)?;
        let case = |places: Vec<usize>| {
            let typed = axes
                .iter()
                .zip(&places)
                .map(|(axis, &place)| (axis.path.clone(), axis.values[place].clone()));
            let changes = scene.setup.read_changes(&typed.collect_vec())?;
            Ok((places, scene.clone().varied(None, &changes)?))
        };
        let combinations = axes
            .iter()
            .map(|axis| 0..axis.values.len())
            .multi_cartesian_product();
        let cases: Vec<_> = combinations.map(case).collect::<Result<_, Refusal>>()?;
        let setups = || cases.iter().map(|(_, scene)| &scene.setup);
        if let Some(reason) = axes.iter().find_map(|axis| idleness(&axis.path, setups())) {
            return Err(Refusal::new(format!("there is nothing to sweep: {reason}")));
        }
        Ok(Self {
            replaced: scene.replaced_by(axes.iter().map(|axis| &axis.path), 0),
            axes,
            seeds,
            until,
            cases,
        })
    }

    pub fn cases(&self) -> usize {
        self.cases.len()
    }

    /// The scene of one run.
    pub fn scene(&self, case: usize, seed: u64) -> Scene {
        Scene {
            seed,
            moment: None,
            ..self.cases[case].1.clone()
        }
    }

    /// Each axis's value in this combination.
    pub fn values(&self, case: usize) -> impl Iterator<Item = &str> {
        self.axes
            .iter()
            .zip(&self.cases[case].0)
            .map(|(axis, &place)| &*axis.values[place])
    }

    /// Hands over the rows in order of combination, then of seed. Progress counts runs.
    pub fn run(
        &self,
        threads: NonZero<usize>,
        progress: &Progress,
        mut receive: impl FnMut(Row) -> Result<(), Refusal>,
    ) -> Result<Totals, Refusal> {
        let seeds = count_runs(1, &self.seeds)?;
        let run = |index: u64, progress: &Progress| {
            let (case, seed) = ((index / seeds) as usize, self.seeds.start() + index % seeds);
            let mut runner = Runner::start(&self.scene(case, seed))?;
            runner.watch(self.until, progress, |_| Ok(()))?;
            Ok(Row {
                case,
                seed,
                tick: runner.tick(),
                skipped: runner.skipped.len() as u64,
                readings: runner.readings().clone(),
            })
        };
        let mut totals = Totals::default();
        let add = |row: Row| {
            totals.skipped += row.skipped;
            totals.ticks = totals.ticks.max(row.tick);
            totals
                .cases
                .resize_with(row.case + 1, || Summary::for_each_of(&row.readings));
            for summary in &mut totals.cases[row.case] {
                summary.add(&row.readings);
            }
            receive(row)
        };
        in_order(seeds * self.cases.len() as u64, threads, progress, run, add)?;
        Ok(totals)
    }

    /// The metrics' names. Asking for them also finds a combination that cannot start.
    pub fn columns(&self) -> Result<Vec<&'static str>, Refusal> {
        let mut names = Vec::new();
        for (_, scene) in &self.cases {
            for name in Runner::start(scene)?.readings().names() {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Ok(names)
    }

    /// Runs it as CSV. Each row is flushed as it comes, so an interruption keeps those before it.
    pub fn write_csv(
        &self,
        columns: &[&str],
        threads: NonZero<usize>,
        progress: &Progress,
        out: impl Write,
        mut keep: impl FnMut(Row),
    ) -> Result<Totals, Refusal> {
        let mut csv = csv::Writer::from_writer(out);
        let paths = self.axes.iter().map(|axis| &*axis.path);
        csv.write_record(
            ["seed"]
                .into_iter()
                .chain(paths)
                .chain(columns.iter().copied()),
        )?;
        csv.flush()?;
        self.run(threads, progress, |row| {
            let values: Vec<_> = self.values(row.case).map(table::guarded).collect();
            let metrics: Vec<_> = columns
                .iter()
                .map(|name| row.readings.get(name).map(Figure))
                .collect();
            csv.serialize((row.seed, values, metrics))?;
            keep(row);
            Ok(csv.flush()?)
        })
    }
}
