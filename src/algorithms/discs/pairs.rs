//! Finds the discs that overlap, whatever the mix of sizes.
//!
//! A grid's cells must be as wide as its widest disc, so one huge disc would put all the tiny ones
//! in a single cell. Discs are therefore split into bands of like size, each with its own grid.

use bevy_math::Rect;

use super::Disc;
use crate::algorithms::grid::{Circle, Grid};

/// The largest radius in a band, as a multiple of the smallest.
const BAND: f32 = 2.0;

#[derive(Debug, Default)]
pub struct PairFinder {
    grid: Grid,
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
