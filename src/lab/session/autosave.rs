//! Keeps what a person has made or played in their data folder, so that leaving or crashing loses
//! nothing.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    lab::{files::Seen, library::Library, refusal::Refusal, scene::Scene},
    platform::{AUTOSAVE_INTERVAL, Instant},
};

/// Spaces writes out. The first change is written at once, and a stream of them now and then.
#[derive(Debug, Default)]
pub struct Pacing {
    next: Option<Instant>,
}

impl Pacing {
    /// How long it is until the next write may be made.
    pub fn wait(&self) -> Duration {
        (self.next).map_or(Duration::ZERO, |next| {
            next.saturating_duration_since(Instant::now())
        })
    }

    /// Makes a write, after which slow ones still leave most of the time for frames.
    pub fn write<T>(&mut self, write: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let outcome = write();
        self.next = Some(Instant::now() + AUTOSAVE_INTERVAL.max(began.elapsed() * 4));
        outcome
    }
}

#[derive(Debug, Default)]
pub struct Autosave {
    file: Option<Seen>,
    unsaved: bool,
    /// The last attempt failed, so there is one more to make on leaving.
    has_failed: bool,
    pacing: Pacing,
}

impl Autosave {
    /// Goes on with an earlier autosave.
    pub(super) fn resume(path: PathBuf) -> Self {
        Self {
            file: Some(Seen::now(path)),
            ..Self::default()
        }
    }

    pub(super) fn file(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// Whether the person has done anything to this run that is worth keeping.
    pub(super) fn holds_work(&self) -> bool {
        self.file.is_some() || self.is_owed()
    }

    /// Notes something that the person made or played.
    pub(super) fn note_work(&mut self) {
        self.unsaved = true;
    }

    /// Notes a change that is worth keeping only along with their work, such as a new view.
    pub(super) fn note_change(&mut self) {
        self.unsaved = self.holds_work();
    }

    /// Whether all of the work is on disk.
    pub(super) fn is_kept(&self) -> bool {
        self.file.is_some() && !self.is_owed()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub(super) fn is_owed(&self) -> bool {
        self.unsaved || self.has_failed
    }

    pub(super) fn is_due(&self) -> bool {
        self.unsaved && self.pacing.wait().is_zero()
    }

    pub(super) fn write(&mut self, scene: &Scene, library: &Library) -> Result<(), Refusal> {
        self.unsaved = false;
        self.has_failed = true;
        // If another copy of the program has written to the file, both versions are kept.
        let path = match self.file.as_ref().filter(|file| file.is_unchanged()) {
            Some(file) => Ok(file.path.clone()),
            None => library.new_work_file(scene.demo),
        };
        let keep = |path: PathBuf| scene.autosave(&path).map(|()| path);
        let written = self.pacing.write(|| path.and_then(keep));
        self.file = Some(Seen::now(written?));
        self.has_failed = false;
        Ok(())
    }
}
