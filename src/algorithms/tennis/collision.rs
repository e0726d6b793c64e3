//! A spinning ball against the ground, and against the net.

use bevy::reflect::Reflect;
use bevy_math::DVec3;
use serde::{Deserialize, Serialize};

use super::{
    BALL_RADIUS,
    court::{POST, net_height},
    physics::Body,
};

/// A ball's moment of inertia, over its mass and the square of its radius.
const INERTIA: f64 = 0.55;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    /// Between the other two.
    Hard,
    /// It grips, so the ball comes off slow and high.
    Clay,
    /// It is slick and soft, so the ball comes off fast and low.
    Grass,
}

impl Surface {
    /// The share of its downward speed that a bounce gives back.
    pub fn restitution(self) -> f64 {
        [0.79, 0.84, 0.72][self as usize]
    }

    /// The coefficient of sliding friction.
    pub fn friction(self) -> f64 {
        [0.66, 0.9, 0.5][self as usize]
    }
}

/// Friction in a bounce, for a ball whose `velocity` has just been turned back up. It acts on the
/// bottom of the ball until that stops sliding, or until the ball has left the ground.
pub fn rub(velocity: &mut DVec3, spin: &mut DVec3, restitution: f64, friction: f64) {
    let bottom = DVec3::NEG_Y * BALL_RADIUS;
    let (way, sliding) = (velocity.with_y(0.0) + spin.cross(bottom)).normalize_and_length();
    let pressed = velocity.y * (1.0 + 1.0 / restitution.max(1e-9));
    let impulse = way * -(friction * pressed).min(sliding * INERTIA / (1.0 + INERTIA));
    *velocity += impulse;
    *spin += bottom.cross(impulse) / (INERTIA * BALL_RADIUS * BALL_RADIUS);
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum NetTouch {
    /// It clips the tape and goes on.
    Cord,
    Stopped,
}

/// The ball as it comes to the net, if it does within `seconds`.
pub fn at_net(mut body: Body, seconds: f64, acceleration: DVec3) -> Option<Body> {
    let (before, mut after) = (body.position.z, body);
    after.fly(seconds, acceleration);
    (before != 0.0 && before * after.position.z <= 0.0).then(|| {
        body.fly(seconds * before / (before - after.position.z), acceleration);
        body.position.z = 0.0;
        body
    })
}

/// Metres between a ball at the net and the tape. Outside the posts there is only the ground.
pub fn clearance(place: DVec3) -> f64 {
    match place.x.abs() <= POST {
        true => place.y - net_height(place.x),
        false => place.y,
    }
}

/// If the ball meets the net within `seconds`, takes it there. It is stopped if its middle is
/// below the tape. Otherwise the tape gives way: the lower the ball, the more speed it loses.
pub fn strike_net(body: &mut Body, seconds: f64, acceleration: DVec3) -> Option<NetTouch> {
    const REBOUND: f64 = 0.04;
    const HOP: f64 = 0.25;
    let crossing = at_net(*body, seconds, acceleration)?;
    let below = -clearance(crossing.position) / BALL_RADIUS;
    if below <= 0.0 {
        return None;
    }
    *body = crossing;
    if below >= 1.0 {
        body.velocity *= DVec3::new(REBOUND, 0.0, -REBOUND);
        return Some(NetTouch::Stopped);
    }
    let hop = HOP * below * (1.0 - below) * body.velocity.length();
    body.velocity = body.velocity * (1.0 - 0.92 * below) + DVec3::Y * hop;
    Some(NetTouch::Cord)
}
