//! People's files: reading their text, and writing so that a failure leaves the old one whole.

mod reading;
mod writing;

use std::{path::Path, time::SystemTime};

pub use self::{
    reading::{Megabytes, read_all, read_text},
    writing::{check_outputs, write, write_with},
};

/// When the file last changed, if it is there.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
