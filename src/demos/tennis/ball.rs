//! The ball that physics moves. In a real match it has more components, and so feels more forces.

use bevy::math::DVec3;

use crate::{
    algorithms::tennis::{
        GRAVITY, RESTITUTION, TICK,
        collision::{self, NetTouch},
        physics::Body,
    },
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
pub(super) struct Acceleration(#[reflect(@Unit("m/s²"))] pub DVec3);

/// The share of its downward speed that a bounce gives back.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Bouncy(#[reflect(@Limits(0.0, 1.0))] pub f64);

/// Its angular velocity. A ball that has this is in air.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
#[require(Airspeed, Netted)]
pub(super) struct Spin(#[reflect(@Unit("rad/s"), @Limits(-600.0, 600.0))] pub DVec3);

/// Its velocity through the air, in the middle of this tick.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Airspeed(#[reflect(@Unit("m/s"))] pub DVec3);

/// The coefficient of friction between it and the court.
#[derive(Component, Reflect, Debug, Clone, Copy, Serialize)]
pub(super) struct Grip(#[reflect(@Limits(0.0, 1.5))] pub f64);

/// How it has met the net, since it was last struck.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Netted(pub Option<NetTouch>);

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
pub(super) struct TimeLeft(#[reflect(@Unit("s"))] pub f64);

/// Starts the tick with no forces, and all of its time to go.
pub(super) fn clear_forces(ball: Single<(&mut Acceleration, &mut TimeLeft)>) {
    let (mut acceleration, mut time_left) = ball.into_inner();
    acceleration.0 = DVec3::ZERO;
    time_left.0 = TICK;
}

/// Pulls the ball down. With no air, this is the only force.
pub(super) fn apply_gravity(mut acceleration: Single<&mut Acceleration>) {
    acceleration.0.y -= GRAVITY;
}

/// If the ball would pass the ground in this tick, takes it there and turns it back up. If it has
/// grip, the court trades some of its speed for spin.
pub(super) fn bounce(
    ball: Single<(
        &mut Position<DVec3>,
        &mut Velocity<DVec3>,
        &mut Landings,
        &mut TimeLeft,
        &Acceleration,
        &Bouncy,
    )>,
    mut gripping: Option<Single<(&mut Spin, &Grip)>>,
) {
    let (mut position, mut velocity, mut landings, mut time_left, acceleration, bouncy) =
        ball.into_inner();
    let mut body = body_of(&position, &velocity);
    while !landings.is_dead()
        && let Some(seconds) = body.land_within(time_left.0, acceleration.0, bouncy.0)
    {
        if let Some((spin, grip)) = gripping.as_deref_mut() {
            collision::rub(&mut body.velocity, &mut spin.0, bouncy.0, grip.0);
        }
        (position.0, velocity.0) = (body.position, body.velocity);
        time_left.0 -= seconds;
        landings.0 += 1;
    }
}

/// Moves the ball on for the rest of the tick, under the forces on it.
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
        let mut body = body_of(&position, &velocity);
        body.fly(time_left.0, acceleration.0);
        (position.0, velocity.0) = (body.position, body.velocity);
    }
}

pub(super) fn body_of(position: &Position<DVec3>, velocity: &Velocity<DVec3>) -> Body {
    Body {
        position: position.0,
        velocity: velocity.0,
    }
}
