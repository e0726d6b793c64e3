//! A hawk: faster than a bird in a straight line, and slower to turn.

use bevy_math::Vec3;
use rand::{Rng, RngExt};

use super::{Landscape, TICK};

pub(super) const SIGHT: f32 = 25.0;
const SPEED: f32 = 14.0;
const MOST_ACCELERATION: f32 = 30.0;
const TALONS: f32 = 1.5;
const LEAST_CLEARANCE: f32 = 0.5;
const SOARING_HEIGHT: f32 = 34.0;
/// In ticks: from one chase to the next, and the longest chase.
pub const REST: u32 = 90;
pub const PATIENCE: u32 = 300;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Flight {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Flight {
    /// High over a random place.
    pub fn soaring(land: &Landscape, random: &mut impl Rng) -> Self {
        Self {
            position: land.somewhere(0.0, random).with_y(SOARING_HEIGHT),
            velocity: Vec3::X * SPEED,
        }
    }

    /// A tick later, having steered for a point ahead of its quarry, or else for the heights.
    pub fn pursuing(self, quarry: Option<Self>, land: &Landscape) -> Self {
        let Self { position, velocity } = self;
        let aim = match quarry {
            Some(bird) => {
                bird.position
                    + bird.velocity * (position.distance(bird.position) / SPEED).min(1.0) * 0.7
            }
            None => (position + velocity * 2.0).with_y(SOARING_HEIGHT),
        };
        let wanted = (aim - position).normalize_or_zero() * SPEED;
        let steering = ((wanted - velocity) * 6.0).clamp_length_max(MOST_ACCELERATION);
        let velocity =
            (velocity + (steering + land.homing(position)) * TICK).clamp_length_max(SPEED);
        let mut position = position + velocity * TICK;
        position.y += (LEAST_CLEARANCE - land.clearance(position)).max(0.0);
        Self { position, velocity }
    }
}

pub fn can_strike(hawk: Vec3, bird: Vec3) -> bool {
    hawk.distance(bird) < TALONS
}

/// The more company a bird has, the likelier a strike misses.
pub fn strike_hits(company: u8, random: &mut impl Rng) -> bool {
    random.random_ratio(2, 2 + u32::from(company))
}
