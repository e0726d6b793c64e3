//! A uniform grid that finds what is near a place without looking at everything else.
//!
//! The things in it are circles (a point has radius zero). A counting sort lays them out cell
//! after cell and row after row, so the contents of neighbouring cells are one stretch of memory.

use std::ops::Range;

use bevy_math::{IVec2, Rect, Vec2};
use rayon::prelude::*;

/// Circles compared with one instruction.
const LANES: usize = 4;
/// Cells grow when there would be more than this many for each circle, so that a few circles in a
/// vast space cost little.
const CELLS_PER_CIRCLE: usize = 8;
/// Circles in one thread's share of the work. It is fixed, so that the order of the results does
/// not depend on the number of threads.
pub const SHARE: usize = 16_384;

/// Something to be found, under a number that its owner chooses.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Circle {
    pub id: u32,
    pub centre: Vec2,
    pub radius: f32,
}

impl Circle {
    pub fn point(id: u32, centre: Vec2) -> Self {
        Self {
            id,
            centre,
            radius: 0.0,
        }
    }
}

/// Keep one and [`fill`](Self::fill) it anew each tick: it reuses its memory.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    layout: Layout,
    /// The circles of cell `c` are in the slots `starts[c]..starts[c + 1]`.
    starts: Vec<u32>,
    /// The id and the cell of the circle in each slot.
    labels: Vec<(u32, u32)>,
    // These three end in `LANES` spare slots, so that a whole vector can be read from any slot.
    xs: Vec<f32>,
    ys: Vec<f32>,
    radii: Vec<f32>,
    /// The cell of each circle, in the order given.
    homes: Vec<u32>,
    /// Which of the circles given goes in each slot.
    order: Vec<u32>,
}

/// Where the cells are. Each row ends in an empty cell and an empty row follows the last, so every
/// cell has neighbours to look at.
#[derive(Debug, Clone, Copy, Default)]
struct Layout {
    origin: Vec2,
    cells_per_unit: f32,
    /// The column and row of the last cell that can hold anything.
    last: IVec2,
}

impl Layout {
    fn new(bounds: Rect, cell_size: f32, circles: usize) -> Self {
        let most_cells = (CELLS_PER_CIRCLE * circles.max(32)) as f32;
        let size = bounds.size();
        // The extra hundredth keeps rounding from putting touching circles two cells apart.
        let cell_size = (cell_size * 1.01)
            .max((size.element_product() / most_cells).sqrt())
            .max(size.max_element() / most_cells)
            .max(f32::MIN_POSITIVE);
        Self {
            origin: bounds.min,
            cells_per_unit: cell_size.recip(),
            last: (size / cell_size).as_ivec2(),
        }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.last.x as usize + 2
    }

    /// The column and row of a place. The cells at the edge also hold whatever lies beyond them.
    #[inline]
    fn locate(&self, place: Vec2) -> IVec2 {
        let cell = (place - self.origin) * self.cells_per_unit;
        cell.as_ivec2().max(IVec2::ZERO).min(self.last)
    }

    #[inline]
    fn index(&self, cell: IVec2) -> usize {
        cell.y as usize * self.stride() + cell.x as usize
    }
}

impl Grid {
    /// Replaces the contents. Cells are at least `cell_size` wide. Circles outside `bounds` are
    /// still found, only more slowly.
    pub fn fill(&mut self, bounds: Rect, cell_size: f32, circles: &[Circle]) {
        let layout = Layout::new(bounds, cell_size, circles.len());
        self.layout = layout;
        self.homes.clear();
        self.homes.extend(
            circles
                .iter()
                .map(|circle| layout.index(layout.locate(circle.centre)) as u32),
        );

        self.starts.clear();
        self.starts
            .resize(layout.stride() * (layout.last.y as usize + 2) + 1, 0);
        let starts = &mut self.starts[..];
        for &home in &self.homes {
            starts[home as usize] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }

        // Each entry now marks the end of its cell; filling cells backwards leaves it at the start.
        self.order.resize(circles.len(), 0);
        let order = &mut self.order[..];
        for (index, &home) in self.homes.iter().enumerate().rev() {
            starts[home as usize] -= 1;
            order[starts[home as usize] as usize] = index as u32;
        }

        // Reading here and there is much faster than writing here and there, so the circles
        // themselves are moved only now.
        self.labels.resize(circles.len(), (0, 0));
        for column in [&mut self.xs, &mut self.ys, &mut self.radii] {
            column.resize(circles.len() + LANES, 0.0);
        }
        let homes = &self.homes[..];
        (
            &self.order,
            &mut self.labels,
            &mut self.xs,
            &mut self.ys,
            &mut self.radii,
        )
            .into_par_iter()
            .with_min_len(SHARE)
            .for_each(|(&index, label, x, y, radius)| {
                let circle = circles[index as usize];
                *label = (circle.id, homes[index as usize]);
                (*x, *y, *radius) = (circle.centre.x, circle.centre.y, circle.radius);
            });
    }

    /// Puts pairs of places in `circles` in the order that [`overlapping_pairs`] would give them,
    /// after a [`fill`] with the same arguments.
    ///
    /// [`overlapping_pairs`]: Self::overlapping_pairs
    /// [`fill`]: Self::fill
    pub fn order_pairs(bounds: Rect, cell_size: f32, circles: &[Circle], pairs: &mut [[u32; 2]]) {
        let layout = Layout::new(bounds, cell_size, circles.len());
        let slot = |id: u32| {
            let cell = layout.index(layout.locate(circles[id as usize].centre));
            (cell as u64) << 32 | u64::from(id)
        };
        let slots = pairs.iter().map(|pair| pair.map(slot));
        let mut slots: Vec<_> = slots.map(|[a, b]| (a.min(b), a.max(b))).collect();
        slots.sort_unstable();
        for (pair, (a, b)) in pairs.iter_mut().zip(slots) {
            *pair = [a as u32, b as u32];
        }
    }

    /// The circles whose centres are within `reach` of `place`: those in its own cell first, then
    /// ring after ring of cells outwards. Taking the first few therefore gives near ones, at a cost
    /// that does not grow with the crowd.
    pub fn around(&self, place: Vec2, reach: f32) -> impl Iterator<Item = Circle> + '_ {
        let home = self.layout.locate(place);
        let low = self.layout.locate(place - reach);
        let high = self.layout.locate(place + reach);
        let rings = if self.labels.is_empty() {
            0
        } else {
            (home - low).max(high - home).max_element() + 1
        };
        (0..rings)
            .flat_map(ring)
            .map(move |offset| home + offset)
            .filter(move |cell| cell.cmpge(low).all() && cell.cmple(high).all())
            .flat_map(|cell| self.slots(self.layout.index(cell), 1))
            .map(|slot| self.circle(slot))
            .filter(move |circle| circle.centre.distance_squared(place) <= reach * reach)
    }

    /// Calls `found` with each circle that overlaps `probe`, which may be of any size. The grid's
    /// own circles must be no wider than its cells.
    pub fn overlapping(&self, probe: Circle, mut found: impl FnMut(u32)) {
        if self.labels.is_empty() {
            return;
        }
        let reach = probe.radius + 0.5 / self.layout.cells_per_unit;
        let low = self.layout.locate(probe.centre - reach);
        let high = self.layout.locate(probe.centre + reach);
        for row in low.y..=high.y {
            let first = self.layout.index(low.with_y(row));
            self.scan(
                probe,
                self.slots(first, (high.x - low.x + 1) as usize),
                &mut found,
            );
        }
    }

    /// Appends every pair of overlapping circles, once. They must be no wider than the cells.
    pub fn overlapping_pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        let count = self.labels.len();
        let shares: Vec<_> = (0..count.div_ceil(SHARE))
            .into_par_iter()
            .map(|share| self.pairs_from(share * SHARE..count.min((share + 1) * SHARE)))
            .collect();
        pairs.extend(shares.iter().flatten());
    }

    /// Each circle looks only ahead (along its row, and at three cells of the next), because the
    /// circles behind it have already looked at it.
    fn pairs_from(&self, slots: Range<usize>) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for slot in slots {
            let circle = self.circle(slot);
            let home = self.labels[slot].1 as usize;
            let mut found = |other| pairs.push([circle.id, other]);
            self.scan(circle, slot + 1..self.slots(home, 2).end, &mut found);
            self.scan(
                circle,
                self.slots(home + self.layout.stride() - 1, 3),
                &mut found,
            );
        }
        pairs
    }

    /// Tests a whole vector of slots even when fewer are wanted, or none: a branch that the
    /// processor cannot predict costs more than the arithmetic.
    #[inline(always)]
    #[expect(clippy::disallowed_types, reason = "no sum crosses the lanes")]
    fn scan(&self, probe: Circle, slots: Range<usize>, found: &mut impl FnMut(u32)) {
        let mut first = slots.start;
        loop {
            let lanes = |column: &[f32]| bevy_math::Vec4::from_slice(&column[first..first + LANES]);
            let dx = lanes(&self.xs) - probe.centre.x;
            let dy = lanes(&self.ys) - probe.centre.y;
            let reach = lanes(&self.radii) + probe.radius;
            let mut hits = (dx * dx + dy * dy).cmplt(reach * reach).bitmask();
            while hits != 0 {
                let slot = first + hits.trailing_zeros() as usize;
                if slot < slots.end {
                    found(self.labels[slot].0);
                }
                hits &= hits - 1;
            }
            first += LANES;
            if first >= slots.end {
                return;
            }
        }
    }

    /// The slots of `cells` cells side by side.
    #[inline]
    fn slots(&self, first: usize, cells: usize) -> Range<usize> {
        self.starts[first] as usize..self.starts[first + cells] as usize
    }

    #[inline]
    fn circle(&self, slot: usize) -> Circle {
        Circle {
            id: self.labels[slot].0,
            centre: Vec2::new(self.xs[slot], self.ys[slot]),
            radius: self.radii[slot],
        }
    }
}

/// The offsets of the cells that are `distance` king's moves away.
fn ring(distance: i32) -> impl Iterator<Item = IVec2> {
    // One side of the square, without its last corner, and that side turned three times.
    let sides = (-distance..distance)
        .map(move |along| IVec2::new(along, distance))
        .flat_map(|cell| [cell, -cell, cell.perp(), -cell.perp()]);
    (distance == 0)
        .then_some(IVec2::ZERO)
        .into_iter()
        .chain(sides)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    fn filled(points: &[Circle]) -> Grid {
        let mut grid = Grid::default();
        grid.fill(Rect::new(-20.0, -10.0, 20.0, 10.0), 2.0, points);
        grid
    }

    #[test]
    fn around_finds_what_brute_force_finds_even_out_of_bounds() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut place = || Vec2::new(rng.random_range(-25.0..25.0), rng.random_range(-15.0..15.0));
        let points = (0..800).map(|id| Circle::point(id, place())).collect_vec();
        let grid = filled(&points);
        for reach in [0.5, 2.0, 7.0, 100.0].repeat(50) {
            let place = place();
            let near = points
                .iter()
                .filter(|point| point.centre.distance(place) <= reach);
            assert_eq!(
                grid.around(place, reach)
                    .map(|point| point.id)
                    .sorted()
                    .collect_vec(),
                near.map(|point| point.id).collect_vec()
            );
        }
    }

    #[test]
    fn around_gives_near_cells_before_far_ones() {
        let points =
            [(0, -9.0), (1, 4.5), (2, 1.1)].map(|(id, x)| Circle::point(id, Vec2::new(x, 1.0)));
        let found = filled(&points)
            .around(Vec2::ONE, 20.0)
            .map(|point| point.id)
            .collect_vec();
        assert_eq!(found, [2, 1, 0]);
    }

    #[test]
    fn an_empty_grid_holds_nothing() {
        for grid in [Grid::default(), filled(&[])] {
            assert_eq!(grid.around(Vec2::ZERO, 5.0).count(), 0);
        }
    }
}
