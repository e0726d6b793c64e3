//! A 2D array with signed coordinates that grows as cheaply to the left as to the right.

use bevy_math::IVec2;
use serde::Serialize;

const LEAST_MARGIN: IVec2 = IVec2::splat(2);

/// A rectangle of squares. `y` runs down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Area {
    pub min: IVec2,
    pub size: IVec2,
}

impl Area {
    /// With its top left square at the origin.
    pub fn sized(size: IVec2) -> Self {
        let min = IVec2::ZERO;
        Self { min, size }
    }

    pub fn of(square: IVec2) -> Self {
        Self {
            min: square,
            size: IVec2::ONE,
        }
    }

    /// Just past the bottom right square.
    pub fn end(self) -> IVec2 {
        self.min + self.size
    }

    pub fn count(self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    #[inline]
    pub fn contains(self, square: IVec2) -> bool {
        square.cmpge(self.min).all() && square.cmplt(self.end()).all()
    }

    /// A square's place, counting row by row.
    #[inline]
    pub fn index(self, square: IVec2) -> usize {
        ((square.y - self.min.y) * self.size.x + square.x - self.min.x) as usize
    }

    pub fn square(self, index: usize) -> IVec2 {
        self.min + IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.min.x..self.end().x).map(move |x| IVec2::new(x, y));
        (self.min.y..self.end().y).flat_map(row)
    }

    /// With this margin on every side.
    pub fn grown(self, margin: IVec2) -> Self {
        Self {
            min: self.min - margin,
            size: self.size + 2 * margin,
        }
    }

    fn including(self, square: IVec2) -> Self {
        let min = self.min.min(square);
        let size = self.end().max(square + 1) - min;
        Self { min, size }
    }
}

/// Keeps its contents in the middle of a larger allocation, and moves them only when they reach
/// its edge.
#[derive(Debug, Clone, Serialize)]
pub struct Growing<T> {
    cells: Vec<T>,
    used: Area,
    allocated: Area,
    outgrown: Vec<Area>,
    copied: u64,
    shifted: u64,
}

impl<T: Copy + Default> Growing<T> {
    /// Starts with default values in `used`.
    pub fn new(used: Area) -> Self {
        let allocated = used.grown(LEAST_MARGIN);
        Self {
            cells: vec![T::default(); allocated.count()],
            used,
            allocated,
            outgrown: Vec::new(),
            copied: 0,
            shifted: 0,
        }
    }

    /// Spare room in proportion to the contents makes regrowths ever rarer.
    fn room_for(used: Area) -> Area {
        used.grown((used.size / 4).max(LEAST_MARGIN))
    }

    /// The default, wherever nothing has been put.
    #[inline]
    pub fn get(&self, square: IVec2) -> T {
        match self.used.contains(square) {
            true => self.cells[self.allocated.index(square)],
            false => T::default(),
        }
    }

    /// Grows to hold the square if it must.
    pub fn entry(&mut self, square: IVec2) -> &mut T {
        if !self.used.contains(square) {
            self.shifted += self.used.count() as u64;
            let wanted = self.used.including(square);
            if !self.allocated.contains(square) {
                self.move_to(Self::room_for(wanted));
            }
            self.used = wanted;
        }
        &mut self.cells[self.allocated.index(square)]
    }

    fn move_to(&mut self, room: Area) {
        let mut cells = vec![T::default(); room.count()];
        let width = self.used.size.x as usize;
        for y in self.used.min.y..self.used.end().y {
            let first = self.used.min.with_y(y);
            let row = &self.cells[self.allocated.index(first)..][..width];
            cells[room.index(first)..][..width].copy_from_slice(row);
        }
        self.copied += self.used.count() as u64;
        self.outgrown.push(self.allocated);
        (self.cells, self.allocated) = (cells, room);
    }

    /// Whether the two are the same in all but their contents.
    pub fn has_grown_like(&self, other: &Self) -> bool {
        let sizes = |it: &Self| (it.used, it.allocated, it.copied, it.shifted);
        sizes(self) == sizes(other) && self.outgrown == other.outgrown
    }

    /// The smallest rectangle round the contents.
    pub fn used(&self) -> Area {
        self.used
    }

    pub fn allocated(&self) -> Area {
        self.allocated
    }

    /// The earlier allocations, oldest first.
    pub fn outgrown(&self) -> &[Area] {
        &self.outgrown
    }

    /// Cells copied in all regrowths.
    pub fn copied(&self) -> u64 {
        self.copied
    }

    /// What an array with no spare room would have copied, by shifting on every growth.
    pub fn shifted(&self) -> u64 {
        self.shifted
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_holds_what_a_hash_map_holds_and_regrows_round_its_contents() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut array, mut model) = (Growing::new(Area::of(IVec2::ZERO)), HashMap::new());
        let mut square = IVec2::ZERO;
        for value in 1..5000 {
            square += IVec2::new(random.random_range(-3..=3), random.random_range(-3..=3));
            let before = array.allocated();
            *array.entry(square) = value;
            model.insert(square, value);
            let (used, room) = (array.used(), array.allocated());
            assert!(room == before || used.min - room.min == room.end() - used.end());
        }
        for square in array.allocated().grown(IVec2::ONE).squares() {
            assert_eq!(array.get(square), model.get(&square).copied().unwrap_or(0));
        }
    }

    #[test]
    fn growth_costs_the_same_every_way_and_far_less_than_shifting() {
        let costs = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|way| {
            let mut array = Growing::new(Area::of(IVec2::ZERO));
            (0..1000).for_each(|step| *array.entry(way * step) = true);
            (array.copied(), array.shifted())
        });
        assert_eq!(costs, [costs[0]; 4]);
        assert!(costs[0].0 < 5 * 1000);
        assert_eq!(costs[0].1, 999 * 1000 / 2);
    }
}
