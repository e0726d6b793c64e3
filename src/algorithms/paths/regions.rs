//! The parts of a grid between which there is no path.

use bevy_math::IVec2;

use super::grid::{Grid, SIDES};
use crate::algorithms::growing::Area;

pub struct Regions {
    area: Area,
    /// Each square's region, from 1, or 0 if it is closed.
    numbers: Vec<u32>,
    largest: u32,
}

impl Regions {
    pub fn of(grid: &Grid) -> Self {
        let area = grid.area();
        let mut numbers = vec![0; area.count()];
        let (mut count, mut largest, mut most) = (0, u32::MAX, 0);
        let mut stack = Vec::new();
        for seed in area.squares() {
            let mut size = 0;
            stack.push(seed);
            // With no corner cut, a diagonal joins nothing that the sides do not.
            while let Some(square) = stack.pop() {
                if grid.is_open(square) && numbers[area.index(square)] == 0 {
                    numbers[area.index(square)] = count + 1;
                    size += 1;
                    stack.extend(SIDES.map(|side| square + side));
                }
            }
            count += u32::from(size > 0);
            if size > most {
                (largest, most) = (count, size);
            }
        }
        Self {
            area,
            numbers,
            largest,
        }
    }

    /// Whether a path joins two squares of the grid.
    pub fn join(&self, one: IVec2, other: IVec2) -> bool {
        let [one, other] = [one, other].map(|square| self.numbers[self.area.index(square)]);
        one == other && one != 0
    }

    /// The squares of the largest region.
    pub fn largest(&self) -> impl Iterator<Item = IVec2> {
        let numbered = self.area.squares().zip(&self.numbers);
        numbered.filter_map(|(square, &number)| (number == self.largest).then_some(square))
    }
}
