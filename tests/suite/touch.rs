//! Fingers, and windows the size of a phone's or a tablet's.

use std::time::Duration;

use bevy::{
    input::touch::{TouchInput, TouchPhase},
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use glassbox::{
    demos::{REGISTRY, animation::AnimationSetup, cubes::CubesSetup, orbs::OrbsSetup},
    lab::session::{Request, Session},
    shell::{arrangement::Arrangement, stage::Stage},
};

use crate::{
    support::{Window, bundled_demos},
    undo::press,
};

const PHONE: [u32; 2] = [390, 844];
/// On a phone's stage, while the sheet is folded.
const MIDDLE: Vec2 = Vec2::new(195.0, 330.0);
/// The stage's corner in a phone's window.
const CORNER: Vec2 = Vec2::new(0.0, 44.0);

impl Window {
    fn phone(scene: &str) -> Self {
        let mut window = Self::on(REGISTRY, scene);
        window.resize(PHONE);
        window
    }

    /// All within one frame.
    fn touch(&mut self, phase: TouchPhase, fingers: &[(u64, Vec2)]) {
        let world = self.app.world_mut();
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(world).unwrap();
        for &(id, position) in fingers {
            let touch = TouchInput {
                phase,
                position,
                window,
                force: None,
                id,
            };
            world.write_message(touch);
            world.write_message(WindowEvent::from(touch));
        }
        (0..3).for_each(|_| self.control(|_| ()));
    }

    fn tap_at(&mut self, at: Vec2) {
        self.touch(TouchPhase::Started, &[(1, at)]);
        self.touch(TouchPhase::Ended, &[(1, at)]);
    }

    fn tap_on(&mut self, text: &str) {
        let place = self.place_of(text);
        let place = place.unwrap_or_else(|| panic!("no {text} in {}", self.text()));
        self.tap_at(place);
    }

    fn swipe(&mut self, from: Vec2, by: Vec2, ending: TouchPhase) {
        self.touch(TouchPhase::Started, &[(1, from)]);
        for step in 1..=4 {
            self.touch(TouchPhase::Moved, &[(1, from + by * step as f32 / 4.0)]);
        }
        // It stops before it lifts, or a panel would glide on.
        self.pass(Duration::from_millis(200));
        self.touch(ending, &[(1, from + by)]);
    }

    /// Doubles the gap between two fingers, and moves their middle. They land and lift in turn.
    fn pinch(&mut self, middle: Vec2, by: Vec2) {
        let fingers = |share: f32| {
            let (middle, half) = (middle + by * share, Vec2::X * 30.0 * (1.0 + share));
            [(1, middle - half), (2, middle + half)]
        };
        for finger in fingers(0.0) {
            self.touch(TouchPhase::Started, &[finger]);
        }
        for step in 1..=4 {
            self.touch(TouchPhase::Moved, &fingers(step as f32 / 4.0));
        }
        let [first, second] = fingers(1.0);
        self.touch(TouchPhase::Ended, &[second]);
        self.touch(TouchPhase::Moved, &[(1, first.1 + 40.0)]);
        self.touch(TouchPhase::Ended, &[(1, first.1 + 40.0)]);
    }

    /// Fingers and help go by the wall clock.
    fn rest_finger(&mut self, at: Vec2) {
        self.touch(TouchPhase::Started, &[(1, at)]);
        self.pass(Duration::from_millis(600));
        self.touch(TouchPhase::Ended, &[(1, at)]);
        self.pass(Duration::from_millis(500));
    }

    fn pass(&mut self, time: Duration) {
        for _ in 0..5 {
            std::thread::sleep(time / 5);
            self.frame(Duration::ZERO);
        }
    }

    fn has_made_something(&self) -> bool {
        self.get::<Session>().undo.can_undo()
    }

    /// No text runs off either side.
    fn assert_fits(&mut self, size: [u32; 2], what: &str) {
        for (text, place) in self.extents() {
            let fits = place.min.x >= 0.0 && place.max.x <= size[0] as f32;
            assert!(fits, "{what} at {size:?}: “{text}” is at {place:?}");
        }
    }
}

#[test]
fn every_scene_fits_a_phone() {
    let mut window = Window::phone("tennis");
    for (name, _) in bundled_demos().flat_map(|demo| demo.info.bundled.scenes) {
        window.open(name);
        window.ask(Request::Seek(5));
        window.assert_fits(PHONE, name);
    }
}

#[test]
fn every_panel_of_every_demo_is_a_tap_away_and_fits_a_phone() {
    let mut window = Window::phone("tennis");
    for demo in bundled_demos() {
        let name = demo.info.bundled.scenes[0].0;
        window.open(name);
        window.ask(Request::Seek(30));
        assert!(window.get::<Stage>().size().y > 600.0, "{name}");
        for tab in ["Controls", "Plots", "Events", "What if"] {
            if window.shows(tab) {
                window.tap_on(tab);
                window.assert_fits(PHONE, &format!("{name}'s {tab}"));
                assert!(window.get::<Stage>().size().y > 350.0, "{name}");
            }
        }
        for page in ["Guide", "Inside"] {
            window.tap_on("☰");
            window.tap_on(page);
            window.assert_fits(PHONE, &format!("{name}'s {page}"));
            window.tap_on("▼");
        }
    }
}

#[test]
fn the_bar_and_its_list_hold_every_command_at_every_size() {
    let mut window = Window::phone("tennis");
    for size in [PHONE, [844, 390], [800, 600], [1024, 768], [1280, 720]] {
        window.resize(size);
        let mut bar = window.extents();
        bar.retain(|(_, place)| place.center().y < 36.0);
        for (index, (text, place)) in bar.iter().enumerate() {
            let is_clear = |(_, other): &(String, Rect)| other.intersect(*place).is_empty();
            assert!(bar[..index].iter().all(is_clear), "{text} at {size:?}");
        }
        window.tap_on("☰");
        window.assert_fits(size, "the list");
        for command in ["Guide", "Inside", "seed", "Open", "Save", "Export", "Share"] {
            assert!(window.shows(command), "{command} at {size:?}");
        }
        let seed = window.saved().seed;
        window.tap_on("New seed");
        assert_ne!(window.saved().seed, seed);
    }
}

#[test]
fn dialogs_fit_a_phone_and_full_screen_has_a_way_in_and_out() {
    let mut window = Window::phone("tennis");
    for dialog in ["Export", "Keys and touch", "Share"] {
        if !window.shows(dialog) {
            window.tap_on("☰");
        }
        window.tap_on(dialog);
        window.assert_fits(PHONE, dialog);
        window.tap_on("Close");
    }
    window.tap_on("☰");
    window.tap_on("Full screen");
    assert!(window.get::<Arrangement>().projector);
    window.tap_on("Leave");
    assert!(!window.get::<Arrangement>().projector);
}

#[test]
fn a_pinch_keeps_what_is_between_the_fingers_between_them() {
    let mut window = Window::phone("lights/nine");
    let (middle, by) = (Vec2::new(120.0, 250.0), Vec2::new(50.0, 70.0));
    let held = window.get::<Stage>().flat_point(middle - CORNER);
    window.pinch(middle, by);
    let stage = window.get::<Stage>();
    assert!((stage.steering.magnification() - 2.0).abs() < 0.01);
    assert!(stage.project(held).unwrap().distance(middle + by - CORNER) < 2.0);
}

#[test]
fn two_fingers_never_press_paint_or_throw_where_one_does() {
    let mut window = Window::phone("tennis");
    let cases = [
        ("lights/nine", None),
        ("lights/five", Some("Paint")),
        ("particles/ball", None),
        ("animation/blank", None),
        ("cubes/town", None),
    ];
    for (scene, tool) in cases {
        window.open(scene);
        if let Some(tool) = tool {
            for button in ["Controls", tool, "▼"] {
                window.tap_on(button);
            }
        }
        let at = MIDDLE - Vec2::Y * 40.0;
        window.pinch(at, Vec2::new(10.0, 20.0));
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            window.touch(phase, &[(1, at), (2, at + 30.0)]);
        }
        for phase in [TouchPhase::Started, TouchPhase::Canceled] {
            window.touch(phase, &[(1, at)]);
        }
        assert!(!window.has_made_something(), "{scene}");
        window.tap_at(at);
        assert!(window.has_made_something(), "{scene}");
    }
}

#[test]
fn a_drag_throws_a_particle_unless_it_is_cancelled() {
    let mut window = Window::phone("particles/ball");
    window.swipe(MIDDLE, Vec2::X * 80.0, TouchPhase::Canceled);
    assert!(!window.has_made_something());
    window.swipe(MIDDLE, Vec2::X * 80.0, TouchPhase::Ended);
    assert_eq!(window.saved().actions.len(), 1);
}

#[test]
fn a_finger_on_a_slider_scrolls_up_and_down_and_sets_it_across() {
    let mut window = Window::phone("orbs");
    window.tap_on("Controls");
    let track =
        |window: &mut Window| window.place_of("Flat to 3D").unwrap() + Vec2::new(150.0, 19.0);
    let before = track(&mut window);
    window.swipe(before, Vec2::new(8.0, -48.0), TouchPhase::Ended);
    assert_eq!(window.get::<OrbsSetup>().swing, 0.0);
    let after = track(&mut window);
    assert!(after.y < before.y - 30.0, "{before} to {after}");
    window.swipe(after, Vec2::new(80.0, 8.0), TouchPhase::Ended);
    assert!(window.get::<OrbsSetup>().swing > 0.5);
}

#[test]
fn a_resting_finger_brings_up_help_and_clicks_nothing() {
    let mut window = Window::phone("lights/five");
    window.tap_on("Controls");
    let seed = window.saved().seed;
    for (control, help) in [("Shuffle", "A new puzzle"), ("Share", "A link to this")] {
        let place = window.place_of(control).unwrap();
        window.rest_finger(place);
        assert!(window.text().contains(help), "{control}");
    }
    assert_eq!(window.saved().seed, seed);
    assert!(!window.shows("Close"));

    window.open("orbs");
    let help = window
        .saved()
        .setup
        .fields()
        .into_iter()
        .find(|it| it.setting.label == "Flat to 3D")
        .unwrap()
        .help;
    let label = window.place_of("Flat to 3D").unwrap();
    assert!(!window.text().contains(&*help));
    window.rest_finger(label);
    assert!(window.text().contains(&*help));
}

#[test]
fn a_tap_on_a_plot_goes_to_that_moment() {
    let mut window = Window::phone("tennis");
    window.ask(Request::Seek(600));
    window.tap_on("Plots");
    window.tap_at(Vec2::new(200.0, 720.0));
    assert!((200..400).contains(&window.tick()), "{}", window.tick());
}

#[test]
fn a_circle_is_deleted_and_a_cube_world_is_travelled_and_dug_by_finger() {
    let mut window = Window::phone("animation/blank");
    let circles = |window: &Window| window.get::<AnimationSetup>().frames[0].len();
    window.tap_at(MIDDLE - Vec2::Y * 100.0);
    assert_eq!(circles(&window), 1);
    window.tap_on("Delete");
    assert_eq!(circles(&window), 0);

    window.open("cubes/cube");
    let eye = |window: &Window| window.get::<Stage>().lens().pose.translation;
    let (before, forwards) = (eye(&window), window.place_of("↑").unwrap());
    window.touch(TouchPhase::Started, &[(1, forwards)]);
    window.pass(Duration::from_millis(600));
    window.frame(Duration::from_millis(50));
    window.touch(TouchPhase::Ended, &[(1, forwards)]);
    let after = eye(&window);
    assert_ne!(after, before);
    window.frame(Duration::from_millis(50));
    assert_eq!(eye(&window), after);

    window.tap_on("Remove");
    window.tap_at(MIDDLE);
    assert_eq!(window.get::<CubesSetup>().world.0.removed.len(), 1);
}

#[test]
fn a_pinch_goes_forwards_among_cubes_however_one_travels() {
    let mut window = Window::phone("cubes");
    // Walking goes first, before the other two have brought a wall near.
    for travel in ["Walk", "Orbit", "Fly"] {
        window.ask(Request::Set([("travel".into(), travel.into())].into()));
        let before = window.get::<Stage>().lens().pose;
        window.pinch(MIDDLE, Vec2::ZERO);
        let moved = window.get::<Stage>().lens().pose.translation - before.translation;
        assert!(
            moved.dot(before.forward().with_y(0.0)) > 1.0,
            "{travel}: {moved}"
        );
    }
}

#[test]
fn my_work_is_deleted_once_confirmed_but_never_from_under_the_open_run() {
    let mut window = Window::phone("lights/five");
    press(&mut window, 2, 1);
    window.open("lights/four");
    press(&mut window, 2, 1);
    let kept = |window: &Window| {
        let work = window.library.my_work(REGISTRY.get("lights").unwrap());
        let files = work.iter().map(|it| it.origin.file().unwrap().to_owned());
        files.collect::<Vec<_>>()
    };
    let in_use = window.get::<Session>().work_file().unwrap().to_owned();
    let ask_to_delete = |window: &mut Window, is_in_use: bool| {
        let row = (kept(window).iter()).position(|file| (*file == in_use) == is_in_use);
        window.tap_at(Vec2::new(120.0, 22.0));
        window.assert_fits(PHONE, "the scenes");
        let delete = window.places_of("Delete")[row.unwrap()];
        window.tap_at(delete);
    };
    ask_to_delete(&mut window, true);
    assert!(!window.shows("Delete it"));
    ask_to_delete(&mut window, false);
    window.tap_on("Keep it");
    assert_eq!(kept(&window).len(), 2);
    ask_to_delete(&mut window, false);
    window.tap_on("Delete it");
    assert_eq!(kept(&window), [in_use.as_path()]);
    assert!(!window.shows("Delete it"));
}
