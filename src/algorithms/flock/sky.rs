//! One tick for everything that flies: who is near whom, who steers where, and who dies.

use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};
use rand::Rng;

use super::{Bird, Hawk, Landscape, NEIGHBOURS, bird, hawk};
use crate::algorithms::grid::{Circle, Grid};

/// The grid is flat, so it also finds birds far above or below. No more than this many are tried.
const MOST_TRIED: usize = 3 * NEIGHBOURS;
const CELL: f32 = 3.0;
/// Birds that come this close collide, and the faster one falls.
const WINGSPAN: f32 = 0.45;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    HitTheGround,
    Collided,
    /// By the hawk with this number.
    Caught(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Death {
    pub bird: usize,
    pub fate: Fate,
}

/// Scratch space: nothing in it outlasts a tick.
#[derive(Debug, Default)]
pub struct Sky {
    birds: Grid,
    hawks: Grid,
    /// Every bird decides from the same moment, so their order does not matter.
    before: Vec<Bird>,
}

impl Sky {
    pub fn survey(&mut self, birds: &[Bird], hawks: &[Hawk], land: &Landscape) {
        let bounds = Rect::from_center_half_size(
            Vec2::ZERO,
            Vec2::splat(land.half_side + 2.0 * bird::SIGHT),
        );
        let points = |positions: &mut dyn Iterator<Item = Vec3>| -> Vec<_> {
            positions
                .zip(0..)
                .map(|(position, id)| Circle::point(id, position.xz()))
                .collect()
        };
        self.birds.fill(
            bounds,
            CELL,
            &points(&mut birds.iter().map(|bird| bird.position)),
        );
        self.hawks.fill(
            bounds,
            2.0 * bird::HAWK_SIGHT,
            &points(&mut hawks.iter().map(|hawk| hawk.position)),
        );
        self.before.clear();
        self.before.extend_from_slice(birds);
    }

    /// The birds that one heeds, as of the last survey.
    pub fn neighbours(&self, number: usize) -> impl Iterator<Item = &Bird> {
        let here = self.before[number].position;
        let others = self
            .birds
            .around(here.xz(), bird::SIGHT)
            .filter(move |other| other.id as usize != number);
        let others = others
            .take(MOST_TRIED)
            .map(|other| &self.before[other.id as usize]);
        others
            .filter(move |other| other.position.distance_squared(here) < bird::SIGHT * bird::SIGHT)
            .take(NEIGHBOURS)
    }

    /// What one bird wants, as of the last survey, given its neighbours.
    pub fn urges(
        &self,
        number: usize,
        neighbours: &[&Bird],
        hawks: &[Hawk],
        land: &Landscape,
    ) -> [Vec3; 5] {
        let bird = &self.before[number];
        let near = self
            .hawks
            .around(bird.position.xz(), bird::HAWK_SIGHT)
            .map(|hawk| &hawks[hawk.id as usize]);
        let distance = |hawk: &&Hawk| hawk.position.distance_squared(bird.position);
        bird.urges(
            neighbours,
            near.min_by(|a, b| distance(a).total_cmp(&distance(b))),
            land,
        )
    }

    /// Moves everything on by a tick, and gives the birds that died, each once and in order.
    pub fn step(
        &mut self,
        birds: &mut [Bird],
        hawks: &mut [Hawk],
        land: &Landscape,
        random: &mut impl Rng,
    ) -> Vec<Death> {
        self.survey(birds, hawks, land);
        let (mut deaths, mut neighbours) = (Vec::new(), Vec::with_capacity(NEIGHBOURS));
        for (number, bird) in birds.iter_mut().enumerate() {
            neighbours.clear();
            self.neighbours(number)
                .for_each(|other| neighbours.push(other));
            let runs_into = |other: &&Bird| {
                other.position.distance_squared(bird.position) < WINGSPAN * WINGSPAN
                    && other.velocity.length_squared() <= bird.velocity.length_squared()
            };
            let collided = neighbours.iter().any(runs_into).then_some(Fate::Collided);
            bird.company = neighbours.len() as u8;
            bird.fly(self.urges(number, &neighbours, hawks, land), land);
            let fate =
                collided.or((land.clearance(bird.position) < 0.0).then_some(Fate::HitTheGround));
            deaths.extend(fate.map(|fate| Death { bird: number, fate }));
        }
        for (number, hawk) in hawks.iter_mut().enumerate() {
            if let Some(nearest) = hawk
                .is_looking()
                .then(|| self.birds.around(hawk.position.xz(), hawk::SIGHT).next())
                .flatten()
            {
                hawk.chase(nearest.id as usize);
            }
            deaths.extend(hawk.hunt(birds, land, random).map(|bird| Death {
                bird,
                fate: Fate::Caught(number),
            }));
        }
        deaths.sort_by_key(|death| death.bird);
        deaths.dedup_by_key(|death| death.bird);
        let has_died = |quarry| {
            deaths
                .binary_search_by_key(&quarry, |death| death.bird)
                .is_ok()
        };
        hawks
            .iter_mut()
            .filter(|hawk| hawk.quarry.is_some_and(has_died))
            .for_each(Hawk::give_up);
        deaths
    }
}
