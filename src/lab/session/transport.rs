//! Playing, pausing and seeking within a slice of each frame.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::controls::Notices;
use crate::{
    algorithms::progress::Progress,
    lab::{
        clock::Clock,
        refusal::Refusal,
        running::Running,
        task::Task,
        timeline::Timeline,
        work::{Question, Work},
    },
    platform::Instant,
};

/// How much of a frame ticks may take. A slow machine plays slower, and goes on answering.
const PLAYING_SLICE: Duration = Duration::from_millis(20);
const SEEKING_SLICE: Duration = Duration::from_millis(50);
/// How far past the end to look for a notable event, in seconds of the run.
const LOOK_AHEAD: f64 = 600.0;

#[doc(hidden)]
pub struct Transport {
    pub playing: bool,
    /// As a multiple of the demo's own rate.
    pub speed: f64,
    /// Ticks of time since the present tick was made. A view shows this much of its movement.
    phase: f64,
    seek: Option<Seek>,
    thinking: Option<Thinking>,
    /// What the coming tick's background work took.
    waited: Duration,
}

#[derive(Clone, Copy)]
struct Seek {
    from: u64,
    to: u64,
    /// Stops early, at a notable event.
    for_event: bool,
    /// A single step, which is shown moving.
    eased: bool,
}

struct Thinking {
    question: Arc<Question>,
    task: Task<Result<(), Refusal>>,
    began: Instant,
}

/// What a frame's worth of transport did to the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Still,
    Played,
    Jumped,
}

impl Transport {
    pub(super) fn new(playing: bool, speed: f64) -> Self {
        Self {
            playing,
            speed,
            phase: 1.0,
            seek: None,
            thinking: None,
            waited: Duration::ZERO,
        }
    }

    /// How far the view is from the last tick to the present one, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.phase.min(1.0) as f32
    }

    /// Where a seek is heading, and the share of the way that it has come.
    pub fn seeking(&self, now: u64) -> Option<(u64, f32)> {
        let Seek { from, to, .. } = *self.seek.as_ref()?;
        Some((
            to,
            now.saturating_sub(from) as f32 / (to - from).max(1) as f32,
        ))
    }

    /// The background work that the next tick is waiting for, and how long it has taken.
    pub fn thinking(&self) -> Option<(&str, &Progress, Duration)> {
        let Thinking {
            question,
            task,
            began,
        } = self.thinking.as_ref()?;
        Some((&question.label, task.progress(), began.elapsed()))
    }

    /// Whether the next frame would differ from this one.
    pub(super) fn is_moving(&self, timeline: &Timeline, world: &World) -> bool {
        self.seek.is_some() || self.phase < 1.0 || (self.playing && !timeline.is_over(world))
    }

    /// The tick that the run is at, or on its way to.
    pub(super) fn goal(&self, world: &World) -> u64 {
        self.seek.as_ref().map_or(now(world), |seek| seek.to)
    }

    pub(super) fn is_seeking(&self) -> bool {
        self.seek.is_some()
    }

    pub(super) fn seek(&mut self, timeline: &mut Timeline, world: &mut World, to: u64) {
        let eased = to == now(world) + 1;
        timeline.approach(world, to);
        self.seek = Some(Seek {
            from: now(world),
            to,
            for_event: false,
            eased,
        });
    }

    pub(super) fn seek_event(&mut self, timeline: &mut Timeline, world: &mut World) {
        let known = timeline
            .history()
            .events
            .notable_after(now(world))
            .map(|event| event.tick);
        self.seek(timeline, world, known.unwrap_or(timeline.end()));
        if let (None, Some(seek)) = (known, &mut self.seek) {
            seek.to += (LOOK_AHEAD * world.resource::<Running>().setup.rate()) as u64;
            seek.for_event = true;
        }
    }

    pub(super) fn cancel(&mut self) {
        self.playing = false;
        self.seek = None;
        self.thinking = None;
    }

    /// Moves the run on for a frame that took `elapsed`.
    pub(super) fn run(
        &mut self,
        timeline: &mut Timeline,
        world: &mut World,
        elapsed: Duration,
    ) -> Motion {
        let asked = world.resource::<Work>().unanswered();
        let is_wanted =
            |thinking: &Thinking| asked.is_some_and(|q| Arc::ptr_eq(q, &thinking.question));
        if let Some(finished) = self.thinking.take_if(|thinking| !is_wanted(thinking)) {
            self.waited = finished.began.elapsed();
        }
        if let Some(seek) = self.seek {
            return self.go_on_seeking(seek, timeline, world);
        }
        let rate = world.resource::<Running>().setup.rate();
        self.phase += elapsed.as_secs_f64() * rate * self.speed;
        let deadline = Instant::now() + PLAYING_SLICE;
        let mut motion = Motion::Still;
        while self.playing
            && self.phase > 1.0
            && !timeline.is_over(world)
            && self.advance(timeline, world, deadline)
        {
            self.phase -= 1.0;
            motion = Motion::Played;
        }
        // Time that could not be played is dropped, not owed.
        self.phase = self.phase.min(1.0);
        motion
    }

    fn go_on_seeking(
        &mut self,
        mut seek: Seek,
        timeline: &mut Timeline,
        world: &mut World,
    ) -> Motion {
        let deadline = Instant::now() + SEEKING_SLICE;
        while now(world) < seek.to {
            let before = now(world);
            if seek.for_event && timeline.is_over(world) {
                break;
            }
            if !self.advance(timeline, world, deadline) {
                return Motion::Jumped;
            }
            if seek.for_event && timeline.history().events.notable_after(before).is_some() {
                seek.to = now(world);
            }
        }
        self.seek = None;
        self.phase = if seek.eased { 0.0 } else { 1.0 };
        if seek.eased {
            Motion::Played
        } else {
            Motion::Jumped
        }
    }

    /// Makes one tick, unless the frame is used up or the tick's background work is not done.
    fn advance(&mut self, timeline: &mut Timeline, world: &mut World, deadline: Instant) -> bool {
        let Some(patience) = deadline.checked_duration_since(Instant::now()) else {
            return false;
        };
        if let Some(question) = world.resource::<Work>().unanswered() {
            let thinking = self
                .thinking
                .get_or_insert_with(|| Thinking::start(question.clone()));
            match thinking.task.wait(patience / 2) {
                Some(Ok(())) => {}
                Some(Err(refusal)) => {
                    world.resource_mut::<Notices>().problem(refusal);
                    self.cancel();
                    return false;
                }
                None => return false,
            }
        }
        let thought = self
            .thinking
            .take()
            .map(|thinking| thinking.began.elapsed());
        let waited = thought.unwrap_or(std::mem::take(&mut self.waited));
        timeline
            .advance(world, waited, &Progress::default())
            .is_ok()
    }
}

impl Thinking {
    fn start(question: Arc<Question>) -> Self {
        let shared = question.clone();
        Self {
            question,
            // The answer is left in the question.
            task: Task::spawn(async move |progress| shared.prepare(progress).await),
            began: Instant::now(),
        }
    }
}

fn now(world: &World) -> u64 {
    world.resource::<Clock>().tick()
}
