#![doc = include_str!("../docs/your-own-demo.md")]
#![warn(missing_docs)]

// Hidden modules, here and below, are public only for the tests and benchmarks.
#[doc(hidden)]
pub mod algorithms;
mod cli;
#[doc(hidden)]
pub mod demos;
pub mod lab;
#[doc(hidden)]
pub mod platform;
pub mod shell;
mod site;

use std::process::ExitCode;

/// Runs Glassbox with your own demos first on its menu: the window or, if the program's arguments
/// name one, any of its commands. Return what it gives from `main`.
pub fn run(own: &[lab::registry::Entry]) -> ExitCode {
    if platform::IS_BROWSER {
        site::run(own);
        ExitCode::SUCCESS
    } else {
        cli::run(own)
    }
}

/// All that a demo is written with, Bevy's own prelude included.
pub mod prelude {
    pub use rand::RngExt;

    pub use crate::shell::prelude::*;
}
