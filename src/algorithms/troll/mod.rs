//! A troll that maps a world, lives in it and learns from it.
//!
//! Only the body, [`Troll`], is ever given the [`Land`]. It tells the [`Mind`] what it senses, and
//! the mind decides from its map alone.

mod body;
mod character;
mod land;
mod map;
mod mind;
mod planner;
#[cfg(test)]
mod tests;
mod worlds;

pub use self::{
    body::Troll,
    character::{Deed, Needs, Opinions, Personality},
    land::{Land, Patch},
    map::{Memory, MentalMap},
    mind::{Errand, Mind, Mood, News, Task},
    planner::{Method, Planner},
    worlds::Landscape,
};
