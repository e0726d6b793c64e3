//! A sweep's results as a curve with its spread or as a heat map. A click opens that very run.

mod heat_map;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use egui_plot::{Line, MarkerShape, Points};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{pick_metric, with_unit};
use crate::{
    algorithms::progress::Progress,
    lab::{
        experiment::{
            all_cores,
            summary::{CUT_SHORT, Summary, shortfall},
            sweep::{Sweep, Totals},
        },
        library::Origin,
        metrics::Readings,
        refusal::Refusal,
        session::Request,
        settings::Field,
        task::{self, Job},
        words::{count, figure, grouped, spaced},
    },
    shell::{
        panels::{TickNames, send},
        theme, widgets,
    },
};

pub(super) struct Results {
    sweep: Sweep,
    /// Of the axes.
    fields: Vec<Field>,
    runs: Endings,
    totals: Totals,
    /// The place in the totals of the metric that is shown.
    metric: usize,
}

/// A run that has a value of the metric.
#[derive(Clone, Copy)]
struct Run {
    case: usize,
    seed: u64,
    value: f64,
    is_cut_short: bool,
}

/// For each combination, each seed and how its run ended.
type Endings = Vec<Vec<(u64, Readings)>>;

#[derive(Serialize, Deserialize)]
struct Runs(Sweep);

impl Job for Runs {
    type Answer = (Endings, Totals);
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Self::Answer, Refusal> {
        let mut runs = vec![Vec::new(); self.0.cases()];
        let totals = self.0.run(all_cores(), progress, |row| {
            runs[row.case].push((row.seed, row.readings));
            Ok(())
        })?;
        Ok((runs, totals))
    }
}

impl Results {
    pub(super) async fn make(
        sweep: Sweep,
        fields: Vec<Field>,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let job = Runs(sweep);
        let (runs, totals) = task::answer(&job, progress).await?;
        let metric = totals.outcomes().next().unwrap_or(0);
        Ok(Self {
            sweep: job.0,
            fields,
            runs,
            totals,
            metric,
        })
    }

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) {
        for replaced in &self.sweep.replaced {
            ui.colored_label(theme::ORANGE, replaced.to_string());
        }
        pick_metric(
            ui,
            self.totals.cases[0].iter().map(|it| &it.metric),
            &mut self.metric,
        );
        let (response, pointed) = if self.fields.len() == 1 {
            self.curve(ui)
        } else {
            self.heat_map(ui)
        };
        self.cautions(ui);
        let end = TickNames::of(world).name(self.totals.ticks);
        ui.label(widgets::dim(format!("The runs go as far as {end}.")));
        let Some(run) = pointed.filter(|_| response.hovered()) else {
            return;
        };
        let settings = self.fields.iter().zip(self.sweep.values(run.case));
        let mut settings =
            settings.map(|(field, value)| format!("{} {}", field.name(), readable(value)));
        let title = format!("{}, seed {}", settings.join(", "), run.seed);
        let (summary, bound) = (
            self.summary(run.case),
            if run.is_cut_short { "≥ " } else { "" },
        );
        let help = format!(
            "{title}: {bound}{}
Mean {}, from {} seeds{}",
            figure(run.value),
            summary.figure(),
            summary.basis(),
            shortfall(summary.cut_short)
        );
        if response.on_hover_text_at_pointer(help).clicked() {
            let mut scene = self.sweep.scene(run.case, run.seed);
            (scene.title, scene.about) = (title, "One run of a sweep.".to_owned());
            send(world, Request::Show(scene, Origin::Unsaved));
        }
    }

    fn summary(&self, case: usize) -> &Summary {
        &self.totals.cases[case][self.metric]
    }

    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        (0..self.sweep.cases()).map(|case| self.summary(case))
    }

    fn runs(&self, case: usize) -> impl Iterator<Item = Run> {
        let metric = &self.summary(case).metric;
        self.runs[case].iter().filter_map(move |(seed, readings)| {
            Some(Run {
                case,
                seed: *seed,
                value: readings.get(metric.name)?,
                is_cut_short: readings.is_cut_short(metric),
            })
        })
    }

    /// What the chart leaves out, and what the runs skipped.
    fn cautions(&self, ui: &mut Ui) {
        if self.summaries().any(|it| it.cut_short > 0) {
            ui.label(widgets::dim(CUT_SHORT));
        }
        if !self.summaries().all(Summary::is_whole) {
            ui.label(widgets::dim("Where some runs have no value, the rest are no guide to them, so their mean is not drawn."));
        }
        if self.totals.skipped > 0 {
            let actions = count(
                self.totals.skipped,
                "action of yours was",
                "actions of yours were",
            );
            ui.colored_label(
                theme::ORANGE,
                format!("In all, {actions} skipped, as no longer legal."),
            );
        }
    }

    /// Gives the run nearest the pointer.
    fn curve(&self, ui: &mut Ui) -> (egui::Response, Option<Run>) {
        let values = &self.sweep.axes[0].values;
        let is_numeric = values[0].parse::<f64>().is_ok();
        let x = |case: usize| values[case].parse().unwrap_or(case as f64);
        let cases = 0..values.len();
        let all: Vec<_> = cases.clone().flat_map(|case| self.runs(case)).collect();
        // Lower bounds go along the top: at their own heights they would seem to show a trend.
        let top = all.iter().map(|run| run.value).fold(f64::MIN, f64::max);
        let place = |run: &Run| [x(run.case), if run.is_cut_short { top } else { run.value }];
        // The line stops wherever the true mean is not known.
        let stretches = |deviations: f64| {
            let point = |case| {
                let summary = self.summary(case);
                let spread = summary.values.deviation().unwrap_or(0.0);
                Some([x(case), summary.true_mean()? + deviations * spread])
            };
            let points = cases.clone().map(point).collect_vec();
            points
                .split(Option::is_none)
                .map(|stretch| stretch.iter().flatten().copied().collect_vec())
                .collect_vec()
        };
        let chart = widgets::plot("sweep")
            .height(230.0)
            .include_x(x(0))
            .include_x(x(values.len() - 1))
            .set_margin_fraction(vec2(0.08, 0.08));
        let chart = chart
            .x_axis_label(with_unit(
                &self.fields[0].name(),
                self.fields[0].setting.unit,
            ))
            .x_axis_formatter(|mark, _| match values.get(mark.value as usize) {
                _ if is_numeric => widgets::axis_figure(mark.value),
                Some(name) if mark.value.fract() == 0.0 && mark.value >= 0.0 => readable(name),
                _ => String::new(),
            });
        let shown = chart.show(ui, |plot| {
            for (is_cut_short, shape, radius) in [
                (false, MarkerShape::Circle, 2.0),
                (true, MarkerShape::Up, 4.0),
            ] {
                let runs = all.iter().filter(|run| run.is_cut_short == is_cut_short);
                let dots = Points::new("", runs.map(place).collect_vec());
                plot.points(
                    dots.shape(shape)
                        .radius(radius)
                        .color(theme::DIM.gamma_multiply(0.6)),
                );
            }
            for (place, deviations) in [(1, -1.0), (1, 1.0), (0, 0.0)] {
                for stretch in stretches(deviations) {
                    plot.line(widgets::series(place, Line::new("", stretch)));
                }
            }
            plot.points(
                Points::new("", stretches(0.0).concat())
                    .radius(3.5)
                    .color(theme::ACCENT),
            );
            let pointer = plot.response().hover_pos()?;
            let distance = |run: &Run| plot.screen_from_plot(place(run).into()).distance(pointer);
            let nearest = *all
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            plot.points(
                Points::new("", place(&nearest))
                    .radius(4.5)
                    .color(theme::TEXT),
            );
            Some(nearest)
        });
        widgets::series_key(ui, 0, "Mean", "");
        widgets::series_key(ui, 1, "± one standard deviation", "");
        ui.label(widgets::dim("Each dot is a run. Click one to open it."));
        let rows = values.iter().zip(self.summaries());
        let rows = rows.map(|(value, it)| {
            [
                readable(value),
                it.figure(),
                it.basis(),
                grouped(it.cut_short),
            ]
        });
        if all.iter().any(|run| run.is_cut_short) {
            ui.label(widgets::dim(
                "Runs at ▲ were cut short, and may lie far higher.",
            ));
            widgets::table(ui, ["Setting", "Mean", "Seeds", "▲"], rows);
        } else {
            let rows = rows.map(|[value, mean, seeds, _]| [value, mean, seeds]);
            widgets::table(ui, ["Setting", "Mean", "Seeds"], rows);
        }
        (shown.response, shown.inner)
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
