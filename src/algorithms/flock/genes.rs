//! The weight of each urge is a gene. Children are their parent's genes, slightly changed.

use rand::{Rng, RngExt};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Urge {
    /// Away from neighbours that are too close.
    Separation,
    /// To fly the way that the neighbours do.
    Alignment,
    /// Towards the middle of the neighbours.
    Cohesion,
    /// Up, when the ground is near.
    Ground,
    /// Away from a hawk.
    Fear,
}

impl Urge {
    pub const ALL: [Self; 5] = [
        Self::Separation,
        Self::Alignment,
        Self::Cohesion,
        Self::Ground,
        Self::Fear,
    ];
}

/// Each from 0 to 1, in the order of [`Urge::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Genes(pub [f32; 5]);

impl Genes {
    pub fn founder(random: &mut impl Rng) -> Self {
        Self(random.random())
    }

    /// Each gene moves by up to `mutation` either way.
    pub fn child(self, mutation: f32, random: &mut impl Rng) -> Self {
        Self(self.0.map(|gene| {
            (gene + mutation * (random.random::<f32>() - random.random::<f32>())).clamp(0.0, 1.0)
        }))
    }

    pub fn mean(all: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = all.len() as f32;
        Self(all.fold([0.0; 5], |sum, genes| {
            std::array::from_fn(|urge| sum[urge] + genes.0[urge] / count)
        }))
    }
}

/// How one gene is spread through a flock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spread {
    pub median: f32,
    /// The ends of the middle half of the flock, and of its middle nine tenths.
    pub bands: [[f32; 2]; 2],
}

impl Spread {
    /// Of at least one bird.
    pub fn of(flock: &[Genes], urge: Urge) -> Self {
        let mut genes: Vec<_> = flock.iter().map(|genes| genes.0[urge as usize]).collect();
        let mut percentile = |percent: usize| {
            let rank = (flock.len() - 1) * percent / 100;
            *genes.select_nth_unstable_by(rank, f32::total_cmp).1
        };
        Self {
            median: percentile(50),
            bands: [[25, 75], [5, 95]].map(|ends| ends.map(&mut percentile)),
        }
    }
}

/// Where new birds' genes come from.
#[derive(Debug, Clone, Serialize)]
pub struct Nest {
    /// The control: as many sets of genes as there are birds, which breed and mutate as the flock
    /// does, but die by lot. Taking parents from the living birds instead is all that selection is.
    pub stock: Vec<Genes>,
}

impl Nest {
    /// The number of any bird but the one that died, each as likely as the next.
    pub fn other_than(&self, dead: usize, random: &mut impl Rng) -> usize {
        (dead + random.random_range(1..self.stock.len() as u32) as usize) % self.stock.len()
    }

    /// A child's genes, which also take a place in the stock.
    pub fn breed(&mut self, parent: Genes, mutation: f32, random: &mut impl Rng) -> Genes {
        let place = random.random_range(0..self.stock.len() as u32) as usize;
        self.stock[place] = parent.child(mutation, random);
        self.stock[place]
    }
}
