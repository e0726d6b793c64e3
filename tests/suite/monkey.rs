//! A seeded monkey clicks, types, seeks, undoes and saves in every demo. Replay must still match.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};
use glassbox::{
    lab::{
        input::Timed,
        library::Origin,
        random::{Stream, Streams},
        registry::Entry,
        running::Running,
        scene::Scene,
        session::{Notice, Request, Session},
        settings::{Applies, Value},
        setup::Changes,
    },
    shell::stage::{Stage, StageInput},
};
use rand::{RngExt, seq::IndexedRandom};

use crate::support::{Window, all_demos, demos, digest_at};

const PRANKS: u32 = 120;

#[test]
fn replay_matches_whatever_is_done() {
    let mut window = Window::new(all_demos());
    for demo in demos() {
        let random = &mut Streams::new(0).fresh(demo.id(), 0);
        window.open(demo.id());
        for prank in 1..=PRANKS {
            play_prank(&mut window, demo, random);
            window.frame(Duration::from_millis(50));
            window.control(|_| ());
            if prank % 20 == 0 {
                let text = window.saved().to_ron();
                let scene = Scene::parse(&text, demo.id(), all_demos()).unwrap();
                assert_eq!(window.digest(), digest_at(&scene, window.tick()), "{text}");
            }
        }
        let problems: Vec<_> = window
            .notices
            .drain(..)
            .filter(|notice| matches!(notice, Notice::Problem(_)))
            .collect();
        assert_eq!(problems, [], "{}", demo.id());
    }
}

/// The seed, the settings as they end, and the moves.
fn work(window: &mut Window) -> (u64, Changes, Vec<Timed>) {
    let (mut scene, world) = (window.saved(), window.app.world());
    let setup = world.resource::<Session>().timeline.last_setup(world);
    let mut changes = (scene.demo.default_setup)().changes_to(&setup);
    changes
        .retain(|path, _| setup.effect(&[(path.clone(), String::new())].into()) != Applies::View);
    scene
        .actions
        .retain(|action| scene.demo.is_move(&action.input));
    // A new seed with nothing played is not a step.
    let seed = if scene.actions.is_empty() {
        0
    } else {
        scene.seed
    };
    (seed, changes, scene.actions)
}

#[test]
fn undoing_everything_passes_through_all_that_was_made_and_redoing_ends_where_it_was() {
    let mut window = Window::new(all_demos());
    for demo in demos() {
        let random = &mut Streams::new(1).fresh(demo.id(), 0);
        window.open(demo.info.bundled.scenes[0].0);
        let mut played = Vec::new();
        for _ in 0..40 {
            let end = window.get::<Session>().timeline.end();
            match random.random_range(0..12) {
                0..5 => use_pointer(&mut window, random),
                5..8 => change_setting(&mut window, random),
                8..10 => window.ask(Request::Seek(random.random_range(0..=end + 20))),
                10 => window.ask(Request::Seed(random.random_range(0..100))),
                _ => window.ask(Request::Restart),
            }
            window.control(|_| ());
            window.ask(Request::Pause);
            played.push(work(&mut window));
        }
        let mut seen = vec![work(&mut window)];
        while window.get::<Session>().undo.can_undo() {
            window.ask(Request::Undo);
            seen.push(work(&mut window));
        }
        for (seed, _, moves) in &played {
            let holds_them =
                |(other, _, all): &(_, _, Vec<_>)| other == seed && all.starts_with(moves);
            assert!(
                moves.is_empty() || seen.iter().any(holds_them),
                "{}: {moves:?}",
                demo.id()
            );
        }
        while window.get::<Session>().undo.can_redo() {
            window.ask(Request::Redo);
        }
        assert_eq!(work(&mut window), seen[0], "{}", demo.id());
        assert_eq!(
            window.digest(),
            digest_at(&window.saved(), window.tick()),
            "{}",
            demo.id()
        );
    }
}

fn play_prank(window: &mut Window, demo: &Entry, random: &mut Stream) {
    let end = window.get::<Session>().timeline.end();
    let file = window.folder.path().join("monkey.ron");
    let request = match random.random_range(0..24) {
        0..7 => return use_pointer(window, random),
        7..11 => return press_key(window, random),
        11..14 => return change_setting(window, random),
        14..16 => Request::Seek(random.random_range(0..=end + 10)),
        16..18 => Request::Undo,
        18 => Request::Redo,
        19 => Request::Play,
        20 => Request::StepBack,
        21 => Request::Seed(random.random_range(0..100)),
        22 => Request::Open(Origin::Bundled(
            demo.info.bundled.scenes.choose(random).unwrap().0,
        )),
        _ => {
            window.ask(Request::Save(file.clone()));
            let scene = Scene::load(&file, all_demos()).unwrap();
            Request::Show(scene, Origin::Unsaved)
        }
    };
    window.ask(request);
}

/// A click, or a drag from one point to another.
fn use_pointer(window: &mut Window, random: &mut Stream) {
    let size = window.get::<Stage>().size();
    let [from, to] = [(); 2].map(|()| Some(size * Vec2::new(random.random(), random.random())));
    let is_drag = random.random_bool(0.3);
    let mut input = window.app.world_mut().resource_mut::<StageInput>();
    (input.hover, input.press, input.held) = (from, from, from);
    window.frame(Duration::ZERO);
    let mut input = window.app.world_mut().resource_mut::<StageInput>();
    match is_drag {
        true => (input.hover, input.release) = (to, to),
        false => (input.hover, input.click) = (from, from),
    }
}

/// Any key but those that leave, open a dialog, run far ahead or pick a seed at random.
fn press_key(window: &mut Window, random: &mut Stream) {
    let barred = [Key::Escape, Key::F1, Key::R, Key::CloseBracket];
    let is_likely = |key: &&Key| {
        key.name().len() == 1 || matches!(key.name(), "Up" | "Down" | "Left" | "Right" | "Enter")
    };
    let keys: Vec<_> = Key::ALL
        .iter()
        .filter(|key| !barred.contains(key))
        .filter(is_likely)
        .collect();
    let mut input = window.app.world_mut().resource_mut::<StageInput>();
    input.press_key(**keys.choose(random).unwrap(), Modifiers::NONE);
}

/// Numbers stay near where they were, so that no run becomes a stress test.
fn change_setting(window: &mut Window, random: &mut Stream) {
    let fields = window.get::<Running>().setup.fields();
    let Some(field) = fields.choose(random) else {
        return;
    };
    let value = match (&field.value, field.setting.range) {
        (Value::Number(number), Some((least, most))) => {
            let value = (number.value * random.random_range(0.3..1.5) + random.random::<f64>())
                .clamp(least, most);
            if number.whole { value.round() } else { value }.to_string()
        }
        (Value::Switch(on), _) => (!on).to_string(),
        (Value::Choice { options, .. }, _) => options.choose(random).unwrap().name.to_owned(),
        _ => return,
    };
    window.ask(Request::Set([(field.path.clone(), value)].into()));
}
