//! The troll's legs and eyes: all that passes between the world and its mind.

use bevy_math::{IVec2, Vec2};
use rand::Rng;
use serde::Serialize;

use super::{Land, Method, Mind, Mood, Patch, Personality};
use crate::algorithms::growing::Area;

/// In squares a tick.
const WALK: f32 = 0.22;
const RUN: f32 = 0.33;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Troll {
    /// In paces from where it came in. A square of its map is one pace wide.
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous: Vec2,
    pub facing: Vec2,
    pub walked: f32,
    pub mind: Mind,
    /// It has yet to look round from where it stands.
    pub should_look: bool,
}

impl Troll {
    /// Knowing only the square that it stands in.
    pub fn new(land: &Land) -> Self {
        Self::knowing(land, Area::of(IVec2::ZERO))
    }

    /// With the whole world on its map already.
    pub fn with_full_map(land: &Land) -> Self {
        let (min, size) = (-land.entrance, land.area.size);
        Self::knowing(land, Area { min, size }.grown(IVec2::ONE))
    }

    fn knowing(land: &Land, area: Area) -> Self {
        let mut mind = Mind::new(area);
        for square in area.squares() {
            mind.map.record(square, land.patch(land.entrance + square));
        }
        mind.has_mapped_all = area.count() > 1;
        Self {
            position: Vec2::ZERO,
            previous: Vec2::ZERO,
            facing: Vec2::Y,
            walked: 0.0,
            mind,
            should_look: true,
        }
    }

    pub fn square(&self) -> IVec2 {
        self.position.round().as_ivec2()
    }

    /// One tick. `sight` is in squares.
    pub fn live(
        &mut self,
        land: &Land,
        personality: Personality,
        sight: i32,
        method: Method,
        random: &mut impl Rng,
    ) {
        self.previous = self.position;
        if std::mem::take(&mut self.should_look) {
            self.look(land, sight);
        }
        let Some(aim) = self.mind.think(self.position, personality, method, random) else {
            return;
        };
        let is_fleeing = self.mind.errand.mood() == Mood::Flee;
        let step = (aim - self.position).clamp_length_max(if is_fleeing { RUN } else { WALK });
        self.facing = step.normalize_or(self.facing);
        // One axis at a time, so that it cannot slip between two corners.
        for part in [step.with_y(0.0), step.with_x(0.0)] {
            let (from, to) = (self.square(), (self.position + part).round().as_ivec2());
            let patch = land.patch(land.entrance + to);
            self.mind.notice(to, patch);
            if !patch.is_walkable() {
                break;
            }
            self.position += part;
            self.should_look |= to != from;
            if to != from && patch == Patch::Wasps {
                self.mind.sting(to, personality);
            }
        }
        self.walked += self.position.distance(self.previous);
    }

    fn look(&mut self, land: &Land, sight: i32) {
        let here = self.square();
        let patch = |offset: IVec2| land.patch(land.entrance + here + offset);
        for offset in Area::of(IVec2::ZERO).grown(IVec2::splat(sight)).squares() {
            let steps = offset.abs().max_element();
            let on_the_way = |step| (offset.as_vec2() * step as f32 / steps as f32).round();
            if offset.length_squared() <= sight * (sight + 1)
                && !(1..steps).any(|step| patch(on_the_way(step).as_ivec2()).blocks_sight())
            {
                self.mind.notice(here + offset, patch(offset));
            }
        }
    }
}
