//! One-line fields whose text takes effect when it is entered.

use bevy_egui::egui::{self, Align2, Rect, Response, Sense, StrokeKind, Ui, vec2};
use itertools::Itertools;

use super::{dim, drafts};
use crate::shell::theme;

/// Shows `value`, and gives what was typed over it on Enter or on leaving. Text that is left by Esc,
/// or is refused, stays in the field as the draft called `name`.
pub fn text_entry(ui: &mut Ui, name: &str, value: &str, width: f32) -> (Response, Option<String>) {
    let id = ui.id().with(name);
    let value = on_one_line(value.to_owned());
    // What was entered has been taken if the value has changed since.
    let entered_over: Option<String> = ui.data(|data| data.get_temp(id));
    let was_taken = entered_over.is_some_and(|old| old != value);
    let draft = drafts::take(ui, name).filter(|_| !was_taken);
    let mut text = draft.map_or_else(|| value.clone(), on_one_line);

    let field = egui::TextEdit::singleline(&mut text)
        .id(id)
        .margin(egui::Margin::same(5));
    let response = ui.add(field.desired_width(width));
    let is_escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
    // `lost_focus` holds for two frames, and only the first has the key.
    let has_focus = response.has_focus();
    let had_focus =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), has_focus));
    let has_left = had_focus && !has_focus;
    let entered = (has_left && !is_escaped && text != value).then(|| text.clone());
    if entered.is_some() {
        ui.data_mut(|data| data.insert_temp(id, value.clone()));
    } else if was_taken || response.changed() {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    let is_live = has_focus || entered.is_some();
    if text != value && (is_live || !is_discarded(ui, &response)) {
        drafts::put(ui, name, text);
    }
    (response, entered)
}

/// Marks a field whose text is not in effect, with a button that gives it up.
fn is_discarded(ui: &Ui, field: &Response) -> bool {
    let corner = field.rect.right_center() - vec2(11.0, 0.0);
    let place = Rect::from_center_size(corner, vec2(20.0, field.rect.height() - 4.0));
    let painter = ui.painter();
    painter.rect_filled(place, 3.0, ui.visuals().text_edit_bg_color());
    let font = theme::bold(theme::TEXT_SIZE);
    painter.text(corner, Align2::CENTER_CENTER, "×", font, theme::ORANGE);
    painter.rect_stroke(field.rect, 4.0, (1.5, theme::ORANGE), StrokeKind::Inside);
    ui.interact(place, field.id.with("discard"), Sense::CLICK | Sense::DRAG)
        .on_hover_text("This text is not in effect. Enter it, or click here to give it up.")
        .clicked()
}

/// A field has no glyph for the line breaks in what was pasted, such as the rows of a board.
fn on_one_line(text: String) -> String {
    if !text.contains('\n') {
        return text;
    }
    let lines = text.lines().map(|line| line.split_whitespace().join(" "));
    lines.filter(|line| !line.is_empty()).join(" / ")
}

/// A field for text that, unless it is empty, is used in place of the settings above it.
/// Gives what was typed.
pub fn override_entry(ui: &mut Ui, prompt: &str, value: &str) -> Option<String> {
    ui.label(dim(match value.trim() {
        "" => prompt,
        _ => "Typed, in place of a random one:",
    }));
    text_entry(ui, prompt, value, ui.available_width()).1
}

/// A field across the panel, whose text takes effect as it is typed. Gives whether it changed.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, rows: usize) -> bool {
    let field = if rows == 1 {
        egui::TextEdit::singleline(text)
    } else {
        egui::TextEdit::multiline(text).desired_rows(rows)
    };
    ui.add(
        field
            .hint_text(hint)
            .id_salt(hint)
            .margin(5)
            .desired_width(f32::INFINITY),
    )
    .changed()
}

/// All that was typed from the first digit on, since a slow frame may bring several keys at once.
pub fn number_in(events: &[egui::Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        egui::Event::Text(text) => Some(text.chars()),
        _ => None,
    });
    texts
        .flatten()
        .skip_while(|letter| !letter.is_ascii_digit())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_of_an_answer_is_lost_in_a_slow_frame() {
        let events = ["p", "4", "8", ",", "9"].map(|text| egui::Event::Text(text.into()));
        assert_eq!(number_in(&events), "48,9");
    }
}
