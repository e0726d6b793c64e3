//! What a comparison found: the answer, the outcomes, where the runs part, their plots and events.

use std::{ops::RangeInclusive, sync::Mutex};

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_plot::{Line, VLine};
use serde::{Deserialize, Serialize};

use super::{Banner, Trials, pick_metric};
use crate::{
    algorithms::progress::Progress,
    lab::{
        experiment::{
            all_cores,
            compare::{Difference, Outcome, Question, Tally, WHOLE_RUN},
            summary::CUT_SHORT,
        },
        history::{SERIES_BUDGET, Series},
        refusal::Refusal,
        runner::{Runner, Until},
        scene::Scene,
        session::{Request, Session},
        task::{self, Job},
        timeline::Timeline,
        words::{count, grouped, spaced},
    },
    shell::{
        panels::{TickNames, events, go_to, plots, send},
        theme, widgets,
    },
};

const SIDES: [&str; 2] = ["Without", "With"];

pub(super) struct Comparison {
    question: Question,
    pub banner: Banner,
    answer: String,
    /// On the scene's own seed.
    outcome: Outcome,
    series: [Series; 2],
    tally: Tally,
    /// The place in the tally of the metric that is plotted.
    plotted: usize,
}

/// The runs of a comparison.
#[derive(Serialize, Deserialize)]
struct Runs {
    question: Question,
    seeds: RangeInclusive<u64>,
    until: Until,
}

impl Job for Runs {
    /// All the seeds, and then the first in full.
    type Answer = (Tally, Outcome, [Series; 2]);
    type Error = Refusal;

    fn run(&self, progress: &Progress) -> Result<Self::Answer, Refusal> {
        let series = Mutex::new([(); 2].map(|()| Series::new(SERIES_BUDGET)));
        let record = |side: usize, run: &mut Runner| {
            series.lock().expect("one thread records")[side].record(run.tick(), run.readings());
        };
        let mut first = None;
        let keep = |outcome| _ = first.get_or_insert(outcome);
        let seeds = self.seeds.clone();
        let tally =
            (self.question).over_seeds(seeds, self.until, all_cores(), progress, record, keep)?;
        let first = first.expect("there is at least one seed");
        Ok((
            tally,
            first,
            series.into_inner().expect("one thread records"),
        ))
    }
}

impl Comparison {
    /// Also gives the twin's timeline, ready to be flipped to at tick `now`.
    pub(super) async fn make(
        question: Question,
        trials: &Trials,
        now: u64,
        names: TickNames,
        progress: &Progress,
    ) -> Result<(Self, Timeline), Refusal> {
        let [own, twin] = &question.pair.0;
        let runs = Runs {
            question: question.clone(),
            seeds: trials.seeds(own),
            until: trials.until(own, question.from, now),
        };
        let (tally, outcome, series) = task::answer(&runs, progress).await?;
        let (mut twin, mut world) = Timeline::start(twin)?;
        twin.seek(&mut world, now, &progress.for_part()).await?;
        twin.skipped.clear();
        let finding = tally.finding().map(|(finding, _)| finding);
        let lead = finding.or(tally.outcomes_and_rest().0.first().copied());
        let is_lead = |it: &Difference| Some(it.metric()) == lead.map(Difference::metric);
        let comparison = Self {
            banner: Banner::of(&question, names),
            answer: tally.answer(own.demo.is_random),
            outcome,
            series,
            plotted: tally.metrics.iter().position(is_lead).unwrap_or(0),
            tally,
            question,
        };
        Ok((comparison, twin))
    }

    /// Whether the run is still the one that was compared.
    pub(super) fn is_about(&self, scene: &Scene) -> bool {
        self.question.pair.0[0].is_same_run(scene)
    }

    /// Of the longer run on the scene's own seed.
    fn end(&self) -> u64 {
        self.outcome.ticks[0].max(self.outcome.ticks[1])
    }

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) {
        let names = TickNames::of(world);
        ui.label(RichText::new(&self.answer).font(theme::bold(18.0)));
        for caption in self.banner.captions(&self.question) {
            ui.label(widgets::dim(caption));
        }
        for replaced in &self.question.replaced {
            ui.colored_label(theme::ORANGE, replaced.to_string());
        }
        match world.resource::<Session>().is_twin_on_stage() {
            Some(is_twin) => {
                let sides = self
                    .question
                    .ordered(["Your run", "The twin"])
                    .map(|name| (name, "T flips the stage between the two, at the same tick"));
                let shown = usize::from(is_twin != self.question.is_of_edit);
                if widgets::button_row(ui, &sides, Some(shown))
                    .is_some_and(|picked| picked != shown)
                {
                    send(world, Request::Flip);
                }
            }
            None => _ = ui.label(widgets::dim("The run has changed since this was made.")),
        }
        self.differences(ui, names);
        widgets::section(ui, &format!("On seed {}", self.outcome.seed));
        if let Some(tick) = self.parting(ui, names).or(self.plot(ui, names)) {
            go_to(world, tick);
        }
        self.event_counts(ui);
    }

    fn differences(&self, ui: &mut Ui, names: TickNames) {
        let Tally {
            seeds,
            parted,
            too_late,
            ticks,
            ..
        } = self.tally;
        widgets::section(ui, "Outcomes");
        let (outcomes, rest) = self.tally.outcomes_and_rest();
        ui.label(widgets::dim(format!(
            "With minus without, over {} run as far as {}. The runs part on {parted}.",
            count(seeds, "seed", "seeds"),
            names.name(ticks[0].max(ticks[1])),
        )));
        if self.question.from > 0 {
            ui.label(widgets::dim(WHOLE_RUN));
        }
        if too_late > 0 {
            ui.colored_label(
                theme::ORANGE,
                format!("On {too_late}, the run was over before the change."),
            );
        }
        outcomes.into_iter().for_each(|it| difference(ui, it));
        if self
            .tally
            .metrics
            .iter()
            .flat_map(|it| &it.sides)
            .any(|side| side.cut_short > 0)
        {
            ui.label(widgets::dim(CUT_SHORT));
        }
        if !rest.is_empty() {
            egui::CollapsingHeader::new("Other metrics, at the last tick")
                .show_unindented(ui, |ui| rest.into_iter().for_each(|it| difference(ui, it)));
        }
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
                names.name(self.end())
            ));
            return None;
        };
        let mut clicked = ui
            .link(widgets::strong(format!(
                "They part at {}.",
                names.name(parting.tick)
            )))
            .clicked();
        for (name, there) in SIDES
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
    fn plot(&mut self, ui: &mut Ui, names: TickNames) -> Option<u64> {
        let (readings, end) = (&self.outcome.readings, self.end());
        pick_metric(
            ui,
            self.tally.metrics.iter().map(Difference::metric),
            &mut self.plotted,
        );
        let metric = self.tally.metrics.get(self.plotted)?.metric();
        let (detail, (unit, each)) = (ui.available_width() as usize, names.unit());
        let shown = widgets::plot("comparison")
            .height(170.0)
            .x_axis_label(format!("Time, in {unit}"))
            .show(ui, |plot| {
                for (side, series) in self.series.iter().enumerate() {
                    let column = readings[side].names().position(|name| name == metric.name);
                    for mut line in column
                        .into_iter()
                        .flat_map(|column| series.lines(column, 0..=end, detail))
                    {
                        line.iter_mut().for_each(|[time, _]| *time /= each);
                        plot.line(widgets::series(self.style(side), Line::new("", line)));
                    }
                }
                if let Some(parting) = &self.outcome.parting {
                    plot.vline(VLine::new("", parting.tick as f64 / each).color(theme::DIM));
                }
                plot.pointer_coordinate()
            });
        for (side, name) in SIDES.into_iter().enumerate() {
            let bound = if readings[side].is_cut_short(metric) {
                "≥ "
            } else {
                ""
            };
            let value = plots::reading(metric, readings[side].get(metric.name));
            widgets::series_key(ui, self.style(side), name, &format!("{bound}{value}"));
        }
        shown
            .inner
            .filter(|_| shown.response.clicked())
            .map(|point| ((point.x * each) as u64).min(end))
    }

    /// A side's place among the styles of series, so that it has the colour of its banner.
    fn style(&self, side: usize) -> usize {
        self.question.ordered([0, 1])[side]
    }

    fn event_counts(&self, ui: &mut Ui) {
        let mut counts = Tally::default();
        counts.add(&self.outcome);
        let rows = counts
            .events
            .into_iter()
            .map(|(kind, [without, with])| [spaced(kind), grouped(without), grouped(with)]);
        ui.add_space(8.0);
        widgets::table(ui, ["Events", SIDES[0], SIDES[1]], rows);
    }
}

/// A metric's difference, and under it the two means, their seeds and the interval.
fn difference(ui: &mut Ui, it: &Difference) {
    let metric = it.metric();
    let verdict = match (it.direction(), it.mean()) {
        (Some(rises), _) => {
            widgets::strong(format!("{} {}", if rises { "▲" } else { "▼" }, it.figure()))
        }
        (None, None) => widgets::dim("not known"),
        (None, Some(0.0)) => widgets::dim("no change"),
        (None, Some(_)) => widgets::dim("no clear change"),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 18.0;
        widgets::row(ui, metric.full_label(), &metric.full_label(), |ui| {
            ui.label(verdict)
        });
        let [without, with] = it.sides.map(|side| side.figure());
        let means = format!("{without} → {with} {}", metric.unit);
        let seeds = format!(
            "{} {}",
            it.basis(),
            if it.sides[0].seeds == 1 {
                "seed"
            } else {
                "seeds"
            }
        );
        ui.label(widgets::dim(format!(
            "{}  ·  {seeds}{}",
            means.trim_end(),
            it.shortfall()
        )));
        if let Some(interval) = it
            .interval_in_words()
            .filter(|_| it.interval() != Some((0.0, 0.0)))
        {
            ui.label(widgets::dim(format!("95% interval {interval}")));
        }
    });
}
