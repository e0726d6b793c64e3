//! Worlds of unit cubes: how they are written ([`plan`]), the lines and faces that show them
//! ([`outline`]), and getting about among them ([`walk`]).
//!
//! The cube in cell `(x, y, z)` fills the space from there to `(x + 1, y + 1, z + 1)`. `y` is up.

mod colour;
pub mod outline;
pub mod plan;
#[cfg(test)]
mod tests;
pub mod turn;
pub mod walk;

use bevy_math::IVec3;

pub use self::colour::Colour;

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

/// A cube as one number: the [`Key`] of its cell, with its colour in the bits above.
type Cube = u64;

fn cube(cell: IVec3, colour: Colour) -> Cube {
    (colour as u64) << (3 * BITS) | pack(cell)
}

fn key_of(cube: Cube) -> Key {
    cube & ((1 << (3 * BITS)) - 1)
}

fn colour_of(cube: Cube) -> Colour {
    Colour::ALL[(cube >> (3 * BITS)) as usize]
}

/// A set of cells, each holding a cube of some colour.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cubes {
    /// Sorted by their keys, with no key repeated.
    cubes: Vec<Cube>,
}

impl Cubes {
    /// The cells must be within [`REACH`]. One that comes twice has its later colour.
    fn new(cells: impl Iterator<Item = (IVec3, Colour)>) -> Self {
        let mut cubes: Vec<_> = cells.map(|(cell, colour)| cube(cell, colour)).collect();
        cubes.reverse();
        cubes.sort_by_key(|&cube| key_of(cube));
        cubes.dedup_by_key(|cube| key_of(*cube));
        Self { cubes }
    }

    fn plain(cells: impl Iterator<Item = IVec3>) -> Self {
        Self::new(cells.map(|cell| (cell, Colour::Plain)))
    }

    /// Every cube in another cell. No two may go to the same one.
    fn moved(&self, to: impl Fn(IVec3) -> IVec3) -> Self {
        let moved = |&old: &Cube| old - key_of(old) + pack(to(unpack(old)));
        let mut cubes: Vec<_> = self.cubes.iter().map(moved).collect();
        cubes.sort_unstable_by_key(|&cube| key_of(cube));
        Self { cubes }
    }

    pub fn len(&self) -> usize {
        self.cubes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cubes.is_empty()
    }

    /// The cubes from this cell's onwards, if it has one.
    fn starting_at(&self, cell: IVec3) -> Option<&[Cube]> {
        let key = in_reach(cell).then(|| pack(cell))?;
        let place = self.cubes.binary_search_by_key(&key, |&cube| key_of(cube));
        Some(&self.cubes[place.ok()?..])
    }

    pub fn contains(&self, cell: IVec3) -> bool {
        self.starting_at(cell).is_some()
    }

    /// Of the cube in this cell, if there is one.
    pub fn colour(&self, cell: IVec3) -> Option<Colour> {
        Some(colour_of(self.starting_at(cell)?[0]))
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec3> + '_ {
        self.cubes.iter().copied().map(unpack)
    }

    /// A number that differs between any two worlds, but for a remote chance.
    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.cubes))
    }
}
