//! Tennis: planning a shot, following it two ways, judging who can reach it, and keeping score.
//!
//! Lengths are in metres, with y up and the origin under the middle of the net. The net runs
//! along x, and the near player is at positive z.

pub mod court;
pub mod flight;
pub mod physics;
pub mod reach;
pub mod score;
pub mod strategy;
#[cfg(test)]
mod tests;

pub const TICKS_A_SECOND: f64 = 60.0;
/// In seconds.
pub const TICK: f64 = 1.0 / TICKS_A_SECOND;
/// In metres a second, each second.
pub const GRAVITY: f64 = 9.81;
/// The share of its vertical speed that the ball keeps in a bounce.
pub const RESTITUTION: f64 = 0.75;
