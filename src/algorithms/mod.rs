//! What the demos teach, as plain Rust that knows nothing of the ECS or the window.

pub mod cubes;
pub mod discs;
pub mod disease;
pub mod flipbook;
pub mod flock;
pub mod games;
pub mod grid;
pub mod growing;
pub mod lights;
pub mod markov;
mod memory;
pub mod paths;
pub mod progress;
pub mod pseudocode;
pub mod rhythm;
pub mod shapes;
pub mod soccer;
pub mod statistics;
pub mod tennis;
pub mod tiles;
pub mod timetable;
pub mod triangles;
pub mod troll;
pub mod typed;
pub mod wavefront;
pub mod wireframe;
