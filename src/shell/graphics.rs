//! Finding out what can be drawn on before Bevy starts, since Bevy would panic.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{lab::refusal::Refusal, platform};

/// How the stage is drawn. Demos ask for surfaces and never see which it is.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Quality {
    /// Shadows and multisampling, for a graphics card and for stills.
    Full,
    /// Blob shadows and no multisampling, for a software driver.
    Light,
}

/// With no runtime folder named, as on a server, Mesa's search for Wayland prints errors that
/// mean nothing. Naming any folder keeps it quiet.
///
/// # Safety
/// It changes the environment, so no other thread may be running.
pub unsafe fn quieten_driver() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", std::env::temp_dir()) };
    }
}

/// The quality that suits this machine's adapter, or what to install if it has none.
pub fn suitable_quality() -> Result<Quality, Refusal> {
    match platform::graphics::device_type() {
        Some(wgpu::DeviceType::Cpu) => Ok(Quality::Light),
        Some(_) => Ok(Quality::Full),
        None => Err(Refusal::new(
            "no graphics driver was found: install one for Vulkan or OpenGL (on Debian or Ubuntu, \
             mesa-vulkan-drivers), or use `glassbox run`, which needs none",
        )),
    }
}

/// What to do about a panic that came from opening the window, if it did.
pub fn window_advice(panic: &str) -> Option<&'static str> {
    let mentions = |words: &[&str]| words.iter().any(|word| panic.contains(word));
    if mentions(&["libxkbcommon", "libX", "LibraryOpenError"]) {
        Some(
            "a library for windows is missing: install it (on Debian or Ubuntu, \
             libxkbcommon-x11-0 libxcursor1 libxi6), or use `glassbox run`, which needs none",
        )
    } else if mentions(&["event loop"]) {
        Some(
            "there is no display to open a window on: start Glassbox from a desktop, or use \
             `glassbox run` or `glassbox render`, which need none",
        )
    } else {
        None
    }
}
