//! Connect Four on any board from 4×4 to 16×16: the rules, the players and an exact solver.

pub mod bits;
mod board;
mod grid;
pub mod plain;
mod player;
mod simple;
mod size;
pub mod smart;
pub mod solver;
#[cfg(test)]
mod tests;
mod typed;

pub use board::{Board, Cell, Fault, MoveListError};
pub use grid::Grid;
pub use player::{Decision, Effort, Player, Reason};
pub use simple::Simple;
pub use size::{Size, SizeError};
pub use typed::{BadPosition, Position};
