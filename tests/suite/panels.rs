//! Every panel and dialog, opened and used by clicks in the window's own app.

use std::{
    fs,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use glassbox::{
    demos::{REGISTRY, soccer::SoccerSetup, tennis::TennisSetup},
    lab::{
        journal::Journal,
        session::{Request, Session},
    },
};

use crate::{
    keys::{ENTER, typing},
    support::{Window, all_demos, demos},
};

impl Window {
    /// Tall, so that no panel has to be scrolled.
    pub fn tall(scene: &str, tick: u64) -> Self {
        let mut window = Self::on(all_demos(), scene);
        window.resize([1500, 1500]);
        window.ask(Request::Seek(tick));
        window
    }

    pub fn wait_for(&mut self, text: &str) {
        let began = Instant::now();
        while !self.text().contains(text) {
            assert!(
                began.elapsed() < Duration::from_secs(90),
                "no {text} in {}",
                self.text()
            );
        }
    }

    fn click_on_start_of(&mut self, start: &str) {
        let text = self.text();
        let line = text.lines().find(|line| line.starts_with(start));
        self.click_on(line.unwrap_or_else(|| panic!("no {start} in {text}")));
    }

    /// In the file dialog, over the name that it suggests.
    fn save_in_folder(&mut self, suggested: &str) -> std::path::PathBuf {
        self.wait_for(suggested);
        self.click_on(suggested);
        self.tap(&ENTER);
        self.folder.path().join(suggested)
    }
}

#[test]
fn every_tab_and_dialog_opens_in_every_demo() {
    let mut window = Window::tall("tennis", 0);
    for demo in demos() {
        window.open(demo.info.bundled.scenes[0].0);
        window.ask(Request::Seek(20));
        let has_metrics = window.shows("What if");
        let steps = [
            ("Plots", "", has_metrics),
            ("Events", "All events ·", true),
            ("What if", "Change a setting…", has_metrics),
            ("Export", "Save PNG…", true),
            ("Close", "", true),
            ("?", "Undo and redo", true),
            ("Close", "", true),
        ];
        for (button, expected, _) in steps.into_iter().filter(|step| step.2) {
            window.click_on(button);
            assert!(window.text().contains(expected), "{}: {button}", demo.id());
        }
        assert!(
            !window.shows("Close") && window.notices.is_empty(),
            "{}",
            demo.id()
        );
    }
}

#[test]
fn a_click_on_a_plot_or_an_event_goes_to_its_moment() {
    let mut window = Window::tall("tennis", 3000);
    window.click_on("Plots");
    let title = window.place_of("Ball height (m)").unwrap();
    window.click(title + Vec2::new(100.0, 70.0));
    assert!((1..3000).contains(&window.tick()));

    window.ask(Request::Seek(3000));
    window.click_on("Events");
    window.click_on_start_of("All events ·");
    window.click_on(&format!(
        "Point · {}",
        window.get::<Journal>().totals()["point"]
    ));
    assert!(window.shows("Mean gap"));
    window.click_on_start_of("Point · 0:");
    assert!(window.tick() < 3000 && window.shows("WHY"));
}

#[test]
fn a_sweep_is_set_up_and_run() {
    let mut window = Window::tall("tennis", 0);
    window.click_on("What if");
    window.click_on("Sweep");
    window.click_on_start_of("Vary a");
    window.click_on("Apex height");
    let below = window.place_of("Vary a setting…").unwrap().y;
    let button = window
        .places_of("Sweep")
        .into_iter()
        .find(|place| place.y > below);
    window.click(button.unwrap());
    window.wait_for("Sweep something else");
    assert!(window.text().contains("Rally length"), "{}", window.text());
}

#[test]
fn the_export_and_save_dialogs_write_files_beside_the_open_one() {
    let mut window = Window::new(REGISTRY);
    let file = window.folder.path().join("mine.ron");
    fs::write(&file, "(demo: \"tennis\", tick: 9)").unwrap();
    window.open(file.to_str().unwrap());
    window.click_on("Export");
    window.click_on("Save CSV…");
    let table = window.save_in_folder("tennis.csv");
    let began = Instant::now();
    while !table.exists() {
        let text = window.text();
        assert!(began.elapsed() < Duration::from_secs(30), "{text}");
    }
    assert_eq!(fs::read_to_string(table).unwrap().lines().count(), 11);

    window.click_on("Save as");
    window.click_on("mine.ron");
    window.tap(&(KeyCode::Home, bevy::input::keyboard::Key::Home));
    window.tap(&typing(KeyCode::KeyX, "x"));
    window.tap(&ENTER);
    let saved = window.get::<Session>().file_to_save().unwrap();
    assert!(saved != file && fs::read_to_string(saved).unwrap().contains("tick: 9"));
}

#[test]
fn a_setting_is_typed_and_a_scene_is_chosen_from_the_list() {
    let mut window = Window::tall("tennis", 0);
    window.click_on_start_of("2.4");
    window.tap(&typing(KeyCode::Digit5, "5"));
    window.tap(&ENTER);
    assert_eq!(window.get::<TennisSetup>().apex, 5.0);
    window.click_on("A rally");
    assert!(window.shows("MY WORK"));
    window.click_on("High lobs");
    assert!(window.get::<TennisSetup>().apex > 5.0);
}

#[test]
fn the_tree_editor_swaps_adds_and_removes_a_condition() {
    let mut window = Window::tall("soccer/after-you", 0);
    let tree = |window: &Window| window.get::<SoccerSetup>().blue.tree.0.clone();
    let before = tree(&window);
    for (command, conditions) in [
        ("Swap yes and no", 0),
        ("Add a condition before this", 1),
        ("Remove, with its no branch", -1),
    ] {
        window.click_on("Mates nearer < 1");
        window.click_on(command);
        assert_ne!(tree(&window), before, "{command}");
        assert_eq!(
            tree(&window).conditions() as i32,
            before.conditions() as i32 + conditions
        );
        window.ask(Request::Undo);
        assert_eq!(tree(&window), before);
        window.click(Vec2::new(1300.0, 1400.0));
    }
}
