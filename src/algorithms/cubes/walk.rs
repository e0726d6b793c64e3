//! Pointing at cubes, and walking among them. The ground is the plane `y = 0`.

use bevy_math::{IVec3, Vec3};
use itertools::iproduct;

use super::Cubes;

pub const EYE_HEIGHT: f32 = 1.6;
const HEIGHT: f32 = 1.8;
const HALF_WIDTH: f32 = 0.3;
/// In cubes a second, each second.
const GRAVITY: f32 = 25.0;
/// Enough to clear one cube.
const JUMP_SPEED: f32 = 8.0;
/// The furthest that a walker moves between looks at what is in the way.
const STRIDE: f32 = 0.05;

/// What a ray meets first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    /// Nothing, if it is the ground.
    pub cube: Option<IVec3>,
    /// The empty cell that the ray passed through last.
    pub before: IVec3,
}

/// Follows a ray from cell to cell, always across the nearest boundary (Amanatides and Woo).
pub fn cast(cubes: &Cubes, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
    let direction = direction.try_normalize()?;
    let mut cell = origin.floor().as_ivec3();
    let step = direction.signum().as_ivec3();
    let per_cell = direction.abs().recip();
    let to_boundary = ((cell + step.max(IVec3::ZERO)).as_vec3() - origin).abs();
    let mut crossings = Vec3::select(
        per_cell.is_finite_mask(),
        to_boundary * per_cell,
        Vec3::INFINITY,
    );
    while crossings.min_element() <= range {
        let (axis, before) = (crossings.min_position(), cell);
        cell[axis] += step[axis];
        crossings[axis] += per_cell[axis];
        if cubes.contains(cell) {
            return Some(Hit {
                cube: Some(cell),
                before,
            });
        }
        if before.y == 0 && cell.y < 0 {
            return Some(Hit { cube: None, before });
        }
    }
    None
}

/// A body that falls, stops at walls and hops up steps.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Walker {
    pub feet: Vec3,
    /// The speed upwards.
    pub rising: f32,
}

impl Walker {
    pub fn with_eye_at(eye: Vec3, rising: f32) -> Self {
        let mut feet = eye - Vec3::Y * EYE_HEIGHT;
        // Rounding must not sink the feet into what they stand on.
        if (feet.y - feet.y.round()).abs() < STRIDE / 5.0 {
            feet.y = feet.y.round();
        }
        Self { feet, rising }
    }

    /// Walks the level part of `way`, while `dt` seconds pass.
    pub fn walk(&mut self, cubes: &Cubes, way: Vec3, dt: f32) {
        // One who is inside a cube, having landed there or built it, comes out on top.
        while !fits(cubes, self.feet) {
            self.feet.y = (self.feet.y.floor() + 1.0).max(0.0);
        }
        self.rising -= GRAVITY * dt;
        let falling = self.rising < 0.0;
        let stopped = !self.slide(cubes, Vec3::Y * self.rising * dt);
        if stopped {
            self.rising = 0.0;
        }
        let standing = stopped && falling;
        if standing {
            self.feet.y = self.feet.y.floor();
        }
        for axis in [Vec3::X, Vec3::Z] {
            let way = axis * way;
            let onto_step = way.normalize_or_zero() * STRIDE + Vec3::Y;
            if !self.slide(cubes, way) && standing && fits(cubes, self.feet + onto_step) {
                self.rising = JUMP_SPEED;
            }
        }
    }

    /// Moves as far along `way` as there is room, and says whether that was all of it.
    fn slide(&mut self, cubes: &Cubes, way: Vec3) -> bool {
        let strides = (way.length() / STRIDE).ceil();
        (0..strides as u32).all(|_| {
            let next = self.feet + way / strides;
            let room = fits(cubes, next);
            if room {
                self.feet = next;
            }
            room
        })
    }
}

fn fits(cubes: &Cubes, feet: Vec3) -> bool {
    let low = (feet - Vec3::new(HALF_WIDTH, 0.0, HALF_WIDTH))
        .floor()
        .as_ivec3();
    let high = (feet + Vec3::new(HALF_WIDTH, HEIGHT, HALF_WIDTH))
        .floor()
        .as_ivec3();
    low.y >= 0
        && !iproduct!(low.x..=high.x, low.y..=high.y, low.z..=high.z)
            .any(|cell| cubes.contains(cell.into()))
}
