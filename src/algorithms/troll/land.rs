//! The world as it really is: rolling ground, and what stands on it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::reflect::Reflect;
use bevy_math::{FloatExt, IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::algorithms::growing::Area;

/// What is at a place.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Patch {
    Ground,
    Sea,
    Wall,
    Tree,
    Spring,
    Shelter,
    Apples,
    Mushrooms,
    /// Purple, and they make a troll ill.
    Berries,
    Wasps,
}

impl Patch {
    pub const KINDS: usize = Self::Wasps as usize + 1;
    pub const FOODS: [Self; 3] = [Self::Apples, Self::Mushrooms, Self::Berries];

    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Sea | Self::Wall | Self::Tree)
    }

    /// Whether it is something to go to, or to keep away from.
    pub fn is_landmark(self) -> bool {
        self.is_walkable() && self != Self::Ground
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Tree)
    }
}

/// Places are in paces from the top left, with the middle of each patch at a whole number.
#[derive(Debug, Clone, Serialize)]
pub struct Land {
    pub area: Area,
    /// Where the troll comes in.
    pub entrance: IVec2,
    /// What lies beyond the edges.
    pub surround: Patch,
    // These follow from the setup and the seed, and never change.
    #[serde(skip)]
    pub(super) patches: Arc<[Patch]>,
    #[serde(skip)]
    pub(super) heights: Arc<[f32]>,
    /// By their places in `patches`.
    pub(super) painted: BTreeMap<usize, Patch>,
}

impl Land {
    #[inline]
    pub fn patch(&self, place: IVec2) -> Patch {
        if !self.area.contains(place) {
            return self.surround;
        }
        let index = self.area.index(place);
        *self.painted.get(&index).unwrap_or(&self.patches[index])
    }

    /// Each square that can be seen from `eye`, up to `sight` squares off, as an offset from it.
    pub fn in_sight(&self, eye: IVec2, sight: i32) -> impl Iterator<Item = (IVec2, Patch)> {
        let is_seen = move |offset: &IVec2| {
            let steps = offset.abs().max_element();
            let on_the_way = |step| (offset.as_vec2() * step as f32 / steps as f32).round();
            let is_blocked = |step| self.patch(eye + on_the_way(step).as_ivec2()).blocks_sight();
            offset.length_squared() <= sight * (sight + 1) && !(1..steps).any(is_blocked)
        };
        let near = Area::of(IVec2::ZERO).grown(IVec2::splat(sight)).squares();
        near.filter(is_seen)
            .map(move |offset| (offset, self.patch(eye + offset)))
    }

    /// Changes a place within the area.
    pub fn paint(&mut self, place: IVec2, patch: Patch) {
        self.painted.insert(self.area.index(place), patch);
    }

    /// Each place that has been painted, and what with.
    pub fn painting(&self) -> impl Iterator<Item = (IVec2, Patch)> {
        (self.painted.iter()).map(|(&index, &patch)| (self.area.square(index), patch))
    }

    /// Above the sea, in paces.
    pub fn height(&self, point: Vec2) -> f32 {
        interpolate(point, |place| {
            let place = place.clamp(IVec2::ZERO, self.area.size - 1);
            let height = self.heights[self.area.index(place)];
            // The shore then falls between a wet place and a dry one, wherever the slope puts it.
            match self.patch(place) {
                Patch::Sea => height.clamp(-0.4, -0.1),
                _ => height.max(0.12),
            }
        })
    }
}

/// A value between the four whole-numbered places round a point.
pub(super) fn interpolate(point: Vec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let (corner, share) = (point.floor().as_ivec2(), point - point.floor());
    let row = |left: IVec2| value(left).lerp(value(left + IVec2::X), share.x);
    row(corner).lerp(row(corner + IVec2::Y), share.y)
}
