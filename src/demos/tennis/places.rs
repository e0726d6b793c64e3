//! Where things are drawn, and in which colours.

use bevy::math::DVec3;

use crate::{algorithms::tennis::court::Side, shell::prelude::*};

pub(super) type Moving<'a> = (&'a Position<DVec3>, &'a Previous<DVec3>);

/// `blend` of the way through the latest tick.
pub(super) fn place((position, previous): Moving, blend: f32) -> Vec3 {
    position.blended(previous, blend).as_vec3()
}

pub(super) fn colour_of(side: Side) -> Color32 {
    [theme::ACCENT, theme::ORANGE][side as usize]
}
