//! A demo's State, changed between ticks.
//!
//! Bevy applies `NextState` once a frame, which would make a run depend on the frame rate. So the
//! same schedules are run from here.

use bevy::{
    prelude::*,
    reflect::{TypeInfo, Typed},
    state::state::FreelyMutableState,
};
use serde::Serialize;

pub(super) fn begin<S: FreelyMutableState + Default>(world: &mut World) {
    world.insert_resource(State::new(S::default()));
    world.insert_resource(NextState::<S>::Unchanged);
}

/// Runs `OnEnter` for the present state.
pub(super) fn enter<S: States>(world: &mut World) {
    let state = world.resource::<State<S>>().get().clone();
    world.try_run_schedule(OnEnter(state)).ok();
}

/// Makes the transition that is pending, and any that its systems ask for. Setting the state that
/// the run is in already does nothing.
pub(super) fn change<S: FreelyMutableState>(world: &mut World) {
    while let NextState::Pending(entered) | NextState::PendingIfNeq(entered) =
        std::mem::take(&mut *world.resource_mut::<NextState<S>>())
        && let exited = world.resource::<State<S>>().get().clone()
        && exited != entered
    {
        world.insert_resource(State::new(entered.clone()));
        world.try_run_schedule(OnExit(exited.clone())).ok();
        despawn_scoped(world, &exited);
        world
            .try_run_schedule(OnTransition { exited, entered })
            .ok();
        enter::<S>(world);
    }
}

fn despawn_scoped<S: States>(world: &mut World, exited: &S) {
    let Some(mut scoped) = world.try_query::<(Entity, &DespawnOnExit<S>)>() else {
        return;
    };
    let ended = scoped.iter(world).filter(|(_, scope)| scope.0 == *exited);
    for entity in Vec::from_iter(ended.map(|(entity, _)| entity)) {
        world.try_despawn(entity).ok();
    }
}

/// The names of all the states, and that of the present one.
pub(super) fn name<S: States + Typed + Reflect>(world: &World) -> (&'static [&'static str], &str) {
    let present = world.resource::<State<S>>().get().reflect_ref().as_enum();
    match (S::type_info(), present) {
        (TypeInfo::Enum(all), Ok(present)) => (all.variant_names(), present.variant_name()),
        _ => (&[], S::short_type_path()),
    }
}

/// The State of a demo that needs no others.
#[derive(States, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub enum Playing {
    /// It always is.
    #[default]
    Playing,
}
