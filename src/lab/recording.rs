//! The actions of a run, in order, and how far through them the run is.

use std::fmt;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{clock::Clock, input::Timed, refusal::Refusal, simulation};

/// A recorded action that the run would not take when it was replayed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub action: Timed,
    pub why: Refusal,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Timed { tick, input } = &self.action;
        write!(f, "skipped at tick {tick}: {input} ({})", self.why)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Recording {
    /// In the order of their ticks.
    pub actions: Vec<Timed>,
    /// How many of them have been applied.
    pub applied: usize,
}

impl Recording {
    pub fn new(actions: Vec<Timed>) -> Self {
        Self {
            actions,
            applied: 0,
        }
    }

    pub fn future(&self) -> &[Timed] {
        &self.actions[self.applied..]
    }

    /// Applies the actions that are due at the present tick, and gives those that were refused.
    pub fn catch_up(&mut self, world: &mut World) -> Vec<Skipped> {
        let now = world.resource::<Clock>().tick();
        let mut skipped = Vec::new();
        while let Some(action) = self.future().first().filter(|action| action.tick <= now) {
            if let Err(why) = simulation::apply(world, &action.input) {
                let action = action.clone();
                skipped.push(Skipped { action, why });
            }
            self.applied += 1;
        }
        skipped
    }

    /// Whether the run is at rest with no action still to come.
    pub fn is_over(&self, world: &World) -> bool {
        world.resource::<Clock>().is_resting() && self.future().is_empty()
    }
}
