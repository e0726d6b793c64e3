//! Sweep and prune: finds overlaps by keeping the circles in order of x.
//!
//! A grid over a vast, nearly empty box is mostly empty cells, each far wider than a disc. The order
//! hardly changes from one step to the next, so keeping it costs little.

use crate::algorithms::grid::Circle;

/// Comparisons for each circle beyond which another way is quicker.
const BUDGET: usize = 6;
/// How many calls to sit out after going over the budget.
const REST: u32 = 256;

#[derive(Debug, Default)]
pub struct Sweep {
    sorted: Vec<Circle>,
    resting: u32,
}

impl Sweep {
    /// Fills `pairs`, unless too many circles are in line with each other. Each circle's id is its
    /// place in `circles`.
    pub fn find(&mut self, circles: &[Circle], widest: f32, pairs: &mut Vec<[u32; 2]>) -> bool {
        if self.resting > 0 {
            self.resting -= 1;
            return false;
        }
        self.follow(circles);
        // The extra hundredth is for rounding.
        let (reach, mut budget) = (2.02 * widest, BUDGET * circles.len());
        for (place, a) in self.sorted.iter().enumerate() {
            let ahead = self.sorted[place + 1..].iter();
            for b in ahead.take_while(|b| b.centre.x - a.centre.x < reach) {
                let radii = a.radius + b.radius;
                if a.centre.distance_squared(b.centre) < radii * radii {
                    pairs.push([a.id, b.id]);
                }
                budget -= 1;
                if budget == 0 {
                    self.resting = REST;
                    pairs.clear();
                    return false;
                }
            }
        }
        true
    }

    /// By insertion sort, which is linear when little has moved.
    fn follow(&mut self, circles: &[Circle]) {
        if self.sorted.len() != circles.len() {
            self.sorted = circles.to_vec();
        }
        let mut moves = 0;
        for next in 0..circles.len() {
            let (circle, mut place) = (circles[self.sorted[next].id as usize], next);
            while place > 0 && self.sorted[place - 1].centre.x > circle.centre.x {
                self.sorted[place] = self.sorted[place - 1];
                place -= 1;
            }
            self.sorted[place] = circle;
            moves += next - place;
            if moves > BUDGET * circles.len() {
                self.sorted.copy_from_slice(circles);
                return (self.sorted).sort_unstable_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
            }
        }
    }
}
