//! What every demo's entities and systems promise.

use std::time::Duration;

use bevy::prelude::*;
use glassbox::lab::{
    entities::{Id, Roster},
    input::{Input, Put},
    inspection::{self, Number},
    library::Origin,
    quantity::Limits,
    random::Streams,
    runner::Runner,
    scene::Scene,
    session::Request,
    setup::switching,
};
use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};

use crate::support::{Window, all_demos, demos, digest_at, scenes};

/// Long enough for most things to have happened, and short where ticks are dear.
fn length(runner: &Runner) -> u64 {
    match runner.world.resource::<Roster>().spawned() {
        ..100 => 400,
        100..2000 => 60,
        _ => 8,
    }
}

/// Scenes whose ticks are long searches or vast worlds add nothing here but time.
fn quick_scenes() -> impl Iterator<Item = (&'static str, Scene)> {
    const SLOW: [&str; 7] = [
        "connect-four/large",
        "connect-four/tournament",
        "cubes/large",
        "lights/patterns",
        "tile-search/forty",
        "tile-search/twenty",
        "troll/vast",
    ];
    scenes().filter(|(name, _)| !SLOW.contains(name))
}

#[derive(Component)]
struct Here;

#[derive(Component)]
struct There;

#[test]
fn no_result_depends_on_the_order_of_the_tables() {
    for (name, scene) in scenes() {
        let mut runner = Runner::start(&scene).unwrap();
        let is_quick = quick_scenes().any(|(quick, _)| quick == name);
        let (end, random) = (
            if is_quick { length(&runner) } else { 6 },
            &mut Streams::new(0).fresh(name, 0),
        );
        for tick in 1..=end {
            let entities = runner.world.resource::<Roster>().iter().collect_vec();
            for (_, entity) in entities.sample(random, 300) {
                let mut entity = runner.world.entity_mut(*entity);
                match random.random_range(0..3) {
                    0 => entity.insert(Here),
                    1 => entity.insert(There),
                    _ => entity.remove::<(Here, There)>(),
                };
            }
            runner.run_to(tick);
        }
        let mut plain = Runner::start(&scene).unwrap();
        plain.run_to(end);
        assert_eq!(runner.digest(), plain.digest(), "{name}");
        assert_eq!(runner.readings(), plain.readings(), "{name}");
    }
}

#[test]
fn every_system_has_a_name_of_its_own_and_a_source_that_explains_it() {
    for demo in demos() {
        let systems = (demo.default_setup)().systems();
        let names = systems.iter().map(|system| &system.name).collect_vec();
        let is_plain = |name: &&String| name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        assert!(
            names.iter().all_unique() && names.iter().all(is_plain),
            "{}: {names:?}",
            demo.id()
        );
        for system in systems {
            let source = inspection::source(demo, system).unwrap_or_default();
            assert!(
                source.starts_with("/// "),
                "{}: {} needs a doc comment",
                demo.id(),
                system.name
            );
        }
    }
}

/// The numbers that can be changed, on a sample of the entities.
fn numbers(world: &World, random: &mut impl rand::Rng) -> Vec<(Id, Number)> {
    let ids = world
        .resource::<Roster>()
        .iter()
        .map(|(id, _)| id)
        .collect_vec();
    let sample = ids.sample(random, 12).chain(ids.last());
    let numbers = sample.flat_map(|&id| {
        let components = inspection::components(world, id, 8);
        let numbers = components.iter().flat_map(|(_, value)| value.numbers());
        numbers.map(|number| (id, number.clone())).collect_vec()
    });
    numbers
        .filter(|(_, number)| number.limits.is_some())
        .collect()
}

/// Switches a system, or puts a number at an end of its range or in between.
fn meddle(world: &World, scene: &Scene, random: &mut impl rand::Rng) -> Option<Input> {
    if random.random_bool(0.5) {
        let system = scene.setup.systems().choose(random)?;
        return Some(Input::Set(
            [switching(&system.name, random.random())].into(),
        ));
    }
    let (id, number) = numbers(world, random).choose(random)?.clone();
    let Limits(least, most) = number.limits?;
    let choices = [
        least,
        most,
        0.0_f64.clamp(least, most),
        random.random_range(least..=most),
    ];
    let value = *choices.choose(random)?;
    let value = if number.is_whole {
        value.round()
    } else {
        value
    };
    Some(Input::Put(Put {
        id,
        path: number.path,
        value,
    }))
}

#[test]
fn no_number_and_no_set_of_systems_stops_a_run() {
    for ((name, scene), seed) in quick_scenes().cartesian_product(0..4) {
        let random = &mut Streams::new(seed).fresh(name, 0);
        let mut runner = Runner::start(&scene).unwrap();
        let end = length(&runner);
        while runner.tick() < end {
            if let Some(input) = meddle(&runner.world, &scene, random) {
                println!("{name}, seed {seed}, tick {}: {input}", runner.tick());
                runner.act(input).unwrap();
            }
            runner.run_to(runner.tick() + random.random_range(0..=end / 8));
            assert!(
                runner.readings().values().flatten().all(f64::is_finite),
                "{name}"
            );
            assert!(!runner.summary().contains("NaN"), "{name}");
        }
    }
}

#[test]
fn each_system_can_be_off_from_the_start() {
    for (name, scene) in quick_scenes() {
        for system in scene.setup.systems() {
            println!("{name} without {}", system.name);
            let off = [switching(&system.name, false)].into();
            let mut runner = Runner::start(&scene.clone().varied(None, &off).unwrap()).unwrap();
            runner.run_to(length(&runner));
            assert!(
                runner.readings().values().flatten().all(f64::is_finite),
                "{name}"
            );
        }
    }
}

#[test]
fn the_window_draws_saves_and_rewinds_whatever_is_changed_inside() {
    let mut window = Window::new(all_demos());
    for (name, scene) in quick_scenes() {
        let random = &mut Streams::new(9).fresh(name, 0);
        let step = length(&Runner::start(&scene).unwrap()) / 8;
        window.ask(Request::Show(scene.clone(), Origin::Unsaved));
        window.ask(Request::Pause);
        for _ in 0..8 {
            let input = meddle(window.app.world(), &scene, random);
            println!("{name}, tick {}: {input:?}", window.tick());
            match input {
                Some(Input::Set(changes)) => window.ask(Request::Set(changes)),
                Some(input) => window.ask(Request::Act(input)),
                None => {}
            }
            window.ask(Request::Seek(window.tick() + random.random_range(0..=step)));
            window.frame(Duration::from_millis(16));
        }
        let (tick, digest) = (window.tick(), window.digest());
        let saved = Scene::parse(&window.saved().to_ron(), name, all_demos()).unwrap();
        assert_eq!(digest_at(&saved, tick), digest, "{name}");
        window.ask(Request::Seek(tick / 2));
        window.ask(Request::Seek(tick));
        assert_eq!(window.digest(), digest, "{name}");
    }
}
