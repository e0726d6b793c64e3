//! What every demo runs on, with no window: its description, scenes, time and background work.

#[doc(hidden)]
pub mod chart;
#[doc(hidden)]
pub mod checkpoint;
pub mod clock;
#[doc(hidden)]
pub mod colour;
pub mod contest;
pub mod demo;
pub mod entities;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod files;
pub mod grid;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod hunt;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod inspection;
mod interned;
pub mod journal;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod link;
pub mod metrics;
pub mod motion;
#[doc(hidden)]
pub mod parts;
pub mod prediction;
pub mod quantity;
pub mod random;
#[doc(hidden)]
pub mod recording;
pub mod refusal;
pub mod registry;
#[doc(hidden)]
pub mod ron_text;
pub mod rules;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod running;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod score;
pub mod script;
pub mod session;
pub mod settings;
#[doc(hidden)]
pub mod setup;
#[doc(hidden)]
pub mod simulation;
pub mod states;
#[doc(hidden)]
pub mod systems;
#[doc(hidden)]
pub mod table;
pub mod task;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod tournament;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod turns;
#[doc(hidden)]
pub mod watch;
pub mod words;
pub mod work;

/// What the simulation half of a demo is written with.
pub mod prelude {
    pub use bevy::prelude::*;
    pub use serde::{Deserialize, Serialize};

    pub use super::{
        clock::Clock,
        demo::{Bundled, Demo, Export, Group, Import, Info, Length, bundled},
        entities::{Id, InOrder, Roster},
        files::Megabytes,
        journal::{EventId, EventKind, Journal},
        metrics::{Metric, Readings},
        motion::{Position, Previous, Velocity, remember_positions, standing_at},
        prediction::Prediction,
        quantity::{Limits, Unit},
        random::Streams,
        refusal::Refusal,
        registry::Entry,
        rules::Simulate,
        script::{Script, Scripts},
        settings::{Section, Setting},
        states::Playing,
        task::{Cancelled, Job, Progress},
        words::{capitalised, count, grouped},
        work::Work,
    };
    pub use crate::algorithms::pseudocode::{Pseudocode, Working};
}
