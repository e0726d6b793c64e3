//! The bars and the side panel round the stage.

pub(super) mod bottom_bar;
pub(super) mod code;
pub(super) mod drawer;
mod events;
pub(super) mod inside;
pub(super) mod plots;
mod scene_list;
mod settings;
pub(super) mod side;
mod tab_strip;
pub(super) mod top_bar;
pub(super) mod what_if;

use bevy::prelude::*;

use crate::lab::{
    chart::time_unit,
    running::Running,
    session::{Controls, Request},
    words::grouped,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<side::Side>()
        .init_resource::<drawer::Guide>()
        .init_resource::<code::Code>()
        .init_resource::<code::pseudocode::Cursor>()
        .init_resource::<inside::Inside>()
        .init_resource::<scene_list::SceneList>()
        .init_resource::<plots::Span>()
        .init_resource::<events::Inspector>()
        .init_resource::<what_if::WhatIf>();
}

fn send(world: &mut World, request: Request) {
    world.resource_mut::<Controls>().send(request);
}

/// Pauses on a moment.
fn go_to(world: &mut World, tick: u64) {
    send(world, Request::Pause);
    send(world, Request::Seek(tick));
}

/// How a demo's ticks are told: as time if they are frames of motion, else as steps.
#[derive(Clone, Copy)]
pub(super) struct TickNames {
    ticks_a_second: Option<f64>,
}

impl TickNames {
    pub(super) fn of(world: &World) -> Self {
        Self::at(world.resource::<Running>().setup.rate())
    }

    pub(super) fn at(rate: f64) -> Self {
        Self {
            ticks_a_second: Some(time_unit(rate).1).filter(|&each| each > 1.0),
        }
    }

    /// The unit that lengths of time are told in, and how many ticks it has.
    pub(super) fn unit(self) -> (&'static str, f64) {
        time_unit(self.ticks_a_second.unwrap_or(1.0))
    }

    pub(super) fn name(self, tick: u64) -> String {
        let Some(rate) = self.ticks_a_second else {
            return format!("step {}", grouped(tick));
        };
        let hundredths = (tick as f64 * 100.0 / rate) as u64;
        format!(
            "{}:{:02}.{:02}",
            hundredths / 6000,
            hundredths / 100 % 60,
            hundredths % 100
        )
    }
}
