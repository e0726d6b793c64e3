//! Cameras that follow someone keep them in the picture. All is measured through the stage's lens.

#![expect(clippy::disallowed_types, reason = "no run depends on this")]

use std::time::Duration;

use bevy::math::DVec3;
use bevy::{camera::primitives::Aabb, prelude::*};
use bevy_egui::egui::{Key, Modifiers};
use glassbox::{
    algorithms::tennis::court::Side,
    demos::{
        REGISTRY,
        flock::Bird,
        tennis::{BallShape, Bone, Limb, Player, TennisState},
    },
    lab::motion::{Position, Previous},
    lab::{
        journal::Journal,
        random::Streams,
        session::{Playhead, Request},
    },
    shell::stage::{Stage, StageInput},
};
use itertools::{Itertools, iproduct};
use rand::RngExt;

use crate::support::Window;

const SCENES: [&str; 5] = ["rally", "lobs", "drop-shots", "hardest", "flat"];
const WINDOWS: [[u32; 2]; 3] = [[1280, 720], [800, 600], [600, 1000]];
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// Between players who reach nearly everything, a match is left after an hour.
const LONGEST_MATCH: u64 = 216_000;

fn tennis(window: &mut Window, scene: &str, camera: &str) {
    window.open(&format!("tennis/{scene}"));
    window.ask(Request::Set([("camera".into(), camera.into())].into()));
}

fn play(window: &mut Window, speed: f64) {
    window.ask(Request::Speed(speed));
    window.ask(Request::Play);
    window.frame(FRAME);
}

/// Another frame as long as the last, with the panels left as they are, which is far quicker.
fn draw(window: &mut Window) {
    window.app.world_mut().run_schedule(Update);
}

/// In the world. [`draw`] stops short of where Bevy brings `GlobalTransform` up to date.
fn pose_of(world: &World, entity: Entity) -> Transform {
    let own = *world.get::<Transform>(entity).unwrap();
    let parent = world.get::<ChildOf>(entity);
    parent.map_or(own, |parent| pose_of(world, parent.parent()) * own)
}

fn is_match_over(window: &Window) -> bool {
    let latest = window.get::<Journal>().latest();
    latest.is_some_and(|text| text.contains("Match to")) || window.tick() >= LONGEST_MATCH
}

fn is_in_sight(stage: &Stage, point: Vec3) -> bool {
    stage.project(point).is_some_and(|at| {
        Rect::from_corners(Vec2::ZERO, stage.size()).contains(at)
            && !stage.cards().iter().any(|card| card.contains(at))
    })
}

/// Measures each frame of a match.
struct Viewer {
    limbs: QueryState<(&'static Limb, Entity, &'static Aabb)>,
    players: QueryState<(
        &'static Player,
        &'static Position<DVec3>,
        &'static Previous<DVec3>,
    )>,
    balls: QueryState<(&'static BallShape, &'static Transform, &'static Visibility)>,
}

impl Viewer {
    fn new(window: &mut Window) -> Self {
        let world = window.app.world_mut();
        Self {
            limbs: world.query(),
            players: world.query(),
            balls: world.query(),
        }
    }

    /// The corners of a box round each limb, and round the racket.
    fn body(&mut self, window: &Window, side: Side) -> Vec<Vec3> {
        let limbs = self.limbs.iter(window.app.world());
        let corners = limbs
            .filter(|(limb, ..)| limb.0 == side)
            .flat_map(|(_, limb, bounds)| {
                let pose = pose_of(window.app.world(), limb);
                iproduct!([-1.0, 1.0], [-1.0, 1.0], [-1.0, 1.0]).map(move |way| {
                    pose.transform_point(
                        (bounds.center + bounds.half_extents * Vec3A::from(way)).into(),
                    )
                })
            });
        let corners = corners.collect_vec();
        assert_eq!(corners.len(), Bone::ALL.len() * 8);
        corners
    }

    fn ball(&mut self, window: &Window, wanted: BallShape) -> Option<Vec3> {
        (self.balls.iter(window.app.world()))
            .find(|&(&shape, _, visibility)| shape == wanted && visibility != Visibility::Hidden)
            .map(|(_, pose, _)| pose.translation)
    }

    /// Checks that the player is whole and the ball seen or pointed at. Gives the player's height.
    fn watch(&mut self, window: &Window, side: Side, what: &str) -> f32 {
        let (stage, tick) = (window.get::<Stage>(), window.tick());
        let body = self.body(window, side);
        let is_whole = body.iter().all(|&corner| is_in_sight(stage, corner));
        assert!(is_whole, "{what}: cut off at {tick} on {}", stage.size());

        let ball = (self.ball(window, BallShape::White)).or(self.ball(window, BallShape::Dead));
        let has_arrow = !stage.screen.is_empty();
        assert!(
            is_in_sight(stage, ball.unwrap()) != has_arrow,
            "{what} at {tick}"
        );

        let mut players = self.players.iter(window.app.world());
        let (_, position, previous) = players.find(|(player, ..)| player.0 == side).unwrap();
        let feet = position
            .blended(previous, window.get::<Playhead>().blend)
            .xz()
            .as_vec2();
        let [feet, head] = [0.0, 1.8].map(|y| stage.project(feet.extend(y).xzy()).unwrap());
        feet.distance(head)
    }
}

/// The least height, as a share of the median.
fn least_share(mut heights: Vec<f32>) -> f32 {
    heights.sort_by(f32::total_cmp);
    heights[0] / heights[heights.len() / 2]
}

#[test]
fn the_followed_player_is_whole_and_large_in_every_frame_of_a_match() {
    let mut window = Window::new(REGISTRY);
    let mut viewer = Viewer::new(&mut window);
    for (scene, side) in iproduct!(SCENES, Side::BOTH) {
        let what = format!("{scene}, {side}");
        let mut heights = WINDOWS.map(|_| Vec::new());
        // At its own speed the match goes round the sizes of window, a minute in each.
        tennis(&mut window, scene, &side.to_string());
        for shape in (0..WINDOWS.len()).cycle() {
            window.resize(WINDOWS[shape]);
            play(&mut window, 1.0);
            let mut eyes = Vec::new();
            while eyes.len() < 1800 && !is_match_over(&window) {
                draw(&mut window);
                heights[shape].push(viewer.watch(&window, side, &what));
                eyes.push(window.get::<Stage>().lens().pose);
            }
            for (a, b, c) in eyes.iter().tuple_windows() {
                let jolt = (a.translation + c.translation).distance(2.0 * b.translation);
                let turn = b.forward().distance(*c.forward());
                assert!(
                    jolt < 0.12 && turn < 0.008,
                    "{what}: {jolt} m, {turn} radians"
                );
            }
            if is_match_over(&window) {
                break;
            }
        }
        let end = window.tick();
        let random = &mut Streams::new(0).fresh(scene, 0);
        for (size, mut heights) in WINDOWS.into_iter().zip(heights) {
            window.resize(size);
            window.ask(Request::Seek(0));
            play(&mut window, 10.0);
            while window.tick() < end {
                draw(&mut window);
                heights.push(viewer.watch(&window, side, &what));
            }
            window.ask(Request::Pause);
            for _ in 0..20 {
                window.ask(Request::Seek(random.random_range(0..end)));
                heights.push(viewer.watch(&window, side, &what));
            }
            let (frames, share) = (heights.len(), least_share(heights));
            println!("{what}, {size:?}: {end} ticks, {frames} frames, least height {share:.2}");
            assert!(share >= 0.6, "{what}");
        }
    }
}

#[test]
fn the_followed_player_is_whole_in_a_real_match() {
    let mut window = Window::new(REGISTRY);
    let mut viewer = Viewer::new(&mut window);
    for (scene, size) in iproduct!(["match", "grass", "clay"], WINDOWS) {
        tennis(&mut window, scene, "Near");
        window.resize(size);
        play(&mut window, 2.0);
        while window.tick() < 12_000 {
            draw(&mut window);
            let stage = window.get::<Stage>();
            let whole = Rect::from_corners(Vec2::ZERO, stage.size());
            for corner in viewer.body(&window, Side::Near) {
                let at = stage.project(corner).unwrap();
                assert!(
                    whole.contains(at),
                    "{scene} at {}: {at} on {size:?}",
                    window.tick()
                );
            }
        }
    }
}

#[test]
fn every_camera_holds_the_fastest_players_under_the_wildest_shots() {
    let mut window = Window::new(REGISTRY);
    let mut viewer = Viewer::new(&mut window);
    let cameras: [(_, &[_]); 4] = [
        ("Near", &[Side::Near]),
        ("Far", &[Side::Far]),
        ("Broadcast", &Side::BOTH),
        ("Orbit", &Side::BOTH),
    ];
    for ((camera, sides), apex, size) in iproduct!(cameras, ["0.8", "3", "12"], WINDOWS) {
        tennis(&mut window, "hardest", camera);
        let settings = [
            ("apex", apex),
            ("spread", "80"),
            ("near.speed", "10"),
            ("far.speed", "10"),
            ("near.reach", "2"),
        ];
        let settings = settings.map(|(path, value)| (path.into(), value.into()));
        window.ask(Request::Set(settings.into()));
        window.resize(size);
        play(&mut window, 2.0);
        let what = format!("{camera}, apex {apex}");
        let mut heights = Vec::new();
        while window.tick() < 7200 {
            draw(&mut window);
            if let [side] = sides {
                heights.push(viewer.watch(&window, *side, &what));
                continue;
            }
            let stage = window.get::<Stage>();
            let whole = Rect::from_corners(Vec2::ZERO, stage.size());
            for corner in sides.iter().flat_map(|&side| viewer.body(&window, side)) {
                let at = stage.project(corner).unwrap();
                assert!(whole.contains(at), "{what} at {}", window.tick());
            }
        }
        assert!(heights.is_empty() || least_share(heights) >= 0.6, "{what}");
    }
}

#[test]
fn a_dead_ball_rolls_to_rest_on_its_own_side_and_a_seek_finds_it_there() {
    let mut window = Window::new(REGISTRY);
    let mut viewer = Viewer::new(&mut window);
    for scene in SCENES {
        tennis(&mut window, scene, "Broadcast");
        if scene == "lobs" {
            window.ask(Request::Set([("near.speed".into(), "1".into())].into()));
        }
        play(&mut window, 1.0);
        let (mut paths, mut path) = (Vec::new(), Vec::<(u64, Vec3)>::new());
        while paths.len() < 30 && window.tick() < LONGEST_MATCH {
            draw(&mut window);
            let ball = viewer.ball(&window, BallShape::Dead);
            if *window.get::<State<TennisState>>() == TennisState::PointOver {
                assert!(ball.is_some() || viewer.ball(&window, BallShape::White).is_some());
            }
            match (ball, path.last()) {
                // The next point was over before this ball had been cleared away.
                (Some(ball), Some(last)) if ball.distance(last.1) > 1.5 => {
                    path = vec![(window.tick(), ball)]
                }
                (Some(ball), _) => path.push((window.tick(), ball)),
                (None, Some(_)) => paths.push(std::mem::take(&mut path)),
                (None, None) => {}
            }
        }
        assert_eq!(paths.len(), 30, "{scene}");
        for path in &paths {
            let places = path.iter().map(|(_, place)| *place).collect_vec();
            let (first, last) = (places[0], places[places.len() - 1]);
            // The backstop, 20.3 m from the net, can stop a low ball dead.
            let has_rolled = first.distance(last) > 0.05 || first.z.abs() > 20.0;
            assert!(has_rolled, "{scene} at {}", path[0].0);
            assert!(
                last.xz() == places[places.len() - 10].xz(),
                "{scene} at {}",
                path[0].0
            );
            assert!(
                places
                    .iter()
                    .map(|place| place.z * first.z.signum())
                    .is_sorted()
            );
            // The stands start 11.65 m out, and rise by half of that distance.
            let is_buried = |place: &Vec3| {
                let depth = place.x.abs() - 11.66;
                place.y < 0.0 || (place.z.abs() < 14.0 && depth < 4.4 && place.y < depth / 2.0)
            };
            assert!(!places.iter().any(is_buried), "{scene} at {}", path[0].0);
        }

        window.ask(Request::Pause);
        let (tick, _) = paths[2][40];
        window.ask(Request::Seek(tick - 60));
        (0..60).for_each(|_| window.ask(Request::Step));
        window.frame(Duration::from_millis(100));
        let played = viewer.ball(&window, BallShape::Dead).unwrap();
        window.ask(Request::Seek(0));
        window.ask(Request::Seek(tick));
        assert!(viewer.ball(&window, BallShape::Dead).unwrap().xz() == played.xz());
    }
}

#[test]
fn the_final_score_is_shown_and_outlasts_the_start_of_the_next_match() {
    let mut window = Window::on(REGISTRY, "tennis/hardest");
    play(&mut window, 10.0);
    while !is_match_over(&window) {
        draw(&mut window);
    }
    let end = window.tick();
    window.ask(Request::Pause);
    let told = window.get::<Journal>().latest().unwrap().to_owned();
    let score = told.split(", ").nth(1).unwrap();
    let sets = score.split(' ').map(|set| set.split_once('–').unwrap());
    let won = sets.filter(|(own, other)| own > other && ["6", "7"].contains(own));
    assert_eq!(won.count(), 2, "{told}");
    assert!(window.shows("Near wins the match") && window.shows("Set 2"));
    window.ask(Request::Seek(end - 100));
    assert!(!window.shows("Set 2"));
    window.ask(Request::Seek(end + 5000));
    assert!(window.shows(&format!("Last match: Near, {score}")));
}

#[test]
fn the_followed_bird_stays_in_the_middle_at_ten_times_the_speed() {
    let mut window = Window::on(REGISTRY, "flock");
    let mut input = window.app.world_mut().resource_mut::<StageInput>();
    input.press_key(Key::F, Modifiers::NONE);
    (0..30).for_each(|_| window.frame(Duration::from_millis(100)));
    let mut birds = window
        .app
        .world_mut()
        .query_filtered::<&Position<Vec3>, With<Bird>>();
    let mut distances = |window: &Window| {
        let stage = window.get::<Stage>();
        let places = birds
            .iter(window.app.world())
            .map(|position| stage.project(position.0));
        let from_middle = |at: Vec2| at.distance(stage.size() / 2.0);
        places
            .map(|at| at.map_or(f32::MAX, from_middle))
            .collect_vec()
    };
    let followed = distances(&window)
        .into_iter()
        .position_min_by(f32::total_cmp);
    play(&mut window, 10.0);
    for _ in 0..200 {
        draw(&mut window);
        let distance = distances(&window)[followed.unwrap()];
        assert!(distance < 30.0, "{distance} at {}", window.tick());
    }
}
