//! Birds that steer by five urges, hawks that hunt them, and the evolution of the urges' weights.
//!
//! Lengths are in metres, with y up and the origin in the middle of the land.

mod bird;
mod genes;
pub mod hawk;
mod landscape;
mod sky;
#[cfg(test)]
mod tests;
pub mod trial;

pub use self::{
    bird::{Bird, HAWK_SIGHT, MOST_ACCELERATION, NEIGHBOURS, Species},
    genes::{Genes, Nest, Spread, Urge},
    landscape::Landscape,
    sky::Sky,
};

/// In seconds.
pub const TICK: f32 = 1.0 / 60.0;
