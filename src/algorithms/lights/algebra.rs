//! The fewest presses, by linear algebra over GF(2).
//!
//! The presses in the top row force all the others, so there are only `width` unknowns. What they
//! leave lit in the bottom row is a linear function of them, and must come to nothing.

use serde::{Deserialize, Serialize};

use super::{
    Board,
    bits::{Basis, Bits},
};

/// With up to this many quiet patterns, every solution is weighed and the answer is proven least.
pub const PROVEN_NULLITY: usize = 24;
/// With more, this many of them are still tried, for an answer that is short if not shortest.
const TRIED_NULLITY: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// How many independent quiet patterns there are: sets of presses that change nothing.
    pub nullity: usize,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Presses {
        presses: Board,
        minimal: bool,
    },
    /// Every press flips an even number of the witness's cells, and an odd number are lit.
    Impossible {
        witness: Board,
    },
}

pub fn solve(board: &Board) -> Solution {
    let (size, zeros) = (board.size(), Bits::zeros(board.size().width));
    let mut basis = Basis::default();
    let columns = echoes(size.width, size.height).enumerate();
    let quiet_tops: Vec<_> = columns
        .filter_map(|(j, echo)| basis.offer(echo, Bits::unit(size.width, j)))
        .collect();
    let dark = Board::dark(size);
    let quiet = |top: &Bits| chase(&dark, top).0;

    let (_, left_over) = chase(board, &zeros);
    let verdict = if let Some(top) = quiet_tops.iter().find(|top| top.dot(&left_over)) {
        // The lights that are left are at the bottom, so the pattern is turned to start there.
        let mut witness = quiet(top);
        witness.rows.reverse();
        Verdict::Impossible { witness }
    } else {
        let (_, top) = basis.reduce(left_over, zeros);
        let minimal = quiet_tops.len() <= PROVEN_NULLITY;
        let tried = if minimal {
            PROVEN_NULLITY
        } else {
            TRIED_NULLITY
        };
        let patterns: Vec<_> = quiet_tops.iter().take(tried).map(quiet).collect();
        Verdict::Presses {
            presses: lightest(chase(board, &top).0, &patterns),
            minimal,
        }
    };
    Solution {
        nullity: quiet_tops.len(),
        verdict,
    }
}

/// The presses that follow from these in the top row, and the lights left in the bottom row.
fn chase(board: &Board, top: &Bits) -> (Board, Bits) {
    let mut rows = vec![top.clone()];
    for (row, lit) in board.rows.iter().enumerate() {
        let mut still_lit = lit.clone();
        still_lit.add_spread(&rows[row]);
        if row > 0 {
            still_lit ^= &rows[row - 1];
        }
        rows.push(still_lit);
    }
    let left_over = rows.remove(board.rows.len());
    (Board { rows }, left_over)
}

/// What a row of presses leaves lit at the end of a chase through `rows` dark rows.
pub(super) fn echo(presses: Bits, rows: usize) -> Bits {
    let (mut above, mut here) = (Bits::zeros(presses.len()), presses);
    for _ in 0..rows {
        above.add_spread(&here);
        std::mem::swap(&mut above, &mut here);
    }
    here
}

/// The echo of each single press. Echoing commutes with spreading, and spreading one press gives
/// it and its two neighbours, so each echo follows from the two before it without a chase.
fn echoes(width: usize, rows: usize) -> impl Iterator<Item = Bits> {
    let first = (Bits::zeros(width), echo(Bits::unit(width, 0), rows));
    let pairs = std::iter::successors(Some(first), |(left, here)| {
        let mut right = left.clone();
        right ^= here;
        right.add_spread(here);
        Some((here.clone(), right))
    });
    pairs.map(|(_, here)| here).take(width)
}

/// Adds to `presses` whichever choice of quiet patterns leaves the fewest.
///
/// A choice flips a cell if it includes an odd number of the patterns that cover that cell. So
/// unpressed minus pressed cells, for every choice at once, is a Walsh–Hadamard transform.
fn lightest(mut presses: Board, patterns: &[Board]) -> Board {
    if patterns.is_empty() {
        return presses;
    }
    let size = presses.size();
    let mut covered_by = vec![0_u32; size.width * size.height];
    for (bit, pattern) in patterns.iter().enumerate() {
        pattern
            .lit()
            .for_each(|cell| covered_by[size.index(cell)] |= 1 << bit);
    }
    let mut saving = vec![0_i32; 1 << patterns.len()];
    for (cell, cover) in size.cells().zip(covered_by) {
        saving[cover as usize] += if presses.is_lit(cell) { -1 } else { 1 };
    }
    walsh_hadamard(&mut saving);

    let most = saving.iter().max();
    let best = saving
        .iter()
        .position(|saving| Some(saving) == most)
        .unwrap_or(0);
    for (_, pattern) in patterns
        .iter()
        .enumerate()
        .filter(|(bit, _)| best >> bit & 1 == 1)
    {
        presses
            .rows
            .iter_mut()
            .zip(&pattern.rows)
            .for_each(|(row, quiet)| *row ^= quiet);
    }
    presses
}

/// Halves first, so that the small transforms stay in the cache.
fn walsh_hadamard(values: &mut [i32]) {
    const SMALL: usize = 1 << 12;
    let butterflies = |block: &mut [i32]| {
        let (low, high) = block.split_at_mut(block.len() / 2);
        low.iter_mut()
            .zip(high)
            .for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
    };
    if values.len() > SMALL {
        values.chunks_mut(values.len() / 2).for_each(walsh_hadamard);
        butterflies(values);
    } else {
        for stage in 1..=values.len().ilog2() {
            values.chunks_exact_mut(1 << stage).for_each(butterflies);
        }
    }
}
