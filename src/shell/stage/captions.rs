//! The text on the stage: labels and the legend.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, pos2, vec2};

use super::Stage;
use crate::shell::{theme, widgets};

const SWATCH_WIDTH: f32 = 22.0;
const ROW_HEIGHT: f32 = 22.0;
const PADDING: f32 = 10.0;

/// Text at a place on the stage.
pub struct Label {
    at: Vec2,
    text: String,
    size: f32,
    colour: Color32,
    anchor: Align2,
    bold: bool,
    backed: bool,
}

impl Label {
    pub(super) fn new(at: Vec2, text: String) -> Self {
        Self {
            at,
            text,
            size: theme::TEXT_SIZE,
            colour: theme::TEXT,
            anchor: Align2::CENTER_CENTER,
            bold: false,
            backed: false,
        }
    }

    /// In points.
    pub fn size(&mut self, size: f32) -> &mut Self {
        // Each distinct size takes room in the font's texture.
        self.size = size.round().clamp(1.0, 160.0);
        self
    }

    /// Writes it in this colour.
    pub fn colour(&mut self, colour: Color32) -> &mut Self {
        self.colour = colour;
        self
    }

    /// Which part of the text sits on the point.
    pub fn anchor(&mut self, anchor: Align2) -> &mut Self {
        self.anchor = anchor;
        self
    }

    /// Moves it on the screen, in points.
    pub fn nudge(&mut self, by: Vec2) -> &mut Self {
        self.at += by;
        self
    }

    /// Writes it in bold.
    pub fn bold(&mut self) -> &mut Self {
        self.bold = true;
        self
    }

    /// Puts a dark plate behind it, for a busy background.
    pub fn backed(&mut self) -> &mut Self {
        self.backed = true;
        self
    }

    fn paint(&self, painter: &egui::Painter, stage: Rect) {
        let at = stage.min + vec2(self.at.x, self.at.y);
        if !stage.expand(200.0).contains(at) {
            return;
        }
        let font = if self.bold {
            theme::bold(self.size)
        } else {
            theme::font(self.size)
        };
        let galley = painter.layout_no_wrap(self.text.clone(), font, self.colour);
        let place = self.anchor.anchor_size(at, galley.size());
        if self.backed {
            painter.rect_filled(place.expand2(vec2(6.0, 3.0)), 4.0, theme::floating().fill);
        }
        painter.galley(place.min, galley, self.colour);
    }
}

pub fn show_labels(stage: &Stage, ui: &Ui) {
    for label in &stage.labels {
        label.paint(ui.painter(), ui.max_rect());
    }
}

/// A corner on the right in which a card of this size hides neither another card nor the subject.
fn free_corner(stage: &Stage, area: Rect, size: egui::Vec2) -> Option<Rect> {
    let corners = [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM]
        .map(|corner| corner.align_size_within_rect(size, area.shrink(16.0)));
    let is_free = |card: &Rect| {
        let on_window = |point: Vec2| area.min + vec2(point.x, point.y);
        let mut taken = stage.cards.iter().chain(&stage.subject);
        !taken.any(|part| {
            card.intersects(Rect::from_min_max(on_window(part.min), on_window(part.max)))
        })
    };
    let regardless = stage.subject.is_none().then_some(corners[0]);
    corners.into_iter().find(is_free).or(regardless)
}

/// A card in a corner of a 3D view, or a strip under a flat one.
pub fn show_legend(stage: &mut Stage, ui: &Ui) {
    let (painter, area) = (ui.painter(), ui.max_rect());
    let lay_out = |text: &String| {
        painter.layout_no_wrap(text.clone(), theme::font(theme::TEXT_SIZE), theme::TEXT)
    };
    let entries: Vec<_> = stage
        .legend
        .iter()
        .map(|(swatch, text)| (*swatch, lay_out(text)))
        .collect();
    let width = |galley: &egui::Galley| SWATCH_WIDTH + 6.0 + galley.size().x + 2.0 * PADDING;

    let is_strip = stage.lens.is_flat || stage.is_shared;
    // Entries flow into rows of this width, so a width of nothing makes a column.
    let row_width = if is_strip {
        area.width() - 2.0 * PADDING
    } else {
        0.0
    };
    let mut places = Vec::new();
    let (mut cursor, mut size) = (egui::Vec2::ZERO, egui::Vec2::ZERO);
    for (_, galley) in &entries {
        if cursor.x > 0.0 && cursor.x + width(galley) > row_width {
            cursor = vec2(0.0, cursor.y + ROW_HEIGHT);
        }
        places.push(cursor);
        cursor.x += width(galley);
        size = size.max(cursor + vec2(0.0, ROW_HEIGHT + PADDING));
    }
    stage.legend_height = size.y;
    let card = match is_strip {
        true => {
            Some(Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 8.0), size))
        }
        false => free_corner(stage, area, size),
    };
    let Some(card) = card.filter(|_| !entries.is_empty()) else {
        return;
    };
    widgets::cover(ui, card);
    painter.rect_filled(card, 8.0, theme::floating().fill);
    for ((swatch, galley), place) in entries.into_iter().zip(places) {
        let left = card.min + place + vec2(PADDING, (PADDING + ROW_HEIGHT) / 2.0);
        swatch.paint(painter, left + vec2(SWATCH_WIDTH / 2.0, 0.0));
        let corner = pos2(left.x + SWATCH_WIDTH + 6.0, left.y - galley.size().y / 2.0);
        painter.galley(corner, galley, theme::TEXT);
    }
}
