//! Evolution, judged on landscapes that the birds have never seen.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use super::*;

const MINUTE: u32 = 3600;

struct World {
    land: Landscape,
    birds: Vec<Bird>,
    hawks: Vec<Hawk>,
    sky: Sky,
    random: Xoshiro256PlusPlus,
}

impl World {
    fn new(seed: u64, genes: &[Genes]) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let land = Landscape::new(genes.len(), &mut random);
        let birds = genes
            .iter()
            .map(|&genes| Bird::hatch(genes, &land, &mut random))
            .collect();
        let hawks = (0..genes.len() / 60)
            .map(|_| Hawk::new(&land, &mut random))
            .collect();
        Self {
            land,
            birds,
            hawks,
            sky: Sky::default(),
            random,
        }
    }

    fn step(&mut self) -> Vec<Death> {
        self.sky.step(
            &mut self.birds,
            &mut self.hawks,
            &self.land,
            &mut self.random,
        )
    }
}

fn founders(count: usize) -> Vec<Genes> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    (0..count).map(|_| Genes::founder(random)).collect()
}

/// The next children to be born after three minutes on one landscape.
fn bred(selects: bool) -> Vec<Genes> {
    let mut world = World::new(0, &founders(300));
    let mut nest = Nest {
        stock: founders(300),
    };
    let mut child = |world: &mut World, dead| {
        let parent = nest.other_than(dead, &mut world.random);
        let genes = if selects {
            world.birds[parent].genes
        } else {
            nest.stock[parent]
        };
        nest.breed(genes, 0.1, &mut world.random)
    };
    for _ in 0..3 * MINUTE {
        for Death { bird, .. } in world.step() {
            world.birds[bird] =
                Bird::hatch(child(&mut world, bird), &world.land, &mut world.random);
        }
    }
    (0..120).map(|dead| child(&mut world, dead)).collect()
}

/// In seconds, with a life counted up to a minute. A copy replaces each bird that dies, to keep
/// the flock's size, and is not counted.
fn mean_life(genes: &[Genes]) -> f32 {
    let on_landscape = |seed| {
        let (mut world, mut lives) = (World::new(seed, genes), vec![MINUTE; genes.len()]);
        for tick in 0..MINUTE {
            for Death { bird, .. } in world.step() {
                lives[bird] = lives[bird].min(tick);
                world.birds[bird] = Bird::hatch(genes[bird], &world.land, &mut world.random);
            }
        }
        lives.into_iter().sum::<u32>()
    };
    (1..=20_u64).into_par_iter().map(on_landscape).sum::<u32>() as f32 * TICK
        / (20 * genes.len()) as f32
}

#[test]
fn evolved_birds_live_twice_as_long_on_new_landscapes_but_only_with_selection() {
    let [founders, evolved, drifted] =
        [founders(120), bred(true), bred(false)].map(|genes| mean_life(&genes));
    println!("founders {founders:.1} s, evolved {evolved:.1} s, without selection {drifted:.1} s");
    assert!(evolved >= 2.0 * founders && drifted < 1.4 * founders);
}

#[test]
fn a_bird_heeds_a_bounded_number_of_birds_that_it_can_see() {
    let mut world = World::new(1, &founders(2000));
    world.birds.iter_mut().for_each(|bird| bird.position *= 0.1);
    world.sky.survey(&world.birds, &world.hawks, &world.land);
    for (number, bird) in world.birds.iter().enumerate() {
        let neighbours: Vec<_> = world.sky.neighbours(number).collect();
        assert_eq!(neighbours.len(), NEIGHBOURS);
        assert!(neighbours.iter().all(|other| *other != bird && other.position.distance(bird.position) < bird::SIGHT));
    }
}

#[test]
fn alignment_makes_neighbours_fly_the_same_way() {
    let agreement = |alignment| {
        let mut world = World::new(2, &[Genes([0.8, alignment, 0.2, 1.0, 0.5]); 100]);
        (0..900).for_each(|_| drop(world.step()));
        let heading = |bird: &Bird| bird.velocity.normalize();
        let pairs = (0..100).flat_map(|number| {
            world
                .sky
                .neighbours(number)
                .map(move |other| (number, other))
        });
        let agreements: Vec<_> = pairs
            .map(|(number, other)| heading(&world.birds[number]).dot(heading(other)))
            .collect();
        agreements.iter().sum::<f32>() / agreements.len() as f32
    };
    assert!(agreement(1.0) > agreement(0.0) + 0.3);
}
