//! The What if tab: compare a run with its twin, or sweep settings over many seeds.

mod banner;
mod compare;
mod comparison;
mod sweep;
mod sweep_charts;
mod trials;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use self::{banner::Banner, trials::Trials};
use super::send;
use crate::{
    lab::{
        metrics::Metric,
        refusal::Refusal,
        session::{Request, Session},
        settings::{Applies, Field, SHARE, Value},
        setup::Setup,
        words::sentence,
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
    banner: Option<Banner>,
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
            banner,
            ..
        } = &mut *what_if;
        match is_sweeping {
            false => compare.show(world, ui, trials, banner),
            true => sweep.show(world, ui, trials),
        }
    });
}

/// Runs every frame of a demo, whichever tab is showing, and puts up the banner if there is a twin.
pub(in crate::shell) fn attend(world: &mut World, ui: &mut Ui) {
    let demo = world.resource::<Session>().demo();
    let mut what_if = world.resource_mut::<WhatIf>();
    if what_if.demo != demo.id() {
        *what_if = WhatIf {
            demo: demo.id(),
            trials: Trials::of(demo),
            ..default()
        };
    }
    let banner = what_if.banner.take();
    world.resource_mut::<WhatIf>().banner = Banner::show(banner, world, ui);
}

/// A question is asked of the person's own run. Gives whether that is on the stage, and offers to
/// put it there if not.
fn is_own_run_on_stage(world: &mut World, ui: &mut Ui) -> bool {
    let is_twin = world.resource::<Session>().is_twin_on_stage() == Some(true);
    if is_twin && widgets::button_row(ui, &[("Go back to your own run first", "")], None).is_some()
    {
        send(world, Request::Flip);
    }
    !is_twin
}

/// Why the last question could not be answered.
fn show_refusal(ui: &mut Ui, refusal: Option<&Refusal>) {
    if let Some(refusal) = refusal {
        let label = ui.label(RichText::new(sentence(&refusal.reason)).color(theme::ORANGE));
        let id = ui.id().with("refusal");
        if ui.data(|data| data.get_temp(id)).as_ref() != Some(refusal) {
            ui.data_mut(|data| data.insert_temp(id, refusal.clone()));
            label.scroll_to_me(None);
        }
    }
}

/// A list of metrics that drops down, with the outcomes first, to choose one by its place.
fn pick_metric<'a>(ui: &mut Ui, metrics: impl Iterator<Item = &'a Metric>, chosen: &mut usize) {
    let metrics: Vec<_> = metrics.collect();
    let text = metrics
        .get(*chosen)
        .map(|metric| with_unit(&metric.full_label(), metric.unit));
    widgets::dropdown(ui, &text.unwrap_or_default(), ui.available_width(), |ui| {
        for (place, metric) in metrics.iter().enumerate() {
            if place == 0 || metrics[place - 1].is_outcome() != metric.is_outcome() {
                widgets::section(
                    ui,
                    if metric.is_outcome() {
                        "Outcomes"
                    } else {
                        "Momentary"
                    },
                );
            }
            ui.selectable_value(chosen, place, metric.full_label());
        }
    });
}

/// The name of an axis: "Apex height, in m".
fn with_unit(name: &str, unit: &str) -> String {
    match unit {
        "" => name.to_owned(),
        SHARE => format!("{name}, as a share"),
        _ => format!("{name}, in {unit}"),
    }
}

/// The settings that can change how a run turns out, and that have a control.
fn variables(setup: &Setup) -> Vec<Field> {
    let mut fields = setup.offered();
    fields.retain(|field| {
        field.setting.applies != Applies::View
            && !matches!(field.value, Value::File(_) | Value::Script(_))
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
