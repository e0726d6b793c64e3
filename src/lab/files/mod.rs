//! People's files: reading their text, and writing so that a failure leaves the old one whole.

mod reading;
mod writing;

use std::path::{Path, PathBuf};

use jiff::Timestamp;

pub use self::{
    reading::{Megabytes, read_all, read_bytes, read_text},
    writing::{check_outputs, remove, write, write_in_turns, write_with},
};
use crate::platform::carried;
pub use crate::platform::disk::{modified, real_path};

/// A file as it was when last read or written, to tell whether something else has written to it.
#[derive(Debug, Clone)]
pub struct Seen {
    pub path: PathBuf,
    modified: Option<Timestamp>,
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

/// What to call a file in a message. A carried one has only its name.
pub fn shown(path: &Path) -> String {
    let name = path.file_name().filter(|_| carried::is_carried(path));
    name.unwrap_or(path.as_os_str()).display().to_string()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
