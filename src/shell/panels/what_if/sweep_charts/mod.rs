//! A sweep's results as a curve with its spread or as a heat map. A click opens that very run.

mod heat_map;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_plot::Points;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Next, next_buttons, pick_metric,
    report::{self, Part},
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        experiment::{
            all_cores,
            charts::{Swept, readable},
            summary::{CUT_SHORT, Summary, shortfall},
            sweep::{Row, Sweep},
        },
        library::Origin,
        refusal::Refusal,
        session::Request,
        settings::Field,
        task::{self, Job},
        words::{count, figure},
    },
    shell::{
        chart,
        panels::{TickNames, send},
        sheets, theme, widgets,
    },
};

pub(super) struct Results {
    sweep: Sweep,
    /// Of the axes.
    fields: Vec<Field>,
    swept: Swept,
    /// The place in the totals of the metric that is shown.
    metric: usize,
}

#[derive(Serialize, Deserialize)]
struct Runs(Sweep);

impl Job for Runs {
    type Answer = Swept;
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Swept, Refusal> {
        let mut rows = Vec::new();
        let totals = self.0.run(all_cores(), progress, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(Swept { rows, totals })
    }
}

impl Results {
    pub(super) async fn make(
        sweep: Sweep,
        fields: Vec<Field>,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let job = Runs(sweep);
        let swept = task::answer(&job, progress).await?;
        let metric = swept.totals.outcomes().next().unwrap_or(0);
        Ok(Self {
            sweep: job.0,
            fields,
            swept,
            metric,
        })
    }

    pub(super) fn answer(&self) -> String {
        self.swept.answer(&self.sweep, self.metric)
    }

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) -> Option<Next> {
        let mut next = None;
        report::lay_out(ui, |ui, part| {
            next = match part {
                Part::Words => self.words(world, ui),
                Part::Chart(height) => self.picture(world, ui, height.min(480.0)).or(next),
            }
        });
        next
    }

    fn words(&mut self, world: &mut World, ui: &mut Ui) -> Option<Next> {
        let (seeds, end) = (
            count(self.summary(0).seeds, "seed", "seeds"),
            TickNames::of(world).name(self.swept.totals.ticks),
        );
        report::headline(
            ui,
            &self.answer(),
            &format!("Means over {seeds}. The runs go as far as {end}."),
        );
        let table = self.swept.table(&self.sweep, self.metric);
        let next = ui.horizontal_wrapped(|ui| {
            sheets::table_buttons(world, ui, "sweep", || table.clone());
            sheets::chart_button(world, ui, "Save chart", |_| {
                Some(self.swept.chart(&self.sweep, self.metric))
            });
            next_buttons(ui, "Sweep something else")
        });
        for replaced in &self.sweep.replaced {
            ui.colored_label(theme::ORANGE, replaced.to_string());
        }
        pick_metric(
            ui,
            self.swept.totals.cases[0].iter().map(|it| &it.metric),
            &mut self.metric,
        );
        report::table(ui, &table, None, self.fields.len());
        self.cautions(ui);
        next.inner
    }

    /// A click on a run opens it, and gives it the stage.
    fn picture(&self, world: &mut World, ui: &mut Ui, height: f32) -> Option<Next> {
        let (response, pointed) = match self.fields.len() {
            1 => self.curve(ui, height),
            _ => self.heat_map(ui),
        };
        let row = pointed.filter(|_| response.hovered())?;
        let settings = self.fields.iter().zip(self.sweep.values(row.case));
        let mut settings =
            settings.map(|(field, value)| format!("{} {}", field.name(), readable(value)));
        let (title, summary) = (
            format!("{}, seed {}", settings.join(", "), row.seed),
            self.summary(row.case),
        );
        let help = format!(
            "{title}: {}{}\nMean {}, from {} seeds{}",
            if row.readings.is_cut_short(&summary.metric) {
                "≥ "
            } else {
                ""
            },
            figure(row.readings.get(summary.metric.name)?),
            summary.figure(),
            summary.basis(),
            shortfall(summary.cut_short)
        );
        response.on_hover_text_at_pointer(help).clicked().then(|| {
            let mut scene = self.sweep.scene(row.case, row.seed);
            (scene.title, scene.about) = (title, "One run of a sweep.".to_owned());
            send(world, Request::Show(scene, Origin::Unsaved));
            Next::Fold
        })
    }

    fn summary(&self, case: usize) -> &Summary {
        &self.swept.totals.cases[case][self.metric]
    }

    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        (0..self.sweep.cases()).map(|case| self.summary(case))
    }

    /// What the chart leaves out, and what the runs skipped.
    fn cautions(&self, ui: &mut Ui) {
        if self.summaries().any(|it| it.cut_short > 0) {
            ui.label(widgets::dim(CUT_SHORT));
        }
        if !self.summaries().all(Summary::is_whole) {
            ui.label(widgets::dim("Where some runs have no value, the rest are no guide to them, so their mean is not drawn."));
        }
        if let skipped @ 1.. = self.swept.totals.skipped {
            let actions = count(skipped, "action of yours was", "actions of yours were");
            ui.colored_label(
                theme::ORANGE,
                format!("In all, {actions} skipped, as no longer legal."),
            );
        }
    }

    /// Gives the run nearest the pointer.
    fn curve(&self, ui: &mut Ui, height: f32) -> (egui::Response, Option<&Row>) {
        let shown = chart::show(
            ui,
            &self.swept.chart(&self.sweep, self.metric),
            height - 26.0,
            |plot| {
                let pointer = plot.response().hover_pos()?;
                let distance =
                    |point: [f64; 2]| plot.screen_from_plot(point.into()).distance(pointer);
                let runs = self.swept.runs(&self.sweep, self.metric);
                let (row, point, _) =
                    runs.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
                plot.points(Points::new("", point).radius(4.5).color(theme::TEXT));
                Some(row)
            },
        );
        ui.label(widgets::dim("Each dot is a run. Click one to open it."));
        shown
    }
}
