//! Where a frame goes, and the order of its parts.

use bevy::prelude::*;

/// Where frames go.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// A window of this size, in points.
    Window(UVec2),
    /// An image that holds only the stage.
    Picture,
    /// Nowhere. Everything runs but the renderer, which is how tests drive the window's app.
    Nothing,
}

/// The parts of a frame's `Update`, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Frame {
    /// The open demo turns keys and clicks into requests.
    Input,
    /// The keys that the demo left are the shell's.
    Shortcuts,
    /// Requests are carried out and time passes.
    Drive,
    /// The open demo draws the run.
    Draw,
    /// The stage passes on what was drawn.
    Present,
}
