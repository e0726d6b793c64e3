//! Evolution, judged on landscapes that the birds have never seen.

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    birds::{Airspace, Bird, Genome},
    hawks::Chase,
    lineage::Lineage,
};
use crate::{
    algorithms::flock::{Genes, Landscape, Species, TICK, Urge, trial},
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

#[test]
fn gregarious_birds_are_nearly_all_in_flocks_and_the_others_are_not() {
    let in_company = |gregarious| {
        let mut run = start("flock", Some(7), &[("gregarious", gregarious)]);
        let shares = [900, 1200, 1500].map(|tick| {
            run.run_to(tick);
            let mut birds = run.world.query::<&super::birds::Company>();
            birds
                .iter(&run.world)
                .filter(|it| it.neighbours >= 5)
                .count() as f32
                / 900.0
        });
        shares.into_iter().sum::<f32>()
    };
    let [flocking, loose] = ["true", "false"].map(in_company);
    assert!(
        flocking > 0.8 && loose < flocking - 0.15,
        "{flocking} {loose}"
    );
}

#[test]
fn a_stooping_hawk_falls_faster_than_a_chasing_one_can_fly_and_catches_birds() {
    let hunt = |stooping| {
        let settings = [("stooping", stooping), ("birds", "60"), ("hawks", "12")];
        let (mut run, mut fastest) = (start("flock", Some(4), &settings), 0.0_f32);
        let mut hawks = run.world.query_filtered::<&Velocity<Vec3>, With<Chase>>();
        for tick in 0..1800 {
            run.run_to(tick);
            fastest = hawks
                .iter(&run.world)
                .fold(fastest, |most, it| most.max(-it.y));
        }
        assert!(run.readings().get("catches") > Some(0.0));
        fastest
    };
    assert!(hunt("true") > 18.0 && hunt("false") <= 14.0);
}

#[test]
fn the_record_shows_the_ground_gene_rising_and_fewer_crashing_only_with_selection() {
    let evolve = |selection| {
        let mut run = start("flock", Some(5), &[("selection", selection)]);
        run.run_to(MINUTE);
        let lineage = run.world.resource::<Lineage>().clone();
        let crashes = [lineage.founders, lineage.present].map(|entrants| {
            let tracks = trial::fly(&entrants, &Landscape::ridges(), &Species::GREGARIOUS);
            tracks
                .iter()
                .filter(|it| it.has_fallen_by(usize::MAX))
                .count()
        });
        let ground = |census: usize| lineage.censuses[census].spreads[Urge::Ground as usize];
        (crashes, ground(60).median - ground(0).median)
    };
    let ([founders, evolved], rise) = evolve("true");
    assert!(
        founders >= 6 && evolved <= 1 && rise > 0.2,
        "{founders} {evolved} {rise}"
    );
    let ([founders, drifted], rise) = evolve("false");
    assert!(
        2 * drifted > founders && rise < 0.2,
        "{founders} {drifted} {rise}"
    );
}

#[test]
fn a_long_record_is_thinned_evenly_and_keeps_the_founders() {
    let mut run = start("flock", None, &[("birds", "10"), ("hawks", "0")]);
    run.run_to(5 * MINUTE);
    let ticks = run
        .world
        .resource::<Lineage>()
        .censuses
        .iter()
        .map(|it| it.tick);
    assert!(ticks.eq((0..=5 * MINUTE).step_by(240)));
}
