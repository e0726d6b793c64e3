#![doc = include_str!("../docs/your-own-demo.md")]

// These are public for the tests and benchmarks. Only `run` and the prelude are kept stable.
#[doc(hidden)]
pub mod algorithms;
mod cli;
#[doc(hidden)]
pub mod demos;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod shell;

pub use cli::run;

/// All that a demo is written with, Bevy's own prelude included.
pub mod prelude {
    pub use rand::RngExt;

    #[doc(inline)]
    pub use crate::{lab::demo::Entry, shell::prelude::*};
}
