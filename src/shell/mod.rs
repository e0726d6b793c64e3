//! The window around every demo: menu, bars, side panel, stage and capture.

#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "no run depends on this"
)]

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod arrangement;
pub(crate) mod board_game;
#[doc(hidden)]
pub mod capture;
pub(crate) mod cards;
#[doc(hidden)]
pub mod chart;
#[doc(hidden)]
pub mod classroom;
pub mod dialogs;
mod draft_store;
mod drops;
mod easing;
mod egui_glue;
mod export;
#[doc(hidden)]
pub mod film;
#[doc(hidden)]
pub mod frame;
#[doc(hidden)]
pub mod frame_times;
#[doc(hidden)]
pub mod graphics;
#[doc(hidden)]
pub mod keyboard;
mod keys;
mod layout;
mod light_theme;
mod menu;
mod notices;
mod opening;
pub(crate) mod page;
mod panels;
mod preferences;
mod reload;
pub(crate) mod script_files;
pub mod script_marks;
mod second_stage;
mod share;
mod sheets;
pub mod stage;
pub mod theme;
mod touch;
mod tournament;
pub mod view;
pub mod wake;
pub mod widgets;

/// What the view half of a demo is written with.
pub mod prelude {
    pub use bevy_egui::egui::{self, Align2, Color32, Key, Ui};

    pub use super::{
        dialogs::Dialogs,
        easing::Easing,
        script_marks,
        stage::{Batch, Finish, Model, Orbit, Prop, Stage, StageInput, Surfaces, cells},
        theme,
        view::{Show, Why},
        wake::Wake,
        widgets::{self, Swatch, drafts},
    };
    pub use crate::lab::{
        prelude::*,
        session::{Controls, Notices, Playhead, Request},
        task::{Following, Task, finished},
    };
}
