//! The hills, as a block of land.

use super::{Flock, sim::Land};
use crate::{
    algorithms::flock::Landscape,
    shell::prelude::{theme::rgb, *},
};

/// How far the hills are drawn beyond where birds fly.
const MARGIN: f32 = 20.0;
/// A larger land is drawn more coarsely than it is flown over.
const MOST_CELLS: f32 = 48.0;
/// From the valleys to the tops.
const BANDS: [Color32; 4] = [rgb(0x1c3f3a), rgb(0x2b5a3c), rgb(0x4d6b42), rgb(0x77735c)];

pub(super) fn plugin(app: &mut App) {
    app.show::<Flock>().on_start(build);
}

fn build(mut commands: Commands, land: Res<Land>, mut surfaces: Surfaces) {
    let reach = land.0.half_side + MARGIN;
    let cell = Landscape::CELL * (2.0 * reach / Landscape::CELL / MOST_CELLS).ceil();
    let half = (reach / cell).ceil() as i32;
    let corner = |x: i32, z: i32| {
        let place = IVec2::new(x, z).as_vec2() * cell;
        let height = land.0.height(place);
        let band = (height / Landscape::RELIEF * 3.0).clamp(0.0, 2.999);
        (
            Vec3::new(place.x, height, place.y),
            BANDS[band as usize].lerp_to_gamma(BANDS[band as usize + 1], band.fract()),
        )
    };
    let mut model = Model::default();
    for (x, z) in itertools::iproduct!(-half..half, -half..half) {
        model.shaded_face(&[corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)]);
        model.shaded_face(&[corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)]);
    }
    // The cut sides of the block of land.
    for (along, turn) in itertools::iproduct!(
        -half..half,
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
    ) {
        let [left, right] = [along, along + 1]
            .map(|along| turn.rotate(IVec2::new(along, half)))
            .map(|at| corner(at.x, at.y).0);
        model.face(
            [left.with_y(-5.0), right.with_y(-5.0), right, left],
            rgb(0x4a3d33),
        );
    }
    commands.spawn(surfaces.prop(model, Finish::Matte));
}
