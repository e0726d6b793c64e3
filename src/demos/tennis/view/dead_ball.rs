//! The ball after its point is lost: it bounces, rolls and comes to rest.
//!
//! The simulation leaves it where it was called. This is worked out afresh from that moment in each
//! frame, so it is the same however the moment was reached. Nothing here turns a ball back
//! towards the net.

use bevy::math::DVec3;

use super::{
    super::{matchplay::Point, play::Play},
    scenery::{ground_height, is_behind_backstop},
};
use crate::{
    algorithms::tennis::{GRAVITY, TICK, flight::Flight, physics::Body},
    shell::prelude::*,
};

/// The shares of its speed that it keeps in a bounce: off the surface, and along it.
const REBOUND: f64 = 0.55;
const GRIP: f64 = 0.65;
/// The share of its speed along the backstop that it keeps.
const CANVAS: f64 = 0.25;
/// Slower than this, in metres a second, it rolls instead of bouncing.
const LEAST_BOUNCE: f64 = 0.5;
/// Rolling slows it by this many metres a second, and by this share of its speed, each second.
const FRICTION: f64 = 1.2;
const DRAG: f64 = 1.0;
/// When it has been cleared away, and how long that takes, in seconds after it died.
const CLEARED: f64 = 5.5;
const CLEARING: f64 = 0.3;

pub(super) struct DeadBall {
    pub place: Vec3,
    /// From 1, down to 0 as it is cleared away.
    pub size: f32,
}

impl DeadBall {
    /// The winning shot, from its second landing or from when it hits a stand. Also gives whether
    /// the simulated ball is still to be seen.
    pub fn on_parabola(play: &Play, now: u64, blend: f32) -> (Option<Self>, bool) {
        const INSTANT: f64 = 1e-4;
        let winning = (play.stroke.iter())
            .filter(|stroke| stroke.interception.is_none() && play.rally > 0)
            .map(|stroke| (stroke.flight, stroke.age.into()));
        let last = (play.recap.winning_shot).map(|(flight, struck)| (flight, now - struck));
        let dead = winning.chain(last).find_map(|(flight, age)| {
            let died = death(&flight);
            let position = flight.position(died);
            let velocity = (position - flight.position(died - INSTANT)) / INSTANT;
            let since = (age as f64 + f64::from(blend) - 1.0) * TICK - died;
            Some((Self::after(Body { position, velocity }, since)?, flight))
        });
        let (dead, flight) = dead.unzip();
        let is_live = (play.stroke.as_ref()).is_none_or(|stroke| Some(stroke.flight) != flight);
        (dead, is_live)
    }

    /// Likewise, from the umpire's call.
    pub fn in_match(point: &Point, now: u64, blend: f32) -> (Option<Self>, bool) {
        let Some((body, called)) = point.dead_ball else {
            return (None, point.call.is_none());
        };
        let since = ((now - called) as f64 + f64::from(blend) - 1.0) * TICK;
        (
            Self::after(body, since),
            point.call.is_none() || since < 0.0,
        )
    }

    fn after(body: Body, seconds: f64) -> Option<Self> {
        (0.0..CLEARED).contains(&seconds).then(|| Self {
            place: roll(body, seconds).as_vec3(),
            size: ((CLEARED - seconds) / CLEARING).min(1.0) as f32,
        })
    }
}

/// Seconds from the stroke to the last moment at which the ball is on its planned path.
fn death(flight: &Flight) -> f64 {
    let times = (0..).map(|tick| flight.first_landing() + f64::from(tick) * TICK);
    let is_blocked = |seconds: &f64| {
        let next = flight.position(seconds + TICK);
        next.y < ground_height(next) - 1e-9 || is_behind_backstop(next)
    };
    times
        .take_while(|&seconds| seconds < flight.second_landing())
        .find(is_blocked)
        .unwrap_or(flight.second_landing())
}

fn roll(body: Body, seconds: f64) -> DVec3 {
    let (mut place, mut velocity) = (body.position, body.velocity);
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
    } else if is_behind_backstop(onward) && !is_behind_backstop(*place) {
        *velocity *= DVec3::new(CANVAS, CANVAS, 0.0);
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
