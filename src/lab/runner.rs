//! A run with no window and no history, as fast as it will go.

use bevy::prelude::*;

use super::{
    checkpoint::Digest,
    journal::{Event, Journal},
    metrics::Readings,
    refusal::Refusal,
    scene::{Moment, Scene},
    script::{Input, Script, Skipped, Timed},
    simulation::{self, Clock},
};
use crate::algorithms::progress::{Cancelled, Progress};

/// How far to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Tick(u64),
    /// The natural end, or this tick if that comes first.
    EndOr(u64),
}

impl Until {
    /// The tick asked for, else the scene's saved moment, else the demo's end or stated length.
    pub fn for_scene(scene: &Scene, tick: Option<u64>) -> Self {
        let last_action = scene.actions.last().map_or(0, |action| action.tick);
        match tick.or(scene.moment.map(|moment| moment.tick)) {
            Some(tick) => Self::Tick(tick),
            None => Self::EndOr(scene.demo.info.length.unwrap_or(0).max(last_action)),
        }
    }

    pub fn limit(self) -> u64 {
        let (Self::Tick(tick) | Self::EndOr(tick)) = self;
        tick
    }
}

/// One run in a world of its own. Any number can go at once, on any threads.
pub struct Runner {
    pub world: World,
    /// The recorded actions that this run refused.
    pub skipped: Vec<Skipped>,
    scene: Scene,
    script: Script,
    events: Vec<Event>,
}

impl Runner {
    pub fn start(scene: &Scene) -> Result<Self, Refusal> {
        let mut runner = Self {
            world: simulation::start(scene)?,
            skipped: Vec::new(),
            scene: scene.clone(),
            script: Script::new(scene.actions.clone()),
            events: Vec::new(),
        };
        runner.settle();
        Ok(runner)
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
        self.skipped.extend(self.script.catch_up(&mut self.world));
        self.events
            .extend(self.world.resource_mut::<Journal>().drain());
        // With no frames, nothing else empties Bevy's record of despawned entities.
        if self.tick().is_multiple_of(256) {
            self.world.clear_trackers();
        }
    }

    pub fn has_reached(&self, until: Until) -> bool {
        let ended = matches!(until, Until::EndOr(_)) && self.script.is_over(&self.world);
        ended || self.tick() >= until.limit()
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
        self.script
            .actions
            .insert(self.script.applied, Timed { tick, input });
        self.script.applied += 1;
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
            actions: self.script.actions.clone(),
            moment: Some(Moment::of(&mut self.world)),
            ..self.scene.clone()
        }
    }
}
