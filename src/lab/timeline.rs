//! A run that remembers its past, so that it can be rewound, replayed and branched.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    checkpoint::Checkpoint,
    clock::Clock,
    history::{Bookmark, History},
    input::{Input, Timed},
    journal::Journal,
    recording::{Recording, Skipped},
    refusal::Refusal,
    running::Running,
    scene::{Moment, Scene},
    setup::{Changes, Setup},
    simulation,
    work::{self, Work},
};
use crate::{
    algorithms::progress::{Cancelled, Progress},
    platform::Instant,
};

/// Its methods take the world that the run is in, which may change by way of a checkpoint.
pub struct Timeline {
    /// How the run began. Its actions are in `recording`.
    scene: Scene,
    recording: Recording,
    history: History,
    /// The latest tick that has been reached.
    end: u64,
    /// Changes to settings that only the view reads, which hold at every tick.
    looks: Changes,
    /// Actions refused the first time that they were replayed, not yet reported.
    pub skipped: Vec<Skipped>,
}

impl Timeline {
    /// Starts the scene in a bare world.
    pub fn start(scene: &Scene) -> Result<(Self, World), Refusal> {
        let mut world = simulation::start(scene)?;
        let checkpoint = Checkpoint::capture(&mut world);
        let mut timeline = Self {
            scene: scene.afresh(scene.setup.clone()),
            recording: Recording::new(scene.actions.clone()),
            history: History::new(Bookmark {
                checkpoint,
                applied: 0,
            }),
            end: 0,
            looks: Changes::new(),
            skipped: Vec::new(),
        };
        timeline.skipped = timeline.recording.catch_up(&mut world);
        timeline.record(&mut world);
        Ok((timeline, world))
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    /// Whether another tick would change nothing.
    pub fn is_over(&self, world: &World) -> bool {
        self.recording.is_over(world) && now(world) >= self.end
    }

    /// Makes or replays one tick. `waited` is the time already spent on its background work.
    pub fn advance(
        &mut self,
        world: &mut World,
        waited: Duration,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let began = Instant::now();
        simulation::tick(world, progress)?;
        let is_new = now(world) > self.end;
        if is_new {
            let took = began.elapsed() + waited;
            self.history
                .checkpoints
                .after_tick(world, took, self.recording.applied);
        }
        let skipped = self.recording.catch_up(world);
        if is_new {
            self.skipped.extend(skipped);
        }
        self.record(world);
        Ok(())
    }

    /// Gets as near to `tick` as checkpoints allow, without passing it.
    pub fn approach(&mut self, world: &mut World, tick: u64) {
        let nearest = self.history.checkpoints.before(tick).checkpoint.tick();
        if tick < now(world) || nearest > now(world) {
            self.enter(world, tick);
        }
    }

    /// Puts the latest checkpoint at or before `tick` into the world, whatever was there.
    pub fn enter(&mut self, world: &mut World, tick: u64) {
        self.restore(world, tick);
        self.recording.catch_up(world);
        self.record(world);
    }

    /// Within a task: goes to `tick`, however long that takes. Progress counts ticks.
    pub async fn seek(
        &mut self,
        world: &mut World,
        tick: u64,
        progress: &Progress,
    ) -> Result<(), Refusal> {
        self.approach(world, tick);
        progress.set_total(tick - now(world));
        let part = progress.for_part();
        while now(world) < tick {
            let asked = world.resource::<Work>().is_asking().then(Instant::now);
            work::get_ready(world, &part).await?;
            let waited = asked.map_or(Duration::ZERO, |asked| asked.elapsed());
            self.advance(world, waited, &part)?;
            progress.advance(1)?;
        }
        Ok(())
    }

    /// Applies an input now. In the past, that starts a new future, which keeps the old one's edits
    /// to authored work. A refusal changes nothing.
    pub fn act(&mut self, world: &mut World, input: Input) -> Result<(), Refusal> {
        let tick = now(world);
        let first_new_event = world.resource::<Journal>().next_id();
        let ahead = self.authored_ahead(world);
        let before = ahead.is_some().then(|| Checkpoint::capture(world));
        let inputs: Vec<_> = ahead.map(Input::Set).into_iter().chain([input]).collect();
        let applied = inputs
            .iter()
            .try_for_each(|input| simulation::apply(world, input));
        applied.inspect_err(|_| before.iter().for_each(|before| before.restore(world)))?;
        self.recording.actions.truncate(self.recording.applied);
        let actions = inputs.into_iter().map(|input| Timed { tick, input });
        self.recording.actions.extend(actions);
        self.recording.applied = self.recording.actions.len();
        self.history.events.forget_from(first_new_event);
        self.history.checkpoints.forget_after(tick);
        self.end = tick;
        self.record(world);
        Ok(())
    }

    /// Applies an input that is no part of the run, such as the time of day, and does not record it.
    pub fn tell(&mut self, world: &mut World, input: &Input) -> Result<(), Refusal> {
        simulation::apply(world, input)?;
        self.record(world);
        Ok(())
    }

    /// Puts other actions in place of those from number `first` on, which it gives back, and goes
    /// back to a checkpoint from before any that changed.
    pub fn rewrite(&mut self, world: &mut World, first: usize, actions: Vec<Timed>) -> Vec<Timed> {
        let old = self.recording.actions.split_off(first);
        let changed = old.first().into_iter().chain(actions.first());
        let tick = changed.map(|action| action.tick).min();
        self.recording.actions.extend(actions);
        self.restore(world, tick.unwrap_or(now(world)));
        self.end = now(world);
        self.history.checkpoints.forget_after(self.end);
        self.history
            .events
            .forget_from(world.resource::<Journal>().next_id());
        self.recording.catch_up(world);
        self.record(world);
        old
    }

    /// Changes settings that only the view reads.
    pub fn restyle(&mut self, world: &mut World, changes: &Changes) -> Result<(), Refusal> {
        let present = world.resource::<Running>().setup.with(changes)?;
        self.scene.setup = self.scene.setup.with(changes)?;
        self.looks.extend(changes.clone());
        simulation::replace_setup(world, present);
        Ok(())
    }

    /// Is seen in the same way as `other` from its next checkpoint on.
    pub fn take_looks(&mut self, other: &Self) {
        self.looks.extend(other.looks.clone());
        if let Ok(setup) = self.scene.setup.with(&self.looks) {
            self.scene.setup = setup;
        }
    }

    /// What the edits to authored work that lie ahead of the present come to, if anything.
    fn authored_ahead(&self, world: &World) -> Option<Changes> {
        self.recording.future().first()?;
        let patch = (world.resource::<Running>().setup).patch_to(&self.latest_setup(world));
        (!patch.is_empty()).then_some(patch)
    }

    /// The present settings, with the latest authored work.
    pub fn latest_setup(&self, world: &World) -> Setup {
        self.setup_ahead(world, |changes| self.scene.setup.authored(changes))
    }

    /// The settings as the last action leaves them.
    pub fn last_setup(&self, world: &World) -> Setup {
        self.setup_ahead(world, Changes::clone)
    }

    /// The present setup, with some part of each change that is still to come.
    fn setup_ahead(&self, world: &World, part: impl Fn(&Changes) -> Changes) -> Setup {
        let present = world.resource::<Running>().setup.clone();
        (self.recording.future().iter()).fold(present, |setup, action| match &action.input {
            Input::Set(changes) => setup.spliced(&part(changes)).unwrap_or(setup),
            Input::Do(_) | Input::Put(_) => setup,
        })
    }

    /// The scene with all its actions, past and future.
    pub fn whole_scene(&self) -> Scene {
        Scene {
            actions: self.recording.actions.clone(),
            ..self.scene.clone()
        }
    }

    /// The scene that opens on the present moment.
    pub fn saved(&self, world: &mut World) -> Scene {
        Scene {
            moment: Some(Moment::of(world)),
            ..self.whole_scene()
        }
    }

    fn restore(&mut self, world: &mut World, tick: u64) {
        let bookmark = self.history.checkpoints.before(tick);
        bookmark.checkpoint.restore(world);
        self.recording.applied = bookmark.applied;
        if !self.looks.is_empty()
            && let Ok(setup) = world.resource::<Running>().setup.spliced(&self.looks)
        {
            simulation::replace_setup(world, setup);
        }
    }

    fn record(&mut self, world: &mut World) {
        for event in world.resource_mut::<Journal>().drain() {
            self.history.events.record(event);
        }
        let tick = now(world);
        if tick >= self.end {
            self.end = tick;
            self.history.series.record(tick, simulation::measure(world));
        }
    }
}

fn now(world: &World) -> u64 {
    world.resource::<Clock>().tick()
}
