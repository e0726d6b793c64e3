//! A pattern database: the fewest slides of one group's tiles that bring that group home.
//!
//! It knows which region the blank is in, so one slide changes the distance by exactly one. A
//! search that knows the old distance then needs a single bit to tell whether the new one is one
//! more or one less, and that bit, the distance's second lowest, is all that is stored.

use std::sync::Arc;

use super::{
    bits::{BitRows, Shuffler, or, with_wide_instructions},
    layouts::{self, Cells, Layouts, SHIFTS},
};
use crate::algorithms::{
    progress::{Cancelled, Progress},
    tiles::Size,
};

/// Where a group's tiles are, and how far from home.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(8))]
pub struct Group {
    filled: Cells,
    order: u16,
    pub distance: u8,
}

pub struct Pattern {
    tiles: Vec<u16>,
    layouts: Arc<Layouts>,
    goal_layout: usize,
    /// Whether each layout is an odd number of slides from the goal's.
    is_odd: Vec<bool>,
    /// A row for each layout and a column for each order.
    second_bits: BitRows,
}

impl Pattern {
    /// Builds the database for `tiles`, which are in rising order.
    pub fn build(
        size: Size,
        tiles: Vec<u16>,
        layouts: Arc<Layouts>,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let homes = tiles.iter().map(|&tile| 1 << size.home(tile)).sum();
        let mut pattern = Self {
            tiles,
            goal_layout: layouts.number(homes, size.home(0)),
            is_odd: vec![false; layouts.count],
            second_bits: BitRows::new(layouts.count, layouts.orders),
            layouts,
        };
        with_wide_instructions(
            #[inline(always)]
            || pattern.fill(progress),
        )?;
        Ok(pattern)
    }

    /// Breadth-first search from the goal, on all the orders of a layout at once.
    #[inline(always)]
    fn fill(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        let layouts = Arc::clone(&self.layouts);
        let mut seen = BitRows::new(layouts.count, layouts.orders);
        // A slide always joins an odd layout to an even one, so this layer and the next can share.
        let mut front = BitRows::new(layouts.count, layouts.orders);
        let mut spreader = Spreader::new(&layouts);
        front.row_mut(self.goal_layout)[0][0] = 1;
        let mut layer = vec![self.goal_layout];
        let mut distance = 0;
        while !layer.is_empty() {
            progress.advance(0)?;
            let mut live = Vec::new();
            for layout in layer {
                let mut any_new = [0; 4];
                for (new, seen) in front.row_mut(layout).iter_mut().zip(seen.row_mut(layout)) {
                    *new = std::array::from_fn(|word| new[word] & !seen[word]);
                    *seen = or(*seen, *new);
                    any_new = or(any_new, *new);
                }
                if any_new != [0; 4] {
                    live.push(layout);
                    self.is_odd[layout] = distance & 1 != 0;
                    if distance & 2 != 0 {
                        let stored = self.second_bits.row_mut(layout);
                        for (stored, new) in stored.iter_mut().zip(front.row(layout)) {
                            *stored = or(*stored, *new);
                        }
                    }
                }
            }
            layer = spreader.spread(&mut front, &live);
            distance += 1;
        }
        Ok(())
    }

    /// Finds the group on a board, and its distance by walking downhill to the goal.
    pub fn locate(&self, board: &[u16]) -> Group {
        let cells = (0..board.len()).filter(|&cell| self.tiles.contains(&board[cell]));
        let filled = cells.clone().map(|cell| 1 << cell).sum();
        let order = layouts::order_of(&cells.map(|cell| board[cell]).collect::<Vec<_>>());
        let blank = board.iter().take_while(|&&tile| tile != 0).count();

        let modulo_four = |(layout, order): (usize, usize)| {
            let second_bit = self.second_bits.word(layout, order) >> (order % 64) & 1;
            2 * second_bit + u64::from(self.is_odd[layout])
        };
        let mut here = (self.layouts.number(filled, blank), order);
        let mut distance = 0;
        while here != (self.goal_layout, 0) {
            let (layout, order) = here;
            here = (self.layouts.slides_from(layout).iter())
                .map(|slide| {
                    (
                        slide.to.into(),
                        self.layouts.shifted(slide.shift.into(), order),
                    )
                })
                .find(|&next| (modulo_four(next) + 1) % 4 == modulo_four(here))
                .expect("a solvable board has a way downhill");
            distance += 1;
        }
        Group {
            filled,
            order: order as u16,
            distance,
        }
    }

    /// Slides the group's tile in `cell` into the `blank`. The distance is left as it was, to be
    /// settled with the word returned; reading that is slow, and best done for many slides at once.
    #[inline(always)]
    pub fn slide(&self, group: Group, cell: usize, blank: usize) -> (Group, &u64) {
        let filled = group.filled ^ (1 << cell) ^ (1 << blank);
        let (from, to) = (
            layouts::place(group.filled, cell),
            layouts::place(filled, blank),
        );
        let order = (self.layouts).shifted(layouts::shift(from, to), group.order.into());
        let moved = Group {
            filled,
            order: order as u16,
            ..group
        };
        let layout = self.layouts.number(filled, cell);
        (moved, self.second_bits.word(layout, order))
    }
}

impl Group {
    /// Corrects the distance after [`Pattern::slide`]. True if the group is now further from home.
    #[inline(always)]
    pub fn settle(&mut self, word: u64) -> bool {
        let second_bit = (word >> (self.order % 64)) as u8 & 1;
        let is_further = (self.distance + 1) >> 1 & 1 == second_bit;
        self.distance = self.distance + 2 * u8::from(is_further) - 1;
        is_further
    }
}

/// Makes every slide from one layer of the breadth-first search.
struct Spreader<'a> {
    layouts: &'a Layouts,
    shuffler: Shuffler,
    /// For each shift: its reordering, once needed, and the slides that wait to go through it.
    batches: Vec<Batch>,
}

#[derive(Clone, Default)]
struct Batch {
    plan: Vec<u16>,
    slides: Vec<(u16, u16)>,
}

impl<'a> Spreader<'a> {
    fn new(layouts: &'a Layouts) -> Self {
        Self {
            layouts,
            shuffler: Shuffler::new(layouts.orders),
            batches: vec![Batch::default(); SHIFTS],
        }
    }

    /// Returns the layouts reached. The rows of `live` keep their bits, which are all seen by now.
    #[inline(always)]
    fn spread(&mut self, front: &mut BitRows, live: &[usize]) -> Vec<usize> {
        let mut is_reached = vec![false; self.layouts.count];
        for &layout in live {
            for slide in self.layouts.slides_from(layout) {
                is_reached[usize::from(slide.to)] = true;
                let shift = usize::from(slide.shift);
                if shift == 0 {
                    front.merge(layout, slide.to.into());
                    continue;
                }
                self.batches[shift].slides.push((slide.from, slide.to));
                if self.batches[shift].slides.len() == Shuffler::ROWS {
                    self.flush(front, shift);
                }
            }
        }
        for shift in 0..self.batches.len() {
            if !self.batches[shift].slides.is_empty() {
                self.flush(front, shift);
            }
        }
        (0..is_reached.len()).filter(|&at| is_reached[at]).collect()
    }

    #[inline(always)]
    fn flush(&mut self, front: &mut BitRows, shift: usize) {
        let Batch { plan, slides } = &mut self.batches[shift];
        if plan.is_empty() {
            let shifted = |order| self.layouts.shifted(shift, order);
            *plan = Shuffler::plan(self.layouts.orders, shifted);
        }
        self.shuffler.merge(front, slides, plan);
        slides.clear();
    }
}
