//! Whole matches: the tour's figures, the rules, and a person's game.

use std::ops::RangeInclusive;

use bevy::{ecs::system::RunSystemOnce, math::DVec3};
use itertools::Itertools;

use super::{
    super::{Ball, TennisAction, TennisState, play::Play},
    Errand, Person, Point, Tally,
};
use crate::{
    algorithms::tennis::shots::Shot,
    demos,
    lab::{input::Input, prelude::*, runner::Runner},
};

/// The mean of each metric over the seeds.
fn means<const N: usize>(
    settings: &[(&str, &str)],
    seeds: RangeInclusive<u64>,
    names: [&str; N],
) -> [f64; N] {
    let mut sums = [0.0; N];
    for seed in seeds.clone() {
        let mut runner = demos::start("tennis/match", Some(seed), settings);
        runner.run_to(100_000);
        for (sum, name) in sums.iter_mut().zip(names) {
            *sum += runner.readings().get(name).unwrap();
        }
    }
    sums.map(|sum| sum / seeds.clone().count() as f64)
}

fn tallies(runner: &mut Runner) -> Vec<Tally> {
    let read = |tallies: InOrder<&Tally>| tallies.iter().copied().collect_vec();
    runner.world.run_system_once(read).unwrap()
}

fn state(runner: &Runner) -> TennisState {
    *runner.world.resource::<State<TennisState>>().get()
}

/// The figures are worked out from Jeff Sackmann's public data.
#[test]
fn a_match_has_the_figures_of_the_mens_tour() {
    let tour = [
        ("first_serves_in", 62.5, 4.0),
        ("aces", 8.6, 3.0),
        ("double_faults", 3.4, 1.5),
        ("server_wins", 64.5, 4.0),
        ("serve_speed", 168.0, 12.0),
        ("mean_rally", 4.4, 1.0),
        ("short_points", 64.0, 6.0),
        ("long_points", 13.0, 4.0),
    ];
    let found = means(&[], 9001..=9030, tour.map(|(name, ..)| name));
    for ((name, wanted, within), found) in tour.into_iter().zip(found) {
        assert!((found - wanted).abs() <= within, "{name} is {found}");
    }
}

#[test]
fn the_best_first_serve_is_neither_the_hardest_nor_the_safest() {
    let [safest, between, hardest] = ["110", "175", "250"].map(|speed| {
        let settings = [("near.first_serve", speed), ("far.first_serve", speed)];
        means(&settings, 1..=8, ["server_wins", "first_serves_in"])
    });
    assert!(safest[1] > between[1] && between[1] > hardest[1]);
    assert!(between[0] > safest[0].max(hardest[0]) + 4.0);
}

#[test]
fn every_kind_of_ending_happens_and_the_counts_add_up() {
    let mut runner = demos::start("tennis/match", Some(1), &[]);
    runner.run_to(200_000);
    let tallies = tallies(&mut runner);
    let counts: [fn(&Tally) -> u32; 8] = [
        |it| it.aces,
        |it| it.double_faults,
        |it| it.winners,
        |it| it.forced_errors,
        |it| it.unforced_errors,
        |it| it.lets,
        |it| it.volleys,
        |it| it.passing_shots,
    ];
    let counts = counts.map(|count| tallies.iter().map(count).sum::<u32>());
    assert!(!counts.contains(&0), "{counts:?}");
    let points = runner.world.resource::<Play>().all_points();
    assert_eq!(counts[..5].iter().sum::<u32>(), points);
    assert!(runner.world.resource::<Journal>().totals()["change of ends"] > 10);
}

#[test]
fn the_systems_fly_the_ball_just_where_the_players_foresee() {
    let mut runner = demos::start("tennis/grass", Some(1), &[]);
    let mut ball = runner
        .world
        .query_filtered::<&Position<DVec3>, With<Ball>>();
    let mut checked = 0;
    for tick in 1..20_000 {
        runner.run_to(tick);
        let strike = runner.world.resource::<Point>().strike.as_ref();
        if let Some(strike) = strike.filter(|_| state(&runner) == TennisState::Rally)
            && let Some(foreseen) = strike.path.points.get(strike.age as usize)
        {
            assert!(
                ball.single(&runner.world)
                    .unwrap()
                    .distance(foreseen.position)
                    < 1e-9
            );
            checked += 1;
        }
    }
    assert!(checked > 5000);
}

#[test]
fn styles_differ_in_where_they_play_and_how_long_for() {
    let play = |style| {
        let mut runner = demos::start(
            "tennis/match",
            Some(1),
            &[("near.style", style), ("far.style", style)],
        );
        runner.run_to(100_000);
        let (rally, near) = (
            runner.readings().get("mean_rally").unwrap(),
            tallies(&mut runner)[0],
        );
        (rally, near.at_net.played, near.volleys)
    };
    let [attacker, defender, volleyer] = ["Attacker", "Defender", "ServeAndVolley"].map(play);
    assert!(defender.0 > 1.5 * attacker.0, "{defender:?} {attacker:?}");
    assert!(
        volleyer.1 > 5 * attacker.1.max(defender.1) && volleyer.2 > 20,
        "{volleyer:?}"
    );
}

/// Plays 60 points as a person who aims for the corners in turn, swinging so many ticks before the
/// ball comes, or never. Gives how many were won, and the mean rally.
fn play_as_person(settings: &[(&str, &str)], early: Option<u32>) -> (u32, f64) {
    let mut runner = demos::start("tennis/play", Some(5), settings);
    let mut near = runner.world.query::<(&Person, &Errand)>();
    for tick in 1..200_000 {
        runner.run_to(tick);
        let play = runner.world.resource::<Play>().clone();
        if play.all_points() == 60 {
            return (play.points[0], play.mean_rally().unwrap());
        }
        let strike = runner.world.resource::<Point>().strike.as_ref();
        let (person, errand) = near.single(&runner.world).unwrap();
        let is_time = match (errand, strike.zip(early)) {
            (Errand::Chasing(meeting), Some((strike, early))) => strike.age + early >= meeting.tick,
            _ => runner.world.resource::<Clock>().is_resting(),
        };
        if is_time && person.order.is_none() {
            let x = [-2.8, 2.8][play.rally as usize / 2 % 2];
            let swing = TennisAction::Swing {
                x,
                z: -8.5,
                shot: Shot::Topspin,
            };
            runner.act(Input::action(&swing)).unwrap();
        }
    }
    panic!("the game has stalled");
}

#[test]
fn a_person_does_better_with_good_timing_and_worse_against_each_stronger_opponent() {
    let against = |level, early| play_as_person(&[("opponent", level)], early);
    let timed = ["Beginner", "Club", "Tour"].map(|level| against(level, Some(12)));
    let early = ["Beginner", "Club", "Tour"].map(|level| against(level, Some(600)));
    let idle = ["Beginner", "Club", "Tour"].map(|level| against(level, None));
    println!("won of 60, and mean rally: timed {timed:?}, early {early:?}, idle {idle:?}");
    for results in [timed, early] {
        assert!(
            results
                .iter()
                .tuple_windows()
                .all(|(weaker, stronger)| weaker.0 > stronger.0)
        );
    }
    assert!(timed[1].0 > early[1].0 && early[1].0 > idle[1].0);
    assert!(
        early[0].0 > 36 && early[0].1 > 4.0,
        "a newcomer has rallies, and wins"
    );
}

#[test]
fn with_no_help_a_person_must_run_and_swing() {
    let help = |help, early| play_as_person(&[("help", help)], early).0;
    assert!(help("Running", Some(12)) > help("Off", Some(12)) + 10);
    assert!(help("Full", None) > help("Running", None) + 5);

    let mut runner = demos::start("tennis/play", None, &[("help", "Off")]);
    let swing = TennisAction::Swing {
        x: -2.0,
        z: -5.0,
        shot: Shot::Flat,
    };
    for action in [swing, TennisAction::Run { x: 1, z: 0 }] {
        runner.act(Input::action(&action)).unwrap();
    }
    runner.run_to(110);
    let mut near = runner
        .world
        .query_filtered::<&Position<DVec3>, With<Person>>();
    assert!(near.single(&runner.world).unwrap().x > 2.5);
    let over_the_net = TennisAction::RunTo { x: 0.0, z: -5.0 };
    assert!(runner.act(Input::action(&over_the_net)).is_err());
}
