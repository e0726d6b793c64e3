//! Writing the person's own run: to their file, and to My work.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Notice, Notices, Session};
use crate::lab::{
    files::{self, Seen},
    library::{Library, Origin},
    scene::{Moment, Scene},
};

impl Session {
    /// The file that Save writes to without asking: the open one, unless something else has written
    /// to it since.
    pub fn file_to_save(&self) -> Option<&Path> {
        let file = self.file.as_ref().filter(|file| file.is_unchanged())?;
        Some(&file.path)
    }

    /// Where in My work this run is kept, once the person has done something to it.
    pub fn work_file(&self) -> Option<&Path> {
        self.autosave.file()
    }

    /// Has the run written to My work as it now is, whether or not anything was done to it.
    pub fn keep(&mut self) {
        self.autosave.note_work();
    }

    /// How many times the person has saved this scene.
    pub fn saves(&self) -> u64 {
        self.saves
    }

    pub(super) fn save(&mut self, world: &mut World, path: PathBuf) {
        let saved = self.own_run(world).save(&path);
        let mut notices = world.resource_mut::<Notices>();
        match saved {
            Ok(()) => {
                notices.done(match self.is_twin_on_stage() {
                    Some(true) => {
                        format!(
                            "Saved your own run, not the twin, as {}",
                            files::shown(&path)
                        )
                    }
                    _ => format!("Saved {}", files::shown(&path)),
                });
                self.file = Some(Seen::now(path.clone()));
                self.origin = Origin::File(path);
                self.saves += 1;
            }
            Err(refusal) => notices.problem(refusal),
        }
    }

    /// Writes any work that has not been autosaved yet.
    pub(super) fn flush(&mut self, world: &mut World) {
        if self.autosave.is_owed() {
            let scene = self.own_run(world);
            self.autosave_scene(world, &scene);
        }
    }

    pub(super) fn autosave_scene(&mut self, world: &mut World, scene: &Scene) {
        if let Err(refusal) = self.autosave.write(scene, world.resource::<Library>()) {
            let text = refusal.within("Your work is not being autosaved").reason;
            world
                .resource_mut::<Notices>()
                .0
                .push(Notice::Unsaved(text));
        }
    }

    /// The person's run at the present tick, whichever is on the stage.
    pub fn own_run(&self, world: &mut World) -> Scene {
        match self.twin_original() {
            None => self.timeline.saved(world),
            Some(original) => Scene {
                moment: Some(Moment::at(self.transport.goal(world))),
                ..original.whole_scene()
            },
        }
    }
}
