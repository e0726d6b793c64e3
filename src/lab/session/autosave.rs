//! Keeps what a person has made or played in their data folder, so that leaving or crashing loses
//! nothing.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::lab::{
    files::{self, Seen},
    library::Library,
    refusal::Refusal,
    scene::Scene,
};

/// The first change is written at once; a stream of them, this often.
pub const AUTOSAVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Autosave {
    file: Option<Seen>,
    unsaved: bool,
    /// The last attempt failed, so there is one more to make on leaving.
    has_failed: bool,
    last_attempt: Option<Instant>,
}

impl Autosave {
    /// Goes on with an earlier autosave.
    pub(super) fn resume(path: PathBuf) -> Self {
        Self {
            file: Some(Seen::now(path)),
            ..Self::default()
        }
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
        self.unsaved && (self.last_attempt).is_none_or(|time| time.elapsed() >= AUTOSAVE_INTERVAL)
    }

    pub(super) fn write(&mut self, scene: &Scene, library: &Library) -> Result<(), Refusal> {
        self.unsaved = false;
        self.has_failed = true;
        // If another copy of the program has written to the file, both versions are kept.
        let path = match self.file.as_ref().filter(|file| file.is_unchanged()) {
            Some(file) => Ok(file.path.clone()),
            None => library.new_work_file(scene.demo),
        };
        // Nobody moves an autosave along with its model, so its paths stay absolute.
        let written =
            path.and_then(|path| files::write(&path, scene.to_ron().as_bytes()).map(|()| path));
        self.last_attempt = Some(Instant::now());
        self.file = Some(Seen::now(written?));
        self.has_failed = false;
        Ok(())
    }
}
