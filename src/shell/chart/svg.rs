//! egui's shapes as SVG, in which text stays text.

use bevy_egui::egui::{
    self, Color32, FontFamily, Pos2, Shape,
    epaint::{ClippedShape, ColorMode, TextShape},
};
use itertools::Itertools;

use crate::lab::words::escaped;

pub(super) fn of(shapes: &[ClippedShape], egui::Vec2 { x, y }: egui::Vec2, title: &str) -> String {
    let elements = shapes
        .iter()
        .map(|clipped| element(&clipped.shape))
        .join("");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\" \
         font-family=\"Inter, Arial, sans-serif\" stroke-linejoin=\"round\">\n<title>{}</title>\n{elements}</svg>\n",
        escaped(title)
    )
}

fn paint(colour: Color32) -> String {
    match colour.to_srgba_unmultiplied() {
        [.., 0] => "none".to_owned(),
        [red, green, blue, 255] => format!("#{red:02x}{green:02x}{blue:02x}"),
        [red, green, blue, alpha] => {
            format!("rgba({red},{green},{blue},{:.2})", f32::from(alpha) / 255.0)
        }
    }
}

fn style(fill: Color32, width: f32, stroke: Color32) -> String {
    format!(
        "fill=\"{}\" stroke=\"{}\" stroke-width=\"{width}\"",
        paint(fill),
        paint(stroke)
    )
}

fn polyline(points: &[Pos2], is_closed: bool, style: &str) -> String {
    let points = points
        .iter()
        .map(|Pos2 { x, y }| format!("{x:.1},{y:.1}"))
        .join(" ");
    format!(
        "<{} points=\"{points}\" {style}/>\n",
        if is_closed { "polygon" } else { "polyline" }
    )
}

/// A chart is made of these alone.
fn element(shape: &Shape) -> String {
    match shape {
        Shape::Vec(shapes) => shapes.iter().map(element).join(""),
        Shape::LineSegment { points, stroke } => polyline(
            points,
            false,
            &style(Color32::TRANSPARENT, stroke.width, stroke.color),
        ),
        Shape::Path(path) => {
            let stroke = match path.stroke.color {
                ColorMode::Solid(colour) => colour,
                ColorMode::UV(_) => Color32::GRAY,
            };
            polyline(
                &path.points,
                path.closed,
                &style(path.fill, path.stroke.width, stroke),
            )
        }
        Shape::Circle(it) => {
            let (Pos2 { x, y }, style) =
                (it.center, style(it.fill, it.stroke.width, it.stroke.color));
            format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{}\" {style}/>\n",
                it.radius
            )
        }
        Shape::Rect(it) => {
            let corners = [
                it.rect.left_top(),
                it.rect.right_top(),
                it.rect.right_bottom(),
                it.rect.left_bottom(),
            ];
            polyline(
                &corners,
                true,
                &style(it.fill, it.stroke.width, it.stroke.color),
            )
        }
        Shape::Text(text) => rows(text),
        _ => String::new(),
    }
}

fn rows(text: &TextShape) -> String {
    let Some(format) = text
        .galley
        .job
        .sections
        .first()
        .map(|section| &section.format)
    else {
        return String::new();
    };
    let weight = if format.font_id.family == FontFamily::Proportional {
        400
    } else {
        600
    };
    let (Pos2 { x, y }, degrees, size) = (text.pos, text.angle.to_degrees(), format.font_id.size);
    let row = |row: &egui::epaint::text::PlacedRow| {
        let start = row.pos + row.glyphs.first()?.pos.to_vec2();
        let ink =
            Some(row.visuals.mesh.vertices.first()?.color).filter(|it| *it != Color32::PLACEHOLDER);
        Some(format!(
            "<text transform=\"translate({x:.1} {y:.1}) rotate({degrees:.0})\" x=\"{:.1}\" y=\"{:.1}\" font-size=\"{size}\" \
             font-weight=\"{weight}\" fill=\"{}\">{}</text>\n",
            start.x,
            start.y,
            paint(
                text.override_text_color
                    .or(ink)
                    .unwrap_or(text.fallback_color)
            ),
            escaped(&row.text())
        ))
    };
    text.galley.rows.iter().filter_map(row).collect()
}
