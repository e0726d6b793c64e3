//! Turning cubes by any angle while they stay on the lattice.
//!
//! Rounding each turned cube to its nearest cell would put two in some cells and none in others.
//! But a rotation is also three shears (Paeth's method), and a rounded shear slides whole rows by
//! whole cells, so every cube gets a cell of its own.

use bevy_math::IVec3;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    X,
    #[default]
    Y,
    Z,
}

/// A turn about the cell at the origin, anticlockwise when seen from the axis's positive end.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    /// The two coordinates that change.
    plane: [usize; 2],
    quarters: u32,
    /// The slopes of the shears that turn by what is left, at most 45° either way.
    shears: [f64; 2],
}

impl Turn {
    pub fn new(axis: Axis, degrees: f64) -> Self {
        let quarters = (degrees / 90.0).round();
        let rest = (degrees - 90.0 * quarters).to_radians();
        Self {
            plane: [1, 2].map(|offset| (axis as usize + offset) % 3),
            quarters: quarters.rem_euclid(4.0) as u32,
            shears: [-libm::tan(rest / 2.0), libm::sin(rest)],
        }
    }

    #[inline]
    pub fn apply(&self, mut cell: IVec3) -> IVec3 {
        let [mut u, mut v] = self.plane.map(|axis| cell[axis]);
        if self.shears[1] != 0.0 {
            let slide = |slope: f64, row: i32| (slope * f64::from(row)).round() as i32;
            u += slide(self.shears[0], v);
            v += slide(self.shears[1], u);
            u += slide(self.shears[0], v);
        }
        for _ in 0..self.quarters {
            (u, v) = (-v, u);
        }
        (cell[self.plane[0]], cell[self.plane[1]]) = (u, v);
        cell
    }
}
