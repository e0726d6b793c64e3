//! Scripts that people write, in Rhai: a player, a strategy, a heuristic.
//!
//! A script is a setting, so it is saved, undone, compared and swept like any other. A demo states
//! a [`Hook`], gives its setup a [`Script`], and puts each [`Question`] to it through [`Scripts`].
//! A call depends only on the script, the question, a memory and a random stream, so nothing is
//! traced as a run plays: the debugger makes the call again.

mod api;
#[doc(hidden)]
pub mod board;
mod budget;
mod call;
mod captures;
mod checks;
mod common;
#[doc(hidden)]
pub mod compile;
mod context;
#[doc(hidden)]
pub mod decision;
mod describing;
mod fault;
mod habits;
mod heap;
mod hook;
mod knobs;
#[doc(hidden)]
pub mod lexer;
mod lists;
mod memory;
mod naming;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod reference;
mod scripts;
#[doc(hidden)]
pub mod shown;
mod source;
#[doc(hidden)]
pub mod stepping;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod tracer;
mod vector;
mod vectors;
mod wording;

pub use rhai::{Array, Dynamic, Map};

#[doc(hidden)]
pub use self::{
    api::Entry,
    call::{Call, Reply},
    knobs::Knob,
    scripts::{FAULT, PRINT, Seat},
    source::{EXTENSION, LONGEST},
};
pub use self::{
    api::{Api, Outcome, number, whole},
    context::{Mark, mark, spend, with_random},
    describing::described,
    fault::Fault,
    hook::{Example, Hook, Question, examples},
    naming::one_of,
    scripts::Scripts,
    source::Script,
    vector::Vector,
};
