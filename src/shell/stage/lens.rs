//! A camera as plain data, and going between the world and the screen.

use bevy::{camera::ScalingMode, prelude::*};

/// A flat stage shows what lies within this distance of z = 0.
const FLAT_DEPTH: f32 = 500.0;

/// Where the camera is and how it projects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    /// Where the camera is, and which way it faces.
    pub pose: Transform,
    pub(super) spread: Spread,
    /// How the pointer may move it.
    pub(super) steer: Steer,
    /// It looks straight at the plane z = 0.
    pub(super) is_flat: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Spread {
    /// The vertical field of view in radians, and the nearest distance seen.
    Perspective { fov: f32, near: f32 },
    /// The height seen, and the furthest distance.
    Parallel { height: f32, far: f32 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Steer {
    Fixed,
    Pan,
    /// With the pitch that the demo asked for, and the lowest allowed.
    Orbit {
        pitch: f32,
        lowest: f32,
    },
}

impl Default for Lens {
    fn default() -> Self {
        Self::flat(Vec2::ZERO, 2.0, Steer::Fixed)
    }
}

impl Lens {
    /// From `eye`, with a vertical field of view in radians.
    pub fn looking(eye: Vec3, target: Vec3, fov: f32) -> Self {
        Self {
            pose: Transform::from_translation(eye).looking_at(target, Vec3::Y),
            spread: Spread::Perspective { fov, near: 0.1 },
            steer: Steer::Fixed,
            is_flat: false,
        }
    }

    pub(super) fn flat(centre: Vec2, height: f32, steer: Steer) -> Self {
        Self {
            pose: Transform::from_translation(centre.extend(FLAT_DEPTH)),
            spread: Spread::Parallel {
                height,
                far: 2.0 * FLAT_DEPTH,
            },
            steer,
            is_flat: true,
        }
    }

    pub(super) fn projection(&self, size: Vec2) -> Projection {
        let mut projection = match self.spread {
            Spread::Perspective { fov, near } => Projection::Perspective(PerspectiveProjection {
                fov,
                near,
                far: near * 1e5,
                near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
                ..default()
            }),
            Spread::Parallel { height, far } => Projection::Orthographic(OrthographicProjection {
                scaling_mode: ScalingMode::FixedVertical {
                    viewport_height: height,
                },
                far,
                ..OrthographicProjection::default_3d()
            }),
        };
        projection.update(size.x, size.y);
        projection
    }

    /// The projection matrix, for a stage of this size.
    pub fn clip_from_view(&self, size: Vec2) -> Mat4 {
        self.projection(size).get_clip_from_view()
    }

    /// The projection times the view matrix, for a stage of this size.
    pub fn clip_from_world(&self, size: Vec2) -> Mat4 {
        self.clip_from_view(size) * self.pose.to_matrix().inverse()
    }

    pub(super) fn is_perspective(&self) -> bool {
        matches!(self.spread, Spread::Perspective { .. })
    }

    /// Where a point appears on a screen of this size, unless it is behind the camera.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let seen = self.pose.rotation.inverse() * (point - self.pose.translation);
        let height = self.height_at(-seen.z);
        (height > 0.0).then(|| size / 2.0 + Vec2::new(seen.x, -seen.y) * size.y / height)
    }

    /// The line of sight through a point of a screen of this size.
    pub fn ray(&self, point: Vec2, size: Vec2) -> Ray3d {
        let across = (point - size / 2.0) * Vec2::new(1.0, -1.0) / size.y;
        let [start, ahead] =
            [0.0, 1.0].map(|depth| (across * self.height_at(depth)).extend(-depth));
        let direction = Dir3::new(self.pose.rotation * (ahead - start)).unwrap_or(Dir3::NEG_Z);
        Ray3d::new(self.pose.transform_point(start), direction)
    }

    /// How much of the world fits from the bottom of the screen to the top, this far ahead.
    pub(super) fn height_at(&self, depth: f32) -> f32 {
        match self.spread {
            Spread::Perspective { fov, .. } => 2.0 * depth * ops::tan(fov / 2.0),
            Spread::Parallel { height, .. } => height,
        }
    }
}
