//! The troll as a character. Each step follows from the run's state, so all of it rewinds:
//! a `Manner` (what it is doing, and its mood), then a `Pose`, then where each `Part` goes.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

pub mod bubble;
pub mod effects;
mod face;
pub mod figure;
pub mod manner;
mod model;
mod pose;
