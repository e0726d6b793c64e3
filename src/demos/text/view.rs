//! The page: the typing line, the words on offer, and the passage.

use egui::text::{CCursor, CCursorRange};

use super::{
    Text, TextAction, TextState,
    author::{Author, Learnt, quoted},
    offers::{self, ROW},
    passage,
    typed::Typed,
};
use crate::{
    algorithms::markov::{Model, Token},
    shell::prelude::*,
};

const BARS: usize = 6;
/// In points.
const LOW: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.show::<Text>()
        .follows_theme()
        .on_draw(legend)
        .overlay(page);
}

fn legend(mut stage: ResMut<Stage>, author: Res<Author>) {
    stage.legend(Swatch::Line(theme::ACCENT), "wider is likelier");
    stage.legend(Swatch::Text("ab", theme::ORANGE), "the latest word");
    if author.writer.repeating().is_some() {
        stage.legend(Swatch::Line(theme::PINK), "the loop");
    }
}

fn page(
    InMut(ui): InMut<Ui>,
    mut controls: ResMut<Controls>,
    author: Res<Author>,
    learnt: Res<Learnt>,
    state: Res<State<TextState>>,
    stage: Res<Stage>,
) {
    let (model, mut ui) = (&*learnt.0, widgets::page(ui, stage.room()));
    if stage.is_asking {
        return passage::show(&mut ui, &author, model, false);
    }
    let field = egui::Id::new("typing");
    let tabbed = ui.memory(|memory| memory.has_focus(field))
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Tab));
    drafts::edit(&mut ui, "typing", |ui, draft| {
        if typing_line(ui, field, draft) {
            controls.act::<Text>(TextAction::WriteAfter(std::mem::take(draft)));
            controls.send(Request::Play);
        }
        let mut typed = Typed(std::mem::take(draft));
        let history = typed.history(model, author.writer.history());
        if let Some(tokens) = offer_words(ui, model, &history, typed.beginning(), tabbed) {
            typed.accept(model, &history, &tokens);
            go_on_typing(ui, field, &typed.0);
        }
        *draft = typed.0;
    });
    ui.separator();
    passage::show(&mut ui, &author, model, *state == TextState::Finished);
}

/// Gives the words that the person took.
fn offer_words(
    ui: &mut Ui,
    model: &Model,
    history: &[Token],
    beginning: &str,
    takes_first: bool,
) -> Option<Vec<Token>> {
    // On a low stage the passage needs the room.
    let bars = if ui.max_rect().height() < LOW {
        BARS - 2
    } else {
        BARS
    };
    let offers = offers::offers(model, history, beginning, bars);
    ui.label(widgets::dim(match model.followers(history).matched {
        _ if offers.is_empty() => {
            format!("No word that starts with “{beginning}” came next in the text.")
        }
        0 => "That word is not in the text, so these are the commonest of all:".to_owned(),
        matched => format!(
            "After {}, the text has:",
            quoted(model, &history[history.len() - matched..])
        ),
    }));
    let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), bars as f32 * ROW));
    let (left, right) = area.split_left_right_at_fraction(0.42);
    let first = offers.first().filter(|_| takes_first);
    let picked = offers::bars(ui, left, model, &offers).or(first.map(|offer| offer.token));
    let right = right.with_min_x(right.left() + 12.0);
    offers::graph(ui, right, model, history, &offers).or(picked.map(|token| vec![token]))
}

/// Gives the field the keyboard, with the cursor at its end.
fn go_on_typing(ui: &Ui, field: egui::Id, typed: &str) {
    let mut editing = egui::TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let end = CCursorRange::one(CCursor::new(typed.chars().count()));
    editing.cursor.set_char_range(Some(end));
    editing.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}

/// Gives whether the person asked for a passage that goes on from it.
fn typing_line(ui: &mut Ui, id: egui::Id, typed: &mut String) -> bool {
    let line = |ui: &mut Ui| {
        let clicked = ui
            .button("Write on")
            .on_hover_text("Write a passage from here (Enter)")
            .clicked();
        let hint = match widgets::has_touch_screen(ui.ctx()) {
            true => "Type here, or tap a word.",
            false => "Type here. Tab takes the top word.",
        };
        let field = egui::TextEdit::singleline(typed)
            .id(id)
            .font(theme::font(17.0))
            .hint_text(hint);
        let field = field
            .lock_focus(true)
            .background_color(theme::CARD)
            .margin(egui::Margin::symmetric(10, 6));
        let left = ui.add(field.desired_width(f32::INFINITY)).lost_focus();
        clicked || (left && ui.input(|input| input.key_pressed(Key::Enter)))
    };
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 34.0), layout, line)
        .inner
}
