//! Two-player games, and the players that win them by imagining games.

pub mod connect_four;
pub mod noughts;
pub mod playout;
pub mod referee;
pub mod steps;
pub mod tally;
pub mod tournament;
pub mod uct;

use std::cmp::Ordering;

use bevy::reflect::Reflect;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A square in noughts and crosses, or a column in Connect Four, counted from 0.
pub type Move = u8;

#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

impl Outcome {
    /// From side A's score and side B's.
    pub fn by_score([a, b]: [u32; 2]) -> Self {
        match a.cmp(&b) {
            Ordering::Greater => Self::Won(Side::A),
            Ordering::Less => Self::Won(Side::B),
            Ordering::Equal => Self::Drawn,
        }
    }

    /// 1 if `side` won, −1 if it lost, and 0 for a draw.
    pub fn value_for(self, side: Side) -> i8 {
        match self {
            Self::Won(winner) if winner == side => 1,
            Self::Won(_) => -1,
            Self::Drawn => 0,
        }
    }
}

/// The rules of a game in which two sides take turns and nothing is hidden.
pub trait Game: Clone {
    fn to_move(&self) -> Side;

    /// How the game ended, or nothing while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The legal moves. There are none once the game has ended.
    fn moves(&self) -> Moves;

    /// Plays one of [`Game::moves`].
    fn play(&mut self, choice: Move);

    /// Any legal move, each as likely as the next. The game must not have ended.
    #[inline]
    fn random_move(&self, rng: &mut impl Rng) -> Move {
        self.moves().choose(rng)
    }

    /// The position that a move leads to.
    #[inline]
    fn after(&self, choice: Move) -> Self {
        let mut next = self.clone();
        next.play(choice);
        next
    }
}

/// A set of up to 16 moves, a bit for each. It yields them from the lowest up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moves(u16);

impl Moves {
    pub const NONE: Self = Self(0);

    /// The moves from 0 to `count` − 1.
    pub fn first(count: u8) -> Self {
        Self(((1_u32 << count) - 1) as u16)
    }

    #[inline]
    pub fn contains(self, choice: Move) -> bool {
        choice < 16 && self.0 >> choice & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One of the moves, each as likely as the next. The set must not be empty.
    #[inline]
    pub fn choose(mut self, rng: &mut impl Rng) -> Move {
        for _ in 0..rng.random_range(0..self.0.count_ones()) {
            self.next();
        }
        self.0.trailing_zeros() as Move
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as Move)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}

#[cfg(test)]
fn seeded(seed: u64) -> rand::rngs::Xoshiro256PlusPlus {
    rand::SeedableRng::seed_from_u64(seed)
}
