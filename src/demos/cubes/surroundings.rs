//! The plain that the cubes stand on, and the sky over it.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::f32::consts::TAU;

use itertools::Itertools;

use super::{CubesSetup, Look};
use crate::{
    algorithms::cubes::{REACH, outline::Outline},
    shell::prelude::{theme::rgb, *},
};

/// Beyond any cube, from wherever in the world it is seen.
const HORIZON: f32 = 4.0 * REACH as f32;

struct Palette {
    /// The ground under the cubes, and the rest of it.
    plot: Color32,
    plain: Color32,
    horizon: Color32,
    zenith: Color32,
}

impl Palette {
    fn of(look: Look) -> Self {
        let [plot, plain, horizon, zenith] = match look {
            Look::Wire | Look::Outline => [0xa2a8b3, 0xb0b5bf, 0xd3d7de, 0xb9bfca],
            Look::Solid => [0x7fae62, 0x67975a, 0xcfe3f2, 0x4f8fd0],
        }
        .map(rgb);
        Self {
            plot,
            plain,
            horizon,
            zenith,
        }
    }
}

#[derive(Component)]
pub struct Sky;

pub fn spawn(commands: &mut Commands, surfaces: &mut Surfaces, outline: &Outline, look: Look) {
    let palette = Palette::of(look);
    commands.spawn((Sky, surfaces.prop(sky(&palette), Finish::Flat)));
    if let Some(plot) = plot(outline, palette.plot) {
        let finish = if look == Look::Solid {
            Finish::Matte
        } else {
            Finish::Flat
        };
        commands.spawn(surfaces.prop(plot, finish));
    }
}

/// Keeps the horizon level with the eye, where level rows meet. All below it is the plain.
pub fn follow(
    mut sky: Single<&mut Transform, With<Sky>>,
    mut stage: ResMut<Stage>,
    setup: Res<CubesSetup>,
) {
    sky.translation = stage.lens().pose.translation;
    stage.backdrop = Palette::of(setup.look).plain;
}

/// A low cone, seen from inside.
fn sky(palette: &Palette) -> Model {
    const SIDES: u32 = 16;
    let rim =
        (0..SIDES).map(|side| Quat::from_rotation_y(TAU * side as f32 / SIDES as f32) * Vec3::X);
    let mut model = Model::default();
    for (one, next) in rim.circular_tuple_windows() {
        model.shaded_face(&[
            (next * HORIZON, palette.horizon),
            (one * HORIZON, palette.horizon),
            (Vec3::Y * HORIZON / 3.0, palette.zenith),
        ]);
    }
    model
}

/// A patch of ground under the cubes, to show where they stand. It is left out if any are buried.
fn plot(outline: &Outline, colour: Color32) -> Option<Model> {
    const BORDER: f32 = 3.0;
    /// Keeps it from hiding the edges that lie on it.
    const SUNK: f32 = 0.02;
    let corners = outline.surface_lines.iter().flatten().copied();
    let (low, high) = (
        corners.clone().reduce(IVec3::min)?,
        corners.reduce(IVec3::max)?,
    );
    let area = Rect::from_corners(low.xz().as_vec2(), high.xz().as_vec2()).inflate(BORDER);
    let mut model = Model::default();
    model.floor(area, -SUNK, colour);
    (low.y >= 0).then_some(model)
}
