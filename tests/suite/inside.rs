//! The drawer: the Guide and Inside, used by clicks, and the same from the command line.

use bevy::{math::DVec3, prelude::*};
use glassbox::{
    demos::{REGISTRY, tennis::Ball},
    lab::{
        entities::{Id, Roster},
        input::{Input, Put},
        inspection,
        metrics::Readings,
        motion::Position,
        runner::Runner,
        running::Running,
        session::{Request, Session},
        watch::Watch,
    },
    shell::{stage::Stage, view},
};

use crate::support::{Window, all_demos, demos, glassbox};

fn inside(scene: &str, tick: u64) -> Window {
    let mut window = Window::tall(scene, tick);
    window.click_on("Inside");
    window
}

fn rise(window: &Window) -> f64 {
    inspection::number(window.app.world(), Id::nth(0), "Velocity.y")
        .unwrap()
        .value
}

#[test]
fn the_guide_is_read_beside_the_controls_and_either_folds_away() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.resize([1280, 3600]);
    let alone = window.get::<Stage>().size().x;
    window.click_on("Guide");
    assert!(window.text().contains("Three things to try") && window.shows("Plots"));
    assert!(window.get::<Stage>().size().x < alone);

    window.resize([800, 1500]);
    assert!(!window.shows("Plots") && window.get::<Stage>().size().x >= 340.0);
    window.click(Vec2::new(782.0, 68.0));
    assert!(window.shows("Plots") && !window.text().contains("Three things to try"));
}

#[test]
fn every_demo_shows_its_state_systems_and_entities_and_each_can_be_picked_on_the_stage() {
    let mut window = inside("tennis", 0);
    for demo in demos() {
        window.open(demo.info.bundled.scenes[0].0);
        window.ask(Request::Seek(30));
        let text = window.text();
        for system in window.get::<Running>().setup.used_systems() {
            assert!(
                text.lines().any(|line| line == system.name),
                "{}: {text}",
                demo.id()
            );
        }
        let world = window.app.world();
        let locate = view::locator(world);
        let mut entities = world.resource::<Roster>().iter().peekable();
        let is_empty = entities.peek().is_none();
        assert!(
            is_empty || entities.any(|(_, it)| locate(it).is_some()),
            "{}",
            demo.id()
        );
    }
}

#[test]
fn a_system_is_read_switched_off_compared_and_switched_on_again_by_undo() {
    let mut window = inside("tennis", 60);
    assert!(window.shows("writes Acceleration"));
    window.click_on("apply_gravity");
    assert!(window.text().contains("acceleration.0.y -= GRAVITY;"));

    let before = rise(&window);
    let name = window.place_of("apply_gravity").unwrap();
    window.click(name.with_x(30.0));
    window.ask(Request::Seek(70));
    assert!(window.shows("off") && rise(&window) == before);

    window.click_on("apply_gravity");
    window.click_on("What if");
    window.click_on("Compare without my last edit");
    window.wait_for("Change something else");
    assert!(
        window.text().contains("Systems: apply_gravity"),
        "{}",
        window.text()
    );

    window.ask(Request::Undo);
    window.ask(Request::Seek(80));
    assert!(rise(&window) < before);
}

#[test]
fn a_number_is_dragged_plotted_compared_and_undone() {
    let mut window = inside("tennis", 60);
    let before = rise(&window);
    let place = window
        .place_of(&format!("{before:.2}").replace('-', "−"))
        .unwrap();
    window.click(place);
    assert!(window.shows("Velocity.y in m/s, against time in s"));
    window.drag(place, place + Vec2::X * 80.0);
    assert!(rise(&window) > before + 1.0);
    let puts = window.saved();
    assert!(puts.actions.len() > 1 && puts.puts().count() == puts.actions.len());

    window.click_on("What if");
    window.click_on("Compare without the number I set");
    window.wait_for("Velocity.y set to");
    window.ask(Request::Undo);
    assert_eq!((rise(&window), window.saved().actions.len()), (before, 0));
}

#[test]
fn a_pick_on_the_stage_plays_nothing_and_outlasts_a_seek_to_before_its_entity() {
    let mut window = inside("bubbles", 240);
    let world = window.app.world();
    let (id, entity) = world.resource::<Roster>().iter().last().unwrap();
    // The stage is below the top bar, between the drawer and a side panel of 352 points.
    let corner = Vec2::new(1500.0 - 352.0 - world.resource::<Stage>().size().x, 45.0);
    let place = corner + view::locator(world)(entity).unwrap();
    window.click(place);
    let heading = format!("id {}", id.index());
    assert!(id.index() > 0 && window.shows(&heading));
    assert_eq!(window.get::<Readings>().get("popped"), Some(0.0));
    window.ask(Request::Seek(0));
    assert!(window.text().contains("is not here at this moment"));
    window.ask(Request::Seek(240));
    assert!(window.shows(&heading));
}

#[test]
fn entities_of_a_state_go_when_it_ends_and_a_rewind_brings_them_back_with_no_hook() {
    let mut window = Window::on(all_demos(), "bubbles");
    window.ask(Request::Seek(300));
    let (digest, bubbles) = (window.digest(), window.get::<Roster>().present());
    window.ask(Request::Seek(3000));
    assert!(bubbles > 0 && window.get::<Roster>().present() == 0);
    assert_eq!(window.get::<Readings>().get("escaped"), Some(3.0));
    window.ask(Request::Seek(300));
    assert_eq!(
        (window.digest(), window.get::<Roster>().present()),
        (digest, bubbles)
    );
}

#[test]
fn a_watch_finds_the_whole_past_of_a_number() {
    let window = Window::on(REGISTRY, "tennis");
    let scene = window.get::<Session>().original();
    let mut watch = Watch::start(scene.clone(), Id::nth(0), "Position.y");
    while watch.follow(200) {}
    let mut runner = Runner::start(&scene).unwrap();
    let points = watch.lines(200, 1000).concat();
    assert_eq!(points.len(), 201);
    for [tick, height] in points {
        runner.run_to(tick as u64);
        let mut ball = runner
            .world
            .query_filtered::<&Position<DVec3>, With<Ball>>();
        assert!((ball.single(&runner.world).unwrap().y - height).abs() < 1e-5);
    }
}

#[test]
fn a_number_that_is_absent_derived_or_out_of_range_is_refused() {
    let scene = Window::on(REGISTRY, "tennis").get::<Session>().original();
    let mut runner = Runner::start(&scene).unwrap();
    for (id, path, value, reason) in [
        (9, "Position.x", 1.0, "no entity 9"),
        (0, "Position.w", 1.0, "Ball has no number"),
        (0, "Landings", 1.0, "cannot be changed"),
        (0, "Bouncy", 1.5, "from 0 to 1"),
        (0, "Bouncy", f64::NAN, "from 0 to 1"),
    ] {
        let (id, path) = (Id::nth(id), path.to_owned());
        let refusal = runner.act(Input::Put(Put { id, path, value })).unwrap_err();
        assert!(refusal.reason.contains(reason), "{refusal}");
    }
}

#[test]
fn inspect_prints_the_run_and_off_takes_a_system_out_of_it() {
    let inspect = |more: &[&str]| {
        let args = [&["inspect", "tennis", "--ticks", "60", "--json"], more].concat();
        glassbox(&args, "").json().remove(0)
    };
    let (usual, weightless) = (inspect(&[]), inspect(&["--off", "apply_gravity"]));
    assert_eq!(usual["state"], "Rally");
    assert!(
        usual["systems"]
            .as_array()
            .unwrap()
            .contains(&"bounce".into())
    );
    let ball = &usual["entities"][0];
    assert_eq!((&ball["id"], &ball["name"]), (&0.into(), &"Ball".into()));
    assert_eq!(ball["components"]["Bouncy"], 0.75);
    let rise = |report: &serde_json::Value| {
        report["entities"][0]["components"]["Velocity"]["y"]
            .as_f64()
            .unwrap()
    };
    // The serve is struck at tick 36.
    assert!((rise(&weightless) - rise(&usual) - 9.81 * 24.0 / 60.0).abs() < 0.01);

    let unknown = glassbox(&["run", "tennis", "--off", "gravity"], "");
    assert_eq!(unknown.status, Some(2));
    assert!(
        unknown.errors.contains("clear_forces, apply_gravity"),
        "{}",
        unknown.errors
    );
    let endless = glassbox(
        &[
            "run",
            "tiles",
            "--json",
            "--off",
            &inspect_first_system("tiles"),
        ],
        "",
    );
    assert!(endless.json()[0]["tick"].as_u64().unwrap() <= 120_000);
}

fn inspect_first_system(demo: &str) -> String {
    (REGISTRY.get(demo).unwrap().default_setup)().systems()[0]
        .name
        .clone()
}

#[test]
fn choosing_an_entity_brings_its_components_into_sight() {
    let mut window = inside("soccer", 100);
    window.resize([1280, 720]);
    assert!(!window.shows("Velocity"));
    window.click_on("Ball");
    // Text that is out of sight is not drawn.
    window.wait_for("\nVelocity\n");
    assert!(window.shows("id 10"));
}
