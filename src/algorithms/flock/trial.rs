//! A test flight: some birds are let go over the same ridges, to see how many get across.

use bevy_math::Vec3;

use super::{Bird, Genes, Landscape, Species, TICK, Urge, bird::CRUISE};

/// How many birds fly, and for how many ticks.
pub const ENTRANTS: usize = 24;
const TICKS: usize = 480;

pub type Entrants = [Genes; ENTRANTS];

/// A fair sample of a flock: birds evenly spaced in the order of the gene that keeps them up.
pub fn entrants(flock: &[Genes]) -> Entrants {
    let ground = |genes: &Genes| genes.0[Urge::Ground as usize];
    let mut ranked = flock.to_vec();
    ranked.sort_by(|one, other| ground(one).total_cmp(&ground(other)));
    // Seven shares no factor with their number, so it shuffles their places at the start.
    std::array::from_fn(|place| {
        ranked[(place * 7 % ENTRANTS * 2 + 1) * flock.len() / (2 * ENTRANTS)]
    })
}

/// One bird's flight.
#[derive(Debug, Clone)]
pub struct Track {
    /// Where it was at each tick that it lived.
    pub places: Vec<Vec3>,
}

impl Track {
    pub fn has_fallen_by(&self, tick: usize) -> bool {
        self.places.len() <= tick.min(TICKS)
    }
}

/// They set off along +x, out of each other's sight, so that each has only its own genes to go on.
pub fn fly(entrants: &Entrants, land: &Landscape, species: &Species) -> Vec<Track> {
    let fly_alone = |(number, &genes): (usize, &Genes)| {
        let start = Vec3::new(
            (number % 6) as f32 * -1.6,
            12.0 + (number / 6) as f32 * 1.3,
            0.0,
        );
        let mut bird = Bird {
            position: start,
            velocity: Vec3::X * CRUISE,
            genes,
        };
        let mut places = Vec::new();
        while places.len() <= TICKS && land.clearance(bird.position) >= 0.0 {
            places.push(bird.position);
            let urges = bird.urges(&[], None, land, species);
            bird.velocity = Bird::flyable(bird.velocity + bird.acceleration(urges, land) * TICK);
            bird.position += bird.velocity * TICK;
        }
        Track { places }
    };
    entrants.iter().enumerate().map(fly_alone).collect()
}
