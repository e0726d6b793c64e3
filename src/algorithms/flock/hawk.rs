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
/// A hawk that stoops cruises at this speed and height, and trades the height for more speed.
const PITCH: (f32, f32) = (12.0, 39.0);
const GRAVITY: f32 = 9.8;
/// In ticks: from one chase to the next, and the longest chase.
pub const REST: u32 = 90;
const PATIENCE: u32 = 300;
const LONGEST_STOOP: u32 = 170;

/// How a hawk hunts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// It follows a bird at one speed.
    Chase,
    /// It climbs, and falls on a bird with its wings folded.
    Stoop,
}

impl Tactic {
    /// The most ticks that it gives to one bird.
    pub fn patience(self) -> u32 {
        match self {
            Self::Chase => PATIENCE,
            Self::Stoop => LONGEST_STOOP,
        }
    }

    pub fn is_high_enough(self, hawk: Vec3) -> bool {
        self == Self::Chase || hawk.y > PITCH.1 - 2.0
    }

    /// Its speed at this height, and the height that it returns to.
    fn envelope(self, height: f32) -> (f32, f32) {
        let (cruise, pitch) = PITCH;
        let fallen = (pitch - height).max(0.0);
        match self {
            Self::Chase => (SPEED, SOARING_HEIGHT),
            Self::Stoop => ((cruise * cruise + 2.0 * GRAVITY * fallen).sqrt(), pitch),
        }
    }
}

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
    pub fn pursuing(self, quarry: Option<Self>, tactic: Tactic, land: &Landscape) -> Self {
        let Self { position, velocity } = self;
        let (speed, pitch) = tactic.envelope(position.y);
        let aim = match quarry {
            Some(bird) => {
                bird.position
                    + bird.velocity * (position.distance(bird.position) / speed).min(1.0) * 0.7
            }
            None => (position + velocity * 2.0).with_y(pitch),
        };
        let wanted = (aim - position).normalize_or_zero() * speed;
        // Faster air gives its wings more to turn on.
        let grip = MOST_ACCELERATION * (speed / SPEED);
        let steering = ((wanted - velocity) * 6.0).clamp_length_max(grip);
        let velocity =
            (velocity + (steering + land.homing(position)) * TICK).clamp_length_max(speed);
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
