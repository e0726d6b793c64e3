//! The width and height of a board.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::bits::Bits;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("a size is written as width x height, such as 7x6")]
    Unreadable,
    #[error("the width and the height must each be from 4 to 16")]
    OutOfRange,
}

impl Size {
    pub const STANDARD: Self = Self {
        width: 7,
        height: 6,
    };
    pub const SIDES: RangeInclusive<u8> = 4..=16;

    pub fn new(width: u8, height: u8) -> Result<Self, SizeError> {
        if Self::SIDES.contains(&width) && Self::SIDES.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(SizeError::OutOfRange)
        }
    }

    #[inline(always)]
    pub fn width(self) -> u8 {
        self.width
    }

    #[inline(always)]
    pub fn height(self) -> u8 {
        self.height
    }

    pub fn cells(self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    /// The columns from the centre outwards; of two that are equally near, the left one first.
    #[inline]
    pub fn centre_out(self) -> impl Iterator<Item = u8> {
        (0..self.width).rev().map(move |i| match i % 2 {
            0 => self.width - 1 - i / 2,
            _ => i / 2,
        })
    }

    /// Whether a bitboard of this size is a single `u64`.
    pub fn fits_a_word(self) -> bool {
        u32::from(self.width) * self.stride() <= u64::BITS
    }

    /// The bits from one column of a bitboard to the next.
    #[inline(always)]
    pub(super) fn stride(self) -> u32 {
        u32::from(self.height) + 1
    }

    /// The bitboard of every cell in `rows`, counted from the bottom.
    pub(super) fn rows<B: Bits>(self, rows: impl IntoIterator<Item = u8>) -> B {
        let cells = rows.into_iter().flat_map(|row| {
            (0..self.width.into()).map(move |column: u32| column * self.stride() + u32::from(row))
        });
        cells.fold(B::EMPTY, |set, cell| set | B::only(cell))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .ok_or(SizeError::Unreadable)?;
        let side = |text: &str| {
            let number: u64 = text.trim().parse().map_err(|_| SizeError::Unreadable)?;
            u8::try_from(number).map_err(|_| SizeError::OutOfRange)
        };
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
