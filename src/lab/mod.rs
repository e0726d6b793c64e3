//! What every demo runs on, with no window: its description, scenes, time and background work.

pub mod checkpoint;
pub mod colour;
pub mod demo;
pub mod entities;
pub mod experiment;
pub mod files;
pub mod grid;
pub mod history;
pub mod inspection;
pub mod journal;
pub mod library;
pub mod metrics;
pub mod motion;
pub mod random;
pub mod refusal;
pub mod ron_text;
pub mod rules;
pub mod runner;
pub mod scene;
pub mod script;
pub mod session;
pub mod settings;
pub mod setup;
pub mod simulation;
pub mod states;
pub mod systems;
pub mod table;
pub mod task;
pub mod things;
pub mod timeline;
pub mod trace;
pub mod turns;
pub mod words;
pub mod work;

/// What the simulation half of a demo is written with.
pub mod prelude {
    pub use bevy::prelude::*;
    pub use serde::{Deserialize, Serialize};

    pub use super::{
        demo::{Bundled, Demo, Export, Group, Import, Info, Length, bundled},
        entities::{Id, InOrder, Roster},
        files::Megabytes,
        inspection::{Limits, Unit},
        journal::{EventId, EventKind, Journal},
        metrics::{Metric, Readings},
        motion::{Position, Previous, Velocity, remember_positions, standing_at},
        random::Streams,
        refusal::Refusal,
        rules::Simulate,
        settings::{Section, Setting},
        simulation::Clock,
        states::Playing,
        things::{Things, ThingsMut},
        words::{capitalised, count, grouped},
        work::Work,
    };
}
