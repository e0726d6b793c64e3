//! What a bird can see. The flock as a whole is tested with its systems, in the demo.

use std::iter::{empty, repeat_with};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

#[test]
fn a_bird_heeds_a_bounded_number_of_birds_that_it_can_see() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let (land, mut sky) = (Landscape::new(2000, random), Sky::default());
    let birds = repeat_with(|| Bird::hatch(Genes::founder(random), &land, random));
    let crowded = birds.take(2000).map(|bird| Bird {
        position: bird.position * 0.1,
        ..bird
    });
    sky.survey(crowded, empty(), &land);
    for (number, bird) in sky.birds().iter().enumerate() {
        let neighbours: Vec<_> = sky.neighbours(number).collect();
        assert_eq!(neighbours.len(), NEIGHBOURS);
        let is_seen = |other: &&Bird| other.position.distance(bird.position) < bird::SIGHT;
        assert!(neighbours.iter().all(is_seen) && !neighbours.contains(&bird));
    }
}

#[test]
fn a_spread_gives_the_percentiles_of_one_gene() {
    let flock = (0..=100).map(|bird| Genes([0.0, 0.0, 0.0, (bird * 37 % 101) as f32, 1.0]));
    let spread = Spread::of(&Vec::from_iter(flock), Urge::Ground);
    assert_eq!(
        (spread.median, spread.bands),
        (50.0, [[25.0, 75.0], [5.0, 95.0]])
    );
}
