//! Time, undo and files, as the window handles them.

use std::{
    fs,
    time::{Duration, Instant, SystemTime},
};

use bevy_egui::egui::{Key, Modifiers};
use glassbox::demos::lights::Lights;
use glassbox::{
    demos::{
        REGISTRY,
        lights::{LightsAction, LightsSetup, Stride},
        tennis::{TennisSetup, Viewpoint},
    },
    lab::{
        checkpoint::Checkpoint,
        history::Bookmark,
        history::Checkpoints,
        library::Origin,
        metrics::Readings,
        runner::Runner,
        session::{Notice, Request, Session},
    },
    shell::stage::StageInput,
};

use crate::support::{Window, digest_at, setting};

const PRESS: LightsAction = LightsAction::Press { row: 2, column: 2 };

fn end(window: &Window) -> u64 {
    window.get::<Session>().timeline.end()
}

#[test]
fn a_live_change_is_an_action_that_rewinding_takes_back() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.ask(Request::Seek(100));
    window.ask(setting("apex", 7.0));
    window.ask(Request::Seek(600));
    let changed = window.digest();
    assert_ne!(
        changed,
        digest_at(&window.library.scene("tennis").unwrap(), 600)
    );

    window.ask(Request::Seek(99));
    assert_ne!(window.get::<TennisSetup>().apex, 7.0);
    window.ask(setting("camera", Viewpoint::Orbit));
    assert_eq!(end(&window), 600, "a change of view keeps the future");
    window.ask(Request::Seek(600));
    assert_eq!(
        (window.digest(), window.get::<TennisSetup>().camera),
        (changed, Viewpoint::Orbit)
    );

    window.ask(Request::Restart);
    assert_eq!((window.tick(), window.get::<TennisSetup>().apex), (0, 7.0));
}

#[test]
fn acting_in_the_past_starts_a_new_future() {
    let mut window = Window::on(REGISTRY, "lights/five");
    window.ask(Request::Seek(30));
    window.control(|controls| controls.act::<Lights>(PRESS));
    window.ask(Request::Seek(10));
    window.control(|controls| controls.act::<Lights>(PRESS));
    assert_eq!((end(&window), window.saved().actions.len()), (10, 1));
    let events = window.get::<Session>().timeline.history().events.all();
    assert!(events.iter().all(|event| event.tick <= 10));
}

#[test]
fn undoing_a_move_goes_back_to_just_before_it() {
    let mut window = Window::on(REGISTRY, "lights/five");
    window.ask(Request::Seek(5));
    let before = window.digest();
    window.control(|controls| controls.act::<Lights>(PRESS));
    let after = window.digest();
    window.ask(Request::Seek(40));
    window.ask(Request::Undo);
    assert_eq!((window.tick(), window.digest()), (5, before));
    window.ask(Request::Redo);
    assert_eq!((window.tick(), window.digest()), (5, after));
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut window = Window::on(REGISTRY, "lights/five");
    window.ask(Request::Seek(20));
    window.ask(Request::Seek(5));
    window.control(|controls| controls.act::<Lights>(LightsAction::Press { row: 5, column: 0 }));
    assert!(matches!(window.notices[..], [Notice::Refused(_)]));
    assert_eq!((end(&window), window.saved().actions.len()), (20, 0));
}

#[test]
fn brackets_go_from_one_notable_event_to_the_next() {
    let mut window = Window::on(REGISTRY, "tennis");
    let points = |window: &Window| window.get::<Readings>().get("points").unwrap();
    window.ask(Request::NextEvent);
    let first = window.tick();
    window.ask(Request::NextEvent);
    assert_eq!(points(&window), 2.0);
    window.ask(Request::LastEvent);
    assert_eq!((window.tick(), points(&window)), (first, 1.0));
    window.ask(Request::StepBack);
    assert_eq!(points(&window), 0.0);
}

#[test]
fn c_continues_and_then_switches_the_stride() {
    let mut window = Window::on(REGISTRY, "lights");
    for stride in [Stride::Cell, Stride::Row, Stride::Cell] {
        window
            .app
            .world_mut()
            .resource_mut::<StageInput>()
            .press_key(Key::C, Modifiers::NONE);
        window.control(|_| ());
        assert!(window.get::<Session>().transport.playing);
        assert_eq!(window.get::<LightsSetup>().stride, stride);
    }
}

#[test]
fn a_painted_board_is_still_in_my_work_after_a_new_puzzle() {
    let mut window = Window::on(REGISTRY, "lights");
    window.control(|controls| controls.act::<Lights>(LightsAction::Toggle { row: 0, column: 0 }));
    let painted = window.digest();
    window.ask(Request::NewSeed);
    // The new puzzle, once played, is the newer entry.
    window.control(|controls| controls.act::<Lights>(PRESS));
    window.ask(Request::Open(
        window.library.my_work(REGISTRY.get("lights").unwrap())[1]
            .origin
            .clone(),
    ));
    assert_eq!(window.digest(), painted);
}

#[test]
fn a_long_seek_can_be_cancelled() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.control(|controls| {
        controls.send(Request::Seek(1_000_000_000));
        controls.send(setting("apex", 3.0));
        controls.send(Request::Cancel);
    });
    assert!(window.tick() < 1_000_000_000);
}

#[test]
fn checkpoints_stay_within_their_budget() {
    let mut runner = Runner::start(
        &Window::new(REGISTRY)
            .library
            .scene("lights/patterns")
            .unwrap(),
    )
    .unwrap();
    let start = Bookmark {
        checkpoint: Checkpoint::capture(&mut runner.world),
        applied: 0,
    };
    let budget = start.checkpoint.bytes() * 8;
    let mut checkpoints = Checkpoints::new(start, budget);
    for tick in 1..=100 {
        runner.run_to(tick);
        checkpoints.after_tick(&mut runner.world, Duration::from_secs(3600), 0);
        assert!(checkpoints.bytes() <= budget);
    }
    assert!(checkpoints.before(100).checkpoint.tick() > 50);
}

#[test]
fn an_open_scene_follows_its_file_but_not_into_a_mistake() {
    let mut window = Window::new(REGISTRY);
    let file = window.folder.path().join("mine.ron");
    let write = |apex: u64| {
        fs::write(&file, format!("(demo: \"tennis\", setup: (apex: {apex}))")).unwrap();
        let handle = fs::File::options().write(true).open(&file).unwrap();
        handle
            .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(apex))
            .unwrap();
    };
    let wait_until = |window: &mut Window, done: fn(&Window) -> bool| {
        let began = Instant::now();
        while !done(window) {
            assert!(
                began.elapsed() < Duration::from_secs(60),
                "the change was never noticed"
            );
            std::thread::sleep(Duration::from_millis(20));
            window.frame(Duration::ZERO);
        }
    };
    write(3);
    window.ask(Request::Open(Origin::File(file.clone())));
    write(5);
    wait_until(&mut window, |window| {
        window.get::<TennisSetup>().apex == 5.0
    });
    write(500);
    wait_until(&mut window, |window| !window.notices.is_empty());
    assert_eq!(window.get::<TennisSetup>().apex, 5.0);
}

#[test]
fn a_save_that_replays_differently_opens_with_a_warning() {
    let mut window = Window::new(REGISTRY);
    let file = window.folder.path().join("old.ron");
    fs::write(
        &file,
        r#"(version: 2, demo: "tennis", setup: (apex: 4.0), tick: 50, digest: "0123456789abcdef")"#,
    )
    .unwrap();
    window.ask(Request::Open(Origin::File(file)));
    assert_eq!((window.tick(), window.get::<TennisSetup>().apex), (50, 4.0));
    assert!(
        matches!(&window.notices[..], [Notice::Problem(text)] if text.contains("different run"))
    );
}
