//! Taking in another text to learn from.

use super::Text;
use crate::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.show::<Text>().on_input(take_paste).details(own_text);
}

fn learn_from(text: String, controls: &mut Controls) {
    controls.edit::<Text>(|setup| (setup.text, setup.corpus) = (text, None));
}

fn take_paste(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>) {
    if let Some(text) = input.pasted.take() {
        learn_from(text, &mut controls);
    }
}

fn own_text(InMut(ui): InMut<Ui>, mut controls: ResMut<Controls>) {
    drafts::edit(ui, "text to learn from", |ui, draft| {
        let field = egui::TextEdit::multiline(draft)
            .hint_text("Or paste a text here")
            .desired_rows(2)
            .desired_width(f32::INFINITY);
        egui::ScrollArea::vertical()
            .id_salt("draft")
            .max_height(90.0)
            .show(ui, |ui| ui.add(field));
        let learn = [("Learn from this", "")];
        if !draft.is_empty() && widgets::button_row(ui, &learn, Some(0)).is_some() {
            learn_from(std::mem::take(draft), &mut controls);
        }
    });
}
