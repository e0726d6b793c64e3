//! A*, a square at a time, so that a caller can watch it or spread it over many ticks.

use std::collections::VecDeque;

use bevy_math::IVec2;

use super::{
    grid::{Grid, STEPS},
    jump,
};
use crate::algorithms::growing::Area;

/// Costs are whole numbers, so that equal paths tie exactly. Even ways are straight.
pub(super) const STEP_COST: [u64; 2] = [1 << 32, 6_074_001_000];
/// Estimates within an eighth of a step share a bucket.
const BUCKET_SHIFT: u32 = 29;
/// The way by which the start is reached.
const NO_WAY: usize = 8;

/// How a search gets from one square to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Stride {
    /// To each neighbour: plain A*.
    #[default]
    Step,
    /// Along each line to where a path might turn: jump point search. It needs a goal.
    Jump,
}

/// A cost and the way of the last step, in one word. The bits are inverted so that a better label
/// is greater, and fresh, zeroed memory means "not reached".
#[derive(Debug, Clone, Copy)]
struct Label(u64);

impl Label {
    fn new(cost: u64, way: usize) -> Self {
        Self(!(cost << 4 | way as u64))
    }

    fn cost(self) -> u64 {
        !self.0 >> 4
    }

    fn way(self) -> usize {
        (!self.0 & 15) as usize
    }
}

/// One search after another, reusing its memory.
#[derive(Debug, Clone, Default)]
pub struct Search {
    area: Area,
    goal: Option<IVec2>,
    stride: Stride,
    labels: Vec<u64>,
    /// The labels to wipe before the next search.
    reached: Vec<u32>,
    /// Squares to examine, by their estimate of the whole path. Estimates never fall, so a ring of
    /// buckets does the work of a heap.
    buckets: VecDeque<Vec<(IVec2, Label)>>,
    /// The bucket being emptied, which comes just before those in `buckets`, and its number.
    nearest: Vec<(IVec2, Label)>,
    nearest_number: u64,
    waiting: usize,
    /// The cost of the best path to the goal so far.
    best: Option<u64>,
}

impl Search {
    /// Starts afresh from a square of the grid. With no goal, it examines every square that can be
    /// reached, nearest first.
    pub fn begin(&mut self, grid: &Grid, start: IVec2, goal: Option<IVec2>, stride: Stride) {
        if self.area == grid.area() {
            let reached = self.reached.iter();
            reached.for_each(|&index| self.labels[index as usize] = 0);
        } else {
            self.area = grid.area();
            self.labels = vec![0; self.area.count()];
        }
        self.reached.clear();
        self.nearest.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.goal, self.stride, self.waiting, self.best) = (goal, stride, 0, None);
        self.nearest_number = self.still_to_go(start) >> BUCKET_SHIFT;
        self.reach(start, 0, NO_WAY);
    }

    /// Examines the most promising square and gives it, or `None` once the search is over.
    #[inline]
    pub fn examine(&mut self, grid: &Grid) -> Option<IVec2> {
        let (square, label) = self.most_promising()?;
        if Some(square) == self.goal {
            self.best = Some(label.cost());
            return Some(square);
        }
        let jumps_to = self.goal.filter(|_| self.stride == Stride::Jump);
        let mut ways = grid.legal_steps(square);
        ways &= match (label.way(), jumps_to) {
            (NO_WAY, _) => u8::MAX,
            (way, Some(_)) => jump::onward(grid, square, way),
            // The three squares behind are nearer to the one that it came from.
            (way, None) => !0b0011_1000_u8.rotate_left(way as u32),
        };
        while ways != 0 {
            let way = ways.trailing_zeros() as usize;
            ways &= ways - 1;
            let steps = jumps_to.map_or(Some(1), |goal| jump::jump(grid, square, way, goal));
            if let Some(steps) = steps {
                let cost = label.cost() + steps as u64 * STEP_COST[way % 2];
                self.reach(square + STEPS[way] * steps, cost, way);
            }
        }
        Some(square)
    }

    /// A whole search. `None` if there is no path.
    pub fn length(&mut self, grid: &Grid, from: IVec2, to: IVec2, stride: Stride) -> Option<f64> {
        if !grid.is_open(from) || !grid.is_open(to) {
            return None;
        }
        self.begin(grid, from, Some(to), stride);
        while self.examine(grid).is_some() {}
        Some(self.best? as f64 / STEP_COST[0] as f64)
    }

    /// Every square after the start, ending on the goal, if a finished search found it.
    pub fn route(&self) -> Option<Vec<IVec2>> {
        let (mut square, mut label) = (self.goal?, Label::new(self.best?, NO_WAY));
        let mut route = Vec::new();
        loop {
            // A jump leaves no labels on the squares that it passes over.
            let found = Label(self.labels[self.area.index(square)]);
            if found.cost() <= label.cost() {
                label = found;
            }
            let way = label.way();
            if way == NO_WAY {
                route.reverse();
                return Some(route);
            }
            route.push(square);
            square -= STEPS[way];
            label = Label::new(label.cost() - STEP_COST[way % 2], way);
        }
    }

    /// Roughly the bytes that it holds.
    pub fn footprint(&self) -> usize {
        8 * self.labels.len() + 4 * self.reached.len() + 16 * self.waiting
    }

    #[inline(always)]
    fn most_promising(&mut self) -> Option<(IVec2, Label)> {
        loop {
            let Some((square, label)) = self.nearest.pop() else {
                if self.waiting == 0 || self.best.is_some() {
                    return None;
                }
                let next = self.buckets.pop_front()?;
                let emptied = std::mem::replace(&mut self.nearest, next);
                self.buckets.push_back(emptied);
                self.nearest_number += 1;
                continue;
            };
            self.waiting -= 1;
            // A bucket is not sorted, so the rest of the goal's own may still hold a better path.
            let may_win = |best| label.cost() + self.still_to_go(square) < best;
            if self.labels[self.area.index(square)] == label.0 && self.best.is_none_or(may_win) {
                return Some((square, label));
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, square: IVec2, cost: u64, way: usize) {
        let index = self.area.index(square);
        let known = Label(self.labels[index]);
        if cost >= known.cost() {
            return;
        }
        if known.0 == 0 {
            self.reached.push(index as u32);
        }
        let label = Label::new(cost, way);
        self.labels[index] = label.0;
        self.waiting += 1;
        let number = (cost + self.still_to_go(square)) >> BUCKET_SHIFT;
        match (number - self.nearest_number) as usize {
            0 => self.nearest.push((square, label)),
            later => {
                if later > self.buckets.len() {
                    self.buckets.resize_with(later, Vec::new);
                }
                self.buckets[later - 1].push((square, label));
            }
        }
    }

    /// The cost to the goal if no wall were in the way.
    #[inline]
    fn still_to_go(&self, square: IVec2) -> u64 {
        self.goal.map_or(0, |goal| {
            let gap = (goal - square).abs();
            let (long, short) = (gap.max_element() as u64, gap.min_element() as u64);
            (long - short) * STEP_COST[0] + short * STEP_COST[1]
        })
    }
}
