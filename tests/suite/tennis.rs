//! Tennis as a person sees and uses it: the figures' movement, staging, playing and replaying.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::time::Duration;

use bevy::{math::DVec3, prelude::*};
use glassbox::{
    algorithms::tennis::{athlete::Level, court::Side},
    demos::{
        REGISTRY,
        tennis::{
            Ball, Bone, Limb, Player, Staged, Tennis, TennisAction, TennisSetup, TennisState,
        },
    },
    lab::{
        journal::Journal,
        metrics::Readings,
        motion::Position,
        session::{Request, Session},
    },
    shell::stage::Stage,
};

use crate::support::Window;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Shows the whole of the next tick.
fn step(window: &mut Window) {
    window.ask(Request::Step);
    window.frame(2 * TICK);
}

fn bone(window: &mut Window, side: Side, bone: Bone) -> Vec3 {
    let world = window.app.world_mut();
    let mut limbs = world.query::<(&Limb, &Transform, &ChildOf)>();
    let found = (limbs.iter(world)).find(|(limb, ..)| limb.0 == side && limb.1 == bone);
    let (_, own, parent) = found.unwrap();
    world
        .get::<Transform>(parent.parent())
        .unwrap()
        .transform_point(own.translation)
}

fn state(window: &Window) -> TennisState {
    *window.get::<State<TennisState>>().get()
}

fn metric(window: &Window, name: &str) -> f64 {
    window.get::<Readings>().get(name).unwrap()
}

/// Where a point of the world is in the window, under the top bar.
fn on_window(window: &Window, place: Vec3) -> Vec2 {
    Vec2::new(0.0, 45.0) + window.get::<Stage>().project(place).unwrap()
}

#[test]
fn the_racket_meets_the_ball_and_feet_on_the_ground_do_not_slide() {
    for scene in ["rally", "match", "grass"] {
        let mut window = Window::on(REGISTRY, &format!("tennis/{scene}"));
        let world = window.app.world_mut();
        let mut ball = world.query_filtered::<&Position<DVec3>, With<Ball>>();
        let mut players = world.query_filtered::<&Position<DVec3>, With<Player>>();
        let shoes = |window: &mut Window| {
            Side::BOTH.map(|side| [0, 1].map(|foot| bone(window, side, Bone::Shoe(foot))))
        };
        let (mut strokes, mut slid, mut run, mut planted) = (0, 0.0, 0.0, 0);
        step(&mut window);
        for _ in 0..3000 {
            let (shots, before) = (metric(&window, "shots"), shoes(&mut window));
            let places: Vec<_> = players.iter(window.app.world()).copied().collect();
            step(&mut window);
            let moved = players
                .iter(window.app.world())
                .zip(places)
                .map(|(a, b)| a.distance(b.0));
            let moved: f64 = moved.sum();
            // A change of ends is a cut.
            if moved > 1.0 {
                continue;
            }
            run += moved as f32;
            for (before, now) in before
                .as_flattened()
                .iter()
                .zip(shoes(&mut window).as_flattened())
            {
                if before.y.max(now.y) < 0.08 {
                    (slid, planted) = (slid + before.distance(*now), planted + 1);
                }
            }
            if metric(&window, "shots") > shots {
                let ball = ball.single(window.app.world()).unwrap().as_vec3();
                let side = Side::of(ball.xz().as_dvec2());
                let gap = bone(&mut window, side, Bone::Racket).distance(ball);
                assert!(gap < 0.05, "{scene}: {gap} m at {}", window.tick());
                strokes += 1;
            }
        }
        println!("{scene}: {strokes} strokes; {slid} m slid in {run} m");
        assert!(
            strokes > 12 && planted > 6000,
            "{scene}: {strokes}, {planted}"
        );
        assert!(slid < 0.01 * run, "{scene}: {slid} m in {run}");
    }
}

#[test]
fn dragging_the_apex_of_a_staged_shot_brings_it_within_reach_and_is_one_step_to_undo() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.click_on("Stage a shot");
    assert!(window.text().contains("Far cannot get there") && window.shows("Launch angle"));
    let (first, label) = (
        *window.get::<Staged>(),
        window.place_of("Apex 2.0 m").unwrap(),
    );
    let handle = label + Vec2::Y * 25.0;
    window.drag(handle, handle - Vec2::Y * 70.0);
    assert!(window.get::<Staged>().apex > 3.5);
    assert!(window.text().contains("Far runs"));

    let far = on_window(&window, first.far.as_vec2().extend(0.0).xzy());
    let to = on_window(&window, Vec3::new(-2.0, 0.0, -6.0));
    window.drag(far, to);
    assert!(
        window
            .get::<Staged>()
            .far
            .as_vec2()
            .distance(Vec2::new(-2.0, -6.0))
            < 0.1
    );
    window.ask(Request::Undo);
    assert_eq!(window.get::<Staged>().far, first.far);
    // However high the apex goes, its handle stays where it can be dragged back.
    window.control(|it| {
        it.act::<Tennis>(TennisAction::Stage(Staged {
            apex: 12.0,
            ..first
        }))
    });
    let handle = window.place_of("Apex 12.0 m").unwrap() + Vec2::Y * 25.0;
    window.drag(handle, handle + Vec2::Y * 60.0);
    assert!(window.get::<Staged>().apex < 11.0);
    window.click_on("Play the shot");
    assert_eq!(state(&window), TennisState::Rally);
}

#[test]
fn a_click_serves_and_a_lost_point_can_be_tried_again() {
    let mut window = Window::on(REGISTRY, "tennis/play");
    window.ask(Request::Set([("help".into(), "Running".into())].into()));
    window.ask(Request::Play);
    (0..3).for_each(|_| window.frame(TICK));
    assert!(window.shows("Click the green box to serve"));
    // Nobody swings at the returns, so a point is soon lost.
    while metric(&window, "far_points") == 0.0 {
        if window.shows("Click the green box to serve") {
            window.click(on_window(&window, Vec3::new(0.0, 0.0, -4.8)));
        }
        window.frame(6 * TICK);
    }
    let won = metric(&window, "near_points");
    window.click_on("Club");
    window.click_on("Try the last point again");
    (0..30).for_each(|_| window.frame(6 * TICK));
    assert_eq!(
        (
            metric(&window, "near_points"),
            metric(&window, "far_points")
        ),
        (won, 0.0)
    );
    assert!(window.shows("Click the green box to serve"));
    assert_eq!(window.get::<TennisSetup>().opponent, Level::Club);
}

#[test]
fn a_replay_shows_the_last_point_slowly_and_comes_back() {
    let mut window = Window::on(REGISTRY, "tennis/match");
    window.ask(Request::Seek(3000));
    window.ask(Request::Pause);
    let (digest, points) = (window.digest(), metric(&window, "points"));
    window.click_on("Replay the last point slowly");
    assert_eq!(window.get::<Session>().transport.speed, 0.25);
    assert_eq!(metric(&window, "points"), points - 1.0);
    let mut told = Vec::new();
    while window.shows("End the replay") {
        window.frame(6 * TICK);
        told.extend(window.get::<Journal>().latest().map(str::to_owned));
    }
    window.ask(Request::Pause);
    assert!(told.iter().any(|text| text.contains("serve")));
    assert_eq!((window.tick(), window.digest()), (3000, digest));
    assert_eq!(window.get::<Session>().transport.speed, 1.0);
}
