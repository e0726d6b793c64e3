//! Which move to try first. A poor guess costs time, and never changes a score.
//!
//! The weights are a softmax fit to about 40,000 positions sampled from searches, in which every
//! move was searched and the aim was to pick the one that ends the search in the fewest nodes.

use super::{
    Score,
    layout::{Layout, LineSet, WIDEST, count},
    position::{Lines, Position},
};

/// How promising it is to play `cell`, which leads from `position` to `next`.
#[inline(always)]
pub fn promise(
    layout: &Layout,
    (position, lines): (&Position, &Lines),
    cell: u32,
    next: &Position,
    target: Score,
) -> i32 {
    // The rows that fall to the mover if the board simply fills up.
    let own_rows = layout.even_rows
        ^ if position.empties % 2 == 0 {
            u64::MAX
        } else {
            0
        };
    let over_the_disc = 2 << cell;
    let rest_of_column = layout.and_above(1 << cell);
    let made = next.other_threats & !position.own_threats & !(position.other_threats << 1);
    let waiting = made & !next.playable;
    let decided =
        layout.and_above(position.own_threats & own_rows | position.other_threats & !own_rows);
    let through = layout.lines_through(cell);
    let own_through = lines.own_open & through;
    let other_through = lines.other_open & through;
    let above = layout.lines_through(cell + 1);
    let opened = lines.other_open & above & !through;

    let any = |cells: u64| i32::from(cells != 0);
    let tally = |lines: LineSet| lines.count_ones() as i32;
    // Each term has one weight for holding out, and one for playing to win.
    let weight = |holding: i32, winning: i32| if target > 0 { winning } else { holding };

    // Threats made.
    weight(76, 76) * count(waiting & own_rows)
        + weight(63, 125) * count(waiting & own_rows & !decided)
        + weight(41, 169) * count(waiting & !own_rows)
        + weight(133, 168) * any(made & next.playable)
        + weight(23, 176) * any(next.other_threats & next.other_threats >> 1)
        + weight(-72, -59) * count(next.safe_moves())
        // Threats given away, or brought nearer.
        + weight(49, -284) * any(position.own_threats & over_the_disc)
        + weight(19, -141) * any(position.own_threats & over_the_disc & own_rows)
        + weight(172, 161) * any(position.own_threats & rest_of_column)
        + weight(-16, 61) * any(position.other_threats & rest_of_column)
        // Lines extended, and lines blocked.
        + weight(65, 45) * tally(own_through & !lines.other_open)
        + weight(60, 9) * tally(other_through & !lines.own_open)
        + weight(62, 16) * tally(other_through & lines.other_twos)
        // What the other side can do with the cell above.
        + weight(20, 17) * tally(opened)
        + weight(-82, -25) * tally(opened & lines.other_twos)
        + weight(43, -10) * tally(lines.own_open & above & lines.own_twos)
}

/// Moves by index, with the most promising on top. Each item is a promise and an index in one.
#[derive(Default)]
pub struct Queue {
    items: [i32; WIDEST],
    len: usize,
}

impl Queue {
    pub const LAST: i32 = -1 << 20;

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn insert(&mut self, promise: i32, index: usize) {
        self.items[self.len] = promise << 4 | index as i32;
        self.len += 1;
    }

    /// Picks the best each time, without sorting: usually the first is the only one needed.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let place = (0..self.len).max_by_key(|&place| self.items[place])?;
        self.len -= 1;
        self.items.swap(place, self.len);
        Some(self.items[self.len] as usize % 16)
    }
}
