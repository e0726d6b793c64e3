//! Glassbox: watch algorithms work, rewind them, change one thing and see what that caused.
//!
//! Imports run one way: [`cli`] → [`demos`] → [`shell`] → [`lab`] → [`algorithms`].

pub mod algorithms;
pub mod cli;
pub mod demos;
pub mod lab;
pub mod shell;
