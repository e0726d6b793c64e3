//! A troll's worlds, the map that it makes of one, and its searches of that map.

mod character;
mod land;
mod map;
mod planner;
mod worlds;

pub use self::{
    character::{Deed, Personality},
    land::{Land, Patch},
    map::{MentalMap, Recollection},
    planner::{Method, Planner},
    worlds::Landscape,
};
