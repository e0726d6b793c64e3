//! Bitboards: a set of cells as a row of bits, so that one shift looks along every line at once.
//!
//! Cells are numbered up each column in turn, with one unused bit above each column. That gap
//! stops a line from running off the top of one column into the bottom of the next.

use std::{
    array,
    ops::{BitAnd, BitOr, Not, Shl, Shr},
};

use serde::{Deserialize, Serialize};

/// A bitboard. Shifts are by 1 to 63 places.
pub trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    /// The set that is `pattern` from `cell` onwards.
    fn placed(pattern: u64, cell: u32) -> Self;

    #[inline(always)]
    fn only(cell: u32) -> Self {
        Self::placed(1, cell)
    }

    /// The lowest cell of the set.
    fn first(self) -> Option<u32>;
}

/// How far apart neighbouring cells are, upwards, across and along both diagonals, if the columns
/// are `stride` bits apart.
#[inline(always)]
pub fn steps(stride: u32) -> [u32; 4] {
    [1, stride, stride - 1, stride + 1]
}

/// The first cell of each four in a row within `cells`, in the direction of `step`.
#[inline(always)]
pub fn line_starts<B: Bits>(cells: B, step: u32) -> B {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// All four cells of each line that begins at one of `starts`.
#[inline(always)]
pub fn line_cells<B: Bits>(starts: B, step: u32) -> B {
    let pairs = starts | (starts << step);
    pairs | (pairs << (2 * step))
}

/// The union of what `along` gives for each of the four directions.
#[inline(always)]
pub fn any_direction<B: Bits>(stride: u32, along: impl Fn(u32) -> B) -> B {
    let [up, across, falling, rising] = steps(stride);
    along(up) | along(across) | along(falling) | along(rising)
}

#[inline(always)]
pub fn has_four<B: Bits>(cells: B, stride: u32) -> bool {
    any_direction(stride, |step| line_starts(cells, step)) != B::EMPTY
}

/// The cells that would give `discs` four in a row. Some may be taken or off the board.
#[inline(always)]
pub fn winning_cells<B: Bits>(discs: B, stride: u32) -> B {
    let along = |step: u32| {
        let two_before = (discs << step) & (discs << (2 * step));
        let two_after = (discs >> step) & (discs >> (2 * step));
        two_before & ((discs << (3 * step)) | (discs >> step))
            | two_after & ((discs >> (3 * step)) | (discs << step))
    };
    let on_top = (discs << 1) & (discs << 2) & (discs << 3);
    on_top | along(stride) | along(stride - 1) | along(stride + 1)
}

impl Bits for u64 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn placed(pattern: u64, cell: u32) -> Self {
        pattern << cell
    }

    #[inline(always)]
    fn first(self) -> Option<u32> {
        (self != 0).then(|| self.trailing_zeros())
    }
}

const WORDS: usize = 5;

/// Enough bits for the largest board, which has 16 columns of 17. The lowest word comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wide([u64; WORDS]);

impl Wide {
    /// The word at `index`, or 0 beyond either end.
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl Bits for Wide {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn placed(pattern: u64, cell: u32) -> Self {
        let (word, shifted) = (cell as usize / 64, u128::from(pattern) << (cell % 64));
        Self(array::from_fn(|i| match i.wrapping_sub(word) {
            0 => shifted as u64,
            1 => (shifted >> 64) as u64,
            _ => 0,
        }))
    }

    #[inline]
    fn first(self) -> Option<u32> {
        (0..)
            .zip(self.0)
            .find_map(|(i, word)| Some(64 * i + word.first()?))
    }
}

impl BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|i| !self.0[i]))
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: u32) -> Self {
        Self(array::from_fn(|i| {
            self.0[i] << places | self.word(i.wrapping_sub(1)) >> (64 - places)
        }))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: u32) -> Self {
        Self(array::from_fn(|i| {
            self.0[i] >> places | self.word(i + 1) << (64 - places)
        }))
    }
}
