//! The buttons that take a table or a chart out of the window.

use bevy::prelude::*;
use bevy_egui::egui::{Popup, Ui};

use super::{chart, dialogs::Dialogs, widgets};
use crate::lab::{chart::Chart, files, session::Notices, table::Table};

fn copy(world: &mut World, ui: &Ui, table: &Table) {
    let mut notices = world.resource_mut::<Notices>();
    match table.to_tabbed() {
        Ok(text) => {
            ui.ctx().copy_text(text);
            notices.done("Copied, ready to paste into a spreadsheet.");
        }
        Err(refusal) => notices.problem(refusal),
    }
}

/// `name` is the stem of the file that is suggested.
pub(super) fn table_buttons(world: &mut World, ui: &mut Ui, name: &str, table: impl Fn() -> Table) {
    if ui.button("Copy table").clicked() {
        copy(world, ui, &table());
    }
    if ui.button("Save CSV").clicked() {
        (world.resource_mut::<Dialogs>()).save_bytes(&format!("{name}.csv"), table().to_csv());
    }
}

/// A button that drops down the ways to keep a chart.
pub(super) fn chart_button(
    world: &mut World,
    ui: &mut Ui,
    label: &str,
    chart: impl Fn(&World) -> Option<Chart>,
) {
    let button = ui
        .button(label)
        .on_hover_text("Keep this chart, or its numbers");
    Popup::menu(&button).show(|ui| {
        widgets::list(ui, |ui| {
            for (text, extension) in [
                ("Save as SVG…", "svg"),
                ("Save as PNG…", "png"),
                ("Save its points as CSV…", "csv"),
            ] {
                if ui.button(text).clicked()
                    && let Some(chart) = chart(world)
                {
                    world.resource_mut::<Dialogs>().save_file(
                        &format!("chart.{extension}"),
                        move |path, world| {
                            let mut notices = world.resource_mut::<Notices>();
                            match chart::save(&chart, &path) {
                                Ok(()) => notices.done(format!("Saved {}", files::shown(&path))),
                                Err(refusal) => notices.problem(refusal),
                            }
                        },
                    );
                }
            }
            if ui.button("Copy its points").clicked()
                && let Some(chart) = chart(world)
            {
                copy(world, ui, &chart.table());
            }
        });
    });
}
