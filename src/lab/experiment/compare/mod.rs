//! The same world, seed and actions, without and with a change.
//!
//! Wherever results come in twos, the run without the change is first, and a difference is the
//! second minus the first.

mod pair;
mod tally;

use std::{collections::BTreeMap, num::NonZero, ops::RangeInclusive};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::{
    pair::Pair,
    tally::{Difference, Tally},
};
use super::{count_runs, idleness, in_order};
use crate::{
    algorithms::progress::Progress,
    lab::{
        checkpoint::Digest,
        interned::{Constant, interned},
        journal::{Event, Journal},
        metrics::Readings,
        recording::Skipped,
        refusal::Refusal,
        runner::{Runner, Until},
        scene::{Replaced, Scene},
        setup::{Changes, Setup, touches},
        words::grouped,
    },
};

/// What to say of the outcomes when the change is made after the start.
pub const WHOLE_RUN: &str = "Outcomes take in the time before the change too.";

/// What difference does a change make?
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Question {
    pub pair: Pair,
    /// The change is an edit that the person has made, so it is the twin that goes without.
    pub is_of_edit: bool,
    /// The tick at which the change is made.
    pub from: u64,
    pub replaced: Vec<Replaced>,
}

impl Question {
    /// Of changes that hold from tick 0, or from just after the actions of tick `from`.
    pub fn of_changes(scene: &Scene, changes: &Changes, from: u64) -> Result<Self, Refusal> {
        let pair = Pair::changed(scene, changes, from)?;
        let setups = pair.0.each_ref().map(|scene| &scene.setup);
        let why_idle = |(path, value): (&String, &String)| {
            let is_so = || holds_from(scene, path, value, from);
            idleness(path, setups)
                .or_else(|| is_so().then(|| format!("{path} is {value:.40} already")))
        };
        match changes.iter().map(why_idle).collect::<Option<Vec<_>>>() {
            Some(reasons) if reasons.is_empty() => Err(nothing("no setting is changed")),
            Some(reasons) => Err(nothing(&reasons.join(", and "))),
            None => Ok(Self {
                pair,
                is_of_edit: false,
                from,
                replaced: scene.replaced_by(changes.keys(), from),
            }),
        }
    }

    /// Of the latest edit, which `back` would undo.
    pub fn of_edit(scene: &Scene, back: &Changes) -> Result<Self, Refusal> {
        let pair = Pair::without_edit(scene, back)?;
        if pair.0[0].is_same_run(&pair.0[1]) {
            return Err(nothing("that edit is no longer in this run"));
        }
        Ok(Self {
            from: pair.fork(),
            pair,
            is_of_edit: true,
            replaced: Vec::new(),
        })
    }

    /// Of the latest number that was changed inside the run.
    pub fn of_put(scene: &Scene) -> Result<Self, Refusal> {
        let pair = Pair::without_put(scene).ok_or_else(|| nothing("no number has been changed"))?;
        Ok(Self {
            from: pair.fork(),
            pair,
            is_of_edit: true,
            replaced: Vec::new(),
        })
    }

    /// From the person's own and then the twin's, to without and then with; or back again.
    pub fn ordered<T>(&self, mut sides: [T; 2]) -> [T; 2] {
        if self.is_of_edit {
            sides.reverse();
        }
        sides
    }

    /// Plays both on one seed, showing `watch` each side's run at each of its ticks.
    pub fn play(
        &self,
        seed: u64,
        until: Until,
        progress: &Progress,
        mut watch: impl FnMut(usize, &mut Runner),
    ) -> Result<Outcome, Refusal> {
        let scenes = self.ordered(self.pair.0.clone());
        let [without, with] = scenes.map(|scene| Runner::start(&Scene { seed, ..scene }));
        let mut runs = [without?, with?];
        runs.iter_mut()
            .enumerate()
            .for_each(|(side, run)| watch(side, run));
        let work = progress.for_part();
        let (mut parting, mut is_too_late) = (None, false);
        for tick in 0.. {
            let [without, with] = &mut runs;
            if tick <= self.from && self.from > 0 && without.has_reached(until) {
                // A change at the very moment that a run comes to rest may set it going again.
                is_too_late = tick < self.from || !without.is_resting() || with.has_reached(until);
            }
            if is_too_late {
                break;
            }
            if parting.is_none()
                && tick >= self.from
                && !Digest::agree(&mut without.world, &mut with.world)
            {
                let events = runs.each_ref().map(|run| match run.tick() == tick {
                    true => run.events().to_vec(),
                    false => Vec::new(),
                });
                parting = Some(Parting { tick, events });
            }
            let mut is_going = false;
            for (side, run) in runs.iter_mut().enumerate() {
                if !run.has_reached(until) {
                    run.step(&work)?;
                    watch(side, run);
                    is_going = true;
                }
            }
            if !is_going {
                break;
            }
            progress.advance(1)?;
        }
        let [own, twin] = self.ordered(runs.each_ref());
        let is_new = |skip: &&Skipped| !own.skipped.contains(skip);
        Ok(Outcome {
            seed,
            ticks: runs.each_ref().map(Runner::tick),
            is_too_late,
            parting,
            skipped: twin.skipped.iter().filter(is_new).cloned().collect(),
            events: runs
                .each_ref()
                .map(|run| run.world.resource::<Journal>().totals().clone()),
            readings: runs.each_mut().map(|run| run.readings().clone()),
        })
    }

    /// Plays both on each seed. `watch` is shown the runs of the first seed at each tick, and
    /// `receive` is given each outcome in order. Progress counts seeds.
    pub fn over_seeds(
        &self,
        seeds: RangeInclusive<u64>,
        until: Until,
        threads: NonZero<usize>,
        progress: &Progress,
        watch: impl Fn(usize, &mut Runner) + Sync,
        mut receive: impl FnMut(Outcome),
    ) -> Result<Tally, Refusal> {
        let without = self.ordered(self.pair.0.each_ref())[0];
        if self.from > 0
            && let Some(end) = until.limit(without, &without.setup_at(u64::MAX))
            && end <= self.from
        {
            return Err(self.too_late(end));
        }
        let mut tally = Tally::default();
        let play = |index, progress: &Progress| {
            self.play(seeds.start() + index, until, progress, |side, run| {
                if index == 0 {
                    watch(side, run);
                }
            })
        };
        in_order(count_runs(1, &seeds)?, threads, progress, play, |outcome| {
            tally.add(&outcome);
            receive(outcome);
            Ok(())
        })?;
        match tally.too_late == tally.seeds {
            true => Err(self.too_late(tally.ticks[0])),
            false => Ok(tally),
        }
    }

    fn too_late(&self, end: u64) -> Refusal {
        let [end, from] = [end, self.from].map(grouped);
        nothing(&format!(
            "the run ends at tick {end}, so a change at tick {from} comes too late"
        ))
    }
}

fn nothing(reason: &str) -> Refusal {
    Refusal::new(format!("there is nothing to compare: {reason}"))
}

/// Whether the setting has this value after the actions of tick `from`, and keeps it.
fn holds_from(scene: &Scene, path: &str, value: &str, from: u64) -> bool {
    let change = Changes::from([(path.to_owned(), value.to_owned())]);
    let has_it = |setup: &Setup| {
        let changed = setup.spliced(&change);
        changed.is_ok_and(|changed| setup.changes_to(&changed).is_empty())
    };
    let setups = scene.setups(|changes| touches(changes, path));
    let in_force = setups.coalesce(|old, new| {
        if new.0 <= from {
            Ok(new)
        } else {
            Err((old, new))
        }
    });
    in_force.into_iter().all(|(_, setup)| has_it(&setup))
}

/// How the two runs of one seed turned out.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub seed: u64,
    /// Where each stopped.
    pub ticks: [u64; 2],
    /// The run was over before the change.
    pub is_too_late: bool,
    pub parting: Option<Parting>,
    /// The person's actions that were no longer legal in the twin.
    pub skipped: Vec<Skipped>,
    /// How many events of each kind.
    #[serde(deserialize_with = "interned")]
    pub events: [BTreeMap<Constant, u64>; 2],
    pub readings: [Readings; 2],
}

/// The first tick at which the simulated things differ, and the events of that tick.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Parting {
    pub tick: u64,
    pub events: [Vec<Event>; 2],
}
