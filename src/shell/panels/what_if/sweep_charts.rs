//! A sweep's results as a curve with its spread or as a heat map. A click opens that very run.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Sense, Ui, pos2, vec2};
use egui_plot::{Line, Points};

use crate::{
    algorithms::{progress::Progress, statistics::Sample},
    lab::{
        experiment::{all_cores, sweep::Sweep},
        library::Origin,
        metrics::Readings,
        refusal::Refusal,
        session::Request,
        words::{figure, spaced},
    },
    shell::{
        panels::{plots, send},
        theme, widgets,
    },
};

pub(super) struct Results {
    sweep: Sweep,
    /// Of the axes.
    names: Vec<String>,
    /// For each combination, each seed and how its run ended.
    runs: Vec<Vec<(u64, Readings)>>,
    /// The place of the metric that is shown.
    metric: usize,
}

/// A combination and a seed, and the metric's value there.
type Run = (usize, u64, f64);

impl Results {
    pub(super) fn make(
        sweep: Sweep,
        names: Vec<String>,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let mut runs = vec![Vec::new(); sweep.cases()];
        sweep.run(all_cores(), progress, |row| {
            runs[row.case].push((row.seed, row.readings));
            Ok(())
        })?;
        let metric = plots::most_telling(&runs[0][0].1);
        Ok(Self {
            sweep,
            names,
            runs,
            metric,
        })
    }

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) {
        plots::pick_metric(ui, &self.runs[0][0].1, &mut self.metric);
        let (response, pointed) = if self.names.len() == 1 {
            self.curve(ui)
        } else {
            self.heat_map(ui)
        };
        let Some((case, seed, value)) = pointed.filter(|_| response.hovered()) else {
            return;
        };
        let settings = self
            .names
            .iter()
            .zip(self.sweep.values(case))
            .map(|(name, value)| format!("{name} {}", readable(value)));
        let title = format!("{}, seed {seed}", settings.collect::<Vec<_>>().join(", "));
        if response
            .on_hover_text_at_pointer(format!("{title}: {}", figure(value)))
            .clicked()
        {
            let mut scene = self.sweep.scene(case, seed);
            (scene.title, scene.about) = (title, "One run of a sweep.".to_owned());
            send(world, Request::Show(scene, Origin::Unsaved));
        }
    }

    /// The runs of one combination in which the metric has a value.
    fn runs(&self, case: usize) -> impl Iterator<Item = Run> {
        let name = self.runs[0][0]
            .1
            .names()
            .nth(self.metric)
            .unwrap_or_default();
        self.runs[case]
            .iter()
            .filter_map(move |(seed, readings)| Some((case, *seed, readings.get(name)?)))
    }

    fn sample(&self, case: usize) -> Sample {
        self.runs(case).map(|(.., value)| value).collect()
    }

    /// Gives the run nearest the pointer.
    fn curve(&self, ui: &mut Ui) -> (egui::Response, Option<Run>) {
        let values = &self.sweep.axes[0].values;
        let is_numeric = values[0].parse::<f64>().is_ok();
        let x = |case: usize| values[case].parse().unwrap_or(case as f64);
        let cases = 0..values.len();
        let all: Vec<_> = cases.clone().flat_map(|case| self.runs(case)).collect();
        let band = |deviations: f64| -> Vec<_> {
            let point = |case| {
                let sample = self.sample(case);
                Some([
                    x(case),
                    sample.mean()? + deviations * sample.deviation().unwrap_or(0.0),
                ])
            };
            cases.clone().filter_map(point).collect()
        };
        let chart = widgets::plot("sweep")
            .height(260.0)
            .set_margin_fraction(vec2(0.08, 0.08));
        let chart = chart
            .x_axis_label(&self.names[0])
            .x_axis_formatter(|mark, _| match values.get(mark.value as usize) {
                _ if is_numeric => widgets::axis_figure(mark.value),
                Some(name) if mark.value.fract() == 0.0 && mark.value >= 0.0 => readable(name),
                _ => String::new(),
            });
        let shown = chart.show(ui, |plot| {
            let dots: Vec<_> = all
                .iter()
                .map(|&(case, _, value)| [x(case), value])
                .collect();
            plot.points(
                Points::new("", dots)
                    .radius(2.0)
                    .color(theme::DIM.gamma_multiply(0.6)),
            );
            for (place, deviations) in [(1, -1.0), (1, 1.0), (0, 0.0)] {
                plot.line(widgets::series(place, Line::new("", band(deviations))));
            }
            let pointer = plot.response().hover_pos()?;
            let distance = |&(case, _, value): &Run| {
                plot.screen_from_plot([x(case), value].into())
                    .distance(pointer)
            };
            let nearest = *all
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            plot.points(
                Points::new("", [x(nearest.0), nearest.2])
                    .radius(4.5)
                    .color(theme::TEXT),
            );
            Some(nearest)
        });
        widgets::series_key(ui, 0, "Mean", "");
        widgets::series_key(ui, 1, "One standard deviation either side", "");
        ui.label(widgets::dim("Each dot is a run. Click one to open it."));
        (shown.response, shown.inner)
    }

    /// Gives the most typical run of the cell under the pointer.
    fn heat_map(&self, ui: &mut Ui) -> (egui::Response, Option<Run>) {
        let (rows, columns) = (&self.sweep.axes[0].values, &self.sweep.axes[1].values);
        let means: Vec<_> = (0..self.sweep.cases())
            .map(|case| self.sample(case).mean())
            .collect();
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
            self.names[0], self.names[1]
        )));
        let size = vec2(ui.available_width() / (columns.len() + 1) as f32, 34.0);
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
            let Some(mean) = *mean else {
                write(rect, "–", theme::DIM);
                continue;
            };
            let heat = if most > least {
                ((mean - least) / (most - least)) as f32
            } else {
                0.5
            };
            ui.painter()
                .rect_filled(rect, 3.0, theme::CARD.lerp_to_gamma(theme::ACCENT, heat));
            write(
                rect,
                &short(mean),
                if heat > 0.55 {
                    theme::BACKGROUND
                } else {
                    theme::TEXT
                },
            );
            if response
                .hover_pos()
                .is_some_and(|pointer| rect.contains(pointer))
            {
                ui.painter()
                    .rect_stroke(rect, 3.0, (1.5, theme::TEXT), egui::StrokeKind::Inside);
                pointed = self
                    .runs(case)
                    .min_by(|a, b| (a.2 - mean).abs().total_cmp(&(b.2 - mean).abs()));
            }
        }
        ui.label(widgets::dim(
            "Each cell is a mean over the seeds. Click one to open its most typical run.",
        ));
        (response, pointed)
    }
}

/// A setting's value, from its RON.
fn readable(value: &str) -> String {
    match value {
        "true" => "On".to_owned(),
        "false" => "Off".to_owned(),
        _ => value.parse().map_or_else(|_| spaced(value), figure),
    }
}

/// To two figures, which is what fits in a cell.
fn short(value: f64) -> String {
    widgets::axis_figure(format!("{value:.1e}").parse().unwrap_or(value))
}
