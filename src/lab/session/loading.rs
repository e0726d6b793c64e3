//! Starting a run on another thread, so that a slow or bad scene never disturbs the open one.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    controls::{Gesture, Request},
    restarting::{Reason, Restart},
    undo::UndoStack,
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        checkpoint::Checkpoint, library::Origin, refusal::Refusal, scene::Scene, setup::Setup,
        task::Task, timeline::Timeline,
    },
    platform::Instant,
};

/// Most runs start within this, and so appear in the frame that asked for them.
const PATIENCE: Duration = Duration::from_millis(25);

/// Present while a run is being started.
#[derive(Resource)]
pub struct Loading {
    pub(super) scene: Scene,
    pub(super) purpose: Purpose,
    pub(super) waiting: Waiting,
    task: Task<Result<Loaded, Refusal>>,
    began: Instant,
}

/// Requests meant for the new run.
type Waiting = Vec<(Request, Option<Gesture>)>;

pub(super) enum Purpose {
    Open(Origin),
    Visit,
    /// Another run in the open session.
    Again(Reason),
}

pub(super) struct Loaded {
    pub timeline: Timeline,
    /// The steps of a person's saved run, for one that is being opened.
    pub undo: UndoStack,
    pub present: Checkpoint,
    /// Set if a saved run came out differently.
    pub warning: Option<String>,
}

impl Loading {
    pub(super) fn open(scene: Scene, origin: Origin) -> Self {
        Self::start(scene, Purpose::Open(origin))
    }

    pub(super) fn again(scene: Scene, reason: Reason) -> Self {
        Self::start(scene, Purpose::Again(reason))
    }

    pub(super) fn start(scene: Scene, purpose: Purpose) -> Self {
        let copy = scene.clone();
        let has_steps =
            matches!(&purpose, Purpose::Open(origin) if !matches!(origin, Origin::Bundled(_)));
        Self {
            scene,
            purpose,
            waiting: Vec::new(),
            task: Task::spawn(async move |progress| load(&copy, has_steps, progress).await),
            began: Instant::now(),
        }
    }

    /// Gives it up, for a later restart that builds on it.
    pub(super) fn into_restarts(self) -> (Vec<(Restart, Scene)>, Waiting) {
        match self.purpose {
            Purpose::Again(Reason::Restarts(restarts)) => (restarts, self.waiting),
            _ => (Vec::new(), self.waiting),
        }
    }

    pub(super) fn result(&mut self) -> Option<Result<Loaded, Refusal>> {
        self.task
            .wait(PATIENCE.saturating_sub(self.began.elapsed()))
    }

    /// The setup that the open scene is starting again with, if that is what this is.
    pub fn restart_setup(&self) -> Option<&Setup> {
        matches!(self.purpose, Purpose::Again(Reason::Restarts(_))).then_some(&self.scene.setup)
    }

    /// How far it has come.
    pub fn progress(&self) -> &Progress {
        self.task.progress()
    }

    /// Since it began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

async fn load(scene: &Scene, has_steps: bool, progress: &Progress) -> Result<Loaded, Refusal> {
    let (mut timeline, mut world) = Timeline::start(scene)?;
    let mut warning = None;
    if let Some(moment) = scene.moment {
        timeline.seek(&mut world, moment.tick, progress).await?;
        warning = moment.mismatch(&mut world);
    }
    Ok(Loaded {
        timeline,
        undo: match has_steps {
            true => UndoStack::of(scene),
            false => UndoStack::default(),
        },
        present: Checkpoint::capture(&mut world),
        warning,
    })
}
