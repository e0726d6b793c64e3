//! Where along a flight the receiver can get to the ball, and which point they choose.

use std::ops::RangeInclusive;

use bevy_math::{DVec2, DVec3, Vec3Swizzles};
use serde::Serialize;

use super::{
    TICK,
    court::{NET_GAP, RUN_OFF, Side},
    flight::Flight,
};

/// The heights at which a ball can be played.
pub const HEIGHTS: RangeInclusive<f64> = 0.15..=2.6;
/// Given the choice, a player waits for the ball to be at one of these.
const COMFORTABLE: RangeInclusive<f64> = 0.7..=1.5;

/// A player at the moment that the other one strikes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Receiver {
    pub position: DVec2,
    /// In metres a second.
    pub speed: f64,
    /// Seconds before they move.
    pub reaction: f64,
    /// How far to the side the racket goes.
    pub reach: f64,
    /// A serve has to bounce first.
    pub may_volley: bool,
}

/// A point at which the ball can be played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Interception {
    /// Counted from the stroke.
    pub tick: u32,
    pub ball: DVec3,
    pub is_volley: bool,
}

/// The ticks of a flight, counted from the stroke, before its second landing.
pub fn ticks(flight: &Flight) -> RangeInclusive<u32> {
    1..=(flight.second_landing() / TICK) as u32
}

impl Receiver {
    /// How far they can have run, this many ticks after the stroke.
    pub fn range(&self, tick: u32) -> f64 {
        self.speed * (f64::from(tick) * TICK - self.reaction).max(0.0)
    }

    /// Metres to spare at this tick, negative if they fall short. `None` if the ball could not
    /// be played there however fast they were.
    pub fn slack(&self, flight: &Flight, tick: u32) -> Option<f64> {
        let seconds = f64::from(tick) * TICK;
        let ball = flight.position(seconds);
        let is_playable = seconds >= self.reaction
            && HEIGHTS.contains(&ball.y)
            && Side::of(ball.xz()) == Side::of(flight.spot)
            && ball.z.abs() >= NET_GAP
            && ball.xz().abs().cmple(RUN_OFF).all()
            && (self.may_volley || seconds > flight.first_landing());
        is_playable.then(|| self.range(tick) + self.reach - self.position.distance(ball.xz()))
    }

    pub fn can_reach(&self, flight: &Flight, tick: u32) -> bool {
        self.slack(flight, tick).is_some_and(|slack| slack >= 0.0)
    }

    /// The tick at which they have most to spare, or fall least short, and by how much.
    pub fn best_chance(&self, flight: &Flight) -> Option<(u32, f64)> {
        let chances = ticks(flight).filter_map(|tick| Some((tick, self.slack(flight, tick)?)));
        chances.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The first point that they can reach, preferring one after the bounce, then a comfortable one.
    pub fn interception(&self, flight: &Flight) -> Option<Interception> {
        let reachable = ticks(flight).filter(|&tick| self.can_reach(flight, tick));
        let points = reachable.map(|tick| {
            let seconds = f64::from(tick) * TICK;
            Interception {
                tick,
                ball: flight.position(seconds),
                is_volley: seconds <= flight.first_landing(),
            }
        });
        points.min_by_key(|point| (point.is_volley, !COMFORTABLE.contains(&point.ball.y)))
    }
}
