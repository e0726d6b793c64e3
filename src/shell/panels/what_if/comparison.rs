//! What a comparison found: where the runs part, their plots, their events, and many seeds.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_plot::{Line, VLine};

use crate::{
    algorithms::progress::Progress,
    lab::{
        experiment::{
            all_cores,
            compare::{Difference, Outcome, Pair, Tally},
        },
        history::{SERIES_BUDGET, Series},
        refusal::Refusal,
        runner::Until,
        scene::Scene,
        session::{Request, Session},
        settings::Applies,
        timeline::Timeline,
        words::{figure, grouped, spaced},
    },
    shell::{
        panels::{TickNames, events, go_to, plots, send},
        theme, widgets,
    },
};

const NAMES: [&str; 2] = ["Your run", "The twin"];

pub(super) struct Comparison {
    original: Scene,
    /// On the scene's own seed.
    outcome: Outcome,
    series: [Series; 2],
    tally: Tally,
    /// The place of the metric that is plotted.
    plotted: usize,
}

impl Comparison {
    /// Also gives the twin's timeline, ready to be flipped to at any tick.
    pub(super) fn make(
        pair: Pair,
        until: Until,
        seeds: u64,
        progress: &Progress,
    ) -> Result<(Self, Timeline), Refusal> {
        let seed = pair.0[0].seed;
        let mut series = [(); 2].map(|()| Series::new(SERIES_BUDGET));
        let outcome = pair.play(seed, until, &progress.for_part(), |runs| {
            series
                .iter_mut()
                .zip(runs)
                .for_each(|(series, run)| series.record(run.tick(), run.readings()));
        })?;
        let (mut twin, mut world) = Timeline::start(&pair.0[1])?;
        twin.seek(&mut world, outcome.tick, &progress.for_part())?;
        twin.skipped.clear();
        let tally = pair.over_seeds(
            seed..=seed.saturating_add(seeds - 1),
            until,
            all_cores(),
            progress,
            drop,
        )?;
        let plotted = plots::most_telling(&outcome.readings[0]);
        let Pair([original, _]) = pair;
        Ok((
            Self {
                original,
                outcome,
                series,
                tally,
                plotted,
            },
            twin,
        ))
    }

    /// Whether the run is still the one that was compared.
    pub(super) fn is_about(&self, scene: &Scene) -> bool {
        let changes = self.original.setup.changes_to(&scene.setup);
        let only_looks = scene.setup.effect(&changes) == Applies::View;
        only_looks && (self.original.seed, &self.original.actions) == (scene.seed, &scene.actions)
    }

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) {
        match world.resource::<Session>().is_twin_on_stage() {
            Some(is_twin) => {
                let sides =
                    NAMES.map(|name| (name, "T flips the stage between the two, at the same tick"));
                if widgets::button_row(ui, &sides, Some(is_twin.into()))
                    .is_some_and(|picked| picked != usize::from(is_twin))
                {
                    send(world, Request::Flip);
                }
            }
            None => _ = ui.label(widgets::dim("The run has changed since this was made.")),
        }
        let moment = self.parting(ui, TickNames::of(world)).or(self.plot(ui));
        if let Some(tick) = moment {
            go_to(world, tick);
        }
        if self.tally.seeds > 1 {
            self.differences(ui);
        }
        self.event_counts(ui);
    }

    /// Gives the moment to go to, if it was clicked.
    fn parting(&self, ui: &mut Ui, names: TickNames) -> Option<u64> {
        for skipped in &self.outcome.skipped {
            ui.colored_label(
                theme::ORANGE,
                format!("In the twin, an action was {skipped}"),
            );
        }
        let Some(parting) = &self.outcome.parting else {
            ui.label(format!(
                "They never part, up to {}.",
                names.name(self.outcome.tick)
            ));
            return None;
        };
        let mut clicked = ui
            .link(widgets::strong(format!(
                "They part at {}.",
                names.name(parting.tick)
            )))
            .clicked();
        for (name, there) in NAMES
            .into_iter()
            .zip(&parting.events)
            .filter(|(_, there)| !there.is_empty())
        {
            widgets::section(ui, name);
            for event in there.iter().take(3) {
                clicked |= ui
                    .push_id(name, |ui| events::entry(ui, event, names))
                    .inner
                    .clicked();
            }
        }
        clicked.then_some(parting.tick)
    }

    /// One metric in both runs. Gives the moment that was clicked.
    fn plot(&mut self, ui: &mut Ui) -> Option<u64> {
        let readings = &self.outcome.readings;
        plots::pick_metric(ui, &readings[0], &mut self.plotted);
        let (metric, _) = readings[0].0.get(self.plotted)?;
        let detail = ui.available_width() as usize;
        let shown = widgets::plot("comparison")
            .show_axes([false, true])
            .show(ui, |plot| {
                for (side, series) in self.series.iter().enumerate() {
                    let column = readings[side].names().position(|name| name == metric.name);
                    for line in column
                        .into_iter()
                        .flat_map(|column| series.lines(column, 0..=self.outcome.tick, detail))
                    {
                        plot.line(widgets::series(side, Line::new("", line)));
                    }
                }
                if let Some(parting) = &self.outcome.parting {
                    plot.vline(VLine::new("", parting.tick as f64).color(theme::DIM));
                }
                plot.pointer_coordinate()
            });
        for (side, name) in NAMES.into_iter().enumerate() {
            widgets::series_key(
                ui,
                side,
                name,
                &plots::reading(metric, readings[side].get(metric.name)),
            );
        }
        shown
            .inner
            .filter(|_| shown.response.clicked())
            .map(|point| (point.x as u64).min(self.outcome.tick))
    }

    fn differences(&self, ui: &mut Ui) {
        widgets::section(ui, &format!("Over {} seeds", self.tally.seeds));
        ui.label(widgets::dim(format!(
            "They part on {}. The twin minus your run at the end, with its 95% interval; ▲ and ▼ mark those that leave out zero.",
            self.tally.parted
        )));
        let mut differences: Vec<_> = self.tally.metrics.iter().collect();
        differences.sort_by_key(|difference| !difference.is_clear());
        for difference @ Difference { metric, paired, .. } in differences {
            let Some((mean, (_, high))) = paired.mean().zip(paired.interval()) else {
                continue;
            };
            let mark = match difference.is_clear() {
                true if mean > 0.0 => "▲ ",
                true => "▼ ",
                false => "",
            };
            widgets::readout(
                ui,
                &metric.full_label(),
                format!("{mark}{} ± {}", figure(mean), figure(high - mean)),
            );
        }
    }

    fn event_counts(&self, ui: &mut Ui) {
        widgets::section(ui, "Events, on this seed");
        let mut counts = Tally::default();
        counts.add(&self.outcome);
        let rows = counts
            .events
            .into_iter()
            .map(|(kind, [without, with])| [spaced(kind), grouped(without), grouped(with)]);
        widgets::table(ui, ["", NAMES[0], NAMES[1]], rows);
    }
}
