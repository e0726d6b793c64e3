//! The bundled scenes against what they promise.

use itertools::Itertools;

use super::{
    setup::{ParticlesSetup, TOP_SPEED},
    sim::{Action, Particle},
    *,
};
use crate::{
    demos::start,
    lab::{input::Input, runner::Runner, simulation},
};

fn particles(run: &mut Runner) -> Vec<Particle> {
    run.world
        .query::<&Particle>()
        .iter(&run.world)
        .copied()
        .collect()
}

fn metric(run: &mut Runner, name: &str) -> f64 {
    run.readings().get(name).unwrap()
}

fn state(run: &Runner) -> ParticlesState {
    *run.world.resource::<State<ParticlesState>>().get()
}

#[test]
fn elastic_scenes_keep_their_energy_for_ten_thousand_ticks() {
    for scene in ["collisions", "edges", "outline", "fill", "arches", "gas"] {
        let settings: &[_] = if scene == "gas" {
            &[("count", "100")]
        } else {
            &[]
        };
        let mut run = start(&format!("particles/{scene}"), None, settings);
        let before = metric(&mut run, "energy");
        run.run_to(10_000);
        let drift = metric(&mut run, "energy") / before - 1.0;
        assert!(drift.abs() < 1e-3, "{scene} drifted by {drift}");
    }
}

#[test]
fn the_gas_starts_apart_and_a_fifth_full_at_any_count() {
    for count in [300, 1_001] {
        let mut run = start("particles/gas", None, &[("count", &count.to_string())]);
        let discs = particles(&mut run)
            .iter()
            .map(|particle| particle.disc)
            .collect_vec();
        assert_eq!(discs.len(), count);
        assert!(
            discs.iter().all(|disc| (0.3..=0.5).contains(&disc.radius)
                && disc.velocity.abs().max_element() <= 5.0)
        );
        assert!(
            discs
                .iter()
                .tuple_combinations()
                .all(|(a, b)| a.position.distance(b.position) >= a.radius + b.radius)
        );
        let covered: f32 = discs
            .iter()
            .map(|disc| Circle::new(disc.radius).area())
            .sum();
        let size = run.world.resource::<ParticlesSetup>().size();
        assert!((covered / size.element_product() - 0.2).abs() < 0.01);
    }
}

#[test]
fn the_digest_is_the_same_on_one_thread_and_two() {
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            let mut run = start("particles/gas", None, &[("count", "40000")]);
            run.run_to(10);
            assert!(metric(&mut run, "collisions") > 1000.0);
            run.digest()
        })
    });
    assert_eq!(one, two);
}

#[test]
fn the_pile_comes_to_rest_and_a_throw_wakes_it() {
    let mut run = start("particles/pile", None, &[]);
    run.run_to(900);
    assert_eq!(state(&run), ParticlesState::AtRest);

    let throw = |velocity| {
        Input::action(&Action::Add {
            kind: 1,
            at: Vec2::new(8.0, 9.0),
            velocity,
        })
    };
    assert!(run.act(throw(Vec2::splat(2.0 * TOP_SPEED))).is_err());
    run.act(throw(Vec2::splat(-TOP_SPEED))).unwrap();
    run.run_to(910);
    assert_eq!(state(&run), ParticlesState::Moving);
    let arena = run.world.resource::<ParticlesSetup>().arena();
    let after = particles(&mut run);
    assert_eq!(after.len(), 241);
    assert!(
        after.iter().all(
            |Particle { disc, .. }| arena.confine(disc.position, disc.radius) == disc.position
        )
    );
}

#[test]
fn a_fish_rises_and_falls_by_its_wave() {
    let fish = "[(from: (0.5, 0.5), velocity: (1, 0), wave: 2, period: 1)]";
    let mut run = start("particles/fish", None, &[("count", "1"), ("kinds", fish)]);
    for (tick, place) in [(15, Vec2::new(8.25, 7.0)), (45, Vec2::new(8.75, 3.0))] {
        run.run_to(tick);
        assert!(
            particles(&mut run)[0]
                .disc
                .position
                .abs_diff_eq(place, 1e-3)
        );
    }
}

#[test]
fn a_crowd_that_cannot_fit_is_refused() {
    let crowded = ParticlesSetup {
        count: 5000,
        ..default()
    };
    assert!(crowded.check().unwrap_err().reason.contains("do not fit"));
    assert_eq!(
        ParticlesSetup {
            fill: 20.0,
            ..crowded
        }
        .check(),
        Ok(())
    );
}

#[test]
fn gravity_is_not_credited_where_there_is_none() {
    let told = |gravity| {
        let changes = [
            ("count", "9"),
            ("collisions", "false"),
            ("gravity", gravity),
        ];
        simulation::narration(&mut start("particles/gas", None, &changes).world)
    };
    assert!(told("0").starts_with("With no gravity"));
    assert!(told("5").contains("gravity changes every velocity"));
}

#[test]
fn discs_from_one_point_end_up_apart_and_not_in_one_row() {
    for (restitution, scatter) in [("0.5", 0.0), ("0.5", 0.001), ("1.0", 0.0)] {
        let kinds = format!("[(radius: 0.3, from: (0.5, 0.5), scatter: ({scatter}, 0))]");
        let settings = [
            ("count", "100"),
            ("gravity", "9.8"),
            ("restitution", restitution),
            ("kinds", &kinds),
        ];
        let mut run = start("particles/collisions", None, &settings);
        run.run_to(1200);
        let places = particles(&mut run)
            .into_iter()
            .map(|it| it.disc.position)
            .collect_vec();
        let pairs = places.iter().tuple_combinations();
        assert_eq!(
            pairs.filter(|(a, b)| a.distance(**b) < 0.3).count(),
            0,
            "{kinds}"
        );
        assert!(places.iter().any(|place| place.y > 1.2), "{kinds}");
    }
}
