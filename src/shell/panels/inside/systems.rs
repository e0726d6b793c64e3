//! The tick's systems in order: which ran, a switch for each, and the source of one.

use bevy::prelude::World;
use bevy_egui::egui::{self, Align, Color32, Label, Layout, Margin, Sense, Ui};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};

use crate::{
    lab::{
        inspection, running::Running, session::Request, setup::switching, systems::SystemInfo,
        words::sentence,
    },
    shell::{panels::send, theme, widgets},
};

pub(super) fn show(world: &mut World, ui: &mut Ui, reading: &mut Option<&'static str>) {
    let running = world.resource::<Running>().clone();
    widgets::section(ui, "Systems, in order");
    ui.label(widgets::dim(match running.setup.systems() {
        [] => "None: nothing here moves by itself.",
        _ => "Click one to read it, or untick it.",
    }));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 22.0;
        for system in running.setup.used_systems() {
            let was_on = !running.setup.off().has(system);
            let (is_on, is_clicked) = row(ui, system, was_on, running.ran().has(system));
            if is_on != was_on {
                send(world, Request::Set([switching(&system.name, is_on)].into()));
            }
            if is_clicked {
                *reading = (*reading != Some(&system.name)).then_some(&system.name);
            }
            if *reading == Some(&system.name) {
                show_source(
                    ui,
                    system,
                    inspection::source(running.demo, system).as_deref(),
                );
            }
        }
    });
}

/// Gives whether it is ticked, and whether its name was clicked.
fn row(ui: &mut Ui, system: &SystemInfo, mut is_on: bool, has_run: bool) -> (bool, bool) {
    let (fill, ink) = match has_run && is_on {
        true => (theme::PANEL.lerp_to_gamma(theme::ACCENT, 0.16), theme::TEXT),
        false => (Color32::TRANSPARENT, theme::DIM),
    };
    let status = match (is_on, has_run) {
        (false, _) => "off".to_owned(),
        (true, false) => "did not run".to_owned(),
        (true, true) if system.writes.is_empty() => "ran".to_owned(),
        (true, true) => format!("writes {}", system.writes.join(", ")),
    };
    let frame = egui::Frame::new()
        .fill(fill)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(6, 0));
    let line = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.checkbox(&mut is_on, egui::Atom::default());
        let label = |text: egui::RichText| {
            Label::new(text)
                .selectable(false)
                .sense(Sense::click())
                .truncate()
        };
        let name = ui.add(label(egui::RichText::new(&system.name).color(ink)));
        let status = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(label(widgets::dim(status)))
        });
        (name | status.inner)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    };
    let is_clicked = frame.show(ui, |ui| ui.horizontal(line).inner).inner;
    (is_on, is_clicked)
}

fn show_source(ui: &mut Ui, system: &SystemInfo, source: Option<&str>) {
    let frame = egui::Frame::new()
        .fill(theme::BACKGROUND)
        .corner_radius(theme::CORNER);
    frame
        .inner_margin(8)
        .outer_margin(Margin::symmetric(0, 4))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(widgets::dim(sentence(&system.access())));
            let Some(source) = source else {
                ui.label("Its source is not among the demo's SOURCES.");
                return;
            };
            let colours = CodeTheme::dark(theme::TEXT_SIZE);
            let mut code = highlight(ui.ctx(), ui.style(), &colours, source, "rs");
            // The highlighter's comments are too dim to read, and here they matter most.
            for section in &mut code.sections {
                if source[section.byte_range.start.0..].starts_with("//") {
                    section.format.color = theme::YELLOW;
                }
            }
            egui::ScrollArea::horizontal()
                .id_salt(&system.name)
                .show(ui, |ui| ui.add(Label::new(code).extend()));
        });
}
