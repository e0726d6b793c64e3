//! A trial's table: for each opponent, the results and a bar for the score's interval.

use egui::{Rect, Sense, Stroke, pos2, vec2};

use super::Row;
use crate::{
    algorithms::soccer::standing::{Standing, Verdict},
    shell::prelude::*,
};

/// In points.
const LINE: f32 = 19.0;
const PADDING: f32 = 4.0;
/// The headings of the columns after the opponent's, with their least widths in points.
const COLUMNS: [(&str, f32); 4] = [
    ("Won", 32.0),
    ("Drawn", 50.0),
    ("Lost", 36.0),
    ("Score", 106.0),
];

/// The columns have those widths on a line this long, and grow with a longer one.
const SHORTEST_LINE: f32 = 320.0;

pub(super) fn colour(verdict: Option<Verdict>) -> Color32 {
    match verdict {
        Some(Verdict::Better) => theme::GREEN,
        Some(Verdict::Worse) => theme::RED,
        Some(Verdict::Unclear) => theme::YELLOW,
        None => theme::TEXT,
    }
}

/// Gives the row that was clicked.
pub(super) fn show<'a>(ui: &mut Ui, rows: &'a [Row]) -> Option<&'a Row> {
    let (width, mut clicked) = (ui.available_width(), None);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let heading = ui.allocate_space(vec2(width, LINE)).1;
        let heading = heading.shrink2(vec2(PADDING, 0.0));
        let headings = COLUMNS.map(|(text, _)| text.to_owned());
        cells(ui, heading, widgets::dim("Against"), headings, theme::DIM);
        for row in rows {
            let size = vec2(width, 2.0 * LINE + PADDING);
            let (area, response) = ui.allocate_exact_size(size, Sense::click());
            let is_lit = response.hovered() || response.has_focus();
            let fill = if is_lit { theme::LINE } else { theme::CARD };
            ui.painter().rect_filled(area, theme::CORNER, fill);
            results(ui, area.shrink2(vec2(PADDING, PADDING / 2.0)), row);
            let help = format!("Watch a match against {}", row.opponent.name);
            if response.on_hover_text(help).clicked() {
                clicked = Some(row);
            }
        }
        let foot = ui.allocate_space(vec2(width, LINE)).1;
        axis(ui, foot.shrink2(vec2(PADDING, 0.0)));
    });
    clicked
}

fn results(ui: &Ui, area: Rect, row: &Row) {
    let (upper, lower) = area.split_top_bottom_at_fraction(0.5);
    let standing = row.standing();
    let name = widgets::strong(format!("▸ {}", row.opponent.name));
    let (Some(score), Some((low, high))) = (standing.score(), standing.interval()) else {
        cells(ui, upper, name, default(), theme::TEXT);
        let text = "not played yet";
        return write(
            ui,
            lower.left_center(),
            Align2::LEFT_CENTER,
            text,
            theme::DIM,
        );
    };
    let [percent, least, most] = [score, low, high].map(|share| (100.0 * share).round());
    let figures = [
        standing.won.to_string(),
        standing.drawn.to_string(),
        standing.lost.to_string(),
        format!("{percent}% ({least}–{most})"),
    ];
    cells(ui, upper, name, figures, theme::TEXT);
    let colour = colour(standing.verdict());
    let word = in_a_word(standing);
    write(ui, lower.left_center(), Align2::LEFT_CENTER, word, colour);

    let at = |share: f64| track(lower).lerp_inside(vec2(share as f32, 0.5));
    let (painter, tick) = (ui.painter(), vec2(0.0, 7.0));
    let faint = Stroke::new(1.0, theme::DIM.gamma_multiply(0.5));
    painter.line_segment([at(0.0), at(1.0)], faint);
    painter.line_segment([at(low), at(high)], Stroke::new(5.0, colour));
    painter.circle_filled(at(score), 4.5, colour);
    painter.line_segment([at(0.5) - tick, at(0.5) + tick], (1.5, theme::TEXT));
}

/// The part of a line that stands for scores from 0 to 100%.
fn track(line: Rect) -> Rect {
    line.with_min_x(line.right() - columns_width(line) + PADDING)
}

fn axis(ui: &Ui, line: Rect) {
    let track = track(line);
    for (at, anchor, text) in [
        (line.left_center(), Align2::LEFT_CENTER, "Score"),
        (track.left_center(), Align2::LEFT_CENTER, "0%"),
        (track.center(), Align2::CENTER_CENTER, "50%"),
        (track.right_center(), Align2::RIGHT_CENTER, "100%"),
    ] {
        write(ui, at, anchor, text, theme::DIM);
    }
}

fn in_a_word(standing: Standing) -> &'static str {
    match standing.verdict() {
        Some(Verdict::Better) => "we're better",
        Some(Verdict::Worse) => "we're worse",
        _ => "too close",
    }
}

fn widths(line: Rect) -> [f32; 4] {
    COLUMNS.map(|(_, least)| least * (line.width() / SHORTEST_LINE).max(1.0))
}

fn columns_width(line: Rect) -> f32 {
    widths(line).iter().sum()
}

/// One line of the table. A name that is too long for its column is cut short.
fn cells(ui: &Ui, line: Rect, name: egui::RichText, figures: [String; 4], colour: Color32) {
    let mut right = line.right() - columns_width(line);
    let (cut, font) = (egui::TextWrapMode::Truncate, theme::font(theme::TEXT_SIZE));
    let name = egui::WidgetText::from(name).into_galley(ui, Some(cut), right - line.left(), font);
    let corner = line.left_center() - vec2(0.0, name.size().y / 2.0);
    ui.painter().galley(corner, name, colour);
    for (figure, width) in figures.iter().zip(widths(line)) {
        right += width;
        let end = pos2(right, line.center().y);
        write(ui, end, Align2::RIGHT_CENTER, figure, colour);
    }
}

fn write(ui: &Ui, at: egui::Pos2, anchor: Align2, text: &str, colour: Color32) {
    let font = theme::font(theme::TEXT_SIZE);
    ui.painter().text(at, anchor, text, font, colour);
}
