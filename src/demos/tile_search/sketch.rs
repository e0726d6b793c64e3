//! As much of a search tree as can be drawn: the ways to some of the boards tried.

use serde::Serialize;

use crate::algorithms::tiles::Direction;

/// Twigs are numbered as they grow, from the root, so a twig comes after its parent.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Sketch {
    twigs: Vec<Twig>,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(super) struct Twig {
    pub parent: usize,
    pub depth: u8,
    /// The twig for each direction, or 0 for none.
    children: [u16; 4],
}

impl Default for Sketch {
    fn default() -> Self {
        Self {
            twigs: vec![Twig::default()],
        }
    }
}

impl Sketch {
    pub fn twigs(&self) -> &[Twig] {
        &self.twigs
    }

    /// Follows a path from the root, growing twigs while there are fewer than `most`.
    /// Gives the last twig reached.
    pub fn trace(&mut self, path: &[Direction], most: usize) -> usize {
        let mut at = 0;
        for &direction in path {
            if self.twigs[at].children[direction as usize] == 0 {
                if self.twigs.len() >= most {
                    break;
                }
                self.twigs[at].children[direction as usize] = self.twigs.len() as u16;
                self.twigs.push(Twig {
                    parent: at,
                    depth: self.twigs[at].depth + 1,
                    children: [0; 4],
                });
            }
            at = self.twigs[at].children[direction as usize].into();
        }
        at
    }

    /// The tree as few straight lines, each from one twig down to another. An only child stands
    /// straight below its parent, so a run of them is one line.
    pub fn strokes(&self) -> Vec<(usize, usize)> {
        let is_straight = |twig: usize| {
            let children = self.twigs[twig].children;
            children.iter().filter(|&&child| child > 0).count() == 1
        };
        let mut strokes: Vec<(usize, usize)> = Vec::new();
        // The upright line that ends at each twig.
        let mut uprights: Vec<Option<usize>> = vec![None; self.twigs.len()];
        for (index, &Twig { parent, .. }) in self.twigs.iter().enumerate().skip(1) {
            match uprights[parent].filter(|_| is_straight(parent)) {
                Some(stroke) => {
                    strokes[stroke].1 = index;
                    uprights[index] = Some(stroke);
                }
                None => {
                    uprights[index] = is_straight(parent).then_some(strokes.len());
                    strokes.push((parent, index));
                }
            }
        }
        strokes
    }

    /// How far across each twig stands, from 0 to 1: the leaves are evenly spaced, and a twig is in
    /// the middle of its own.
    pub fn spread(&self) -> Vec<f32> {
        let mut leaves = vec![0.0_f32; self.twigs.len()];
        for (index, twig) in self.twigs.iter().enumerate().rev() {
            leaves[index] = leaves[index].max(1.0);
            if index > 0 {
                leaves[twig.parent] += leaves[index];
            }
        }
        let mut lefts = vec![0.0; self.twigs.len()];
        for (index, twig) in self.twigs.iter().enumerate() {
            let mut left = lefts[index];
            for child in twig.children.map(usize::from) {
                if child > 0 {
                    lefts[child] = left;
                    left += leaves[child];
                }
            }
        }
        let middles = lefts
            .iter()
            .zip(&leaves)
            .map(|(left, own)| left + own / 2.0);
        middles.map(|middle| middle / leaves[0]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Direction::*, *};

    #[test]
    fn leaves_are_evenly_spaced_under_their_parents() {
        let mut sketch = Sketch::default();
        for path in [&[Down][..], &[Up, Right], &[Up, Left], &[Up, Up]] {
            sketch.trace(path, 10);
        }
        assert_eq!(sketch.spread(), [0.5, 0.875, 0.375, 0.625, 0.375, 0.125]);
        assert_eq!(sketch.trace(&[Down, Down], 6), 1);
    }

    #[test]
    fn a_run_of_only_children_is_one_stroke() {
        let mut sketch = Sketch::default();
        for path in [
            &[Up, Left, Left, Down, Left][..],
            &[Down],
            &[Up, Left, Left, Down, Right],
        ] {
            sketch.trace(path, 10);
        }
        assert_eq!(sketch.strokes(), [(0, 1), (1, 4), (4, 5), (0, 6), (4, 7)]);
    }
}
