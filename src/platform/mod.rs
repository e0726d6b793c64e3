//! Files, background work, graphics, dialogs and the page round the app, each with a desktop side
//! and a browser side of the same shape. Nothing else knows which it is built for.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod carried;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod device;
mod errand;
pub mod messages;

pub use bevy::platform::time::Instant;

#[cfg(target_arch = "wasm32")]
pub use self::browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::*;
pub use self::errand::{Errand, Lost};

/// Whether this is the build for the site.
pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
