//! The window around every demo: menu, bars, side panel, stage and capture.

#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "no run depends on this"
)]

pub mod app;
pub mod capture;
pub mod dialogs;
pub mod drafts;
mod easing;
mod egui_glue;
mod export;
pub mod film;
pub mod frame_times;
pub mod graphics;
pub mod keyboard;
mod keys;
pub mod layout;
mod menu;
mod notices;
mod opening;
mod panels;
mod reload;
pub mod stage;
pub mod theme;
pub mod view;
pub mod wake;
pub mod widgets;

/// What the view half of a demo is written with.
pub mod prelude {
    pub use bevy_egui::egui::{self, Align2, Color32, Key, Ui};

    pub use super::{
        dialogs::Dialogs,
        drafts,
        easing::Easing,
        stage::{Batch, Finish, Model, Orbit, Prop, Stage, StageInput, Surfaces, Swatch, cells},
        theme,
        view::{Show, Why},
        wake::Wake,
        widgets,
    };
    pub use crate::lab::{
        prelude::*,
        session::{Controls, Notices, Playhead, Request},
        task::{Following, Task, finished},
    };
}
