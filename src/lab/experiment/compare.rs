//! The same world, seed and actions, with and without a change.

use std::{collections::BTreeMap, num::NonZero, ops::RangeInclusive};

use super::{count_runs, in_order};
use crate::{
    algorithms::{progress::Progress, statistics::Sample},
    lab::{
        journal::{Event, Journal},
        metrics::{Metric, Readings},
        refusal::Refusal,
        runner::{Runner, Until},
        scene::Scene,
        script::{Input, Skipped, Timed},
        settings::Applies,
        setup::Changes,
    },
};

/// A scene and its twin. Wherever results come in twos, the original's is first.
#[derive(Debug, Clone)]
pub struct Pair(pub [Scene; 2]);

impl Pair {
    /// The twin has the changes from tick 0, or from just after the actions of tick `from`.
    pub fn changed(scene: &Scene, changes: &Changes, from: u64) -> Result<Self, Refusal> {
        let mut twin = scene.clone().varied(None, changes)?;
        if from > 0 {
            if scene.setup.effect(changes) == Applies::Restart {
                return Err(Refusal::new(
                    "that change restarts the run, so it can only be compared from the start",
                ));
            }
            twin = scene.clone();
            let place = twin.actions.partition_point(|action| action.tick <= from);
            twin.actions.insert(
                place,
                Timed {
                    tick: from,
                    input: Input::Set(changes.clone()),
                },
            );
        }
        Ok(Self::new(scene, twin))
    }

    /// The twin never had the latest edit, which `back` would undo.
    pub fn without_edit(scene: &Scene, back: &Changes) -> Result<Self, Refusal> {
        let (mut twin, mut to_undo) = (scene.clone(), back.clone());
        for action in twin.actions.iter_mut().rev() {
            if let Input::Set(changes) = &mut action.input {
                to_undo.retain(|path, earlier| changes.get(path) != Some(earlier));
                changes.retain(|path, _| !to_undo.contains_key(path));
            }
        }
        twin.actions
            .retain(|action| action.input != Input::Set(Changes::new()));
        Ok(Self::new(scene, twin.varied(None, &to_undo)?))
    }

    fn new(scene: &Scene, twin: Scene) -> Self {
        Self([scene.clone(), twin].map(|scene| Scene {
            moment: None,
            ..scene
        }))
    }

    /// Plays both on one seed, in step, showing `watch` the two runs at every tick.
    pub fn play(
        &self,
        seed: u64,
        until: Until,
        progress: &Progress,
        mut watch: impl FnMut(&mut [Runner; 2]),
    ) -> Result<Outcome, Refusal> {
        let [original, twin] = self
            .0
            .clone()
            .map(|scene| Runner::start(&Scene { seed, ..scene }));
        let mut runs = [original?, twin?];
        let mut parting = None;
        let work = progress.for_part();
        loop {
            watch(&mut runs);
            if parting.is_none() && runs[0].digest() != runs[1].digest() {
                parting = Some(Parting {
                    tick: runs[0].tick(),
                    events: runs.each_ref().map(|run| run.events().to_vec()),
                });
            }
            if runs.iter().all(|run| run.has_reached(until)) {
                break;
            }
            runs.iter_mut().try_for_each(|run| run.step(&work))?;
            progress.advance(1)?;
        }
        let [original, twin] = &runs;
        Ok(Outcome {
            seed,
            tick: original.tick(),
            parting,
            skipped: twin
                .skipped
                .iter()
                .filter(|skip| !original.skipped.contains(skip))
                .cloned()
                .collect(),
            events: runs
                .each_ref()
                .map(|run| run.world.resource::<Journal>().totals().clone()),
            readings: runs.each_mut().map(|run| run.readings().clone()),
        })
    }

    /// Plays both on each seed, showing `watch` each outcome in order. Progress counts seeds.
    pub fn over_seeds(
        &self,
        seeds: RangeInclusive<u64>,
        until: Until,
        threads: NonZero<usize>,
        progress: &Progress,
        mut watch: impl FnMut(Outcome),
    ) -> Result<Tally, Refusal> {
        let mut tally = Tally::default();
        let play =
            |index, progress: &Progress| self.play(seeds.start() + index, until, progress, |_| ());
        in_order(count_runs(1, &seeds)?, threads, progress, play, |outcome| {
            tally.add(&outcome);
            watch(outcome);
            Ok(())
        })?;
        Ok(tally)
    }
}

/// How the two runs of one seed turned out.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub seed: u64,
    /// Where both stopped.
    pub tick: u64,
    pub parting: Option<Parting>,
    /// The person's actions that were no longer legal in the twin.
    pub skipped: Vec<Skipped>,
    /// How many events of each kind.
    pub events: [BTreeMap<&'static str, u64>; 2],
    pub readings: [Readings; 2],
}

/// The first tick at which the simulated things differ, and the events of that tick.
#[derive(Debug, Clone)]
pub struct Parting {
    pub tick: u64,
    pub events: [Vec<Event>; 2],
}

/// The outcomes of many seeds, added up.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub seeds: u64,
    /// On how many of them the runs parted.
    pub parted: u64,
    pub skipped: u64,
    pub metrics: Vec<Difference>,
    /// How many events of each kind, over all the seeds.
    pub events: BTreeMap<&'static str, [u64; 2]>,
}

/// One metric's final values, over the seeds on which both runs have one.
#[derive(Debug, Clone)]
pub struct Difference {
    pub metric: Metric,
    pub values: [Sample; 2],
    /// The twin's minus the original's, seed by seed.
    pub paired: Sample,
}

impl Difference {
    /// Whether the confidence interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.paired
            .interval()
            .is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

impl Tally {
    pub fn add(&mut self, outcome: &Outcome) {
        self.seeds += 1;
        self.parted += u64::from(outcome.parting.is_some());
        self.skipped += outcome.skipped.len() as u64;
        for (side, totals) in outcome.events.iter().enumerate() {
            totals
                .iter()
                .for_each(|(kind, count)| self.events.entry(kind).or_default()[side] += count);
        }
        let [original, twin] = &outcome.readings;
        if self.metrics.is_empty() {
            let blank = |&(metric, _): &(Metric, _)| Difference {
                metric,
                values: Default::default(),
                paired: Sample::default(),
            };
            self.metrics = original.0.iter().map(blank).collect();
        }
        for Difference {
            metric,
            values,
            paired,
        } in &mut self.metrics
        {
            if let Some((without, with)) = original.get(metric.name).zip(twin.get(metric.name)) {
                values[0].add(without);
                values[1].add(with);
                paired.add(with - without);
            }
        }
    }
}
