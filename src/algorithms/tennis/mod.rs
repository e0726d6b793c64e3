//! Tennis: planning a shot, judging who can reach it, and keeping score.
//!
//! `flight`, `reach` and `strategy` are for a vacuum, where a path is a parabola and nobody misses.
//! The real game is `air`, `collision`, `trajectory` and `solver` for the ball, and `athlete`,
//! `chase`, `shots` and `tactics` for the players.
//!
//! Lengths are in metres, with y up and the origin under the middle of the net. The net runs
//! along x, and the near player is at positive z.

pub mod air;
#[cfg(test)]
mod air_tests;
pub mod athlete;
pub mod chase;
pub mod collision;
pub mod court;
pub mod flight;
pub mod physics;
pub mod reach;
pub mod score;
pub mod shots;
pub mod solver;
pub mod strategy;
pub mod tactics;
#[cfg(test)]
mod tests;
pub mod trajectory;

pub const TICKS_A_SECOND: f64 = 60.0;
/// In seconds.
pub const TICK: f64 = 1.0 / TICKS_A_SECOND;
/// In metres a second, each second.
pub const GRAVITY: f64 = 9.81;
/// In metres. A ball's height is that of its lowest point.
pub const BALL_RADIUS: f64 = 0.0335;
/// The share of its vertical speed that a ball on a parabola keeps in a bounce.
pub const RESTITUTION: f64 = 0.75;
