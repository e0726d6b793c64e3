//! What a comparison found: the answer, the outcomes, where the runs part, their plots and events.

use std::{ops::RangeInclusive, sync::Mutex};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use serde::{Deserialize, Serialize};

use super::{
    Banner, Next, Trials, next_buttons,
    report::{self, Part},
};
use crate::{
    algorithms::progress::Progress,
    lab::{
        chart::Chart,
        experiment::{
            all_cores,
            compare::{Difference, Outcome, Question, Tally, WHOLE_RUN},
            summary::CUT_SHORT,
        },
        history::{SERIES_BUDGET, Series},
        refusal::Refusal,
        runner::{Runner, Until},
        scene::Scene,
        task::{self, Job},
        timeline::Timeline,
        words::{count, grouped, spaced},
    },
    shell::{
        chart,
        panels::{TickNames, events, go_to},
        sheets, theme, widgets,
    },
};

const SIDES: [&str; 2] = ["Without", "With"];

pub(super) struct Comparison {
    question: Question,
    pub banner: Banner,
    pub answer: String,
    /// On the scene's own seed.
    outcome: Outcome,
    series: [Series; 2],
    tally: Tally,
    /// The place in the tally of the metric that is plotted.
    plotted: usize,
    /// The chart as it was last made, for that place.
    drawn: Option<(usize, Chart)>,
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
        let comparison = Self {
            banner: Banner::of(&question, names),
            answer: tally.answer(own.demo.is_random),
            outcome,
            series,
            plotted: tally.lead(),
            drawn: None,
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

    pub(super) fn show(&mut self, world: &mut World, ui: &mut Ui) -> Option<Next> {
        let (names, mut next, mut moment) = (TickNames::of(world), None, None);
        report::lay_out(ui, |ui, part| match part {
            Part::Chart(height) => moment = self.plot(ui, height, names).or(moment),
            Part::Words => {
                report::headline(ui, &self.answer, &self.basis(names));
                ui.horizontal_wrapped(|ui| {
                    sheets::table_buttons(world, ui, "comparison", || {
                        Tally::table(&self.tally.metrics)
                    });
                    sheets::chart_button(world, ui, "Save chart", |_| self.chart());
                    next = next_buttons(ui, "Change something else");
                });
                self.differences(ui);
                widgets::section(ui, &format!("On seed {}", self.outcome.seed));
                moment = self.parting(ui, names);
                self.event_counts(ui);
            }
        });
        moment.into_iter().for_each(|tick| go_to(world, tick));
        next
    }

    fn basis(&self, names: TickNames) -> String {
        let Tally {
            seeds,
            parted,
            ticks,
            ..
        } = self.tally;
        format!(
            "With minus without, over {} run as far as {}. The runs part on {parted}.",
            count(seeds, "seed", "seeds"),
            names.name(ticks[0].max(ticks[1])),
        )
    }

    /// A click on a row has it plotted.
    fn differences(&mut self, ui: &mut Ui) {
        for replaced in &self.question.replaced {
            ui.colored_label(theme::ORANGE, replaced.to_string());
        }
        let (tally, plotted) = (&self.tally, &mut self.plotted);
        let mut show = |ui: &mut Ui, some: Vec<&Difference>| {
            let mut table = Tally::table(some.iter().copied());
            for (row, it) in table
                .rows
                .iter_mut()
                .zip(&some)
                .filter(|(_, it)| it.direction().is_none())
            {
                row[3] = it
                    .mean()
                    .map_or("not known", |mean| {
                        if mean == 0.0 {
                            "no change"
                        } else {
                            "no clear change"
                        }
                    })
                    .to_owned();
            }
            let place = |it: &Difference| {
                tally
                    .metrics
                    .iter()
                    .position(|other| other.metric() == it.metric())
            };
            let lit = some.iter().position(|it| place(it) == Some(*plotted));
            *plotted = report::table(ui, &table, lit, 3)
                .and_then(|row| place(some[row]))
                .unwrap_or(*plotted);
        };
        let (outcomes, rest) = tally.outcomes_and_rest();
        show(ui, outcomes);
        if self.question.from > 0 {
            ui.label(widgets::dim(WHOLE_RUN));
        }
        if tally.too_late > 0 {
            ui.colored_label(
                theme::ORANGE,
                format!("On {}, the run was over before the change.", tally.too_late),
            );
        }
        if (tally.metrics.iter().flat_map(|it| &it.sides)).any(|side| side.cut_short > 0) {
            ui.label(widgets::dim(CUT_SHORT));
        }
        if !rest.is_empty() {
            egui::CollapsingHeader::new("Other metrics, at the last tick")
                .show_unindented(ui, |ui| show(ui, rest));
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

    fn chart(&self) -> Option<Chart> {
        let metric = self.tally.metrics.get(self.plotted)?.metric();
        Some(self.question.chart(metric, &self.outcome, &self.series))
    }

    /// One metric in both runs. Gives the moment that was clicked.
    fn plot(&mut self, ui: &mut Ui, height: f32, names: TickNames) -> Option<u64> {
        if self
            .drawn
            .as_ref()
            .is_none_or(|(plotted, _)| *plotted != self.plotted)
        {
            self.drawn = Some(self.plotted).zip(self.chart());
        }
        let (response, pointer) = chart::show(ui, &self.drawn.as_ref()?.1, height, |plot| {
            plot.pointer_coordinate()
        });
        let point = pointer.filter(|_| response.clicked())?;
        Some(((point.x * names.unit().1) as u64).min(self.end()))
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
