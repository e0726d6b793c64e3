//! The person's own camera. Looking round is no part of the run, so it is neither recorded nor
//! rewound.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::f32::consts::FRAC_PI_2;

use super::{
    CubeWorlds, CubesSetup, Travel,
    sim::{Structure, Tour},
};
use crate::{
    algorithms::cubes::{
        Cubes, REACH,
        walk::{EYE_HEIGHT, Walker},
    },
    shell::prelude::*,
};

/// In cubes a second.
const WALKING_SPEED: f32 = 4.5;
const HURRY: f32 = 3.0;
const RADIANS_PER_POINT: f32 = 0.003;
const RADIANS_PER_SECOND: f32 = 1.6;
/// How quickly one who sets out to walk comes to look level, in seconds.
const LEVELLING_HALF_LIFE: f32 = 0.25;
/// How many cubes a walker goes for a pinch that doubles the gap between the fingers.
const STEPS_PER_DOUBLING: f32 = 4.0;
/// An orbit follows the pointer more closely than a turn of the head does.
const ORBIT_GEARING: f32 = 2.0;
/// In radians. An orbit looks down at least this much, so it stays above the ground.
const LOWEST_ORBIT: f32 = 0.05;
/// In cubes.
const NEAREST_ORBIT: f32 = 2.0;

#[derive(Resource, Default)]
pub struct Explorer {
    /// Nothing, while the tour has the camera.
    own: Option<Transform>,
    /// The speed upwards, when walking.
    rising: f32,
    /// Since setting out to walk, they have looked level, or have chosen where to look.
    has_own_gaze: bool,
    /// The eye and target of the scene that `own` belongs to.
    scene: [Vec3; 2],
    /// How far ahead the point is that an orbit turns round.
    radius: f32,
    /// The way that the buttons on the stage are being held, until `travel` takes it.
    pub steered: Vec3,
}

impl Explorer {
    /// With the camera left to the scene.
    pub fn arriving(setup: &CubesSetup) -> Self {
        Self {
            scene: [setup.eye, setup.target],
            radius: setup.eye.distance(setup.target),
            ..default()
        }
    }

    pub fn pose(&self, setup: &CubesSetup, tour: &Tour, blend: f32) -> Transform {
        self.own.unwrap_or_else(|| {
            let turn =
                Quat::from_rotation_y((tour.bearing - tour.stride * (1.0 - blend)).to_radians());
            Transform::from_translation(setup.target + turn * (setup.eye - setup.target))
                .looking_at(setup.target, Vec3::Y)
        })
    }

    /// The pose after turning round the point ahead, and coming nearer to it by `zoom` doublings.
    pub fn orbit(&mut self, pose: Transform, turn: Vec2, zoom: f32) -> Transform {
        let pivot = pose.translation + pose.forward() * self.radius;
        let (_, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
        let turn = turn.with_y(turn.y.max((pitch + LOWEST_ORBIT).min(0.0)));
        let pose = turned(pose, turn);
        self.radius = (self.radius * ops::exp2(-zoom)).clamp(NEAREST_ORBIT, REACH as f32);
        pose.with_translation(pivot - pose.forward() * self.radius)
    }

    /// The pose after `dt` seconds on foot, along a way that is relative to how they face.
    pub fn walk(&mut self, mut pose: Transform, way: Vec3, cubes: &Cubes, dt: f32) -> Transform {
        let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
        self.has_own_gaze |= pitch.abs() < 0.002;
        if !self.has_own_gaze {
            let share = 1.0 - ops::exp2(-dt / LEVELLING_HALF_LIFE);
            pose = turned(pose, Vec2::Y * pitch * share);
        }
        let mut walker = Walker::with_eye_at(pose.translation, self.rising);
        walker.walk(cubes, Quat::from_rotation_y(yaw) * way, dt);
        self.rising = walker.rising;
        pose.with_translation(walker.feet + Vec3::Y * EYE_HEIGHT)
    }
}

/// An edit restarts the run too, and must leave the person where they stand.
pub fn arrive(setup: Res<CubesSetup>, mut explorer: ResMut<Explorer>) {
    if explorer.scene != [setup.eye, setup.target] {
        *explorer = Explorer::arriving(&setup);
    }
}

pub fn travel(
    mut input: ResMut<StageInput>,
    world: (Res<Structure>, Res<Tour>),
    setup: Res<CubesSetup>,
    playhead: Res<Playhead>,
    mut explorer: ResMut<Explorer>,
    mut controls: ResMut<Controls>,
    mut wake: ResMut<Wake>,
) {
    let (structure, tour) = world;
    // After a rest, the first frame's time is mostly sleep.
    let dt = playhead.elapsed.min(0.1);
    let mut axis = |less, more| {
        let mut held = |key| f32::from(input.take_held(key));
        held(more) - held(less)
    };
    let wish = Vec3::new(
        axis(Key::A, Key::D),
        axis(Key::Q, Key::E),
        axis(Key::W, Key::S),
    ) + std::mem::take(&mut explorer.steered);
    let arrows = Vec2::new(
        axis(Key::ArrowLeft, Key::ArrowRight),
        axis(Key::ArrowUp, Key::ArrowDown),
    );
    if input.take(Key::F) {
        let travel = match setup.travel {
            Travel::Orbit => Travel::Fly,
            Travel::Fly => Travel::Walk,
            Travel::Walk => Travel::Orbit,
        };
        controls.edit::<CubeWorlds>(move |setup| setup.travel = travel);
    }
    let turn = (input.drag + input.pan) * RADIANS_PER_POINT + arrows * RADIANS_PER_SECOND * dt;
    let is_idle = wish == Vec3::ZERO
        && turn == Vec2::ZERO
        && input.zoom == 0.0
        && input.press.or(input.right_click).is_none();
    if setup.travel != Travel::Walk {
        explorer.has_own_gaze = false;
        if is_idle {
            return;
        }
    }

    let before = explorer.pose(&setup, &tour, playhead.blend);
    let hurry = if input.modifiers.shift { HURRY } else { 1.0 };
    let mut pose = turned(before, turn);
    match setup.travel {
        Travel::Orbit => {
            pose = explorer.orbit(before, turn * ORBIT_GEARING, input.zoom);
            let (yaw, ..) = pose.rotation.to_euler(EulerRot::YXZ);
            let way = Quat::from_rotation_y(yaw) * wish.normalize_or_zero();
            pose.translation += way * hurry * dt * setup.speed;
        }
        Travel::Fly => {
            let way = (pose.rotation * wish.with_y(0.0) + Vec3::Y * wish.y).normalize_or_zero();
            pose.translation += (way * hurry * dt + pose.forward() * input.zoom) * setup.speed;
        }
        Travel::Walk => {
            explorer.has_own_gaze |= turn.y != 0.0;
            let pace = wish.with_y(0.0).normalize_or_zero() * WALKING_SPEED * hurry;
            let way = pace * dt + Vec3::NEG_Z * input.zoom * STEPS_PER_DOUBLING;
            pose = explorer.walk(pose, way, &structure.cubes, dt);
        }
    }
    explorer.own = Some(pose);
    if pose != before || explorer.rising != 0.0 {
        wake.now();
    }
}

/// Turned right and down by these angles, in radians, but never past the vertical.
fn turned(pose: Transform, by: Vec2) -> Transform {
    if by == Vec2::ZERO {
        return pose;
    }
    let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
    let pitch = (pitch - by.y).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
    pose.with_rotation(Quat::from_euler(EulerRot::YXZ, yaw - by.x, pitch, 0.0))
}

pub fn buttons(
    InMut(ui): InMut<Ui>,
    setup: Res<CubesSetup>,
    mut explorer: ResMut<Explorer>,
    mut controls: ResMut<Controls>,
) {
    ui.label(match widgets::has_touch_screen(ui.ctx()) {
        true => "Hold the arrows on the stage to move, and pinch to go nearer.",
        false => "Move with W A S D (Z Q S D on AZERTY), and use the wheel to go nearer.",
    });
    let back = match setup.tour == 0.0 {
        true => (
            "First view",
            "Goes back to the view that the scene opens on.",
        ),
        false => (
            "Back to the tour",
            "Gives the camera back, and starts the tour again.",
        ),
    };
    let buttons = [
        back,
        (
            "Start from here",
            "Makes this the view that the scene opens on and is saved with.",
        ),
    ];
    let clicked = ui
        .add_enabled_ui(explorer.own.is_some(), |ui| {
            widgets::button_row(ui, &buttons, None)
        })
        .inner;
    match (clicked, explorer.own) {
        (Some(0), _) => {
            *explorer = Explorer::arriving(&setup);
            if setup.travel == Travel::Walk {
                controls.edit::<CubeWorlds>(|setup| setup.travel = Travel::Orbit);
            }
            controls.send(Request::Restart);
        }
        (Some(_), Some(pose)) => {
            let distance = match setup.travel {
                Travel::Orbit => explorer.radius,
                Travel::Fly | Travel::Walk => pose.translation.distance(setup.target),
            };
            let ahead = pose.forward() * distance.max(1.0);
            controls.edit::<CubeWorlds>(move |setup| {
                (setup.eye, setup.target) = (pose.translation, pose.translation + ahead)
            });
        }
        _ => {}
    }
}
