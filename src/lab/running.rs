//! The run that lives in a `World`.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    registry::Entry, rules::Rules, script::Scripts, setup::Setup, systems::SystemBits, work::Work,
};

/// Which demo is in this world, and its setup at the present tick.
#[derive(Resource, Clone)]
pub struct Running {
    pub demo: &'static Entry,
    pub setup: Setup,
    /// Tells this run from every other that the program has started.
    pub(super) start: u64,
    pub(super) rules: Arc<Rules>,
}

impl Running {
    pub fn has_pseudocode(&self) -> bool {
        self.rules.work_through.is_some()
    }

    pub fn has_predictions(&self) -> bool {
        self.rules.predict.is_some()
    }

    /// The systems that ran in the latest tick.
    pub fn ran(&self) -> SystemBits {
        self.rules.switchboard.ran()
    }
}

/// Takes the run's entities and resources out of the world.
pub fn close(world: &mut World) {
    let Some(running) = world.remove_resource::<Running>() else {
        return;
    };
    for part in &running.rules.parts {
        (part.remove)(world);
    }
    (running.rules.remove_setup)(world);
    world.remove_resource::<Work>();
    world.remove_resource::<Scripts>();
}
