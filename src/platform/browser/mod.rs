//! The side for the site. The page and each of its workers run a copy of the same module.

pub mod background;
mod canvas;
pub mod disk;
pub mod graphics;
mod host;
pub mod page;
pub mod picker;

use std::{borrow::Cow, time::Duration};

pub use self::page::Clipboard;

/// For a run's checkpoints, events and metrics together, in bytes. A tablet ends a tab that grows
/// much past a few hundred megabytes.
pub const HISTORY_BUDGET: usize = 64 << 20;
/// A tab closes with no frame in which to write what is left.
pub const AUTOSAVE_INTERVAL: Duration = Duration::ZERO;

/// A file of Glassbox's own source, by its path from `src`. The first call fetches them all.
pub fn source_file(path: &str) -> Option<Cow<'static, str>> {
    host::source(path).map(Cow::from)
}
