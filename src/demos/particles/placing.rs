//! Makes particles from their kinds, and spreads them over the box.

use std::{f32::consts::PI, iter::repeat_n};

use rand::{Rng, RngExt, seq::SliceRandom};

use super::{
    particle::{Body, Particle},
    setup::{Kind, ParticlesSetup},
};
use crate::{
    algorithms::discs::{Arena, GOLDEN_ANGLE},
    lab::prelude::*,
};

type Launched = (
    Particle,
    Body,
    (Position<Vec2>, Previous<Vec2>),
    Velocity<Vec2>,
);

/// A body of this kind, with a radius of its own.
pub fn body(kind: &Kind, rng: &mut impl Rng) -> Body {
    let radius = kind.radius + kind.radius_spread() * either_way(rng);
    let mass = kind.density * PI * radius * radius;
    Body { radius, mass }
}

/// A particle that sets off from as near to `from` as the walls allow.
pub fn launched(kind: u8, body: Body, arena: &Arena, from: Vec2, velocity: Vec2) -> Launched {
    let place = standing_at(arena.confine(from, body.radius));
    (Particle { kind }, body, place, Velocity(velocity))
}

/// The particles of tick 0. Those with no starting point each get a cell of a lattice, in order, so
/// that they start apart and neighbours in the box are neighbours in memory.
pub fn crowd(setup: &ParticlesSetup, streams: &Streams) -> impl Iterator<Item = Launched> + use<> {
    let numbers = setup.numbers().zip(0..);
    let mut kinds: Vec<u8> = numbers
        .flat_map(|((_, number), kind)| repeat_n(kind, number as usize))
        .collect();
    kinds.shuffle(&mut streams.fresh("kinds", 0));

    let arena = setup.arena();
    let loose: u32 = setup
        .numbers()
        .filter(|(kind, _)| kind.from.is_none())
        .map(|(_, number)| number)
        .sum();
    let rows =
        ((loose as f32 * arena.size.y / arena.size.x).sqrt().round() as u32).clamp(1, loose.max(1));
    let columns = loose.div_ceil(rows).max(1);
    let cell = arena.size / UVec2::new(columns, rows).as_vec2();

    let (setup, mut rng, mut placed) = (setup.clone(), streams.fresh("placing", 0), 0);
    let mut heaped = vec![0; setup.kinds.len()];
    kinds.into_iter().map(move |number| {
        let kind = &setup.kinds[usize::from(number)];
        let body = body(kind, &mut rng);
        let [nudge, scatter] =
            [(); 2].map(|()| Vec2::new(either_way(&mut rng), either_way(&mut rng)));
        let position = kind.from.map_or_else(
            || {
                // Spare cells are spread evenly, not left together at the end.
                let site = (placed * u64::from(rows * columns) / u64::from(loose)) as u32;
                placed += 1;
                let play = (cell / 2.0 - body.radius).max(Vec2::ZERO);
                (UVec2::new(site % columns, site / columns).as_vec2() + 0.5) * cell + nudge * play
            },
            |from| {
                let earlier = &mut heaped[usize::from(number)];
                let start = from * arena.size + seed_of_sunflower(*earlier) * kind.radius;
                // With no scatter, nothing else would ever part them.
                *earlier += u32::from(arena.collisions && kind.scatter == Vec2::ZERO);
                start
            },
        );
        launched(
            number,
            body,
            &arena,
            position,
            kind.velocity + kind.scatter * scatter,
        )
    })
}

/// Places round the origin that are two units or more apart, the first being the origin itself.
fn seed_of_sunflower(number: u32) -> Vec2 {
    if number == 0 {
        return Vec2::ZERO;
    }
    Vec2::from_angle(GOLDEN_ANGLE * number as f32) * 1.3 * (number as f32 + 1.5).sqrt()
}

fn either_way(rng: &mut impl Rng) -> f32 {
    rng.random_range(-1.0..1.0)
}
