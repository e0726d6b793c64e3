//! Aiming the stage's camera, and going between the world and the screen.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::{CameraOutputMode, ScalingMode, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::GlobalClusterSettings,
    prelude::*,
    render::view::NoIndirectDrawing,
};

use super::{Spot, Stage, StageInput};
use crate::shell::{app::Frame, graphics::Quality, theme};

/// A flat stage shows what lies within this distance of z = 0.
const FLAT_DEPTH: f32 = 500.0;

/// Cameras draw in this order.
pub enum CameraOrder {
    Stage,
    Panels,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, spawn).add_systems(
        Update,
        (steer.in_set(Frame::Shortcuts), aim.in_set(Frame::Present)),
    );
}

impl Quality {
    pub(in crate::shell) fn multisampling(self) -> Msaa {
        match self {
            Self::Full => Msaa::Sample4,
            Self::Light => Msaa::Off,
        }
    }
}

/// Where the camera is and how it projects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    pub pose: Transform,
    spread: Spread,
    /// How the pointer may move it.
    steer: Steer,
    /// It looks straight at the plane z = 0.
    pub(super) is_flat: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Spread {
    /// The vertical field of view in radians, and the nearest distance seen.
    Perspective { fov: f32, near: f32 },
    /// The height seen, and the furthest distance.
    Parallel { height: f32, far: f32 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Steer {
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

    fn flat(centre: Vec2, height: f32, steer: Steer) -> Self {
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

    fn projection(&self, size: Vec2) -> Projection {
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

    pub fn clip_from_view(&self, size: Vec2) -> Mat4 {
        self.projection(size).get_clip_from_view()
    }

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
    fn height_at(&self, depth: f32) -> f32 {
        match self.spread {
            Spread::Perspective { fov, .. } => 2.0 * depth * ops::tan(fov / 2.0),
            Spread::Parallel { height, .. } => height,
        }
    }
}

/// A camera that circles a target. Dragging turns it and the wheel zooms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orbit {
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
#[derive(Debug, Clone, Copy, PartialEq, Default)]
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

    /// The point of the ground, y = 0, that is under a point of the screen.
    pub fn ground_point(&self, point: Vec2) -> Option<Vec3> {
        self.ray(point)
            .plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
    }

    /// Points across one unit of a flat view.
    pub fn scale(&self) -> f32 {
        self.size().y / self.lens.height_at(1.0)
    }
}

/// Gives the camera whatever dragging and scrolling the demo has left.
fn steer(mut stage: ResMut<Stage>, input: Res<StageInput>) {
    const RADIANS_PER_POINT: f32 = 0.006;
    let mut steering = stage.steering;
    match stage.lens.steer {
        Steer::Fixed => return,
        Steer::Orbit { pitch, lowest } => {
            steering.turn += input.drag * Vec2::new(-RADIANS_PER_POINT, RADIANS_PER_POINT);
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
            steering.pan +=
                (from_middle * shrink - input.drag) * Vec2::new(1.0, -1.0) / stage.scale();
        }
    }
    stage.steering = if input.double_click {
        Steering::default()
    } else {
        steering
    };
}

#[derive(Component)]
struct StageCamera;

fn spawn(
    mut commands: Commands,
    quality: Res<Quality>,
    clusters: Option<ResMut<GlobalClusterSettings>>,
) {
    commands.spawn((
        StageCamera,
        Camera3d::default(),
        Camera {
            order: CameraOrder::Stage as isize,
            // The panels' camera shares this picture and sends it to the window.
            output_mode: CameraOutputMode::Skip,
            ..default()
        },
        quality.multisampling(),
        Tonemapping::None,
        DebandDither::Disabled,
        NoIndirectDrawing,
    ));
    // The stage has no point lights, and sorting none of them on the GPU still costs a pass.
    if let Some(mut clusters) = clusters {
        clusters.gpu_clustering = None;
    }
}

fn aim(
    stage: Res<Stage>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection), With<StageCamera>>,
) {
    let (mut camera, mut pose, mut projection) = camera.into_inner();
    // Panels and the menu have no fill of their own: clearing is far cheaper than egui's shader.
    let page = if stage.area.is_empty() {
        theme::BACKGROUND
    } else {
        theme::PANEL
    };
    camera.clear_color = theme::bevy_colour(page).into();
    *pose = stage.lens.pose;
    *projection = stage.lens.projection(stage.size());
    let Some(target) = camera
        .physical_target_size()
        .filter(|size| size.min_element() > 0)
    else {
        return;
    };
    let pixels = |point: Vec2| (point * stage.pixels_per_point).round().as_uvec2();
    let corner = pixels(stage.area.min).min(target - 1);
    camera.viewport = Some(Viewport {
        physical_position: corner,
        physical_size: pixels(stage.area.max).clamp(corner + 1, target) - corner,
        ..default()
    });
}

#[cfg(test)]
mod tests {
    use super::*;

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
