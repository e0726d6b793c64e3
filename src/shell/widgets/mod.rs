//! The small controls that the shell and the demos' panels are made of.

mod card;
mod charts;
pub mod drafts;
mod entry;
mod finger;
mod record;
mod slider;
mod swatch;
mod tabs;
mod vector;

use bevy_egui::egui::{
    self, Button, Color32, Layout, Popup, PopupCloseBehavior, Response, RichText, Ui, vec2,
};

pub use self::{
    card::{card, corner_card},
    charts::{PLOT_HEIGHT, axis_figure, axis_mark, plot, series, series_key, series_swatch},
    entry::{number_in, override_entry, text_entry, text_field},
    finger::has_touch_screen,
    record::record_field,
    slider::{Slider, track},
    swatch::Swatch,
    vector::vector,
};
pub(super) use self::{
    card::{cover, take_cards},
    finger::{expect_fingers, is_finger, scrolled},
    tabs::tabs,
};
use super::theme;
use crate::{algorithms::progress::Progress, lab::words::grouped};

/// A heading over a run of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    let text = RichText::new(title.to_uppercase()).font(theme::bold(theme::TEXT_SIZE));
    ui.label(text.color(theme::DIM));
}

/// Text in bold.
pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(theme::TEXT_SIZE))
}

/// Text that matters less.
pub fn dim(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::DIM)
}

/// Text whose parts in backticks are code.
pub fn with_code(text: &str) -> egui::text::LayoutJob {
    let fonts = [
        theme::font(theme::TEXT_SIZE),
        egui::FontId::monospace(theme::TEXT_SIZE),
    ];
    let mut job = egui::text::LayoutJob::default();
    for (part, font) in text.split('`').zip(fonts.into_iter().cycle()) {
        let mut format = egui::TextFormat::simple(font, theme::TEXT);
        if format.font_id.family == egui::FontFamily::Monospace {
            format.background = theme::CARD;
        }
        job.append(part, 0.0, format);
    }
    job
}

/// A button that is filled with the accent colour while `lit`.
pub fn lit_button(text: &str, lit: bool) -> Button<'static> {
    if lit {
        Button::new(strong(text).color(theme::BACKGROUND)).fill(theme::ACCENT)
    } else {
        Button::new(text.to_owned())
    }
}

/// Buttons across the panel, with their help. Gives the one that was clicked.
pub fn button_row(ui: &mut Ui, buttons: &[(&str, &str)], lit: Option<usize>) -> Option<usize> {
    const GAP: f32 = 6.0;
    let room = ui.available_width() + GAP - GAP * buttons.len() as f32;
    let needs = buttons.iter().map(|(text, _)| text_width(ui, text) + 8.0);
    let widths = share_out(room, needs.collect());
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 2.0;
        let mut clicked = None;
        for (index, &(text, help)) in buttons.iter().enumerate() {
            let button = lit_button(text, lit == Some(index)).truncate();
            let response = ui.add_sized(vec2(widths[index].max(1.0), 28.0), button);
            if with_help(response, help).clicked() {
                clicked = Some(index);
            }
        }
        clicked
    });
    row.inner
}

/// Equal widths, unless that would cut one short: then each gets what it needs, and an equal part
/// of the rest.
fn share_out(room: f32, needs: Vec<f32>) -> Vec<f32> {
    let count = needs.len() as f32;
    let spare = room - needs.iter().sum::<f32>();
    let all_fit = needs.iter().all(|need| need * count <= room);
    let width = |need| {
        if all_fit {
            room / count
        } else {
            need + spare / count
        }
    };
    needs.into_iter().map(width).collect()
}

/// Of text on a lit button, in points.
pub fn text_width(ui: &Ui, text: &str) -> f32 {
    let font = theme::bold(theme::TEXT_SIZE);
    let galley = ui
        .painter()
        .layout_no_wrap(text.to_owned(), font, theme::TEXT);
    galley.size().x
}

/// A box to tick. Gives whether it changed.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str, help: &str) -> bool {
    let shown = ui.scope(|ui| {
        // Buttons have no edge, but an empty box would be hard to see without one.
        ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::DIM;
        ui.checkbox(on, label)
    });
    with_help(shown.inner, help).changed()
}

/// A name on the left, and whatever `add` shows on the right.
pub fn row<R>(
    ui: &mut Ui,
    name: impl Into<egui::WidgetText>,
    help: &str,
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    let sides = egui::Sides::new()
        .height(ui.spacing().interact_size.y)
        .shrink_left()
        .truncate();
    sides.show(ui, |ui| with_help(ui.label(name), help), add).1
}

/// A name and its value, on one close-set line.
pub fn readout(ui: &mut Ui, name: &str, value: impl Into<String>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        row(ui, dim(name), "", |ui| ui.label(strong(value)));
    });
}

/// Equal columns across the panel. The headings and the first column are dim.
pub fn table<const N: usize>(
    ui: &mut Ui,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    let grid = egui::Grid::new(headings.concat()).min_row_height(18.0);
    grid.min_col_width(ui.available_width() / N as f32 - 8.0)
        .show(ui, |ui| {
            headings
                .into_iter()
                .for_each(|heading| _ = ui.label(dim(heading)));
            for row in rows {
                ui.end_row();
                for (column, cell) in row.into_iter().enumerate() {
                    ui.label(if column == 0 { dim(cell) } else { cell.into() });
                }
            }
        });
}

/// Shows the help, if there is any, while the pointer rests on the control.
pub fn with_help(response: Response, help: &str) -> Response {
    if help.is_empty() {
        response
    } else {
        response.on_hover_text(help)
    }
}

/// A button that shows `text` and drops a list down.
pub fn dropdown(ui: &mut Ui, text: &str, width: f32, items: impl FnOnce(&mut Ui)) -> Response {
    let button = Button::new(text.to_owned()).right_text("▾").truncate();
    let size = vec2(width, ui.spacing().interact_size.y);
    let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
    let response = ui
        .allocate_ui_with_layout(size, layout, |ui| ui.add(button))
        .inner;
    let popup = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClick);
    popup.show(|ui| {
        ui.set_min_width(width);
        list(ui, items);
    });
    response
}

/// The items of a list that has dropped down. They scroll if the window is too low for them.
pub fn list<R>(ui: &mut Ui, items: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding = vec2(8.0, 4.0);
    if has_touch_screen(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 36.0;
    }
    let height = ui.ctx().content_rect().height() * 0.75;
    let scroll = egui::ScrollArea::vertical().max_height(height);
    scroll.min_scrolled_height(height).show(ui, items).inner
}

/// Long work under way, as a bar or a count. Gives whether Cancel was clicked.
pub fn progress(ui: &mut Ui, label: &str, progress: &Progress) -> bool {
    match (progress.fraction(), progress.done()) {
        (None, done @ 1..) => busy(ui, &format!("{label} · {}", grouped(done)), None),
        (fraction, _) => busy(ui, label, fraction),
    }
}

/// Like [`progress`], from a share of the work done.
pub fn busy(ui: &mut Ui, label: &str, fraction: Option<f32>) -> bool {
    ui.ctx().request_repaint();
    row(ui, label, "", |ui| {
        let cancelled = ui.button("Cancel").clicked();
        match fraction {
            Some(fraction) => {
                let bar = egui::ProgressBar::new(fraction).fill(theme::ACCENT);
                ui.add(
                    bar.desired_width(ui.available_width().min(400.0) / 3.0)
                        .desired_height(6.0),
                )
            }
            None => ui.spinner(),
        };
        cancelled
    })
}

/// From an overlay's `Ui`, one that covers just this part of the stage's screen.
pub fn page(overlay: &mut Ui, part: bevy::math::Rect) -> Ui {
    let corner = |point: bevy::math::Vec2| overlay.max_rect().min + vec2(point.x, point.y);
    let area = egui::Rect::from_min_max(corner(part.min), corner(part.max));
    overlay.new_child(egui::UiBuilder::new().max_rect(area))
}

/// A coloured dot in a line of text.
pub fn bullet(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), egui::Sense::hover());
    ui.painter().circle_filled(rect.center(), 5.0, colour);
}

/// A card for a message or for progress, with an edge of this colour.
pub fn notice<R>(ui: &mut Ui, edge: egui::Color32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = theme::floating()
        .fill(theme::CARD)
        .stroke(egui::Stroke::new(1.5, edge));
    let card = frame.show(ui, |ui| {
        ui.set_width((ui.ctx().content_rect().width() - 60.0).clamp(0.0, 460.0));
        add(ui)
    });
    card.inner
}
