//! A row of numbers that can each be dragged or typed over.

use bevy_egui::egui::{DragValue, Ui};

use crate::lab::words::{figure, read_figure};

/// Edits the parts of a vector, each up to `most` from zero. Gives whether one changed.
pub fn vector(ui: &mut Ui, name: &str, help: &str, parts: &mut [f32], most: f32) -> bool {
    super::row(ui, name, help, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let mut changed = false;
        // The row fills from the right.
        for (part, axis) in parts.iter_mut().zip(["x ", "y ", "z "]).rev() {
            let field = DragValue::new(part)
                .range(-most..=most)
                .speed((most / 200.0).min(0.05))
                .prefix(axis)
                .update_while_editing(false)
                .custom_formatter(|value, _| figure(value))
                .custom_parser(|text| read_figure(text, most >= 1000.0));
            changed |= ui.add_sized([58.0, 26.0], field).changed();
        }
        changed
    })
}
