//! A script's text in colours, with numbered lines and breakpoints.

use std::{collections::BTreeSet, sync::Arc};

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, Rect, Sense, Shape, TextBuffer, TextEdit, Ui, pos2,
    text::{LayoutJob, TextFormat},
    text_edit::TextEditOutput,
};

use crate::{
    lab::script::lexer::{self, Kind},
    shell::{theme, widgets},
};

/// In points.
const GUTTER: f32 = 46.0;
const LINE_HEIGHT: f32 = 19.0;
/// Text sits this far above the middle of its row.
const RAISED: f32 = 1.5;

pub(super) fn font() -> FontId {
    FontId::monospace(theme::TEXT_SIZE)
}

fn coloured(ui: &Ui, code: &str, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut append = |text, colour| {
        let format = TextFormat::simple(font(), colour);
        let (line_height, valign) = (Some(LINE_HEIGHT), egui::Align::Center);
        job.append(
            text,
            0.0,
            TextFormat {
                line_height,
                valign,
                ..format
            },
        );
    };
    append("", theme::TEXT);
    for token in lexer::tokens(code) {
        append(
            token.text,
            match token.kind {
                Kind::Comment => theme::DIM,
                Kind::Text => theme::GREEN,
                Kind::Number => theme::ORANGE,
                Kind::Keyword => theme::PINK,
                Kind::Word if code[token.end()..].starts_with('(') => theme::ACCENT,
                Kind::Word | Kind::Symbol | Kind::Space => theme::TEXT,
            },
        );
    }
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}

pub(super) fn show_still(ui: &mut Ui, code: &str) {
    theme::floating().fill(theme::BACKGROUND).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(coloured(ui, code.trim_end(), ui.available_width()));
    });
}

/// A line that stands out, with a sign beside it so that colour is not all it has.
#[derive(Clone, Copy)]
pub(super) struct Lit {
    pub line: u32,
    pub colour: Color32,
    pub sign: &'static str,
    /// It is scrolled to.
    pub is_new: bool,
}

impl Lit {
    pub fn fault(line: u32, is_new: bool) -> Self {
        let (colour, sign) = (theme::RED, "!");
        Self {
            line,
            colour,
            sign,
            is_new,
        }
    }
}

/// Fills the room. `adjust` has the last say in how the field behaves.
pub(super) fn show(
    ui: &mut Ui,
    text: &mut dyn TextBuffer,
    lit: Option<Lit>,
    breakpoints: &mut BTreeSet<u16>,
    adjust: impl for<'a> FnOnce(TextEdit<'a>) -> TextEdit<'a>,
) -> Option<TextEditOutput> {
    let room = ui.available_rect_before_wrap();
    ui.painter()
        .rect_filled(room, theme::CORNER, theme::BACKGROUND);
    let mut shown = None;
    widgets::scrolled(ui, "listing", |ui| {
        let behind = ui.painter().add(Shape::Noop);
        let mut layouter =
            |ui: &Ui, text: &dyn TextBuffer, width| coloured(ui, text.as_str(), width);
        let margin = egui::Margin {
            left: 4,
            right: 8,
            top: 6,
            bottom: 6,
        };
        let field = TextEdit::multiline(text)
            .font(font())
            .frame(egui::Frame::new().inner_margin(margin))
            .desired_width(f32::INFINITY)
            .min_size(egui::vec2(0.0, (room.height() - 1.0).max(0.0)))
            .desired_rows(1)
            .layouter(&mut layouter);
        let row = ui.horizontal_top(|ui| {
            ui.add_space(GUTTER);
            adjust(field).show(ui)
        });
        let lines = lines(&row.inner, room);
        number(ui, &lines, lit, breakpoints);
        if let Some(Lit {
            line,
            colour,
            is_new,
            ..
        }) = lit
            && let Some(&rect) = lines.get(line.saturating_sub(1) as usize)
        {
            ui.painter().set(
                behind,
                Shape::rect_filled(rect, 0.0, theme::BACKGROUND.lerp_to_gamma(colour, 0.2)),
            );
            if is_new {
                let around = rect.expand2(egui::vec2(0.0, LINE_HEIGHT));
                ui.scroll_to_rect_animation(around, None, egui::style::ScrollAnimation::none());
            }
        }
        shown = Some(row.inner);
    });
    shown
}

/// Each from one edge of the room to the other. A long line has several rows.
fn lines(field: &TextEditOutput, room: Rect) -> Vec<Rect> {
    let lines = field
        .galley
        .rows
        .split_inclusive(|row| row.ends_with_newline);
    let rect = |rows: &[egui::epaint::text::PlacedRow]| {
        let (top, bottom) = (rows[0].rect().min.y, rows[rows.len() - 1].rect().max.y);
        Rect::from_x_y_ranges(room.x_range(), top..=bottom)
            .translate(egui::vec2(0.0, field.galley_pos.y))
    };
    lines.map(rect).collect()
}

fn number(ui: &Ui, lines: &[Rect], lit: Option<Lit>, breakpoints: &mut BTreeSet<u16>) {
    breakpoints.retain(|&line| usize::from(line) <= lines.len());
    let visible = (1..=u16::MAX)
        .zip(lines)
        .filter(|&(_, &rect)| ui.is_rect_visible(rect));
    for (line, rect) in visible {
        let gutter = rect.with_max_x(rect.min.x + GUTTER);
        let response = ui.interact(gutter, ui.id().with(line), Sense::CLICK);
        if response.clicked() && !breakpoints.remove(&line) {
            breakpoints.insert(line);
        }
        let (painter, middle) = (ui.painter(), rect.min.y + LINE_HEIGHT / 2.0 - RAISED);
        let spot = pos2(gutter.min.x + 9.0, middle);
        if breakpoints.contains(&line) {
            painter.circle_filled(spot, 5.5, theme::RED);
        } else if response.hovered() {
            painter.circle_stroke(spot, 5.0, (1.0, theme::RED));
        }
        let lit = lit.filter(|lit| lit.line == u32::from(line));
        if let Some(Lit { sign, colour, .. }) = lit {
            let colour = if breakpoints.contains(&line) {
                theme::TEXT
            } else {
                colour
            };
            painter.text(
                spot,
                Align2::CENTER_CENTER,
                sign,
                theme::bold(theme::TEXT_SIZE),
                colour,
            );
        }
        let (at, colour) = (
            pos2(gutter.max.x - 4.0, middle),
            lit.map_or(theme::DIM, |_| theme::TEXT),
        );
        painter.text(at, Align2::RIGHT_CENTER, line, font(), colour);
        response.on_hover_text("A breakpoint, which Step through can run to");
    }
}
