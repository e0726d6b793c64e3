//! The What if tab: compare a run with its twin, or sweep settings over many seeds.

mod compare;
mod comparison;
mod sweep;
mod sweep_charts;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use super::send;
use crate::{
    lab::{
        demo::Entry,
        scene::LAST_TICK,
        session::{Request, Session},
        settings::{Applies, Field, Value},
        setup::Setup,
    },
    shell::{theme, widgets},
};

/// What is being tried on one demo. It outlasts a change of scene, so that a sweep's runs can be
/// opened one after another.
#[derive(Resource, Default)]
pub(super) struct WhatIf {
    demo: &'static str,
    is_sweeping: bool,
    trials: Trials,
    compare: compare::Form,
    sweep: sweep::Form,
}

/// How many runs, and how long each is.
#[derive(Default)]
struct Trials {
    ticks: u64,
    seeds: u64,
}

impl Trials {
    fn of(demo: &Entry) -> Self {
        Self {
            ticks: demo.info.length.unwrap_or(1),
            seeds: if demo.is_random { 20 } else { 1 },
        }
    }

    fn show(&mut self, ui: &mut Ui, demo: &Entry) {
        let mut slide = |value: &mut u64, label, help, unit, most: u64| {
            let slider = widgets::Slider {
                label,
                help,
                unit,
                range: (1.0, most as f64),
                whole: true,
                logarithmic: true,
            };
            *value = slider
                .show(ui, *value as f64)
                .map_or(*value, |new| new as u64);
        };
        let longest = (Self::of(demo).ticks * 100).clamp(1000, LAST_TICK);
        let help = "A run that ends sooner stops there.";
        slide(&mut self.ticks, "Run for", help, "ticks", longest);
        if demo.is_random {
            let help = "Each seed is another world to try it in.";
            slide(&mut self.seeds, "Seeds", help, "", 1000);
        }
    }
}

pub(super) fn show(world: &mut World, ui: &mut Ui) {
    world.resource_scope(|world, mut what_if: Mut<WhatIf>| {
        let modes = [
            ("Compare", "This run, with and without a change"),
            ("Sweep", "Many values of a setting, over many seeds"),
        ];
        if let Some(picked) = widgets::button_row(ui, &modes, Some(what_if.is_sweeping.into())) {
            what_if.is_sweeping = picked == 1;
        }
        let WhatIf {
            is_sweeping,
            trials,
            compare,
            sweep,
            ..
        } = &mut *what_if;
        match is_sweeping {
            false => compare.show(world, ui, trials),
            true => sweep.show(world, ui, trials),
        }
    });
}

/// Runs every frame of a demo, whichever tab is showing, and marks the stage when a twin is on it.
pub(in crate::shell) fn attend(world: &mut World, ui: &Ui, stage: egui::Rect) {
    let demo = world.resource::<Session>().demo();
    let mut what_if = world.resource_mut::<WhatIf>();
    if what_if.demo != demo.id() {
        *what_if = WhatIf {
            demo: demo.id(),
            trials: Trials::of(demo),
            ..default()
        };
    }
    let Some(is_twin) = world.resource::<Session>().is_twin_on_stage() else {
        return;
    };
    let (text, colour) = match is_twin {
        true => ("The twin, with the change  ·  T flips", theme::ORANGE),
        false => ("Your run  ·  T flips", theme::ACCENT),
    };
    let galley = ui.painter().layout_no_wrap(
        text.into(),
        theme::bold(theme::TEXT_SIZE),
        theme::BACKGROUND,
    );
    let badge =
        Align2::CENTER_TOP.anchor_size(stage.center_top(), galley.size() + egui::vec2(24.0, 8.0));
    ui.painter()
        .rect_stroke(stage, 0.0, (2.0, colour), egui::StrokeKind::Inside);
    ui.painter().rect_filled(
        badge,
        egui::CornerRadius {
            sw: 8,
            se: 8,
            ..default()
        },
        colour,
    );
    ui.painter()
        .galley(badge.min + egui::vec2(12.0, 4.0), galley, theme::BACKGROUND);
    if ui
        .interact(badge, "twin badge".into(), egui::Sense::CLICK)
        .clicked()
    {
        send(world, Request::Flip);
    }
}

/// The settings that can change how a run turns out, and that have a control.
fn variables(setup: &Setup) -> Vec<Field> {
    let mut fields = setup.offered();
    fields.retain(|field| {
        field.setting.applies != Applies::View && !matches!(field.value, Value::File(_))
    });
    fields
}

/// A list of settings that drops down. Gives the one that was picked.
fn pick_setting<'a>(ui: &mut Ui, text: &str, fields: &'a [Field]) -> Option<&'a Field> {
    let mut picked = None;
    widgets::dropdown(ui, text, ui.available_width(), |ui| {
        for field in fields {
            if ui
                .selectable_label(false, field.name())
                .on_hover_text(&field.help)
                .clicked()
            {
                picked = Some(field);
            }
        }
    });
    picked
}

/// A heading for a chosen setting. Gives whether it is to be kept.
fn chosen(ui: &mut Ui, field: &Field) -> bool {
    let remove = |ui: &mut Ui| {
        ui.small_button("×")
            .on_hover_text("Leave this setting alone")
            .clicked()
    };
    !widgets::row(ui, widgets::strong(field.name()), &field.help, remove)
}
