//! A hawk: faster than a bird in a straight line, and slower to turn.

use bevy_math::Vec3;
use rand::{Rng, RngExt};
use serde::Serialize;

use super::{Bird, Landscape, TICK};

pub(super) const SIGHT: f32 = 25.0;
const SPEED: f32 = 14.0;
const MOST_ACCELERATION: f32 = 30.0;
const TALONS: f32 = 1.5;
const LEAST_CLEARANCE: f32 = 0.5;
const SOARING_HEIGHT: f32 = 34.0;
/// In ticks.
const REST: u32 = 90;
const PATIENCE: u32 = 300;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hawk {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The number of the bird that it is after.
    pub quarry: Option<usize>,
    /// Ticks until it gives up the chase or, with no quarry, looks for one.
    timer: u32,
}

impl Hawk {
    pub fn new(land: &Landscape, random: &mut impl Rng) -> Self {
        Self {
            position: land.somewhere(0.0, random).with_y(SOARING_HEIGHT),
            velocity: Vec3::X * SPEED,
            quarry: None,
            timer: REST,
        }
    }

    pub(super) fn is_looking(&self) -> bool {
        self.quarry.is_none() && self.timer == 0
    }

    pub(super) fn chase(&mut self, bird: usize) {
        (self.quarry, self.timer) = (Some(bird), PATIENCE);
    }

    pub(super) fn give_up(&mut self) {
        (self.quarry, self.timer) = (None, REST);
    }

    /// Gives the bird that it has caught. The more company a bird has, the likelier a strike misses.
    pub(super) fn hunt(
        &mut self,
        birds: &[Bird],
        land: &Landscape,
        random: &mut impl Rng,
    ) -> Option<usize> {
        let aim = match self.quarry.map(|quarry| &birds[quarry]) {
            Some(bird) => {
                bird.position
                    + bird.velocity * (self.position.distance(bird.position) / SPEED).min(1.0) * 0.7
            }
            None => (self.position + self.velocity * 2.0).with_y(SOARING_HEIGHT),
        };
        let wanted = (aim - self.position).normalize_or_zero() * SPEED;
        let steering = ((wanted - self.velocity) * 6.0).clamp_length_max(MOST_ACCELERATION);
        self.velocity = (self.velocity + (steering + land.homing(self.position)) * TICK)
            .clamp_length_max(SPEED);
        self.position += self.velocity * TICK;
        self.position.y += (LEAST_CLEARANCE - land.clearance(self.position)).max(0.0);

        self.timer = self.timer.saturating_sub(1);
        let quarry = self.quarry?;
        let strikes = self.position.distance(birds[quarry].position) < TALONS;
        if strikes || self.timer == 0 {
            self.give_up();
        }
        (strikes && random.random_ratio(2, 2 + u32::from(birds[quarry].company))).then_some(quarry)
    }
}
