//! What the demos teach, as plain Rust that knows nothing of the ECS or the window.

pub mod lights;
pub mod progress;
pub mod rhythm;
pub mod statistics;
pub mod tennis;
