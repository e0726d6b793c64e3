//! Moves what is drawn smoothly towards where it belongs.

use bevy::{ecs::system::SystemParam, math::NormedVectorSpace, prelude::*};

use super::wake::Wake;
use crate::lab::session::{Playhead, ReducedMotion};

/// Nearer than this is there. It is under a pixel, whether the unit is a cell or a whole picture.
const ARRIVED: f32 = 0.002;

/// Moves what is drawn smoothly to where it belongs, and snaps after a seek.
#[derive(SystemParam)]
pub struct Easing<'w> {
    playhead: Res<'w, Playhead>,
    wake: ResMut<'w, Wake>,
    reduced_motion: Option<Res<'w, ReducedMotion>>,
}

impl Easing<'_> {
    /// Halves the gap every `half_life` seconds, and keeps frames coming until it has closed.
    /// After a seek it closes at once.
    pub fn approach<V: NormedVectorSpace<Scalar = f32>>(
        &mut self,
        value: &mut V,
        wanted: V,
        half_life: f32,
    ) {
        if value.distance(wanted) < ARRIVED || self.reduced_motion.is_some() {
            *value = wanted;
        } else {
            *value = value.lerp(wanted, self.playhead.ease(half_life));
            self.wake.now();
        }
    }
}
