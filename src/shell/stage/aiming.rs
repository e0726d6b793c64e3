//! How a view aims the stage's camera, and how the person steers it from there.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Spot, Stage, StageInput,
    lens::{Lens, Spread, Steer},
};
use crate::shell::frame::Frame;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, steer.in_set(Frame::Shortcuts));
}

/// A camera that circles a target. Dragging turns it and the wheel zooms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orbit {
    /// The point that the camera looks at and turns around.
    pub target: Vec3,
    /// A sphere of this radius round the target just fits on the stage.
    pub radius: f32,
    /// In radians. At zero the camera is on the target's +z side.
    pub yaw: f32,
    /// In radians above level.
    pub pitch: f32,
    /// The vertical field of view in radians. Zero gives a parallel projection.
    pub fov: f32,
    /// Keeps the camera above the target, for a world with ground.
    pub above_ground: bool,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            radius: 1.0,
            yaw: 0.6,
            pitch: 0.45,
            fov: 0.7,
            above_ground: false,
        }
    }
}

/// How the person has moved the camera from where the demo put it.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Steering {
    /// Yaw and pitch, in radians.
    turn: Vec2,
    /// In the world's units.
    pan: Vec2,
    /// In doublings.
    zoom: f32,
}

impl Steering {
    /// How many times larger than usual things look.
    pub fn magnification(&self) -> f32 {
        ops::exp2(self.zoom)
    }

    /// Keeps only this share of it, to ease the camera back to where the demo put it.
    pub fn relax(&mut self, share: f32) {
        self.turn *= share;
        self.pan *= share;
        self.zoom *= share;
    }
}

impl Stage {
    /// A flat view in which `bounds` just fills the room.
    pub fn fit(&mut self, bounds: Rect) {
        self.fit_within(bounds, self.room());
    }

    /// A flat view in which `bounds` just fills this part of the screen.
    pub fn fit_within(&mut self, bounds: Rect, part: Rect) {
        let unit = (bounds.size() / part.size().max(Vec2::ONE))
            .max_element()
            .max(1e-12);
        let shift = (self.size() / 2.0 - part.center()) * Vec2::new(unit, -unit);
        self.lens = Lens::flat(bounds.center() + shift, self.size().y * unit, Steer::Fixed);
    }

    /// Like [`fit`](Self::fit), but the wheel zooms, dragging pans and a double click resets.
    pub fn fit_zoomable(&mut self, bounds: Rect) {
        self.fit_zoomable_within(bounds, self.room());
    }

    /// Like [`fit_zoomable`](Self::fit_zoomable), in one part of the stage, given in points.
    pub fn fit_zoomable_within(&mut self, bounds: Rect, part: Rect) {
        self.fit_within(bounds, part);
        let height = self.lens.height_at(0.0) * ops::exp2(-self.steering.zoom);
        self.lens = Lens::flat(
            self.lens.pose.translation.xy() + self.steering.pan,
            height,
            Steer::Pan,
        );
    }

    /// A view in perspective, with a vertical field of view in radians.
    pub fn look(&mut self, eye: Vec3, target: Vec3, fov: f32) {
        self.lens = Lens::looking(eye, target, fov);
    }

    /// A view in space that dragging turns and the wheel zooms.
    pub fn orbit(&mut self, orbit: Orbit) {
        const STEEPEST: f32 = FRAC_PI_2 - 0.001;
        let lowest = if orbit.above_ground { 0.05 } else { -STEEPEST };
        let pitch = (orbit.pitch + self.steering.turn.y).clamp(lowest, STEEPEST);
        let rotation =
            Quat::from_euler(EulerRot::YXZ, orbit.yaw + self.steering.turn.x, -pitch, 0.0);
        let narrowness = (self.size().y / self.size().x).max(1.0);
        let half_height = orbit.radius * narrowness * ops::exp2(-self.steering.zoom);
        let (distance, spread) = if orbit.fov > 0.001 {
            let distance = half_height / ops::sin(orbit.fov / 2.0);
            (
                distance,
                Spread::Perspective {
                    fov: orbit.fov,
                    near: distance / 200.0,
                },
            )
        } else {
            let distance = 20.0 * orbit.radius;
            (
                distance,
                Spread::Parallel {
                    height: 2.0 * half_height,
                    far: 2.0 * distance,
                },
            )
        };
        self.lens = Lens {
            pose: Transform::from_translation(orbit.target + rotation * Vec3::Z * distance)
                .with_rotation(rotation),
            spread,
            steer: Steer::Orbit {
                pitch: orbit.pitch,
                lowest,
            },
            is_flat: false,
        };
    }

    /// Like [`orbit`](Self::orbit), with the target in the middle of this part of the screen and
    /// the legend in a strip below, as on a flat stage.
    pub fn orbit_within(&mut self, orbit: Orbit, part: Rect) {
        let radius = orbit.radius * self.size().min_element() / part.size().min_element().max(1.0);
        self.orbit(Orbit { radius, ..orbit });
        let depth = self.lens.pose.translation.distance(orbit.target);
        let unit = self.lens.height_at(depth) / self.size().y;
        let shift = (self.size() / 2.0 - part.center()) * Vec2::new(unit, -unit);
        self.lens.pose.translation += self.lens.pose.rotation * shift.extend(0.0);
        self.is_shared = true;
    }

    /// The camera as it was last aimed.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// Where a point of the world is on the screen, unless it is behind the camera.
    pub fn project(&self, point: impl Spot) -> Option<Vec2> {
        self.lens.project(point.in_space(), self.size())
    }

    /// The line of sight through a point of the screen.
    pub fn ray(&self, point: Vec2) -> Ray3d {
        self.lens.ray(point, self.size())
    }

    /// The point of a flat view that is under a point of the screen.
    pub fn flat_point(&self, point: Vec2) -> Vec2 {
        self.ray(point).origin.xy()
    }

    /// Points across one unit of a flat view.
    pub fn scale(&self) -> f32 {
        self.size().y / self.lens.height_at(1.0)
    }
}

/// Gives the camera whatever dragging and scrolling the demo has left.
fn steer(mut stage: ResMut<Stage>, input: Res<StageInput>) {
    const RADIANS_PER_POINT: f32 = 0.006;
    let (mut steering, drag) = (stage.steering, input.drag + input.pan);
    match stage.lens.steer {
        Steer::Fixed => return,
        Steer::Orbit { pitch, lowest } => {
            steering.turn += drag * Vec2::new(-RADIANS_PER_POINT, RADIANS_PER_POINT);
            steering.turn.y = (pitch + steering.turn.y).clamp(lowest, FRAC_PI_2) - pitch;
            steering.zoom = (steering.zoom + input.zoom).clamp(-2.0, 5.0);
        }
        Steer::Pan => {
            steering.zoom = (steering.zoom + input.zoom).clamp(-2.0, 14.0);
            // The point under the pointer stays under it.
            let shrink = 1.0 - ops::exp2(stage.steering.zoom - steering.zoom);
            let from_middle = input
                .hover
                .map_or(Vec2::ZERO, |point| point - stage.size() / 2.0);
            steering.pan += (from_middle * shrink - drag) * Vec2::new(1.0, -1.0) / stage.scale();
        }
    }
    stage.steering = if input.double_click {
        Steering::default()
    } else {
        steering
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::graphics::Quality;

    #[test]
    fn projecting_agrees_with_bevys_matrices_and_with_rays() {
        let mut stage = Stage::new(Quality::Light);
        let point = Vec3::new(0.3, -0.2, 0.4);
        let aims: [fn(&mut Stage); 3] = [
            |stage| stage.fit(Rect::new(-1.0, -2.0, 3.0, 1.0)),
            |stage| stage.orbit(Orbit::default()),
            |stage| {
                stage.orbit(Orbit {
                    fov: 0.0,
                    ..default()
                })
            },
        ];
        for aim in aims {
            aim(&mut stage);
            let seen = stage.project(point).unwrap();
            let clip = stage
                .lens
                .clip_from_world(stage.size())
                .project_point3(point);
            assert!(seen.distance((Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * stage.size()) < 0.01);
            let ray = stage.ray(seen);
            assert!((point - ray.origin).reject_from(*ray.direction).length() < 1e-3);
        }
    }
}
