//! Five-a-side soccer, played by decision trees, with a record of what caused what.

mod carrying;
mod contest;
mod deciding;
pub mod facts;
pub mod game;
pub mod mining;
pub mod pitch;
pub mod possession;
pub mod record;
mod running;
#[cfg(test)]
mod tests;
pub mod tree;

pub const TICKS_A_SECOND: u32 = 60;
/// In seconds.
const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
