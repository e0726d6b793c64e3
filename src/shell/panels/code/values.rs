//! What the debugger can see at one step: variables, boards and the call stack.

use bevy_egui::egui::{self, Align2, Rect, RichText, Sense, Ui, text::LayoutJob, vec2};

use super::{listing::font, pursuit::Pursuit};
use crate::{
    algorithms::games::Side,
    lab::script::{
        Fault,
        picture::{Picture, Piece},
        shown::Shown,
        tracer::{Frame, Snapshot},
    },
    shell::{theme, widgets},
};

/// In points: the least width with room for the calls beside the variables.
const ROOM_FOR_COLUMNS: f32 = 440.0;
const BOARD_HEIGHT: f32 = 78.0;

pub(super) fn show(ui: &mut Ui, pursuit: &mut Pursuit, fault: Option<&Fault>) {
    let mut jump = None;
    widgets::scrolled(ui, "values", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let trouble = fault
            .map(|it| &it.message)
            .or(pursuit.failure.as_ref().map(|it| &it.reason));
        if let Some(trouble) = trouble {
            ui.label(RichText::new(trouble).color(theme::RED));
        }
        let Some(now) = pursuit.snapshot(0) else {
            return;
        };
        let before = pursuit
            .snapshot(1)
            .filter(|it| it.calls.len() == now.calls.len());
        let boards = now
            .variables
            .iter()
            .filter_map(|(name, it)| Some((name, it.picture.as_ref()?)));
        let boards = |ui: &mut Ui| boards.for_each(|(name, picture)| board(ui, name, picture));
        let room = ui.available_width();
        if room < ROOM_FOR_COLUMNS {
            variables(ui, now, before);
            ui.horizontal_wrapped(boards);
            jump = calls(ui, now);
            return;
        }
        ui.horizontal_top(|ui| {
            ui.vertical(boards);
            ui.columns_const(|[left, right]| {
                variables(left, now, before);
                jump = calls(right, now);
            });
        });
    });
    pursuit.at = jump.unwrap_or(pursuit.at);
}

fn heading(ui: &mut Ui, title: &str) {
    ui.label(widgets::strong(title.to_uppercase()).color(theme::DIM));
}

fn variables(ui: &mut Ui, now: &Snapshot, before: Option<&Snapshot>) {
    heading(ui, "Variables");
    if let Some(returned) = &now.returned {
        value(ui, "returns", returned, true);
    }
    for variable @ (name, shown) in now.variables.iter().filter(|(_, it)| it.picture.is_none()) {
        value(
            ui,
            name,
            shown,
            before.is_some_and(|it| !it.variables.contains(variable)),
        );
    }
    for (title, all) in [("Constants", &now.constants), ("Memory", &now.memory)] {
        if !all.is_empty() {
            heading(ui, title);
            ui.push_id(title, |ui| {
                all.iter().for_each(|(name, it)| value(ui, name, it, false))
            });
        }
    }
}

/// Gives the step of a call that was clicked.
fn calls(ui: &mut Ui, now: &Snapshot) -> Option<usize> {
    heading(ui, "Call stack");
    ui.spacing_mut().button_padding = vec2(4.0, 1.0);
    let mut clicked = None;
    for (depth, Frame { call, step, line }) in now.calls.iter().rev().enumerate() {
        let text = RichText::new(format!("{line}: {call}")).font(font());
        let button = ui.add(egui::Button::selectable(depth == 0, text).truncate());
        let help = format!("{call}, at line {line}. Click to go back to it there.");
        clicked = clicked.or(button.on_hover_text(help).clicked().then_some(*step));
    }
    if !now.prints.is_empty() {
        heading(ui, "Printed");
        for text in &now.prints {
            ui.label(RichText::new(text).font(font()));
        }
    }
    clicked
}

fn value(ui: &mut Ui, name: &str, shown: &Shown, has_changed: bool) {
    if let Some(picture) = &shown.picture {
        return board(ui, name, picture);
    }
    let colour = if has_changed {
        theme::YELLOW
    } else {
        theme::TEXT
    };
    let mut line = LayoutJob::default();
    line.append(name, 0.0, egui::TextFormat::simple(font(), theme::DIM));
    line.append(&shown.text, 10.0, egui::TextFormat::simple(font(), colour));
    if shown.parts.is_empty() {
        ui.label(line);
        return;
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    egui::CollapsingHeader::new(line)
        .id_salt(name)
        .show(ui, |ui| {
            for (name, part) in &shown.parts {
                value(ui, name, part, false);
            }
        });
    ui.style_mut().wrap_mode = None;
}

fn board(ui: &mut Ui, name: &str, picture: &Picture) {
    let columns = usize::from(picture.width.max(1));
    let rows = picture.cells.len().div_ceil(columns) as f32;
    let has_numbers = picture.cells.iter().any(|it| matches!(it, Piece::Tile(_)));
    let cell = (BOARD_HEIGHT / rows).clamp(if has_numbers { 22.0 } else { 9.0 }, 26.0);
    let size = vec2(columns as f32, rows) * cell;
    let (rect, _) = ui.allocate_exact_size(size + vec2(0.0, 22.0), Sense::hover());
    let painter = ui.painter_at(rect.expand(2.0));
    painter.text(rect.min, Align2::LEFT_TOP, name, font(), theme::DIM);
    let plate = Rect::from_min_size(rect.min + vec2(0.0, 19.0), size);
    painter.rect_filled(plate.expand(1.0), 3.0, theme::LINE);
    let colour = |side| {
        if side == Side::A {
            theme::ORANGE
        } else {
            theme::ACCENT
        }
    };
    for (index, &piece) in picture.cells.iter().enumerate() {
        let place = vec2(
            (index % columns) as f32 + 0.5,
            (index / columns) as f32 + 0.5,
        );
        let at = plate.min + place * cell;
        let square = Rect::from_center_size(at, egui::Vec2::splat(cell - 2.0));
        let write = |text: String, fill, colour| {
            painter.rect_filled(square, 2.0, fill);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                text,
                theme::bold(theme::TEXT_SIZE),
                colour,
            );
        };
        match piece {
            Piece::Hole => _ = painter.circle_filled(at, cell * 0.42, theme::BACKGROUND),
            Piece::Disc(Side::A) => _ = painter.circle_filled(at, cell * 0.42, colour(Side::A)),
            Piece::Disc(side) => {
                _ = painter.rect_filled(square.shrink(0.5), cell * 0.2, colour(side))
            }
            Piece::Blank => write(String::new(), theme::BACKGROUND, theme::TEXT),
            Piece::Mark(side) => write(
                ["X", "O"][side as usize].to_owned(),
                theme::BACKGROUND,
                colour(side),
            ),
            Piece::Tile(number) => write(number.to_string(), theme::CARD, theme::TEXT),
        }
        if picture.latest == Some(index as u16) {
            painter.rect_stroke(
                square,
                cell * 0.25,
                (1.5, theme::TEXT),
                egui::StrokeKind::Outside,
            );
        }
    }
}
