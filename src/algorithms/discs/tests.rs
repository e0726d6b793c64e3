//! The discs against conservation laws, closed forms and brute force.

use std::{f32::consts::PI, ops::Range};

use bevy_math::FloatPow;
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    measure::{Speeds, Totals},
    *,
};

const DT: f32 = 1.0 / 60.0;
const EARTH: Vec2 = Vec2::new(0.0, -9.8);

struct Run {
    discs: Vec<Disc>,
    arena: Arena,
    pile: Pile,
    scratch: Scratch,
}

impl Run {
    fn new(discs: Vec<Disc>, arena: Arena) -> Self {
        Self {
            discs,
            arena,
            pile: Pile::default(),
            scratch: Scratch::default(),
        }
    }

    /// Discs on a lattice that fill a fifth of an elastic box.
    fn gas(count: usize, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let columns = (count as f32).sqrt().ceil() as usize;
        let discs = (0..count).map(|index| {
            let site = Vec2::new((index % columns) as f32, (index / columns) as f32);
            disc(
                (site + 0.5) * 1.6,
                random_vector(&mut rng, -5.0..5.0),
                rng.random_range(0.3..0.5),
            )
        });
        Self::new(
            discs.collect(),
            Arena::elastic(Vec2::splat(columns as f32 * 1.6)),
        )
    }

    fn tick(&mut self) -> Report {
        step(
            &mut self.discs,
            &mut self.pile,
            &self.arena,
            DT,
            &mut self.scratch,
        )
    }

    /// Returns the number of collisions.
    fn ticks(&mut self, ticks: usize) -> u64 {
        (0..ticks).map(|_| self.tick().collisions).sum()
    }

    fn totals(&self) -> Totals {
        Totals::of(self.discs.iter().copied(), &self.arena)
    }
}

fn disc(position: Vec2, velocity: Vec2, radius: f32) -> Disc {
    Disc {
        position,
        velocity,
        pull: Vec2::ZERO,
        radius,
        mass: PI * radius * radius,
    }
}

fn random_vector(rng: &mut impl rand::Rng, range: Range<f32>) -> Vec2 {
    Vec2::new(rng.random_range(range.clone()), rng.random_range(range))
}

#[test]
fn a_collision_keeps_momentum_and_gains_no_energy() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (restitution, friction) in [(1.0, 0.0), (0.5, 0.0), (0.8, 0.6), (0.0, 1.0)] {
        let arena = Arena {
            restitution,
            friction,
            ..Arena::elastic(Vec2::splat(100.0))
        };
        for _ in 0..50 {
            let large = disc(Vec2::splat(50.0), random_vector(&mut rng, -0.5..0.5), 2.0);
            let small = disc(
                Vec2::new(46.0, rng.random_range(49.0..51.0)),
                Vec2::X * 9.0,
                0.5,
            );
            let mut run = Run::new(vec![small, large], arena);
            let before = run.totals();
            assert_eq!(run.ticks(30), 1);
            let after = run.totals();
            assert!(after.momentum.distance(before.momentum) < 1e-4);
            assert!(after.energy() < before.energy() * 1.000_01);
        }
    }
}

#[test]
fn a_head_on_collision_matches_the_textbook() {
    let mut a = Disc {
        mass: 1.0,
        ..disc(Vec2::ZERO, Vec2::X * 4.0, 0.5)
    };
    let mut b = Disc {
        mass: 3.0,
        ..disc(Vec2::X, Vec2::ZERO, 0.5)
    };
    impact::collide(&mut a, &mut b, &Arena::elastic(Vec2::ONE));
    assert_eq!([a.velocity, b.velocity], [Vec2::X * -2.0, Vec2::X * 2.0]);
}

#[test]
fn fast_discs_do_not_pass_through_each_other() {
    for speed in (1..=20).map(|step| step as f32 * 10.0) {
        let discs = [(45.0, speed), (55.0, -speed)]
            .map(|(x, speed)| disc(Vec2::new(x, 5.0), Vec2::X * speed, 0.2));
        let mut run = Run::new(discs.to_vec(), Arena::elastic(Vec2::new(100.0, 10.0)));
        run.ticks(60);
        assert!(
            run.discs[0].position.x < run.discs[1].position.x,
            "at {speed} m/s"
        );
    }
}

#[test]
fn elastic_scenes_keep_their_energy_for_ten_thousand_ticks() {
    let mut under_gravity = Run::gas(100, 4);
    under_gravity.arena.gravity = EARTH;
    let mut each_its_own_way = Run::gas(16, 5);
    for (disc, wall) in each_its_own_way
        .discs
        .iter_mut()
        .zip(flight::Wall::ALL.iter().cycle())
    {
        disc.pull = wall.outward() * 9.8;
    }
    for mut run in [Run::gas(200, 3), under_gravity, each_its_own_way] {
        let before = run.totals().energy();
        assert!(run.ticks(10_000) > 1_000);
        let drift = run.totals().energy() / before - 1.0;
        assert!(drift.abs() < 1e-4, "energy drifted by {drift}");
    }
}

#[test]
fn bounce_heights_fall_by_the_square_of_the_restitution() {
    for restitution in [0.6, 0.8, 0.95] {
        let arena = Arena {
            gravity: EARTH,
            restitution,
            ..Arena::elastic(Vec2::splat(30.0))
        };
        let mut run = Run::new(vec![disc(Vec2::new(5.0, 20.5), Vec2::ZERO, 0.5)], arena);
        let heights = (0..1200).map(|_| {
            run.tick();
            run.discs[0].position.y - 0.5
        });
        let peaks = heights.tuple_windows().filter(|(a, b, c)| a < b && b >= c);
        let peaks = peaks.map(|(_, peak, _)| peak).take(4).collect_vec();
        assert_eq!(peaks.len(), 4);
        for (last, next) in [20.0].into_iter().chain(peaks).tuple_windows() {
            assert!((next / last - restitution * restitution).abs() < 1e-3);
        }
    }
}

#[test]
fn a_sliding_disc_stops_where_coulomb_says() {
    let arena = Arena {
        gravity: EARTH,
        restitution: 0.5,
        friction: 0.25,
        ..Arena::elastic(Vec2::splat(30.0))
    };
    let mut run = Run::new(vec![disc(Vec2::new(1.0, 0.5), Vec2::X * 7.0, 0.5)], arena);
    run.ticks(300);
    assert_eq!(run.discs[0].velocity, Vec2::ZERO);
    let slid = run.discs[0].position.x - 1.0;
    assert!(
        (slid - 7.0 * 7.0 / (2.0 * 0.25 * 9.8)).abs() < 0.1,
        "slid {slid}"
    );
}

#[test]
fn nothing_leaves_the_box_at_any_speed() {
    for (seed, speed) in [1.0, 50.0, 1e3, 1e6].into_iter().enumerate() {
        for restitution in [0.0, 0.7, 1.0] {
            let mut run = Run::gas(16, seed as u64);
            run.arena = Arena {
                gravity: EARTH * 10.0,
                restitution,
                ..run.arena
            };
            run.discs.iter_mut().for_each(|disc| disc.velocity *= speed);
            for _ in 0..100 {
                run.tick();
                for (disc, wall) in run.discs.iter().cartesian_product(flight::Wall::ALL) {
                    assert!(wall.gap(disc, &run.arena) > -1e-5, "{disc:?}");
                }
            }
        }
    }
}

#[test]
fn the_grid_finds_exactly_the_pairs_that_brute_force_finds() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut finder = PairFinder::default();
    for (count, side, radii, huge) in [
        (1500, 50.0, 0.3..0.5, None),
        (1500, 20.0, 0.05..0.08, Some(8.0)),
        (800, 60.0, 0.01..3.0, Some(25.0)),
        (40, 1.0, 0.4..0.5, None),
    ] {
        let mut discs = (0..count)
            .map(|_| {
                disc(
                    random_vector(&mut rng, -1.0..side + 1.0),
                    Vec2::ZERO,
                    rng.random_range(radii.clone()),
                )
            })
            .collect_vec();
        discs.extend(huge.map(|radius| disc(Vec2::splat(side / 2.0), Vec2::ZERO, radius)));
        let brute_force = discs
            .iter()
            .zip(0..)
            .tuple_combinations()
            .filter(|((a, _), (b, _))| {
                a.position.distance_squared(b.position) < (a.radius + b.radius).squared()
            })
            .map(|((_, a), (_, b))| [a, b])
            .collect_vec();
        let found = finder.find(&discs, Rect::new(0.0, 0.0, side, side), 1.0);
        let found = found
            .iter()
            .map(|&[a, b]| [a.min(b), a.max(b)])
            .sorted()
            .collect_vec();
        assert!(!found.is_empty());
        assert_eq!(found, brute_force);
    }
}

#[test]
fn one_thread_and_two_agree_to_the_bit() {
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let mut run = Run::gas(50_000, 7);
        let reports = pool.install(|| (0..30).map(|_| run.tick()).collect_vec());
        (run.discs, reports)
    });
    assert!(one == two);
}

#[test]
fn a_pile_comes_to_rest_without_jitter() {
    for (seed, friction) in [(8, 0.4), (9, 0.1)] {
        let mut run = Run::gas(225, seed);
        run.arena = Arena {
            gravity: EARTH,
            restitution: 0.4,
            friction,
            ..run.arena
        };
        run.ticks(1200);
        let settled = run.discs.clone();
        for _ in 0..120 {
            assert_eq!(run.tick().collisions, 0);
            for (now, then) in run.discs.iter().zip(&settled) {
                assert!(
                    now.position.distance(then.position) < 1e-3,
                    "{now:?} was {then:?}"
                );
            }
        }
        for (a, b) in settled.iter().tuple_combinations() {
            assert!(a.position.distance(b.position) > 0.98 * (a.radius + b.radius));
        }
    }
}

#[test]
fn a_gas_settles_to_the_maxwell_boltzmann_distribution() {
    let mismatch = |run: &Run| {
        let speeds = Speeds::of(run.discs.iter(), 20).unwrap();
        let gaps = speeds
            .measured
            .iter()
            .zip(&speeds.expected)
            .map(|(a, b)| (a - b).abs());
        gaps.sum::<f64>()
    };
    let mut run = Run::gas(10_000, 10);
    assert!(mismatch(&run) > 0.3);
    run.ticks(240);
    assert!(mismatch(&run) < 0.06);
}

#[test]
fn a_gas_collides_as_often_as_kinetic_theory_says() {
    let mut run = Run::gas(10_000, 11);
    run.discs
        .iter_mut()
        .for_each(|each| *each = disc(each.position, each.velocity, 0.4));
    run.ticks(120);
    let density = 10_000.0 / run.arena.size.element_product();
    let packing = density * PI * 0.4 * 0.4;
    // Enskog's rate for hard discs, with Henderson's correction for crowding.
    let crowding = (1.0 - 7.0 * packing / 16.0) / (1.0 - packing).squared();
    let kt_per_mass = run.totals().kinetic_energy as f32 / 10_000.0 / run.discs[0].mass;
    let expected = 10_000.0 * density * 0.8 * crowding * (PI * kt_per_mass).sqrt();
    let ratio = run.ticks(60) as f32 / expected;
    assert!((ratio - 1.0).abs() < 0.1, "{ratio} of the expected rate");
}
