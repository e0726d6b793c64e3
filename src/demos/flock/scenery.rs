//! The hills, as a block of land.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use super::{Flock, FlockSetup, Viewpoint, birds::Land};
use crate::{
    algorithms::flock::Landscape,
    shell::prelude::{theme::rgb, *},
};

/// How far the hills are drawn beyond where birds fly.
const MARGIN: f32 = 12.0;
/// A larger land is drawn more coarsely than it is flown over.
const MOST_CELLS: f32 = 48.0;
/// From the valleys to the tops.
const BANDS: [Color32; 4] = [rgb(0x173f44), rgb(0x24603f), rgb(0x54793d), rgb(0x8c8060)];

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>().on_start(build);
}

/// The land is there only while the sky is being shown.
pub(super) fn reveal(land: Query<&mut Visibility, With<Prop>>, setup: Res<FlockSetup>) {
    for mut visibility in land {
        visibility.set_if_neq(match setup.camera {
            Viewpoint::Sky => Visibility::Inherited,
            Viewpoint::Evolution => Visibility::Hidden,
        });
    }
}

/// From the middle of the block to its sides, in metres.
fn reach(land: &Landscape) -> f32 {
    land.half_side + MARGIN
}

fn build(mut commands: Commands, land: Res<Land>, mut surfaces: Surfaces) {
    let reach = reach(&land.0);
    let cell = Landscape::CELL * (2.0 * reach / Landscape::CELL / MOST_CELLS).ceil();
    let half = (reach / cell).round() as i32;
    let ground = |place: Vec2| Vec3::new(place.x, land.0.height(place), place.y);
    commands.spawn(surfaces.prop(hills(half, cell, ground), Finish::Matte));

    let mut model = Model::default();
    // The cut sides of the block of land.
    for (along, turn) in itertools::iproduct!(
        -half..half,
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
    ) {
        let [left, right] = [along, along + 1]
            .map(|along| turn.rotate(IVec2::new(along, half)))
            .map(|at| ground(at.as_vec2() * cell));
        model.face(
            [left.with_y(-5.0), right.with_y(-5.0), right, left],
            rgb(0x4a3d33),
        );
    }
    commands.spawn(surfaces.prop(model, Finish::Matte));
}

/// A sheet of `half` cells each way from the middle, laid over the ground.
fn hills(half: i32, cell: f32, ground: impl Fn(Vec2) -> Vec3) -> Mesh {
    let side = 2.0 * half as f32 * cell;
    let sheet = Plane3d::default().mesh().size(side, side);
    let sheet = sheet.subdivisions(2 * half as u32 - 1).build();
    let level = sheet
        .attribute(Mesh::ATTRIBUTE_POSITION)
        .and_then(|it| it.as_float3());
    let points = level
        .into_iter()
        .flatten()
        .map(|&[x, _, z]| ground(Vec2::new(x, z)));
    let (points, colours): (Vec<_>, Vec<_>) = points.map(|point| (point, colour(point))).unzip();
    sheet
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_computed_smooth_normals()
}

/// By height, and mottled so that the ground can be seen to pass under a bird.
fn colour(point: Vec3) -> Vec4 {
    let mottle = ops::sin(point.x * 12.9 + point.z * point.z * 7.3);
    let band = ((point.y + 1.2 * mottle) / Landscape::RELIEF * 3.0).clamp(0.0, 2.999);
    let colour = BANDS[band as usize].lerp_to_gamma(BANDS[band as usize + 1], band.fract());
    theme::bevy_colour(colour).to_linear().to_vec4()
}
