//! Starting a run on another thread, so that a slow or bad scene never disturbs the open one.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::controls::{Gesture, Request};
use crate::{
    algorithms::progress::Progress,
    lab::{
        checkpoint::Checkpoint, library::Origin, refusal::Refusal, scene::Scene, setup::Setup,
        task::Task, timeline::Timeline,
    },
};

/// Most runs start within this, and so appear in the frame that asked for them.
const PATIENCE: Duration = Duration::from_millis(25);

/// Present while a run is being started.
#[derive(Resource)]
pub struct Loading {
    pub(super) scene: Scene,
    /// `None` when the open scene is starting again.
    pub(super) origin: Option<Origin>,
    /// Requests meant for the new run.
    pub(super) waiting: Vec<(Request, Option<Gesture>)>,
    task: Task<Result<Loaded, Refusal>>,
    began: Instant,
}

pub(super) struct Loaded {
    pub timeline: Timeline,
    pub present: Checkpoint,
    /// Set if a saved run came out differently.
    pub warning: Option<String>,
}

impl Loading {
    pub(super) fn start(scene: Scene, origin: Option<Origin>) -> Self {
        let copy = scene.clone();
        Self {
            scene,
            origin,
            waiting: Vec::new(),
            task: Task::spawn(move |progress| load(&copy, progress)),
            began: Instant::now(),
        }
    }

    pub(super) fn result(&mut self) -> Option<Result<Loaded, Refusal>> {
        self.task
            .wait(PATIENCE.saturating_sub(self.began.elapsed()))
    }

    /// The setup that the open scene is starting again with, if that is what this is.
    pub fn restart_setup(&self) -> Option<&Setup> {
        self.origin.is_none().then_some(&self.scene.setup)
    }

    pub fn progress(&self) -> &Progress {
        self.task.progress()
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

fn load(scene: &Scene, progress: &Progress) -> Result<Loaded, Refusal> {
    let (mut timeline, mut world) = Timeline::start(scene)?;
    let mut warning = None;
    if let Some(moment) = scene.moment {
        timeline.seek(&mut world, moment.tick, progress)?;
        warning = moment.mismatch(&mut world);
    }
    Ok(Loaded {
        timeline,
        present: Checkpoint::capture(&mut world),
        warning,
    })
}
