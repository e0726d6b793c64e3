//! The small sample beside an entry of a legend.

use bevy_egui::egui::{self, Align2, Color32, Rect, Shape, Stroke, vec2};

use crate::shell::theme;

/// The sample beside a line of the legend.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Swatch {
    /// A solid stroke.
    Line(Color32),
    /// A dashed stroke.
    Dashed(Color32),
    /// A filled circle.
    Disc(Color32),
    /// A hollow circle.
    Ring(Color32),
    /// A filled square.
    Square(Color32),
    /// An outlined square.
    Frame(Color32),
    /// A character or two.
    Text(&'static str, Color32),
}

impl Swatch {
    /// Draws it, as large as in a legend.
    pub fn paint(self, painter: &egui::Painter, centre: egui::Pos2) {
        let ends = [centre - vec2(10.0, 0.0), centre + vec2(10.0, 0.0)];
        let square = Rect::from_center_size(centre, vec2(14.0, 14.0));
        let inside = egui::StrokeKind::Inside;
        match self {
            Self::Line(colour) => _ = painter.line_segment(ends, Stroke::new(3.0, colour)),
            Self::Dashed(colour) => painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(3.0, colour),
                4.0,
                4.0,
            )),
            Self::Disc(colour) => _ = painter.circle_filled(centre, 6.0, colour),
            Self::Ring(colour) => _ = painter.circle_stroke(centre, 5.5, Stroke::new(2.0, colour)),
            Self::Square(colour) => _ = painter.rect_filled(square, 3.0, colour),
            Self::Frame(colour) => {
                _ = painter.rect_stroke(square, 3.0, Stroke::new(2.0, colour), inside)
            }
            Self::Text(text, colour) => {
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    text,
                    theme::bold(theme::TEXT_SIZE),
                    colour,
                );
            }
        }
    }
}
