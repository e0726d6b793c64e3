//! Taking in another text to learn from.

use super::Text;
use crate::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.show::<Text>()
        .resource::<Draft>()
        .on_input(take_paste)
        .details(own_text);
}

/// A text to learn from, not yet handed over.
#[derive(Resource, Default)]
struct Draft(String);

fn learn_from(text: String, controls: &mut Controls) {
    controls.edit::<Text>(|setup| (setup.text, setup.corpus) = (text, None));
}

fn take_paste(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>) {
    if let Some(text) = input.pasted.take() {
        learn_from(text, &mut controls);
    }
}

fn own_text(InMut(ui): InMut<Ui>, mut draft: ResMut<Draft>, mut controls: ResMut<Controls>) {
    let field = egui::TextEdit::multiline(&mut draft.0)
        .hint_text("Or paste a text here")
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    egui::ScrollArea::vertical()
        .id_salt("draft")
        .max_height(90.0)
        .show(ui, |ui| ui.add(field));
    if !draft.0.is_empty() && widgets::button_row(ui, &[("Learn from this", "")], Some(0)).is_some()
    {
        learn_from(std::mem::take(&mut draft.0), &mut controls);
    }
}
