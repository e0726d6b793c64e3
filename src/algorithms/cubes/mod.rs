//! Worlds of unit cubes: how they are written ([`plan`]), the lines and faces that show them
//! ([`outline`]), and getting about among them ([`walk`]).
//!
//! The cube in cell `(x, y, z)` fills the space from there to `(x + 1, y + 1, z + 1)`. `y` is up.

pub mod outline;
pub mod plan;
#[cfg(test)]
mod tests;
pub mod turn;
pub mod walk;

use bevy_math::IVec3;

/// No coordinate of a cube is further from zero than this.
pub const REACH: i32 = 100_000;
/// The bits of a coordinate in a [`Key`].
const BITS: u32 = 18;

/// A cell as one number. Keys sort into rows along `x`, in which neighbours differ by one.
type Key = u64;

fn pack(cell: IVec3) -> Key {
    let [x, y, z] = (cell + (1 << (BITS - 1)))
        .to_array()
        .map(|part| part as u64);
    (z << BITS | y) << BITS | x
}

fn unpack(key: Key) -> IVec3 {
    let parts = [0, 1, 2].map(|axis| (key >> (axis * BITS)) as i32 & ((1 << BITS) - 1));
    IVec3::from(parts) - (1 << (BITS - 1))
}

fn in_reach(cell: IVec3) -> bool {
    cell.min_element() >= -REACH && cell.max_element() <= REACH
}

/// A set of cells, each holding a cube.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cubes {
    /// Sorted, with no repeats.
    keys: Vec<Key>,
}

impl Cubes {
    /// The cells must be within [`REACH`].
    fn new(cells: impl Iterator<Item = IVec3>) -> Self {
        let mut keys: Vec<_> = cells.map(pack).collect();
        keys.sort_unstable();
        keys.dedup();
        Self { keys }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn contains(&self, cell: IVec3) -> bool {
        in_reach(cell) && self.keys.binary_search(&pack(cell)).is_ok()
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec3> + '_ {
        self.keys.iter().copied().map(unpack)
    }

    /// A number that differs between any two worlds, but for a remote chance.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.keys))
    }
}
