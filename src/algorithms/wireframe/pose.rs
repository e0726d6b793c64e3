//! A rotation and then a translation, in arithmetic that is the same on every processor.
//!
//! glam's quaternions add their parts in an order that depends on the instruction set. Saved runs
//! depend on the order that the brackets here give.

use std::ops::Mul;

use bevy::reflect::Reflect;
use bevy_math::{Vec3, ops};
use serde::Serialize;

/// A unit quaternion: the axis times the sine of half the angle, and the cosine.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Rotation {
    pub vector: Vec3,
    pub scalar: f32,
}

impl Rotation {
    pub const NONE: Self = Self {
        vector: Vec3::ZERO,
        scalar: 1.0,
    };

    /// About this vector, by its length in radians.
    pub fn about(axis: Vec3) -> Self {
        let angle = axis.length();
        if angle == 0.0 {
            return Self::NONE;
        }
        let (sine, cosine) = ops::sin_cos(angle * 0.5);
        Self {
            vector: axis / angle * sine,
            scalar: cosine,
        }
    }

    /// In radians, the shorter way round.
    pub fn angle(self) -> f32 {
        2.0 * ops::atan2(self.vector.length(), self.scalar.abs())
    }

    pub fn normalized(self) -> Self {
        let (Vec3 { x, y, z }, w) = (self.vector, self.scalar);
        let length = ((x * x + z * z) + (y * y + w * w)).sqrt();
        Self {
            vector: self.vector / length,
            scalar: w / length,
        }
    }
}

/// The Hamilton product: `first`, and then this.
impl Mul for Rotation {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let (Vec3 { x, y, z }, w) = (self.vector, self.scalar);
        let (v, s) = (first.vector, first.scalar);
        Self {
            vector: Vec3::new(
                (w * v.x + x * s) + (y * v.z - z * v.y),
                (w * v.y - x * v.z) + (y * s + z * v.x),
                (w * v.z + x * v.y) + (z * s - y * v.x),
            ),
            scalar: (w * s - x * v.x) + (-y * v.y - z * v.z),
        }
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    fn mul(self, point: Vec3) -> Vec3 {
        let (v, s) = (self.vector, self.scalar);
        (point * (s * s - v.dot(v)) + v * (point.dot(v) * 2.0)) + v.cross(point) * (s * 2.0)
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Pose {
    pub rotation: Rotation,
    pub translation: Vec3,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Pose {
    pub const fn at(translation: Vec3) -> Self {
        Self {
            rotation: Rotation::NONE,
            translation,
        }
    }
}

/// `first`, and then this.
impl Mul for Pose {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self {
            rotation: self.rotation * first.rotation,
            translation: self * first.translation,
        }
    }
}

impl Mul<Vec3> for Pose {
    type Output = Vec3;

    fn mul(self, point: Vec3) -> Vec3 {
        self.rotation * point + self.translation
    }
}

#[expect(clippy::disallowed_types, reason = "the matrix is only drawn with")]
impl From<Pose> for bevy_math::Affine3A {
    fn from(
        Pose {
            rotation,
            translation,
        }: Pose,
    ) -> Self {
        let rotation = bevy_math::Quat::from_vec4(rotation.vector.extend(rotation.scalar));
        Self::from_rotation_translation(rotation, translation)
    }
}
