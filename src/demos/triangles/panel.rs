//! The card that asks and answers, and the table of marks.

use egui::RichText;

use super::{
    Triangles, TrianglesAction, TrianglesState,
    sim::{Marks, Quiz},
};
use crate::{algorithms::triangles::Rule, shell::prelude::*};

pub(super) const WANTED: Color32 = theme::ORANGE;

pub(super) fn plugin(app: &mut App) {
    app.show::<Triangles>()
        .resource::<Card>()
        .overlay(card)
        .details(marks_table);
}

#[derive(Resource, Default)]
pub(super) struct Card {
    /// As it was last shown, in points.
    pub height: f32,
    typed: String,
    /// The run and the question that `typed` belongs to.
    question: (u64, u32),
}

/// The size of the question and the labels, in points.
pub(super) fn lettering(stage: &Stage) -> f32 {
    (stage.room().width() / 46.0).round().clamp(16.0, 26.0)
}

fn card(
    InMut(ui): InMut<Ui>,
    mut card: ResMut<Card>,
    mut controls: ResMut<Controls>,
    mut wake: ResMut<Wake>,
    (stage, input): (Res<Stage>, Res<StageInput>),
    quiz: Res<Quiz>,
    state: Res<State<TrianglesState>>,
    playhead: Res<Playhead>,
) {
    if stage.is_presented {
        card.height = 0.0;
        return;
    }
    let number = quiz.total(|marks| marks.asked);
    let asked = (playhead.run, number);
    let is_new = std::mem::replace(&mut card.question, asked) != asked;
    let draft = format!("answer to: {}", quiz.question);
    let begun = drafts::take(ui, &draft);
    if is_new {
        card.typed = begun.unwrap_or_default();
    }
    let (question, state, size) = (&quiz.question, *state.get(), lettering(&stage));
    let mut ui = widgets::page(ui, stage.room());
    let shown = widgets::card(&mut ui, theme::floating(), |ui| {
        ui.set_width(ui.available_width().max(0.0));
        ui.label(RichText::new(format!("{number}. {question}")).size(size));
        let answer = ui.horizontal(|ui| {
            ui.label(
                RichText::new(format!("{} =", question.wanted))
                    .size(size)
                    .color(WANTED),
            );
            let entered = answer_field(ui, &mut card.typed, &input) && !is_new;
            buttons(ui, state, &card.typed, entered)
        });
        if state != TrianglesState::Asking {
            for line in question.worked() {
                ui.label(RichText::new(line).size(size - 1.0));
            }
        }
        answer.inner
    });
    if let Some(action) = shown.inner {
        controls.act::<Triangles>(action);
    } else if state == TrianglesState::Asking && !card.typed.is_empty() {
        drafts::put(&ui, &draft, card.typed.clone());
    }
    let height = shown.response.rect.height();
    if std::mem::replace(&mut card.height, height) != height {
        wake.now();
    }
}

/// Typing a digit starts an answer; until then, Esc and the other keys are free. Gives whether
/// Enter was pressed.
fn answer_field(ui: &mut Ui, typed: &mut String, input: &StageInput) -> bool {
    let field = egui::TextEdit::singleline(typed)
        .font(theme::font(16.0))
        .margin(egui::Margin::same(5))
        .desired_width(110.0)
        .char_limit(24)
        .return_key(None);
    let field = ui.add(field);
    let is_free = !input.is_typing && !ui.ctx().egui_wants_keyboard_input();
    if is_free && !field.lost_focus() {
        let started = ui.input(|input| widgets::number_in(&input.events));
        if !started.is_empty() {
            *typed += &started;
            field.request_focus();
        }
    }
    (is_free || field.has_focus()) && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Enter works the one that is lit.
fn buttons(
    ui: &mut Ui,
    state: TrianglesState,
    typed: &str,
    entered: bool,
) -> Option<TrianglesAction> {
    let is_asking = state == TrianglesState::Asking;
    let check = ui.add_enabled(is_asking, widgets::lit_button("Check", is_asking));
    let next = ui.add(widgets::lit_button("Next", !is_asking));
    match state {
        TrianglesState::Asking => {}
        TrianglesState::Right => _ = ui.label(widgets::strong("✓ Right").color(theme::GREEN)),
        TrianglesState::Wrong => _ = ui.label(widgets::strong("✗ Not quite").color(theme::RED)),
    }
    if check.clicked() || (entered && is_asking) {
        Some(TrianglesAction::Check(typed.to_owned()))
    } else {
        (next.clicked() || entered).then_some(TrianglesAction::Next)
    }
}

fn marks_table(InMut(ui): InMut<Ui>, quiz: Res<Quiz>) {
    widgets::section(ui, "Marks");
    let all = Marks {
        asked: quiz.total(|m| m.asked),
        right: quiz.total(|m| m.right),
        wrong: quiz.total(|m| m.wrong),
    };
    let rows = Rule::ALL.map(|rule| (format!("{rule:?}"), quiz.marks[rule as usize]));
    let rows = rows.into_iter().chain([("In all".to_owned(), all)]);
    let rows = rows.map(|(name, marks)| {
        [
            name,
            marks.asked.to_string(),
            marks.right.to_string(),
            marks.wrong.to_string(),
        ]
    });
    widgets::table(ui, ["", "Asked", "Right", "Wrong"], rows);
}
