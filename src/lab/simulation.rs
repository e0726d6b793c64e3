//! Starting, stepping and reading the run that lives in a `World`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy::{ecs::system::SystemId, prelude::*};

use super::{
    clock::Clock,
    input::{Input, Put},
    inspection,
    journal::{EventKind, Journal},
    metrics::Readings,
    prediction::Prediction,
    random::Streams,
    refusal::Refusal,
    registry::Entry,
    rules::Rules,
    running::Running,
    scene::Scene,
    script::Scripts,
    settings::Applies,
    setup::Setup,
    work::Work,
};
use crate::algorithms::{
    progress::{Cancelled, Progress},
    pseudocode::Working,
};

const SETTING: EventKind = EventKind::notable("setting");
const BY_HAND: EventKind = EventKind::plain("changed inside");

/// The names of all the demo's states, and that of the present one.
pub fn states(world: &World) -> (&'static [&'static str], &str) {
    (world.resource::<Running>().rules.name_state)(world)
}

/// A world with one demo's simulation and nothing else, at tick 0 of the scene.
pub fn start(scene: &Scene) -> Result<World, Refusal> {
    static STARTS: AtomicU64 = AtomicU64::new(0);
    let mut world = bare_world(scene.demo);
    let rules = Rules::of(&world, scene.demo);
    world.insert_resource(Running {
        demo: scene.demo,
        start: STARTS.fetch_add(1, Relaxed),
        setup: scene.setup.clone(),
        rules: rules.clone(),
    });
    world.insert_resource(Clock::default());
    world.insert_resource(Streams::new(scene.seed));
    world.insert_resource(Journal::default());
    world.insert_resource(Work::default());
    world.insert_resource(Scripts::new(scene.seed));
    scene.setup.install(&mut world);
    follow_scripts(&mut world);
    (rules.begin_state)(&mut world);
    if let Some(start) = rules.start {
        run(&mut world, start)?;
    }
    (rules.enter_state)(&mut world);
    (rules.change_state)(&mut world);
    Scripts::report(&mut world);
    Ok(world)
}

fn follow_scripts(world: &mut World) {
    let slots = world.resource::<Running>().setup.slots().into_iter();
    let on = (slots.filter(|slot| slot.is_on)).map(|slot| (slot.seat, slot.script));
    world.resource_mut::<Scripts>().follow(on);
}

/// A world that a checkpoint of this demo can be restored into.
pub fn bare_world(demo: &Entry) -> World {
    let mut app = App::empty();
    (demo.simulation)(&mut app);
    std::mem::take(app.world_mut())
}

/// Makes one tick. Only background work that the last tick asked for can be cancelled.
pub fn tick(world: &mut World, progress: &Progress) -> Result<(), Cancelled> {
    world.resource_mut::<Work>().deliver(progress)?;
    let mut clock = world.resource_mut::<Clock>();
    clock.tick += 1;
    let Clock { tick, resting } = *clock;
    world.resource_mut::<Journal>().tick = tick;
    let running = world.resource::<Running>();
    running.rules.switchboard.begin_tick(running.setup.off());
    if !resting {
        let (demo, rules) = (running.demo, running.rules.clone());
        rules.run_tick(world, demo);
        (rules.change_state)(world);
        Scripts::report(world);
    }
    Ok(())
}

/// Applies an action or a live change between ticks. A refusal changes nothing.
pub fn apply(world: &mut World, input: &Input) -> Result<(), Refusal> {
    let Running { setup, rules, .. } = world.resource::<Running>().clone();
    let before = *world.resource::<Clock>();
    world.resource_mut::<Clock>().resting = false;
    let outcome = match (input, &rules.act) {
        (Input::Do(action), Some(act)) => act(world, action),
        (Input::Do(_), None) => Err(Refusal::new("this demo has no actions")),
        (Input::Put(Put { id, path, value }), _) => {
            let sentence = inspection::put(world, *id, path, *value);
            sentence.map(|text| _ = world.resource_mut::<Journal>().note(BY_HAND, text))
        }
        (Input::Set(changes), _) if setup.effect(changes) == Applies::Restart => Err(Refusal::new(
            "that setting cannot change in the middle of a run",
        )),
        (Input::Set(changes), _) => setup.with(changes).map(|setup| {
            world
                .resource_mut::<Journal>()
                .note(SETTING, input.to_string());
            replace_setup(world, setup);
            follow_scripts(world);
            if let Some(system) = rules.setting_changed {
                run(world, system);
            }
        }),
    };
    match outcome {
        Ok(()) => (rules.change_state)(world),
        Err(_) => world.insert_resource(before),
    }
    Scripts::report(world);
    outcome
}

pub(super) fn replace_setup(world: &mut World, setup: Setup) {
    setup.install(world);
    world.resource_mut::<Running>().setup = setup;
}

/// `setup`, with whatever has been painted in this run.
pub fn with_painting(world: &mut World, setup: Setup) -> Setup {
    let rules = world.resource::<Running>().rules.clone();
    let painted = rules
        .keep_painting
        .as_ref()
        .and_then(|keep| keep(world, &setup));
    painted.unwrap_or(setup)
}

/// Brings `Readings` up to the present.
pub fn measure(world: &mut World) -> &Readings {
    world.get_resource_or_init::<Readings>().0.clear();
    if let Some(system) = world.resource::<Running>().rules.measure {
        run(world, system);
    }
    Scripts::measure(world);
    world.resource()
}

/// One sentence on what is happening and why.
pub fn narration(world: &mut World) -> String {
    match world.resource::<Running>().rules.narrate {
        Some(system) => run(world, system),
        None => world
            .resource::<Journal>()
            .latest()
            .unwrap_or_default()
            .to_owned(),
    }
}

/// How the run has turned out so far.
pub fn summary(world: &mut World) -> String {
    match world.resource::<Running>().rules.summarise {
        Some(system) => run(world, system),
        None => narration(world),
    }
}

/// What the algorithm's latest step did, if it has pseudocode.
pub fn working(world: &mut World) -> Option<Working> {
    let system = world.resource::<Running>().rules.work_through?;
    run(world, system)
}

/// The demo's own question on what comes next, if it has one just now.
pub fn prediction(world: &mut World) -> Option<Prediction> {
    let system = world.resource::<Running>().rules.predict?;
    run(world, system)
}

fn run<O: 'static>(world: &mut World, system: SystemId<(), O>) -> O {
    let outcome = world.run_system(system);
    outcome.unwrap_or_else(|error| panic!("a demo's system could not run: {error}"))
}
