//! Hills from a seed, over a square that grows with the flock so that its density stays the same.

use std::f32::consts::TAU;

use bevy_math::{FloatExt, Vec2, Vec3, Vec3Swizzles, ops};
use rand::{Rng, RngExt};

/// The hills repeat after this many cells each way.
const TILE: usize = 32;
const WAVES: usize = 7;
/// In square metres.
const AREA_FOR_A_BIRD: f32 = 45.0;
const LEAST_SIDE: f32 = 70.0;
/// Beyond the edge, this many metres a second, each second, turn a flier back for each metre out.
const HOMING: f32 = 2.0;

#[derive(Debug, Clone)]
pub struct Landscape {
    heights: Vec<f32>,
    /// From the middle to the edge of where birds fly.
    pub half_side: f32,
}

impl Landscape {
    /// Between the points whose heights are kept.
    pub const CELL: f32 = 5.0;
    /// Of the highest hill; the lowest valley is at 0.
    pub const RELIEF: f32 = 20.0;

    pub fn new(birds: usize, random: &mut impl Rng) -> Self {
        // Whole numbers of crests across the tile, so that it joins up with itself.
        let waves = [(); WAVES].map(|()| {
            let crests = Vec2::new(
                random.random_range(-4..=4) as f32,
                random.random_range(1..=4) as f32,
            );
            (
                if random.random() {
                    crests
                } else {
                    crests.perp()
                },
                random.random::<f32>(),
            )
        });
        let height = |index: usize| {
            let place = Vec2::new((index % TILE) as f32, (index / TILE) as f32) / TILE as f32;
            waves
                .iter()
                .map(|&(crests, phase)| {
                    ops::sin(TAU * (crests.dot(place) + phase)) / crests.length()
                })
                .sum::<f32>()
        };
        let mut heights: Vec<_> = (0..TILE * TILE).map(height).collect();
        let (low, high) = heights
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), &h| {
                (low.min(h), high.max(h))
            });
        heights
            .iter_mut()
            .for_each(|height| *height = height.remap(low, high, 0.0, Self::RELIEF));
        Self {
            heights,
            half_side: (birds as f32 * AREA_FOR_A_BIRD).sqrt().max(LEAST_SIDE) / 2.0,
        }
    }

    /// The same ridges at every z, so that a flight across them can be seen from the side.
    pub fn ridges() -> Self {
        let height = |index: usize| {
            let along = (index % TILE) as f32 / TILE as f32;
            6.0 - 5.5 * ops::cos(4.0 * TAU * along)
        };
        Self {
            heights: (0..TILE * TILE).map(height).collect(),
            half_side: TILE as f32 * Self::CELL,
        }
    }

    /// The height of the ground at these x and z.
    #[inline]
    pub fn height(&self, place: Vec2) -> f32 {
        let cell = (place / Self::CELL).floor();
        let within = place / Self::CELL - cell;
        let wrap = |line: f32, step: i32| {
            (line as i32).wrapping_add(step).rem_euclid(TILE as i32) as usize
        };
        let at = |across, along| self.heights[wrap(cell.y, along) * TILE + wrap(cell.x, across)];
        at(0, 0)
            .lerp(at(1, 0), within.x)
            .lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
    }

    /// How far a point is above the ground.
    #[inline]
    pub fn clearance(&self, point: Vec3) -> f32 {
        point.y - self.height(point.xz())
    }

    /// A point this far above a random place.
    pub fn somewhere(&self, clearance: f32, random: &mut impl Rng) -> Vec3 {
        let place = (Vec2::new(random.random(), random.random()) * 2.0 - 1.0) * self.half_side;
        Vec3::new(place.x, self.height(place) + clearance, place.y)
    }

    /// The acceleration that keeps every flier over the land and under the clouds. It is no gene.
    #[inline]
    pub fn homing(&self, point: Vec3) -> Vec3 {
        let limit = Vec3::new(self.half_side, 2.0 * Self::RELIEF, self.half_side);
        (point.clamp(-limit, limit) - point) * HOMING
    }
}
