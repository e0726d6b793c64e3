//! How a demo's simulation plugin registers its things and systems.

use std::{
    collections::BTreeMap,
    marker::PhantomData,
    sync::{Arc, Mutex},
};

use bevy::{
    ecs::{
        relationship::Relationship,
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
        system::{ScheduleSystem, SystemId},
    },
    prelude::*,
};
use serde::Serialize;

use super::{
    demo::Demo,
    motion::{Position, Previous, Vector, Velocity},
    parts::{Bulky, Kind, Part, Simulated},
    prediction::Prediction,
    refusal::Refusal,
    registry::Entry,
    ron_text,
    setup::Setup,
    states,
    systems::{Switchboard, Tick},
};
use crate::algorithms::pseudocode::Working;

type ActionHandler = dyn Fn(&mut World, &str) -> Result<(), Refusal> + Send + Sync;
type PaintingKeeper = dyn Fn(&mut World, &Setup) -> Option<Setup> + Send + Sync;

/// All that one demo has registered in one app.
pub(super) struct Rules {
    pub parts: Vec<Part>,
    pub kinds: Vec<Kind>,
    pub switchboard: Arc<Switchboard>,
    /// Taken from the world's schedules at the first tick. Finding it there takes as long as a
    /// small tick does.
    schedule: Mutex<Option<Schedule>>,
    pub begin_state: fn(&mut World),
    pub enter_state: fn(&mut World),
    pub name_state: fn(&World) -> (&'static [&'static str], &str),
    pub change_state: fn(&mut World),
    pub start: Option<SystemId<(), Result<(), Refusal>>>,
    pub act: Option<Box<ActionHandler>>,
    pub setting_changed: Option<SystemId>,
    pub keep_painting: Option<Box<PaintingKeeper>>,
    pub measure: Option<SystemId>,
    pub narrate: Option<SystemId<(), String>>,
    pub summarise: Option<SystemId<(), String>>,
    pub work_through: Option<SystemId<(), Option<Working>>>,
    pub predict: Option<SystemId<(), Option<Prediction>>>,
    pub remove_setup: fn(&mut World),
}

#[derive(Resource, Default)]
struct Rulebook(BTreeMap<&'static str, Arc<Rules>>);

impl Rules {
    pub fn of(world: &World, demo: &Entry) -> Arc<Self> {
        world.resource::<Rulebook>().0[demo.id()].clone()
    }

    pub fn run_tick(&self, world: &mut World, demo: &Entry) {
        let mut schedule = self.schedule.lock().expect("no tick has panicked");
        let mut take = || world.resource_mut::<Schedules>().remove(Tick(demo.id()));
        schedule
            .get_or_insert_with(|| take().unwrap_or_default())
            .run(world);
    }
}

/// Where a simulation plugin starts: `app.simulate::<Tennis>().component::<Ball>()...`.
pub trait Simulate {
    /// Begins stating what the demo `D` simulates, and with which systems.
    fn simulate<D: Demo>(&mut self) -> Simulation<'_, D>;
}

impl Simulate for App {
    fn simulate<D: Demo>(&mut self) -> Simulation<'_, D> {
        let id = D::INFO.bundled.id;
        let world = self.world_mut();
        let rules = Rules {
            parts: vec![
                Part::entities(world),
                Part::label::<Name>(world),
                Part::state::<D::State>(),
            ],
            kinds: Vec::new(),
            switchboard: default(),
            schedule: default(),
            begin_state: states::begin::<D::State>,
            enter_state: states::enter::<D::State>,
            name_state: states::name::<D::State>,
            change_state: states::change::<D::State>,
            start: None,
            act: None,
            setting_changed: None,
            keep_painting: None,
            measure: None,
            narrate: None,
            summarise: None,
            work_through: None,
            predict: None,
            remove_setup: |world| drop(world.remove_resource::<D::Setup>()),
        };
        self.world_mut()
            .get_resource_or_init::<Rulebook>()
            .0
            .insert(id, Arc::new(rules));
        self.add_schedule(orderly(Tick(id)));
        Simulation {
            app: self,
            demo: PhantomData,
        }
    }
}

/// A schedule that runs on the calling thread, and refuses systems whose order is left open.
fn orderly(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    schedule
}

/// Registers the parts of `D`'s simulation. Whatever is not registered is not rewound, so
/// systems keep nothing in a `Local` but scratch space.
pub struct Simulation<'a, D> {
    app: &'a mut App,
    demo: PhantomData<D>,
}

impl<D: Demo> Simulation<'_, D> {
    /// A component of simulated entities. An entity with no `Name` is called after the first of
    /// its components to be registered, so start with those that say what a thing is.
    pub fn component<C: Simulated>(self) -> Self {
        self.column(Part::component::<C>, Kind::component::<C>())
    }

    /// Like [`component`](Self::component), for one so numerous and so quick to step that a
    /// comparison must use `==` on it, rather than serialise it at every tick.
    pub fn crowd<C: Simulated + PartialEq>(self) -> Self {
        self.column(Part::crowd::<C>, Kind::component::<C>())
    }

    /// Like [`component`](Self::component), for one that says itself what a checkpoint of it costs.
    pub fn bulky<C: Simulated + Bulky>(self) -> Self {
        self.column(Part::bulky::<C>, Kind::component::<C>())
    }

    /// Like [`component`](Self::component), for one that only some settings bring. While no entity
    /// has it, it adds nothing to the digest, so runs saved without it keep theirs.
    pub fn optional<C: Simulated>(self) -> Self {
        self.column(Part::optional::<C>, Kind::component::<C>())
    }

    /// [`Position`], [`Velocity`] and [`Previous`].
    pub fn motion<V: Vector>(self) -> Self {
        self.crowd::<Position<V>>()
            .crowd::<Velocity<V>>()
            .crowd::<Previous<V>>()
    }

    /// A relationship between simulated entities. The order of a target's sources is not rewound.
    pub fn relationship<R: Relationship>(self) -> Self {
        self.column(Part::relationship::<R>, Kind::relationship::<R>())
    }

    /// Lets simulated entities have `DespawnOnExit` of the demo's State.
    pub fn scoped_entities(self) -> Self {
        let part = Part::label::<DespawnOnExit<D::State>>(self.app.world_mut());
        self.edit(|rules| rules.parts.push(part))
    }

    fn column(self, part: fn(&mut World) -> Part, kind: Kind) -> Self {
        let part = part(self.app.world_mut());
        self.edit(|rules| {
            rules.parts.push(part);
            rules.kinds.push(kind);
        })
    }

    /// Simulated state that belongs to no entity.
    pub fn resource<R: Resource + Clone + Serialize>(self) -> Self {
        self.edit(|rules| rules.parts.push(Part::resource::<R>()))
    }

    /// Like [`resource`](Self::resource), for one that adds nothing to the digest while it is absent.
    pub fn optional_resource<R: Resource + Clone + Serialize>(self) -> Self {
        self.edit(|rules| rules.parts.push(Part::optional_resource::<R>()))
    }

    /// Something that follows from the rest and is cheap to clone, such as an `Arc` of a model.
    /// It is rewound but left out of the digest.
    pub fn derived<R: Resource + Clone>(self) -> Self {
        self.edit(|rules| rules.parts.push(Part::shared::<R>()))
    }

    /// Builds tick 0 from the setup and the seed.
    pub fn on_start<M>(
        self,
        system: impl IntoSystem<(), Result<(), Refusal>, M> + 'static,
    ) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.start = Some(id))
    }

    /// Systems that run every tick. Those that touch the same data must be ordered. Each is a named
    /// function with a doc comment, and a person may switch any of them off.
    pub fn on_tick<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        let (id, world) = (D::INFO.bundled.id, self.app.world_mut());
        let switchboard = world.resource::<Rulebook>().0[id].switchboard.clone();
        let schedule = world
            .resource_mut::<Schedules>()
            .into_inner()
            .entry(Tick(id));
        let first = schedule.graph().systems.len();
        switchboard.wire(schedule.add_systems(systems), first);
        self
    }

    /// Systems for `OnEnter`, `OnExit` or `OnTransition` of the demo's State. They run straight
    /// after the tick or action that changes it, and never because of a rewind.
    pub fn on<M>(
        self,
        transition: impl ScheduleLabel + Clone,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> Self {
        if self.app.get_schedule(transition.clone()).is_none() {
            self.app.add_schedule(orderly(transition.clone()));
        }
        self.app.add_systems(transition, systems);
        self
    }

    /// Applies an action. If it refuses, it must have changed nothing.
    pub fn on_action<M>(
        self,
        system: impl IntoSystem<In<D::Action>, Result<(), Refusal>, M> + 'static,
    ) -> Self {
        let id = self.app.register_system(system);
        let handler = move |world: &mut World, text: &str| {
            let action: D::Action = ron_text::parse(text)?;
            world.run_system_with(id, action)?
        };
        self.edit(|rules| rules.act = Some(Box::new(handler)))
    }

    /// Runs after a live setting has changed, for what ticks do not read afresh.
    pub fn on_setting<M>(self, system: impl IntoSystem<(), (), M> + 'static) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.setting_changed = Some(id))
    }

    /// Writes what actions have painted into a setup, so that the painting outlives a restart.
    pub fn painting<M>(
        self,
        system: impl IntoSystem<InMut<'static, D::Setup>, (), M> + 'static,
    ) -> Self {
        let id = self.app.register_system(system);
        let keeper = move |world: &mut World, setup: &Setup| {
            setup.edited::<D>(|own| _ = world.run_system_with(id, own))
        };
        self.edit(|rules| rules.keep_painting = Some(Box::new(keeper)))
    }

    /// Fills in `Readings`, and changes nothing else.
    pub fn metrics<M>(self, system: impl IntoSystem<(), (), M> + 'static) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.measure = Some(id))
    }

    /// One sentence on what is happening and why. Without it, the latest event is shown.
    pub fn narration<M>(self, system: impl IntoSystem<(), String, M> + 'static) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.narrate = Some(id))
    }

    /// What `run` prints at the end. Without it, the narration is printed.
    pub fn summary<M>(self, system: impl IntoSystem<(), String, M> + 'static) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.summarise = Some(id))
    }

    /// The lines of pseudocode that the algorithm's latest step ran, for the Code drawer. It
    /// changes nothing.
    pub fn pseudocode<M>(self, system: impl IntoSystem<(), Option<Working>, M> + 'static) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.work_through = Some(id))
    }

    /// A question on what the next tick will do, if there is one to ask. It changes nothing.
    pub fn prediction<M>(
        self,
        system: impl IntoSystem<(), Option<Prediction>, M> + 'static,
    ) -> Self {
        let id = self.app.register_system(system);
        self.edit(|rules| rules.predict = Some(id))
    }

    fn edit(self, change: impl FnOnce(&mut Rules)) -> Self {
        let mut rulebook = self.app.world_mut().resource_mut::<Rulebook>();
        let rules = rulebook
            .0
            .get_mut(D::INFO.bundled.id)
            .and_then(Arc::get_mut);
        change(rules.expect("rules are registered before any run starts"));
        self
    }
}
