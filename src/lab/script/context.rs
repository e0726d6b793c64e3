//! What the call under way on this thread can reach besides its arguments, and what it leaves.

use std::cell::RefCell;

use bevy::math::DVec2;
use rhai::{Dynamic, EvalAltResult, Position};
use serde::{Deserialize, Serialize};

use super::{
    api::Outcome,
    budget::{self, Breach},
    describing::cut,
    memory::Memory,
};
use crate::{algorithms::progress::Progress, lab::random::Stream};

/// From one call.
pub(super) const MOST_PRINTS: usize = 50;
/// On the stage, from one script.
pub(super) const MOST_MARKS: usize = 300;
/// In characters.
const LONGEST_PRINT: usize = 300;
const LONGEST_LABEL: usize = 24;

/// A place on the stage that a script has marked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// In the numbers that the script sees.
    pub at: DVec2,
    /// May be empty.
    pub label: String,
}

/// What a call did besides answering.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub prints: Vec<String>,
    pub marks: Vec<Mark>,
    pub metrics: Vec<(String, f64)>,
    pub memory: Memory,
}

impl Effects {
    pub(super) fn with(memory: Memory) -> Self {
        Self {
            prints: Vec::new(),
            marks: Vec::new(),
            metrics: Vec::new(),
            memory,
        }
    }
}

pub(super) struct Context {
    pub effects: Effects,
    pub random: Stream,
    pub progress: Option<Progress>,
}

thread_local! {
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

pub(super) fn within<T>(context: Context, work: impl FnOnce() -> T) -> (T, Effects) {
    CONTEXT.set(Some(context));
    let result = work();
    let context = CONTEXT.take().expect("calls of scripts do not nest");
    (result, context.effects)
}

pub(super) fn with<T>(f: impl FnOnce(&mut Context) -> T) -> T {
    CONTEXT.with_borrow_mut(|context| f(context.as_mut().expect("a script is being called")))
}

/// Counts one operation, and gives whether the script may go on.
#[inline]
pub(super) fn may_go_on() -> bool {
    let used = budget::charge(1);
    if used.is_some_and(|used| used % 4096 == 0) {
        heed_cancelling();
    }
    used.is_some()
}

/// Ends the call, for a tracer that has seen all that it wants.
pub(super) fn finish_early() {
    budget::stop(Breach::Operations(0));
}

fn heed_cancelling() {
    if with(|context| (context.progress.as_ref()).is_some_and(Progress::is_cancelled)) {
        budget::stop(Breach::Cancelled);
    }
}

/// Within a declared function that does much work: counts it as this many operations, beforehand.
pub fn spend(operations: u64) -> Outcome<()> {
    heed_cancelling();
    let stopped = || EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into();
    budget::charge(operations).map(drop).ok_or_else(stopped)
}

/// Within a declared function: draws from the call's own random stream.
pub fn with_random<T>(draw: impl FnOnce(&mut Stream) -> T) -> T {
    with(|context| draw(&mut context.random))
}

/// Within a declared function: marks the stage, with any value for a label.
pub fn mark(at: DVec2, label: &Dynamic) {
    let label = match label.as_float() {
        Ok(number) => crate::lab::words::figure(number),
        Err(_) => cut(&label.to_string(), LONGEST_LABEL),
    };
    with(|Context { effects, .. }| {
        if effects.marks.len() < MOST_MARKS && at.is_finite() {
            effects.marks.push(Mark { at, label });
        }
    });
}

pub(super) fn print(text: &str) {
    with(|Context { effects, .. }| match effects.prints.len() {
        ..MOST_PRINTS => effects.prints.push(cut(text, LONGEST_PRINT)),
        MOST_PRINTS => effects.prints.push("… and more.".to_owned()),
        _ => {}
    });
}
