//! People's files: reading their text, and writing so that a failure leaves the old one whole.

mod reading;
mod writing;

use std::{
    fs,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

pub use self::{
    reading::{Megabytes, read_all, read_text},
    writing::{check_outputs, write, write_with},
};

/// When the file last changed, if it is there.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// A file as it was when last read or written, to tell whether something else has written to it.
#[derive(Debug, Clone)]
pub struct Seen {
    pub path: PathBuf,
    modified: Option<SystemTime>,
}

impl Seen {
    pub fn now(path: PathBuf) -> Self {
        let modified = modified(&path);
        Self { path, modified }
    }

    pub fn is_unchanged(&self) -> bool {
        modified(&self.path) == self.modified
    }
}

/// Absolute, and past every link, even if there is no file there yet.
pub fn real_path(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            break;
        };
        path = path.with_file_name(next);
    }
    let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(beside).unwrap_or(path)
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
