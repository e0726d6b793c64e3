//! The ball in air, held against closed forms and a far finer integration.

use bevy_math::{DVec2, DVec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    BALL_RADIUS, GRAVITY, TICK, air,
    athlete::Level,
    collision::{self, NetTouch, Surface},
    court::{NET_AT_CENTRE, Side, on_ground},
    physics::Body,
    shots::{Attempt, Hitter, Shot},
    tactics::EXACTLY,
    trajectory::{Launch, Trajectory},
};

const SHOTS: [Shot; 5] = [
    Shot::Topspin,
    Shot::Flat,
    Shot::Slice,
    Shot::Drop,
    Shot::Lob,
];

fn hitter(ball: DVec3, strain: f64) -> Hitter {
    let athlete = Level::Tour.athlete();
    Hitter {
        athlete,
        ball,
        strain,
        is_volley: false,
    }
}

fn attempts() -> impl Iterator<Item = Attempt> {
    (0..1000).map(|seed| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let side = Side::BOTH[seed as usize % 2];
        let feet = side.spot(
            random.random_range(-6.0..6.0),
            random.random_range(2.0..16.0),
        );
        let ball = on_ground(feet).with_y(random.random_range(0.2..2.8));
        let spot = side.other().half().band(0.1..1.0).uniform(random);
        hitter(ball, random.random_range(0.0..2.0)).attempt(SHOTS[seed as usize % 5], spot, EXACTLY)
    })
}

/// By Runge and Kutta's method, in steps of a tenth of a millisecond, from the textbook's forces.
fn finely(Launch { mut body, spin }: Launch) -> DVec2 {
    const STEP: f64 = 1e-4;
    let force = |velocity: DVec3| {
        let area = std::f64::consts::PI * BALL_RADIUS * BALL_RADIUS;
        let pressure = 0.5 * 1.21 * velocity.length_squared() * area / 0.057;
        let lift = 0.6 * spin.cross(velocity) * BALL_RADIUS / velocity.length_squared();
        pressure * (lift - 0.507 * velocity.normalize()) - DVec3::Y * 9.81
    };
    while body.position.y > 0.0 {
        let a = force(body.velocity);
        let b = force(body.velocity + a * STEP / 2.0);
        let c = force(body.velocity + b * STEP / 2.0);
        let d = force(body.velocity + c * STEP);
        body.position += (body.velocity + (a + b + c) * STEP / 6.0) * STEP;
        body.velocity += (a + 2.0 * (b + c) + d) * STEP / 6.0;
    }
    body.position.xz()
}

#[test]
fn a_dropped_ball_follows_the_closed_form_to_its_terminal_speed() {
    let terminal = (GRAVITY / air::SLOWING).sqrt();
    assert!((22.0..24.0).contains(&terminal));
    let mut body = Body {
        position: DVec3::ZERO,
        velocity: DVec3::ZERO,
    };
    for tick in 1..=600 {
        body.fly(TICK, air::acceleration(body.velocity, DVec3::ZERO));
        let time = f64::from(tick) * TICK * GRAVITY / terminal;
        assert!((body.velocity.y + terminal * libm::tanh(time)).abs() < 1e-3);
        assert!((body.position.y + libm::log(libm::cosh(time)) / air::SLOWING).abs() < 3e-3);
    }
}

#[test]
fn the_solver_lands_every_shot_on_its_spot_and_a_finer_integration_agrees() {
    for (index, Attempt { spot, solution, .. }) in attempts().enumerate() {
        let landing = Trajectory::of(solution.launch, Surface::Hard)
            .landing
            .unwrap();
        assert!(landing.spot.distance(spot) < 0.015, "{solution:?}");
        assert!(solution.clearance > 0.29);
        if index % 7 == 0 {
            assert!(finely(solution.launch).distance(landing.spot) < 0.015);
        }
    }
}

#[test]
fn topspin_dips_and_slice_floats() {
    let range = |top: f64| {
        let body = Body {
            position: DVec3::new(0.0, 1.0, 12.0),
            velocity: DVec3::new(0.0, 4.5, -26.0),
        };
        let spin = DVec3::NEG_X * top;
        -Trajectory::of(Launch { body, spin }, Surface::Hard)
            .landing
            .unwrap()
            .spot
            .y
    };
    assert!(range(200.0) < range(0.0) - 2.0 && range(-150.0) > range(0.0) + 2.0);
}

#[test]
fn a_bounce_keeps_angular_momentum_about_the_ground_and_grass_is_fast_and_low() {
    let bounce = |surface: Surface, top: f64| {
        let mut velocity = DVec3::new(0.0, 4.5 * surface.restitution(), -25.0);
        let mut spin = DVec3::NEG_X * top;
        let momentum = |velocity: DVec3, spin: DVec3| velocity.z + 0.55 * BALL_RADIUS * spin.x;
        let before = momentum(velocity, spin);
        collision::rub(
            &mut velocity,
            &mut spin,
            surface.restitution(),
            surface.friction(),
        );
        assert!((momentum(velocity, spin) - before).abs() < 1e-9);
        // Friction never makes the bottom of the ball slide backwards.
        assert!(-velocity.z >= -spin.x * BALL_RADIUS - 1e-9);
        velocity.abs()
    };
    let [grass, hard, clay] =
        [Surface::Grass, Surface::Hard, Surface::Clay].map(|it| bounce(it, 0.0));
    assert!(grass.z > hard.z && hard.z > clay.z && grass.y < hard.y && hard.y < clay.y);
    assert!(bounce(Surface::Clay, 350.0).z > bounce(Surface::Clay, -150.0).z + 2.0);
}

#[test]
fn the_net_stops_a_low_ball_and_slows_one_that_clips_it() {
    let meet = |above: f64| {
        let mut body = Body {
            position: DVec3::new(0.0, NET_AT_CENTRE + above, 0.1),
            velocity: DVec3::NEG_Z * 30.0,
        };
        (
            collision::strike_net(&mut body, TICK, DVec3::ZERO),
            -body.velocity.z,
        )
    };
    assert_eq!(meet(0.01), (None, 30.0));
    assert!(matches!(meet(-0.02), (Some(NetTouch::Cord), 1.0..20.0)));
    assert!(matches!(meet(-0.05), (Some(NetTouch::Stopped), ..0.0)));
}

#[test]
fn errors_rise_with_pace_nearness_to_a_line_and_strain_as_the_player_foresees() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut share_in = |shot, across, strain| {
        let (area, spot) = (Side::Far.half(), Side::Far.spot(across, 9.0));
        let attempt = hitter(DVec3::new(1.0, 0.9, 12.5), strain).attempt(shot, spot, EXACTLY);
        let landings = (0..3000)
            .filter_map(|_| Trajectory::of(attempt.execute(random), Surface::Hard).landing);
        let share = landings
            .filter(|landing| area.contains(landing.spot))
            .count() as f64
            / 3000.0;
        assert!(
            (share - attempt.chance_in(area)).abs() < 0.07,
            "{share} {attempt:?}"
        );
        share
    };
    let easy = share_in(Shot::Topspin, 0.0, 0.0);
    for harder in [
        (Shot::Flat, 0.0, 0.0),
        (Shot::Topspin, 3.6, 0.0),
        (Shot::Topspin, 0.0, 1.2),
    ] {
        assert!(
            share_in(harder.0, harder.1, harder.2) < easy - 0.04,
            "{harder:?}"
        );
    }
}
