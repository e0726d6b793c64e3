//! A demo that is only a form, with no clock: authored edits, undo, autosave and a picture of it.

use std::{fs, time::Duration};

use glassbox::{
    algorithms::progress::Progress,
    lab::{
        library::{Library, Origin},
        registry::{Entry, Registry},
        session::{Gesture, Notice},
    },
    shell::{
        app,
        capture::{Framing, Studio},
        graphics::Quality,
        prelude::*,
    },
};

use crate::support::{Window, setting};

const FORMS: Registry = Registry(&[Entry::of::<Notes>()]);

struct Notes;

impl Demo for Notes {
    const INFO: Info = Info {
        title: "Notes",
        line: "A list to write in",
        group: Group::Desk,
        length: Length::Timeless,
        keys: &[],
        bundled: Bundled {
            id: "notes",
            scenes: &[(
                "notes/sample",
                r#"(demo: "notes", title: "Sample", setup: (lines: ["milk"]))"#,
            )],
            page: "",
            picture: &[],
        },
    };
    const SIMULATION: fn(&mut App) = simulation;
    const VIEW: &[fn(&mut App)] = &[view];

    type Setup = NotesSetup;
    type State = NotesState;
    type Action = ();
}

fn simulation(app: &mut App) {
    app.simulate::<Notes>().component::<Note>().on_start(
        |mut commands: Commands, setup: Res<NotesSetup>| {
            commands.spawn_batch(setup.lines.clone().into_iter().map(Note));
            Ok::<(), Refusal>(())
        },
    );
}

fn view(app: &mut App) {
    app.show::<Notes>()
        .overlay(|InMut(ui): InMut<Ui>, notes: InOrder<&Note>| {
            for Note(line) in notes.iter() {
                ui.label(egui::RichText::new(line).size(40.0).color(theme::GREEN));
            }
        });
}

#[derive(Resource, Reflect, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NotesSetup {
    #[reflect(@Setting::authored())]
    lines: Vec<String>,
}

#[derive(States, Reflect, Debug, Clone, PartialEq, Eq, Hash, Default, Serialize)]
enum NotesState {
    #[default]
    Writing,
}

#[derive(Component, Reflect, Clone, Serialize)]
#[require(Id)]
struct Note(String);

fn add(window: &mut Window, line: &'static str) {
    window.control(|controls| controls.edit::<Notes>(|setup| setup.lines.push(line.into())));
}

fn lines(window: &Window) -> Vec<String> {
    window.get::<NotesSetup>().lines.clone()
}

/// The lines of each autosave, sorted.
fn autosaves(library: &Library) -> Vec<Vec<String>> {
    let scenes = library
        .my_work(&FORMS.0[0])
        .into_iter()
        .filter_map(|work| library.load(&work.origin).ok());
    let mut saves: Vec<_> = scenes
        .map(|scene| scene.setup.get::<NotesSetup>().unwrap().lines.clone())
        .collect();
    saves.sort();
    saves
}

#[test]
fn edits_undo_and_redo_across_restarts_and_new_seeds() {
    let mut window = Window::on(FORMS, "notes");
    add(&mut window, "eggs");
    add(&mut window, "tea");
    window.ask(Request::Restart);
    window.ask(Request::NewSeed);
    window.ask(Request::Undo);
    assert_eq!(lines(&window), ["milk", "eggs"]);
    window.ask(Request::Undo);
    window.ask(Request::Redo);
    window.ask(Request::Redo);
    assert_eq!(lines(&window), ["milk", "eggs", "tea"]);

    window.ask(Request::Play);
    window.frame(Duration::from_millis(100));
    assert_eq!(window.tick(), 0);
}

#[test]
fn one_gesture_is_undone_in_one_step() {
    let mut window = Window::on(FORMS, "notes");
    for line in ["e", "eg", "egg"] {
        window.control(|controls| {
            controls.gesture = Some(Gesture(1));
            controls.send(setting("lines", vec![line]));
        });
    }
    window.ask(Request::Undo);
    assert_eq!(lines(&window), ["milk"]);
}

#[test]
fn work_is_autosaved_at_once_and_the_bundled_scene_stays_untouched() {
    let mut window = Window::on(FORMS, "notes");
    assert!(autosaves(&window.library).is_empty());
    add(&mut window, "eggs");
    assert_eq!(autosaves(&window.library), [["milk", "eggs"]]);
    add(&mut window, "tea");
    window.ask(Request::Close);
    assert_eq!(autosaves(&window.library), [["milk", "eggs", "tea"]]);

    window.open("notes/sample");
    assert_eq!(lines(&window), ["milk"]);
    window.ask(Request::Open(
        window.library.my_work(&FORMS.0[0])[0].origin.clone(),
    ));
    add(&mut window, "jam");
    assert_eq!(autosaves(&window.library), [["milk", "eggs", "tea", "jam"]]);
}

#[test]
fn two_copies_editing_one_autosave_both_keep_their_work() {
    let (mut first, mut second) = (Window::on(FORMS, "notes"), Window::new(FORMS));
    second.app.insert_resource(first.library.clone());
    add(&mut first, "eggs");
    second.ask(Request::Open(
        first.library.my_work(&FORMS.0[0])[0].origin.clone(),
    ));
    add(&mut second, "tea");
    add(&mut first, "jam");
    first.ask(Request::Close);
    assert_eq!(
        autosaves(&first.library),
        [["milk", "eggs", "jam"], ["milk", "eggs", "tea"]]
    );
}

#[test]
fn a_damaged_autosave_is_listed_kept_and_never_opened_over_good_work() {
    let mut window = Window::on(FORMS, "notes");
    let damaged = window.library.new_work_file(&FORMS.0[0]).unwrap();
    fs::write(&damaged, "(demo: \"notes\", setup: (lin").unwrap();
    add(&mut window, "eggs");
    window.ask(Request::Open(Origin::MyWork(damaged)));
    assert!(matches!(window.notices[..], [Notice::Problem(_)]));
    assert_eq!(lines(&window), ["milk", "eggs"]);
    assert_eq!(window.library.my_work(&FORMS.0[0]).len(), 2);
}

#[test]
fn the_person_is_told_when_work_cannot_be_autosaved_and_it_is_tried_again() {
    let mut window = Window::on(FORMS, "notes");
    fs::write(&window.library.work, "a file where the folder should be").unwrap();
    add(&mut window, "eggs");
    assert!(
        matches!(&window.notices[..], [Notice::Unsaved(text)] if text.contains("not being autosaved"))
    );
    assert_eq!(lines(&window), ["milk", "eggs"]);

    fs::remove_file(&window.library.work).unwrap();
    window.ask(Request::Close);
    assert_eq!(autosaves(&window.library), [["milk", "eggs"]]);
}

#[test]
fn render_draws_egui_content() {
    let library = Library::for_user(FORMS);
    let scene = library.scene("notes/sample").unwrap();
    let framing = Framing {
        is_asking: false,
        is_light: false,
        is_presented: false,
        size: UVec2::new(200, 100),
        quality: Quality::Light,
        steering: default(),
        legend: true,
    };
    let (app, progress) = (
        app::for_pictures(scene.demo, framing.quality),
        Progress::default(),
    );
    let studio = bevy::tasks::block_on(Studio::open(app, &scene, 0, framing, &progress)).unwrap();
    let picture = bevy::tasks::block_on(studio.picture()).unwrap();
    let count = |colour: Color32| {
        picture
            .pixels()
            .filter(|pixel| pixel.0 == colour.to_array())
            .count()
    };
    assert!(count(theme::GREEN) > 100 && count(theme::BACKGROUND) > 15_000);
}
