//! Looks through a run, before or after the present, for a decision that reaches a breakpoint.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    checkpoint::Checkpoint,
    refusal::Refusal,
    runner::{Runner, Until},
    script::{Scripts, decision::Decision, stepping::Way, tracer::Wanted},
    task::{self, Progress, Task},
    timeline::Timeline,
    work,
};

/// Ten minutes of a demo that moves.
const TICKS_AHEAD: u64 = 36_000;
const DECISIONS_BEHIND: usize = 20_000;

/// Where in a run a script's decision is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub tick: u64,
    /// Among those of that tick.
    pub index: usize,
}

pub struct Hunt {
    pub seat: &'static str,
    /// It starts beside this one, or at the start of the run.
    pub from: Option<Place>,
    pub way: Way,
    /// With none, any decision will do.
    pub lines: BTreeSet<u16>,
}

pub type Found = Result<Option<Place>, Refusal>;

impl Hunt {
    /// In a copy of the run, so that the one on screen stays as it is.
    pub fn start(self, timeline: &Timeline, world: &mut World) -> Task<Found> {
        let (scene, applied) = (timeline.whole_scene(), timeline.recording().applied);
        let present = Checkpoint::capture(world);
        Task::spawn(async move |progress| match self.way {
            Way::On => {
                self.ahead(Runner::resume(&scene, &present, applied), progress)
                    .await
            }
            Way::Back => self.behind(Runner::start(&scene)?, progress).await,
        })
    }

    async fn ahead(&self, mut runner: Runner, progress: &Progress) -> Found {
        let (until, mut passed) = (Until::EndOr(runner.tick() + TICKS_AHEAD), self.from);
        loop {
            for (place, decision) in self.after(passed, &runner) {
                if self.stops_at(&*decision, progress).await? {
                    return Ok(Some(place));
                }
                passed = Some(place);
            }
            if runner.has_reached(until) {
                return Ok(None);
            }
            step(&mut runner, progress).await?;
        }
    }

    async fn behind(&self, mut runner: Runner, progress: &Progress) -> Found {
        let (end, mut earlier) = (self.from.unwrap_or_default(), VecDeque::new());
        loop {
            let fresh = self.after(earlier.back().map(|&(place, _)| place), &runner);
            earlier.extend(fresh.into_iter().filter(|&(place, _)| place < end));
            earlier.drain(..earlier.len().saturating_sub(DECISIONS_BEHIND));
            if runner.tick() >= end.tick {
                break;
            }
            step(&mut runner, progress).await?;
        }
        for (place, decision) in earlier.into_iter().rev() {
            if self.stops_at(&*decision, progress).await? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// The seat's latest decisions, without those up to `passed`.
    fn after(&self, passed: Option<Place>, runner: &Runner) -> Vec<(Place, Arc<dyn Decision>)> {
        let seat = runner.world.resource::<Scripts>().seat(self.seat);
        let all = seat.into_iter().flat_map(|seat| {
            let place = |index| Place {
                tick: seat.tick,
                index,
            };
            (0..).map(place).zip(&seat.decisions)
        });
        let fresh = all.filter(|&(place, _)| Some(place) > passed);
        fresh.map(|(place, it)| (place, it.clone())).collect()
    }

    async fn stops_at(
        &self,
        decision: &dyn Decision,
        progress: &Progress,
    ) -> Result<bool, Refusal> {
        if self.lines.is_empty() {
            return Ok(true);
        }
        progress.advance(1)?;
        task::breathe().await;
        let steps = decision
            .trace(Wanted::Steps, &progress.for_part())
            .await?
            .steps;
        Ok(steps.iter().any(|step| step.breaks(&self.lines)))
    }
}

async fn step(runner: &mut Runner, progress: &Progress) -> Result<(), Refusal> {
    progress.advance(0)?;
    let part = progress.for_part();
    work::get_ready(&runner.world, &part).await?;
    Ok(runner.step(&part)?)
}
