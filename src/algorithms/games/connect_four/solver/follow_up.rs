//! A bound from who controls the even rows.
//!
//! Call the side to move the leader. The follower can answer every move by playing on top of it,
//! and so claim every second cell of each column, right to the end of the game. Where a column's
//! playable cell is one of these, nothing lies under it to answer; such loose cells go in pairs,
//! and the follower takes one when the leader takes the other. If the leader cannot make four
//! from what is left, the leader cannot win.

use super::{
    super::bits::{has_four, line_cells, line_starts, steps},
    Score,
    layout::{Layout, count, each_cell},
    position::{Position, win_score},
};

/// A score that the leader cannot exceed, if following up proves one below `target`.
#[inline(always)]
pub fn upper_bound(layout: &Layout, position: &Position, target: Score) -> Option<Score> {
    let empty = position.empty(layout);
    let rows = followers_rows(layout, position)?;
    let claimed = rows & empty & !position.playable;
    let loose = rows & position.playable;
    // No column is played past a threat that the follower has claimed.
    let traps = position.other_threats & claimed;
    let sealed = layout.and_above(traps);

    let mut bound = 0;
    if target <= 0 {
        bound = -followers_score(layout, position, claimed & !sealed, sealed | traps >> 1);
        if bound >= target {
            return None;
        }
    }

    let leaders = position.own | empty & !claimed & !sealed;
    let mut pairs = LoosePairs {
        unpaired: loose,
        pairs: [u64::MAX; 6],
        made: 0,
    };
    for (direction, step) in steps(layout.stride).into_iter().enumerate() {
        for start in each_cell(line_starts(leaders, step)) {
            let line = line_cells(1 << start, step);
            let foundation = layout.foundation(direction, start) & empty;
            if has_four(position.other | claimed & foundation, layout.stride) {
                continue; // The follower wins while the line is still being built up to.
            }
            let moves = count(foundation & !claimed & !loose | line & loose);
            let score = win_score(position.empties - 2 * (moves - 1));
            if score < target {
                bound = bound.max(score);
            } else if !pairs.split(line) {
                return None;
            }
        }
    }
    Some(bound)
}

/// The cells that the follower gets, if it can be sure of an answer to every move.
#[inline(always)]
fn followers_rows(layout: &Layout, position: &Position) -> Option<u64> {
    if position.empties % 2 == 0 {
        return Some(layout.even_rows);
    }
    // One cell is left over. The follower needs a threat on an odd row: it claims the odd rows of
    // that column instead, and the spare cell above the threat is never reached.
    let odd_threats = position.other_threats & !layout.even_rows & !position.playable;
    (odd_threats != 0).then(|| layout.even_rows ^ layout.column_of(odd_threats.trailing_zeros()))
}

/// What the follower scores at least, if the leader cannot win. The leader holds out by leaving
/// cells unplayed, and the more it must leave, the sooner the game ends.
#[inline(always)]
fn followers_score(layout: &Layout, position: &Position, mut claimed: u64, shunned: u64) -> Score {
    let mut unplayed = count(shunned);
    while has_four(position.other | claimed, layout.stride) {
        unplayed += 2;
        claimed &= claimed >> 2; // Without the highest claim in each column.
    }
    unplayed / 2
}

/// The loose cells, paired off as the need arises.
struct LoosePairs {
    unpaired: u64,
    pairs: [u64; 6],
    made: usize,
}

impl LoosePairs {
    /// Whether both cells of a pair lie in `line`, so that the follower is sure to get one.
    #[inline(always)]
    fn split(&mut self, line: u64) -> bool {
        if self.pairs.iter().any(|&pair| pair & !line == 0) {
            return true;
        }
        let mut cells = each_cell(line & self.unpaired);
        let (Some(one), Some(other)) = (cells.next(), cells.next()) else {
            return false;
        };
        let pair = 1 << one | 1 << other;
        self.unpaired ^= pair;
        self.pairs[self.made] = pair;
        self.made += 1;
        true
    }
}
