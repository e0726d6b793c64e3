//! The ball after its point is lost: it bounces, rolls and comes to rest.
//!
//! The simulation leaves it where it fell. This is worked out afresh from the last shot in each
//! frame, so it is the same however the moment was reached. Nothing here turns a ball back
//! towards the net.

use bevy::math::DVec3;

use super::{play::Play, recap::LastPoint, scenery::ground_height};
use crate::{
    algorithms::tennis::{GRAVITY, TICK, flight::Flight},
    shell::prelude::*,
};

/// The shares of its speed that it keeps in a bounce: off the surface, and along it.
const REBOUND: f64 = 0.55;
const GRIP: f64 = 0.65;
/// Slower than this, in metres a second, it rolls instead of bouncing.
const LEAST_BOUNCE: f64 = 0.5;
/// Rolling slows it by this many metres a second, and by this share of its speed, each second.
const FRICTION: f64 = 1.2;
const DRAG: f64 = 1.0;
/// When it has been cleared away, and how long that takes, in seconds after it died.
const CLEARED: f64 = 5.5;
const CLEARING: f64 = 0.3;

pub(super) struct DeadBall {
    /// The shot that it was.
    pub flight: Flight,
    pub place: Vec3,
    /// From 1, down to 0 as it is cleared away.
    pub size: f32,
}

impl DeadBall {
    /// The winning shot, from its second landing or from when it hits a stand.
    pub fn of(play: &Play, now: u64, blend: f32) -> Option<Self> {
        let winning = (play.stroke.iter())
            .filter(|stroke| stroke.interception.is_none() && play.rally > 0)
            .map(|stroke| (stroke.flight, stroke.age.into()));
        let last =
            (play.recap.point).map(|LastPoint { flight, struck, .. }| (flight, now - struck));
        winning.chain(last).find_map(|(flight, age)| {
            let died = death(&flight);
            let since = (age as f64 + f64::from(blend) - 1.0) * TICK - died;
            (0.0..CLEARED).contains(&since).then(|| Self {
                flight,
                place: roll(&flight, died, since).as_vec3(),
                size: ((CLEARED - since) / CLEARING).min(1.0) as f32,
            })
        })
    }
}

/// Seconds from the stroke to the last moment at which the ball is on its planned path.
fn death(flight: &Flight) -> f64 {
    let times = (0..).map(|tick| flight.first_landing() + f64::from(tick) * TICK);
    let is_blocked = |seconds: &f64| {
        let next = flight.position(seconds + TICK);
        next.y < ground_height(next) - 1e-9
    };
    times
        .take_while(|&seconds| seconds < flight.second_landing())
        .find(is_blocked)
        .unwrap_or(flight.second_landing())
}

fn roll(flight: &Flight, died: f64, seconds: f64) -> DVec3 {
    const INSTANT: f64 = 1e-4;
    let mut place = flight.position(died);
    let mut velocity = (place - flight.position(died - INSTANT)) / INSTANT;
    // Every step is taken whole, and the last shown in part, so that frames agree on the path.
    let steps = seconds / TICK;
    let mut before = place;
    for _ in 0..=steps as u32 {
        before = place;
        step(&mut place, &mut velocity);
    }
    before.lerp(place, steps.fract())
}

fn step(place: &mut DVec3, velocity: &mut DVec3) {
    let onward = *place + velocity.with_y(0.0) * TICK;
    if ground_height(onward) > place.y.max(ground_height(*place)) {
        velocity.x *= -REBOUND;
    } else {
        *place = onward;
    }
    velocity.y -= GRAVITY * TICK;
    place.y += velocity.y * TICK;
    let ground = ground_height(*place);
    if place.y > ground {
        return;
    }
    place.y = ground;
    let level = velocity.with_y(0.0);
    *velocity = if velocity.y < -LEAST_BOUNCE {
        (level * GRIP).with_y(-velocity.y * REBOUND)
    } else {
        level.move_towards(DVec3::ZERO, (FRICTION + DRAG * level.length()) * TICK)
    };
}
