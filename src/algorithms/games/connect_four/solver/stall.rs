//! A bound from how long the defender can hold out.
//!
//! Most of an exact search is spent showing that a side which may well win cannot win *sooner*.
//! For that the defender need not control the end of the game. It guards each open line of the
//! attacker (the side to move) in one of two ways:
//!
//! - a pair of cells, both playable or one on top of the other: if the attacker takes one, the
//!   defender takes the other;
//! - a claim on one cell: the defender never plays beneath it, and takes it if the attacker does.
//!
//! Nothing can go wrong until the only moves left are beneath claims. So if the claims hold back
//! few cells, the attacker cannot win until the board is nearly full.

use super::{
    Score,
    layout::{Layout, LineSet, count, each_cell},
    position::{Position, win_score},
};

/// A score that the attacker cannot exceed, if stalling proves one below `target`.
#[inline(always)]
pub fn upper_bound(
    layout: &Layout,
    position: &Position,
    mut unguarded: LineSet,
    target: Score,
) -> Option<Score> {
    // Every threat must be claimed, and no claim can lie directly on another.
    let threats = position.own_threats;
    if target < 1 || threats & threats >> 1 != 0 {
        return None;
    }
    let most_held = 2 * target + 2 - position.empties % 2;
    let mut held = layout.and_above(threats >> 1);
    if count(held) > most_held {
        return None;
    }
    let mut unused = position.empty(layout) & !(threats | threats >> 1);
    for threat in each_cell(threats) {
        unguarded &= !layout.lines_through(threat);
    }

    while unguarded != 0 {
        let cells = layout.first_line(unguarded) & unused;
        if let Some([one, other]) = pair_among(cells, position.playable) {
            unused &= !(1 << one | 1 << other);
            unguarded &= !(layout.lines_through(one) & layout.lines_through(other));
            continue;
        }
        let claim = cheapest_claim(layout, cells & unused << 1, held, unguarded)?;
        held |= layout.and_above(1 << (claim - 1));
        if count(held) > most_held {
            return None;
        }
        unused &= !(0b11 << (claim - 1));
        unguarded &= !layout.lines_through(claim);
    }

    // If it is the attacker's turn when only the held cells are left, the attacker must give up a
    // claim's two cells, and the defender is not stuck until at least one more has gone.
    let defender_to_move = (count(held) ^ position.empties) % 2 == 1;
    let left_when_stuck = count(held) - if defender_to_move { 0 } else { 3 };
    let bound = win_score(left_when_stuck - 1).max(0);
    (bound < target).then_some(bound)
}

/// Two of `cells` of which the defender can be sure to get one.
#[inline(always)]
fn pair_among(cells: u64, playable: u64) -> Option<[u32; 2]> {
    if let Some(lower) = (cells & cells >> 1).checked_ilog2() {
        return Some([lower, lower + 1]);
    }
    let mut playable = each_cell(cells & playable);
    Some([playable.next()?, playable.next()?])
}

/// The candidate that holds back the fewest cells for the most lines guarded.
#[inline(always)]
fn cheapest_claim(layout: &Layout, candidates: u64, held: u64, unguarded: LineSet) -> Option<u32> {
    let mut best = i32::MAX;
    for cell in each_cell(candidates) {
        let holds = count(held | layout.and_above(1 << (cell - 1)));
        let guards = (unguarded & layout.lines_through(cell)).count_ones() as i32;
        // With the cell in the low bits, the minimum needs no branch.
        best = best.min((2 * holds - guards) << 6 | cell as i32);
    }
    (candidates != 0).then_some(best as u32 % 64)
}
