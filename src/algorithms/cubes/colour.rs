//! The colours that a cube can have.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Colour {
    /// No colour has been given, so the look chooses one.
    #[default]
    Plain,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Brown,
    Grey,
    White,
}

impl Colour {
    /// In the order of their declaration.
    pub const ALL: [Self; 10] = [
        Self::Plain,
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Blue,
        Self::Purple,
        Self::Brown,
        Self::Grey,
        Self::White,
    ];
}
