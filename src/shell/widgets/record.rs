//! A game's record as text, to copy out or to type or paste over.

use bevy_egui::egui::Ui;

use super::{row, text_entry};

/// Gives what was entered in place of `record`.
pub fn record_field(ui: &mut Ui, name: &str, help: &str, record: &str) -> Option<String> {
    if row(ui, name, help, |ui| ui.button("Copy").clicked()) {
        ui.ctx().copy_text(record.to_owned());
    }
    text_entry(ui, name, record, ui.available_width()).1
}
