//! A grid with walls and costly ground, and the distances that are measured on it.

use bevy::reflect::Reflect;
use bevy_math::IVec2;
use serde::{Deserialize, Serialize};

use super::{Grid, Search, Stride, search::STEP_COST};
use crate::algorithms::growing::Area;

/// A length, as a whole number of very small parts of a step, so that equal paths tie exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Serialize)]
pub struct Cost(pub(super) u64);

impl Cost {
    pub fn of(steps: f64) -> Self {
        Self((steps * STEP_COST[0] as f64).round() as u64)
    }

    pub fn steps(self) -> f64 {
        self.0 as f64 / STEP_COST[0] as f64
    }

    pub fn times(self, weight: f64) -> Self {
        Self((self.0 as f64 * weight).round() as u64)
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Directions {
    /// Up, down, left and right.
    Four,
    /// Diagonally too, for √2 steps, but never across a wall's corner.
    Eight,
}

impl Directions {
    /// The length of a path if nothing is in the way: Manhattan or octile distance.
    pub fn distance(self, from: IVec2, to: IVec2) -> Cost {
        let gap = (to - from).abs();
        let (long, short) = (gap.max_element() as u64, gap.min_element() as u64);
        Cost(match self {
            Self::Four => (long + short) * STEP_COST[0],
            Self::Eight => (long - short) * STEP_COST[0] + short * STEP_COST[1],
        })
    }

    /// A bit for each way that may be taken.
    pub(super) fn ways(self) -> u8 {
        match self {
            Self::Four => 0b0101_0101,
            Self::Eight => u8::MAX,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Soil {
    Open,
    Costly,
    Wall,
}

#[derive(Debug, Clone)]
pub struct Ground {
    pub(super) grid: Grid,
    /// Row by row.
    soils: Vec<Soil>,
    pub has_costly: bool,
    /// How many ordinary steps one onto costly ground is worth.
    toll: u64,
    pub directions: Directions,
}

impl Ground {
    pub fn new(area: Area, soils: Vec<Soil>, toll: u64, directions: Directions) -> Self {
        Self {
            grid: Grid::new(area, |square| soils[area.index(square)] != Soil::Wall),
            has_costly: soils.contains(&Soil::Costly),
            soils,
            toll,
            directions,
        }
    }

    pub fn area(&self) -> Area {
        self.grid.area()
    }

    pub fn soil(&self, square: IVec2) -> Soil {
        self.soils[self.area().index(square)]
    }

    /// The square itself, unless it is a wall or off the grid.
    pub fn nearest_open(&self, to: IVec2) -> Option<IVec2> {
        let open = (self.area().squares()).filter(|&square| self.grid.is_open(square));
        let gap = |square: &IVec2| (square.as_dvec2() - to.as_dvec2()).length_squared() as u64;
        (self.grid.is_open(to).then_some(to)).or_else(|| open.min_by_key(gap))
    }

    /// Two squares with a long path between them, the one on the left first.
    pub fn far_apart(&self) -> Option<[IVec2; 2]> {
        let mut search = Search::default();
        let mut furthest = |from| {
            search.begin(&self.grid, from, None, Stride::Step);
            std::iter::from_fn(|| search.examine(&self.grid)).last()
        };
        let one = furthest(self.nearest_open(self.area().size / 2)?)?;
        let mut ends = [one, furthest(one)?];
        ends.sort_by_key(|end| end.x);
        Some(ends)
    }

    /// Of a step between neighbours.
    pub fn cost(&self, from: IVec2, to: IVec2) -> Cost {
        let step = STEP_COST[usize::from(from.x != to.x && from.y != to.y)];
        Cost(
            step * if self.soil(to) == Soil::Costly {
                self.toll
            } else {
                1
            },
        )
    }

    /// Of a path through these neighbouring squares.
    pub fn length(&self, path: &[IVec2]) -> Cost {
        let steps = path.windows(2).map(|pair| self.cost(pair[0], pair[1]));
        steps.fold(Cost::default(), |sum, step| sum + step)
    }

    /// "C4" on a grid that the alphabet can span, and else "120,45", counted from 0 as maps do.
    pub fn name(&self, square: IVec2) -> String {
        match self.is_lettered() {
            true => format!("{}{}", char::from(b'A' + square.x as u8), square.y + 1),
            false => format!("{},{}", square.x, square.y),
        }
    }

    pub fn is_lettered(&self) -> bool {
        self.area().size.x <= 26
    }
}
