//! Finds the discs that overlap, whatever the mix of sizes.
//!
//! A grid's cells must be as wide as its widest disc, so one huge disc would put all the tiny ones
//! in a single cell. Discs are therefore split into bands of like size, each with its own grid.

use bevy_math::Rect;

use super::{Disc, sweep::Sweep};
use crate::algorithms::grid::{Circle, Grid};

/// The largest radius in a band, as a multiple of the smallest.
const BAND: f32 = 2.0;
/// Like-sized discs are swept instead if there are this many, and they would fit in two rows.
const LEAST_SWEPT: usize = 64;

#[derive(Debug, Default)]
pub struct PairFinder {
    grid: Grid,
    sweep: Sweep,
    circles: Vec<Circle>,
    pairs: Vec<[u32; 2]>,
}

impl PairFinder {
    /// The indices of every two discs that overlap when their radii are multiplied by `swell`.
    pub fn find(&mut self, discs: &[Disc], bounds: Rect, swell: f32) -> &[[u32; 2]] {
        self.pairs.clear();
        self.circles.clear();
        self.circles
            .extend(discs.iter().enumerate().map(|(id, disc)| Circle {
                id: id as u32,
                centre: disc.position,
                radius: disc.radius * swell,
            }));
        let mut rest = &mut self.circles[..];
        while !rest.is_empty() {
            let (count, widest) = smallest_band_first(rest);
            let (band, larger) = rest.split_at_mut(count);
            let is_sparse = count == discs.len() && count as f32 * widest < bounds.width();
            if is_sparse && count >= LEAST_SWEPT && self.sweep.find(band, widest, &mut self.pairs) {
                // Pairs bounce in turn, so their order is part of the result.
                Grid::order_pairs(bounds, 2.0 * widest, band, &mut self.pairs);
                break;
            }
            self.grid.fill(bounds, 2.0 * widest, band);
            self.grid.overlapping_pairs(&mut self.pairs);
            for &large in larger.iter() {
                self.grid
                    .overlapping(large, |small| self.pairs.push([small, large.id]));
            }
            rest = larger;
        }
        &self.pairs
    }
}

/// Moves the smallest band to the front, and returns its length and the bound on its radii.
fn smallest_band_first(circles: &mut [Circle]) -> (usize, f32) {
    // Positive floats are ordered as their bits are, and integers compare faster.
    let (least, most) = circles.iter().fold((u32::MAX, 0), |(least, most), circle| {
        let bits = circle.radius.to_bits();
        (least.min(bits), most.max(bits))
    });
    let (bound, widest) = (f32::from_bits(least) * BAND, f32::from_bits(most));
    if widest > bound {
        (
            itertools::partition(circles, |circle| circle.radius <= bound),
            bound,
        )
    } else {
        (circles.len(), widest)
    }
}

#[cfg(test)]
mod tests {
    use bevy_math::Vec2;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_sweep_gives_the_grids_pairs_in_the_grids_order() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (bounds, mut finder) = (Rect::new(0.0, 0.0, 200.0, 200.0), PairFinder::default());
        // Along the floor; against a wall, where the sweep gives up; and afterwards.
        for heap in [[200.0, 0.3], [200.0, 0.3], [0.3, 200.0], [200.0, 0.3]].map(Vec2::from) {
            let disc = |_| Disc {
                position: heap * Vec2::new(random.random(), random.random()),
                radius: random.random_range(0.04..0.07),
                ..Disc::default()
            };
            let discs: Vec<_> = (0..2000).map(disc).collect();
            let found = finder.find(&discs, bounds, 1.0).to_vec();
            let widest = discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
            let (mut grid, mut expected) = (Grid::default(), Vec::new());
            grid.fill(bounds, 2.0 * widest, &finder.circles);
            grid.overlapping_pairs(&mut expected);
            assert!(expected.len() > 300 && found == expected);
        }
    }
}
