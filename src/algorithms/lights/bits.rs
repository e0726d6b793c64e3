//! Vectors over GF(2), where adding is exclusive or, and Gaussian elimination on them.

use std::ops::BitXorAssign;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bits {
    len: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self {
            len,
            words: vec![0; len.div_ceil(64)],
        }
    }

    /// Zero but for one place.
    pub fn unit(len: usize, index: usize) -> Self {
        let mut bits = Self::zeros(len);
        bits.flip(index);
        bits
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn flip(&mut self, index: usize) {
        self.words[index / 64] ^= 1 << (index % 64);
    }

    /// The places that hold a one, in order.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
            let words =
                std::iter::successors(Some(word), without_lowest).take_while(|&word| word != 0);
            words.map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    /// Whether the two share an odd number of ones.
    pub fn dot(&self, other: &Self) -> bool {
        let shared = self
            .words
            .iter()
            .zip(&other.words)
            .map(|(a, b)| (a & b).count_ones());
        shared.sum::<u32>() % 2 == 1
    }

    /// Adds what pressing `presses` does to their own row: each flips itself and both neighbours.
    pub fn add_spread(&mut self, presses: &Self) {
        let word = |index: usize| presses.words.get(index).copied().unwrap_or(0);
        for (index, sum) in self.words.iter_mut().enumerate() {
            let (lower, here, higher) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
            *sum ^= here ^ (here << 1 | lower >> 63) ^ (here >> 1 | higher << 63);
        }
        self.trim();
    }

    /// Moves every bit up one place, and loses the top one.
    pub fn shift_up(&mut self) {
        let mut carry = 0;
        for word in &mut self.words {
            (*word, carry) = (*word << 1 | carry, *word >> 63);
        }
        self.trim();
    }

    fn trim(&mut self) {
        if let (Some(last), spare @ 1..) = (self.words.last_mut(), self.len % 64) {
            *last &= (1 << spare) - 1;
        }
    }
}

impl BitXorAssign<&Self> for Bits {
    fn bitxor_assign(&mut self, other: &Self) {
        self.words
            .iter_mut()
            .zip(&other.words)
            .for_each(|(word, other)| *word ^= other);
    }
}

/// The independent vectors seen so far, in echelon form. Each carries a recipe: which of the
/// vectors that were offered add up to it.
#[derive(Default)]
pub struct Basis {
    rows: Vec<(usize, Bits, Bits)>,
}

impl Basis {
    /// Takes in a vector and its recipe. If it is a sum of earlier ones, gives a recipe for zero.
    pub fn offer(&mut self, vector: Bits, recipe: Bits) -> Option<Bits> {
        let (rest, recipe) = self.reduce(vector, recipe);
        let Some(pivot) = rest.ones().next() else {
            return Some(recipe);
        };
        self.rows.push((pivot, rest, recipe));
        None
    }

    /// Cancels all that it can of `vector`, and adds to `recipe` what that took.
    pub fn reduce(&self, mut vector: Bits, mut recipe: Bits) -> (Bits, Bits) {
        for (pivot, row, ingredients) in &self.rows {
            if vector.get(*pivot) {
                vector ^= row;
                recipe ^= ingredients;
            }
        }
        (vector, recipe)
    }
}
