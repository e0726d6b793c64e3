//! Evolution, judged on landscapes that the birds have never seen.

use itertools::Itertools;
use rayon::prelude::*;

use super::birds::{Airspace, Bird, Genome};
use crate::{
    algorithms::flock::{Genes, TICK},
    demos::start,
    lab::{prelude::*, runner::Runner},
};

const MINUTE: u64 = 3600;

/// Shows `visit` each bird's number, age and genome.
fn each_bird(run: &mut Runner, mut visit: impl FnMut(usize, u32, &mut Genome)) {
    let mut birds = run.world.query::<(&Id, &Bird, &mut Genome)>();
    for (id, bird, mut genome) in birds.iter_mut(&mut run.world) {
        visit(id.index(), bird.age, &mut genome);
    }
}

/// A run in which a copy replaces each bird that dies. `watch` sees each death's bird and tick.
fn fly(genes: &[Genes], seed: u64, ticks: u64, mut watch: impl FnMut(usize, u64)) -> Runner {
    let [birds, hawks] = [genes.len(), genes.len() / 60].map(|number| number.to_string());
    let mut run = start("flock", Some(seed), &[("birds", &birds), ("hawks", &hawks)]);
    for tick in 0..=ticks {
        run.run_to(tick);
        each_bird(&mut run, |number, age, genome| {
            *genome = Genome::new(genes[number]);
            if age == 0 && tick > 0 {
                watch(number, tick);
            }
        });
    }
    run
}

/// The first 120 birds to hatch from this tick on.
fn bred(selection: &str, from: u64) -> Vec<Genes> {
    let mut run = start("flock", Some(0), &[("selection", selection)]);
    let mut children = Vec::new();
    run.run_to(from);
    while children.len() < 120 {
        each_bird(&mut run, |_, age, genome| {
            children.extend((age == 0).then(|| genome.genes()))
        });
        run.run_to(run.tick() + 1);
    }
    children[..120].to_vec()
}

/// In seconds, with a life counted up to a minute, and no copy counted.
fn mean_life(genes: &[Genes]) -> f32 {
    let on_landscape = |seed| {
        let mut lives = vec![MINUTE; genes.len()];
        fly(genes, seed, MINUTE, |bird, tick| {
            lives[bird] = lives[bird].min(tick)
        });
        lives.into_iter().sum::<u64>()
    };
    (1..=20_u64).into_par_iter().map(on_landscape).sum::<u64>() as f32 * TICK
        / (20 * genes.len()) as f32
}

#[test]
fn evolved_birds_live_twice_as_long_on_new_landscapes_but_only_with_selection() {
    let [founders, evolved, drifted] = [("true", 0), ("true", 3 * MINUTE), ("false", 3 * MINUTE)]
        .map(|(selection, ticks)| mean_life(&bred(selection, ticks)));
    println!("founders {founders:.1} s, evolved {evolved:.1} s, without selection {drifted:.1} s");
    assert!(evolved >= 2.0 * founders && drifted < 1.4 * founders);
}

#[test]
fn alignment_makes_neighbours_fly_the_same_way() {
    let mean_agreement = |mut airspace: Airspace| {
        let (sky, _) = airspace.survey();
        let agreements = sky.birds().iter().enumerate().flat_map(|(number, bird)| {
            let heading = bird.velocity.normalize();
            (sky.neighbours(number)).map(move |other| heading.dot(other.velocity.normalize()))
        });
        let agreements = agreements.collect_vec();
        agreements.iter().sum::<f32>() / agreements.len() as f32
    };
    let agreement = |alignment| {
        let mut run = fly(
            &[Genes([0.8, alignment, 0.2, 1.0, 0.5]); 100],
            2,
            900,
            |_, _| (),
        );
        run.world.run_system_cached(mean_agreement).unwrap()
    };
    assert!(agreement(1.0) > agreement(0.0) + 0.3);
}
