//! The scripts among a class's files.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::rules::check_entrants;
use crate::{
    lab::{files, refusal::Refusal, script::Script, words::grouped},
    platform::disk,
};

/// How many levels of folders are looked through.
const DEPTH: u8 = 3;
const MOST_NAMED: usize = 8;

#[derive(Debug, Default)]
pub struct Found {
    pub scripts: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl Found {
    /// From files and folders. A file that is named twice counts once.
    pub fn among(paths: &[PathBuf]) -> Result<Self, Refusal> {
        let mut found = Self::default();
        for path in paths {
            let before = found.scripts.len();
            found.take(path, DEPTH)?;
            if path.is_dir() && found.scripts.len() == before {
                return Err(Refusal::new("it has no .rhai files").within(path.display()));
            }
        }
        Ok(Self {
            scripts: (found.scripts.into_iter())
                .unique_by(|path| files::real_path(path))
                .collect(),
            ..found
        })
    }

    /// The folders in a folder count only if it has no scripts itself, as when each pupil has one.
    fn take(&mut self, path: &Path, depth: u8) -> Result<(), Refusal> {
        let is_script = |path: &Path| Script::is_file(path) && !path.is_dir();
        if is_script(path) {
            self.scripts.push(path.to_owned());
            return check_entrants(self.scripts.len());
        }
        if depth == 0 || !path.is_dir() {
            self.others.push(path.to_owned());
            return Ok(());
        }
        let mut inside = disk::list(path);
        inside.retain(|path| !name(path).starts_with('.'));
        inside.sort();
        let depth = match inside.iter().any(|path| is_script(path)) {
            true => 0,
            false => depth - 1,
        };
        inside.iter().try_for_each(|path| self.take(path, depth))
    }

    /// What was left out, since it may be a pupil's work under the wrong name.
    pub fn remark(&self) -> Option<String> {
        let names = self.others.iter().take(MOST_NAMED).map(|path| name(path));
        let more = match self.others.len().saturating_sub(MOST_NAMED) {
            0 => String::new(),
            more => format!(" and {} more", grouped(more as u64)),
        };
        let remark = format!("Passed over, as not .rhai: {}{more}.", names.format(", "));
        (!self.others.is_empty()).then_some(remark)
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
