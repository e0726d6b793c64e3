//! A run with no window and no history, as fast as it will go.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    checkpoint::{Checkpoint, Digest},
    clock::Clock,
    demo::Length,
    input::{Input, Timed},
    journal::{Event, Journal},
    metrics::Readings,
    recording::{Recording, Skipped},
    refusal::Refusal,
    running::Running,
    scene::{LAST_TICK, Moment, Scene},
    setup::Setup,
    simulation,
};
use crate::algorithms::progress::{Cancelled, Progress};

/// With a system switched off, a run's end may never come. It is waited for until this tick.
const LONGEST_WITHOUT_A_SYSTEM: u64 = 120_000;

/// How far to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Until {
    Tick(u64),
    /// The natural end, or this tick if that comes first.
    EndOr(u64),
    /// The natural end, or else the length that the run's own settings give it as they change.
    /// A run with no end goes on to tick `least` at any rate.
    Length {
        least: u64,
    },
}

impl Until {
    /// For a single run of `varied`, which is `scene` with any changes: the tick at which it was
    /// saved, unless the changes have moved its end.
    pub fn for_run(scene: &Scene, varied: &Scene) -> Self {
        let Some(Moment { tick, .. }) = varied.moment else {
            return Self::Length { least: 0 };
        };
        let [before, after] = [scene, varied].map(|scene| (scene.demo.length)(&scene.setup));
        match scene.is_same_run(varied) || (before == after && after != Length::ToTheEnd) {
            true => Self::Tick(tick),
            false => Self::Length { least: tick },
        }
    }

    /// Long enough for the runs of an experiment to show their outcomes, and to take in all that
    /// the scene recorded and every tick up to `seen`.
    pub fn for_trial(scene: &Scene, seen: u64) -> Self {
        Self::Length {
            least: scene.demo.trial_ticks.max(seen).max(scene.last_action()),
        }
    }

    /// The tick that a run of `scene` will not pass while it has this setup, if there is one.
    pub fn limit(self, scene: &Scene, setup: &Setup) -> Option<u64> {
        match self {
            Self::Tick(tick) | Self::EndOr(tick) => Some(tick),
            Self::Length { least } => match (scene.demo.length)(setup) {
                Length::Timeless => Some(least.max(scene.last_action())),
                Length::Ticks(ticks) => Some(ticks.max(least).max(scene.last_action())),
                Length::ToTheEnd if setup.off().is_empty() => None,
                Length::ToTheEnd => {
                    Some(LONGEST_WITHOUT_A_SYSTEM.max(least).max(scene.last_action()))
                }
            },
        }
    }
}

/// One run in a world of its own. Any number can go at once, on any threads.
pub struct Runner {
    pub world: World,
    /// The recorded actions that this run refused.
    pub skipped: Vec<Skipped>,
    scene: Scene,
    recording: Recording,
    events: Vec<Event>,
}

impl Runner {
    pub fn start(scene: &Scene) -> Result<Self, Refusal> {
        let mut runner = Self {
            world: simulation::start(scene)?,
            skipped: Vec::new(),
            scene: scene.clone(),
            recording: Recording::new(scene.actions.clone()),
            events: Vec::new(),
        };
        runner.settle();
        Ok(runner)
    }

    /// From a checkpoint of the scene's run, at which `applied` of its actions had been.
    pub fn resume(scene: &Scene, checkpoint: &Checkpoint, applied: usize) -> Self {
        let mut world = simulation::bare_world(scene.demo);
        checkpoint.restore(&mut world);
        let actions = scene.actions.clone();
        Self {
            world,
            skipped: Vec::new(),
            scene: scene.clone(),
            recording: Recording { actions, applied },
            events: Vec::new(),
        }
    }

    pub fn tick(&self) -> u64 {
        self.world.resource::<Clock>().tick()
    }

    /// Makes one tick, and applies the actions recorded after it.
    pub fn step(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        simulation::tick(&mut self.world, progress)?;
        self.events.clear();
        self.settle();
        Ok(())
    }

    fn settle(&mut self) {
        self.skipped
            .extend(self.recording.catch_up(&mut self.world));
        self.events
            .extend(self.world.resource_mut::<Journal>().drain());
        // With no frames, nothing else empties Bevy's record of despawned entities.
        if self.tick().is_multiple_of(256) {
            self.world.clear_trackers();
        }
    }

    pub fn is_resting(&self) -> bool {
        self.world.resource::<Clock>().is_resting()
    }

    pub fn has_reached(&self, until: Until) -> bool {
        let ended = !matches!(until, Until::Tick(_)) && self.recording.is_over(&self.world);
        let limit = until.limit(&self.scene, &self.world.resource::<Running>().setup);
        ended || self.tick() >= limit.unwrap_or(LAST_TICK)
    }

    /// Runs on, showing `watch` the present tick and then each new one. Progress counts ticks.
    pub fn watch(
        &mut self,
        until: Until,
        progress: &Progress,
        mut watch: impl FnMut(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let work = progress.for_part();
        watch(self)?;
        while !self.has_reached(until) {
            self.step(&work)?;
            progress.advance(1)?;
            watch(self)?;
        }
        Ok(())
    }

    pub fn run_to(&mut self, tick: u64) {
        let finished = self.watch(Until::Tick(tick), &Progress::default(), |_| Ok(()));
        finished.expect("nothing can cancel this run");
    }

    /// Applies and records an input at the present tick.
    pub fn act(&mut self, input: Input) -> Result<(), Refusal> {
        simulation::apply(&mut self.world, &input)?;
        let tick = self.tick();
        self.recording
            .actions
            .insert(self.recording.applied, Timed { tick, input });
        self.recording.applied += 1;
        self.settle();
        Ok(())
    }

    /// The events of the present tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn readings(&mut self) -> &Readings {
        simulation::measure(&mut self.world)
    }

    pub fn digest(&mut self) -> Digest {
        Digest::of(&mut self.world)
    }

    pub fn summary(&mut self) -> String {
        simulation::summary(&mut self.world)
    }

    /// The scene that opens on the present moment.
    pub fn saved(&mut self) -> Scene {
        Scene {
            actions: self.recording.actions.clone(),
            moment: Some(Moment::of(&mut self.world)),
            ..self.scene.clone()
        }
    }
}
