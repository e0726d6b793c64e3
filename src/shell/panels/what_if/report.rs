//! A result that has taken the stage: its sentence and table, beside its chart.

use bevy_egui::egui::{self, Margin, RichText, Ui};

use crate::{
    lab::table::Table,
    shell::{theme, widgets},
};

/// The least width, in points, at which the chart goes beside the table.
const ROOM_FOR_TWO: f32 = 900.0;

/// Which part of a result is being shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Words,
    /// With this height.
    Chart(f32),
}

pub(super) fn lay_out(ui: &mut Ui, mut show: impl FnMut(&mut Ui, Part)) {
    let (room, margins) = (
        ui.available_rect_before_wrap(),
        egui::Frame::new().inner_margin(Margin::symmetric(16, 10)),
    );
    if room.width() < ROOM_FOR_TWO {
        return widgets::scrolled(ui, "result", |ui| {
            margins.show(ui, |ui| {
                [Part::Words, Part::Chart(260.0)].map(|part| show(ui, part))
            });
        });
    }
    let (left, right) = room.split_left_right_at_fraction(0.56);
    let mut words = ui.new_child(egui::UiBuilder::new().max_rect(left));
    widgets::scrolled(&mut words, "result", |ui| {
        _ = margins.show(ui, |ui| show(ui, Part::Words))
    });
    let mut chart = ui.new_child(
        egui::UiBuilder::new()
            .id_salt("chart")
            .max_rect(right.shrink2(egui::vec2(16.0, 10.0))),
    );
    show(&mut chart, Part::Chart(right.height() - 20.0));
}

pub(super) fn headline(ui: &mut Ui, answer: &str, basis: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(answer).font(theme::bold(20.0)));
        ui.label(widgets::dim(basis));
    });
}

/// Gives the row that was clicked. The column `stressed` is in bold.
pub(super) fn table(
    ui: &mut Ui,
    table: &Table,
    lit: Option<usize>,
    stressed: usize,
) -> Option<usize> {
    let mut clicked = None;
    let grid = egui::Grid::new(&table.headings)
        .min_row_height(22.0)
        .spacing([18.0, 2.0]);
    let colour = move |row: usize, _: &egui::Style| {
        (Some(row) == lit.map(|it| it + 1)).then(|| theme::PANEL.lerp_to_gamma(theme::ACCENT, 0.2))
    };
    egui::ScrollArea::horizontal()
        .id_salt(&table.headings)
        .show(ui, |ui| {
            grid.with_row_color(colour).show(ui, |ui| {
                table
                    .headings
                    .iter()
                    .for_each(|heading| _ = ui.label(widgets::dim(heading)));
                ui.end_row();
                for (place, row) in table.rows.iter().enumerate() {
                    for (column, cell) in row.iter().enumerate() {
                        let text = if column == stressed {
                            widgets::strong(cell)
                        } else {
                            cell.into()
                        };
                        if ui
                            .add(egui::Label::new(text).sense(egui::Sense::CLICK))
                            .clicked()
                        {
                            clicked = Some(place);
                        }
                    }
                    ui.end_row();
                }
            });
        });
    clicked
}
