//! Portable random streams, one for each purpose and agent.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A random number generator that gives the same numbers on every platform.
pub type Stream = Xoshiro256PlusPlus;

/// All the randomness of a run. Because streams are separate, one more draw in one place does
/// not reshuffle the rest and pass for an effect.
#[derive(Resource, Debug, Clone)]
pub struct Streams {
    seed: u64,
    open: BTreeMap<(&'static str, u64), Stream>,
}

impl Streams {
    /// The streams of a run with this seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            open: BTreeMap::new(),
        }
    }

    /// The stream for this purpose and agent, going on from its last draw.
    pub fn get(&mut self, purpose: &'static str, agent: u64) -> &mut Stream {
        let seed = self.seed;
        let stream = self.open.entry((purpose, agent));
        stream.or_insert_with(|| keyed(seed, purpose, agent))
    }

    /// The same stream from its beginning, to keep in a component or hand to background work.
    pub fn fresh(&self, purpose: &str, agent: u64) -> Stream {
        keyed(self.seed, purpose, agent)
    }

    pub(super) fn bytes(&self) -> usize {
        self.open.len() * size_of::<((&str, u64), Stream)>()
    }
}

fn keyed(seed: u64, purpose: &str, agent: u64) -> Stream {
    let family = xxh3_64_with_seed(purpose.as_bytes(), seed);
    Stream::seed_from_u64(xxh3_64_with_seed(&agent.to_le_bytes(), family))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn a_draw_in_one_stream_leaves_the_others_alone() {
        let (mut plain, mut disturbed) = (Streams::new(7), Streams::new(7));
        let other = disturbed.get("aim", 1).next_u64();
        let draw = plain.get("aim", 0).next_u64();
        assert_eq!(draw, disturbed.get("aim", 0).next_u64());
        assert_ne!(draw, other);
        assert_ne!(draw, Streams::new(8).get("aim", 0).next_u64());
    }
}
