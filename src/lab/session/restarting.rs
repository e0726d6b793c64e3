//! Putting another run of the same demo in place of the open one, which is kept for undo.
//!
//! The undo stack changes only once the new run has started, so a start that fails or is cancelled
//! changes nothing.

use std::mem;

use bevy::prelude::*;

use super::{
    Loading, Notices, Session, Transport,
    controls::Gesture,
    undo::{Edit, Step, Version, Way},
};
use crate::lab::{
    refusal::Refusal,
    scene::{Moment, Scene},
    settings::Applies,
    setup::Setup,
    timeline::Timeline,
};

/// One request to start again.
#[derive(Default)]
pub(super) struct Restart {
    edit: Option<Edit>,
    gesture: Option<Gesture>,
    /// The new setup replaces work, and does not build on it, so that work stays in My work.
    replaces_work: bool,
    /// The new run is itself worth keeping.
    is_work: bool,
}

impl Restart {
    pub fn editing(edit: Edit, gesture: Option<Gesture>) -> Self {
        Self {
            edit: Some(edit),
            gesture,
            replaces_work: false,
            is_work: true,
        }
    }
}

/// Why the open demo is starting another run.
pub(super) enum Reason {
    /// Each request with its scene. Several can come before a slow run has started.
    Restarts(Vec<(Restart, Scene)>),
    Retrace(Way),
}

impl Session {
    /// The scene from tick 0 with this setup, on the seed that is open or about to be.
    pub(super) fn afresh(&self, world: &World, setup: Setup) -> Scene {
        let loading = world.get_resource::<Loading>();
        let base = loading.map_or(self.timeline.scene(), |loading| &loading.scene);
        base.afresh(setup)
    }

    pub(super) fn restart(&mut self, world: &mut World, scene: Scene, restart: Restart) {
        let (mut restarts, waiting) = world
            .remove_resource::<Loading>()
            .map(Loading::into_restarts)
            .unwrap_or_default();
        restarts.push((restart, scene.clone()));
        let mut loading = Loading::again(scene, Reason::Restarts(restarts));
        loading.waiting = waiting;
        world.insert_resource(loading);
    }

    /// From tick 0 with the present settings, on this seed or the same.
    pub(super) fn start_again(&mut self, world: &mut World, seed: Option<u64>) {
        let setup = self.latest_setup(world);
        let mut scene = self.afresh(world, setup);
        scene.seed = seed.unwrap_or(scene.seed);
        self.restart(world, scene, Restart::default());
    }

    pub(super) fn reseed(&mut self, world: &mut World, seed: u64) {
        let setup = self.latest_setup(world).reseeded();
        let scene = self.afresh(world, setup);
        self.put_in_place(world, Scene { seed, ..scene }, false);
    }

    pub(super) fn replace(&mut self, world: &mut World, scene: Scene) {
        self.put_in_place(world, scene, true);
    }

    fn put_in_place(&mut self, world: &mut World, scene: Scene, is_work: bool) {
        let before = self.latest_setup(world);
        let differs = !before.patch_to(&scene.setup).is_empty();
        let restart = Restart {
            edit: differs.then(|| Edit::new(before, scene.setup.clone())),
            gesture: None,
            replaces_work: differs,
            is_work,
        };
        self.restart(world, scene, restart);
    }

    pub(super) fn return_to_run(&mut self, world: &mut World, way: Way) -> Result<(), Refusal> {
        if let Some(Step {
            other: Some(Version::Run(scene)),
            edit,
            ..
        }) = self.undo.next(way)
        {
            // How the person looks at a run is not undone with it.
            let mut looks = scene.setup.changes_to(&self.timeline.scene().setup);
            looks.retain(|path, value| {
                scene.setup.effect(&[(path.clone(), value.clone())].into()) == Applies::View
                    && edit
                        .as_ref()
                        .is_none_or(|edit| !edit.back().contains_key(path))
            });
            let scene = Scene {
                setup: scene.setup.spliced(&looks)?,
                ..scene.clone()
            };
            world.insert_resource(Loading::again(scene, Reason::Retrace(way)));
        }
        Ok(())
    }

    /// Keeps the run that is still in the world, before `timeline` takes its place.
    pub(super) fn give_way(&mut self, world: &mut World, timeline: Timeline, reason: Reason) {
        let mut playing = self.transport.playing;
        match reason {
            Reason::Restarts(restarts) => self.note_restarts(world, restarts),
            Reason::Retrace(way) => {
                self.note_return(world, way);
                self.hold = timeline.end() > 0;
                playing |= self.hold;
            }
        }
        self.timeline = timeline;
        self.transport = Transport::new(playing, self.transport.speed);
    }

    pub(super) fn note_restarts(&mut self, world: &mut World, restarts: Vec<(Restart, Scene)>) {
        let mut has_played = self.has_played(&self.timeline.recording().actions);
        let carried_over = self.timeline.latest_setup(world);
        let drops_changes = !(carried_over.patch_to(&self.timeline.last_setup(world))).is_empty();
        let mut has_actions = has_played || drops_changes || self.undo.needs_actions();
        let mut left = match has_actions {
            true => self.run_to_keep(world),
            false => self.timeline.scene().afresh(carried_over),
        };
        if has_played {
            let mut notices = world.resource_mut::<Notices>();
            notices.done("Undo brings back what you played.");
        }
        for (restart, scene) in restarts {
            let sets_aside = mem::take(&mut has_played) || restart.replaces_work;
            if sets_aside && self.autosave.is_owed() {
                self.autosave_scene(world, &left);
            }
            let autosave = sets_aside.then(|| mem::take(&mut self.autosave));
            match restart.is_work {
                true => self.autosave.note_work(),
                false => self.autosave.note_change(),
            }
            let left = mem::replace(&mut left, scene);
            if mem::take(&mut has_actions) || restart.edit.is_some() {
                let step = Step {
                    edit: restart.edit,
                    other: Some(Version::Run(left)),
                    autosave,
                };
                self.undo.push(step, restart.gesture);
            }
        }
    }

    fn note_return(&mut self, world: &mut World, way: Way) {
        if self
            .undo
            .next(way)
            .is_some_and(|step| step.autosave.is_some())
        {
            self.flush(world);
        }
        let left = self.run_to_keep(world);
        if let Some(step) = self.undo.take(way) {
            step.other = Some(Version::Run(left));
            if let Some(autosave) = &mut step.autosave {
                mem::swap(autosave, &mut self.autosave);
            }
        }
        self.autosave.note_change();
    }

    /// With no moves to come back to, there is no need to replay further than the last action.
    fn run_to_keep(&self, world: &mut World) -> Scene {
        let scene = self.timeline.whole_scene();
        let mut inputs = scene.actions.iter().map(|action| &action.input);
        let moment = match inputs.any(|input| scene.demo.is_move(input)) {
            true => Some(Moment::of(world)),
            false => (scene.actions.last()).map(|last| Moment::at(last.tick)),
        };
        Scene { moment, ..scene }
    }
}
