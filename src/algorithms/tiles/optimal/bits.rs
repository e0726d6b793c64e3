//! Rows of bits, and a way to reorder the bits of 64 rows at once.

use crate::algorithms::memory::Zeroed;

/// 256 bits: what the processor handles in one or two instructions.
pub type Block = [u64; 4];
pub const BLOCK_BITS: usize = 256;

/// Equal rows of bits, all 0 at first.
pub struct BitRows {
    memory: Zeroed,
    /// The length of a row, in blocks.
    blocks: usize,
}

impl BitRows {
    pub fn new(rows: usize, bits: usize) -> Self {
        let blocks = bits.div_ceil(BLOCK_BITS);
        let memory = Zeroed::new(rows * blocks * size_of::<Block>());
        Self { memory, blocks }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.memory.items()[row * self.blocks..][..self.blocks]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [Block] {
        &mut self.memory.items_mut()[row * self.blocks..][..self.blocks]
    }

    /// Sets in row `to` every bit that is set in row `from`.
    #[inline]
    pub fn merge(&mut self, from: usize, to: usize) {
        let span = |row| row * self.blocks..(row + 1) * self.blocks;
        let all: &mut [Block] = self.memory.items_mut();
        let rows = all.get_disjoint_mut([span(from), span(to)]);
        let [from, to] = rows.expect("the rows differ");
        for (to, from) in to.iter_mut().zip(from) {
            *to = or(*to, *from);
        }
    }

    /// The word that holds a bit, which is bit `column % 64` of it.
    #[inline]
    pub fn word(&self, row: usize, column: usize) -> &u64 {
        &self.memory.items()[row * self.blocks * 4 + column / 64]
    }
}

#[inline]
pub fn or(a: Block, b: Block) -> Block {
    std::array::from_fn(|word| a[word] | b[word])
}

/// Reorders the bits of 64 rows in the same way. Moving bits singly would be slow, so the rows are
/// turned on their side: a column of 64 bits becomes one word, and whole words are moved.
pub struct Shuffler {
    before: Vec<[Block; 64]>,
    after: Vec<[Block; 64]>,
}

impl Shuffler {
    pub const ROWS: usize = 64;

    pub fn new(bits: usize) -> Self {
        let squares = vec![[[0; 4]; 64]; bits.div_ceil(BLOCK_BITS)];
        Self {
            before: squares.clone(),
            after: squares,
        }
    }

    /// Prepares for [`Self::merge`] the reordering that takes each bit to `destination(bit)`.
    pub fn plan(bits: usize, destination: impl Fn(usize) -> usize) -> Vec<u16> {
        let word_of = |bit: usize| bit / BLOCK_BITS * BLOCK_BITS + bit % 64 * 4 + bit / 64 % 4;
        let mut sources = vec![0; bits.next_multiple_of(BLOCK_BITS)];
        for bit in 0..sources.len() {
            let to = if bit < bits { destination(bit) } else { bit };
            sources[word_of(to)] = word_of(bit) as u16;
        }
        sources
    }

    /// As [`BitRows::merge`] for up to 64 pairs of rows, reordering the bits on the way.
    #[inline(always)]
    pub fn merge(&mut self, rows: &mut BitRows, pairs: &[(u16, u16)], plan: &[u16]) {
        for (lane, &(from, _)) in pairs.iter().enumerate() {
            for (square, block) in self.before.iter_mut().zip(rows.row(from.into())) {
                square[lane] = *block;
            }
        }
        for square in &mut self.before {
            transpose(square);
        }
        let before = self.before.as_flattened().as_flattened();
        for (square, plan) in self.after.iter_mut().zip(plan.chunks_exact(BLOCK_BITS)) {
            for (word, &source) in square.as_flattened_mut().iter_mut().zip(plan) {
                *word = before[usize::from(source)];
            }
            transpose(square);
        }
        for (lane, &(_, to)) in pairs.iter().enumerate() {
            for (block, square) in rows.row_mut(to.into()).iter_mut().zip(&self.after) {
                *block = or(*block, square[lane]);
            }
        }
    }
}

/// Transposes four 64×64 squares of bits that lie side by side, by exchanging ever smaller quarters.
#[inline(always)]
fn transpose(rows: &mut [Block; 64]) {
    exchange::<32>(rows);
    exchange::<16>(rows);
    exchange::<8>(rows);
    exchange::<4>(rows);
    exchange::<2>(rows);
    exchange::<1>(rows);
}

/// Exchanges the two off-diagonal quarters, `SIDE` bits wide, of each square twice that wide.
#[inline(always)]
fn exchange<const SIDE: usize>(rows: &mut [Block; 64]) {
    // `SIDE` ones and `SIDE` zeros, repeated.
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.as_flattened_mut().split_at_mut(4 * SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = ((*upper >> SIDE) ^ *lower) & low_halves;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}

/// Runs `work`, compiled for 256-bit vectors and one-step bit counts if this processor has them.
/// Only what is inlined into `work` gains.
#[inline(always)]
pub fn with_wide_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has just reported every feature that `wide` enables.
            return unsafe { wide(work) };
        }
    }
    work()
}
