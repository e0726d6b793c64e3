//! Lights Out: the rule that chases lights, where that leads, and the algebra that does better.

mod algebra;
mod bits;
mod board;
mod chase;
mod fate;
#[cfg(test)]
mod tests;
mod text;

pub use self::{
    algebra::{PROVEN_NULLITY, Solution, Verdict, solve},
    board::{Board, Cell, Size},
    chase::{Chase, Direction, Step},
    fate::{Fate, Period, fate},
    text::{BadRow, Fault, LONGEST_SIDE},
};
