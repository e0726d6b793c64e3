//! The troll's own map: equal squares, counted from the one where it came in.

use std::hash::BuildHasher;

use bevy_math::{IVec2, Vec2};
use foldhash::quality::FixedState;
use serde::Serialize;

use super::land::Patch;
use crate::algorithms::{
    growing::{Area, Growing},
    paths::{Grid, SIDES},
};

/// What the troll found, suffered and did in one square.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Recollection {
    /// As it last was seen. `None` if it never has been.
    pub found: Option<Patch>,
    pub meals: u8,
    pub drinks: u8,
    pub naps: u8,
    pub frights: u8,
    pub illnesses: u8,
    pub is_claimed: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct MentalMap {
    squares: Growing<Recollection>,
    /// Where it is willing to walk.
    #[serde(skip)]
    grid: Grid,
    /// How many squares hold each kind of patch.
    tally: [u32; Patch::KINDS],
    nests: Vec<IVec2>,
    shuns_wasps: bool,
    /// Each square that holds a landmark.
    #[serde(skip)]
    landmarks: Vec<(IVec2, Patch)>,
    /// A hash of all the squares, kept up as each one changes.
    #[serde(skip)]
    fingerprint: u64,
}

/// In the same time for a million squares as for one.
impl PartialEq for MentalMap {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
            && self.squares.has_grown_like(&other.squares)
            && (self.tally, &self.nests, self.shuns_wasps)
                == (other.tally, &other.nests, other.shuns_wasps)
    }
}

impl MentalMap {
    /// Blank, with room for `area`.
    pub fn new(area: Area) -> Self {
        let squares = Growing::new(area);
        Self {
            grid: Grid::closed(squares.allocated()),
            squares,
            tally: [0; Patch::KINDS],
            nests: Vec::new(),
            shuns_wasps: false,
            landmarks: Vec::new(),
            fingerprint: 0,
        }
    }

    pub fn squares(&self) -> &Growing<Recollection> {
        &self.squares
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn found(&self, square: IVec2) -> Option<Patch> {
        self.squares.get(square).found
    }

    /// How many squares it knows.
    pub fn known(&self) -> u32 {
        self.tally.iter().sum()
    }

    pub fn knows_of(&self, patch: Patch) -> bool {
        self.tally[patch as usize] > 0
    }

    /// Every food, spring, hut and nest that it knows of, in the order of finding.
    pub fn landmarks(&self) -> &[(IVec2, Patch)] {
        &self.landmarks
    }

    /// Changes the memory of a square.
    pub fn revise<R>(&mut self, square: IVec2, change: impl FnOnce(&mut Recollection) -> R) -> R {
        let hash = |memory: Recollection| FixedState::default().hash_one((square, memory));
        let memory = self.squares.entry(square);
        let before = *memory;
        let result = change(memory);
        self.fingerprint ^= hash(before) ^ hash(*memory);
        result
    }

    #[inline]
    pub fn record(&mut self, square: IVec2, patch: Patch) {
        if let Some(old) = self.revise(square, |memory| memory.found.replace(patch)) {
            self.tally[old as usize] -= 1;
            self.nests.retain(|&nest| nest != square);
            self.landmarks.retain(|&(at, _)| at != square);
        }
        if patch.is_landmark() {
            self.landmarks.push((square, patch));
        }
        self.tally[patch as usize] += 1;
        if patch == Patch::Wasps {
            self.nests.push(square);
        }
        if self.grid.area() == self.squares.allocated() {
            self.grid.set(square, self.would_walk(square));
        } else {
            let mut grid = Grid::closed(self.squares.allocated());
            let used = self.squares.used().squares();
            used.filter(|&square| self.would_walk(square))
                .for_each(|square| grid.set(square, true));
            self.grid = grid;
        }
    }

    fn would_walk(&self, square: IVec2) -> bool {
        match self.found(square) {
            Some(Patch::Wasps) => !self.shuns_wasps,
            found => found.is_some_and(Patch::is_walkable),
        }
    }

    /// Closes or opens the squares where it remembers wasps.
    pub fn shun_wasps(&mut self, shuns: bool) {
        if std::mem::replace(&mut self.shuns_wasps, shuns) != shuns {
            for &nest in &self.nests {
                self.grid.set(nest, !shuns);
            }
        }
    }

    pub fn is_hemmed_by_wasps(&self) -> bool {
        self.shuns_wasps && !self.nests.is_empty()
    }

    pub fn unknown_beside(&self, square: IVec2) -> Option<IVec2> {
        let beside = SIDES.map(|side| square + side);
        beside.into_iter().find(|&next| self.found(next).is_none())
    }

    /// Whether a troll's width could go straight from one point to another.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        const HALF_WIDTH: f32 = 0.35;
        let samples = (from.distance(to) / HALF_WIDTH).ceil().max(1.0);
        (0..=samples as u32).all(|sample| {
            let point = from.lerp(to, sample as f32 / samples);
            let [min, max] = [-HALF_WIDTH, HALF_WIDTH].map(|by| (point + by).round().as_ivec2());
            let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
            corners.into_iter().all(|corner| self.grid.is_open(corner))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_are_equal_just_when_their_squares_are() {
        let blank = MentalMap::new(Area::of(IVec2::ZERO).grown(IVec2::ONE));
        let (mut one, mut other) = (blank.clone(), blank);
        let eat = |map: &mut MentalMap, square| map.revise(square, |memory| memory.meals += 1);
        eat(&mut one, IVec2::X);
        eat(&mut other, IVec2::Y);
        assert_ne!(one, other);
        eat(&mut one, IVec2::Y);
        eat(&mut other, IVec2::X);
        assert_eq!(one, other);
    }
}
