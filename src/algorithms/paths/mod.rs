//! Shortest paths on a grid: eight neighbours, diagonals cost √2, and no corner is cut.

mod grid;
mod jump;
pub mod moving_ai;
mod regions;
mod search;
#[cfg(test)]
mod tests;

pub use self::{
    grid::{Grid, SIDES},
    regions::Regions,
    search::{Search, Stride},
};
