//! Inside: the State, systems and entities of the running demo, from the registry and reflection.

mod components;
mod entities;
mod plot;
mod systems;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use self::{components::Card, entities::Picker};
use crate::{
    lab::{session::Session, simulation, words::spaced},
    shell::{theme, widgets},
};

#[derive(Resource, Default)]
pub(in crate::shell) struct Inside {
    /// The demo that the rest was chosen in.
    demo: &'static str,
    /// The name of the system whose source is open.
    reading: Option<&'static str>,
    picker: Picker,
    card: Card,
}

impl Inside {
    /// Source needs a wider drawer.
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }
}

pub(in crate::shell) fn show(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut inside: Mut<Inside>| {
        let demo = world.resource::<Session>().demo().id();
        if inside.demo != demo {
            *inside = Inside { demo, ..default() };
        }
        show_states(world, ui);
        systems::show(world, ui, &mut inside.reading);
        if let Some(id) = inside.picker.show(world, ui) {
            inside.card.show(world, ui, id);
        }
        ui.add_space(8.0);
    });
}

/// Takes the stage's click, if clicks are picking, and marks the chosen entity there.
pub(in crate::shell) fn attend_stage(world: &mut World, ui: &Ui, area: egui::Rect) {
    world.resource_scope(|world, mut inside: Mut<Inside>| {
        inside.picker.attend_stage(world, &ui.painter_at(area));
    });
}

fn show_states(world: &World, ui: &mut Ui) {
    widgets::section(ui, "State");
    let (all, present) = simulation::states(world);
    ui.horizontal_wrapped(|ui| {
        for &state in all {
            let (fill, text) = match state == present {
                true => (
                    theme::ACCENT,
                    widgets::strong(spaced(state)).color(theme::BACKGROUND),
                ),
                false => (theme::CARD, widgets::dim(spaced(state))),
            };
            ui.add(
                egui::Button::new(text)
                    .fill(fill)
                    .sense(egui::Sense::hover()),
            );
        }
    });
}
