//! Draws the figure, its copies and its pivots, and lets a pivot be dragged.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::iter::successors;

use super::{
    Wireframes,
    figure::{Copies, Figure, Form, Placed, StepStart},
    guides, panel,
    setup::{REACH, WireframesSetup},
    sight::Sight,
};
use crate::{
    algorithms::wireframe::{
        moves::{self, Move},
        pose::Pose,
    },
    shell::prelude::*,
};

/// The oldest copies of a large model are left out, to stay within this many lines.
const MOST_LINES: usize = 300_000;
/// How many steps the camera allows room for.
const LOOK_AHEAD: u64 = 720;
/// The radius of a pivot's ring, in points.
const RING: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.show::<Wireframes>()
        .follows_theme()
        .resource::<Sight>()
        .on_start(|mut sight: ResMut<Sight>| sight.sphere = None)
        .on_input(drag_pivot)
        .on_draw((aim, draw_figure, guides::draw, draw_pivots).chain())
        .controls(panel::moves)
        .overlay(panel::matrix);
}

/// The number, axis and pivot of each rotation.
fn rotations(setup: &WireframesSetup) -> impl Iterator<Item = (usize, Vec3, Vec3)> {
    setup
        .moves
        .iter()
        .enumerate()
        .filter_map(|(index, &next)| match next {
            Move::Rotate { axis, pivot, .. } => Some((index, axis, pivot)),
            Move::Translate { .. } => None,
        })
}

fn drag_pivot(
    mut input: ResMut<StageInput>,
    stage: Res<Stage>,
    setup: Res<WireframesSetup>,
    mut sight: ResMut<Sight>,
    mut controls: ResMut<Controls>,
) {
    if let Some(press) = input.press {
        let is_under = |pivot| {
            stage
                .project(pivot)
                .is_some_and(|ring| ring.distance(press) < RING + 6.0)
        };
        sight.held = rotations(&setup)
            .find(|&(.., pivot)| is_under(pivot))
            .map(|(index, ..)| index);
    }
    let held = rotations(&setup).find(|&(index, ..)| sight.held == Some(index));
    let (Some((index, _, pivot)), Some(pointer)) = (held, input.held.or(input.release)) else {
        sight.held = None;
        return;
    };
    let facing = InfinitePlane3d::new(stage.lens().pose.back());
    if std::mem::take(&mut input.drag) != Vec2::ZERO
        && let Some(place) = stage.ray(pointer).plane_intersection_point(pivot, facing)
    {
        controls.edit::<Wireframes>(move |setup| {
            if let Some(Move::Rotate { pivot, .. }) = setup.moves.get_mut(index) {
                *pivot = (place.clamp_length_max(REACH) * 100.0).round() / 100.0;
            }
        });
    }
}

/// A sphere round everywhere that the figure is, has left a copy or will soon be.
fn sweep(
    figure: &Figure,
    pose: Pose,
    copies: &Copies,
    form: &Form,
    setup: &WireframesSetup,
) -> Vec4 {
    let to_come = if setup.steps == 0 {
        LOOK_AHEAD
    } else {
        setup.steps.saturating_sub(figure.steps)
    };
    let ahead = successors(Some(pose), |&pose| {
        Some(moves::apply(&setup.moves, 1.0, pose))
    });
    let first = setup.first_in_red.then_some(Pose::at(setup.at));
    let poses = ahead
        .take(1 + to_come.min(LOOK_AHEAD) as usize)
        .chain(copies.0.iter().copied())
        .chain(first);
    let centres: Vec<Vec3> = poses.map(|pose| pose * form.centre).collect();
    let [low, high] =
        [Vec3::min, Vec3::max].map(|pick| centres.iter().copied().fold(centres[0], pick));
    let middle = low.midpoint(high);
    middle.extend(
        centres
            .iter()
            .map(|centre| centre.distance(middle))
            .fold(0.0, f32::max)
            + form.radius,
    )
}

fn aim(
    mut stage: ResMut<Stage>,
    figure: Single<(&Figure, Placed, &StepStart, &Copies)>,
    form: Res<Form>,
    setup: Res<WireframesSetup>,
    playhead: Res<Playhead>,
    mut sight: ResMut<Sight>,
    mut easing: Easing,
) {
    let (figure, placed, start, copies) = figure.into_inner();
    let pose = placed.pose();
    let is_moving = start.0 != pose && playhead.blend < 1.0;
    sight.pose = if is_moving {
        moves::apply(&setup.moves, playhead.blend, start.0)
    } else {
        pose
    };

    let wanted = sweep(figure, pose, copies, &form, &setup);
    let mut sphere = sight.sphere.unwrap_or(wanted);
    if sight.held.is_none() && sphere.distance(wanted) > 0.003 * wanted.w {
        easing.approach(&mut sphere, wanted, 0.3);
    }
    sight.sphere = Some(sphere);
    let orbit = Orbit {
        target: sphere.xyz(),
        radius: sphere.w / setup.zoom,
        yaw: setup.camera.x.to_radians(),
        pitch: setup.camera.y.to_radians(),
        fov: setup.perspective.to_radians(),
        above_ground: false,
    };
    // Off the middle of the stage, strong perspective would show the shape from another side.
    let room = Rect::from_center_size(stage.size() / 2.0, stage.room().size());
    stage.orbit_within(orbit, room);
}

fn draw_figure(
    mut stage: ResMut<Stage>,
    copies: Single<&Copies>,
    form: Res<Form>,
    setup: Res<WireframesSetup>,
    sight: Res<Sight>,
) {
    let edges = form.frame.edges.len();
    let width = if edges > 500 { 1.0 } else { 2.5 };
    let draw = |stage: &mut Stage, pose: Pose, width: f32, colour| {
        let matrix = bevy::math::Affine3A::from(pose);
        for [from, to] in form.frame.lines() {
            stage.world.line(
                matrix.transform_point3(from),
                matrix.transform_point3(to),
                width,
                colour,
            );
        }
    };
    let colour = Color32::from(setup.colour);
    let faded = |age: usize| {
        theme::BACKGROUND.lerp_to_gamma(
            colour,
            0.65 - 0.3 * age as f32 / copies.0.len().max(1) as f32,
        )
    };
    for (age, &pose) in copies
        .0
        .iter()
        .enumerate()
        .take(MOST_LINES / edges.max(1))
        .rev()
    {
        draw(&mut stage, pose, width / 2.0, faded(age));
    }
    if setup.first_in_red {
        draw(&mut stage, Pose::at(setup.at), width, theme::RED);
        stage.legend(Swatch::Line(theme::RED), "the first copy");
    }
    draw(&mut stage, sight.pose, width, colour);
    stage.legend(Swatch::Line(colour), "the shape now");
    if setup.copies > 0 {
        stage.legend(Swatch::Line(faded(0)), "earlier copies");
    }
}

fn draw_pivots(mut stage: ResMut<Stage>, setup: Res<WireframesSetup>, sight: Res<Sight>) {
    let reach = sight.sphere.unwrap_or(Vec4::W).w;
    for (index, axis, pivot) in rotations(&setup) {
        let half = axis.normalize_or_zero() * reach;
        stage
            .world
            .dashed([pivot - half, pivot + half], reach / 30.0, 1.5, theme::DIM);
        stage
            .world
            .dot(pivot, RING, theme::TEXT)
            .outline(if sight.held == Some(index) { 4.0 } else { 2.5 });
        if rotations(&setup).count() > 1 {
            stage.label(pivot + half, (index + 1).to_string()).backed();
        }
    }
    if rotations(&setup).next().is_some() {
        stage.legend(Swatch::Ring(theme::TEXT), "pivot: drag it");
        stage.legend(Swatch::Dashed(theme::DIM), "axis");
    }
}
