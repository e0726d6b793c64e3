//! Whatever a person made or played comes back by undo.

use glassbox::demos::lights::Lights;
use glassbox::demos::tennis::Tennis;
use glassbox::demos::troll::Trolls;
use glassbox::{
    algorithms::troll::Patch,
    demos::{
        REGISTRY,
        lights::{Light, LightsAction, LightsSetup},
        tennis::{TennisSetup, Viewpoint},
        troll::{TrollAction, TrollSetup},
    },
    lab::{
        entities::Roster,
        library::Origin,
        running::Running,
        scene::Scene,
        session::{Notice, Request, Session},
    },
};

use crate::support::{Window, digest_at, setting};

pub fn press(window: &mut Window, tick: u64, column: usize) {
    window.ask(Request::Seek(tick));
    window.control(|controls| controls.act::<Lights>(LightsAction::Press { row: 2, column }));
}

/// Every way to start the run again.
pub fn restarts() -> [Request; 4] {
    let wider = Request::Set([("width".into(), "6".into())].into());
    [Request::Restart, Request::NewSeed, Request::Seed(77), wider]
}

#[test]
fn a_game_comes_back_after_any_restart_and_its_moves_can_still_be_undone() {
    let mut window = Window::new(REGISTRY);
    for restart in restarts() {
        window.open("lights/five");
        press(&mut window, 3, 1);
        let first = window.digest();
        window.ask(Request::Seek(9));
        let before_second = window.digest();
        press(&mut window, 9, 3);
        window.ask(Request::Seek(20));
        let played = window.saved().to_ron();

        window.ask(restart);
        let restarted = window.saved().to_ron();
        assert_eq!(window.saved().actions, []);
        for (request, expected) in [
            (Request::Undo, &played),
            (Request::Redo, &restarted),
            (Request::Undo, &played),
        ] {
            window.ask(request);
            assert_eq!(window.saved().to_ron(), *expected);
        }
        window.ask(Request::Undo);
        assert_eq!(window.digest(), before_second);
        window.ask(Request::Seek(3));
        assert_eq!(window.digest(), first);
    }
}

#[test]
fn the_old_future_comes_back_after_a_move_or_a_slider_in_the_past() {
    let mut window = Window::on(REGISTRY, "lights/five");
    press(&mut window, 30, 1);
    let played = window.saved().actions;
    press(&mut window, 10, 2);
    window.ask(Request::Undo);
    assert_eq!((window.tick(), &window.saved().actions), (10, &played));
    window.ask(Request::Set([("stride".into(), "Row".into())].into()));
    assert_ne!(window.saved().actions, played);
    window.ask(Request::Undo);
    assert_eq!(window.saved().actions, played);
}

#[test]
fn undoing_a_slider_while_rewound_keeps_the_moves_ahead() {
    let mut window = Window::on(REGISTRY, "lights/five");
    let stride = window.get::<LightsSetup>().stride;
    press(&mut window, 30, 1);
    let played = window.saved().actions;
    window.ask(Request::Set([("stride".into(), "Row".into())].into()));
    window.ask(Request::Seek(5));
    window.ask(Request::Undo);
    assert_eq!(window.saved().actions[0], played[0]);
    assert_eq!(window.get::<LightsSetup>().stride, stride);
}

#[test]
fn a_saved_run_is_undone_an_edit_at_a_time_and_all_of_it_redone() {
    let circles = |count: usize| {
        let circles = vec!["(x: 50.0, y: 50.0, radius: 9.0, ink: Blue)"; count];
        format!("[[{}]]", circles.join(", "))
    };
    let set = |tick, count| format!("({tick}, Set({{\"frames\": {}}}))", circles(count));
    let actions = [set(3, 1), "(5, Do(Replay))".into(), set(8, 2), set(9, 3)];
    let text = format!(
        "(demo: \"animation\", tick: 20, actions: [{}])",
        actions.join(", ")
    );
    let mut window = Window::new(REGISTRY);
    let scene = Scene::parse(&text, "mine", REGISTRY).unwrap();
    let file = window.library.new_work_file(scene.demo).unwrap();
    scene.save(&file).unwrap();
    window.ask(Request::Open(Origin::MyWork(file.clone())));

    let mut after = |request| {
        window.ask(request);
        window.get::<Running>().setup.value("frames").unwrap()
    };
    assert_eq!(
        [(); 4].map(|()| after(Request::Undo)),
        [2, 1, 1, 0].map(circles)
    );
    assert_eq!(
        [(); 4].map(|()| after(Request::Redo)),
        [1, 1, 2, 3].map(circles)
    );
    window.ask(Request::Close);
    window.ask(Request::Open(Origin::MyWork(file)));
    assert_eq!(
        window.get::<Running>().setup.value("frames"),
        Some(circles(3))
    );
}

#[test]
fn a_restart_that_fails_changes_nothing_and_is_no_step() {
    let mut window = Window::on(REGISTRY, "wireframes");
    window.ask(setting("file", "nowhere.obj"));
    assert!(matches!(window.notices[..], [Notice::Problem(_)]));
    let session = window.get::<Session>();
    assert!(!session.undo.can_undo());
    assert!(window.library.my_work(session.demo()).is_empty());
}

#[test]
fn undoing_a_restart_keeps_the_way_that_the_run_is_seen() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.control(|controls| {
        controls.act::<Tennis>(glassbox::demos::tennis::TennisAction::Aim { x: 1.0, z: -8.0 })
    });
    window.ask(Request::Restart);
    window.ask(setting("camera", Viewpoint::Orbit));
    window.ask(Request::Undo);
    assert_eq!(window.saved().actions.len(), 1);
    assert_eq!(window.get::<TennisSetup>().camera, Viewpoint::Orbit);
}

#[test]
fn a_world_painted_for_the_troll_outlives_every_restart_until_it_is_wiped() {
    let mut window = Window::on(REGISTRY, "troll/woodland");
    let plain = window.library.scene("troll/woodland").unwrap();
    for x in -2..=2 {
        let patch = Patch::Wall;
        window.control(|controls| controls.act::<Trolls>(TrollAction::Paint { x, y: 1, patch }));
    }
    let full_map = Request::Set([("full_map".into(), "true".into())].into());
    for restart in [Request::Restart, full_map, Request::Seed(plain.seed + 1)] {
        window.ask(restart);
        let painted = &window.get::<TrollSetup>().painted.0;
        assert_eq!(painted.iter().filter(|(at, _)| at.1 == 1).count(), 5);
    }
    let painted = window.saved();
    window.ask(Request::Set([("painted".into(), "{}".into())].into()));
    assert_ne!(digest_at(&window.saved(), 0), digest_at(&painted, 0));
}

#[test]
fn a_painted_board_of_lights_is_what_home_starts_from() {
    let mut window = Window::on(REGISTRY, "lights/five");
    window.ask(Request::Seek(4));
    window.control(|controls| controls.act::<Lights>(LightsAction::Toggle { row: 0, column: 0 }));
    let lit = |window: &mut Window| {
        let world = window.app.world();
        let lights = world.resource::<Roster>().iter();
        let is_on = |(_, light)| world.get::<Light>(light).unwrap().on;
        lights.map(is_on).collect::<Vec<_>>()
    };
    let painted = lit(&mut window);
    window.ask(Request::Seek(9));
    assert_ne!(lit(&mut window), painted);
    window.ask(Request::Restart);
    assert_eq!((window.tick(), lit(&mut window)), (0, painted));
}

#[test]
fn a_restart_from_before_a_live_change_can_be_undone() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.ask(Request::Pause);
    window.ask(Request::Seek(100));
    window.ask(setting("apex", 6.0));
    window.ask(Request::Seek(50));
    window.ask(Request::Restart);
    assert!(window.saved().actions.is_empty());
    window.ask(Request::Undo);
    assert_eq!(window.tick(), 100);
    assert_eq!(window.get::<TennisSetup>().apex, 6.0);
}
