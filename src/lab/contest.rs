//! What a demo states, so that its players can meet in a tournament.

use bevy::prelude::*;

use super::random::Stream;
pub use crate::algorithms::games::{Outcome, Side};

/// How a scene of a demo is one game between two players.
#[derive(Debug, Clone, Copy)]
pub struct Contest {
    /// The paths of the choices of who plays side A, which starts, and side B. Each takes a script.
    pub seats: [&'static str; 2],
    /// The settings that make a scene one game, as paths and RON.
    pub settings: &'static [(&'static str, &'static str)],
    /// How the game has ended, once it has. It is asked after every tick.
    pub outcome: fn(&World) -> Option<Outcome>,
    /// How the game stands, in a few words, with side A first: "2–1".
    pub score: fn(&World) -> String,
    /// For a game that can start after some random moves.
    pub opening: Option<Opening>,
    /// For a game that programs can enter.
    pub protocol: Option<Protocol>,
}

/// How a game starts after some random moves.
#[derive(Debug, Clone, Copy)]
pub struct Opening {
    /// The path of the setting that holds them, as text.
    pub path: &'static str,
    /// The most that can be asked for.
    pub most: u8,
    /// That text, given a run at its start and the number of moves.
    pub make: fn(&World, u8, &mut Stream) -> String,
}

/// How a program plays. It sits where a person would.
#[derive(Debug, Clone, Copy)]
pub struct Protocol {
    /// While the run rests: whose turn it is, and the line that they are sent.
    pub prompt: fn(&World) -> (Side, String),
    /// The action that an answer stands for, as RON, or a sentence on why it will not do.
    pub action: fn(&World, &str) -> Result<String, String>,
}
