//! Where a ball will be at each tick, through the air, the net and the bounce.

use bevy_math::{DVec2, DVec3, Vec3Swizzles};

use super::{
    TICK, air,
    collision::{self, NetTouch, Surface},
    court::RUN_OFF,
    physics::Body,
};

/// No ball that is in play stays up for so many ticks.
pub const LONGEST: usize = 600;

/// A ball as it leaves the racket.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launch {
    pub body: Body,
    /// In radians a second.
    pub spin: DVec3,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Landing {
    /// The first tick that is after it.
    pub tick: u32,
    pub spot: DVec2,
}

/// It ends at the second landing, in the net, or where there is no more ground to run on.
#[derive(Debug, Clone, PartialEq)]
pub struct Trajectory {
    /// The ball at each tick, from the stroke.
    pub points: Vec<Body>,
    pub landing: Option<Landing>,
}

/// Whether a ball has gone where nobody can follow.
pub fn is_gone(place: DVec3) -> bool {
    place.xz().abs().cmpgt(RUN_OFF + 1.0).any()
}

impl Trajectory {
    pub fn of(Launch { mut body, mut spin }: Launch, surface: Surface) -> Self {
        let (mut points, mut landing) = (Vec::with_capacity(160), None);
        points.push(body);
        while points.len() < LONGEST && !is_gone(body.position) {
            let acceleration = air::acceleration(body.velocity, spin);
            let touch = collision::strike_net(&mut body, TICK, acceleration);
            let mut left = if touch.is_some() { 0.0 } else { TICK };
            if let Some(taken) = body.land_within(left, acceleration, surface.restitution()) {
                if landing.is_some() {
                    break;
                }
                let (bounciness, friction) = (surface.restitution(), surface.friction());
                collision::rub(&mut body.velocity, &mut spin, bounciness, friction);
                let (tick, spot) = (points.len() as u32, body.position.xz());
                landing = Some(Landing { tick, spot });
                left -= taken;
            }
            body.fly(left, acceleration);
            points.push(body);
            if touch == Some(NetTouch::Stopped) {
                break;
            }
        }
        Self { points, landing }
    }

    pub fn has_bounced_by(&self, tick: u32) -> bool {
        self.landing.is_some_and(|landing| landing.tick <= tick)
    }
}
