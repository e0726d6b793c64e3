//! The text on the stage: labels and the legend.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, pos2, vec2};

use super::Stage;
use crate::shell::{theme, widgets};

const SWATCH_WIDTH: f32 = 22.0;
const ROW_HEIGHT: f32 = 22.0;
const PADDING: f32 = 10.0;
/// On a stage that is narrow, or lower than this in points, a long legend starts folded.
const LOW_STAGE: f32 = 320.0;
/// The most of such a stage's height that a legend may take.
const LEGEND_SHARE: f32 = 0.14;

/// Text at a place on the stage.
pub struct Label {
    at: Vec2,
    text: String,
    size: f32,
    colour: Color32,
    anchor: Align2,
    bold: bool,
    backed: bool,
    kept_whole: bool,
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
            kept_whole: false,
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

    /// Wraps it and moves it as far as need be for all of it to be on the stage.
    pub fn kept_whole(&mut self) -> &mut Self {
        self.kept_whole = true;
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
        let room = match self.kept_whole {
            true => stage.shrink(PADDING),
            false => Rect::EVERYTHING,
        };
        let galley = painter.layout(self.text.clone(), font, self.colour, room.width());
        let place = self.anchor.anchor_size(at, galley.size());
        let corner = place.min.min(room.max - place.size()).max(room.min);
        let place = Rect::from_min_size(corner, place.size());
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

/// Shows the button that a legend is folded into. Gives where its card goes, while it is unfolded.
fn unfolded_card(ui: &mut Ui, size: egui::Vec2) -> Option<Rect> {
    let (id, area) = (
        egui::Id::new("legend is unfolded"),
        ui.max_rect().shrink(6.0),
    );
    let place = Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(76.0, 28.0), area);
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_open = was_open
        ^ ui.place(place, widgets::lit_button("Legend", was_open))
            .clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    is_open.then(|| Align2::RIGHT_BOTTOM.anchor_size(place.right_top() - vec2(0.0, 4.0), size))
}

/// A card in a corner of a 3D view, or a strip under a flat one.
pub fn show_legend(stage: &mut Stage, ui: &mut Ui, can_fold: bool) {
    let (painter, area) = (&ui.painter().clone(), ui.max_rect());
    let lay_out = |text: &String| {
        let widest = area.width() - SWATCH_WIDTH - 6.0 - 4.0 * PADDING;
        painter.layout(
            text.clone(),
            theme::font(theme::TEXT_SIZE),
            theme::TEXT,
            widest.max(200.0),
        )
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
            cursor = vec2(0.0, size.y - PADDING);
        }
        places.push(cursor);
        cursor.x += width(galley);
        size = size.max(cursor + vec2(0.0, galley.rows.len() as f32 * ROW_HEIGHT + PADDING));
    }
    let is_small = stage.is_narrow() || area.height() < LOW_STAGE;
    let folds =
        can_fold && is_small && size.y > (area.height() * LEGEND_SHARE).max(ROW_HEIGHT + PADDING);
    stage.legend_height = if folds { ROW_HEIGHT } else { size.y };
    let card = match is_strip {
        _ if folds => unfolded_card(ui, size),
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
        let line = galley.size().y / galley.rows.len() as f32;
        let corner = pos2(left.x + SWATCH_WIDTH + 6.0, left.y - line / 2.0);
        painter.galley(corner, galley, theme::TEXT);
    }
}
