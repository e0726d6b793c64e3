//! Where the rule leads: to a dark board, or round a cycle, and how long that cycle is.
//!
//! After a pass only one row is lit, and the next pass maps that row linearly to another. So the
//! rows of successive passes obey a recurrence, a polynomial over GF(2). Its factors of x count the
//! passes before the cycle, and the cycle's length is the order of x modulo the rest.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    algebra::echo,
    bits::{Basis, Bits},
};
use crate::algorithms::progress::{Cancelled, Progress};

/// How many powers of x are remembered. Memory is this, however long the cycle.
const STRIDE: u64 = 1 << 16;
/// Roughly the most word operations spent on the length of one cycle.
const EFFORT: u64 = 1 << 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// The board is dark after this many more passes.
    Clears { after: u64 },
    /// After this many more passes the board is one that will come round again.
    Cycles { after: u64, period: Period },
}

/// The passes until the same lights are again about to be chased the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    Exactly(u64),
    MoreThan(u64),
}

/// The fate of a board of this height whose only lights are `row`, where a pass is to begin.
pub fn fate(row: &[bool], height: usize, progress: &Progress) -> Result<Fate, Cancelled> {
    let mut lit = Bits::zeros(row.len());
    (0..row.len())
        .filter(|&column| row[column])
        .for_each(|column| lit.flip(column));
    let powers: Vec<_> = recurrence(lit, height).ones().collect();
    let (after, degree) = (powers[0], powers[powers.len() - 1] - powers[0]);
    if degree == 0 {
        return Ok(Fate::Clears {
            after: after as u64,
        });
    }
    let mut remainder = Bits::zeros(degree);
    powers[..powers.len() - 1]
        .iter()
        .for_each(|power| remainder.flip(power - after));
    // After an odd number of passes the same row is at the other end of the board.
    let period = match order_of_x(&remainder, progress)? {
        Period::Exactly(passes) if passes % 2 == 1 => Period::Exactly(2 * passes),
        period => period,
    };
    Ok(Fate::Cycles {
        after: after as u64,
        period,
    })
}

/// The first set of passes whose rows add up to nothing. There is one within `width + 1` passes.
fn recurrence(mut lit: Bits, height: usize) -> Bits {
    let mut basis = Basis::default();
    let mut pass = 0;
    loop {
        if let Some(passes) = basis.offer(lit.clone(), Bits::unit(lit.len() + 1, pass)) {
            return passes;
        }
        lit = echo(lit, height - 1);
        pass += 1;
    }
}

/// The least n with xⁿ = 1, where x to the power `remainder.len()` is `remainder`.
///
/// Baby steps list the first `STRIDE` powers; giant steps of that length then cannot pass 1
/// without landing in the list.
fn order_of_x(remainder: &Bits, progress: &Progress) -> Result<Period, Cancelled> {
    let degree = remainder.len();
    let times_x = |power: &Bits| {
        let mut next = power.clone();
        next.shift_up();
        if power.get(degree - 1) {
            next ^= remainder;
        }
        next
    };
    let mut babies = HashMap::default();
    let mut power = Bits::unit(degree, 0);
    for exponent in 0..STRIDE {
        let next = times_x(&power);
        if babies
            .insert(std::mem::replace(&mut power, next), exponent)
            .is_some()
        {
            return Ok(Period::Exactly(exponent));
        }
    }

    let leaps: Vec<_> = std::iter::successors(Some(power.clone()), |p| Some(times_x(p)))
        .take(degree)
        .collect();
    let giants = EFFORT / (degree * degree.div_ceil(256)) as u64;
    progress.set_total(giants);
    for giant in 1..=giants {
        if let Some(baby) = babies.get(&power) {
            return Ok(Period::Exactly(giant * STRIDE - baby));
        }
        let mut next = Bits::zeros(degree);
        power.ones().for_each(|term| next ^= &leaps[term]);
        power = next;
        progress.advance(1)?;
    }
    Ok(Period::MoreThan(giants * STRIDE))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// x³¹ + x³ + 1 is primitive, as is x¹⁷ + x³ + 1, so x has order 2ⁿ − 1.
    #[test]
    fn finds_cycles_of_billions() {
        for degree in [17, 31] {
            let mut remainder = Bits::unit(degree, 0);
            remainder.flip(3);
            let order = order_of_x(&remainder, &Progress::default());
            assert_eq!(order, Ok(Period::Exactly((1 << degree) - 1)));
        }
    }
}
