//! Whole matches, checked tick by tick.

use bevy::{
    ecs::system::RunSystemOnce,
    math::{DVec2, DVec3},
};

use super::{Ball, Player, TennisAction, panel::spot_at, play::Play};
use crate::{
    algorithms::tennis::court::{Side, on_ground},
    demos,
    lab::{input::Input, runner::Runner},
    shell::{prelude::*, stage::Lens},
};

const SCENES: [&str; 5] = ["rally", "lobs", "drop-shots", "hardest", "flat"];

fn start(scene: &str, seed: u64) -> Runner {
    demos::start(&format!("tennis/{scene}"), Some(seed), &[])
}

/// Where the players and the ball are, as x and z.
fn things(runner: &mut Runner) -> (Vec<DVec2>, DVec2, Play) {
    let read = |players: InOrder<&Position<DVec3>, With<Player>>,
                ball: Single<&Position<DVec3>, With<Ball>>,
                play: Res<Play>| {
        (
            players.iter().map(|place| place.xz()).collect(),
            ball.xz(),
            play.clone(),
        )
    };
    runner.world.run_system_once(read).unwrap()
}

#[test]
fn rallies_average_four_to_ten_shots() {
    for seed in 0..3 {
        let mut runner = start("rally", seed);
        runner.run_to(100_000);
        let mean = runner.readings().get("mean_rally").unwrap();
        assert!((4.0..=10.0).contains(&mean), "{mean}");
    }
}

#[test]
fn the_balls_agree_and_every_return_is_within_reach() {
    for scene in SCENES {
        let mut runner = start(scene, 1);
        let mut returns = 0;
        for tick in 1..6000 {
            let before = runner.world.resource::<Play>().stroke.clone();
            runner.run_to(tick);
            assert!(runner.readings().get("gap").unwrap() < 1.0);
            let (players, ball, play) = things(&mut runner);
            if let Some((before, now)) = before.zip(play.stroke).filter(|(_, now)| now.age == 0) {
                let player = players[now.hitter as usize];
                assert!(player.distance(ball) <= before.receiver.reach + 1e-6);
                let run = player - before.receiver.position;
                assert!(
                    run.perp_dot(before.goal - before.receiver.position).abs() < 1e-6,
                    "a straight line"
                );
                returns += 1;
            }
        }
        assert!(returns > 5, "{scene}");
    }
}

#[test]
fn a_chosen_spot_is_where_the_next_shot_to_that_side_lands() {
    let mut runner = start("lobs", 1);
    assert!(
        runner
            .act(Input::action(&TennisAction::Aim { x: 5.0, z: 9.0 }))
            .is_err()
    );
    runner
        .act(Input::action(&TennisAction::Aim { x: -3.0, z: 9.0 }))
        .unwrap();
    let stroke = (1..1000).find_map(|tick| {
        runner.run_to(tick);
        things(&mut runner)
            .2
            .stroke
            .filter(|stroke| stroke.hitter == Side::Far)
    });
    assert_eq!(stroke.unwrap().flight.spot, DVec2::new(-3.0, 9.0));
}

#[test]
fn a_click_just_beyond_a_far_corner_means_that_corner() {
    let size = Vec2::new(928.0, 580.0);
    let lens = Lens::looking(Vec3::new(0.0, 4.6, 20.0), Vec3::ZERO, 0.8);
    let corner = Side::Far.half().clamp(DVec2::new(-99.0, -99.0));
    let seen = lens.project(on_ground(corner).as_vec3(), size).unwrap();
    let click = |off: f32| spot_at(&lens, size, seen - off);
    assert_eq!((click(15.0), click(60.0)), (Some(corner), None));
}
