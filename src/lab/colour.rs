//! A colour as a scene writes it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// One of the theme's colours, or any other by its red, green and blue.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Colour {
    #[default]
    Blue,
    Orange,
    Green,
    Red,
    Yellow,
    Pink,
    White,
    Rgb(u8, u8, u8),
}

impl Colour {
    pub const NAMED: [Self; 7] = [
        Self::Blue,
        Self::Orange,
        Self::Green,
        Self::Red,
        Self::Yellow,
        Self::Pink,
        Self::White,
    ];

    /// As it reads in a sentence.
    pub fn name(self) -> String {
        match self {
            Self::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
            named => format!("{named:?}").to_lowercase(),
        }
    }
}
