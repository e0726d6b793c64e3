//! The What if tab: compare a run with its twin, or sweep settings over many seeds.

mod banner;
mod compare;
mod comparison;
mod report;
mod sweep;
mod sweep_charts;
mod trials;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use self::{banner::Banner, trials::Trials};
use super::send;
use crate::{
    lab::{
        chart::Axis,
        metrics::Metric,
        refusal::Refusal,
        session::{Request, Session},
        settings::{Applies, Field, Value},
        setup::Setup,
        words::sentence,
    },
    shell::{arrangement::Arrangement, theme, widgets},
};

/// What is being tried on one demo. It outlasts a change of scene, so that a sweep's runs can be
/// opened one after another.
#[derive(Resource, Default)]
pub(super) struct WhatIf {
    demo: &'static str,
    is_sweeping: bool,
    /// The result is not to take the stage.
    is_folded: bool,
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
            is_folded,
            trials,
            compare,
            sweep,
            banner,
            ..
        } = &mut *what_if;
        let is_wanted = match is_sweeping {
            false => compare.show(world, ui, trials, banner),
            true => sweep.show(world, ui, trials),
        };
        *is_folded &= !is_wanted;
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
    let banner = Banner::follow(what_if.banner.take(), world);
    if let Some(banner) = banner.as_ref().filter(|_| !is_on_stage(world)) {
        banner.show(world, ui);
    }
    world.resource_mut::<WhatIf>().banner = banner;
}

/// Whether a result has taken the stage.
pub(in crate::shell) fn is_on_stage(world: &World) -> bool {
    let (what_if, session) = (world.resource::<WhatIf>(), world.resource::<Session>());
    let has_result = match what_if.is_sweeping {
        true => what_if.sweep.results.is_some(),
        false => what_if.compare.result.is_some() && session.is_twin_on_stage().is_some(),
    };
    has_result
        && !what_if.is_folded
        && what_if.demo == session.demo().id()
        && !world.resource::<Arrangement>().projector
}

/// What a person wants next, after a result.
#[derive(Clone, Copy)]
enum Next {
    /// The stage for the run, with the result kept.
    Fold,
    Another,
}

fn next_buttons(ui: &mut Ui, another: &str) -> Option<Next> {
    let another = ui.button(another).clicked().then_some(Next::Another);
    let fold = ui
        .button("Back to the run")
        .on_hover_text("The result is kept under What if");
    another.or(fold.clicked().then_some(Next::Fold))
}

/// In the side panel, for a result that has been folded away. Gives what is wanted of it.
fn recall_buttons(ui: &mut Ui, answer: &str, another: &str) -> Option<usize> {
    ui.label(RichText::new(answer).font(theme::bold(18.0)));
    widgets::button_row(ui, &[("Show the result", ""), (another, "")], Some(0))
}

/// Shows a result that has taken the stage, and gives the room that is left for the run itself.
pub(in crate::shell) fn share_stage(world: &mut World, ui: &mut Ui) -> egui::Rect {
    let room = ui.available_rect_before_wrap();
    if !is_on_stage(world) {
        return room;
    }
    world.resource_scope(|world, mut what_if: Mut<WhatIf>| {
        let WhatIf {
            is_sweeping,
            is_folded,
            compare,
            sweep,
            banner,
            ..
        } = &mut *what_if;
        let share = if *is_sweeping { 0.0 } else { 0.53 };
        let (stages, below) =
            room.split_top_bottom_at_y((room.top() + room.height() * share).round());
        let mut page = ui.new_child(egui::UiBuilder::new().id_salt("result").max_rect(below));
        page.set_clip_rect(below);
        let next = match (&mut sweep.results, &mut compare.result) {
            (Some(results), _) if *is_sweeping => results.show(world, &mut page),
            (_, Some(comparison)) => comparison.show(world, &mut page),
            _ => None,
        };
        match next {
            Some(Next::Fold) => *is_folded = true,
            Some(Next::Another) if *is_sweeping => sweep.results = None,
            Some(Next::Another) => compare.forget(world),
            None => {}
        }
        match banner.as_ref().filter(|_| !*is_sweeping) {
            Some(banner) => banner.side_by_side(world, ui, stages),
            None => stages,
        }
    })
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
        .map(|metric| Axis::of(&metric.full_label(), metric.unit).label);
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
