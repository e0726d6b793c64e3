//! The card on the stage that holds the tools and the colours.

use egui::{Sense, Stroke, StrokeKind, vec2};

use super::{
    CubesSetup, Look,
    tools::{Hand, PALETTE, Tool, tint},
};
use crate::shell::prelude::*;

/// In points: the most from one colour to the next, and the room round the card.
const PITCH: f32 = 37.0;
const MARGIN: f32 = 8.0;
const TOOLS_WIDTH: f32 = 210.0;

pub fn show(ui: &mut Ui, hand: &mut Hand, setup: &CubesSetup) {
    let room = (ui.max_rect().width() - 4.0 * MARGIN).max(0.0);
    // Edges have no colour.
    let colours = match setup.look {
        Look::Wire => 0.0,
        Look::Outline | Look::Solid => (PITCH * PALETTE.len() as f32).min(room),
    };
    let is_one_line = TOOLS_WIDTH + MARGIN + colours <= room;
    let width = match is_one_line {
        true => TOOLS_WIDTH + MARGIN + colours,
        false => colours,
    };
    let corner = Vec2::new((room - width) / 2.0 + MARGIN, MARGIN);
    let place = Rect::from_corners(corner, corner + Vec2::X * (width + 2.0 * MARGIN));
    let frame = theme::floating().inner_margin(MARGIN);
    widgets::card(&mut widgets::page(ui, place), frame, |ui| {
        ui.spacing_mut().item_spacing = vec2(MARGIN, MARGIN / 2.0);
        if is_one_line {
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(TOOLS_WIDTH);
                    ui.add_space(4.0);
                    tools(ui, hand);
                });
                swatches(ui, hand, colours);
            });
        } else {
            tools(ui, hand);
            swatches(ui, hand, colours);
        }
        ui.vertical_centered(|ui| ui.label(widgets::dim(hint(ui, hand.tool))));
    });
}

fn hint(ui: &Ui, tool: Tool) -> String {
    let press = if widgets::has_touch_screen(ui.ctx()) {
        "Tap"
    } else {
        "Click"
    };
    let verb = format!("{tool:?}").to_lowercase();
    format!("{press} to {verb} a cube. Drag to turn.")
}

fn tools(ui: &mut Ui, hand: &mut Hand) {
    let buttons = [
        ("Add", "A click adds a cube (B takes the next tool)"),
        ("Paint", "A click gives a cube this colour"),
        (
            "Remove",
            "A click removes a cube, as a right click always does",
        ),
    ];
    if let Some(picked) = widgets::button_row(ui, &buttons, Some(hand.tool as usize)) {
        hand.tool = Tool::ALL[picked];
    }
}

/// Each bears the number of its key, and the one in hand has a frame.
fn swatches(ui: &mut Ui, hand: &mut Hand, width: f32) {
    if width == 0.0 {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (key, colour) in PALETTE {
            let size = vec2(width / PALETTE.len() as f32, PITCH);
            let (place, response) = ui.allocate_exact_size(size, Sense::click());
            let painter = ui.painter();
            painter.rect_filled(place.shrink(4.0), 4.0, tint(colour, Look::Solid));
            let font = theme::bold(theme::TEXT_SIZE);
            painter.text(
                place.center(),
                Align2::CENTER_CENTER,
                key.name(),
                font,
                theme::BACKGROUND,
            );
            if hand.colour == colour || response.has_focus() {
                painter.rect_stroke(
                    place,
                    7.0,
                    Stroke::new(2.0, theme::TEXT),
                    StrokeKind::Inside,
                );
            }
            if response.on_hover_text(format!("{colour:?}")).clicked() {
                hand.pick(colour);
            }
        }
    });
}
