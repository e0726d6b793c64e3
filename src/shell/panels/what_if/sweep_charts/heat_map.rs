//! A sweep of two settings, as a grid of means.

use bevy_egui::egui::{self, Align2, Color32, Sense, Ui, pos2, vec2};

use super::Results;
use crate::{
    lab::experiment::{charts::readable, summary::Summary, sweep::Row},
    shell::{theme, widgets},
};

impl Results {
    /// Gives the most typical run of the cell under the pointer.
    pub(super) fn heat_map(&self, ui: &mut Ui) -> (egui::Response, Option<&Row>) {
        let (rows, columns) = (&self.sweep.axes[0].values, &self.sweep.axes[1].values);
        let means: Vec<_> = self.summaries().map(Summary::true_mean).collect();
        let least = means
            .iter()
            .flatten()
            .copied()
            .fold(f64::INFINITY, f64::min);
        let most = means
            .iter()
            .flatten()
            .copied()
            .fold(f64::NEG_INFINITY, f64::max);

        ui.label(widgets::dim(format!(
            "Down: {}. Across: {}.",
            self.sweep.labels()[0].label,
            self.sweep.labels()[1].label
        )));
        let size = vec2(ui.available_width() / (columns.len() + 1) as f32, 40.0);
        let (area, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), size.y * (rows.len() + 1) as f32),
            Sense::CLICK,
        );
        let cell = |row: usize, column: usize| {
            egui::Rect::from_min_size(
                pos2(
                    area.left() + size.x * column as f32,
                    area.top() + size.y * row as f32,
                ),
                size,
            )
        };
        let write = |rect: egui::Rect, text: &str, colour: Color32| {
            let painter = ui.painter().with_clip_rect(rect);
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                theme::font(theme::TEXT_SIZE),
                colour,
            );
        };
        rows.iter()
            .zip(1..)
            .for_each(|(value, row)| write(cell(row, 0), &readable(value), theme::DIM));
        columns
            .iter()
            .zip(1..)
            .for_each(|(value, column)| write(cell(0, column), &readable(value), theme::DIM));

        let mut pointed = None;
        for (case, mean) in means.iter().enumerate() {
            let rect = cell(case / columns.len() + 1, case % columns.len() + 1).shrink(1.0);
            let summary = self.summary(case);
            let heat = mean.map(|mean| match most > least {
                true => ((mean - least) / (most - least)) as f32,
                false => 0.5,
            });
            let ink = match heat {
                Some(0.55..) => theme::BACKGROUND,
                Some(_) => theme::TEXT,
                None => theme::DIM,
            };
            match heat {
                Some(heat) => ui.painter().rect_filled(
                    rect,
                    3.0,
                    theme::CARD.lerp_to_gamma(theme::ACCENT, heat),
                ),
                None => ui.painter().rect_stroke(
                    rect,
                    3.0,
                    (1.0, theme::LINE),
                    egui::StrokeKind::Inside,
                ),
            };
            let Some(mean) = summary.values.mean() else {
                write(rect, "–", ink);
                continue;
            };
            let text = format!(
                "{}{}",
                if summary.cut_short > 0 { "≥" } else { "" },
                short(mean)
            );
            if summary.is_whole() {
                write(rect, &text, ink);
            } else {
                let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
                write(upper, &text, ink);
                write(
                    lower,
                    &format!("({})", summary.values.count()),
                    theme::ORANGE,
                );
            }
            if response
                .hover_pos()
                .is_some_and(|pointer| rect.contains(pointer))
            {
                ui.painter()
                    .rect_stroke(rect, 3.0, (1.5, theme::TEXT), egui::StrokeKind::Inside);
                let runs = self
                    .swept
                    .runs(&self.sweep, self.metric)
                    .filter(|run| run.0.case == case);
                let gap = |row: &Row| {
                    row.readings
                        .get(summary.metric.name)
                        .map_or(f64::MAX, |it| (it - mean).abs())
                };
                pointed = runs
                    .map(|run| run.0)
                    .min_by(|a, b| gap(a).total_cmp(&gap(b)));
            }
        }
        let seeds = self.summary(0).seeds;
        let fewer = match self.summaries().all(Summary::is_whole) {
            true => "",
            false => ", or over as many as are in brackets; – has none",
        };
        ui.label(widgets::dim(format!(
            "Each cell is a mean over {seeds} of {seeds} seeds{fewer}. Click one to open its most typical run."
        )));
        (response, pointed)
    }
}

/// To two figures, which is what fits in a cell.
fn short(value: f64) -> String {
    widgets::axis_figure(format!("{value:.1e}").parse().unwrap_or(value))
}
