//! Shortest paths on a grid, where a diagonal step costs √2 and no corner is cut.

pub mod best_first;
mod grid;
pub mod ground;
mod jump;
pub mod maze;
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
