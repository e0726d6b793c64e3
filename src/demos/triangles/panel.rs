//! The card that asks and answers, and the table of marks.

use egui::{Event, RichText};

use super::{
    Triangles, TrianglesAction, TrianglesState,
    sim::{Marks, Quiz},
};
use crate::{
    algorithms::triangles::{Question, Rule},
    shell::prelude::*,
};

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
            working(ui, question, size - 1.0);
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
        let started = ui.input(|input| number_in(&input.events));
        if !started.is_empty() {
            *typed += &started;
            field.request_focus();
        }
    }
    (is_free || field.has_focus()) && ui.input(|input| input.key_pressed(Key::Enter))
}

/// All that was typed from the first digit on, since a slow frame may bring several keys at once.
fn number_in(events: &[Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Text(text) => Some(text.chars()),
        _ => None,
    });
    texts
        .flatten()
        .skip_while(|letter| !letter.is_ascii_digit())
        .collect()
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

fn working(ui: &mut Ui, question: &Question, size: f32) {
    let [formula, figures] = &question.working;
    let answer = question.wanted.show(question.answer);
    for line in [
        format!("{:?} rule:  {formula}", question.rule),
        format!("{figures} =\u{a0}{answer}"),
    ] {
        ui.label(RichText::new(line).size(size));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_of_an_answer_is_lost_in_a_slow_frame() {
        let events = ["p", "4", "8", ",", "9"].map(|text| Event::Text(text.into()));
        assert_eq!(number_in(&events), "48,9");
    }
}
