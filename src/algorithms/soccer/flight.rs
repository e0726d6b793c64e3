//! A long pass: a parabola over the players' heads.

use bevy::reflect::Reflect;
use bevy_math::Vec2;
use serde::Serialize;

use super::{TICK, TICKS_A_SECOND};

/// In metres a second squared.
const GRAVITY: f32 = 9.81;
/// Nobody can play a ball that is higher than this, in metres.
const HEAD_HEIGHT: f32 = 2.0;
/// The share of its speed that the ball keeps when it lands.
pub const BOUNCE: f32 = 0.4;

/// The ticks at which the ball leaves the ground and meets it again.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Flight {
    pub since: u32,
    pub lands: u32,
}

impl Flight {
    /// A kick at the tick `since` that carries this many metres.
    pub fn over(distance: f32, since: u32) -> Self {
        let seconds = 1.1 + distance / 45.0;
        let lands = since + (seconds * TICKS_A_SECOND as f32) as u32;
        Self { since, lands }
    }

    /// From this tick until it lands.
    pub fn seconds_left(self, tick: u32) -> f32 {
        self.lands.saturating_sub(tick) as f32 * TICK
    }

    /// In metres.
    pub fn height(self, tick: u32) -> f32 {
        let flown = tick.saturating_sub(self.since) as f32 * TICK;
        0.5 * GRAVITY * flown * self.seconds_left(tick)
    }

    pub fn is_overhead(self, tick: u32) -> bool {
        self.height(tick) > HEAD_HEIGHT
    }

    /// Where a ball that is at `place` at this tick will come down.
    pub fn landing(self, tick: u32, place: Vec2, velocity: Vec2) -> Vec2 {
        place + velocity * self.seconds_left(tick)
    }
}
