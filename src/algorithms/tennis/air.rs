//! What the air does to a ball: drag against its motion, and lift from its spin.
//!
//! Spin is an angular velocity, in radians a second. Each force is given as an acceleration.

use std::f64::consts::PI;

use bevy_math::DVec3;

use super::{BALL_RADIUS, GRAVITY, TICK};

const DRAG_COEFFICIENT: f64 = 0.507;
/// The lift coefficient is this times the speed of the ball's surface over that of its centre.
const LIFT_SLOPE: f64 = 0.6;
/// In kilograms, and in kilograms a cubic metre.
const MASS: f64 = 0.057;
const DENSITY: f64 = 1.21;
/// A coefficient, times this and the square of the speed, is an acceleration.
const BULK: f64 = DENSITY * PI * BALL_RADIUS * BALL_RADIUS / (2.0 * MASS);
/// The share of its speed that drag takes from a ball in each metre.
pub const SLOWING: f64 = BULK * DRAG_COEFFICIENT;

pub fn drag(velocity: DVec3) -> DVec3 {
    velocity * (-SLOWING * velocity.length())
}

/// The Magnus force: down for topspin, up for slice, and sideways for sidespin.
pub fn lift(velocity: DVec3, spin: DVec3) -> DVec3 {
    spin.cross(velocity) * (BULK * LIFT_SLOPE * BALL_RADIUS)
}

fn all_forces(velocity: DVec3, spin: DVec3) -> DVec3 {
    DVec3::NEG_Y * GRAVITY + drag(velocity) + lift(velocity, spin)
}

/// The velocity half a tick on. Forces worked out from it hold for the whole tick to second order:
/// this is the midpoint method.
pub fn halfway(velocity: DVec3, spin: DVec3) -> DVec3 {
    velocity + all_forces(velocity, spin) * (TICK / 2.0)
}

/// Over the coming tick, with gravity.
pub fn acceleration(velocity: DVec3, spin: DVec3) -> DVec3 {
    all_forces(halfway(velocity, spin), spin)
}

/// Seconds to go so far in a straight line against drag alone.
pub fn time_to_cover(distance: f64, speed: f64) -> f64 {
    libm::expm1(SLOWING * distance) / (SLOWING * speed)
}
