//! Whole matches, checked tick by tick.

use bevy::{
    ecs::system::RunSystemOnce,
    math::{DVec2, DVec3},
};

use super::super::{Ball, Player, Staged, TennisAction, TennisState, play::Play};
use crate::{
    algorithms::tennis::court::Side,
    demos,
    lab::{input::Input, prelude::*, runner::Runner},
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
fn a_staged_shot_goes_as_it_was_foretold_and_is_then_set_up_again() {
    for (apex, is_returned) in [(1.6, false), (6.0, true)] {
        let mut runner = start("rally", 1);
        runner.run_to(200);
        let staged = Staged { apex, ..default() };
        runner
            .act(Input::action(&TennisAction::Stage(staged)))
            .unwrap();
        let (players, _, play) = things(&mut runner);
        let foretold = play.stroke.unwrap();
        assert_eq!(players, [staged.near, staged.far]);
        assert_eq!(foretold.interception.is_some(), is_returned);
        assert!(runner.world.resource::<Clock>().is_resting());

        runner.act(Input::action(&TennisAction::Hit)).unwrap();
        let mut returns = 0;
        for tick in 201.. {
            runner.run_to(tick);
            if *runner.world.resource::<State<TennisState>>() == TennisState::Staging {
                break;
            }
            let stroke = things(&mut runner).2.stroke.unwrap();
            returns += u32::from(stroke.hitter == Side::Far && stroke.age == 0);
        }
        assert_eq!(returns > 0, is_returned);
        assert_eq!(
            things(&mut runner).2.stroke.unwrap().flight,
            foretold.flight
        );

        let wrong_side = Staged {
            far: staged.near,
            ..staged
        };
        assert!(
            runner
                .act(Input::action(&TennisAction::Stage(wrong_side)))
                .is_err()
        );
        runner.act(Input::action(&TennisAction::Resume)).unwrap();
        assert!(runner.act(Input::action(&TennisAction::Hit)).is_err());
    }
}
