//! Keeps authored work in the user's data folder, so that leaving or crashing loses nothing.

use std::{
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

use crate::lab::{files, library::Library, refusal::Refusal, scene::Scene};

/// The first edit is written at once; a stream of them, this often.
const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Autosave {
    /// The file, and when it last changed by our hand.
    file: Option<(PathBuf, Option<SystemTime>)>,
    unsaved: bool,
    /// The last attempt failed, so there is one more to make on leaving.
    pub(super) has_failed: bool,
    last_attempt: Option<Instant>,
    /// Some of the work is in the run's actions, which a restart or a new future drops.
    pub(super) in_actions: bool,
}

impl Autosave {
    /// Goes on with an earlier autosave.
    pub(super) fn resume(path: PathBuf, in_actions: bool) -> Self {
        let changed = files::modified(&path);
        Self {
            file: Some((path, changed)),
            in_actions,
            ..Self::default()
        }
    }

    /// Notes a change. Once there is authored work, every change to its scene is kept.
    pub(super) fn touch(&mut self, authored: bool) {
        self.unsaved |= authored || self.has_failed || self.file.is_some();
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub(super) fn is_due(&self) -> bool {
        self.unsaved
            && self
                .last_attempt
                .is_none_or(|time| time.elapsed() >= INTERVAL)
    }

    pub(super) fn write(&mut self, scene: &Scene, library: &Library) -> Result<(), Refusal> {
        self.unsaved = false;
        self.last_attempt = Some(Instant::now());
        self.has_failed = true;
        // If another copy of the program has written to the file, both versions are kept.
        let path = match &self.file {
            Some((path, changed)) if files::modified(path) == *changed => path.clone(),
            _ => library.new_work_file(scene.demo)?,
        };
        scene.save(&path)?;
        self.file = Some((path.clone(), files::modified(&path)));
        self.has_failed = false;
        Ok(())
    }
}
