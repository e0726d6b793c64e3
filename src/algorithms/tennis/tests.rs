//! Thousands of seeded shots, held against the physics and against a runner.

use bevy_math::DVec3;
use bevy_math::{DVec2, Vec3Swizzles};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    GRAVITY, TICK,
    court::{self, NET_GAP, RUN_OFF, Side},
    flight::{Flight, NET_MARGIN, Raised, Shot},
    physics::Body,
    reach::{self, HEIGHTS, Receiver},
    strategy::{Situation, Strategy},
};

fn shots(count: u64) -> impl Iterator<Item = (Shot, Flight, Receiver)> {
    (0..count).map(|seed| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let side = Side::BOTH[seed as usize % 2];
        let feet = side.spot(
            random.random_range(-8.0..8.0),
            random.random_range(NET_GAP..17.0),
        );
        let from = court::on_ground(feet).with_y(random.random_range(HEIGHTS));
        let shot = Shot {
            spot: side.other().half().uniform(random),
            apex: random.random_range(0.3..8.0),
        };
        let receiver = Receiver {
            position: side.other().half().uniform(random),
            speed: random.random_range(1.0..9.0),
            reaction: random.random_range(0.0..0.8),
            reach: random.random_range(0.5..1.8),
            may_volley: random.random(),
        };
        (shot, Flight::plan(from, shot), receiver)
    })
}

/// A body under gravity, and where it has landed. It stops at the second landing.
struct Ball(Body, Vec<DVec3>);

impl Ball {
    fn step(&mut self, mut seconds: f64) {
        let gravity = DVec3::NEG_Y * GRAVITY;
        while self.1.len() < 2 {
            let Some(taken) = self.0.land_within(seconds, gravity, super::RESTITUTION) else {
                return self.0.fly(seconds, gravity);
            };
            self.1.push(self.0.position);
            seconds -= taken;
        }
    }
}

fn launched(flight: &Flight) -> Ball {
    let (position, velocity) = (flight.from, flight.launch_velocity());
    Ball(Body { position, velocity }, Vec::new())
}

#[test]
fn the_physics_ball_lands_on_its_spot_peaks_at_its_apex_and_stays_with_the_script() {
    for (shot, flight, _) in shots(5000) {
        let mut body = launched(&flight);
        let mut peak = body.0.position.y;
        for tick in 1..=reach::ticks(&flight).end() + 5 {
            body.step(TICK);
            peak = peak.max(body.0.position.y);
            assert!(
                body.0
                    .position
                    .distance(flight.position(f64::from(tick) * TICK))
                    < 1e-3
            );
        }
        let landings = body.1;
        assert_eq!(landings.len(), 2);
        assert!(landings[0].xz().distance(shot.spot) < 1e-3);
        // The highest tick can be half a tick from the very top.
        assert!((-1e-9..=GRAVITY * TICK * TICK / 8.0 + 1e-9).contains(&(flight.apex - peak)));
        assert_eq!(flight.raised.is_none(), flight.apex == shot.apex);
    }
}

#[test]
fn an_apex_is_raised_only_as_far_as_it_must_be() {
    let mut reasons = Vec::new();
    for (shot, flight, _) in shots(5000) {
        let mut body = launched(&flight);
        body.step(-body.0.position.z / body.0.velocity.z);
        let clearance = body.0.position.y - court::net_height(body.0.position.x);
        assert!(clearance > NET_MARGIN - 1e-9 && flight.apex >= shot.apex);
        match flight.raised {
            Some(Raised::OverTheNet) => assert!(clearance < NET_MARGIN + 1e-9),
            Some(Raised::ToTheRacket) => assert_eq!(flight.apex, flight.from.y),
            None => {}
        }
        reasons.extend(flight.raised);
    }
    assert!(reasons.contains(&Raised::OverTheNet) && reasons.contains(&Raised::ToTheRacket));
}

/// How near a runner gets to `goal` by `seconds`, moving a millisecond at a time.
fn run_towards(receiver: &Receiver, goal: DVec2, seconds: f64) -> f64 {
    let mut position = receiver.position;
    for millisecond in 0..(seconds * 1000.0) as u32 {
        if f64::from(millisecond) / 1000.0 >= receiver.reaction {
            position = position.move_towards(goal, receiver.speed / 1000.0);
        }
    }
    position.distance(goal)
}

#[test]
fn green_and_red_agree_with_a_runner() {
    let mut verdicts = [0, 0];
    for (_, flight, receiver) in shots(300) {
        let mut body = launched(&flight);
        for tick in reach::ticks(&flight) {
            body.step(TICK);
            let (ball, seconds) = (body.0.position, f64::from(tick) * TICK);
            let gap = run_towards(&receiver, ball.xz(), seconds);
            // The runner's own steps blur the edge by two of them.
            if (gap - receiver.reach).abs() < receiver.speed * 0.002 {
                continue;
            }
            let gets_there = gap <= receiver.reach
                && seconds >= receiver.reaction
                && HEIGHTS.contains(&ball.y)
                && (NET_GAP..=RUN_OFF.y).contains(&(ball.z * flight.spot.y.signum()))
                && ball.x.abs() <= RUN_OFF.x
                && (receiver.may_volley || body.1.len() == 1);
            assert_eq!(receiver.can_reach(&flight, tick), gets_there);
            verdicts[usize::from(gets_there)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 3000), "{verdicts:?}");
}

#[test]
fn every_strategy_stays_in_court_and_the_hardest_wins_most() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut winners = |strategy: Strategy| {
        let unreturned = shots(500).filter(|&(shot, flight, receiver)| {
            let area = Side::of(shot.spot).half();
            let shot = strategy.choose(
                &Situation {
                    ball: flight.from,
                    area,
                    apex: 2.5,
                    receiver,
                },
                random,
            );
            assert!(area.contains(shot.spot));
            receiver
                .interception(&Flight::plan(flight.from, shot))
                .is_none()
        });
        unreturned.count()
    };
    let hardest = winners(Strategy::Hardest);
    for other in [Strategy::Random, Strategy::Lobs, Strategy::DropShots] {
        assert!(hardest > winners(other));
    }
}
