//! The run on screen: its timeline, transport, undo stack and autosave.

mod autosave;
mod controls;
mod driver;
mod editing;
mod loading;
mod restarting;
mod saving;
mod transport;
mod twin;
mod undo;

use bevy::prelude::*;

#[doc(hidden)]
pub use self::autosave::Pacing;
use self::{autosave::Autosave, transport::Motion, twin::Twin, undo::Way};
pub use self::{
    controls::{Controls, Gesture, Notice, Notices, Request},
    driver::{Aside, drive, flush, is_busy, is_settled},
    loading::Loading,
    transport::Transport,
    undo::UndoStack,
};
use super::{
    clock::Clock, files::Seen, library::Origin, refusal::Refusal, registry::Entry, scene::Scene,
    setup::Setup, timeline::Timeline,
};

/// The slowest and fastest that a run plays, as multiples of the demo's own rate.
const SPEEDS: (f64, f64) = (0.01, 1000.0);

#[doc(hidden)]
pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<Notices>()
        .init_resource::<Playhead>();
}

/// Present while a demo is open. Change it through [`Controls`].
#[derive(Resource)]
pub struct Session {
    /// Its checkpoints, actions and history.
    pub timeline: Timeline,
    #[doc(hidden)]
    pub transport: Transport,
    #[doc(hidden)]
    pub undo: UndoStack,
    /// Where its scene came from.
    pub origin: Origin,
    /// The setup that its scene was opened with, which edits and restarts leave alone.
    pub opened: Setup,
    /// The person's own file, as it was when opened or saved.
    file: Option<Seen>,
    autosave: Autosave,
    twin: Option<Twin>,
    saves: u64,
    /// Pause when the seek under way arrives, unless the run is at rest there.
    hold: bool,
}

/// Present if the person has asked for less movement. Scenes then open paused, and nothing glides.
#[derive(Resource)]
pub struct ReducedMotion;

/// What a view needs to know of time.
#[derive(Resource, Debug, Clone, Default)]
pub struct Playhead {
    /// How far to draw things from the last tick towards the present one, from 0 to 1.
    pub blend: f32,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// This frame does not follow on from the last, so whatever eases should snap.
    pub jumped: bool,
    /// Time is passing, or would be if the run were not at rest.
    pub playing: bool,
    /// Changes whenever the simulated world may have, so that a view can cache against it.
    pub revision: u64,
    /// Changes whenever a run starts.
    pub run: u64,
}

impl Playhead {
    /// The share of the remaining way to cover this frame, for easing with this half-life.
    pub fn ease(&self, half_life: f32) -> f32 {
        if self.jumped {
            1.0
        } else {
            1.0 - ops::exp2(-self.elapsed / half_life)
        }
    }
}

impl Session {
    fn new(timeline: Timeline, undo: UndoStack, origin: Origin, world: &World) -> Self {
        let clock = world.resource::<Clock>();
        let plays = clock.tick() == 0 && !world.contains_resource::<ReducedMotion>();
        Self {
            // A saved run waits on its moment.
            transport: Transport::new(plays || clock.is_resting(), 1.0),
            file: match &origin {
                Origin::File(path) => Some(Seen::now(path.clone())),
                _ => None,
            },
            autosave: match &origin {
                Origin::MyWork(path) => Autosave::resume(path.clone()),
                _ => Autosave::default(),
            },
            opened: timeline.scene().setup.clone(),
            timeline,
            undo,
            origin,
            twin: None,
            saves: 0,
            hold: false,
        }
    }

    /// The demo that is open.
    pub fn demo(&self) -> &'static Entry {
        self.timeline.scene().demo
    }

    /// The scene of the person's own run, with all its actions.
    pub fn original(&self) -> Scene {
        self.own_timeline().whole_scene()
    }

    /// The person's own run, on the stage or off it.
    pub fn own_timeline(&self) -> &Timeline {
        self.twin_original().unwrap_or(&self.timeline)
    }

    fn carry_out(
        &mut self,
        world: &mut World,
        request: Request,
        gesture: Option<Gesture>,
    ) -> Result<(), Refusal> {
        self.mind_twin(&request)?;
        let goal = self.transport.goal(world);
        match request {
            Request::Play => self.transport.playing = true,
            Request::Pause => self.transport.playing = false,
            Request::Speed(speed) => self.transport.speed = speed.clamp(SPEEDS.0, SPEEDS.1),
            Request::Step if self.timeline.is_over(world) => {}
            Request::Step => self.pause_at(world, goal + 1),
            Request::StepBack => self.pause_at(world, goal.saturating_sub(1)),
            Request::Seek(tick) => self.transport.seek(&mut self.timeline, world, tick),
            Request::NextEvent => {
                self.transport.playing = false;
                self.transport.seek_event(&mut self.timeline, world);
            }
            Request::LastEvent => {
                let event = self.timeline.history().events.notable_before(goal);
                self.pause_at(world, event.map_or(0, |event| event.tick));
            }
            Request::Restart => self.start_again(world, None),
            Request::Seed(seed) => self.start_again(world, Some(seed)),
            Request::NewSeed => self.reseed(world, rand::random_range(0..100_000)),
            Request::Replace(scene) => self.replace(world, scene),
            Request::Undo => self.retrace(world, Way::Undo)?,
            Request::Redo => self.retrace(world, Way::Redo)?,
            Request::Act(input) => self.act(world, input, None, gesture)?,
            Request::Set(changes) => {
                let before = self.latest_setup(world);
                let after = before.with(&changes)?;
                self.edit(world, before, after, gesture)?;
            }
            Request::Edit(editor) => {
                let before = self.latest_setup(world);
                if let Some(after) = editor(&before) {
                    self.edit(world, before, after, gesture)?;
                }
            }
            Request::Save(path) => self.save(world, path),
            Request::Twin(twin) => self.set_twin(world, twin),
            Request::Tell(input) => self.timeline.tell(world, &input)?,
            Request::Flip => self.flip(world),
            Request::Cancel => self.transport.cancel(),
            Request::Open(_)
            | Request::Show(..)
            | Request::Close
            | Request::Visit(_)
            | Request::Return => {}
        }
        Ok(())
    }

    fn pause_at(&mut self, world: &mut World, tick: u64) {
        self.transport.playing = false;
        self.transport.seek(&mut self.timeline, world, tick);
    }

    /// Lets the time of one frame pass.
    fn pass_time(&mut self, world: &mut World, elapsed: std::time::Duration) -> Motion {
        self.transport.playing &= self.demo().has_clock();
        let was_over = self.timeline.is_over(world);
        let motion = self.transport.run(&mut self.timeline, world, elapsed);
        // A game is kept with the reply to the person's last move.
        if motion == Motion::Played && !was_over && self.timeline.is_over(world) {
            self.autosave.note_change();
        }
        if self.hold && !self.transport.is_seeking() {
            self.hold = false;
            self.transport.playing &= world.resource::<Clock>().is_resting();
        }
        for skipped in self.timeline.skipped.drain(..) {
            world
                .resource_mut::<Notices>()
                .refused(format!("An action was {skipped}"));
        }
        if self.autosave.is_due() && !self.transport.is_seeking() {
            self.flush(world);
        }
        motion
    }
}
