//! Place and movement, for every demo that has them. `V` is `Vec2`, `Vec3` or `DVec3`.

use bevy::{math::DVec3, prelude::*, reflect::Reflectable};
use serde::Serialize;

use super::quantity::{Limits, Unit};

/// What places and velocities are measured in.
pub trait Vector: Reflectable + FromReflect + Copy + PartialEq + Default + Serialize {
    /// The point this share of the way from here to `to`.
    fn towards(self, to: Self, share: f32) -> Self;
}

impl Vector for Vec2 {
    fn towards(self, to: Self, share: f32) -> Self {
        self.lerp(to, share)
    }
}

impl Vector for Vec3 {
    fn towards(self, to: Self, share: f32) -> Self {
        self.lerp(to, share)
    }
}

impl Vector for DVec3 {
    fn towards(self, to: Self, share: f32) -> Self {
        self.lerp(to, share.into())
    }
}

/// Where a thing is.
#[derive(
    Component, Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize, Deref, DerefMut,
)]
pub struct Position<V: Vector>(#[reflect(@Unit("m"), @Limits(-2000.0, 2000.0))] pub V);

/// Where it was a tick ago, so that a view can draw it part of the way.
#[derive(
    Component, Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize, Deref, DerefMut,
)]
pub struct Previous<V: Vector>(#[reflect(@Unit("m"))] pub V);

/// How fast it is going, and which way.
#[derive(
    Component, Reflect, Debug, Clone, Copy, PartialEq, Default, Serialize, Deref, DerefMut,
)]
pub struct Velocity<V: Vector>(#[reflect(@Unit("m/s"), @Limits(-200.0, 200.0))] pub V);

impl<V: Vector> Position<V> {
    /// Where to draw it, `blend` of the way through the latest tick.
    pub fn blended(&self, previous: &Previous<V>, blend: f32) -> V {
        previous.0.towards(self.0, blend)
    }
}

/// A thing that has not moved yet.
pub fn standing_at<V: Vector>(place: V) -> (Position<V>, Previous<V>) {
    (Position(place), Previous(place))
}

/// Notes where everything is, before anything moves.
pub fn remember_positions<V: Vector>(mut things: Query<(&Position<V>, &mut Previous<V>)>) {
    for (positions, mut previous) in things.contiguous_iter_mut().into_iter().flatten() {
        for (previous, position) in previous.iter_mut().zip(positions) {
            previous.0 = position.0;
        }
    }
}
