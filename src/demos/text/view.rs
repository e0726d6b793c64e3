//! The typing line, the words on offer, the passage, and taking in another text.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextFormat};

use super::{
    Text, TextAction, TextState,
    offers::{self, ROW},
    sim::{Author, Learnt, quoted},
};
use crate::{
    algorithms::markov::{Corpus, Model, Token, prose},
    shell::prelude::*,
};

const BARS: usize = 6;
/// Only the end of a longer passage is shown.
const SHOWN_TOKENS: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.show::<Text>()
        .resource::<Desk>()
        .on_input(take_paste)
        .on_draw(legend)
        .overlay(page)
        .details(own_text);
}

#[derive(Resource, Default)]
struct Desk {
    typed: String,
    /// A text to learn from, not yet handed over.
    draft: String,
}

impl Desk {
    /// The finished words, and the beginning of the one being typed.
    fn split(&self) -> (&str, &str) {
        let is_within_word = |letter: char| {
            !letter.is_whitespace() && (!letter.is_ascii_punctuation() || letter == '\'')
        };
        self.typed
            .split_at(self.typed.trim_end_matches(is_within_word).len())
    }

    fn accept(&mut self, model: &Model, tokens: &[Token]) {
        let finished = self.split().0.trim_end();
        let starts_sentence = model
            .corpus
            .context_of(finished)
            .last()
            .is_some_and(|&last| Corpus::is_stop(last));
        self.typed.truncate(finished.len());
        prose(&model.corpus, tokens, starts_sentence, &mut self.typed);
        self.typed.push(' ');
    }
}

fn learn_from(text: String, controls: &mut Controls) {
    controls.edit::<Text>(|setup| (setup.text, setup.corpus) = (text, None));
}

fn take_paste(mut input: ResMut<StageInput>, mut controls: ResMut<Controls>) {
    input
        .pasted
        .take()
        .into_iter()
        .for_each(|text| learn_from(text, &mut controls));
}

fn legend(mut stage: ResMut<Stage>, author: Single<&Author>) {
    stage.legend(Swatch::Line(theme::ACCENT), "wider is likelier");
    stage.legend(Swatch::Text("ab", theme::ORANGE), "the latest word");
    if author.writer.repeating().is_some() {
        stage.legend(Swatch::Line(theme::PINK), "the loop");
    }
}

fn page(
    InMut(ui): InMut<Ui>,
    mut desk: ResMut<Desk>,
    mut controls: ResMut<Controls>,
    author: Single<&Author>,
    learnt: Res<Learnt>,
    state: Res<State<TextState>>,
    stage: Res<Stage>,
) {
    let (model, mut ui) = (&*learnt.0, widgets::page(ui, stage.room()));
    // With nothing typed, the offers are those that the author is choosing from.
    let (history, beginning) = match desk.split() {
        ("", "") => (
            author
                .writer
                .history()
                .iter()
                .rev()
                .take(model.context())
                .rev()
                .copied()
                .collect(),
            String::new(),
        ),
        (finished, beginning) => (model.corpus.context_of(finished), beginning.to_owned()),
    };
    let offers = offers::offers(model, &history, &beginning, BARS);
    let field = egui::Id::new("typing");
    let tabbed = ui.memory(|memory| memory.has_focus(field))
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Tab));
    if typing_line(&mut ui, field, &mut desk.typed) {
        controls.act(TextAction::WriteAfter(std::mem::take(&mut desk.typed)));
        controls.send(Request::Play);
    }

    ui.label(widgets::dim(match model.followers(&history).matched {
        _ if offers.is_empty() => {
            format!("No word that starts with “{beginning}” came next in the text.")
        }
        0 => "That word is not in the text, so these are the commonest of all:".to_owned(),
        matched => format!(
            "After {}:",
            quoted(model, &history[history.len() - matched..])
        ),
    }));
    let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), BARS as f32 * ROW));
    let (left, right) = area.split_left_right_at_fraction(0.42);
    let picked = offers::bars(&ui, left, model, &offers)
        .or(offers.first().filter(|_| tabbed).map(|offer| offer.token));
    let walked = offers::graph(
        &ui,
        right.shrink2(egui::vec2(12.0, 0.0)),
        model,
        &history,
        &offers,
    );
    if let Some(tokens) = walked.or(picked.map(|token| vec![token])) {
        if desk.typed.is_empty() {
            desk.accept(
                model,
                &history[history
                    .iter()
                    .rposition(|&token| Corpus::is_stop(token))
                    .map_or(0, |stop| stop + 1)..],
            );
        }
        desk.accept(model, &tokens);
        let mut editing = egui::TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
        editing
            .cursor
            .set_char_range(Some(CCursorRange::one(CCursor::new(
                desk.typed.chars().count(),
            ))));
        editing.store(ui.ctx(), field);
        ui.memory_mut(|memory| memory.request_focus(field));
    }

    ui.separator();
    let job = passage(&author, model, *state == TextState::Finished);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(&mut ui, |ui| {
            ui.add(egui::Label::new(job).selectable(true));
        });
}

/// Gives whether the person asked for a passage that goes on from it.
fn typing_line(ui: &mut Ui, id: egui::Id, typed: &mut String) -> bool {
    let line = |ui: &mut Ui| {
        let clicked = ui
            .button("Write on")
            .on_hover_text("Write a passage from here (Enter)")
            .clicked();
        let field = egui::TextEdit::singleline(typed)
            .id(id)
            .font(theme::font(17.0))
            .hint_text("Type here, and Tab takes the first word");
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

/// With the latest word, or the latest time round a loop, picked out.
fn passage(author: &Author, model: &Model, is_finished: bool) -> LayoutJob {
    let written = author.writer.written();
    let first = written.len().saturating_sub(SHOWN_TOKENS) / 500 * 500;
    let looping = author.writer.repeating().map(<[_]>::len);
    let marked = written
        .len()
        .saturating_sub(looping.unwrap_or(1))
        .max(first);
    let set_out = |tokens: &[Token]| {
        let mut text = if first == 0 {
            author.prompt.clone()
        } else {
            "…".to_owned()
        };
        prose(
            &model.corpus,
            tokens,
            author.starts_sentence(first),
            &mut text,
        );
        text
    };
    let (plain, whole) = (set_out(&written[first..marked]), set_out(&written[first..]));

    let format = |color| TextFormat {
        font_id: theme::font(17.0),
        color,
        line_height: Some(25.0),
        ..default()
    };
    let latest = match looping {
        Some(_) => TextFormat {
            underline: egui::Stroke::new(2.0, theme::PINK),
            ..format(theme::PINK)
        },
        None => format(theme::ORANGE),
    };
    let mut job = LayoutJob::default();
    job.append(&plain, 0.0, format(theme::TEXT));
    job.append(&whole[plain.len()..], 0.0, latest);
    if is_finished {
        job.append(
            model.corpus.spelling(model.corpus.last_stop()),
            0.0,
            format(theme::TEXT),
        );
    }
    job
}

fn own_text(InMut(ui): InMut<Ui>, mut desk: ResMut<Desk>, mut controls: ResMut<Controls>) {
    egui::ScrollArea::vertical()
        .id_salt("draft")
        .max_height(90.0)
        .show(ui, |ui| {
            let field =
                egui::TextEdit::multiline(&mut desk.draft).hint_text("Or paste a text here");
            ui.add(field.desired_rows(2).desired_width(f32::INFINITY));
        });
    if !desk.draft.is_empty()
        && widgets::button_row(ui, &[("Learn from this", "")], Some(0)).is_some()
    {
        learn_from(std::mem::take(&mut desk.draft), &mut controls);
    }
}
