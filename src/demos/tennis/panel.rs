//! What clicks and keys do.

use bevy::math::DVec2;

use super::{Tennis, TennisAction, TennisSetup, Viewpoint, camera};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    shell::{prelude::*, stage::Lens},
};

/// A click this far out, in points, is taken to mean the nearest spot that is in.
const FORGIVENESS: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Tennis>()
        .on_input(take_input)
        .on_draw(show_spot.after(camera::aim));
}

/// The spot of the court that a point of the screen is on, or nearly on.
pub(super) fn spot_at(lens: &Lens, size: Vec2, point: Vec2) -> Option<DVec2> {
    let level = InfinitePlane3d::new(Vec3::Y);
    let ground = lens
        .ray(point, size)
        .plane_intersection_point(Vec3::ZERO, level)?;
    let pointed = (ground.xz().as_dvec2() * 100.0).round() / 100.0;
    let spot = Side::of(pointed).half().clamp(pointed);
    let seen = lens.project(on_ground(spot).as_vec3(), size)?;
    (seen.distance(point) < FORGIVENESS).then_some(spot)
}

/// Shows what a click would choose.
fn show_spot(mut stage: ResMut<Stage>, input: Res<StageInput>) {
    if let Some(spot) = input
        .hover
        .and_then(|point| spot_at(stage.lens(), stage.size(), point))
    {
        stage
            .world
            .ground_ring(on_ground(spot).as_vec3(), 0.4, 1.5, theme::PINK);
    }
}

fn take_input(
    mut input: ResMut<StageInput>,
    mut controls: ResMut<Controls>,
    stage: Res<Stage>,
    setup: Res<TennisSetup>,
) {
    let spot = input
        .click
        .and_then(|click| spot_at(stage.lens(), stage.size(), click));
    if let Some(DVec2 { x, y: z }) = spot {
        controls.act::<Tennis>(TennisAction::Aim { x, z });
    }
    if input.take(Key::V) {
        let cameras = [
            Viewpoint::Near,
            Viewpoint::Far,
            Viewpoint::Broadcast,
            Viewpoint::Orbit,
        ];
        let next = cameras[(setup.camera as usize + 1) % cameras.len()];
        controls.edit::<Tennis>(move |setup| setup.camera = next);
    }
}
