//! Text that has been typed but not yet entered. It outlives leaving the demo, and quitting.

use bevy_egui::egui::{Id, Ui, util::IdTypeMap};

use crate::lab::library::Drafts;

/// The open demo's, which are in egui's memory so that any widget can reach them.
pub(in crate::shell) fn drafts(memory: &mut IdTypeMap) -> &mut Drafts {
    memory.get_temp_mut_or_default(Id::new("drafts"))
}

/// Takes the draft with this name, which is unique within the demo.
pub fn take(ui: &Ui, name: &str) -> Option<String> {
    ui.data_mut(|memory| drafts(memory).remove(name))
}

/// Keeps text under this name until it is taken.
pub fn put(ui: &Ui, name: &str, text: String) {
    ui.data_mut(|memory| drafts(memory).insert(name.to_owned(), text));
}

/// Whether there is a draft with this name.
pub fn exists(ui: &Ui, name: &str) -> bool {
    ui.data_mut(|memory| drafts(memory).contains_key(name))
}

/// Lends the draft to a field that starts empty.
pub fn edit<R>(ui: &mut Ui, name: &str, show: impl FnOnce(&mut Ui, &mut String) -> R) -> R {
    let mut text = take(ui, name).unwrap_or_default();
    let result = show(ui, &mut text);
    if !text.is_empty() {
        put(ui, name, text);
    }
    result
}
