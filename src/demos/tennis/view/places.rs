//! Where things are drawn, and in which colours.

use bevy::math::{DVec2, DVec3};

use crate::{
    algorithms::tennis::court::{Side, on_ground},
    shell::{prelude::*, stage::Lens},
};

pub(super) const FELT: Color32 = theme::rgb(0xe6f542);

pub(super) type Moving<'a> = (&'a Position<DVec3>, &'a Previous<DVec3>);

/// `blend` of the way through the latest tick.
pub(super) fn place((position, previous): Moving, blend: f32) -> Vec3 {
    position.blended(previous, blend).as_vec3()
}

pub(super) fn colour_of(side: Side) -> Color32 {
    [theme::ACCENT, theme::ORANGE][side as usize]
}

/// A ring with a cross through it, on the ground.
pub(super) fn draw_target(marks: &mut Batch, spot: DVec2, colour: Color32) {
    let spot = on_ground(spot).as_vec3();
    marks.ground_ring(spot, 0.4, 2.5, colour);
    for arm in [Vec3::X, Vec3::Z] {
        marks.line(spot - arm * 0.6, spot + arm * 0.6, 2.0, colour);
    }
}

/// The spot of the ground that is under a point of the screen, to the centimetre.
pub(super) fn ground_at(lens: &Lens, size: Vec2, point: Vec2) -> Option<DVec2> {
    let level = InfinitePlane3d::new(Vec3::Y);
    let ground = (lens.ray(point, size)).plane_intersection_point(Vec3::ZERO, level)?;
    Some(to_centimetres(ground.xz().as_dvec2()))
}

/// So that a saved action is short, and can be read.
pub(super) fn to_centimetres(spot: DVec2) -> DVec2 {
    (spot * 100.0).round() / 100.0
}
