//! The simple players, each a rule of one line.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Grid, bits::Bits};
use crate::algorithms::games::{Game, Move};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Simple {
    Random,
    Leftmost,
    /// The open column nearest the centre, and of two the left one.
    Centre,
    /// The column just played. If there is none, or it is full, any column.
    Copycat,
    /// A winning column, else one that blocks a win, else any column.
    WinOrBlock,
}

impl Simple {
    pub const ALL: [Self; 5] = [
        Self::Random,
        Self::Leftmost,
        Self::Centre,
        Self::Copycat,
        Self::WinOrBlock,
    ];

    /// The game must not have ended.
    #[inline(always)]
    pub fn choose<B: Bits>(self, grid: &Grid<B>, rng: &mut impl Rng) -> Move {
        let side = grid.to_move();
        let by_rule = match self {
            Self::Random => None,
            Self::Leftmost => grid.moves().next(),
            Self::Centre => grid
                .size()
                .centre_out()
                .find(|&column| grid.moves().contains(column)),
            Self::Copycat => grid
                .last_move()
                .filter(|&column| grid.moves().contains(column)),
            Self::WinOrBlock => {
                let win = grid.winning_columns(side).next();
                win.or_else(|| grid.winning_columns(side.other()).next())
            }
        };
        by_rule.unwrap_or_else(|| grid.random_move(rng))
    }

    /// Whether chance plays a part in most of its moves.
    pub fn is_chancy(self) -> bool {
        matches!(self, Self::Random | Self::WinOrBlock)
    }
}
