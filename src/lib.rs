#![doc = include_str!("../docs/your-own-demo.md")]
#![warn(missing_docs)]

// Hidden modules, here and below, are public only for the tests and benchmarks.
#[doc(hidden)]
pub mod algorithms;
mod cli;
#[doc(hidden)]
pub mod demos;
pub mod lab;
pub mod shell;

pub use cli::run;

/// All that a demo is written with, Bevy's own prelude included.
pub mod prelude {
    pub use rand::RngExt;

    pub use crate::shell::prelude::*;
}
