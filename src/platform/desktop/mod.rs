//! The side for Linux, Windows and macOS.

pub mod background;
pub mod disk;
pub mod graphics;
pub mod picker;

use std::{borrow::Cow, time::Duration};

pub use bevy_egui::EguiClipboard as Clipboard;
use include_dir::{Dir, include_dir};

/// For a run's checkpoints, events and metrics together, in bytes.
pub const HISTORY_BUDGET: usize = 256 << 20;
/// The least time between autosaves. What is left is written as the window closes.
pub const AUTOSAVE_INTERVAL: Duration = Duration::from_millis(500);

/// A file of Glassbox's own source, by its path from `src`.
pub fn source_file(path: &str) -> Option<Cow<'static, str>> {
    static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
    Some(SOURCES.get_file(path)?.contents_utf8()?.into())
}

/// There is no page.
pub mod page {
    use crate::platform::messages::{FromPage, ToPage};

    pub fn plugin(_: &mut bevy::app::App) {}

    pub fn send(_: &ToPage) {}

    pub fn receive() -> Option<FromPage> {
        None
    }
}
