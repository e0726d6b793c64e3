//! Who is near whom, and what each bird wants because of it.

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};

use super::{Bird, Landscape, NEIGHBOURS, Species, bird, hawk};
use crate::algorithms::grid::{Circle, Grid};

/// The grid is flat, so it also finds birds far above or below. No more than this many are tried.
const MOST_TRIED: usize = 3 * NEIGHBOURS;
const CELL: f32 = 3.0;

/// Where everything was at one moment. Every bird decides from that, so their order does not matter.
#[derive(Debug, Default)]
pub struct Sky {
    pub species: Species,
    birds: Vec<Bird>,
    hawks: Vec<Vec3>,
    bird_grid: Grid,
    hawk_grid: Grid,
}

impl Sky {
    /// Forgets the last survey, and numbers these birds in the order given.
    pub fn survey(
        &mut self,
        birds: impl Iterator<Item = Bird>,
        hawks: impl Iterator<Item = Vec3>,
        land: &Landscape,
    ) {
        self.birds.clear();
        birds.for_each(|bird| self.birds.push(bird));
        self.hawks.clear();
        self.hawks.extend(hawks);
        let half = Vec2::splat(land.half_side + 2.0 * bird::SIGHT);
        let bounds = Rect::from_center_half_size(Vec2::ZERO, half);
        let birds = points(self.birds.iter().map(|bird| bird.position));
        self.bird_grid.fill(bounds, CELL, &birds);
        let hawks = points(self.hawks.iter().copied());
        self.hawk_grid.fill(bounds, 2.0 * bird::HAWK_SIGHT, &hawks);
    }

    /// As of the last survey.
    pub fn birds(&self) -> &[Bird] {
        &self.birds
    }

    /// The birds that one heeds, as of the last survey.
    pub fn neighbours(&self, number: usize) -> impl Iterator<Item = &Bird> {
        let here = self.birds[number].position;
        let others = self
            .bird_grid
            .around(here.xz(), bird::SIGHT)
            .filter(move |other| other.id as usize != number);
        let others = others
            .take(MOST_TRIED)
            .map(|other| &self.birds[other.id as usize]);
        others
            .filter(move |other| other.position.distance_squared(here) < bird::SIGHT * bird::SIGHT)
            .take(NEIGHBOURS)
    }

    /// What one bird wants, as of the last survey, given its neighbours.
    pub fn urges(&self, number: usize, neighbours: &[&Bird], land: &Landscape) -> [Vec3; 5] {
        let bird = &self.birds[number];
        let near = self.hawk_grid.around(bird.position.xz(), bird::HAWK_SIGHT);
        let near = near.map(|hawk| self.hawks[hawk.id as usize]);
        let distance = |hawk: &Vec3| hawk.distance_squared(bird.position);
        let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        bird.urges(neighbours, nearest, land, &self.species)
    }

    /// The number of the first bird that a hawk sees from there, as of the last survey.
    pub fn seen_from(&self, hawk: Vec3) -> Option<usize> {
        let seen = self.bird_grid.around(hawk.xz(), hawk::SIGHT).next();
        seen.map(|bird| bird.id as usize)
    }
}

/// As seen from above.
fn points(positions: impl Iterator<Item = Vec3>) -> Vec<Circle> {
    let point = |(position, id): (Vec3, u32)| Circle::point(id, position.xz());
    positions.zip(0..).map(point).collect()
}
