//! The white ball, which physics moves, and the yellow one, which follows the planned curve.

use bevy::math::DVec3;

use super::play::Play;
use crate::{
    algorithms::tennis::{GRAVITY, RESTITUTION, TICK, physics::Body},
    lab::prelude::*,
};

/// The white ball, which knows nothing of any plan.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id, Name::new("Ball"), Velocity<DVec3>, Acceleration, Bouncy(RESTITUTION), Landings, TimeLeft)]
pub struct Ball;

/// The yellow ball, which knows only the planned curve.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
#[require(Id, Name::new("Scripted ball"))]
pub struct ScriptedBall;

/// What the forces of this tick add up to.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Acceleration(#[reflect(@Unit("m/s²"))] DVec3);

/// The share of its downward speed that a bounce gives back.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Bouncy(#[reflect(@Limits(0.0, 1.0))] f64);

/// Since it was last struck.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Landings(pub u8);

impl Landings {
    /// At the second landing the point is over, and the ball stays where it fell.
    pub fn is_dead(self) -> bool {
        self.0 >= 2
    }
}

/// The part of this tick that it has still to fly. A bounce uses up the part before the landing.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct TimeLeft(#[reflect(@Unit("s"))] f64);

/// Starts the tick with no forces, and all of its time to go.
pub(super) fn clear_forces(ball: Single<(&mut Acceleration, &mut TimeLeft)>) {
    let (mut acceleration, mut time_left) = ball.into_inner();
    acceleration.0 = DVec3::ZERO;
    time_left.0 = TICK;
}

/// Pulls the ball down. There is no air, so this is the only force.
pub(super) fn apply_gravity(mut acceleration: Single<&mut Acceleration>) {
    acceleration.0.y -= GRAVITY;
}

/// If the ball would pass the ground in this tick, takes it there and turns it back up.
pub(super) fn bounce(
    ball: Single<(
        &mut Position<DVec3>,
        &mut Velocity<DVec3>,
        &mut Landings,
        &mut TimeLeft,
        &Acceleration,
        &Bouncy,
    )>,
) {
    let (mut position, mut velocity, mut landings, mut time_left, acceleration, bouncy) =
        ball.into_inner();
    let mut body = Body {
        position: position.0,
        velocity: velocity.0,
    };
    while !landings.is_dead()
        && let Some(seconds) = body.land_within(time_left.0, acceleration.0, bouncy.0)
    {
        (position.0, velocity.0) = (body.position, body.velocity);
        time_left.0 -= seconds;
        landings.0 += 1;
    }
}

/// Moves the ball along its parabola for the rest of the tick.
pub(super) fn move_ball(
    ball: Single<(
        &mut Position<DVec3>,
        &mut Velocity<DVec3>,
        &Acceleration,
        &Landings,
        &TimeLeft,
    )>,
) {
    let (mut position, mut velocity, acceleration, landings, time_left) = ball.into_inner();
    if !landings.is_dead() {
        let mut body = Body {
            position: position.0,
            velocity: velocity.0,
        };
        body.fly(time_left.0, acceleration.0);
        (position.0, velocity.0) = (body.position, body.velocity);
    }
}

/// Puts the scripted ball where the plan says that it is by now.
pub(super) fn follow_parabola(
    mut position: Single<&mut Position<DVec3>, With<ScriptedBall>>,
    mut play: ResMut<Play>,
) {
    if let Some(stroke) = &mut play.stroke {
        stroke.age += 1;
        position.0 = stroke.flight.position(f64::from(stroke.age) * TICK);
    }
}
