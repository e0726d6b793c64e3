//! The actions of a run, in order, and how far through them the run is.

use std::fmt;

use bevy::prelude::*;
use serde::Serialize;

use super::{
    entities::Id,
    refusal::Refusal,
    ron_text,
    setup::Changes,
    simulation::{self, Clock},
};

/// Something that a person did to a run.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// One of the demo's actions, as RON.
    Do(String),
    /// A change to live settings.
    Set(Changes),
    Put(Put),
}

/// A new value for one number of one entity.
#[derive(Debug, Clone, PartialEq)]
pub struct Put {
    pub id: Id,
    /// From the component's name: `Velocity.y`.
    pub path: String,
    pub value: f64,
}

impl Input {
    pub fn action(action: &impl Serialize) -> Self {
        Self::Do(ron_text::compact(action))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Do(action) => f.write_str(action),
            Self::Put(Put { id, path, value }) => {
                write!(
                    f,
                    "Put({}, {}, {value:?})",
                    id.index(),
                    ron_text::compact(path)
                )
            }
            Self::Set(changes) => {
                let clauses = changes.iter().map(|(path, value)| match value.len() {
                    ..=40 if !path.contains("..") => format!("{path} is now {value}"),
                    _ => {
                        let is_place = |c: char| c == '.' || c.is_ascii_digit();
                        format!("{} was edited", path.trim_end_matches(is_place))
                    }
                });
                write!(f, "The setting {}.", clauses.collect::<Vec<_>>().join("; "))
            }
        }
    }
}

/// An input, applied after the tick with this number and before the next.
#[derive(Debug, Clone, PartialEq)]
pub struct Timed {
    pub tick: u64,
    pub input: Input,
}

/// A recorded action that the run would not take when it was replayed.
#[derive(Debug, Clone, PartialEq)]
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
pub struct Script {
    /// In the order of their ticks.
    pub actions: Vec<Timed>,
    /// How many of them have been applied.
    pub applied: usize,
}

impl Script {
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
