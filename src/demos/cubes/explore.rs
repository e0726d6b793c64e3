//! The person's own camera, and building with the pointer. Looking round is no part of the run, so
//! it is neither recorded nor rewound.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::f32::consts::FRAC_PI_2;

use super::{
    CubeWorlds, CubesSetup, Travel,
    sim::{Structure, Tour},
};
use crate::{
    algorithms::cubes::{
        Cubes,
        walk::{self, EYE_HEIGHT, Hit, Walker},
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
/// How far off a cube can be pointed at.
const POINTING_RANGE: f32 = 1000.0;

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
    pub pointed: Option<Hit>,
    /// A click removes a cube, and does not add one.
    pub removes: bool,
    /// The way that the buttons on the stage are being held, until `travel` takes it.
    pub steered: Vec3,
}

impl Explorer {
    pub fn pose(&self, setup: &CubesSetup, tour: &Tour, blend: f32) -> Transform {
        self.own.unwrap_or_else(|| {
            let turn =
                Quat::from_rotation_y((tour.bearing - tour.stride * (1.0 - blend)).to_radians());
            Transform::from_translation(setup.target + turn * (setup.eye - setup.target))
                .looking_at(setup.target, Vec3::Y)
        })
    }

    /// The pose after `dt` seconds on foot, at a velocity that is relative to the way they face.
    pub fn walk(&mut self, mut pose: Transform, pace: Vec3, cubes: &Cubes, dt: f32) -> Transform {
        let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
        self.has_own_gaze |= pitch.abs() < 0.002;
        if !self.has_own_gaze {
            let share = 1.0 - ops::exp2(-dt / LEVELLING_HALF_LIFE);
            pose = turned(pose, Vec2::Y * pitch * share);
        }
        let mut walker = Walker::with_eye_at(pose.translation, self.rising);
        walker.walk(cubes, Quat::from_rotation_y(yaw) * pace, dt);
        self.rising = walker.rising;
        pose.with_translation(walker.feet + Vec3::Y * EYE_HEIGHT)
    }
}

/// An edit restarts the run too, and must leave the person where they stand.
pub fn arrive(setup: Res<CubesSetup>, mut explorer: ResMut<Explorer>) {
    if explorer.scene != [setup.eye, setup.target] {
        *explorer = Explorer {
            scene: [setup.eye, setup.target],
            ..default()
        };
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
            Travel::Fly => Travel::Walk,
            Travel::Walk => Travel::Fly,
        };
        controls.edit::<CubeWorlds>(move |setup| setup.travel = travel);
    }
    let turn = (input.drag + input.pan) * RADIANS_PER_POINT + arrows * RADIANS_PER_SECOND * dt;
    let is_idle = wish == Vec3::ZERO
        && turn == Vec2::ZERO
        && input.zoom == 0.0
        && input.press.or(input.right_click).is_none();
    if setup.travel == Travel::Fly {
        explorer.has_own_gaze = false;
        if is_idle {
            return;
        }
    }

    let before = explorer.pose(&setup, &tour, playhead.blend);
    let hurry = if input.modifiers.shift { HURRY } else { 1.0 };
    let mut pose = turned(before, turn);
    match setup.travel {
        Travel::Fly => {
            let way = (pose.rotation * wish.with_y(0.0) + Vec3::Y * wish.y).normalize_or_zero();
            pose.translation += (way * hurry * dt + pose.forward() * input.zoom) * setup.speed;
        }
        Travel::Walk => {
            explorer.has_own_gaze |= turn.y != 0.0;
            let pace = wish.with_y(0.0).normalize_or_zero() * WALKING_SPEED * hurry;
            pose = explorer.walk(pose, pace, &structure.cubes, dt);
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

pub fn build(
    input: Res<StageInput>,
    stage: Res<Stage>,
    structure: Res<Structure>,
    mut explorer: ResMut<Explorer>,
    mut controls: ResMut<Controls>,
) {
    let ray = input
        .hover
        .filter(|_| input.drag + input.pan == Vec2::ZERO)
        .map(|point| stage.ray(point));
    explorer.pointed = ray
        .and_then(|ray| walk::cast(&structure.cubes, ray.origin, *ray.direction, POINTING_RANGE));
    let Some(Hit { cube, before }) = explorer.pointed else {
        return;
    };
    let removes = explorer.removes || input.modifiers.shift;
    if input.right_click.is_some() || (input.click.is_some() && removes) {
        if let Some(cube) = cube {
            controls.edit::<CubeWorlds>(move |setup| setup.world.remove(cube));
        }
    } else if input.click.is_some() {
        controls.edit::<CubeWorlds>(move |setup| setup.world.add(before));
    }
}

pub fn buttons(
    InMut(ui): InMut<Ui>,
    setup: Res<CubesSetup>,
    mut explorer: ResMut<Explorer>,
    mut controls: ResMut<Controls>,
) {
    ui.label(match widgets::has_touch_screen(ui.ctx()) {
        true => "Hold the arrows on the stage to move, and drag to look round.",
        false => "Move with W A S D (Z Q S D on AZERTY), and drag to look round.",
    });
    let tools = [
        ("Add", "A click adds a cube"),
        ("Remove", "A click removes a cube"),
    ];
    if let Some(tool) = widgets::button_row(ui, &tools, Some(explorer.removes.into())) {
        explorer.removes = tool == 1;
    }
    let buttons = [
        (
            "Back to the tour",
            "Gives the camera back, and starts the tour again.",
        ),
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
            explorer.own = None;
            controls.edit::<CubeWorlds>(|setup| setup.travel = Travel::Fly);
            controls.send(Request::Restart);
        }
        (Some(_), Some(pose)) => {
            let ahead = pose.forward() * pose.translation.distance(setup.target).max(1.0);
            controls.edit::<CubeWorlds>(move |setup| {
                (setup.eye, setup.target) = (pose.translation, pose.translation + ahead)
            });
        }
        _ => {}
    }
}
