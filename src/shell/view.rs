//! How a demo's view plugin registers its systems, and how the shell calls them.

use std::collections::BTreeMap;

use bevy::{
    ecs::{
        schedule::ScheduleLabel,
        system::{ScheduleSystem, SystemId},
    },
    math::DVec3,
    prelude::*,
};
use bevy_egui::egui::Ui;

use super::{
    frame::Frame,
    stage::{Prop, Stage},
};
use crate::lab::{
    demo::Demo,
    entities::{Id, despawn_all},
    journal::EventId,
    library::Origin,
    motion::Position,
    session::{Playhead, Session},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Views>()
        .init_resource::<Showing>()
        .init_resource::<Why>()
        .add_systems(
            Update,
            (
                (|world: &mut World| run(world, Phase::Input)).in_set(Frame::Input),
                (follow_session, |world: &mut World| run(world, Phase::Draw))
                    .chain()
                    .in_set(Frame::Draw),
            ),
        );
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Start,
    Input,
    Draw,
}

#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct ViewSchedule(&'static str, Phase);

/// A place in the window that a demo can fill with egui.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Controls,
    Details,
    Plots,
    Why,
    Overlay,
}

/// The graph of causes in the Events tab, as a demo sees it.
#[derive(Resource, Default)]
pub struct Why {
    /// The event being explained, if it is of the person's own run and not only of its twin.
    pub shown: Option<EventId>,
    /// Set this to go to an event and open its graph.
    pub wanted: Option<EventId>,
}

type Locator = fn(EntityRef, &World) -> Option<Vec2>;
type UiSystem = SystemId<InMut<'static, Ui>>;

#[derive(Default, Clone)]
struct Registered {
    open: Vec<fn(&mut World)>,
    close: Vec<fn(&mut World)>,
    slots: BTreeMap<Slot, UiSystem>,
    locate: Option<Locator>,
    follows_theme: bool,
    guide: Option<fn(&World) -> Option<&'static str>>,
}

#[derive(Resource, Default)]
struct Views(BTreeMap<&'static str, Registered>);

/// The demo whose view is set up, and the run that it was set up for.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
struct Showing(Option<(&'static str, u64)>);

/// Where a view plugin starts: `app.show::<Tennis>().on_start(..).on_draw(..)`.
pub trait Show {
    /// Begins stating how the demo `D` is drawn and controlled.
    fn show<D: Demo>(&mut self) -> View<'_>;
}

impl Show for App {
    fn show<D: Demo>(&mut self) -> View<'_> {
        View {
            app: self,
            id: D::INFO.bundled.id,
        }
    }
}

/// Registers the parts of a demo's view. They run only while that demo is open, read the
/// simulation without changing it, and act through `Controls`.
pub struct View<'a> {
    app: &'a mut App,
    id: &'static str,
}

impl View<'_> {
    /// State of the view's own, made when the demo opens and dropped when it closes.
    pub fn resource<R: Resource + Default>(mut self) -> Self {
        let registered = self.registered();
        registered
            .open
            .push(|world| world.insert_resource(R::default()));
        registered
            .close
            .push(|world| drop(world.remove_resource::<R>()));
        self
    }

    /// Runs whenever a run starts, after every `Prop` of the last one has been despawned.
    pub fn on_start<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.add(Phase::Start, systems)
    }

    /// Runs every frame before time passes, to turn `StageInput` into requests.
    pub fn on_input<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.add(Phase::Input, systems)
    }

    /// Runs every frame after time has passed, to aim the camera and draw on the `Stage`.
    pub fn on_draw<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.add(Phase::Draw, systems)
    }

    /// The top of the Controls tab, above the settings: the demo's main buttons.
    pub fn controls<M>(self, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> Self {
        self.fill(Slot::Controls, system)
    }

    /// The Controls tab below the settings: editors and longer read-outs.
    pub fn details<M>(self, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> Self {
        self.fill(Slot::Details, system)
    }

    /// The top of the Plots tab, above the metrics.
    pub fn plots<M>(self, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> Self {
        self.fill(Slot::Plots, system)
    }

    /// Above the graph of an event's causes. [`Why`] says which event it is.
    pub fn why<M>(self, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> Self {
        self.fill(Slot::Why, system)
    }

    /// Over the stage and in its pictures: a scoreboard, or the whole of a form.
    pub fn overlay<M>(self, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static) -> Self {
        self.fill(Slot::Overlay, system)
    }

    /// Where on the stage's screen a simulated entity is drawn, so that it can be picked there.
    /// Entities with a `Transform`, or a `Position` in the world that the stage shows, need none.
    pub fn locate(mut self, locate: Locator) -> Self {
        self.registered().locate = Some(locate);
        self
    }

    /// A page to show in place of the Guide, for as long as that would give something away.
    pub fn guide(mut self, page: fn(&World) -> Option<&'static str>) -> Self {
        self.registered().guide = Some(page);
        self
    }

    /// Has the light theme reach the stage, for a view that is drawn in marks and labels alone.
    /// Any other keeps its own colours.
    pub fn follows_theme(mut self) -> Self {
        self.registered().follows_theme = true;
        self
    }

    fn add<M>(self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.app.add_systems(ViewSchedule(self.id, phase), systems);
        self
    }

    fn fill<M>(
        mut self,
        slot: Slot,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> Self {
        let id = self.app.register_system(system);
        self.registered().slots.insert(slot, id);
        self
    }

    fn registered(&mut self) -> &mut Registered {
        let views = self.app.world_mut().resource_mut::<Views>().into_inner();
        views.0.entry(self.id).or_default()
    }
}

/// Lets the open demo fill a slot, if it has something for it.
pub(super) fn fill(world: &mut World, slot: Slot, ui: &mut Ui) {
    let Showing(showing) = *world.resource();
    let views = world.resource::<Views>();
    if let Some(&system) = showing.and_then(|(id, _)| views.0.get(id)?.slots.get(&slot))
        && let Err(error) = world.run_system_with(system, ui)
    {
        error!("a demo's panel could not be shown: {error}");
    }
}

pub(super) fn guide(world: &World) -> Option<&'static str> {
    let Showing(showing) = *world.resource();
    world.resource::<Views>().0.get(showing?.0)?.guide?(world)
}

pub(super) fn follows_theme(world: &World) -> bool {
    let Showing(showing) = *world.resource();
    showing.is_some_and(|(id, _)| {
        world
            .resource::<Views>()
            .0
            .get(id)
            .is_some_and(|it| it.follows_theme)
    })
}

/// Finds the point of the stage's screen at which an entity of the open demo is drawn.
pub fn locator(world: &World) -> impl Fn(Entity) -> Option<Vec2> {
    let Showing(showing) = *world.resource();
    let own = showing.and_then(|(id, _)| world.resource::<Views>().0.get(id)?.locate);
    let stage = world.resource::<Stage>();
    move |entity| {
        let entity = world.get_entity(entity).ok()?;
        own.and_then(|locate| locate(entity, world)).or_else(|| {
            let place = (entity
                .get::<GlobalTransform>()
                .map(GlobalTransform::translation))
            .or_else(|| Some(entity.get::<Position<Vec3>>()?.0))
            .or_else(|| Some(entity.get::<Position<DVec3>>()?.as_vec3()))
            .or_else(|| Some(entity.get::<Position<Vec2>>()?.extend(0.0)));
            stage.project(place?)
        })
    }
}

fn run(world: &mut World, phase: Phase) {
    if let Showing(Some((id, _))) = *world.resource() {
        // A demo need not have systems for every phase.
        world.try_run_schedule(ViewSchedule(id, phase)).ok();
    }
}

/// Sets up and takes down views as demos open, restart and close.
fn follow_session(world: &mut World, mut last_origin: Local<Option<Origin>>) {
    let origin = world
        .get_resource::<Session>()
        .map(|session| session.origin.clone());
    let is_another_scene = std::mem::replace(&mut *last_origin, origin) != *last_origin;
    let demo = world
        .get_resource::<Session>()
        .map(|session| session.demo().id());
    let wanted = Showing(demo.zip(Some(world.resource::<Playhead>().run)));
    let before = std::mem::replace(&mut *world.resource_mut::<Showing>(), wanted);
    if before == wanted {
        return;
    }
    despawn_all::<(With<Prop>, Without<Id>)>(world);
    let left = before.0.map(|(id, _)| id);
    if left != demo {
        let registered = |id| world.resource::<Views>().0.get(id).cloned();
        let close = left.and_then(registered).unwrap_or_default().close;
        let open = demo.and_then(registered).unwrap_or_default().open;
        close
            .into_iter()
            .chain(open)
            .for_each(|change| change(world));
    }
    // A restart, or a file that is read again, keeps the camera where the person put it.
    if left.is_some() && (left != demo || is_another_scene) {
        world.resource_mut::<Stage>().steering = default();
    }
    run(world, Phase::Start);
}
