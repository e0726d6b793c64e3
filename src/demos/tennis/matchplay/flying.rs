//! What a real ball meets that a parabola does not: the air, and the net.

use bevy::math::DVec3;

use super::super::ball::{Acceleration, Airspeed, Netted, Spin, TimeLeft, body_of};
use crate::{
    algorithms::tennis::{air, collision},
    lab::prelude::*,
};

/// Looks half a tick ahead, so that drag and lift are right for the whole of it.
pub fn feel_air(ball: Single<(&mut Airspeed, &Velocity<DVec3>, &Spin)>) {
    let (mut airspeed, velocity, spin) = ball.into_inner();
    airspeed.0 = air::halfway(velocity.0, spin.0);
}

/// Slows the ball, by the square of its speed.
pub fn apply_drag(ball: Single<(&mut Acceleration, &Airspeed)>) {
    let (mut acceleration, airspeed) = ball.into_inner();
    acceleration.0 += air::drag(airspeed.0);
}

/// Bends a spinning ball's path: topspin dips, and slice floats.
pub fn apply_lift(ball: Single<(&mut Acceleration, &Airspeed, &Spin)>) {
    let (mut acceleration, airspeed, spin) = ball.into_inner();
    acceleration.0 += air::lift(airspeed.0, spin.0);
}

/// If the ball would pass through the net in this tick, the net holds it for the rest of it.
pub fn meet_net(
    ball: Single<(
        &mut Position<DVec3>,
        &mut Velocity<DVec3>,
        &mut Netted,
        &mut TimeLeft,
        &Acceleration,
    )>,
) {
    let (mut position, mut velocity, mut netted, mut time_left, acceleration) = ball.into_inner();
    let mut body = body_of(&position, &velocity);
    if let Some(touch) = collision::strike_net(&mut body, time_left.0, acceleration.0) {
        (position.0, velocity.0) = (body.position, body.velocity);
        (netted.0, time_left.0) = (Some(touch), 0.0);
    }
}
