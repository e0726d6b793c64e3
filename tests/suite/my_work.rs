//! Whatever a person made or played is in My work after they have left, at a size that follows it.

use std::fs;

use bevy_egui::egui::{Key, Modifiers};
use glassbox::{
    demos::{REGISTRY, animation::AnimationSetup},
    lab::{
        input::Timed,
        library::Origin,
        scene::Scene,
        session::{Request, Session},
        timeline::Timeline,
    },
    shell::stage::StageInput,
};

use crate::{
    opening::drop_file,
    support::{Window, setting},
    undo::{press, restarts},
};

fn kept(window: &Window, demo: &str) -> Vec<Scene> {
    let work = window.library.my_work(REGISTRY.get(demo).unwrap());
    let load = |work: glassbox::lab::library::Listing| window.library.load(&work.origin).unwrap();
    work.into_iter().map(load).collect()
}

fn copies(window: &Window, actions: &[Timed]) -> usize {
    let kept = kept(window, "lights");
    kept.iter().filter(|scene| scene.actions == actions).count()
}

fn key(window: &mut Window, key: Key, modifiers: Modifiers) {
    let mut input = window.app.world_mut().resource_mut::<StageInput>();
    input.press_key(key, modifiers);
    window.control(|_| ());
}

#[test]
fn a_game_is_kept_whole_however_it_is_left() {
    let other_scene = Request::Open(Origin::Bundled("lights/four"));
    let leavings = [Request::Seek(1), other_scene]
        .into_iter()
        .chain(restarts());
    let mut window = Window::new(REGISTRY);
    for (leaving, tick) in leavings.zip(5..) {
        window.open("lights/five");
        press(&mut window, 2, 1);
        press(&mut window, tick, 2);
        let played = window.saved().actions;
        window.ask(leaving);
        press(&mut window, 1, 0);
        let next = window.saved().actions;
        let before = copies(&window, &next);
        window.ask(Request::Close);
        assert_eq!(copies(&window, &played), 1, "left at {tick}");
        assert!(copies(&window, &next) >= before.max(1));
    }
}

#[test]
fn only_watching_keeps_nothing_and_an_undone_restart_makes_no_copy() {
    let mut window = Window::on(REGISTRY, "lights/five");
    window.ask(Request::Seek(9));
    window.ask(setting("pace", 20.0));
    window.ask(Request::NewSeed);
    window.ask(Request::Close);
    assert!(kept(&window, "lights").is_empty());

    window.open("lights/five");
    press(&mut window, 2, 1);
    window.ask(Request::Restart);
    window.ask(Request::Undo);
    press(&mut window, 4, 2);
    window.ask(Request::Close);
    let kept = kept(&window, "lights");
    assert_eq!((kept.len(), kept[0].actions.len()), (1, 2));
}

#[test]
fn an_import_is_kept_at_once_beside_the_timetable_that_it_replaces_and_can_be_undone() {
    let week = |subject| format!("day,start,minutes,subject\nMonday,9:00,50,{subject}\n");
    let has = |scene: &Scene, subject| scene.to_ron().contains(subject);
    let mut window = Window::new(REGISTRY);
    drop_file(&mut window, "old.csv", &week("Pottery"));
    window.ask(Request::Close);
    window.open("timetable");
    drop_file(&mut window, "new.csv", &week("Rowing"));
    let both = kept(&window, "timetable");
    assert!(both.len() == 2 && both.iter().any(|scene| has(scene, "Rowing")));

    window.ask(setting("codes.lunch", "soup"));
    window.ask(Request::Undo);
    window.ask(Request::Undo);
    assert!(has(&window.saved(), "Pottery"));
    window.ask(Request::Close);
    let both = kept(&window, "timetable");
    assert!(both.len() == 2 && both.iter().any(|scene| has(scene, "Rowing")));
    assert!(both.iter().any(|scene| has(scene, "Pottery")));
    assert!(
        both.iter().all(|scene| scene.actions.is_empty()),
        "the time of day is not saved"
    );
}

#[test]
fn the_twin_is_never_what_is_saved() {
    let mut window = Window::on(REGISTRY, "tennis");
    window.ask(setting("apex", 3.0));
    let own = window.saved();
    let twin = Timeline::start(&window.library.scene("tennis/lobs").unwrap())
        .unwrap()
        .0;
    window.ask(Request::Twin(Some(Box::new(twin))));
    window.ask(Request::Flip);
    let file = window.folder.path().join("mine.ron");
    window.ask(Request::Save(file.clone()));
    window.ask(Request::Close);
    for scene in [
        Scene::load(&file, REGISTRY).unwrap(),
        kept(&window, "tennis").remove(0),
    ] {
        assert_eq!((&scene.title, &scene.actions), (&own.title, &own.actions));
    }
}

#[test]
fn ctrl_s_saves_to_the_open_file_unless_something_else_has_written_to_it() {
    let mut window = Window::new(REGISTRY);
    let file = window.folder.path().join("mine.ron");
    fs::write(&file, "// For Tuesday.\n(demo: \"lights\")").unwrap();
    window.ask(Request::Open(Origin::File(file.clone())));
    press(&mut window, 2, 1);
    key(&mut window, Key::S, Modifiers::COMMAND);
    let text = fs::read_to_string(&file).unwrap();
    assert!(
        text.starts_with("// For Tuesday.\n") && text.contains("Press("),
        "{text}"
    );

    fs::write(&file, "(demo: \"lights\", half written").unwrap();
    let handle = fs::File::options().write(true).open(&file).unwrap();
    handle.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(window.get::<Session>().file_to_save(), None);
    key(&mut window, Key::S, Modifiers::COMMAND);
    assert!(fs::read_to_string(&file).unwrap().ends_with("half written"));
}

#[test]
fn an_animations_autosave_grows_with_its_frames_and_no_faster() {
    let circles = (0..40).map(|place| format!("(x: {}, y: 99, radius: 5)", place * 9));
    let circles: Vec<_> = circles.collect();
    let text = format!(
        "(demo: \"animation\", setup: (frames: [[{}]]))",
        circles.join(", ")
    );
    let mut window = Window::new(REGISTRY);
    let scene = Scene::parse(&text, "mine", REGISTRY).unwrap();
    window.ask(Request::Show(scene, Origin::Unsaved));
    for tick in 1..=60 {
        window.ask(Request::Seek(tick));
        key(&mut window, Key::D, Modifiers::NONE);
    }
    let (setup, digest) = (
        window.saved().afresh(
            window
                .get::<glassbox::lab::running::Running>()
                .setup
                .clone(),
        ),
        window.digest(),
    );
    window.ask(Request::Close);
    let autosave = kept(&window, "animation").remove(0);
    assert!(autosave.to_ron().len() < 2 * setup.to_ron().len());
    window.ask(Request::Show(autosave, Origin::Unsaved));
    assert_eq!(
        (window.get::<AnimationSetup>().frames.len(), window.digest()),
        (61, digest)
    );
}
