//! The passage that is being written.

use egui::text::{LayoutJob, TextFormat};

use super::author::Author;
use crate::{
    algorithms::markov::{Model, Token, prose},
    shell::prelude::*,
};

/// Only the end of a longer passage is shown. Its start goes a stretch at a time, so that the lines
/// keep still.
const SHOWN_TOKENS: usize = 1500;
const DROPPED_TOKENS: usize = 500;

pub(super) fn show(ui: &mut Ui, author: &Author, model: &Model, is_finished: bool) {
    let size = (ui.available_width() / 44.0).round().clamp(17.0, 26.0);
    let job = set_in_type(author, model, is_finished, size);
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| ui.add(egui::Label::new(job).selectable(true)));
}

/// With the latest word, or the latest time round a loop, picked out.
fn set_in_type(author: &Author, model: &Model, is_finished: bool, size: f32) -> LayoutJob {
    let written = author.writer.written();
    let first = written.len().saturating_sub(SHOWN_TOKENS) / DROPPED_TOKENS * DROPPED_TOKENS;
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
        font_id: theme::font(size),
        color,
        line_height: Some((size * 1.45).round()),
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
    let picked_out = whole[plain.len()..].trim_start();
    job.append(
        &whole[..whole.len() - picked_out.len()],
        0.0,
        format(theme::TEXT),
    );
    job.append(picked_out, 0.0, latest);
    if is_finished {
        job.append(
            model.corpus.spelling(model.corpus.last_stop()),
            0.0,
            format(theme::TEXT),
        );
    }
    job
}
