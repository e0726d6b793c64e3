//! `peer-rapier COUNT TICKS` steps the gas of `particles/gas` in rapier2d. It prints the
//! milliseconds for a step, and the change in kinetic energy as a share of the first.

use std::{error::Error, time::Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rapier2d::prelude::*;

/// Steps that are not timed, because rapier spends them building its trees.
const WARM_UP: u32 = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |place| std::env::args().nth(place).ok_or("give COUNT and TICKS");
    let (count, ticks): (usize, u32) = (argument(1)?.parse()?, argument(2)?.parse()?);
    let mut world = gas(count);
    (0..WARM_UP).for_each(|_| world.step());
    let (before, started) = (energy(&world), Instant::now());
    (0..ticks).for_each(|_| world.step());
    let milliseconds = 1e3 * started.elapsed().as_secs_f64() / f64::from(ticks);
    println!("[{milliseconds}, {}]", energy(&world) / before - 1.0);
    Ok(())
}

fn energy(world: &PhysicsWorld) -> f64 {
    world
        .bodies
        .iter()
        .map(|(_, body)| f64::from(body.kinetic_energy()))
        .sum()
}

/// Elastic discs of radius 0.3 to 0.5, with speeds up to 5 on each axis, that fill a fifth of a box.
fn gas(count: usize) -> PhysicsWorld {
    let mean_area = std::f32::consts::PI * (0.3 * 0.3 + 0.3 * 0.5 + 0.5 * 0.5) / 3.0;
    let side = (count as f32 * mean_area / 0.2).sqrt();
    let elastic = |shape: ColliderBuilder| shape.restitution(1.0).friction(0.0);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let half = side / 2.0 + 1.0;
    for outward in [Vector::X, Vector::Y, -Vector::X, -Vector::Y] {
        let extent = outward.abs() + outward.perp().abs() * half;
        let wall =
            RigidBodyBuilder::fixed().translation(Vector::splat(side / 2.0) + outward * half);
        world.insert(wall, elastic(ColliderBuilder::cuboid(extent.x, extent.y)));
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let columns = (count as f32).sqrt().ceil() as usize;
    let pitch = side / columns as f32;
    for index in 0..count {
        let radius = rng.random_range(0.3..0.5);
        let mut within =
            |most: f32| Vector::new(rng.random_range(-most..most), rng.random_range(-most..most));
        let site = Vector::new((index % columns) as f32, (index / columns) as f32);
        let body = RigidBodyBuilder::dynamic()
            .translation((site + 0.5) * pitch + within(pitch / 2.0 - radius))
            .linvel(within(5.0))
            .lock_rotations();
        world.insert(body, elastic(ColliderBuilder::ball(radius)));
    }
    world
}
