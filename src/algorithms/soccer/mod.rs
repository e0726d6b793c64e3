//! Five-a-side soccer: decision trees, where to run and pass, and a record of what caused what.

pub mod ball;
pub mod explaining;
pub mod facts;
pub mod field;
pub mod flight;
pub mod mining;
pub mod passing;
pub mod pitch;
pub mod positioning;
pub mod possession;
pub mod record;
pub mod stamina;
pub mod standing;
pub mod stock;
pub mod tree;

pub const TICKS_A_SECOND: u32 = 60;
/// In seconds.
pub const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
