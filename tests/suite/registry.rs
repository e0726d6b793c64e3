//! What every demo promises, checked for every bundled scene. Being listed is enough to be tested.

use std::{collections::BTreeSet, fs, path::Path, thread, time::Duration};

use bevy::{ecs::resource::IsResource, prelude::*};
use glassbox::{
    algorithms::progress::Progress,
    lab::{
        checkpoint::{Checkpoint, Digest},
        demo::Group,
        library::Origin,
        recording::Recording,
        runner::Runner,
        scene::Scene,
        session::Request,
        settings::{Field, Value},
        setup::Changes,
        simulation,
    },
    shell::stage::Surface,
};

use crate::support::{Window, all_demos, bundled_demos, digest_at, scenes};

/// About two seconds of a scene.
fn short_run(scene: &Scene) -> u64 {
    ((2.0 * scene.setup.rate()) as u64).clamp(12, 120)
}

#[test]
fn the_window_agrees_with_run_at_one_and_at_a_hundred_ticks_a_frame() {
    const FRAME: Duration = Duration::from_millis(100);
    let mut window = Window::new(all_demos());
    for (name, scene) in scenes() {
        for (ticks_a_frame, frames) in [(1.0, 12), (100.0, 2)] {
            window.open(name);
            window.ask(Request::Speed(
                ticks_a_frame / (scene.setup.rate() * FRAME.as_secs_f64()),
            ));
            window.ask(Request::Play);
            (0..frames).for_each(|_| window.frame(FRAME));
            // However far a slow machine got, go on to a moment worth comparing.
            window.ask(Request::Seek(window.tick().max(12)));
            assert_eq!(window.digest(), digest_at(&scene, window.tick()), "{name}");
        }
    }
    assert_eq!(window.notices, []);
}

#[test]
fn a_checkpoint_goes_on_in_another_app_on_another_thread() {
    for (name, scene) in scenes() {
        let end = short_run(&scene);
        let mut runner = Runner::start(&scene).unwrap();
        runner.run_to(end / 2);
        let checkpoint = Checkpoint::capture(&mut runner.world);
        let to_come = scene.actions.iter().filter(|action| action.tick > end / 2);
        let mut script = Recording::new(to_come.cloned().collect());
        let twin = thread::spawn(move || {
            let mut world = simulation::bare_world(scene.demo);
            checkpoint.restore(&mut world);
            for _ in end / 2..end {
                simulation::tick(&mut world, &Progress::default()).unwrap();
                script.catch_up(&mut world);
            }
            Digest::of(&mut world)
        });
        runner.run_to(end);
        assert_eq!(twin.join().unwrap(), runner.digest(), "{name}");
        assert_eq!(runner.skipped, [], "{name}");
    }
}

#[test]
fn rewinding_and_replaying_or_saving_and_reopening_gives_the_same_digest() {
    let mut window = Window::new(all_demos());
    let file = window.folder.path().join("saved.ron");
    for (name, scene) in scenes() {
        let end = short_run(&scene);
        window.open(name);
        let digests = [end / 3, end].map(|tick| {
            window.ask(Request::Seek(tick));
            (tick, window.digest())
        });
        window.ask(Request::Save(file.clone()));
        for _ in ["rewound", "reopened"] {
            assert_eq!((window.tick(), window.digest()), digests[1], "{name}");
            for (tick, digest) in digests {
                window.ask(Request::Seek(tick));
                assert_eq!(window.digest(), digest, "{name} at {tick}");
            }
            window.ask(Request::Open(Origin::File(file.clone())));
        }
        assert_eq!(
            window.notices.drain(..).count(),
            1,
            "{name} is only said to be saved"
        );
    }
}

/// As RON: both ends of a range, both states of a switch, every choice.
fn extremes(field: &Field) -> Vec<String> {
    match &field.value {
        Value::Number(_) => {
            let (least, most) = field
                .setting
                .range
                .unwrap_or_else(|| panic!("{} needs a range", field.path));
            vec![least.to_string(), most.to_string()]
        }
        Value::Switch(on) => vec![(!on).to_string()],
        Value::Choice { options, .. } => options
            .iter()
            .map(|option| option.name.to_owned())
            .collect(),
        Value::Text(_) | Value::File(_) | Value::Script(_) | Value::Other => Vec::new(),
    }
}

#[test]
fn every_setting_runs_at_both_ends_of_its_range() {
    let mut ran = BTreeSet::new();
    let mut wanted = BTreeSet::new();
    for (name, scene) in scenes() {
        for (field, value) in scene
            .setup
            .fields()
            .iter()
            .flat_map(|f| extremes(f).into_iter().map(move |v| (f, v)))
        {
            let case = (scene.demo.id(), field.path.clone(), value.clone());
            wanted.insert(case.clone());
            // One scene's board may rule a value out, with a reason; some scene must take it.
            let varied = scene
                .clone()
                .varied(None, &Changes::from([(field.path.clone(), value)]));
            let Ok(mut runner) = varied.and_then(|scene| Runner::start(&scene)) else {
                continue;
            };
            let names: Vec<_> = runner.readings().names().collect();
            runner.run_to(if ran.insert(case.clone()) { 12 } else { 2 });
            assert!(
                runner.readings().values().flatten().all(f64::is_finite),
                "{name}: {case:?}"
            );
            assert!(
                runner.readings().names().eq(names),
                "{name}: the metrics must not change"
            );
            assert!(!runner.summary().contains("NaN"), "{name}: {case:?}");
        }
    }
    assert_eq!(
        wanted.difference(&ran).collect::<Vec<_>>(),
        Vec::<&(_, _, _)>::new()
    );
}

#[test]
fn a_demo_that_offers_no_seed_does_not_use_one() {
    for (name, scene) in scenes().filter(|(_, scene)| !scene.demo.is_random) {
        let other = Scene {
            seed: scene.seed + 1,
            ..scene.clone()
        };
        let tick = short_run(&scene);
        assert_eq!(digest_at(&scene, tick), digest_at(&other, tick), "{name}");
    }
}

#[test]
fn leaving_a_demo_leaves_nothing_behind() {
    let mut window = Window::new(all_demos());
    let census = |window: &mut Window| {
        window.ask(Request::Close);
        // Assets go a frame or two after their last handle.
        (0..3).for_each(|_| window.frame(Duration::ZERO));
        let world = window.app.world_mut();
        let entities = world
            .query_filtered::<(), Without<IsResource>>()
            .iter(world)
            .count();
        let assets = (
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<Surface>>().len(),
        );
        let images = world.resource::<Assets<Image>>().len()
            - world.resource::<bevy_egui::EguiManagedTextures>().len();
        (entities, assets, images, world.iter_resources().count())
    };
    // The lab's own resources appear with the first run, and stay.
    window.open(all_demos().0[0].id());
    let before = census(&mut window);
    for (name, _) in scenes() {
        window.open(name);
        window.ask(Request::Seek(5));
        assert_eq!(census(&mut window), before, "{name}");
    }
}

#[test]
fn every_demo_explains_itself() {
    for demo in bundled_demos() {
        let (id, bundled) = (demo.id(), &demo.info.bundled);
        assert!(
            image::load_from_memory(bundled.picture).is_ok(),
            "{id} needs its picture: see scripts/pictures"
        );
        assert!(bundled.page.contains("## Three things to try"), "{id}");
        let files = fs::read_dir(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("scenes")
                .join(id),
        )
        .unwrap();
        let files = files
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|kind| kind == "ron"));
        assert_eq!(
            files.count(),
            bundled.scenes.len(),
            "{id} must list each of its scenes"
        );
        for field in (demo.default_setup)().fields() {
            assert_ne!(field.help, "", "{id}: {} needs a doc comment", field.path);
        }
    }
    for (name, scene) in scenes() {
        assert!(
            !scene.title.is_empty()
                && (!scene.about.is_empty() || scene.demo.info.group == Group::Yours),
            "{name} needs a title and an about"
        );
        assert_ne!(
            simulation::narration(&mut Runner::start(&scene).unwrap().world),
            "",
            "{name} needs a sentence at tick 0"
        );
    }
}
